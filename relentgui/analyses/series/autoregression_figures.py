"""The plots, tables and working of `autoregression`."""

import math
from statistics import NormalDist

import numpy as np

from relentgui.analyses.series.spacing import Spaced, duration
from relentgui.maths.arrays import Floats
from relentgui.maths.series import spectrum
from relentgui.maths.series.autoregression import Process, Whiteness
from relentgui.maths.series.gaussian import SHORTFALLS
from relentgui.maths.series.spectrum import Peak
from relentgui.model.data.times import time_scale
from relentgui.model.numbers import Unit, format_number, nats, typed
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Rule, Scale

_MOST_DRAWN = 1500
_BEST = "Maximum entropy"


def last_lag(order: int) -> int:
    """How far the autocovariances are extended."""
    return order + min(max(12, 2 * order), 30)


def series_plot(title: str, data: Spaced, ink: Ink) -> Plot:
    times, scale = time_scale(data.times[:_MOST_DRAWN], data.unit)
    line = Line(times, data.values[:_MOST_DRAWN], width=1.6, ink=ink)
    cut = f": first {_MOST_DRAWN:,} values" if len(data.values) > _MOST_DRAWN else ""
    return Plot(title + cut, scale, Scale("Value"), (line,))


def spectrum_plot(process: Process, peaks: list[Peak], data: Spaced, centred: Floats | None) -> Plot:
    tops = np.array([peak.frequency for peak in peaks])
    lowest = min(1 / 100 if centred is None else 1 / len(centred), tops.min(initial=1.0) / 2)
    frequencies = np.sort(np.concatenate([np.geomspace(lowest, 0.5, 500), np.linspace(0.5, lowest, 300), tops]))
    heights = spectrum.spectrum(process, frequencies)
    marks: list[Mark] = [Line(data.step / frequencies, heights, ink=Ink.FIT, width=2.4, label=_BEST)]
    if centred is not None:
        places, powers = spectrum.periodogram(centred, 600)
        # An ordinate that is 0 but for rounding would stretch the scale over thirty decades.
        kept = powers > 1e-4 * heights.min()
        label = "Periodogram" if len(places) == len(centred) // 2 else "Periodogram, in bands"
        marks.insert(0, Points(data.step / places[kept], powers[kept], size=4.0, opacity=0.6, label=label))
    if cycle := spectrum.main_cycle(process, peaks, len(data.values)):
        period = data.step / cycle.peak.frequency
        marks.insert(0, Rule(x=period, dash="dotted", ink=Ink.MUTED))
        name = (duration(period, data.unit),)
        marks.append(Points(np.array([period]), np.array([cycle.peak.height]), "diamond", 10.0, name, ink=Ink.TEXT))
    scales = Scale(f"Period ({data.unit}s)", logarithmic=True), Scale("Power", logarithmic=True)
    return Plot("Spectrum", *scales, tuple(marks))


def autocovariance_plot(process: Process, given: Floats, rival: float) -> Plot:
    order = process.order
    lags = np.arange(last_lag(order) + 1)
    other, given = process.followed_by(rival).autocovariances(int(lags[-1])), given[: len(lags)]
    marks: list[Mark] = [
        Rule(y=0.0, dash="dotted", ink=Ink.MUTED),
        Line(lags[order:], other[order:], "dashed", ink=Ink.RIVAL, label="Rival"),
        Line(lags, process.autocovariances(int(lags[-1])), ink=Ink.FIT, label=_BEST),
        Points(lags[: order + 1], given[: order + 1], label="Given"),
    ]
    if len(given) > order + 1:
        marks.append(Points(lags[order + 1 : len(given)], given[order + 1 :], "ring", 5.0, label="Unused"))
    return Plot("Autocovariances and their extension", Scale("Lag", whole=True), Scale("γ"), tuple(marks))


def rate_plot(deepest: Process, order: int) -> Plot:
    orders, rates = np.arange(deepest.order + 1), deepest.entropy_rates
    name = f"Order {order}: σ² = {format_number(deepest.sigma2s[order])}"
    marks = (
        Line(orders, rates, ink=Ink.MUTED),
        Points(orders, rates, size=5.0, ink=Ink.MUTED, label="Each order"),
        Points(orders[[order]], rates[[order]], "diamond", 12.0, ink=Ink.FIT, label=name),
    )
    scales = Scale("Order", whole=True), Scale("Entropy rate", information=True)
    return Plot("Each lag kept lowers the entropy rate", *scales, marks)


def theorem_plot(process: Process, rival: float) -> Plot:
    """The entropy rate over all the values that the next autocovariance could take."""
    centre, best = sum(process.next_range()) / 2, process.entropy_rate

    def place(partials: Floats) -> tuple[Floats, Floats]:
        return centre + partials * process.sigma2, best + np.log1p(-(partials**2)) / 2

    reach, shortfalls = max(0.8, abs(rival)), np.array(list(SHORTFALLS.values()))
    names = ("Laplace", "Uniform")
    marks = (
        Line(*place(np.linspace(-reach, reach, 121)), ink=Ink.MUTED, label="Gaussian"),
        Points(np.full(2, centre), best - shortfalls, "square", 7.0, names, ink=Ink.MODEL, label="Other noise"),
        Points(*place(np.array([rival])), "circle", 11.0, ink=Ink.RIVAL, label="Rival"),
        Points(*place(np.zeros(1)), "diamond", 12.0, ink=Ink.FIT, label="Maximum"),
    )
    scales = Scale(f"Autocovariance at lag {process.order + 1}"), Scale("Entropy rate", information=True)
    return Plot(f"Burg’s theorem: all agree up to lag {process.order}", *scales, marks)


def residual_plot(check: Whiteness, count: int, level: float) -> Plot:
    bound = NormalDist().inv_cdf(1 - level / 2) / math.sqrt(count)
    marks = (
        Bars(np.arange(1, len(check.correlations) + 1), check.correlations, 0.5, label="Residuals"),
        Rule(y=bound, ink=Ink.MODEL, label=f"White noise, level {typed(level)}"),
        Rule(y=-bound, ink=Ink.MODEL),
    )
    title = f"Residuals: Q = {format_number(check.statistic)} on {check.df} df"
    return Plot(title, Scale("Lag", whole=True), Scale("Autocorrelation"), marks)


def grids(
    process: Process,
    deepest: Process,
    scores: dict[str, Floats],
    given: Floats,
    peaks: list[Peak],
    data: Spaced,
    rival: float,
) -> list[Grid]:
    order, last = process.order, last_lag(process.order)
    coefficients = (
        Column("Lag k", [str(lag + 1) for lag in range(order)]),
        Column("φ, as in R", process.phi),
        Column("a = −φ, as in the lecture", -process.phi),
        Column("Partial autocorrelation", process.partials),
    )
    frequencies = np.array([peak.frequency for peak in peaks]) / data.step
    tops = (
        Column("Peak", [str(place + 1) for place in range(len(peaks))]),
        Column(f"Period ({data.unit}s)", 1 / frequencies),
        Column(f"Cycles per {data.unit}", frequencies),
        Column("Power", np.array([peak.height for peak in peaks])),
        Column("Times its valley", np.array([peak.prominence for peak in peaks])),
    )
    orders = (
        Column("Order", [str(each) for each in range(deepest.order + 1)]),
        Column("σ²", deepest.sigma2s),
        Column("Entropy rate", deepest.entropy_rates, Unit.NATS),
        *(Column(f"{name.upper()} above the best", each, Unit.STATISTIC) for name, each in scores.items()),
    )
    lags = (
        Column("Lag", [str(lag) for lag in range(last + 1)]),
        Column("Given", np.append(given, np.full(last + 1, np.nan))[: last + 1]),
        Column(_BEST, process.autocovariances(last)),
        Column("Rival", process.followed_by(rival).autocovariances(last)),
    )
    return [
        *([Grid("Coefficients", coefficients)] if order else []),
        *([Grid("Peaks", tops)] if peaks else []),
        Grid("Orders", orders, (order,)),
        Grid("Autocovariances", lags, tuple(range(order + 1))),
        _rivals(process, deepest, rival),
    ]


def _rivals(process: Process, deepest: Process, rival: float) -> Grid:
    order, best = process.order, process.entropy_rate
    rates = {
        f"Gaussian AR({order})": best,
        f"Rival: Gaussian AR({order + 1}) with κ = {format_number(rival)}": process.followed_by(rival).entropy_rate,
        **{f"AR({order}) with {law.capitalize()} noise": best - loss for law, loss in SHORTFALLS.items()},
    }
    if deepest.order > order:
        rates[f"Gaussian AR({deepest.order}) that keeps further lags"] = deepest.entropy_rate
    found = np.array(list(rates.values()))
    columns = (
        Column(f"Process, the same up to lag {order}", list(rates)),
        Column("Entropy rate", found, Unit.NATS),
        Column("Below the maximum", best - found, Unit.NATS),
    )
    return Grid("Burg’s theorem", columns, (0,))


def working(process: Process, method: str, count: int | None) -> tuple[Block, ...]:
    sample = Formula(
        r"\gamma_k = \frac{1}{n}\sum_{t=1}^{n-k} (x_t - \bar{x})(x_{t+k} - \bar{x})",
        f"The autocovariances of the n = {count or 0:,} values, about their mean.",
    )
    choice = Formula(
        r"\mathrm{AIC} = n \ln \sigma^2 + 2p, \qquad \mathrm{BIC} = n \ln \sigma^2 + p \ln n",
        "Unless it is given, the order is the one with the least criterion.",
    )
    if method == "burg":
        fit = Formula(
            r"\kappa_k = \frac{2 \sum f_t\, b_{t-1}}{\sum (f_t^2 + b_{t-1}^2)}",
            "Burg’s algorithm takes each partial autocorrelation from the forward and backward errors f and b.",
        )
    else:
        fit = Formula(
            r"\gamma_l = \sum_{k=1}^{p} \phi_k\, \gamma_{l-k}, \qquad l = 1, \ldots, p",
            "The Yule-Walker equations give the coefficients. Past lag p, the same sum extends the autocovariances.",
        )
    return (
        *([sample] if count else []),
        Formula(
            r"X_t = \sum_{k=1}^{p} \phi_k X_{t-k} + Z_t = -\sum_{k=1}^{p} a_k X_{t-k} + Z_t,"
            r"\qquad Z_t \sim N(0, \sigma^2)",
            "Burg’s theorem: of all processes with these autocovariances up to lag p, this has most entropy a step.",
        ),
        fit,
        Formula(
            r"\sigma^2 = \gamma_0 \prod_{k=1}^{p} (1 - \kappa_k^2), \qquad h = \frac{1}{2} \ln (2 \pi e \sigma^2)",
            (f"Here σ² = {format_number(process.sigma2)} and h = ", nats(process.entropy_rate), "."),
        ),
        Note(
            "Any other process loses in one of two ways. A partial autocorrelation κ past lag p lets the further past "
            "predict more, which costs −½ ln(1 − κ²). Noise that is not normal has less entropy for its variance."
        ),
        Formula(
            r"S(f) = \sigma^2 \,/\, |1 - \sum_{k=1}^{p} \phi_k\, e^{-2 \pi i k f}|^2",
            "The spectrum, at f cycles a step. A peak at f is a cycle of 1/f steps.",
        ),
        *([choice] if count else []),
    )
