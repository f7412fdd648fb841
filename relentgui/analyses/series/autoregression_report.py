"""The report of the autoregression analysis."""

import math

from relentgui.analyses.common import estimate_blocks
from relentgui.analyses.series import autoregression_plots as plots
from relentgui.analyses.series import autoregression_tables as tables
from relentgui.analyses.series.autoregression_result import (
    Autoregression,
    SeriesFit,
    exact_prediction,
    last_lag,
)
from relentgui.analyses.series.spacing import Spaced, duration
from relentgui.maths.series.baseline import Trend
from relentgui.model.data.datasets import Series
from relentgui.model.data.times import PER_YEAR, render_time
from relentgui.model.numbers import Number, Unit, format_number, nats, p_equals
from relentgui.model.report.blocks import Block, Note, Offer, Report, Value, Values, Verdict, working_section
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import with_hint
from relentgui.model.units import follow_unit


def present(result: Autoregression) -> Report:
    """The verdict, figures, plots, tables and working."""
    body = _series_blocks(result, result.fit) if result.fit else _typed_blocks(result)
    working = working_section(tables.working(result))
    return Report((_verdict(result), _figures(result), *body, working), _named_values(result))


def _series_blocks(result: Autoregression, fit: SeriesFit) -> list[Block]:
    blocks: list[Block] = [
        *_notes(result, fit),
        plots.forecast_plot(fit),
        plots.spectrum_plot(result),
        plots.autocovariance_plot(result),
        plots.theorem_plot(result),
        plots.rate_plot(result),
    ]
    if fit.residuals:
        blocks.append(plots.residual_plot(fit.residuals))
    blocks += tables.grids(result)
    blocks.append(plots.series_plot("A simulated path", result.path, Ink.FIT))
    blocks.append(_offer(result.path, f"{fit.dataset_name}, simulated", fit.column))
    return blocks


def _typed_blocks(result: Autoregression) -> list[Block]:
    return [
        plots.autocovariance_plot(result),
        plots.theorem_plot(result),
        plots.spectrum_plot(result),
        plots.rate_plot(result),
        plots.series_plot("A simulated path", result.path, Ink.FIT),
        *tables.grids(result),
        _offer(result.path, f"Simulated AR({result.process.order})", "value"),
    ]


def _notes(result: Autoregression, fit: SeriesFit) -> list[Note]:
    order = result.process.order
    count = len(fit.data.values)
    notes = list(fit.data.notes)
    if fit.stopped_early:
        notes.append(Note(exact_prediction(fit.data, result.deepest), warning=True))
    if fit.criterion is None and 3 * order > count:
        text = f"Order {order} is high for {count:,} values. Expect false peaks and too low a σ²."
        notes.append(Note(text, warning=True))
    if fit.criterion is None and fit.residuals and fit.residuals.is_rejected:
        p = p_equals(fit.residuals.test.log10_p)
        finding = f"The residuals are still correlated (Ljung-Box {p})."
        notes.append(Note(with_hint(finding, "Try a higher order."), warning=True))
    if not fit.baseline.terms.is_level:
        notes.append(
            Note("The autoregression, its spectrum and its entropy rate are of what the trend or season leaves.")
        )
    if fit.method == "burg":
        text = "Burg’s algorithm estimates its own autocovariances, which differ a little from the sample’s."
        notes.append(Note(text))
    return notes


def _verdict(result: Autoregression) -> Verdict:
    if result.fit is None:
        return _typed_verdict(result)
    findings = _findings(result, result.fit)
    return Verdict(f"{result.fit.data.subject} {_joined(findings)}.", _brief(result))


def _typed_verdict(result: Autoregression) -> Verdict:
    order = result.process.order
    if order:
        opening = f"The process of maximum entropy is an autoregression of order {order}, with "
    else:
        opening = "The process of maximum entropy is white noise, with "
    return Verdict(
        (opening, nats(result.process.entropy_rate), f" a step. It {_cycle_clause(result)}."), _brief(result)
    )


def _joined(clauses: list[str]) -> str:
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def _findings(result: Autoregression, fit: SeriesFit) -> list[str]:
    """A clause for the trend, the season and the cycle, each with its p."""
    terms = fit.baseline.terms
    clauses = []
    if terms.trend:
        clauses.append(f"{_trend_clause(terms.trend, fit)} ({p_equals(terms.trend.log10_p)})")
    if terms.season:
        length = duration(terms.season.length * fit.data.step, result.time_unit)
        clauses.append(f"has a season that repeats every {length} ({p_equals(terms.season.log10_p)})")
    if fit.cycle:
        clauses.append(f"{_cycle_clause(result)} ({p_equals(fit.cycle.log10_p)})")
    elif terms.is_level:
        clauses.append("has no clear cycle" if fit.is_baseline_given else "has no clear cycle or trend")
    elif not terms.season:
        clauses.append("has no clear cycle")
    return clauses


def _trend_clause(trend: Trend, fit: SeriesFit) -> str:
    data = fit.data
    rise = fit.baseline.rise
    verb = "rises" if rise > 0 else "falls"
    if trend.shape == "shift":
        when = render_time(data.times[trend.place], data.unit)
        return f"{verb} to a new level near {when}, by about {_rounded(abs(rise))}"
    if trend.shape == "curve":
        return f"{verb} along a curve, by about {_rounded(abs(rise))} in all"
    slope = abs(rise) / (data.times[-1] - data.start)
    return f"{verb} by about {_rounded(slope)} each {data.unit}"


def _rounded(amount: float) -> str:
    return format_number(float(f"{amount:.3g}"))


def _cycle_clause(result: Autoregression) -> str:
    period = result.cycle_period
    if period is None:
        return "has no clear cycle"
    length = duration(period, result.time_unit)
    years = period / PER_YEAR.get(result.time_unit, math.inf)
    if result.time_unit != "year" and years >= 2:
        return f"has a cycle of about {length}, or {duration(years, 'year')}"
    return f"has a cycle of about {length}"


def _brief(result: Autoregression) -> str:
    has_trend = result.fit is not None and result.fit.baseline.terms.trend is not None
    opening = "Trend" if has_trend else f"Order {result.process.order}"
    if result.season_period:
        return f"{opening}, season of {duration(result.season_period, result.time_unit)}"
    if result.cycle_period:
        return f"{opening}, cycle of {duration(result.cycle_period, result.time_unit)}"
    return f"{opening}, no clear cycle"


def _figures(result: Autoregression) -> Values:
    process = result.process
    fit = result.fit
    order_label = f"Order, by {fit.criterion.upper()}" if fit and fit.criterion else "Order"
    order = Value(order_label, Number(process.order, Unit.COUNT), term="markov_order")
    sigma2 = Value("σ²", Number(process.sigma2), term="innovation_variance")
    rate_help = follow_unit("½ ln(2πe σ²). It depends on the unit of the values.")
    rate = Value("Entropy rate", nats(process.entropy_rate), rate_help, term="entropy_rate")
    told_help = "The mutual information between a value and the p before it."
    told = Value("Told by the past", nats(process.past_information), told_help, term="mutual_information")
    if fit is None:
        return Values((order, sigma2, rate, told))
    figures = [
        order,
        sigma2,
        rate,
        Value("Next value", Number(fit.forecast.expected[0]), term="forecast"),
        *estimate_blocks.figures("Entropy rate", fit.entropy_rate),
        told,
        Value("Mean", Number(fit.mean)),
        Value("n", Number(len(fit.data.values), Unit.COUNT), term="sample_size"),
    ]
    if fit.residuals:
        text = "The test of Ljung and Box. A small p says that the residuals are still correlated."
        figures.append(Value("p, residuals", Number(fit.residuals.test.log10_p, Unit.LOG10_P), text, term="p_value"))
    return Values(tuple(figures))


def _offer(path: Spaced, name: str, column: str) -> Offer:
    origin = "Simulated from a Gaussian autoregression."
    series = Series(
        name=name, origin=origin, columns=(column,), values=path.values[:, None], times=path.times, time_unit=path.unit
    )
    return Offer("Add the simulated path as a dataset", series)


def _named_values(result: Autoregression) -> dict[str, object]:
    process = result.process
    values: dict[str, object] = {
        "order": process.order,
        "phi": process.phi,
        "a": -process.phi,
        "sigma2": process.sigma2,
        "entropy_rate": process.entropy_rate,
        "partial_autocorrelations": process.partials,
        "sigma2_by_order": result.deepest.sigma2s,
        "entropy_rates": result.deepest.entropy_rates,
        "autocovariances": result.given,
        "extension": process.autocovariances(last_lag(process.order)),
        "period": result.season_period or result.cycle_period,
        "peak_periods": [result.period(peak) for peak in result.peaks],
        "time_unit": result.time_unit,
        "rival_entropy_rate": result.rival.entropy_rate,
    }
    fit = result.fit
    if fit is None:
        return values
    values |= fit.scores
    values |= {"n": len(fit.data.values), "mean": fit.mean}
    if fit.residuals:
        test = fit.residuals.test
        values |= {"ljung_box": test.statistic, "ljung_box_df": test.df, "ljung_box_log10_p": test.log10_p}
    values["method"] = fit.method
    values |= estimate_blocks.values("entropy_rate", fit.entropy_rate)
    trend = fit.baseline.terms.trend
    return values | {
        "trend": trend.shape if trend else None,
        "trend_rise": fit.baseline.rise if trend else None,
        "season": result.season_period,
        "cycle": result.cycle_period,
        "cycle_log10_p": fit.cycle.log10_p if fit.cycle else None,
        "forecast": fit.forecast.expected,
        "forecast_lower": fit.forecast.lower,
        "forecast_upper": fit.forecast.upper,
    }
