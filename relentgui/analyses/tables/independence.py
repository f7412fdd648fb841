"""The test of independence of two variables, equation (9) of Bavaud (2009)."""

from dataclasses import dataclass

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.cross_tables import cell_grids, mosaic
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.common.working import count, statistic_steps, tex
from relentgui.analyses.tables import two_way
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy, pearson_residuals
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables import independence
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import seed_option
from relentgui.model.report.blocks import Formula, Note, Report, Section, Value, Values


class Options(two_way.TwoVariables, prefix="independence"):
    """The two variables, and the simulation of the null law."""

    simulate = simulate_option()
    seed = seed_option()


@dataclass(frozen=True, eq=False)
class IndependenceResult:
    """The test, and measures of the relation. Only a 2×2 table has an odds ratio or Fisher's p."""

    table: two_way.TwoWayTable
    decision: Decision
    fitted: Floats
    pearson_residuals: Floats
    adjusted_residuals: Floats
    row_entropy: float
    column_entropy: float
    joint_entropy: float
    cramers_v: float
    odds_ratio: independence.OddsRatio | None
    log10_fisher_p: float | None


def compute(table: Table, options: Options, context: Context) -> IndependenceResult:
    """Fit independence to the two variables, and test it given both margins."""
    require_counts(table)
    selected = two_way.select(table, options)
    counts = selected.counts
    shares = counts / counts.sum()
    fitted = independence.fit(counts)
    odds_ratio = None
    log10_fisher_p = None
    if counts.shape == (2, 2):
        odds_ratio = independence.odds_ratio(counts, context.level)
        if table.measure == "counts":
            log10_fisher_p = independence.fisher_exact(counts)

    def result_with(decision: Decision) -> IndependenceResult:
        return IndependenceResult(
            table=selected,
            decision=decision,
            fitted=fitted,
            pearson_residuals=pearson_residuals(counts, fitted),
            adjusted_residuals=independence.adjusted_residuals(counts),
            row_entropy=entropy(shares.sum(axis=1)),
            column_entropy=entropy(shares.sum(axis=0)),
            joint_entropy=entropy(shares),
            cramers_v=independence.cramers_v(counts),
            odds_ratio=odds_ratio,
            log10_fisher_p=log10_fisher_p,
        )

    test = independence.procedure(selected.full_counts)
    return run_test(table, test, result_with, context, seed=options.seed, show_draws=options.simulate)


def present(result: IndependenceResult) -> Report:
    """The verdict, the measures of the relation, the mosaic and the residuals."""
    table = result.table
    decision = result.decision
    blocks = (
        decision_blocks.verdict(
            decision,
            rejected=f"{table.rows.name} and {table.columns.name} are not independent",
            kept=f"The counts are compatible with independence of {table.rows.name} and {table.columns.name}",
        ),
        decision_blocks.figures(decision),
        Values((*_two_by_two_figures(result), *_relation_figures(result))),
        *decision_blocks.notes(decision),
        *_notes(table),
        mosaic(table.rows, table.columns, table.counts, result.pearson_residuals),
        *decision_blocks.plots(decision),
        *cell_grids(table.rows, table.columns, table.counts, result.fitted, result.adjusted_residuals),
        _working(result),
    )
    return Report(blocks, _named_values(result))


def _two_by_two_figures(result: IndependenceResult) -> list[Value]:
    odds = result.odds_ratio
    if odds is None:
        return []
    formula = "ad/bc, for the cells a, b of the first row and c, d of the second."
    figures = [Value("Odds ratio", Number(odds.value), formula)]
    if result.decision.measure != "proportions":
        label = f"Its {100 * (1 - result.decision.level):g}% interval"
        interval = (Number(odds.lower), " to ", Number(odds.upper))
        figures.append(Value(label, interval, "Woolf’s interval, for large counts."))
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
        notes.append(Note(text))
    return notes


def _working(result: IndependenceResult) -> Section:
    table = result.table
    counts = table.counts
    decision = result.decision
    first_cell = Formula(
        r"E = \dfrac{\mathrm{row\ total} \times \mathrm{column\ total}}{n} = "
        rf"\dfrac{{{count(counts[0].sum())} \times {count(counts[:, 0].sum())}}}{{{count(counts.sum())}}}"
        f" = {count(result.fitted[0, 0])}",
        f"Under independence, the fitted count of “{table.rows.labels[0]}” with “{table.columns.labels[0]}” is this. "
        "The other cells go likewise.",
    )
    steps = statistic_steps(counts, result.fitted, decision.statistic, has_n=decision.p_value is not None)
    information = Formula(
        f"K = H(X) + H(Y) - H(X, Y) = {tex(result.row_entropy)} + {tex(result.column_entropy)} - "
        f"{tex(result.joint_entropy)} = {tex(decision.statistic.k)}",
        f"K is also the mutual information of {table.rows.name} and {table.columns.name} (9).",
    )
    height, width = table.full_counts.shape
    return decision_blocks.working_from(decision, first_cell, *steps, information, df=f"({height} - 1)({width} - 1)")


def _named_values(result: IndependenceResult) -> dict[str, object]:
    values = decision_blocks.values(result.decision)
    values["mutual_information"] = result.decision.statistic.k
    if result.odds_ratio is not None:
        values["odds_ratio"] = result.odds_ratio.value
        if result.decision.measure != "proportions":
            values["odds_ratio_lower"] = result.odds_ratio.lower
            values["odds_ratio_upper"] = result.odds_ratio.upper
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
    requirement=two_way.two_variable_requirement,
    examples=("hair-eye",),
)
