"""The choice of two variables of a table, and their counts."""

from dataclasses import dataclass, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.significance.survey_design import SurveyDesign
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData, Choice, axis_names
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.report.blocks import Note

_MOST_NAMED = 20


def has_many_variables(available: AvailableData) -> bool:
    """Whether the table has more than two variables."""
    return len(axis_names(available)) > 2


class TwoVariables(SampleSizeOptions, prefix=""):
    """The options that choose the rows and the columns."""

    first = Choice("Rows", axis_names, help="One variable. The others are summed over.", applies=has_many_variables)
    second = Choice("Columns", axis_names, 1, help="The other variable.", applies=has_many_variables)


@dataclass(frozen=True, eq=False)
class TwoWayTable:
    """The counts of two variables, summed over any others.

    `rows`, `columns` and `counts` leave out the `empty_categories`. `full_counts` keeps them, for the textbook's df.
    A survey's counts add up to its number of cases, and its `design` refers to the cells of `counts`.
    """

    rows: Axis
    columns: Axis
    counts: Floats
    full_counts: Floats
    empty_categories: tuple[str, ...]
    summed_over: tuple[str, ...]
    design: SurveyDesign | None


def two_variable_requirement(table: Table) -> str | None:
    """What the table lacks for an analysis of two variables, or None."""
    if len(table.axes) < 2:
        return "a table of two variables"
    if not table.included.all():
        return "a table with no excluded cells"
    return None


def select(table: Table, options: TwoVariables) -> TwoWayTable:
    """The table of the two chosen variables."""
    names = [axis.name for axis in table.axes]
    pair = (names.index(options.first), names.index(options.second)) if len(names) > 2 else (0, 1)
    if pair[0] == pair[1]:
        raise Refusal("Choose two different variables.", "second")
    rows = table.axes[pair[0]]
    columns = table.axes[pair[1]]
    all_counts = table.scaled_to_cases().counts
    counts = np.moveaxis(all_counts, pair, (0, 1)).reshape(len(rows.labels), len(columns.labels), -1).sum(axis=2)
    used_rows = np.asarray(counts.any(axis=1))
    used_columns = np.asarray(counts.any(axis=0))
    if used_rows.sum() < 2 or used_columns.sum() < 2:
        raise Refusal(f"{rows.name} and {columns.name} each need two or more categories with observations.")
    return TwoWayTable(
        rows=Axis(rows.name, _labels_where(rows, used_rows)),
        columns=Axis(columns.name, _labels_where(columns, used_columns)),
        counts=counts[np.ix_(used_rows, used_columns)],
        full_counts=counts,
        empty_categories=_labels_where(rows, ~used_rows) + _labels_where(columns, ~used_columns),
        summed_over=tuple(name for name in names if name not in (rows.name, columns.name)),
        design=_two_way_design(table, pair, used_rows, used_columns),
    )


def _two_way_design(table: Table, pair: tuple[int, int], used_rows: Bools, used_columns: Bools) -> SurveyDesign | None:
    if table.design is None:
        return None
    places = np.unravel_index(table.design.cells, table.values.shape)
    rows = (np.cumsum(used_rows) - 1)[places[pair[0]]]
    columns = (np.cumsum(used_columns) - 1)[places[pair[1]]]
    return replace(table.design, cells=rows * used_columns.sum() + columns)


def _labels_where(axis: Axis, chosen: Bools) -> tuple[str, ...]:
    return tuple(axis.labels[index] for index in np.flatnonzero(chosen))


def empty_category_notes(table: TwoWayTable) -> list[Note]:
    """A note that names the categories left out, if there are any."""
    if not table.empty_categories:
        return []
    listed = ", ".join(table.empty_categories[:_MOST_NAMED])
    if len(table.empty_categories) > _MOST_NAMED:
        return [Note(f"Left out, because they are empty: {listed} and others.", is_scope=True)]
    return [Note(f"Left out, because they are empty: {listed}.", is_scope=True)]
