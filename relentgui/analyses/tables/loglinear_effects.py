"""The parameters of a log-linear model and the adjusted odds ratios of an outcome, as parts of its report."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.effect_blocks import effect_columns, interval_columns
from relentgui.analyses.common.effect_blocks import values as effect_values
from relentgui.analyses.common.odds_ratio_plot import odds_ratio_plots
from relentgui.analyses.tables.loglinear_result import LoglinearResult, OddsRatios
from relentgui.maths.tables.parameters import MOST_PARAMETERS, Estimates, Parameter
from relentgui.maths.tables.sample import Effect
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit
from relentgui.model.options.terms import render_model
from relentgui.model.report.blocks import Block, Column, Grid, Note

_UNKNOWN = "A dash marks one that is infinite or undetermined, because of empty cells."


@dataclass(frozen=True)
class _Comparison:
    """A category of a variable, the first one that it is compared with, and the answer whose odds are compared."""

    category: str
    baseline: str
    answer: str

    @property
    def groups(self) -> str:
        return f"{self.category} against {self.baseline}"


def _parameter_name(table: Table, parameter: Parameter) -> str:
    pieces = zip(parameter.term, parameter.categories, strict=True)
    names = [f"{table.axes[axis].name}: {table.axes[axis].labels[category]}" for axis, category in pieces]
    return " × ".join(names) or "Constant"


def _p_column(estimates: Estimates) -> Column:
    p_values = np.where(np.isnan(estimates.values), np.nan, np.maximum(estimates.p_values, 1e-300))
    return Column("p", np.log10(p_values), Unit.LOG10_P, "Wald’s p, for this row alone.", term="p_value")


def parameter_blocks(result: LoglinearResult) -> list[Block]:
    """The table of the parameters, and how to read it."""
    estimates = result.estimates
    if estimates is None:
        return [Note(f"The parameters are listed only for a model with at most {MOST_PARAMETERS}, of a smaller table.")]
    columns = [
        Column("Parameter", [_parameter_name(result.table, each) for each in estimates.parameters], term="model"),
        Column("Estimate", estimates.values.round(12), term="log_linear_parameter"),
    ]
    if result.has_errors:
        columns.append(Column("Standard error", estimates.errors, help="How much the estimate varies between samples."))
        columns += [_p_column(estimates), *interval_columns(estimates.lower, estimates.upper, result.decision.level)]
    sentences = ["In “Parameters”, each is a natural logarithm, and compares with its variables’ first categories."]
    if np.isnan(estimates.values).any():
        sentences.append(_UNKNOWN)
    return [Grid("Parameters", tuple(columns)), Note(" ".join(sentences))]


def _ratios(result: LoglinearResult, estimates: Estimates) -> list[Effect | None]:
    ratios: list[Effect | None] = []
    for value, lower, upper in np.column_stack([estimates.values, estimates.lower, estimates.upper]).tolist():
        interval = (lower, upper) if result.has_errors else None
        ratios.append(None if math.isnan(value) else Effect(value, interval).exponential())
    return ratios


def _comparisons(table: Table, odds_ratios: OddsRatios) -> list[_Comparison]:
    comparisons = []
    for parameter in odds_ratios.estimates.parameters:
        categories = dict(zip(parameter.term, parameter.categories, strict=True))
        answer = table.axes[odds_ratios.outcome].labels[categories.pop(odds_ratios.outcome)]
        axis, category = categories.popitem()
        variable = table.axes[axis]
        comparisons.append(_Comparison(f"{variable.name}: {variable.labels[category]}", variable.labels[0], answer))
    return comparisons


def odds_ratio_blocks(result: LoglinearResult) -> list[Block]:
    """The plot and the table of the adjusted odds ratios, if an outcome is chosen."""
    odds_ratios = result.odds_ratios
    if odds_ratios is None:
        return []
    outcome = result.table.axes[odds_ratios.outcome]
    baseline = outcome.labels[0]
    ratios = _ratios(result, odds_ratios.estimates)
    comparisons = _comparisons(result.table, odds_ratios)
    names = [each.category for each in comparisons]
    columns = [
        Column("Groups", [each.groups for each in comparisons], term="adjusted_odds_ratio"),
        Column("Odds of", [f"{each.answer} to {baseline}" for each in comparisons], help=outcome.name),
        *effect_columns("Odds ratio", ratios, result.decision.level, term="adjusted_odds_ratio"),
    ]
    if result.has_errors:
        columns.append(_p_column(odds_ratios.estimates))
    title = f"{outcome.name}: the odds of “{outcome.labels[1]}” to “{baseline}”, adjusted for the other variables"
    if len(outcome.labels) > 2:
        title = f"{outcome.name}: the odds of each answer to “{baseline}”, adjusted for the other variables"
        names = [f"{each.answer} · {each.category}" for each in comparisons]
    sentences = [
        f"The odds ratios are those of the logistic regression of {outcome.name} on the other variables, which is the "
        f"model [{render_model(odds_ratios.model, result.names)}]."
    ]
    if None in ratios:
        sentences.append(_UNKNOWN)
    grid = Grid("Adjusted odds ratios", tuple(columns))
    plots = odds_ratio_plots(title, names, ratios, measure="Odds ratio, against the variable’s first category")
    return [Note(" ".join(sentences), is_scope=True), *plots, grid]


def named_values(result: LoglinearResult) -> dict[str, object]:
    """`parameters` and `odds_ratios`: a record for each that is known."""
    values: dict[str, object] = {}
    if result.estimates is not None:
        estimates = result.estimates
        values["parameters"] = {
            _parameter_name(result.table, parameter): {"estimate": value, "error": error if result.has_errors else None}
            for parameter, value, error in zip(estimates.parameters, estimates.values, estimates.errors, strict=True)
            if not math.isnan(value)
        }
    if result.odds_ratios is not None:
        comparisons = _comparisons(result.table, result.odds_ratios)
        values["odds_ratios"] = [
            {"groups": each.groups, "outcome": each.answer, **effect_values("odds_ratio", ratio)}
            for each, ratio in zip(comparisons, _ratios(result, result.odds_ratios.estimates), strict=True)
        ]
    return values
