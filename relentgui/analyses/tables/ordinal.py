"""A trend between two ordered variables: independence, tested within uniform association."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import decision_blocks, effect_blocks
from relentgui.analyses.common.cross_tables import Residuals, cell_grids, residual_map, residuals_of
from relentgui.analyses.common.model_comparison import nested_parts, nested_steps
from relentgui.analyses.common.share_bars import can_be_stacked, share_bars
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.common.table_kinds import is_distance_table, is_ordered_both_ways
from relentgui.analyses.common.variable_names import both_variables, variable_name
from relentgui.analyses.tables import two_way
from relentgui.errors import Refusal
from relentgui.maths.significance.calibration import Discrepancy
from relentgui.maths.significance.decision import Decision, decide_by_design
from relentgui.maths.tables import independence, ordinal
from relentgui.maths.tables.model_search import explained_share
from relentgui.maths.tables.sample import Effect
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.category_order import has_own_order, natural_order
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.data.table_edits import ordering
from relentgui.model.numbers import Number, Unit
from relentgui.model.options import seed_option
from relentgui.model.report.blocks import Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.plots import Plot
from relentgui.model.selection import OrderedPair

MOST_CATEGORIES = 100
_MOST_STEPS_NAMED = 7


class Options(two_way.TwoVariables, prefix="ordinal"):
    """The two variables, and the simulation of the null law."""

    simulate = simulate_option()
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class OrdinalResult:
    """The test of the trend, its size, and how far the counts lie from `independence` and from the `trend`."""

    table: two_way.TwoWayTable
    decision: Decision
    has_direction: bool
    """The trend stands even if the variables are also related in some other way."""
    slope: Effect
    gamma: Effect
    independence: Discrepancy
    trend: Discrepancy
    explained: float
    residuals: Residuals


def relevance(table: Table) -> Relevance:
    """First where both variables are ordered. Otherwise a trend means nothing, unless the user knows better."""
    return Relevance.HIGH if is_ordered_both_ways(table) and not is_distance_table(table) else Relevance.LOW


def compute(table: Table, options: Options, context: Context) -> OrdinalResult | None:
    """Fit uniform association with equally spaced scores, and test its slope. None if the fit does not converge."""
    require_counts(table)
    selected = two_way.select(_in_scale_order(table), options)
    counts = selected.counts
    if max(counts.shape) > MOST_CATEGORIES:
        raise Refusal(f"A trend takes at most {MOST_CATEGORIES} categories of each variable. Bin or merge them.")
    # An answer that nobody chose keeps its step of the scale.
    scores = ordinal.Scores(*(np.flatnonzero(selected.full_counts.any(axis=axis)).astype(float) for axis in (1, 0)))
    association = ordinal.fit(counts, scores, context.progress)
    if not association.fit.converged:
        return None
    sample = selected.sample
    test = ordinal.procedure(counts, scores, association)
    survey = None if sample.design is None else ordinal.survey_test(sample, scores, test.statistic)
    has_n = table.has_sample_size or survey is not None
    slope = Effect(association.slope)
    if has_n and math.isfinite(slope.value):
        slope = sample.wald(slope.value, ordinal.slope_error(sample, scores, association), context.level)
    gamma = ordinal.gamma(sample, context.level if has_n else None)
    unrelated = independence.measure(counts)
    trend = association.fit.measure(counts)
    residuals = residuals_of(counts, association.fit.fitted)

    def result_with(decision: Decision) -> OrdinalResult:
        explained = explained_share(trend, unrelated.k)
        has_direction = decision.rejected and ordinal.has_direction(sample, scores, context.level)
        return OrdinalResult(selected, decision, has_direction, slope, gamma, unrelated, trend, explained, residuals)

    if survey is not None:
        return result_with(decide_by_design(table.measure, test.statistic, survey, context.level))
    return run_test(table, test, result_with, context, seed=options.seed, show_draws=options.simulate)


def _in_scale_order(table: Table) -> Table:
    """A pivot table lists “Agree, Disagree, Neutral” by the alphabet, which is nobody's choice of order."""
    for axis, variable in enumerate(table.axes):
        labels = list(variable.labels)
        is_alphabetical = labels in (sorted(labels), sorted(labels, key=str.casefold))
        if len(labels) > 2 and is_alphabetical and has_own_order(labels):
            table = ordering(table, [axis], natural_order(labels)).applied(table)
    return table


def present(result: OrdinalResult | None) -> Report:
    """The direction of the trend, its size, the shares of each row, and what the trend leaves."""
    if result is None:
        return decision_blocks.unconverged("uniform association")
    table = result.table
    decision = result.decision
    blocks = (
        _verdict(result),
        _figures(result),
        Note(f"The order is {_steps(table.rows)}, and {_steps(table.columns)}.", is_scope=True),
        *decision_blocks.notes(decision),
        *two_way.scope_notes(table),
        *_pictures(result),
        *decision_blocks.plots(decision),
        _effects(result),
        *cell_grids(table.rows, table.columns, result.residuals),
        _working(result),
    )
    values = decision_blocks.values(decision)
    values |= effect_blocks.values("slope", result.slope) | effect_blocks.values("gamma", result.gamma)
    values["trend"] = None if decision.p_value is None else result.has_direction
    values |= {"residual_k": result.trend.k, "residual_df": result.trend.df}
    return Report(blocks, values)


def _verdict(result: OrdinalResult) -> Verdict:
    rows = result.table.rows
    columns = result.table.columns
    end = columns.labels[-1] if result.slope.value > 0 else columns.labels[0]
    rejected = f"{both_variables(rows, columns, opening=True)} are not independent, but the direction is not clear"
    if result.has_direction:
        rejected = (
            f"There is a trend: from “{rows.labels[0]}” to “{rows.labels[-1]}” in {variable_name(rows)}, "
            f"cases shift toward “{end}” in {variable_name(columns)}"
        )
    return decision_blocks.verdict(
        result.decision,
        rejected=rejected,
        kept=f"The counts are compatible with no trend between {both_variables(rows, columns)}",
    )


def _figures(result: OrdinalResult) -> Values:
    """Gamma takes the place of df, which is always 1."""
    tested = decision_blocks.figures(result.decision).items
    leading = [figure for figure in tested[:4] if figure.term not in ("degrees_of_freedom", "design_effect")]
    further = [figure for figure in tested if figure not in leading]
    gamma = Value("Gamma", Number(result.gamma.value), term="gamma")
    slope = Value("Slope", Number(result.slope.value), term="uniform_association")
    if result.has_direction and not math.isnan(result.explained):
        meaning = "The share of the mutual information that the trend accounts for."
        further.append(Value("Trend’s share", Number(result.explained, Unit.SHARE), meaning))
    return Values((gamma, *leading, slope, *further))


def _steps(axis: Axis) -> str:
    labels = axis.labels
    if len(labels) > _MOST_STEPS_NAMED:
        labels = (*labels[:3], "…", labels[-1])
    return " → ".join(labels)


def _pictures(result: OrdinalResult) -> list[Plot]:
    table = result.table
    pictures = [
        residual_map("Departures from the trend", table.rows, table.columns, result.residuals.pearson),
        *nested_parts(result.independence, result.trend),
    ]
    if can_be_stacked(table.rows, table.columns):
        pictures.insert(0, share_bars("The shares of each row", table.rows, table.columns, table.counts))
    return pictures


def _effects(result: OrdinalResult) -> Grid:
    rows = variable_name(result.table.rows)
    columns = variable_name(result.table.columns)
    odds = f"Each step of {rows} multiplies the odds of the next step of {columns} by this."
    effects = [
        ("Gamma", result.gamma, "Pairs of cases in the same order on both, less those in opposite orders, as a share."),
        ("Local odds ratio", result.slope.exponential(), odds),
        ("Slope", result.slope, "The natural logarithm of the local odds ratio."),
    ]
    return effect_blocks.effects_grid(effects, result.decision.level)


def _working(result: OrdinalResult) -> Section:
    decision = result.decision
    model = Formula(
        r"\ln E_{jk} = a_j + b_k + \beta\,j\,k",
        "Uniform association has one odds ratio for all neighbouring rows and columns. Independence is a slope β of 0.",
    )
    steps = nested_steps(result.independence, result.trend, decision.statistic, has_n=decision.p_value is not None)
    return decision_blocks.working_from(decision, model, *steps)


ANALYSIS = Analysis(
    title="Trend of ordered categories",
    summary="Does one ordered variable rise with another? Uniform association, and gamma.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=OrderedPair,
    requirement=two_way.two_variable_requirement,
    relevance=relevance,
    relevance_to_cases=Relevance.HIGH,
    explains_n=True,
    examples=("job-satisfaction",),
)
