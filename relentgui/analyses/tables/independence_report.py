"""The report of the crosstab of two variables."""

import numpy as np

from relentgui.analyses.common import decision_blocks, effect_blocks, estimate_blocks
from relentgui.analyses.common.cross_tables import cell_grids, mosaic
from relentgui.analyses.common.information_diagram import information_diagram, information_grid
from relentgui.analyses.common.share_bars import can_be_stacked, share_bars
from relentgui.analyses.common.table_kinds import is_ordered
from relentgui.analyses.common.variable_names import both_variables, variable_name
from relentgui.analyses.common.working import count, information, statistic_steps
from relentgui.analyses.tables import crosstab_blocks, two_way
from relentgui.analyses.tables.independence_result import IndependenceResult
from relentgui.maths.tables.differences import Contrast, GroupPairs
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.paper import with_hint
from relentgui.model.report.plots import Plot

_MARKS_MEAN = (
    "▲ and ▼ mark the cells that are clearly above or below what independence expects, after Holm’s correction for "
    "their number."
)


def present(result: IndependenceResult) -> Report:
    """The verdict with its direction, the bars, the crosstab, the effects, the residuals and the entropies."""
    table = result.table
    decision = result.decision
    names = (table.rows.name, table.columns.name)
    _, *fitted_and_residuals = cell_grids(table.rows, table.columns, result.residuals, result.adjusted_residuals)
    blocks = (
        _verdict(result),
        decision_blocks.figures(decision, *estimate_blocks.figures("Mutual information", result.information)),
        _further_figures(result),
        *decision_blocks.notes(decision),
        *_notes(table),
        *_pictures(result),
        information_diagram(names, result.entropies),
        *decision_blocks.plots(decision),
        *_crosstab(result),
        _effects(result),
        *([] if result.pairs is None else _pairs_blocks(result, result.pairs)),
        *crosstab_blocks.percentage_grids(table),
        information_grid(names, result.entropies),
        Section("Fitted counts and residuals", tuple(fitted_and_residuals)),
        _working(result),
    )
    return Report(blocks, _named_values(result))


def _verdict(result: IndependenceResult) -> Verdict:
    table = result.table
    direction = crosstab_blocks.comparison(table, result.contrast, table.counts)
    return decision_blocks.verdict(
        result.decision,
        rejected=f"{both_variables(table.rows, table.columns, opening=True)} are not independent: {direction}",
        kept=f"The counts are compatible with independence of {both_variables(table.rows, table.columns)}",
    )


def _further_figures(result: IndependenceResult) -> Values:
    figures = []
    if result.log10_fisher_p is not None:
        difference = "It ranks the tables by their probability, where the exact p of the verdict ranks them by 2nK."
        figures.append(
            Value("p, Fisher’s exact test", Number(result.log10_fisher_p, Unit.LOG10_P), difference, term="p_value")
        )
    joint = "K is the mutual information: the two entropies less this one."
    figures += [
        Value(f"H({result.table.rows.name})", nats(result.entropies.entropy(0)), term="entropy"),
        Value(f"H({result.table.columns.name})", nats(result.entropies.entropy(1)), term="entropy"),
        Value("H(both)", nats(result.entropies.entropy(0, 1)), joint, term="entropy"),
    ]
    return Values(tuple(figures))


def _notes(table: two_way.TwoWayTable) -> list[Note]:
    notes = two_way.empty_category_notes(table)
    if table.summed_over:
        summed = with_hint(
            f"Summed over {', '.join(table.summed_over)}.", "To look within the levels of one, choose it as “Given”."
        )
        notes.append(Note(summed, is_scope=True))
    if is_ordered(table.rows) and is_ordered(table.columns):
        text = "Both variables are ordered, so “Trend of ordered categories” can test a trend with more power."
        notes.append(Note(text, is_scope=True))
    return notes


def _pictures(result: IndependenceResult) -> list[Plot]:
    table = result.table
    tiles = mosaic(table.rows, table.columns, table.counts, result.residuals.pearson)
    if not can_be_stacked(table.rows, table.columns):
        return [tiles]
    title = "The shares of each row"
    if result.marks is not None and result.marks.any():
        title = "The shares of each row: ▲ clearly more than independence expects, ▼ clearly fewer"
    return [share_bars(title, table.rows, table.columns, table.counts, result.marks), tiles]


def _crosstab(result: IndependenceResult) -> list[Block]:
    if result.table.counts.size > crosstab_blocks.MOST_CELLS_IN_WORDS:
        return []
    grid = crosstab_blocks.crosstab(result.table, result.marks)
    return [grid, Note(_MARKS_MEAN)] if result.marks is not None and result.marks.any() else [grid]


def _effects(result: IndependenceResult) -> Grid:
    table = result.table
    rows = variable_name(table.rows)
    columns = variable_name(table.columns)
    effects = []
    if result.risk_difference is not None and result.odds_ratio is not None:
        first, second = table.rows.labels
        difference = f"The share of “{table.columns.labels[0]}” for “{first}”, less that for “{second}”."
        effects.append(("Risk difference", result.risk_difference, difference))
        effects.append(("Odds ratio", result.odds_ratio, crosstab_blocks.whose_odds(table, Contrast(0, 1, 0))))
    removes = "The share of the entropy of {} that is removed by knowing {}."
    effects += [
        ("Cramér’s V", result.cramers_v, "The strength of the relation, from 0 to 1."),
        (f"Uncertainty coefficient of {columns}", result.uncertainty_of_columns, removes.format(columns, rows)),
        (f"Uncertainty coefficient of {rows}", result.uncertainty_of_rows, removes.format(rows, columns)),
    ]
    return effect_blocks.effects_grid(effects, result.decision.level)


def _pair_labels(table: two_way.TwoWayTable, pairs: GroupPairs) -> list[tuple[str, str, str]]:
    return [
        (table.rows.labels[group], table.rows.labels[other], table.columns.labels[outcome])
        for group, other, outcome in zip(pairs.group, pairs.other, pairs.outcome, strict=True)
    ]


def _pairs_blocks(result: IndependenceResult, pairs: GroupPairs) -> list[Block]:
    table = result.table
    groups, others, outcomes = zip(*_pair_labels(table, pairs), strict=True)
    together = "These intervals hold all together, by Bonferroni’s rule."
    columns = (
        Column("Group", groups, help=f"The category of {variable_name(table.rows)} with the larger share."),
        Column("Against", others, help="The category with the smaller share."),
        Column("Share of", outcomes, help=f"The category of {variable_name(table.columns)} that is compared."),
        Column("Difference", pairs.difference, Unit.SHARE, term="risk_difference"),
        Column("Adjusted p", np.log10(pairs.p_values), Unit.LOG10_P, term="adjusted_p"),
        *effect_blocks.interval_columns(pairs.lower, pairs.upper, result.decision.level, Unit.SHARE, together),
        Column("In the group", pairs.share, Unit.SHARE),
        Column("In the other", pairs.other_share, Unit.SHARE),
    )
    summary = (
        f"“Pairs of groups” emphasises the comparisons that differ clearly: {result.differing_pairs:,} of "
        f"{len(groups):,}. Each of its p and intervals allows for their number."
    )
    return [Grid("Pairs of groups", columns, tuple(range(result.differing_pairs))), Note(summary)]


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
        f"{information(result.entropies.entropy(0))} + {information(result.entropies.entropy(1))} - "
        f"{information(result.entropies.entropy(0, 1))} = {information(decision.statistic.k)}",
        f"K is also the mutual information of {both_variables(table.rows, table.columns)}.",
    )
    height, width = table.full_counts.shape
    return decision_blocks.working_from(decision, first_cell, *steps, mutual, df=f"({height} - 1)({width} - 1)")


def _named_values(result: IndependenceResult) -> dict[str, object]:
    table = result.table
    values = decision_blocks.values(result.decision)
    values["mutual_information"] = result.decision.statistic.k
    values |= estimate_blocks.values("information", result.information)
    values |= effect_blocks.values("risk_difference", result.risk_difference)
    values |= effect_blocks.values("odds_ratio", result.odds_ratio)
    if result.log10_fisher_p is not None:
        values["fisher_exact_p"] = 10**result.log10_fisher_p
        values["log10_fisher_exact_p"] = result.log10_fisher_p
    values["row_entropy"] = result.entropies.entropy(0)
    values["column_entropy"] = result.entropies.entropy(1)
    values["joint_entropy"] = result.entropies.entropy(0, 1)
    values["rows_given_columns"] = result.entropies.conditional(0, 1)
    values["columns_given_rows"] = result.entropies.conditional(1, 0)
    values |= effect_blocks.values("cramers_v", result.cramers_v)
    values |= effect_blocks.values("row_uncertainty", result.uncertainty_of_rows)
    values |= effect_blocks.values("column_uncertainty", result.uncertainty_of_columns)
    if result.marks is not None:
        cells = np.argwhere(result.marks).tolist()
        values["marked_cells"] = [[table.rows.labels[row], table.columns.labels[column]] for row, column in cells]
    if result.pairs is not None:
        differing = _pair_labels(table, result.pairs)[: result.differing_pairs]
        values["differing_pairs"] = [list(labels) for labels in differing]
    return values
