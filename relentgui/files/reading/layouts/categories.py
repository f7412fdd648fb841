"""Columns of labels become axes."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import ImportResult, quoted
from relentgui.files.reading.layouts.sheet_region import Field, first_seen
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


def combinations(columns: Sequence[Ints]) -> int:
    """How many different rows these columns make."""
    keys = np.zeros(len(columns[0]), dtype=np.int64)
    for cells in columns:
        if keys.max() + 1 == len(keys):
            break
        keys = np.unique(keys * (int(cells.max()) + 1) + cells, return_inverse=True)[1]
    return int(keys.max()) + 1


def plain_spelling(label: str) -> str:
    """A label without what is only its spelling: its case, a final full stop, or the .0 of a whole number."""
    return _bare(label).casefold()


def _bare(label: str) -> str:
    return re.sub(r"(?<=\d)\.0+$|(?<=\w)\.$", "", unicodedata.normalize("NFKC", label))


def merge_spellings(variables: list[Variable], result: ImportResult, *, listed: bool = False) -> list[Variable]:
    """The variables with one category for yes, Yes and YES, but not for A and a, nor for AaBb and aabb.

    In a `listed` table, whose rows are cells, two spellings that each have the same cell are meant to differ. Those
    that together fill the table exactly are one, however short.
    """
    result.effective_options["merge_spellings"] = "yes" if result.reading.merge_spellings else "no"
    if not result.reading.merge_spellings:
        return variables
    for place, each in enumerate(list(variables)):
        other_cells = math.prod(len(other.labels) for other in variables if other is not each)
        spellings = len(set(map(plain_spelling, each.labels)))
        fills_table = listed and other_cells > 1 and spellings * other_cells == len(each.keys)
        groups = _spelled_alike(each.labels, result, however_short=fills_table)
        twins = [[each.labels[key] for key in keys] for keys in groups if len(keys) > 1]
        if not twins or any(re.search("[a-z][A-Z]", label) for group in twins for label in group):
            continue
        merged = [*variables[:place], _merged(each, groups), *variables[place + 1 :]]
        if listed and _cells_listed(merged) < _cells_listed(variables):
            result.note(f"{quoted(twins[0])} are spelled almost alike, and are kept as different categories.")
            continue
        text = f"{quoted(twins[0])} are read as one category."
        if len(twins) > 1:
            text = f"{quoted(twins[0])} are read as one category, and so are others like them."
        result.note(text, {"Keep them apart": {"merge_spellings": "no"}})
        variables = merged
    return variables


def _spelled_alike(labels: list[str], result: ImportResult, *, however_short: bool) -> list[list[int]]:
    """The places of the labels, in groups that differ only in case."""
    groups: dict[str, list[int]] = {}
    plains = [plain_spelling(label) for label in labels]
    for key, (label, plain) in enumerate(zip(labels, plains, strict=True)):
        is_word = len(plain) > 2 or plain in ("no", "ja", "sí", "si") or plain.isdigit()
        groups.setdefault(plain if is_word or however_short else f" {_bare(label)}", []).append(key)
    if len(set(plains)) < len(groups):
        alike = next(plain for plain, uses in Counter(plains).items() if uses > 1)
        short = quoted([label for label, plain in zip(labels, plains, strict=True) if plain == alike])
        result.note(f"{short} are kept as different categories, as genotypes are. The Data pane can merge them.")
    return list(groups.values())


def _merged(original: Variable, groups: list[list[int]]) -> Variable:
    """Each group becomes one category, under its commonest spelling."""
    sizes = np.bincount(original.keys)
    new_keys = np.empty(len(original.labels), dtype=np.int32)
    for new_key, keys in enumerate(groups):
        new_keys[keys] = new_key
    labels = [original.labels[max(keys, key=sizes.__getitem__)] for keys in groups]
    return Variable(original.name, labels, new_keys[original.keys])


def _cells_listed(variables: list[Variable]) -> int:
    return combinations([each.keys for each in variables])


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
