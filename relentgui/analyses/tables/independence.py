"""The test of independence of two variables, equation (9) of Bavaud (2009)."""

import math
from dataclasses import dataclass

from relentgui.analyses.common import decision_blocks, estimate_blocks
from relentgui.analyses.common.cross_tables import Residuals, cell_grids, mosaic, residuals_of
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.common.variable_names import both_variables
from relentgui.analyses.common.working import count, information, statistic_steps
from relentgui.analyses.tables import two_way
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy
from relentgui.maths.information.estimates import Estimate, information_estimate
from relentgui.maths.significance import rao_scott
from relentgui.maths.significance.decision import Decision, decide_by_design
from relentgui.maths.tables import independence
from relentgui.model.analysis import Analysis, Context, Relevance
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import seed_option
from relentgui.model.report.blocks import Formula, Note, Report, Section, Value, Values
from relentgui.model.selection import TwoVariables


class Options(two_way.TwoVariables, prefix="independence"):
    """The two variables, and the simulation of the null law."""

    simulate = simulate_option()
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class IndependenceResult:
    """The test, and measures of the relation. Only a 2×2 table has an odds ratio or Fisher's p."""

    table: two_way.TwoWayTable
    decision: Decision
    residuals: Residuals
    adjusted_residuals: Floats
    row_entropy: float
    column_entropy: float
    joint_entropy: float
    information: Estimate | None
    cramers_v: float
    odds_ratio: float | None
    odds_interval: tuple[float, float] | None
    log10_fisher_p: float | None


def compute(table: Table, options: Options, context: Context) -> IndependenceResult:
    """Fit independence to the two variables, and test it given both margins, or by a survey's design."""
    require_counts(table)
    selected = two_way.select(table, options)
    counts = selected.counts
    shares = counts / counts.sum()
    fitted = independence.fit(counts)
    survey = None
    adjusted_residuals = independence.adjusted_residuals(counts)
    if selected.design is not None:
        survey = rao_scott.independence_test(selected.design, (len(selected.rows.labels), len(selected.columns.labels)))
        adjusted_residuals /= math.sqrt(survey.design_effect)
    odds_ratio = None
    odds_interval = None
    log10_fisher_p = None
    if counts.shape == (2, 2):
        woolf = independence.odds_ratio(counts, context.level)
        odds_ratio = woolf.value
        if survey is None and table.has_sample_size:
            odds_interval = (woolf.lower, woolf.upper)
        if survey is not None and counts.all():
            odds_interval = rao_scott.odds_ratio_interval(counts, survey, context.level)
        if survey is None and table.measure == "counts":
            log10_fisher_p = independence.fisher_exact(counts)

    def result_with(decision: Decision) -> IndependenceResult:
        return IndependenceResult(
            table=selected,
            decision=decision,
            residuals=residuals_of(counts, fitted),
            adjusted_residuals=adjusted_residuals,
            row_entropy=entropy(shares.sum(axis=1)),
            column_entropy=entropy(shares.sum(axis=0)),
            joint_entropy=entropy(shares),
            information=estimate_information(counts, decision),
            cramers_v=independence.cramers_v(counts),
            odds_ratio=odds_ratio,
            odds_interval=odds_interval,
            log10_fisher_p=log10_fisher_p,
        )

    test = independence.procedure(selected.full_counts)
    if survey is not None:
        return result_with(decide_by_design(table.measure, test.statistic, survey, context.level))
    return run_test(table, test, result_with, context, seed=options.seed, show_draws=options.simulate)


def estimate_information(counts: Floats, decision: Decision) -> Estimate | None:
    """The population's mutual information, if the counts have an n. It may be 0 unless the test says otherwise."""
    if decision.p_value is None:
        return None
    if decision.survey is not None:
        counts = counts / max(1.0, decision.survey.design_effect)
    estimate = information_estimate(counts, decision.level)
    return estimate if decision.rejected else estimate.reaching_zero()


def present(result: IndependenceResult) -> Report:
    """The verdict, the measures of the relation, the mosaic and the residuals."""
    table = result.table
    decision = result.decision
    blocks = (
        decision_blocks.verdict(
            decision,
            rejected=f"{both_variables(table.rows, table.columns, opening=True)} are not independent",
            kept=f"The counts are compatible with independence of {both_variables(table.rows, table.columns)}",
        ),
        decision_blocks.figures(decision, *estimate_blocks.figures("Mutual information", result.information)),
        Values((*_two_by_two_figures(result), *_relation_figures(result))),
        *decision_blocks.notes(decision),
        *_notes(table),
        mosaic(table.rows, table.columns, table.counts, result.residuals.pearson),
        *decision_blocks.plots(decision),
        *cell_grids(table.rows, table.columns, result.residuals, result.adjusted_residuals),
        _working(result),
    )
    return Report(blocks, _named_values(result))


def _two_by_two_figures(result: IndependenceResult) -> list[Value]:
    odds = result.odds_ratio
    if odds is None:
        return []
    formula = "ad/bc, for the cells a, b of the first row and c, d of the second."
    figures = [Value("Odds ratio", Number(odds), formula)]
    if result.odds_interval is not None:
        lower, upper = result.odds_interval
        label = f"Its {100 * (1 - result.decision.level):g}% interval"
        interval = (Number(lower), " to ", Number(upper))
        method = "From the survey’s design." if result.decision.survey else "Woolf’s interval, for large counts."
        figures.append(Value(label, interval, method))
    if result.log10_fisher_p is not None:
        difference = "It ranks the tables by their probability, where the exact p of the verdict ranks them by 2nK."
        figures.append(
            Value("p, Fisher’s exact test", Number(result.log10_fisher_p, Unit.LOG10_P), difference, term="p_value")
        )
    return figures


def _relation_figures(result: IndependenceResult) -> list[Value]:
    return [
        Value("Cramér’s V", Number(result.cramers_v), "The strength of the relation, from 0 to 1."),
        Value(f"H({result.table.rows.name})", nats(result.row_entropy)),
        Value(f"H({result.table.columns.name})", nats(result.column_entropy)),
        Value("H(both)", nats(result.joint_entropy), "K is the mutual information: the two entropies less this one."),
    ]


def _notes(table: two_way.TwoWayTable) -> list[Note]:
    notes = two_way.empty_category_notes(table)
    if table.summed_over:
        others = ", ".join(table.summed_over)
        text = f"Summed over {others}, which can hide or reverse a relation. A log-linear model keeps all variables."
        notes.append(Note(text, is_scope=True))
    return notes


def _working(result: IndependenceResult) -> Section:
    table = result.table
    counts = table.counts
    decision = result.decision
    first_cell = Formula(
        r"E = \dfrac{\mathrm{row\ total} \times \mathrm{column\ total}}{n} = "
        rf"\dfrac{{{count(counts[0].sum())} \times {count(counts[:, 0].sum())}}}{{{count(counts.sum())}}}"
        f" = {count(result.residuals.fitted[0, 0])}",
        f"Under independence, the fitted count of “{table.rows.labels[0]}” with “{table.columns.labels[0]}” is this. "
        "The other cells go likewise.",
    )
    steps = statistic_steps(counts, result.residuals.fitted, decision.statistic, has_n=decision.p_value is not None)
    mutual = Formula(
        "K = H(X) + H(Y) - H(X, Y) = "
        f"{information(result.row_entropy)} + {information(result.column_entropy)} - "
        f"{information(result.joint_entropy)} = {information(decision.statistic.k)}",
        f"K is also the mutual information of {both_variables(table.rows, table.columns)}.",
    )
    height, width = table.full_counts.shape
    return decision_blocks.working_from(decision, first_cell, *steps, mutual, df=f"({height} - 1)({width} - 1)")


def _named_values(result: IndependenceResult) -> dict[str, object]:
    values = decision_blocks.values(result.decision)
    values["mutual_information"] = result.decision.statistic.k
    values |= estimate_blocks.values("information", result.information)
    if result.odds_ratio is not None:
        values["odds_ratio"] = result.odds_ratio
    if result.odds_interval is not None:
        values["odds_ratio_lower"], values["odds_ratio_upper"] = result.odds_interval
    if result.log10_fisher_p is not None:
        values["fisher_exact_p"] = 10**result.log10_fisher_p
        values["log10_fisher_exact_p"] = result.log10_fisher_p
    values["row_entropy"] = result.row_entropy
    values["column_entropy"] = result.column_entropy
    values["joint_entropy"] = result.joint_entropy
    values["cramers_v"] = result.cramers_v
    return values


ANALYSIS = Analysis(
    title="Independence",
    summary="Are two variables related? K is their mutual information.",
    options=Options,
    compute=compute,
    present=present,
    takes=Table,
    selection=TwoVariables,
    relevance_to_cases=Relevance.HIGH,
    requirement=two_way.two_variable_requirement,
    explains_n=True,
    examples=("hair-eye",),
)
