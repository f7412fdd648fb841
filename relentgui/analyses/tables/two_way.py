"""The choice of two variables of a table, and their counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.significance.survey_design import SurveyDesign
from relentgui.maths.tables.proportional_fitting import margin
from relentgui.maths.tables.sample import Sample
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

    @property
    def sample(self) -> Sample:
        """The counts with their design."""
        return Sample(self.counts, self.design)

    def transposed(self) -> "TwoWayTable":
        """The table with its rows as columns."""
        turned = replace(self, rows=self.columns, columns=self.rows, counts=self.counts.T)
        return replace(turned, full_counts=self.full_counts.T, design=self.sample.transposed().design)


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
    pair = _chosen_pair(table, options)
    rows = table.axes[pair[0]]
    columns = table.axes[pair[1]]
    counts = _summed_to(table, pair)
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
        design=_design_of(table, pair, (used_rows, used_columns)),
    )


def select_levels(table: Table, options: TwoVariables, given: int) -> tuple[Axis, Sample]:
    """The levels of the axis `given`, and the table (rows, columns, levels). All three lose their empty categories."""
    axes = (*_chosen_pair(table, options), given)
    if given in axes[:2]:
        raise Refusal("Choose a variable that is neither the rows nor the columns.", "given")
    counts = _summed_to(table, axes)
    used = [margin(counts, (axis,)).ravel() > 0 for axis in range(3)]
    levels = Axis(table.axes[given].name, _labels_where(table.axes[given], used[2]))
    return levels, Sample(counts[np.ix_(*used)], _design_of(table, axes, used))


def _chosen_pair(table: Table, options: TwoVariables) -> tuple[int, int]:
    names = [axis.name for axis in table.axes]
    pair = (names.index(options.first), names.index(options.second)) if len(names) > 2 else (0, 1)
    if pair[0] == pair[1]:
        raise Refusal("Choose two different variables.", "second")
    return pair


def _summed_to(table: Table, axes: Sequence[int]) -> Floats:
    moved = np.moveaxis(table.scaled_to_cases().counts, axes, range(len(axes)))
    counts: Floats = moved.reshape(*moved.shape[: len(axes)], -1).sum(axis=-1)
    return counts


def _design_of(table: Table, axes: Sequence[int], used: Sequence[Bools]) -> SurveyDesign | None:
    if table.design is None:
        return None
    places = np.unravel_index(table.design.cells, table.values.shape)
    cells = np.zeros(len(table.design.cells), dtype=np.int64)
    for axis, is_used in zip(axes, used, strict=True):
        cells = cells * is_used.sum() + (np.cumsum(is_used) - 1)[places[axis]]
    return replace(table.design, cells=cells)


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


def scope_notes(table: TwoWayTable) -> list[Note]:
    """Notes that name the categories left out, and the variables summed over."""
    notes = empty_category_notes(table)
    if table.summed_over:
        notes.append(Note(f"Summed over {', '.join(table.summed_over)}.", is_scope=True))
    return notes
