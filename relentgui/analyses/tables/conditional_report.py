"""The report of two variables given a third."""

import numpy as np

from relentgui.analyses.common import decision_blocks, effect_blocks
from relentgui.analyses.common.cross_tables import residual_map, two_way_grid
from relentgui.analyses.common.information_diagram import information_diagram, information_grid
from relentgui.analyses.common.odds_ratio_plot import odds_ratio_plots
from relentgui.analyses.common.share_bars import can_be_stacked, share_panels
from relentgui.analyses.common.variable_names import both_variables
from relentgui.analyses.tables import crosstab_blocks, two_way
from relentgui.analyses.tables.independence_result import ConditionalResult
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.maths.tables.sample import Effect
from relentgui.maths.tables.stratified import Reversal
from relentgui.model.data.datasets import Axis, free_name
from relentgui.model.numbers import Number, Unit
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.plots import Plot

_PANELS_A_PLOT = 8
_MOST_PANELS = 32


def present(result: ConditionalResult) -> Report:
    """The conditional verdict, any reversal, a panel for each level, the odds ratios and the entropies."""
    table = result.table
    decision = result.decision
    names = (table.rows.name, table.columns.name, result.levels.name)
    ratio_names, ratios = _odds_ratios(result)
    blocks = (
        _verdict(result),
        _figures(result),
        *([] if result.reversal is None else [_reversal_note(result, result.reversal)]),
        *_common_notes(result),
        *decision_blocks.notes(decision),
        *two_way.scope_notes(table),
        *_panels(result),
        *odds_ratio_plots("The odds ratio at each level", ratio_names, ratios),
        information_diagram(names, result.entropies),
        *decision_blocks.plots(decision),
        *_crosstab(result),
        *_odds_ratio_blocks(result),
        information_grid(names, result.entropies),
        _working(result),
    )
    return Report(blocks, _named_values(result))


def _verdict(result: ConditionalResult) -> Verdict:
    both = both_variables(result.table.rows, result.table.columns)
    opening = both_variables(result.table.rows, result.table.columns, opening=True)
    return decision_blocks.verdict(
        result.decision,
        rejected=f"{opening} are not independent, given {result.levels.name}",
        kept=f"The counts are compatible with independence of {both}, given {result.levels.name}",
    )


def _figures(result: ConditionalResult) -> Values:
    """The common odds ratio is the fourth figure."""
    figures = list(decision_blocks.figures(result.decision).items)
    if result.common_odds_ratio is not None:
        meaning = f"{crosstab_blocks.whose_odds(result.table, result.contrast)} It is Mantel and Haenszel’s estimate."
        ratio = Number(result.common_odds_ratio.value)
        figures.insert(3, Value("Common odds ratio", ratio, meaning, term="common_odds_ratio"))
    return Values(tuple(figures))


def _reversal_note(result: ConditionalResult, reversal: Reversal) -> Note:
    table = result.table
    pooled = crosstab_blocks.comparison(table, result.contrast, table.counts)
    if not reversal.levels:
        text = (
            f"The relation reverses (Simpson’s paradox). In all, {pooled}. Within {result.levels.name} it runs the "
            "other way."
        )
        return Note(text, warning=True)
    level = reversal.levels[0]
    counts = result.contrast_counts[..., level]
    share, other_share = map(crosstab_blocks.percent, counts[:, 0] / counts.sum(axis=1))
    text = (
        f"The relation reverses (Simpson’s paradox). In all, {pooled}. Where {result.levels.name} is "
        f"“{result.levels.labels[level]}”, it is {share} against {other_share}."
    )
    return Note(text, warning=True)


def _common_notes(result: ConditionalResult) -> list[Note]:
    """The common odds ratio in the data's words, and whether it is common."""
    if result.common_odds_ratio is None or result.pooled_odds_ratio is None:
        return []
    table = result.table
    contrast = result.contrast
    given = result.levels.name
    outcome = table.columns.labels[contrast.outcome]
    words = (
        f"Within {given}, the odds of “{outcome}” for “{table.rows.labels[contrast.group]}” are ",
        *effect_blocks.with_interval(result.common_odds_ratio),
        f" times those for “{table.rows.labels[contrast.other]}”. With {given} ignored, they are ",
        Number(result.pooled_odds_ratio.value),
        f" times. {_homogeneity_sentence(result)}".rstrip(),
    )
    return [Note(words, is_scope=True)]


def _homogeneity_sentence(result: ConditionalResult) -> str:
    test = result.homogeneity
    if test is None or test.p_value is None:
        return ""
    p = decision_blocks.p_phrase(test.p_value)
    if test.rejected:
        return f"The relation differs between the levels ({p})."
    return f"The counts are compatible with one relation at all levels ({p})."


def _with_all(result: ConditionalResult) -> tuple[Axis, Floats]:
    """The levels and their counts, after those of all levels together."""
    levels = Axis(result.levels.name, (free_name("All", result.levels.labels), *result.levels.labels))
    return levels, np.concatenate([result.table.counts[..., None], result.counts], axis=2)


def _panels(result: ConditionalResult) -> list[Plot]:
    table = result.table
    levels, counts = _with_all(result)
    if not can_be_stacked(table.rows, table.columns) or len(levels.labels) > _MOST_PANELS:
        return [_residuals(result)]
    plots = []
    for start in range(0, len(levels.labels), _PANELS_A_PLOT):
        part = slice(start, start + _PANELS_A_PLOT)
        shown = Axis(levels.name, levels.labels[part])
        title = f"The shares of {table.columns.name}, at each level of {levels.name}"
        if start:
            title = f"The shares of {table.columns.name}, from “{shown.labels[0]}” on"
        plots.append(share_panels(title, table.rows, table.columns, shown, counts[..., part]))
    return plots


def _stacked_rows(levels: Axis, rows: Axis) -> Axis:
    labels = tuple(f"{level} · {row}" for level in levels.labels for row in rows.labels)
    return Axis(f"{levels.name} · {rows.name}", labels)


def _stacked(cells: Floats) -> Floats:
    return np.moveaxis(cells, 2, 0).reshape(-1, cells.shape[1])


def _residuals(result: ConditionalResult) -> Plot:
    rows = _stacked_rows(result.levels, result.table.rows)
    residuals = _stacked(pearson_residuals(result.counts, result.fitted))
    return residual_map("Departures from independence at each level", rows, result.table.columns, residuals)


def _crosstab(result: ConditionalResult) -> list[Grid]:
    table = result.table
    levels, counts = _with_all(result)
    rows = _stacked_rows(levels, table.rows)
    stacked = _stacked(counts)
    grids = [two_way_grid("Counts", rows, table.columns, stacked, Unit.COUNT)]
    if stacked.size <= crosstab_blocks.MOST_CELLS_IN_WORDS:
        cells = crosstab_blocks.crosstab_columns(table.columns, stacked, np.zeros(stacked.shape, dtype=np.int64))
        grids.insert(0, Grid("Crosstab", (Column(rows.name, rows.labels, help=rows.name), *cells)))
    return grids


def _odds_ratios(result: ConditionalResult) -> tuple[list[str], list[Effect | None]]:
    labels = result.levels.labels
    names = [free_name("Common", labels), free_name(f"{result.levels.name} ignored", labels), *labels]
    return names, [result.common_odds_ratio, result.pooled_odds_ratio, *result.level_odds_ratios]


def _odds_ratio_blocks(result: ConditionalResult) -> list[Block]:
    names, ratios = _odds_ratios(result)
    estimates = effect_blocks.effect_columns("Odds ratio", ratios, result.decision.level, term="odds_ratio")
    grid = Grid("Odds ratios", (Column(result.levels.name, names, help=result.levels.name), *estimates), (0,))
    return [grid, Note(crosstab_blocks.whose_odds(result.table, result.contrast))]


def _working(result: ConditionalResult) -> Section:
    fit = Formula(
        r"E_{jkl} = \dfrac{O_{j\bullet l}\,O_{\bullet kl}}{O_{\bullet\bullet l}}",
        f"Independence is fitted within each level l of {result.levels.name}. K is the conditional mutual information.",
    )
    height, width, depth = result.counts.shape
    df = rf"({height} - 1)({width} - 1) \times {depth}"
    return decision_blocks.working(result.decision, result.counts, result.fitted, fit, df=df)


def _named_values(result: ConditionalResult) -> dict[str, object]:
    values = decision_blocks.values(result.decision)
    values["conditional_information"] = result.decision.statistic.k
    values |= effect_blocks.values("common_odds_ratio", result.common_odds_ratio)
    values |= effect_blocks.values("pooled_odds_ratio", result.pooled_odds_ratio)
    values["level_odds_ratios"] = [None if ratio is None else ratio.value for ratio in result.level_odds_ratios]
    if result.homogeneity is not None:
        values["homogeneity"] = decision_blocks.values(result.homogeneity)
    if result.decision.p_value is not None:
        values["reversal"] = result.reversal is not None
    return values
