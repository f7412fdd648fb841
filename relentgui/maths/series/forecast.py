"""What a fitted autoregression says beyond its sample: the next values, and the entropy rate, each with an interval."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.series import regression
from relentgui.maths.series.autoregression import Process
from relentgui.maths.series.baseline import Baseline
from relentgui.maths.series.gaussian import NORMAL_ENTROPY

_CAUTION = 2.0
_CAUTION_WITH_TREND = 3.0
"""The band is that of a process this many standard errors more persistent than the fit."""

_UNBOUNDED_CAUTION = 1e6
"""So many that it is a random walk."""

_MOST_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Forecast:
    """The expected next values, and the band in which each lies with probability 1 − `level`."""

    expected: Floats
    lower: Floats
    upper: Floats
    level: float


def _continued(process: Process, past: Floats, ahead: int) -> Floats:
    """The next rows of a series, or of several side by side, if no more noise came."""
    order = process.order
    path = np.concatenate([past[len(past) - order :], np.zeros((ahead, *past.shape[1:]))])
    for step in range(ahead):
        path[order + step] = process.phi[::-1] @ path[step : order + step]
    return path[order:]


def _residual_df(process: Process, baseline: Baseline) -> int:
    return max(1, baseline.terms.count - process.order - len(baseline.coefficients))


def forecast(process: Process, baseline: Baseline, ahead: int, level: float) -> Forecast:
    """The forecast of baseline and process together. Its band allows for the error in fitting both."""
    count = baseline.terms.count
    design = baseline.terms.design(ahead)
    expected = design[count:] @ baseline.coefficients + _continued(process, baseline.residuals, ahead)

    cautious = _cautious(process, baseline)
    impulse = np.append(np.zeros(cautious.order), 1.0)
    responses = np.append(1.0, _continued(cautious, impulse, ahead - 1))
    of_noise = np.cumsum(responses**2) * (1 + process.order / count)
    cautious_expected, of_baseline = _by_generalised_least_squares(cautious, baseline, design)

    df = _residual_df(process, baseline)
    sigma2 = process.sigma2 * count / df * _recent_excess(process.residuals(baseline.residuals))
    variance = sigma2 * (of_noise + of_baseline) + (cautious_expected - expected) ** 2 / 4
    half_width = scipy.special.stdtrit(df, 1 - level / 2) * np.sqrt(variance)
    return Forecast(expected, expected - half_width, expected + half_width, level)


def _cautious(process: Process, baseline: Baseline) -> Process:
    """The process whose band is given. Where the slope may wander, it is taken to."""
    count = baseline.terms.count
    if process.order > 1 and regression.slope_may_wander(baseline.residuals):
        return regression.more_persistent(process, count, _UNBOUNDED_CAUTION, errors_of_steps=_UNBOUNDED_CAUTION)
    caution = _CAUTION_WITH_TREND if baseline.terms.trend else _CAUTION
    return regression.more_persistent(process, count, caution, errors_of_steps=_CAUTION)


def _by_generalised_least_squares(process: Process, baseline: Baseline, design: Floats) -> tuple[Floats, Floats]:
    """The forecast with the baseline refitted for this process, and the variance that this fit adds, over σ²."""
    count = baseline.terms.count
    ahead = len(design) - count
    fitted = design[count:] @ baseline.coefficients
    trend = baseline.terms.trend
    if trend and trend.shape == "curve":
        # The curve's rate was fitted too, and this is the derivative with respect to it.
        steps = np.arange(float(len(design)))
        bend = steps / count * (trend.column(steps, count) + 1 / math.expm1(trend.rate * count))
        design = np.column_stack([design, bend])
    rows = slice(max(0, count - _MOST_ROWS), count)
    residuals = baseline.residuals[rows]
    inverse = np.linalg.pinv(regression.whitened_design(process, design[rows]))
    unpredicted = design[count:] - _continued(process, design[rows], ahead)
    shift = unpredicted @ (inverse @ regression.whitened(process, residuals))
    triangle = np.asarray(np.linalg.qr(inverse.T, mode="r"))
    variance = np.square(unpredicted @ triangle.T).sum(axis=1)
    return fitted + _continued(process, residuals, ahead) + shift, variance


def _recent_excess(errors: Floats) -> float:
    """How many times the mean square of all errors that of the last quarter is, if it has plainly grown, or else 1."""
    recent = len(errors) // 4
    if recent < 5 or not errors[:-recent].any():
        return 1.0
    squares = errors**2
    ratio = float(squares[-recent:].mean() / squares[:-recent].mean())
    if regression.log10_f_tail(ratio, recent, len(errors) - recent) > -2:
        return 1.0
    return float(squares[-recent:].mean() / squares.mean())


def entropy_rate(plug_in: float, burg: Process, baseline: Baseline, level: float) -> Estimate:
    """The rate of the process behind the sample, from Burg's fit, whose σ² the ends of the series do not inflate.

    n σ̂²/σ² is about chi-square, with a degree of freedom less for each coefficient. Heavy tails widen the interval.
    """
    count = baseline.terms.count
    df = _residual_df(burg, baseline)
    bias = float(scipy.special.digamma(df / 2)) - math.log(count / 2)
    corrected = NORMAL_ENTROPY + (math.log(burg.sigma2) - bias) / 2
    squares = burg.residuals(baseline.residuals / math.sqrt(burg.sigma2)) ** 2
    spread = max(2.0, float(squares.var() / squares.mean() ** 2)) if squares.any() else 2.0
    # An order that was chosen for its fit flatters it by up to as much again as its coefficients do.
    flattery = burg.order / count / 2
    half_width = float(scipy.special.stdtrit(df, 1 - level / 2)) * math.sqrt(spread / df) / 2
    return Estimate(plug_in, corrected, corrected - half_width, corrected + half_width + flattery, level)
