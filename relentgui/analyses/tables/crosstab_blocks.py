"""The tables of a crosstab, and a comparison of two of its rows in words."""

import numpy as np

from relentgui.analyses.common.cross_tables import two_way_grid
from relentgui.analyses.common.share_bars import MARKS
from relentgui.analyses.common.variable_names import is_named
from relentgui.analyses.tables.two_way import TwoWayTable
from relentgui.maths.arrays import Floats, Ints, Scalar
from relentgui.maths.tables.differences import Contrast
from relentgui.model.data.datasets import Axis, free_name
from relentgui.model.numbers import Number, Unit, format_number
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.table_style import FigureText

MOST_CELLS_IN_WORDS = 3_000


def percent(share: Scalar) -> str:
    """A share as a percentage."""
    return format_number(share, Unit.SHARE)


def comparison(table: TwoWayTable, contrast: Contrast, counts: Floats) -> str:
    """Which group has how much of the outcome, against which, as a clause. `counts` has the table's shape."""
    share = percent(counts[contrast.group, contrast.outcome] / counts[contrast.group].sum())
    other_share = percent(counts[contrast.other, contrast.outcome] / counts[contrast.other].sum())
    group = table.rows.labels[contrast.group]
    other = table.rows.labels[contrast.other]
    outcome = table.columns.labels[contrast.outcome]
    if is_named(table.rows) and is_named(table.columns):
        return (
            f"{table.columns.name} is “{outcome}” for {share} where {table.rows.name} is “{group}”, "
            f"against {other_share} for “{other}”"
        )
    return f"column “{outcome}” has {share} of row “{group}”, against {other_share} of row “{other}”"


def whose_odds(table: TwoWayTable, contrast: Contrast) -> str:
    """The sentence that says what the odds ratio of a contrast compares."""
    outcome = table.columns.labels[contrast.outcome]
    group = table.rows.labels[contrast.group]
    other = table.rows.labels[contrast.other]
    return f"The odds of “{outcome}” for “{group}”, divided by those for “{other}”."


def _with_total(axis: Axis) -> Axis:
    return Axis(axis.name, (*axis.labels, free_name("Total", axis.labels)))


def _with_totals(counts: Floats) -> Floats:
    rows = np.column_stack([counts, counts.sum(axis=1)])
    return np.vstack([rows, rows.sum(axis=0)])


def crosstab_columns(columns: Axis, counts: Floats, marks: Ints) -> list[Column]:
    """For each category, the share and the count of each row. Then the rows' totals."""
    totals = counts.sum(axis=1)

    def cell(row: int, column: int) -> str:
        if not totals[row]:
            return "–"
        count = counts[row, column]
        share = Number(count / totals[row], Unit.SHARE)
        return FigureText(share, " (", Number(count, Unit.COUNT), ")", MARKS[int(marks[row, column])])

    cells = [
        Column(label, [cell(row, column) for row in range(len(counts))], help=label, figures=True)
        for column, label in enumerate(columns.labels)
    ]
    return [*cells, Column(free_name("Total", columns.labels), totals, Unit.COUNT, term="observed")]


def crosstab(table: TwoWayTable, marks: Ints | None) -> Grid:
    """Each cell's share of its row, with its count and its mark, and the totals."""
    counts = np.vstack([table.counts, table.counts.sum(axis=0)])
    all_marks = np.zeros(counts.shape, dtype=np.int64)
    if marks is not None:
        all_marks[:-1] = marks
    names = Column(table.rows.name, _with_total(table.rows).labels, help=table.rows.name)
    return Grid("Crosstab", (names, *crosstab_columns(table.columns, counts, all_marks)))


def percentage_grids(table: TwoWayTable) -> list[Grid]:
    """The counts with their totals, and as percentages of their row, of their column and of all."""
    rows = _with_total(table.rows)
    columns = _with_total(table.columns)
    counts = _with_totals(table.counts)
    return [
        two_way_grid("Counts", rows, columns, counts, Unit.COUNT),
        two_way_grid("Row percentages", rows, columns, counts / counts[:, -1:], Unit.SHARE),
        two_way_grid("Column percentages", rows, columns, counts / counts[-1], Unit.SHARE),
        two_way_grid("Total percentages", rows, columns, counts / counts[-1, -1], Unit.SHARE),
    ]
