"""Independence of two variables, equation (9)."""

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.cross_tables import (
    TwoVariables,
    cell_grids,
    mosaic,
    needs_two_variables,
    two_way,
    without_empty,
)
from relentgui.analyses.common.significance import require_counts, run_test, simulate_option
from relentgui.analyses.common.working import count, statistic_steps, tex
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy, pearson_residuals
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables import independence
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options import seed_option
from relentgui.model.report.blocks import Formula, Note, Report, Value, Values


class Options(TwoVariables, prefix="independence"):
    simulate = simulate_option()
    seed = seed_option()


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    whole = two_way(table, options)
    rows, columns, counts, notes = without_empty(*whole)
    if others := [axis.name for axis in table.axes if axis.name not in (rows.name, columns.name)]:
        notes.append(
            Note(
                f"Summed over {', '.join(others)}, which can hide or reverse a relation. A log-linear model "
                "keeps all variables."
            )
        )
    fitted, shares, both = independence.fit(counts), counts / counts.sum(), f"{rows.name} and {columns.name}"
    of_rows, of_columns, joint = entropy(shares.sum(axis=1)), entropy(shares.sum(axis=0)), entropy(shares)
    strength = independence.cramers_v(counts)
    figures, values = _two_by_two(table, counts, context.level) if counts.shape == (2, 2) else ([], {})
    values |= {"row_entropy": of_rows, "column_entropy": of_columns, "joint_entropy": joint, "cramers_v": strength}
    figures += [
        Value("Cramér’s V", Number(strength), "The strength of the relation, from 0 to 1."),
        Value(f"H({rows.name})", nats(of_rows)),
        Value(f"H({columns.name})", nats(of_columns)),
        Value("H(both)", nats(joint), "K is the mutual information: the two entropies less this one."),
    ]
    first_fit = Formula(
        r"E = \dfrac{\mathrm{row\ total} \times \mathrm{column\ total}}{n} = "
        rf"\dfrac{{{count(counts[0].sum())} \times {count(counts[:, 0].sum())}}}{{{count(counts.sum())}}}"
        f" = {count(fitted[0, 0])}",
        f"Under independence, the fitted count of “{rows.labels[0]}” with “{columns.labels[0]}” is this. The "
        "other cells go likewise.",
    )

    def report(outcome: Decision) -> Report:
        information = Formula(
            rf"K = H(X) + H(Y) - H(X, Y) = {tex(of_rows)} + {tex(of_columns)} - {tex(joint)} = "
            f"{tex(outcome.statistic.k)}",
            f"K is also the mutual information of {both} (9).",
        )
        steps = first_fit, *statistic_steps(counts, fitted, outcome.statistic, bool(outcome.p_value)), information
        blocks = (
            decision_blocks.verdict(
                outcome,
                rejected=f"{both} are not independent",
                kept=f"The counts are compatible with independence of {both}",
            ),
            decision_blocks.figures(outcome),
            Values(tuple(figures)),
            *decision_blocks.notes(outcome),
            *notes,
            mosaic(rows, columns, counts, pearson_residuals(counts, fitted)),
            *decision_blocks.plots(outcome),
            *cell_grids(rows, columns, counts, fitted, adjusted=independence.adjusted_residuals(counts)),
            decision_blocks.working_from(outcome, *steps, df="({} - 1)({} - 1)".format(*whole[2].shape)),
        )
        return Report(blocks, decision_blocks.values(outcome) | {"mutual_information": outcome.statistic.k} | values)

    return run_test(
        table, independence.procedure(whole[2]), report, context, seed=options.seed, show_draws=options.simulate
    )


def _two_by_two(table: Table, counts: Floats, level: float) -> tuple[list[Value], dict[str, object]]:
    odds = independence.odds_ratio(counts, level)
    figures = [
        Value("Odds ratio", Number(odds.value), "ad/bc, for the cells a, b of the first row and c, d of the second.")
    ]
    values: dict[str, object] = {"odds_ratio": odds.value}
    if table.measure != "proportions":
        interval = Number(odds.lower), " to ", Number(odds.upper)
        figures.append(Value(f"Its {100 * (1 - level):g}% interval", interval, "Woolf’s interval, for large counts."))
        values |= {"odds_ratio_lower": odds.lower, "odds_ratio_upper": odds.upper}
    if table.measure == "counts" and (log10_p := independence.fisher_exact(counts)) is not None:
        text = "It ranks the tables by their probability, where the exact p of the verdict ranks them by 2nK."
        figures.append(Value("p, Fisher’s exact test", Number(log10_p, Unit.LOG10_P), text))
        values |= {"fisher_exact_p": 10**log10_p, "log10_fisher_exact_p": log10_p}
    return figures, values


ANALYSIS = Analysis(
    title="Independence",
    summary="Are two variables related? K is their mutual information.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_two_variables,
    examples=("hair-eye",),
)
