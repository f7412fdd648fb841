"""Columns of labels become axes."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult
from relentgui.files.reading.layouts.sheet_region import Field, first_seen
from relentgui.files.reading.layouts.spellings import commonest_spellings, plain_spelling
from relentgui.maths.arrays import Ints
from relentgui.model.data.datasets import MOST_AXES, MOST_CATEGORIES, MOST_TABLE_CELLS, Axis

BLANK = "(blank)"


@dataclass(frozen=True)
class Variable:
    """An axis, and the category of each entry."""

    name: str
    labels: list[str]
    keys: Ints

    def where(self, chosen: np.ndarray) -> "Variable":
        """These entries alone, and the categories that they have."""
        kept, keys = first_seen(self.keys[chosen])
        return Variable(self.name, [self.labels[key] for key in kept.tolist()], keys)


def variable(field: Field, name: str, cells: Ints | None = None) -> Variable:
    """The categories of a column, or of `cells` in its place, in the order of the rows."""
    if field.distinct > MOST_CATEGORIES:
        text = f"“{field.title}” has {field.distinct:,} different values, and a variable can have {MOST_CATEGORIES:,}."
        raise Refusal(f"{text} It may be an identifier or a measurement: choose other variables.", "use_columns")
    codes, keys = first_seen(field.cells if cells is None else cells)
    labels = [word or BLANK for word in field.sheet.texts(codes)]
    # Statistics offices indent with dots, under totals that have none.
    indented = [bool(re.match(r"\.+[^\W\d]", label)) for label in labels]
    if sum(indented) > len(labels) / 2:
        labels = [label.lstrip(".") if dotted else label for label, dotted in zip(labels, indented, strict=True)]
    if all(len(label) > 1 and label.endswith(":") for label in labels):
        labels = [label[:-1].rstrip() for label in labels]
    return Variable(name, distinct_names(labels), keys)


def distinct_names(names: Sequence[str]) -> list[str]:
    """Names that come again are numbered."""
    taken: set[str] = set()
    last: Counter[str] = Counter()
    result = []
    for name in names:
        candidate = name
        while candidate in taken:
            last[name] += 1
            candidate = f"{name} ({last[name] + 1})"
        taken.add(candidate)
        result.append(candidate)
    return result


def filled_down(cells: Ints) -> Ints:
    """A label written once for a group of rows, as merged cells leave it, is given to them all."""
    repeats = (cells[1:] == cells[:-1]) & (cells[1:] > 0)
    if not cells[0] or repeats.any():
        return cells
    return cells[np.maximum.accumulate(np.where(cells > 0, np.arange(len(cells)), 0))]


def filled_levels(fields: Sequence[Field]) -> list[Ints]:
    """The cells of nested columns, such as years and months. Those of an outer one may be written once a group."""
    return [*(filled_down(field.cells) for field in fields[:-1]), fields[-1].cells]


def combinations(columns: Sequence[Ints]) -> int:
    """How many different rows these columns make."""
    keys = np.zeros(len(columns[0]), dtype=np.int64)
    for cells in columns:
        if keys.max() + 1 == len(keys):
            break
        keys = np.unique(keys * (int(cells.max()) + 1) + cells, return_inverse=True)[1]
    return int(keys.max()) + 1


def name_each_row_once(fields: Sequence[Field]) -> bool:
    """Whether there are such columns, and no two rows have the same cells in them."""
    return bool(fields) and combinations(filled_levels(fields)) == len(fields[0].cells)


def cell_count(fields: Sequence[Field]) -> int:
    """How many cells the table of these columns has."""
    return math.prod(field.distinct for field in fields)


def nearly_fill_grid(fields: Sequence[Field]) -> bool:
    """Whether there are rows enough for most combinations of their values."""
    return cell_count(fields) <= 1.25 * len(fields[0].cells)


def merge_spellings(variables: list[Variable], result: ImportResult, *, listed: bool = False) -> list[Variable]:
    """The variables with one category for yes, Yes and YES.

    In a `listed` table, whose rows are cells, two spellings that each have the same cell are meant to differ. Those
    that together fill the table exactly are one, however short.
    """
    merged: list[Variable] = []
    for place, each in enumerate(variables):
        merged.append(_with_one_spelling(each, merged + variables[place + 1 :], result, listed=listed))
    return merged


def _with_one_spelling(original: Variable, others: list[Variable], result: ImportResult, *, listed: bool) -> Variable:
    other_cells = math.prod(len(other.labels) for other in others)
    spellings = len(set(map(plain_spelling, original.labels)))
    fills_table = listed and other_cells > 1 and spellings * other_cells == len(original.keys)

    def cells_listed(keys: Ints) -> int:
        return combinations([keys, *(other.keys for other in others)])

    def joins_cells(places: Ints) -> bool:
        return listed and cells_listed(places[original.keys]) < cells_listed(original.keys)

    sizes = np.bincount(original.keys)
    places = commonest_spellings(original.labels, sizes, result, however_short=fills_table, must_differ=joins_cells)
    kept, new_keys = first_seen(places)
    return Variable(original.name, [original.labels[place] for place in kept.tolist()], new_keys[original.keys])


def axes_of(variables: Sequence[Variable]) -> tuple[Axis, ...]:
    """The axes of a table. One that would be too large is refused before it is allocated."""
    sizes = [len(each.labels) for each in variables]
    if len(sizes) > MOST_AXES:
        raise Refusal(
            f"These are {len(sizes)} variables, and a table can have {MOST_AXES}. Choose fewer.", "use_columns"
        )
    if (cells := math.prod(sizes)) > MOST_TABLE_CELLS:
        largest = max(variables, key=lambda each: len(each.labels))
        raise Refusal(
            f"These variables make {cells:,} cells, and a table can have {MOST_TABLE_CELLS:,}. "
            f"“{largest.name}” alone has {len(largest.labels):,} categories: choose fewer variables.",
            "use_columns",
        )
    names = distinct_names([each.name for each in variables])
    return tuple(Axis(name, tuple(each.labels)) for name, each in zip(names, variables, strict=True))
