"""Matches the columns of a two-way table to its rows by label, so that the diagonal means “the same”."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import Variable, axes_of
from relentgui.files.reading.layouts.spellings import plain_spelling
from relentgui.files.reading.options import AUTO
from relentgui.model.data.datasets import Table

_ABSENT = -1
"""The place of the empty row or column that is padded on for a label that one side lacks."""


def matches(rows: Sequence[str], columns: Sequence[str]) -> dict[int, int]:
    """For each row that has one, the column with the same label, or failing that with the same but for its case."""
    exact = {label: place for place, label in enumerate(columns)}
    loose = {plain_spelling(label): place for place, label in enumerate(columns)}
    if len(loose) < len(exact) or len({plain_spelling(label) for label in rows}) < len(set(rows)):
        return {row: exact[label] for row, label in enumerate(rows) if label in exact}
    return {row: loose[plain_spelling(label)] for row, label in enumerate(rows) if plain_spelling(label) in loose}


def squared(table: Table, result: ImportResult) -> Table:
    """The table with its columns in the order of its rows, where the two have the same labels or are asked to."""
    if len(table.axes) != 2:
        return table
    rows, columns = (axis.labels for axis in table.axes)
    pairs = matches(rows, columns)
    choice = result.reading.match_labels
    if choice == AUTO:
        choice = _usual_choice(table, len(pairs), result)
    result.effective_options["match_labels"] = choice
    if choice == "no":
        return table
    if not pairs:
        raise Refusal("No row has the label of a column, so the table cannot be made square.", "match_labels")
    places = list(pairs.items())
    if choice == "all":
        unmatched = sorted(set(range(len(columns))) - set(pairs.values()))
        places = [(row, pairs.get(row, _ABSENT)) for row in range(len(rows))]
        places += [(_ABSENT, column) for column in unmatched]
    labels = [columns[column] if row == _ABSENT else rows[row] for row, column in places]
    axes = axes_of([Variable(axis.name, labels, np.zeros(0, dtype=int)) for axis in table.axes])
    cells = np.ix_(*np.array(places).T)
    excluded = None if table.excluded is None else np.pad(table.excluded, (0, 1))[cells]
    return replace(table, axes=axes, values=np.pad(table.values, (0, 1))[cells], excluded=excluded)


def _usual_choice(table: Table, matched: int, result: ImportResult) -> str:
    sizes = table.values.shape
    if matched == max(sizes):
        return "shared" if matched > 1 else "no"
    lists_flows = result.effective_options["layout"] == "long"
    lists_flows = lists_flows and all(vocabulary.FLOW.match(axis.name) for axis in table.axes)
    if lists_flows and 2 * matched >= min(sizes):
        result.note("Labels found on one side only were added to the other, to make the table square.")
        return "all"
    return "no"
