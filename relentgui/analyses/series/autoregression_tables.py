"""The tables and the working of the autoregression analysis."""

import numpy as np

from relentgui.analyses.series.autoregression_plots import band_name, forecast_times
from relentgui.analyses.series.autoregression_result import Autoregression, SeriesFit, last_lag
from relentgui.maths.series.autoregression import Process
from relentgui.maths.series.gaussian import SHORTFALLS
from relentgui.model.data.times import render_time
from relentgui.model.numbers import Unit, format_number, nats
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note
from relentgui.model.units import follow_unit


def grids(result: Autoregression) -> list[Grid]:
    """Every table that has a row."""
    tables = []
    if result.fit:
        tables.append(_forecast(result.fit))
    if result.fit and result.season_period:
        tables.append(_season(result.fit))
    if result.process.order:
        tables.append(_coefficients(result.process))
    if result.peaks:
        tables.append(_peaks(result))
    return [*tables, _orders(result), _autocovariances(result), _rivals(result)]


def _forecast(fit: SeriesFit) -> Grid:
    unit = fit.data.unit
    columns = (
        Column(unit.capitalize(), [render_time(time, unit) for time in forecast_times(fit)]),
        Column("Forecast", fit.forecast.expected, term="forecast"),
        Column(f"{band_name(fit)}, from", fit.forecast.lower, term="forecast"),
        Column(f"{band_name(fit)}, to", fit.forecast.upper, term="forecast"),
    )
    return Grid("Forecast", columns)


def _season(fit: SeriesFit) -> Grid:
    effects = fit.baseline.season_effects
    columns = (
        Column("As in", [render_time(time, fit.data.unit) for time in fit.data.times[: len(effects)]]),
        Column("The season adds", effects, term="season"),
    )
    return Grid("Season", columns)


def _coefficients(process: Process) -> Grid:
    columns = (
        Column("Lag k", [str(lag + 1) for lag in range(process.order)], term="lag"),
        Column("φ, as in R", process.phi, term="autoregressive_coefficient"),
        Column("a = −φ, as in the lecture", -process.phi, term="autoregressive_coefficient"),
        Column("Partial autocorrelation", process.partials, term="partial_autocorrelation"),
    )
    return Grid("Coefficients", columns)


def _peaks(result: Autoregression) -> Grid:
    peaks = result.peaks
    periods = np.array([result.period(peak) for peak in peaks])
    columns = (
        Column("Peak", [str(place + 1) for place in range(len(peaks))]),
        Column(f"Period ({result.time_unit}s)", periods, term="period"),
        Column(f"Cycles per {result.time_unit}", 1 / periods),
        Column("Power", np.array([peak.height for peak in peaks])),
        Column("Times its valley", np.array([peak.prominence for peak in peaks])),
    )
    return Grid("Peaks", columns)


def _orders(result: Autoregression) -> Grid:
    deepest = result.deepest
    columns = [
        Column("Order", [str(order) for order in range(deepest.order + 1)], term="markov_order"),
        Column("σ²", deepest.sigma2s, term="innovation_variance"),
        Column("Entropy rate", deepest.entropy_rates, Unit.NATS, term="entropy_rate"),
    ]
    if result.fit:
        for criterion, scores in result.fit.scores.items():
            columns.append(Column(f"{criterion.upper()} above the best", scores, Unit.STATISTIC, term=criterion))
    return Grid("Orders", tuple(columns), marked=(result.process.order,))


def _autocovariances(result: Autoregression) -> Grid:
    order = result.process.order
    last = last_lag(order)
    padded = np.append(result.given, np.full(last + 1, np.nan))
    columns = (
        Column("Lag", [str(lag) for lag in range(last + 1)], term="lag"),
        Column("Given", padded[: last + 1]),
        Column("Maximum entropy", result.process.autocovariances(last), term="maximum_entropy"),
        Column("Rival", result.rival.autocovariances(last), term="rival"),
    )
    return Grid("Autocovariances", columns, marked=tuple(range(order + 1)))


def _rivals(result: Autoregression) -> Grid:
    order = result.process.order
    best = result.process.entropy_rate
    rival_name = f"Rival: Gaussian AR({order + 1}) with κ = {format_number(result.rival_partial)}"
    rows = [(f"Gaussian AR({order})", best), (rival_name, result.rival.entropy_rate)]
    for law, shortfall in SHORTFALLS.items():
        rows.append((f"AR({order}) with {law.capitalize()} noise", best - shortfall))
    if result.deepest.order > order:
        rows.append((f"Gaussian AR({result.deepest.order}) that keeps further lags", result.deepest.entropy_rate))
    rates = np.array([rate for _, rate in rows])
    columns = (
        Column(f"Process, the same up to lag {order}", [name for name, _ in rows]),
        Column("Entropy rate", rates, Unit.NATS, term="entropy_rate"),
        Column("Below the maximum", best - rates, Unit.NATS),
    )
    return Grid("Burg’s theorem", columns, marked=(0,))


def working(result: Autoregression) -> tuple[Block, ...]:
    """The formulas, from the sample's autocovariances to the choice of order."""
    fit = result.fit
    if fit is None:
        return _process_working(result.process, "yule-walker")
    centre = "their mean" if fit.baseline.terms.is_level else "their trend or season"
    sample = Formula(
        r"\gamma_k = \frac{1}{n}\sum_{t=1}^{n-k} (x_t - \bar{x})(x_{t+k} - \bar{x})",
        f"The autocovariances of the n = {len(fit.data.values):,} values, about {centre}.",
    )
    choice = Formula(
        r"\mathrm{AIC} = n \ln \sigma^2 + 2p, \qquad \mathrm{BIC} = n \ln \sigma^2 + p \ln n",
        "Unless it is given, the order is the one with the least criterion.",
    )
    return (sample, *_process_working(result.process, fit.method), choice)


def _process_working(process: Process, method: str) -> tuple[Block, ...]:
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
        Formula(
            r"X_t = \sum_{k=1}^{p} \phi_k X_{t-k} + Z_t = -\sum_{k=1}^{p} a_k X_{t-k} + Z_t,"
            r"\qquad Z_t \sim N(0, \sigma^2)",
            "Burg’s theorem: of all processes with these autocovariances up to lag p, this has most entropy a step.",
        ),
        fit,
        Formula(
            r"\sigma^2 = \gamma_0 \prod_{k=1}^{p} (1 - \kappa_k^2), \qquad h = \frac{1}{2} \log (2 \pi e \sigma^2)",
            (f"Here σ² = {format_number(process.sigma2)} and h = ", nats(process.entropy_rate), "."),
        ),
        Note(
            follow_unit(
                "Any other process loses in one of two ways. A partial autocorrelation κ past lag p lets the further "
                "past predict more, which costs −½ ln(1 − κ²). Noise that is not normal has less entropy for its "
                "variance."
            )
        ),
        Formula(
            r"S(f) = \sigma^2 \,/\, |1 - \sum_{k=1}^{p} \phi_k\, e^{-2 \pi i k f}|^2",
            "The spectrum, at f cycles a step. A peak at f has a period of 1/f steps.",
        ),
    )
