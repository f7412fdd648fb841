"""A table as a law that is known: a distribution, a joint law, or a distribution in each row."""

from collections.abc import Callable
from typing import Any

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.analysis import Relevance
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.meanings import Meaning, are_one, look_like_probabilities, wrong_sum
from relentgui.model.options import AvailableData, Switch
from relentgui.model.report.blocks import Note

_MOST_ROWS = 300


def law_of(dataset: Dataset | None) -> Meaning | None:
    """The kind of law that a table is said to be. If nothing is said, proportions of one whole are a law too."""
    if not isinstance(dataset, Table):
        return None
    if dataset.law:
        return dataset.law
    if dataset.meaning is Meaning.COUNTS or dataset.measure != "proportions":
        return None
    if len(dataset.axes) == 1:
        return Meaning.DISTRIBUTION
    return Meaning.JOINT if are_one(dataset.total) else None


def first_for(*laws: Meaning) -> Callable[[Any], Relevance]:
    """The relevance of an analysis that opens on these laws, and waits to be asked on other tables."""
    return lambda dataset: Relevance.MADE_FOR_IT if law_of(dataset) in laws else Relevance.LOW


def sum_fault(table: Table, *, by_row: bool) -> str:
    """What is wrong with the sums of a table of probabilities. Counts, and a joint law's rows, may have any sum."""
    values = table.unscaled_counts
    if table.meaning is Meaning.COUNTS or table.design or not (table.law or look_like_probabilities(values)):
        return ""
    if by_row and not (table.law and table.law.is_by_row) and are_one(float(values.sum())):
        return ""
    return wrong_sum(values, table.axes[0].labels, by_row=by_row)


def rescale_option(*, by_row: bool) -> Switch:
    """The switch that accepts probabilities whose sum is not 1. It is offered only for those."""

    def applies(available: AvailableData) -> bool:
        table = available.dataset
        if not isinstance(table, Table) or (by_row and len(table.axes) != 2):
            return False
        return bool(sum_fault(table, by_row=by_row))

    text = "Take probabilities that do not add up to 1 as weights."
    return Switch("Divide by the sum", help=text, shared="rescale", applies=applies)


def _question_sums(table: Table, *, by_row: bool) -> None:
    if fault := sum_fault(table, by_row=by_row):
        raise Refusal(f"{fault} Correct them, or choose to divide by the sum.", "rescale")


def whole_law(table: Table, *, rescale: bool) -> Floats:
    """The table divided by its total."""
    if table.total == 0:
        raise Refusal(f"Every number of {table.name} is 0. Give at least one outcome a chance.")
    if not rescale:
        _question_sums(table, by_row=False)
    return table.counts / table.total


def rows_requirement(table: Table) -> str | None:
    """What a table lacks to have a distribution in each row, or None."""
    if len(table.axes) != 2 or min(table.values.shape) < 2:
        return "a matrix of two or more rows and columns"
    if max(table.values.shape) > _MOST_ROWS:
        return f"at most {_MOST_ROWS} rows and columns"
    return None if table.counts.any(axis=1).all() else "a number above 0 in every row"


def row_laws(table: Table, *, rescale: bool) -> Floats:
    """Each row divided by its sum."""
    if not rescale:
        _question_sums(table, by_row=True)
    matrix: Floats = table.counts / table.counts.sum(axis=1, keepdims=True)
    return matrix


def is_normalised(table: Table, *, by_row: bool) -> bool:
    """Whether the table already holds the law, with nothing to divide."""
    return are_one(table.counts.sum(axis=1) if by_row else table.total)


def scaling_notes(table: Table, *, by_row: bool) -> list[Note]:
    """The note that says how numbers that were not probabilities became a law."""
    if is_normalised(table, by_row=by_row):
        return []
    if by_row:
        return [Note("Each row is divided by its sum, and taken as exact: no sampling error is shown.", is_scope=True)]
    return [Note("The table is divided by its sum, and taken as exact: no sampling error is shown.", is_scope=True)]
