"""Counts become a table, once those that are missing have been settled."""

from collections.abc import Callable, Sequence

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.import_result import Question, Role, counted, quoted
from relentgui.files.reading.layouts.categories import Variable, axes_of
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import MOST_COUNT, Table

_MOST_FAULTS_MARKED = 10_000


def settle_missing(
    region: SheetRegion, missing: Bools, rows: Ints, fields: Sequence[Field], name: Callable[[int, int], str]
) -> tuple[Bools, Bools]:
    """The rows to keep and the cells to exclude, given the cells (rows, fields) that hold no count."""
    result = region.findings
    choice = region.reading.missing_counts
    kept = np.ones(len(rows), dtype=bool)
    if not missing.any():
        return kept, missing
    result.effective_options["missing_counts"] = choice
    places = np.argwhere(missing)
    first_name = name(*places[0].tolist())
    if choice == "ask":
        cells = [(int(rows[row]), fields[column].place) for row, column in places[:_MOST_FAULTS_MARKED].tolist()]
        result.faults.update(cells)
        raise _question(missing, f"The count of {first_name} ({address(*cells[0])}) is {_fault(region, *cells[0])}.")
    outcome = {"rows": "left out by row", "cells": "excluded", "zero": "filled in with 0"}[choice]
    result.note(f"{counted(len(places), 'missing count')} {outcome}, starting with that of {first_name}.")
    if choice == "rows":
        kept[missing.any(axis=1)] = False
        result.row_roles[rows[~kept]] = Role.IGNORED
        if not kept.any():
            raise Refusal("Every row lacks a count, so none is left.", "missing_counts")
    return kept, missing & (choice == "cells")


def _fault(region: SheetRegion, row: int, column: int) -> str:
    text = region.sheet.text(row, column)
    if not text:
        return "blank"
    if np.fmin(*region.sheet.values[region.sheet.codes[row, column]]) < 0:
        return f"negative: {text}"
    return f"{quoted([text])}, which is not a number"


def _question(missing: Bools, first_fault: str) -> Question:
    others = int(missing.sum()) - 1
    advice = "Fill it in, or leave it out."
    if others:
        advice = f"{counted(others, 'other cell')} cannot be counted either. Fill them in, or leave them out."
    leave_out = "Leave out the rows" if missing.any(axis=1).sum() > 1 else "Leave out the row"
    exclude = "Exclude the cells" if others else "Exclude the cell"
    answers = {leave_out: "rows", exclude: "cells", "Fill in with 0": "zero"}
    remedies = {answer: {"missing_counts": choice} for answer, choice in answers.items()}
    return Question(f"{first_fault} {advice}", "missing_counts", remedies)


def add_up(variables: Sequence[Variable], weights: Floats | None = None, excluded: Bools | None = None) -> Table:
    """The table in which entries with the same labels add up. A cell is excluded if any of its entries is."""
    axes = axes_of(variables)
    shape = tuple(len(axis.labels) for axis in axes)
    if weights is not None and weights.max() > MOST_COUNT:
        raise Refusal("A count is more than 10¹⁵, the most that a table can hold exactly.")
    cells = np.ravel_multi_index([each.keys for each in variables], shape)
    values = np.bincount(cells, weights, int(np.prod(shape))).astype(float).reshape(shape)
    mask = None
    if excluded is not None and excluded.any():
        mask = np.zeros(shape, dtype=bool)
        mask.flat[cells[excluded]] = True
    return Table(name="", axes=axes, values=values, excluded=mask)
