"""The process of maximum entropy rate with given autocovariances (Burg's theorem), from a series or typed values."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.series.autoregression_report import present
from relentgui.analyses.series.autoregression_result import (
    Autoregression,
    ResidualCheck,
    SeriesFit,
    exact_prediction,
    last_lag,
)
from relentgui.analyses.series.numeric import (
    FROM_DATA,
    column_option,
    is_from_data,
    is_measurements,
    require_variation,
    source_option,
)
from relentgui.analyses.series.spacing import Spaced, calendar_season, evenly_spaced, gaps_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, subprogress
from relentgui.maths.series import autoregression, baseline, cycles, forecast, regression, spectrum
from relentgui.maths.series.autoregression import Process
from relentgui.maths.series.baseline import Baseline, Terms
from relentgui.maths.series.cycles import Cycle
from relentgui.maths.series.spectrum import Peak
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Series
from relentgui.model.data.times import render_time
from relentgui.model.numbers import format_number
from relentgui.model.options import Choice, IntegerOption, OptionSet, RealOption, Vector, seed_option
from relentgui.model.selection import OneSeries

MOST_ORDER = 500
_MOST_DEFAULT_PATH = 100_000
_MOST_DEFAULT_AHEAD = 24
_MOST_INFLATION = 1.25
"""How many times Burg’s σ² that of Yule-Walker may be, before the ends of the series count as having spoilt it."""

_TYPED_PATH = 200
_MOST_PERIODOGRAM_POINTS = 600

_TYPED = {
    "A cycle": "1, 0.6, -0.1",
    "Fading memory": "1, 0.8",
    "Alternation": "1, -0.7",
    "Impossible": "1, 0.9, 0.2",
}


class Options(OptionSet, prefix="autoregression"):
    """Where the autocovariances come from, the order, the rival and the simulated path."""

    source = source_option("typed", "Typed autocovariances")
    autocovariances = Vector(
        "Autocovariances",
        lambda size: _TYPED["A cycle"],
        help="At lags 0, 1, 2 and so on. The first is the variance.",
        free=True,
        presets={name: lambda size, text=text: text for name, text in _TYPED.items()},  # type: ignore[misc]
        when={"source": ("typed",)},
    )
    column = column_option(when=FROM_DATA)
    gaps = gaps_option(when=FROM_DATA)
    order = IntegerOption[int | None](
        "Order",
        None,
        0,
        MOST_ORDER,
        slider=(0, 30),
        help="The last lag p whose autocovariance is kept.",
        term="markov_order",
    )
    criterion = Choice(
        "Choose by",
        {"aic": "AIC", "bic": "BIC"},
        help="What chooses the order when none is given. BIC prefers lower orders.",
        when=FROM_DATA,
    )
    method = Choice(
        "Method",
        {"auto": "Automatic", "yule-walker": "Yule-Walker", "burg": "Burg’s algorithm"},
        help="Yule-Walker keeps the sample’s autocovariances. Burg’s algorithm suits a short, smooth or growing "
        "series, and is then the automatic choice.",
        when=FROM_DATA,
    )
    transform = Choice(
        "Use",
        {"values": "The values", "log": "Their logarithms", "differences": "Their differences"},
        help="Logarithms suit a series that grows by factors, and differences one that wanders.",
        when=FROM_DATA,
    )
    baseline = Choice(
        "Allow for",
        {"found": "Any trend or season", "mean": "The mean alone"},
        help="What is taken out before the autoregression is fitted. A trend or a season must pass a test.",
        term="trend",
        when=FROM_DATA,
    )
    ahead = IntegerOption[int | None](
        "Steps ahead",
        None,
        1,
        1_000,
        help="How far to forecast. Left blank, a fifth of the series, up to 24 steps.",
        term="forecast",
        when=FROM_DATA,
    )
    rival = RealOption[float](
        "Rival",
        0.6,
        -0.99,
        0.99,
        slider=(-0.95, 0.95),
        help="The partial autocorrelation at lag p + 1 of a rival that has the same autocovariances up to lag p.",
        term="rival",
    )
    length = IntegerOption[int | None](
        "Path length", None, 3, 1_000_000, help="How many values to simulate. Left blank, as many as the data."
    )
    seed = seed_option()


def compute(series: Series | None, options: Options, context: Context) -> Autoregression:
    """The process of maximum entropy rate for a series, or for typed autocovariances."""
    if series is None or options.source == "typed":
        return _from_autocovariances(options, context)
    return _from_series(series, options, context)


def _from_series(series: Series, options: Options, context: Context) -> Autoregression:
    data = _transformed(evenly_spaced(series, options.column, options.gaps), options.transform)
    require_variation(data.values, data.subject)
    count = len(data.values)
    base = _baseline(data, options, context)
    centred = base.residuals
    highest_order = _highest_order(count, options.order)
    burg = autoregression.burg(centred, highest_order, subprogress(context.progress, 1, 4))
    method, deepest = _fit(base, burg, highest_order, options.method)
    needed_order = 1 if options.order is None else options.order
    if deepest.order < needed_order:
        message = f"{exact_prediction(data, deepest)} The highest order that can be fitted is {deepest.order}."
        raise Refusal(message, "order")
    scores = {
        "aic": autoregression.criterion(deepest, count, penalty=2.0),
        "bic": autoregression.criterion(deepest, count, penalty=math.log(count)),
    }
    order = int(scores[options.criterion].argmin()) if options.order is None else options.order
    process = deepest.of_order(order)
    ahead = options.ahead or int(np.clip(count // 5, 1, _MOST_DEFAULT_AHEAD))
    fit = SeriesFit(
        dataset_name=series.name,
        column=options.column,
        data=data,
        mean=float(data.values.mean()),
        baseline=base,
        is_baseline_given=options.baseline == "mean",
        cycle=_cycle(base, context.level),
        forecast=forecast.forecast(process, base, ahead, context.level),
        entropy_rate=forecast.entropy_rate(process.entropy_rate, burg.of_order(order), base, context.level),
        method=method,
        criterion=options.criterion if options.order is None else None,
        scores=scores,
        stopped_early=deepest.order < highest_order,
        periodogram=spectrum.periodogram(centred, _MOST_PERIODOGRAM_POINTS),
        residuals=_check_residuals(process, centred, context),
    )
    peaks = spectrum.peaks(process)
    simulated = _simulate(process, min(count, _MOST_DEFAULT_PATH), options, context)
    return Autoregression(
        process=process,
        deepest=deepest,
        rival_partial=options.rival,
        given=autoregression.autocovariances(centred, min(last_lag(order), count - 1)),
        peaks=peaks,
        cycle_frequency=_frequency_of(fit.cycle, peaks) if fit.cycle else None,
        path=replace(data, values=_extended(base, data, len(simulated)) + simulated),
        fit=fit,
    )


def _baseline(data: Spaced, options: Options, context: Context) -> Baseline:
    """The mean, with any trend and season. Refuses a series that has nothing else."""
    terms = Terms(len(data.values))
    if options.baseline == "found":
        season = calendar_season(data.step, data.unit)
        terms = baseline.find(data.values, season, context.level, subprogress(context.progress, 0, 4))
    base = baseline.fit(data.values, terms)
    if regression.is_rounding(base.residuals, data.values):
        message = f"{data.subject} is exactly a trend or a season, with no noise, so its entropy rate is −∞."
        raise Refusal(message, "baseline")
    return base


def _extended(base: Baseline, data: Spaced, length: int) -> Floats:
    """The baseline of a simulated path."""
    return base.terms.design(max(0, length - len(data.values)))[:length] @ base.coefficients


def _cycle(base: Baseline, level: float) -> Cycle | None:
    """The cycle of the residuals, unless it is only what a changing season leaves."""
    cycle = cycles.find(base.residuals, level)
    season = base.terms.season
    if cycle is None or season is None:
        return cycle
    harmonic = max(1, round(cycle.frequency * season.length)) / season.length
    margin = 2 / base.terms.count
    return None if cycle.low - margin <= harmonic <= cycle.high + margin else cycle


def _frequency_of(cycle: Cycle, peaks: list[Peak]) -> float:
    """That of the process's peak in the cycle's band, or the band's own if the order is too low to give one."""
    return next((peak.frequency for peak in peaks if cycle.low <= peak.frequency <= cycle.high), cycle.frequency)


def _transformed(data: Spaced, transform: str) -> Spaced:
    if transform == "differences":
        name = f"the change in {data.name}"
        return replace(data, name=name, values=np.diff(data.values), start=data.start + data.step)
    if transform == "log":
        least = data.values.min()
        if least <= 0:
            when = render_time(data.times[data.values.argmin()], data.unit)
            raise Refusal(f"Logarithms need values above 0, and {data.name} is {least:g} at {when}.", "transform")
        return replace(data, name=f"the logarithm of {data.name}", values=np.log(data.values))
    return data


def _highest_order(count: int, asked: int | None) -> int:
    """The highest order to try: 10 log₁₀ n as in R but at most n/2, or the order asked for if that is more."""
    if asked is not None and asked >= count:
        message = f"Order {asked} is too high: the series has {count:,} values, so the most is {count - 1}."
        raise Refusal(message, "order")
    return max(asked or 0, regression.usual_highest_order(count))


def _fit(base: Baseline, burg: Process, order: int, method: str) -> tuple[str, Process]:
    """The method in effect, and its process. Yule-Walker takes the series to be 0 beyond its ends."""
    if method == "burg":
        return method, burg
    yule_walker = autoregression.yule_walker(autoregression.autocovariances(base.residuals, order))
    if method == "auto" and burg.order:
        bic_order = int(autoregression.criterion(burg, base.terms.count, math.log(base.terms.count)).argmin())
        is_inflated = yule_walker.of_order(bic_order).sigma2 > _MOST_INFLATION * burg.of_order(bic_order).sigma2
        if is_inflated or not base.terms.is_level:
            return "burg", burg
    return "yule-walker", yule_walker


def _check_residuals(process: Process, centred: Floats, context: Context) -> ResidualCheck | None:
    residuals = process.residuals(centred)
    test = autoregression.ljung_box(residuals, process.order, subprogress(context.progress, 2, 4))
    if test is None:
        return None
    return ResidualCheck(
        test=test,
        level=context.level,
        bound=autoregression.white_noise_bound(len(residuals), context.level),
        is_rejected=test.log10_p < math.log10(context.level),
    )


def _simulate(process: Process, default_length: int, options: Options, context: Context) -> Floats:
    rng = np.random.default_rng(options.seed)
    return process.simulate(options.length or default_length, rng, subprogress(context.progress, 3, 4))


def _from_autocovariances(options: Options, context: Context) -> Autoregression:
    given = options.autocovariances
    assert given is not None
    deepest = _process_with(given)
    order = deepest.order if options.order is None else options.order
    if order > deepest.order:
        raise Refusal(f"Order {order} is too high: the autocovariances end at lag {deepest.order}.", "order")
    process = deepest.of_order(order)
    peaks = spectrum.peaks(process)
    main_peak = spectrum.main_peak(peaks)
    return Autoregression(
        process=process,
        deepest=deepest,
        rival_partial=options.rival,
        given=given,
        peaks=peaks,
        cycle_frequency=main_peak.frequency if main_peak else None,
        path=Spaced("", _simulate(process, _TYPED_PATH, options, context)),
        fit=None,
    )


def _process_with(gamma: Floats) -> Process:
    """The process with these typed autocovariances. Refuses those that no process has."""
    field = "autocovariances"
    if len(gamma) > MOST_ORDER + 1:
        raise Refusal(f"Give autocovariances up to lag {MOST_ORDER} at most.", field)
    if gamma[0] <= 0:
        raise Refusal("The first autocovariance is the variance, and must be above 0 to be positive definite.", field)
    if not 1e-200 < gamma[0] < 1e200:
        raise Refusal(
            "The first autocovariance is the variance, and must lie between 10⁻²⁰⁰ and 10²⁰⁰ to be positive definite.",
            field,
        )
    process = autoregression.yule_walker(gamma)
    lag = process.order + 1
    if lag < len(gamma):
        low, high = process.next_range()
        raise Refusal(
            f"These autocovariances are not positive definite. Given those before it, the one at lag {lag} must lie "
            f"strictly between {format_number(low)} and {format_number(high)}, and it is {format_number(gamma[lag])}.",
            field,
        )
    return process


def _relevance(series: Series) -> Relevance:
    return Relevance.LOW if is_measurements(series) else Relevance.ORDINARY


ANALYSIS = Analysis(
    title="Autoregression",
    summary="Has the series a trend, a season or a cycle, and what comes next? By Burg’s maximum entropy.",
    options=Options,
    compute=compute,
    present=present,
    takes=Series,
    selection=OneSeries,
    relevance_to_cases=Relevance.HIGH,
    uses_data=is_from_data,
    standalone=True,
    relevance=_relevance,
    examples=("sunspots",),
)
