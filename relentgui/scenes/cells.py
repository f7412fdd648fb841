"""The categories that a scene works on, and the options that hold one entry for each."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import typed
from relentgui.model.options import AvailableData, Grouping, PerCategory, Stored, Vector, Vectors
from relentgui.model.options.features import positions

MOST_CELLS = 1000
"""A table with more is pooled into three groups, which keeps every frame quick."""

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Cells:
    """The cells of a table, in one row.

    `whole` cells are those of the table itself, and not a pooling of them or a stand-in.
    """

    labels: tuple[str, ...]
    counts: Floats
    included: Bools
    whole: bool


STAND_IN = Cells(("A", "B", "C"), np.array([12.0, 5.0, 3.0]), np.ones(3, dtype=bool), whole=False)
_CELLS_BY_TABLE: WeakKeyDictionary[Table, Cells] = WeakKeyDictionary()


def cells_of(available: AvailableData) -> Cells:
    """The cells that scenes show: the table's own, a pooling of them, or a stand-in where there is no table."""
    table = available.dataset
    if not isinstance(table, Table):
        return STAND_IN
    if table not in _CELLS_BY_TABLE:
        _CELLS_BY_TABLE[table] = _table_cells(table)
    return _CELLS_BY_TABLE[table]


def _table_cells(table: Table) -> Cells:
    counts = table.counts.ravel()
    if table.values.size <= MOST_CELLS:
        return Cells(table.cell_labels, counts, table.included.ravel(), whole=True)
    names, starts = thirds(table)
    return Cells(names, np.add.reduceat(counts, starts), np.ones(3, dtype=bool), whole=False)


def exact_entries(labels: tuple[str, ...], numbers: Floats) -> dict[str, str]:
    """A number for each category as it is stored, with no rounding."""
    return {label: typed(number) for label, number in zip(labels, numbers.tolist(), strict=True)}


def thirds(table: Table) -> tuple[tuple[str, ...], Ints]:
    """The names and first cells of three runs of cells, cut between levels of the first variable if it has three."""
    shape = table.values.shape
    depth = 1
    while depth < len(shape) and np.prod(shape[:depth]) < 3:
        depth += 1
    count = int(np.prod(shape[:depth]))
    cuts = [count * third // 3 for third in range(4)]

    def name(place: int) -> str:
        indices = np.unravel_index(place, shape[:depth])
        return " · ".join(axis.labels[index] for axis, index in zip(table.axes, indices, strict=False))

    def run_name(first: int, last: int) -> str:
        if last == first:
            return name(first)
        if last == first + 1:
            return f"{name(first)} or {name(last)}"
        return f"{name(first)} to {name(last)}"

    names = tuple(run_name(cuts[third], max(cuts[third + 1] - 1, 0)) for third in range(3))
    return names, np.array(cuts[:3]) * (table.values.size // count)


class _OverCells(PerCategory[T]):
    def categories(self, available: AvailableData) -> tuple[str, ...]:
        return cells_of(available).labels


class CellVector(_OverCells[Floats | None], Vector):
    """A number for each cell."""


class CellVectors(_OverCells[tuple[Floats, ...]], Vectors):
    """Several rows with a number for each cell."""


class FromCounts(CellVector):
    """A point that starts on the counts. It reads as None until it is moved."""

    def or_default(self, stored: "Stored | None", available: AvailableData) -> "Stored | None":
        cells = cells_of(available)
        return stored or exact_entries(cells.labels, cells.counts)

    def read(self, stored: "Stored | None", available: AvailableData) -> Floats | None:
        return super().read(stored, available) if stored else None


class FromLabels(CellVector):
    """A feature that starts on the labels if they are numbers, and else on 1, 2, 3…"""

    def or_default(self, stored: "Stored | None", available: AvailableData) -> "Stored | None":
        labels = self.categories(available)
        return stored or exact_entries(labels, positions(labels))


class Groups(_OverCells[tuple[str, ...] | None], Grouping):
    """The name of each cell's group. The groups start as three runs of cells."""

    def or_default(self, stored: "Stored | None", available: AvailableData) -> "Stored | None":
        labels = self.categories(available)
        if stored or len(labels) <= 3 or not isinstance(available.dataset, Table):
            return stored or {label: label for label in labels}
        names, starts = thirds(available.dataset)
        places = np.searchsorted(starts, np.arange(len(labels)), side="right") - 1
        return {label: names[place] for label, place in zip(labels, places.tolist(), strict=True)}


def with_spare(option: Vector | Vectors, **settings: Any) -> tuple[Any, Any]:
    """An option that Test shares, and the spare that takes its place when the cells are not those that Test sees."""
    kind = CellVectors if option.repeats else CellVector
    given = {member.name: getattr(option, member.name) for member in fields(kind) if member.init} | settings
    whole: Mapping[str, Any] = {"applies": lambda available: cells_of(available).whole}
    spare: Mapping[str, Any] = {
        "applies": lambda available: not cells_of(available).whole,
        "shared": f"scene.{option.shared}",
    }
    return kind(**{**given, **whole}), kind(**{**given, **spare})
