"""What a series varies about: its mean, and a trend and a season where a test finds them.

docs/methods-series.md gives the tests. Time is counted in steps from 0.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.series import regression
from relentgui.maths.series.autoregression import Process
from relentgui.maths.series.regression import least_squares, regress
from relentgui.maths.significance import chi_square

_LEAST_VALUES = 8
_LEAST_FOR_SHAPES = 20
_CAUTION = 3.5
"""A random walk, less its line, seems to be pulled to the mean by up to this many standard errors."""

_SEASON_MARGIN = 20
"""The errors are fitted with the season taken out, which makes its F test too ready by up to this factor."""

_LEAST_REPEATS = 5
_MOST_SEARCHED = 2_000
_MOST_TESTED_FOR_SEASON = 50_000


@dataclass(frozen=True)
class Trend:
    """A line, a curve exp(`rate` t), or a shift of level at the step `place`."""

    shape: Literal["line", "curve", "shift"]
    rate: float = 0.0
    place: int = 0
    log10_p: float = 0.0

    def column(self, steps: Floats, count: int) -> Floats:
        """Its regressor, which rises with time and is of the order of 1 over `count` values."""
        if self.shape == "shift":
            return np.where(steps >= self.place, 1.0, 0.0)
        if self.shape == "line":
            return steps / count
        rise = np.expm1(np.minimum(self.rate * steps, 200.0))
        return rise / math.expm1(self.rate * count)


@dataclass(frozen=True)
class Season:
    """A pattern that repeats every `length` steps."""

    length: int
    log10_p: float = 0.0

    def columns(self, steps: Floats) -> Floats:
        """Its length − 1 regressors, each of which sums to 0 over a season."""
        contrasts = np.vstack([np.eye(self.length - 1), np.full(self.length - 1, -1.0)])
        return contrasts[steps.astype(np.int64) % self.length]


@dataclass(frozen=True)
class Terms:
    """The terms of the baseline of `count` values."""

    count: int
    trend: Trend | None = None
    season: Season | None = None

    @property
    def is_level(self) -> bool:
        """Whether the baseline is the mean alone."""
        return self.trend is None and self.season is None

    def design(self, ahead: int = 0) -> Floats:
        """The regressors of the values and of `ahead` more: a constant, then the season's, then the trend's."""
        steps = np.arange(float(self.count + ahead))
        columns = [np.ones_like(steps)]
        if self.season:
            columns.append(self.season.columns(steps))
        if self.trend:
            columns.append(self.trend.column(steps, self.count))
        return np.column_stack(columns)


@dataclass(frozen=True, eq=False)
class Baseline:
    """The terms with their least-squares `coefficients`, and the `residuals` that they leave."""

    terms: Terms
    coefficients: Floats
    residuals: Floats

    @property
    def trend_values(self) -> Floats:
        """The baseline without its season."""
        without_season = replace(self.terms, season=None).design()
        return without_season @ self.coefficients[[0, -1] if self.terms.trend else [0]]

    @property
    def rise(self) -> float:
        """How much the trend gains from the first value to the last."""
        trend = self.trend_values
        return float(trend[-1] - trend[0])

    @property
    def season_effects(self) -> Floats:
        """What the season adds at each of its steps, from that of the first value."""
        length = self.terms.season.length if self.terms.season else 1
        effects = self.coefficients[1:length]
        return np.append(effects, -effects.sum())


def fit(values: Floats, terms: Terms) -> Baseline:
    """The baseline with these terms."""
    mean = values.mean()
    coefficients, residuals = least_squares(terms.design(), values - mean)
    coefficients[0] += mean
    return Baseline(terms, coefficients, residuals)


def find(values: Floats, calendar_season: int | None, level: float, progress: Progress = no_progress) -> Terms:
    """The terms that tests find, given the number of steps in the calendar's season, if it has one."""
    terms = Terms(len(values))
    if len(values) < _LEAST_VALUES:
        return terms
    standard = (values - values.mean()) / values.std()
    if calendar_season:
        terms = replace(terms, season=_season(standard[-_MOST_TESTED_FOR_SEASON:], calendar_season, level))
    progress(0.3)
    return replace(terms, trend=_trend(standard, terms, level, progress))


def _season(values: Floats, length: int, level: float) -> Season | None:
    """The shortest pattern that does the work of the calendar's season, if that passes its test."""
    count = len(values)
    if count < max(2 * length, 12):
        return None
    steps = np.arange(float(count))
    line = Terms(count, Trend("line")).design()
    whole = regress(np.column_stack([line, Season(length).columns(steps)]), values)
    log10_p = whole.log10_p_of_last(length - 1, caution=0.0) + math.log10(_SEASON_MARGIN)
    if count >= _LEAST_REPEATS * length:
        # Without its first-order memory the series leaks little from one frequency to another.
        flattened = regression.whitened(whole.errors.of_order(1), least_squares(line, values)[1])
        # The season shares the level with the trend and the cycle.
        log10_p = max(log10_p, _log10_p_of_season(flattened, length) + math.log10(3))
    if log10_p > math.log10(level):
        return None
    for part in range(2, length):
        if length % part == 0 and _suffices(whole, part, length, level):
            return Season(part, log10_p)
    return Season(length, log10_p)


def _log10_p_of_season(values: Floats, length: int) -> float:
    """Whether each harmonic is the same from one season to the next: an F test for each, combined by Fisher's rule."""
    repeats = len(values) // length
    harmonics = np.fft.rfft(values[-repeats * length :].reshape(repeats, length))[:, 1:]
    ratios = repeats * np.abs(harmonics.mean(axis=0)) ** 2 / (harmonics.var(axis=0, ddof=1) + 1e-20)
    log10_ps = []
    for harmonic, ratio in enumerate(ratios.tolist(), start=1):
        df = 1 if 2 * harmonic == length else 2
        log10_ps.append(regression.log10_f_tail(ratio, df, df * (repeats - 1)))
    return chi_square.log10_tail(-2 * math.log(10) * sum(log10_ps), 2 * len(log10_ps))


def _suffices(whole: regression.Regression, part: int, length: int, level: float) -> bool:
    """Whether a pattern of `part` steps leaves nothing for one of `length` steps to add."""
    steps = np.arange(float(len(whole.values)))
    further = Season(length).columns(steps)[:, part - 1 :]
    design = np.column_stack([whole.design[:, :2], Season(part).columns(steps), further])
    return replace(whole, design=design).log10_p_of_last(length - part, caution=0.0) > math.log10(level / 5)


def _trend(values: Floats, terms: Terms, level: float, progress: Progress) -> Trend | None:
    """Of the shapes that pass their tests, the one of least BIC."""
    count = terms.count
    if terms.season:
        with_line = fit(values, replace(terms, trend=Trend("line")))
        values = with_line.residuals + with_line.coefficients[-1] * np.arange(count) / count
    shapes = [Trend("line")]
    if count >= _LEAST_FOR_SHAPES:
        shapes += [_best_curve(values), _best_shift(values)]
    # The shapes share the level, and a curve or a shift was chosen from many, for which its p and its BIC pay.
    searched = {"line": 4.0, "curve": 40.0, "shift": 2.0 * count}
    passed = []
    for index, trend in enumerate(shapes):
        progress(0.3 + 0.7 * index / len(shapes))
        model = regress(Terms(count, trend).design(), values)
        if trend.shape != "line" and _may_wander(model.errors, count):
            continue
        if model.errors.order and regression.slope_may_wander(least_squares(model.design, values)[1]):
            continue
        # These follow a wandering series more closely than a line can, and so hide more of its persistence.
        caution = _CAUTION if trend.shape == "line" else _CAUTION + 1
        log10_p = model.log10_p_of_last(1, caution) + math.log10(searched[trend.shape])
        if log10_p <= math.log10(level):
            charge = 0.0 if trend.shape == "line" else 2 * math.log(count)
            passed.append((model.bic + charge, replace(trend, log10_p=log10_p)))
    return min(passed, key=lambda pair: pair[0])[1] if passed else None


def _may_wander(errors: Process, count: int) -> bool:
    """Whether it may be a random walk, in which a bend would pass for a curve, and one large step for a shift."""
    return regression.pull_to_mean(errors) < (_CAUTION + 1) * regression.pull_error(errors, count)


def _best_curve(values: Floats) -> Trend:
    """The curve a + b exp(rate t) of least squares, from ever finer grids. It changes at most e⁶⁰-fold."""
    count = len(values)
    steps = np.arange(0, count, math.ceil(count / _MOST_SEARCHED))
    centred = values[steps] - values[steps].mean()
    # A curve that is over in a few steps would only fit an outlier at one end.
    steepest = min(60.0, count / 8)
    bends = np.linspace(-steepest, steepest, 40)
    for _ in range(4):
        bends = bends[np.abs(bends) > 1e-6]
        curves = np.expm1(np.outer(bends, steps / count))
        curves -= curves.mean(axis=1, keepdims=True)
        best = float(bends[((curves @ centred) ** 2 / np.square(curves).sum(axis=1)).argmax()])
        bends = best + np.linspace(-1, 1, 20) * (bends[1] - bends[0])
    return Trend("curve", rate=best / count)


def _best_shift(values: Floats) -> Trend:
    """The shift of level of least squares, with a tenth of the values or more on each side."""
    count = len(values)
    margin = max(5, count // 10)
    places = np.arange(margin, count - margin + 1)
    sums = np.cumsum(values - values.mean())[places - 1]
    return Trend("shift", place=int(places[(sums**2 / places / (count - places)).argmax()]))


@dataclass(frozen=True, eq=False)
class Innovations:
    """What is new in each row of each column, (n, k), and the most coefficients that a column took, besides a mean."""

    rows: Floats
    lost_df: int = 0


def innovations(rows: Floats, calendar_season: int | None, level: float, progress: Progress) -> Innovations:
    """What each column's baseline and its own past do not predict."""
    news = np.zeros_like(rows)
    lost_df = 0
    for index, values in enumerate(rows.T):
        progress(0.0)
        if not np.ptp(values):
            continue
        base = fit(values, find(values, calendar_season, level))
        if regression.is_rounding(base.residuals, values):
            continue
        process = regression.error_process(base.residuals)
        news[:, index] = regression.whitened(process, base.residuals)
        lost_df = max(lost_df, len(base.coefficients) - 1 + process.order)
    count, size = rows.shape
    return Innovations(news, max(0, min(lost_df, count - size - 1)))
