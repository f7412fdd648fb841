"""The crosstab of two variables and the test of their independence, equation (9) of Bavaud (2009)."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common.cross_tables import residuals_of
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.tables import conditional, conditional_report, independence_report, two_way
from relentgui.analyses.tables.independence_result import ConditionalResult, IndependenceResult
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.estimates import Estimate, information_estimate
from relentgui.maths.information.joint import joint_entropies
from relentgui.maths.significance import rao_scott
from relentgui.maths.significance.decision import Decision, decide_by_design
from relentgui.maths.tables import differences, effects, independence
from relentgui.maths.tables.sample import Sample
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, Choice, axis_names, axis_names_or_none, seed_option
from relentgui.model.report.blocks import Report
from relentgui.model.selection import TwoVariablesGiven

_MOST_MARKED_CELLS = 3_000
_MOST_PAIRS = 2_000


def _third_variables(available: AvailableData) -> dict[str, str]:
    """A selection of cases has already put the given variable third, and a ready-made table starts with none."""
    if len(available.variable_names) == 3:
        return dict(list(axis_names(available).items())[2:])
    return axis_names_or_none(available)


class Options(two_way.TwoVariables, prefix="independence"):
    """The two variables, any third, the side whose groups are compared, and the simulation of the null law."""

    given = Choice(
        "Given",
        _third_variables,
        help="A third variable, within each level of which the two are crossed.",
        applies=two_way.has_many_variables,
        term="conditional_independence",
    )
    groups = Choice(
        "Percentages within",
        {"rows": "Rows", "columns": "Columns"},
        help="The side whose categories are the groups that are compared. They are shown as the rows.",
    )
    simulate = simulate_option()
    seed = seed_option()


def compute(table: Table, options: Options, context: Context) -> IndependenceResult | ConditionalResult:
    """Fit independence to the two variables, and test it given both margins, or by a survey's design."""
    require_counts(table)
    selected = two_way.select(table, options)
    shown = selected.transposed() if options.groups == "columns" else selected
    names = [axis.name for axis in table.axes]
    if options.given in names:
        levels, sample = two_way.select_levels(table, options, names.index(options.given))
        if options.groups == "columns":
            sample = sample.transposed()
        shown = replace(shown, summed_over=tuple(name for name in shown.summed_over if name != levels.name))
        return conditional.compute(
            table, shown, levels, sample, context, seed=options.seed, show_draws=options.simulate
        )

    def result_with(decision: Decision) -> IndependenceResult:
        return _described(shown, decision)

    test = independence.procedure(selected.full_counts)
    if selected.design is not None:
        survey = rao_scott.independence_test(selected.design, (len(selected.rows.labels), len(selected.columns.labels)))
        return result_with(decide_by_design(table.measure, test.statistic, survey, context.level))
    return run_test(table, test, result_with, context, seed=options.seed, show_draws=options.simulate)


def _described(table: two_way.TwoWayTable, decision: Decision) -> IndependenceResult:
    counts = table.counts
    sample = table.sample
    level = None if decision.p_value is None else decision.level
    design_effect = decision.survey.design_effect if decision.survey else 1.0
    is_two_by_two = counts.shape == (2, 2)
    entropies = joint_entropies(counts)
    information = estimate_information(counts, decision)
    marks = None
    if level is not None and counts.size <= _MOST_MARKED_CELLS:
        marks = _marks(sample, decision)
    pairs = None
    differing_pairs = 0
    if level is not None and 1 < differences.pair_count(counts.shape) <= _MOST_PAIRS:
        pairs = differences.group_pairs(sample, level)
        if decision.rejected:
            differing_pairs = int((pairs.p_values <= level).sum())
    has_fisher_p = is_two_by_two and decision.survey is None and decision.measure == "counts"
    return IndependenceResult(
        table=table,
        decision=decision,
        residuals=residuals_of(counts, independence.fit(counts)),
        adjusted_residuals=independence.adjusted_residuals(counts) / math.sqrt(design_effect),
        entropies=entropies,
        information=information,
        contrast=differences.leading_contrast(counts),
        marks=marks,
        pairs=pairs,
        differing_pairs=differing_pairs,
        cramers_v=effects.cramers_v(sample, level, design_effect=design_effect, may_be_zero=not decision.rejected),
        uncertainty_of_rows=effects.uncertainty_coefficient(decision.statistic.k, entropies.entropy(0), information),
        uncertainty_of_columns=effects.uncertainty_coefficient(decision.statistic.k, entropies.entropy(1), information),
        risk_difference=effects.risk_difference(sample, level) if is_two_by_two else None,
        odds_ratio=effects.odds_ratio(sample, level) if is_two_by_two else None,
        log10_fisher_p=independence.fisher_exact(counts) if has_fisher_p else None,
    )


def _marks(sample: Sample, decision: Decision) -> Ints:
    """No cell is marked unless the whole table is rejected. In a 2×2 table that test is each cell's too."""
    signs: Ints = np.sign(sample.counts - independence.fit(sample.counts)).astype(np.int64)
    if not decision.rejected:
        return np.zeros_like(signs)
    if signs.shape == (2, 2):
        return signs
    return np.where(differences.cell_p_values(sample) <= decision.level, signs, 0)


def estimate_information(counts: Floats, decision: Decision) -> Estimate | None:
    """The population's mutual information, if the counts have an n. It may be 0 unless the test says otherwise."""
    if decision.p_value is None:
        return None
    if decision.survey is not None:
        counts = counts / max(1.0, decision.survey.design_effect)
    estimate = information_estimate(counts, decision.level)
    return estimate if decision.rejected else estimate.reaching_zero()


def present(result: IndependenceResult | ConditionalResult) -> Report:
    """The report of two variables, alone or given a third."""
    if isinstance(result, ConditionalResult):
        return conditional_report.present(result)
    return independence_report.present(result)


ANALYSIS = Analysis(
    title="Independence",
    summary="Are two variables related? A crosstab with percentages and effects. K is their mutual information.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=TwoVariablesGiven,
    relevance_to_cases=Relevance.HIGH,
    requirement=two_way.two_variable_requirement,
    explains_n=True,
    examples=("hair-eye",),
)
