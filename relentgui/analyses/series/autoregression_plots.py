"""The plots of the autoregression analysis."""

import numpy as np

from relentgui.analyses.series.autoregression_result import Autoregression, ResidualCheck, SeriesFit, last_lag
from relentgui.analyses.series.spacing import Spaced, duration
from relentgui.maths.arrays import Floats
from relentgui.maths.series import spectrum
from relentgui.maths.series.gaussian import SHORTFALLS
from relentgui.model.data.times import time_scale
from relentgui.model.numbers import format_number, typed
from relentgui.model.report.outlines import under
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Line, Mark, Plot, Points, Rule, Scale

_MOST_DRAWN = 1500
_BEST = "Maximum entropy"


def series_plot(title: str, data: Spaced, ink: Ink) -> Plot:
    """The first values of a series against time."""
    times, time_axis = time_scale(data.times[:_MOST_DRAWN], data.unit)
    line = Line(times, data.values[:_MOST_DRAWN], width=1.6, ink=ink)
    if len(data.values) > _MOST_DRAWN:
        title = f"{title}: first {_MOST_DRAWN:,} values"
    return Plot(title, time_axis, Scale("Value"), (line,))


def forecast_times(fit: SeriesFit) -> Floats:
    """The time of each value that is forecast."""
    return fit.data.start + fit.data.step * (len(fit.data.values) + np.arange(len(fit.forecast.expected)))


def band_name(fit: SeriesFit) -> str:
    """Such as “95% band”."""
    return f"{100 * (1 - fit.forecast.level):g}% band"


def forecast_plot(fit: SeriesFit) -> Plot:
    """The last values of the series with any trend, and the forecast in its band."""
    values = fit.data.values[-_MOST_DRAWN:]
    forecast = fit.forecast
    times, time_axis = time_scale(np.append(fit.data.times[-_MOST_DRAWN:], forecast_times(fit)), fit.data.unit)
    past = times[: len(values)]
    # The forecast starts from the last value, so that even one step has a line and a band.
    future = times[len(values) - 1 :]
    band = under(future, np.append(values[-1], forecast.upper), np.append(values[-1], forecast.lower))
    marks: list[Mark] = [Line(past, values, width=1.6, label="Data")]
    if fit.baseline.terms.trend:
        marks.append(Line(past, fit.baseline.trend_values[-_MOST_DRAWN:], "dashed", ink=Ink.MODEL, label="Trend"))
    marks.append(Line(future, np.append(values[-1], forecast.expected), ink=Ink.FIT, label="Forecast"))
    marks.append(Area(*band, ink=Ink.FIT, opacity=0.22, label=band_name(fit)))
    title = "The series and its forecast"
    if len(fit.data.values) > _MOST_DRAWN:
        title = f"The last {_MOST_DRAWN:,} values and the forecast"
    return Plot(title, time_axis, Scale("Value"), tuple(marks), wide=True)


def spectrum_plot(result: Autoregression) -> Plot:
    """The spectrum against the period, over the periodogram if there are data, with the main cycle marked."""
    step = result.path.step
    peak_frequencies = np.array([peak.frequency for peak in result.peaks])
    longest_period = len(result.fit.data.values) if result.fit else 100
    lowest = min(1 / longest_period, peak_frequencies.min(initial=1.0) / 2)
    grids = [np.geomspace(lowest, 0.5, 500), np.linspace(0.5, lowest, 300), peak_frequencies]
    frequencies = np.sort(np.concatenate(grids))
    heights = spectrum.spectrum(result.process, frequencies)
    marks: list[Mark] = [Line(step / frequencies, heights, ink=Ink.FIT, width=2.4, label=_BEST)]
    if result.fit:
        # An ordinate that is 0 but for rounding would stretch the scale over thirty decades.
        marks.insert(0, _periodogram_points(result.fit, least_power=1e-4 * heights.min()))
    if result.cycle_period:
        period = np.array([result.cycle_period])
        name = duration(result.cycle_period, result.time_unit)
        height = spectrum.spectrum(result.process, step / period)
        marks.insert(0, Rule(x=result.cycle_period, dash="dotted", ink=Ink.MUTED))
        marks.append(Points(period, height, "diamond", 10.0, (name,), ink=Ink.TEXT))
    period_axis = Scale(f"Period ({result.time_unit}s)", logarithmic=True)
    return Plot("Spectrum", period_axis, Scale("Power", logarithmic=True), tuple(marks))


def _periodogram_points(fit: SeriesFit, least_power: float) -> Points:
    frequencies, powers = fit.periodogram
    kept = powers > least_power
    is_banded = len(frequencies) != len(fit.data.values) // 2
    label = "Periodogram, in bands" if is_banded else "Periodogram"
    return Points(fit.data.step / frequencies[kept], powers[kept], size=4.0, opacity=0.6, label=label)


def autocovariance_plot(result: Autoregression) -> Plot:
    """The given autocovariances, and how the process and its rival extend them."""
    order = result.process.order
    last = last_lag(order)
    lags = np.arange(last + 1)
    given = result.given[: last + 1]
    marks: list[Mark] = [
        Rule(y=0.0, dash="dotted", ink=Ink.MUTED),
        Line(lags[order:], result.rival.autocovariances(last)[order:], "dashed", ink=Ink.RIVAL, label="Rival"),
        Line(lags, result.process.autocovariances(last), ink=Ink.FIT, label=_BEST),
        Points(lags[: order + 1], given[: order + 1], label="Given"),
    ]
    if len(given) > order + 1:
        marks.append(Points(lags[order + 1 : len(given)], given[order + 1 :], "ring", 5.0, label="Unused"))
    return Plot("Autocovariances and their extension", Scale("Lag", whole=True), Scale("γ"), tuple(marks))


def rate_plot(result: Autoregression) -> Plot:
    """The entropy rate at each order that was tried."""
    order = result.process.order
    orders = np.arange(result.deepest.order + 1)
    rates = result.deepest.entropy_rates
    name = f"Order {order}: σ² = {format_number(result.process.sigma2)}"
    marks = (
        Line(orders, rates, ink=Ink.MUTED),
        Points(orders, rates, size=5.0, ink=Ink.MUTED, label="Each order"),
        Points(orders[[order]], rates[[order]], "diamond", 12.0, ink=Ink.FIT, label=name),
    )
    rate_axis = Scale("Entropy rate", information=True)
    return Plot("Each lag kept lowers the entropy rate", Scale("Order", whole=True), rate_axis, marks)


def theorem_plot(result: Autoregression) -> Plot:
    """The entropy rate over the values that the next autocovariance could take."""
    process = result.process

    def place(partials: Floats) -> tuple[Floats, Floats]:
        return process.next_autocovariances(partials), process.next_entropy_rates(partials)

    widest = max(0.8, abs(result.rival_partial))
    centres, best_rates = place(np.zeros(len(SHORTFALLS)))
    other_rates = best_rates - np.array(list(SHORTFALLS.values()))
    names = tuple(law.capitalize() for law in SHORTFALLS)
    marks = (
        Line(*place(np.linspace(-widest, widest, 121)), ink=Ink.MUTED, label="Gaussian"),
        Points(centres, other_rates, "square", 7.0, names, ink=Ink.MODEL, label="Other noise"),
        Points(*place(np.array([result.rival_partial])), "circle", 11.0, ink=Ink.RIVAL, label="Rival"),
        Points(*place(np.zeros(1)), "diamond", 12.0, ink=Ink.FIT, label="Maximum"),
    )
    return Plot(
        f"Burg’s theorem: all agree up to lag {process.order}",
        Scale(f"Autocovariance at lag {process.order + 1}"),
        Scale("Entropy rate", information=True),
        marks,
    )


def residual_plot(check: ResidualCheck) -> Plot:
    """The autocorrelations of the residuals, between the bounds of white noise."""
    test = check.test
    lags = np.arange(1, len(test.correlations) + 1)
    marks = (
        Bars(lags, test.correlations, 0.5, label="Residuals"),
        Rule(y=check.bound, ink=Ink.MODEL, label=f"White noise, level {typed(check.level)}"),
        Rule(y=-check.bound, ink=Ink.MODEL),
    )
    title = f"Residuals: Q = {format_number(test.statistic)} on {test.df} df"
    return Plot(title, Scale("Lag", whole=True), Scale("Autocorrelation"), marks)
