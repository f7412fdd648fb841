"""What the layouts of tables share: missing counts, percentages, and matching a square table's labels."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.import_result import ImportResult, Question, Role, counted, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import Variable, axes_of, plain_spelling
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import MOST_COUNT, Axis, Table

_MOST_FAULTS_MARKED = 10_000


def settle_missing(
    frame: SheetRegion, missing: Bools, rows: Ints, fields: Sequence[Field], name: Callable[[int, int], str]
) -> tuple[Bools, Bools]:
    """Given the cells (rows, fields) that hold no count, the rows to keep and the cells to exclude."""
    findings, choice = frame.findings, frame.reading.missing_counts
    kept = np.ones(len(rows), dtype=bool)
    if not missing.any():
        return kept, missing
    findings.effective_options["missing_counts"] = choice
    places = np.argwhere(missing)
    row, column = places[0].tolist()
    if choice == "ask":
        findings.faults |= {(int(rows[i]), fields[j].place) for i, j in places[:_MOST_FAULTS_MARKED].tolist()}
        text = frame.sheet.text(rows[row], fields[column].place)
        negative = np.fmin(*frame.sheet.values[frame.sheet.codes[rows[row], fields[column].place]]) < 0
        fault = "blank" if not text else f"negative: {text}" if negative else f"{quoted([text])}, which is not a number"
        others = f" {counted(len(places) - 1, 'other cell')} cannot be counted either." * (len(places) > 1)
        many = len(places) > 1
        raise Question(
            f"The count of {name(row, column)} ({address(rows[row], fields[column].place)}) is {fault}.{others} "
            f"Fill {'them' if many else 'it'} in, or leave {'them' if many else 'it'} out.",
            "missing_counts",
            {
                "Leave out the row" + "s" * bool(missing.any(axis=1).sum() > 1): {"missing_counts": "rows"},
                "Exclude the cell" + "s" * many: {"missing_counts": "cells"},
                "Fill in with 0": {"missing_counts": "zero"},
            },
        )
    outcome = {"rows": "left out by row", "cells": "excluded", "zero": "filled in with 0"}[choice]
    findings.note(f"{counted(len(places), 'missing count')} {outcome}, starting with that of {name(row, column)}.")
    if choice == "rows":
        kept[missing.any(axis=1)] = False
        findings.row_roles[rows[~kept]] = Role.IGNORED
        if not kept.any():
            raise Refusal("Every row lacks a count, so none is left.", "missing_counts")
    return kept, missing & (choice == "cells")


def add_up(variables: Sequence[Variable], weights: Floats | None = None, excluded: Bools | None = None) -> Table:
    """Entries with the same labels add up. A cell is excluded if any of its entries is."""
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


def mark_percentages(table: Table, frame: SheetRegion, fields: Sequence[Field]) -> Table:
    """Shares have no n, so they must not be tested as counts."""
    findings, choice = frame.findings, frame.reading.percentages
    reason, sure = "", True
    if choice == AUTO:
        cells = [word for field in fields[:50] for word in frame.sheet.texts(field.cells[:50])]
        whole = table.measure == "counts"
        sums = [table.counts.sum(axis=axis) for axis in (None, *range(table.counts.ndim)[-2:])]
        hundreds = any(np.abs(each - 100).max() <= 1.01 and (np.ndim(each) == 0 or np.size(each) > 1) for each in sums)
        exact = any((each == 100).all() for each in sums)
        if any(cell.endswith("%") for cell in cells):
            reason = "they are written with %"
        elif all(any(map(vocabulary.SHARE.search, field.headings)) for field in fields):
            reason = "their heading says so"
        elif hundreds and (not whole or vocabulary.SHARE.search(frame.caption.strip()) or "%" in frame.caption):
            reason = "they add up to 100"
        elif not whole and any(np.size(each) > 1 and np.abs(each - 1).max() <= 0.011 for each in sums):
            reason = "each row or column adds up to 1"
        elif exact and table.counts.ndim > 1 and table.total > 100:
            reason, sure = "each row or column adds up to 100", False
        elif exact and table.counts.size > 2 and not vocabulary.COUNT.match(fields[0].name) and len(frame.header):
            reason, sure = "they add up to 100", False
    if reason and sure:
        text = f"The numbers are read as percentages, because {reason}. Without n there is K, but no test."
        findings.note(text, {"They are counts": {"percentages": "no"}})
    elif reason:
        text = f"The numbers are read as counts, though {reason}. If they are percentages, no test holds."
        findings.note(text, {"They are percentages": {"percentages": "yes"}})
    shares = choice == "yes" or (bool(reason) and sure)
    findings.effective_options["percentages"] = "yes" if shares else "no"
    return replace(table, percentages=shares)


def matches(rows: Sequence[str], columns: Sequence[str]) -> dict[int, int]:
    """For each row that has one, the column with the same label, or failing that with the same but for its case."""
    exact = {label: place for place, label in enumerate(columns)}
    loose = {plain_spelling(label): place for place, label in enumerate(columns)}
    if len(loose) < len(exact) or len({plain_spelling(label) for label in rows}) < len(set(rows)):
        return {row: exact[label] for row, label in enumerate(rows) if label in exact}
    return {row: loose[plain_spelling(label)] for row, label in enumerate(rows) if plain_spelling(label) in loose}


def squared(table: Table, findings: ImportResult) -> Table:
    """Give the columns the order of the rows, where the two have the same labels or are asked to."""
    if len(table.axes) != 2:
        return table
    (rows, columns), choice = table.axes, findings.reading.match_labels
    pairs = matches(rows.labels, columns.labels)
    sizes = len(rows.labels), len(columns.labels)
    findings.effective_options.setdefault("match_labels", "no")
    if choice == AUTO and len(pairs) < max(sizes):
        flows = all(vocabulary.FLOW.match(axis.name) for axis in table.axes) and 2 * len(pairs) >= min(sizes)
        choice = "all" if flows and findings.effective_options["layout"] != "crosstab" else "no"
        if choice == "all":
            findings.note("Labels found on one side only were added to the other, to make the table square.")
    if choice == "no" or (choice == AUTO and len(pairs) == 1):
        return table
    if not pairs:
        raise Refusal("No row has the label of a column, so the table cannot be made square.", "match_labels")
    findings.effective_options["match_labels"] = "all" if choice == "all" else "shared"
    down, across = list(pairs), list(pairs.values())
    if choice == "all":
        extra = sorted(set(range(sizes[1])) - set(across))
        down, across = [*range(sizes[0]), *[-1] * len(extra)], [*(pairs.get(i, -1) for i in range(sizes[0])), *extra]
    labels = [rows.labels[i] if i >= 0 else columns.labels[j] for i, j in zip(down, across, strict=True)]
    axes_of([Variable(axis.name, labels, np.zeros(0, dtype=int)) for axis in table.axes])

    def arranged(cells: np.ndarray) -> np.ndarray:
        return np.pad(cells, (0, 1))[np.ix_(down, across)]

    return replace(
        table,
        axes=tuple(Axis(axis.name, tuple(labels)) for axis in table.axes),
        values=arranged(table.values),
        excluded=None if table.excluded is None else arranged(table.excluded),
    )
