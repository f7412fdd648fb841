"""The labels of a one-way table, read as the values 0, 1, 2… of a count."""

import re
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import UNNAMED_CATEGORIES, Axis, Table

MOST_VALUE = 100_000
"""The largest value that a binomial or Poisson table may list."""

_LABEL = re.compile(
    r"(?P<sign>≥|>=|>)?\s*(?P<value>\d+)(?:[.,]0*)?\s*(?P<or_more>\+|(?:or|and) (?:more|over|above|up))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Frequencies:
    """How often each of the values 0, 1, 2… was seen.

    is_open: the last class is “that or more”.
    first_numbered: the first category's value, if the categories were numbered in order and not read from labels.
    """

    counts: Floats
    is_open: bool
    first_numbered: int | None


def read_frequencies(table: Table, start: int | None) -> Frequencies:
    """The table's frequencies. With `start`, or with no labels of its own, its categories are numbered in order."""
    if not table.included.all():
        raise Refusal("The binomial and Poisson families need a table with no excluded category.", "family")
    labels = table.cell_labels
    if start is None and _has_default_labels(table):
        start = 0
    if start is None:
        values = np.array([_value(label) for label in labels])
    else:
        values = start + np.arange(len(labels), dtype=float)
    if values.max() > MOST_VALUE:
        raise Refusal(f"This family is fitted to values of at most {MOST_VALUE:,}.", "family")

    is_open = _has_open_class(labels, largest=int(values.argmax()))
    counts = np.bincount(values.astype(np.int64), table.counts).astype(float)
    if is_open and not counts[:-1].any():
        raise Refusal("Every observation is in the open class, so the mean cannot be estimated.", "family")
    return Frequencies(counts, is_open, first_numbered=start)


def _has_default_labels(table: Table) -> bool:
    numbers = tuple(str(index + 1) for index in range(len(table.cell_labels)))
    return table.axes[0] == Axis(UNNAMED_CATEGORIES, numbers)


def _value(label: str) -> float:
    """The least value of the class with this label."""
    match = _LABEL.fullmatch(label.strip())
    if match is None:
        raise Refusal(
            f"“{label}” is not a count such as 0, 3 or 5+. Give the first value, to number the categories in order.",
            "start",
        )
    value = float(match["value"])
    return value + 1 if match["sign"] == ">" else value


def _has_open_class(labels: tuple[str, ...], *, largest: int) -> bool:
    """Whether every label is a count, and the one at the index `largest` is open."""
    open_classes = []
    for index, label in enumerate(labels):
        match = _LABEL.fullmatch(label.strip())
        if match is None:
            return False
        if match["sign"] or match["or_more"]:
            open_classes.append(index)
    if any(index != largest for index in open_classes):
        raise Refusal("Only the largest class can be open, such as 5+.", "family")
    return bool(open_classes)
