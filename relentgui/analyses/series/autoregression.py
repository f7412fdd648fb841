"""The process of maximum entropy rate with given autocovariances (Burg's theorem), from a series or typed values."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.series import autoregression_figures as figures
from relentgui.analyses.series.numeric import (
    FROM_DATA,
    column_option,
    is_measurements,
    require_variation,
    source_option,
)
from relentgui.analyses.series.spacing import Spaced, duration, evenly_spaced, gaps_option
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, subprogress
from relentgui.maths.series import autoregression, spectrum
from relentgui.maths.series.autoregression import Process, Whiteness
from relentgui.maths.series.spectrum import Peak
from relentgui.model.analysis import Analysis, Context, Relevance, unsplit
from relentgui.model.data.datasets import Series
from relentgui.model.data.times import PER_YEAR, render_time
from relentgui.model.numbers import Number, Unit, format_number, format_p, nats
from relentgui.model.options import Choice, IntegerOption, OptionSet, RealOption, Vector, seed_option
from relentgui.model.report.blocks import Block, Note, Offer, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink

MOST_ORDER = 500

_TYPED = {
    "A cycle": "1, 0.6, -0.1",
    "Fading memory": "1, 0.8",
    "Alternation": "1, -0.7",
    "Impossible": "1, 0.9, 0.2",
}


class Options(OptionSet, prefix="autoregression"):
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
        "Order", None, 0, MOST_ORDER, slider=(0, 30), help="The last lag p whose autocovariance is kept."
    )
    criterion = Choice(
        "Choose by",
        {"aic": "AIC", "bic": "BIC"},
        help="What chooses the order when none is given. BIC prefers lower orders.",
        when=FROM_DATA,
    )
    method = Choice(
        "Method",
        {"yule-walker": "Yule-Walker", "burg": "Burg’s algorithm"},
        help="Yule-Walker keeps the sample’s autocovariances. Burg’s algorithm gives sharper peaks on a short series.",
        when=FROM_DATA,
    )
    transform = Choice(
        "Use",
        {"values": "The values", "log": "Their logarithms", "differences": "Their differences"},
        help="Logarithms suit a series that grows by factors, and differences remove a trend.",
        when=FROM_DATA,
    )
    rival = RealOption[float](
        "Rival",
        0.6,
        -0.99,
        0.99,
        slider=(-0.95, 0.95),
        help="The partial autocorrelation at lag p + 1 of a rival that has the same autocovariances up to lag p.",
    )
    length = IntegerOption[int | None](
        "Path length", None, 3, 1_000_000, help="How many values to simulate. Left blank, as many as the data."
    )
    seed = seed_option()


def run(series: Series | None, options: Options, context: Context) -> Report:
    if series is None or options.source == "typed":
        return _from_autocovariances(options, context)
    data = _transformed(evenly_spaced(series, options.column, options.gaps), options.transform)
    require_variation(data.values, data.subject)
    count, mean = len(data.values), float(data.values.mean())
    centred = data.values - mean
    deepest, scores, order, notes = _fit(data, centred, options, context)
    process = deepest.of_order(order)
    gamma = autoregression.autocovariances(centred, min(figures.last_lag(order), count - 1))
    check = autoregression.ljung_box(process.residuals(centred), order, subprogress(context.progress, 2, 4))
    peaks = spectrum.peaks(process)
    path = _path(process, mean, replace(data, values=data.values[:100_000]), options, context)
    if check and check.log10_p < math.log10(context.level):
        text = f"The residuals are still correlated (Ljung-Box p = {format_p(check.log10_p)}). Try a higher order."
        notes.append(Note(text, True))
    if options.method == "burg":
        notes.append(
            Note("Burg’s algorithm estimates its own autocovariances, which differ a little from the sample’s.")
        )
    chosen = "" if options.order is not None else f", by {options.criterion.upper()}"
    blocks: tuple[Block, ...] = (
        _verdict(process, peaks, data, data.subject),
        _figures(process, chosen, Value("Mean", Number(mean)), Value("n", Number(count, Unit.COUNT)), *_checked(check)),
        *data.notes,
        *notes,
        figures.series_plot("The series", data, Ink.DATA),
        figures.spectrum_plot(process, peaks, data, centred),
        figures.autocovariance_plot(process, gamma, options.rival),
        figures.theorem_plot(process, options.rival),
        figures.rate_plot(deepest, order),
        *([figures.residual_plot(check, count - order, context.level)] if check else []),
        *figures.grids(process, deepest, scores, gamma, peaks, data, options.rival),
        figures.series_plot("A simulated path", path, Ink.FIT),
        _offer(path, f"{series.name}, simulated", options.column),
        Section("Show the working", figures.working(process, options.method, count)),
    )
    values = _values(process, deepest, gamma, peaks, data, options.rival) | scores | {"n": count, "mean": mean}
    if check:
        values |= {"ljung_box": check.statistic, "ljung_box_df": check.df, "ljung_box_log10_p": check.log10_p}
    return Report(blocks, values | {"method": options.method})


def _transformed(data: Spaced, transform: str) -> Spaced:
    if transform == "differences":
        name = f"the change in {data.name}"
        return replace(data, name=name, values=np.diff(data.values), start=data.start + data.step)
    if transform == "log":
        if (least := data.values.min()) <= 0:
            when = render_time(data.times[data.values.argmin()], data.unit)
            raise Refusal(f"Logarithms need values above 0, and {data.name} is {least:g} at {when}.", "transform")
        return replace(data, name=f"the logarithm of {data.name}", values=np.log(data.values))
    return data


def _fit(
    data: Spaced, centred: Floats, options: Options, context: Context
) -> tuple[Process, dict[str, Floats], int, list[Block]]:
    """The process of the highest order tried, AIC and BIC at each order up to it, the order to use, and notes."""
    count, asked = len(centred), options.order
    if asked is not None and asked >= count:
        raise Refusal(
            f"Order {asked} is too high: the series has {count:,} values, so the most is {count - 1}.", "order"
        )
    most = max(asked or 0, min(int(10 * math.log10(count)), count // 2))
    progress = subprogress(context.progress, 0, 2)
    if options.method == "burg":
        deepest = autoregression.burg(centred, most, progress)
    else:
        deepest = autoregression.yule_walker(autoregression.autocovariances(centred, most, progress))
    exact = f"{data.subject} is predicted exactly at order {deepest.order + 1}, where its entropy rate is −∞."
    if deepest.order < (1 if asked is None else asked):
        raise Refusal(f"{exact} The highest order that can be fitted is {deepest.order}.", "order")
    penalties = {"aic": 2.0, "bic": math.log(count)}
    scores = {name: autoregression.criterion(deepest, count, penalty) for name, penalty in penalties.items()}
    order = int(scores[options.criterion].argmin()) if asked is None else asked
    notes: list[Block] = [Note(exact, True)] if deepest.order < most else []
    if 3 * order > count:
        notes.append(Note(f"Order {order} is high for {count:,} values. Expect false peaks and too low a σ².", True))
    return deepest, scores, order, notes


def _from_autocovariances(options: Options, context: Context) -> Report:
    gamma = options.autocovariances
    assert gamma is not None
    if len(gamma) > MOST_ORDER + 1:
        raise Refusal(f"Give autocovariances up to lag {MOST_ORDER} at most.", "autocovariances")
    if not 1e-200 < gamma[0] < 1e200:
        cause = "must be above 0" if gamma[0] <= 0 else "must lie between 10⁻²⁰⁰ and 10²⁰⁰"
        raise Refusal(
            f"The first autocovariance is the variance, and {cause} to be positive definite.", "autocovariances"
        )
    deepest = autoregression.yule_walker(gamma)
    if (lag := deepest.order + 1) < len(gamma):
        low, high = map(format_number, deepest.next_range())
        raise Refusal(
            f"These autocovariances are not positive definite. Given those before it, the one at lag {lag} must lie "
            f"strictly between {low} and {high}, and it is {format_number(gamma[lag])}.",
            "autocovariances",
        )
    order = deepest.order if options.order is None else options.order
    if order > deepest.order:
        raise Refusal(f"Order {order} is too high: the autocovariances end at lag {deepest.order}.", "order")
    process, clock = deepest.of_order(order), Spaced("", np.empty(0))
    peaks, path = spectrum.peaks(process), _path(process, 0.0, clock, options, context)
    blocks: tuple[Block, ...] = (
        _verdict(process, peaks, clock, "It"),
        _figures(process, ""),
        figures.autocovariance_plot(process, gamma, options.rival),
        figures.theorem_plot(process, options.rival),
        figures.spectrum_plot(process, peaks, clock, None),
        figures.rate_plot(deepest, order),
        figures.series_plot("A simulated path", path, Ink.FIT),
        *figures.grids(process, deepest, {}, gamma, peaks, clock, options.rival),
        _offer(path, f"Simulated AR({order})", "value"),
        Section("Show the working", figures.working(process, "yule-walker", None)),
    )
    return Report(blocks, _values(process, deepest, gamma, peaks, clock, options.rival))


def _verdict(process: Process, peaks: list[Peak], data: Spaced, name: str) -> Verdict:
    cycle = spectrum.main_cycle(process, peaks, len(data.values))
    if cycle and not cycle.beyond_chance:
        brief, period = "no clear cycle", data.step / cycle.peak.frequency
        finding = f"no clear cycle: its peak at {duration(period, data.unit)} could be chance"
    elif cycle:
        period = data.step / cycle.peak.frequency
        brief = f"cycle of {duration(period, data.unit)}"
        years = period / PER_YEAR.get(data.unit, math.inf)
        finding = f"a cycle of about {duration(period, data.unit)}"
        finding += f" ({duration(years, 'year')})" if data.unit != "year" and years >= 2 else ""
    else:
        brief = "no clear cycle" if process.order else "white noise"
        finding = "no clear cycle" if process.order else "no memory at order 0"
    kind = f"an autoregression of order {process.order}" if process.order else "white noise"
    model = (f"The process of maximum entropy is {kind}, with ", nats(process.entropy_rate), " a step.")
    found = f"{name} has {finding}."
    sentence = (f"{found} ", *model) if len(data.values) else (*model, f" {found}")
    return Verdict(sentence, f"Order {process.order}, {brief}")


def _figures(process: Process, chosen: str, *extra: Value) -> Values:
    gain = float(process.entropy_rates[0]) - process.entropy_rate
    items = (
        Value(f"Order{chosen}", Number(process.order, Unit.COUNT)),
        Value("σ²", Number(process.sigma2), "The variance of the error in predicting one step ahead."),
        Value("Entropy rate", nats(process.entropy_rate), "½ ln(2πe σ²). It depends on the unit of the values."),
        Value("Told by the past", nats(gain), "The mutual information between a value and the p before it."),
    )
    return Values((*items, *extra))


def _checked(check: Whiteness | None) -> list[Value]:
    text = "The test of Ljung and Box. A small p says that the residuals are still correlated."
    return [Value("p, residuals", Number(check.log10_p, Unit.LOG10_P), text)] if check else []


def _path(process: Process, mean: float, like: Spaced, options: Options, context: Context) -> Spaced:
    length = options.length or len(like.values) or 200
    rng = np.random.default_rng(options.seed)
    return replace(like, values=mean + process.simulate(length, rng, subprogress(context.progress, 3, 4)))


def _offer(path: Spaced, name: str, column: str) -> Offer:
    origin = "Simulated from a Gaussian autoregression."
    series = Series(
        name=name, origin=origin, columns=(column,), values=path.values[:, None], times=path.times, time_unit=path.unit
    )
    return Offer("Add the simulated path as a dataset", series)


def _values(
    process: Process, deepest: Process, gamma: Floats, peaks: list[Peak], data: Spaced, rival: float
) -> dict[str, object]:
    cycle = spectrum.main_cycle(process, peaks, len(data.values))
    return {
        "order": process.order,
        "phi": process.phi,
        "a": -process.phi,
        "sigma2": process.sigma2,
        "entropy_rate": process.entropy_rate,
        "partial_autocorrelations": process.partials,
        "sigma2_by_order": deepest.sigma2s,
        "entropy_rates": deepest.entropy_rates,
        "autocovariances": gamma,
        "extension": process.autocovariances(figures.last_lag(process.order)),
        "period": data.step / cycle.peak.frequency if cycle and cycle.beyond_chance else None,
        "peak_periods": [data.step / peak.frequency for peak in peaks],
        "time_unit": data.unit,
        "rival_entropy_rate": process.followed_by(rival).entropy_rate,
    }


ANALYSIS = Analysis(
    title="Autoregression",
    summary="Which process has most entropy, given these autocovariances, and what cycles does it have?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Series,
    standalone=True,
    relevance=lambda series: Relevance(-int(is_measurements(series))),
    examples=("sunspots",),
)
