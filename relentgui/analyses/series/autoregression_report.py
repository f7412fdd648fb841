"""The report of the autoregression analysis."""

import math

from relentgui.analyses.series import autoregression_plots as plots
from relentgui.analyses.series import autoregression_tables as tables
from relentgui.analyses.series.autoregression_result import (
    Autoregression,
    SeriesFit,
    exact_prediction,
    last_lag,
)
from relentgui.analyses.series.spacing import Spaced, duration
from relentgui.model.data.datasets import Series
from relentgui.model.data.times import PER_YEAR
from relentgui.model.numbers import Number, Unit, nats, p_equals
from relentgui.model.report.blocks import Block, Note, Offer, Report, Value, Values, Verdict, working_section
from relentgui.model.report.palette import Ink
from relentgui.model.units import follow_unit


def present(result: Autoregression) -> Report:
    """The verdict, figures, plots, tables and working."""
    body = _series_blocks(result, result.fit) if result.fit else _typed_blocks(result)
    working = working_section(tables.working(result))
    return Report((_verdict(result), _figures(result), *body, working), _named_values(result))


def _series_blocks(result: Autoregression, fit: SeriesFit) -> list[Block]:
    blocks: list[Block] = [
        *_notes(result, fit),
        plots.series_plot("The series", fit.data, Ink.DATA),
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
    if 3 * order > count:
        text = f"Order {order} is high for {count:,} values. Expect false peaks and too low a σ²."
        notes.append(Note(text, warning=True))
    if fit.residuals and fit.residuals.is_rejected:
        p = p_equals(fit.residuals.test.log10_p)
        notes.append(Note(f"The residuals are still correlated (Ljung-Box {p}). Try a higher order.", warning=True))
    if fit.method == "burg":
        text = "Burg’s algorithm estimates its own autocovariances, which differ a little from the sample’s."
        notes.append(Note(text))
    return notes


def _verdict(result: Autoregression) -> Verdict:
    order = result.process.order
    if order:
        opening = f"The process of maximum entropy is an autoregression of order {order}, with "
    else:
        opening = "The process of maximum entropy is white noise, with "
    model = (opening, nats(result.process.entropy_rate), " a step.")
    if result.fit:
        return Verdict((_cycle_sentence(result, result.fit.data.subject), " ", *model), _brief(result))
    return Verdict((*model, " ", _cycle_sentence(result, "It")), _brief(result))


def _cycle_sentence(result: Autoregression, subject: str) -> str:
    if not result.process.order:
        return f"{subject} has no memory at order 0."
    if result.cycle is None:
        return f"{subject} has no clear cycle."
    period = result.period(result.cycle.peak)
    length = duration(period, result.time_unit)
    if not result.cycle.beyond_chance:
        return f"{subject} has no clear cycle: its peak at {length} could be chance."
    years = period / PER_YEAR.get(result.time_unit, math.inf)
    if result.time_unit != "year" and years >= 2:
        return f"{subject} has a cycle of about {length} ({duration(years, 'year')})."
    return f"{subject} has a cycle of about {length}."


def _clear_period(result: Autoregression) -> float | None:
    if result.cycle and result.cycle.beyond_chance:
        return result.period(result.cycle.peak)
    return None


def _brief(result: Autoregression) -> str:
    order = result.process.order
    period = _clear_period(result)
    if not order:
        return "Order 0, white noise"
    if period is None:
        return f"Order {order}, no clear cycle"
    return f"Order {order}, cycle of {duration(period, result.time_unit)}"


def _figures(result: Autoregression) -> Values:
    process = result.process
    fit = result.fit
    order_label = f"Order, by {fit.criterion.upper()}" if fit and fit.criterion else "Order"
    figures = [
        Value(order_label, Number(process.order, Unit.COUNT), term="markov_order"),
        Value(
            "σ²",
            Number(process.sigma2),
            "The variance of the error in predicting one step ahead.",
            term="innovation_variance",
        ),
        Value(
            "Entropy rate",
            nats(process.entropy_rate),
            follow_unit("½ ln(2πe σ²). It depends on the unit of the values."),
            term="entropy_rate",
        ),
        Value(
            "Told by the past",
            nats(process.past_information),
            "The mutual information between a value and the p before it.",
        ),
    ]
    if fit:
        figures.append(Value("Mean", Number(fit.mean)))
        figures.append(Value("n", Number(len(fit.data.values), Unit.COUNT), term="sample_size"))
    if fit and fit.residuals:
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
        "period": _clear_period(result),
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
    return values
