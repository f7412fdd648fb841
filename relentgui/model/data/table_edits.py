"""Edits of a table. Those of cells give a table. Those of its shape give a `Reshaping`, which options follow too."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Ints
from relentgui.model.data import table_steps as steps
from relentgui.model.data.datasets import MOST_CATEGORIES, MOST_TABLE_CELLS, Axis, Table, free_name


def with_counts(table: Table, counts: Mapping[int, float]) -> Table:
    """The table with new counts in some cells.

    `counts` is by place in `values.ravel()`. A cell that is given a count is no longer excluded.
    """
    values = table.values.astype(float)
    values.flat[list(counts)] = list(counts.values())
    return excluding(replace(table, values=values), np.array(list(counts), dtype=np.int64), excluded=False)


def excluding(table: Table, cells: Ints, *, excluded: bool = True) -> Table:
    """The table with these cells excluded as structural zeros, or included again."""
    mask = ~table.included
    mask.flat[cells] = excluded
    return replace(table, excluded=_or_none(mask))


def _or_none(excluded: Bools) -> Bools | None:
    if excluded.all():
        raise Refusal("That would exclude every cell.")
    return excluded if excluded.any() else None


def diagonal(table: Table) -> Ints:
    """The cells whose row and column have one label. Without shared labels, those of a square by position."""
    if len(table.axes) != 2:
        return np.zeros(0, dtype=np.int64)
    rows, columns = (axis.labels for axis in table.axes)
    places = {label: place for place, label in enumerate(columns)}
    pairs = [(row, places[label]) for row, label in enumerate(rows) if label in places]
    pairs = pairs or [(place, place) for place in range(len(rows)) if len(rows) == len(columns)]
    return np.array([row * len(columns) + column for row, column in pairs], dtype=np.int64)


def is_square(table: Table) -> bool:
    """Whether the table has two variables with the same categories."""
    return len(table.axes) == 2 and table.axes[0].labels == table.axes[1].labels


@dataclass(frozen=True, eq=False)
class Reshaping:
    """A change to the shape of a table.

    New axis i comes from the old axis `sources[i]`, and the other old axes are summed over.

    `places` gives, for each old axis, the new place of each category: −1 if it is dropped, and 0 if it is summed.
    `step` says the same by name, for a reload.
    """

    axes: tuple[Axis, ...]
    sources: tuple[int, ...]
    places: tuple[Ints, ...]
    step: steps.ShapeStep | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the new table."""
        return tuple(len(axis.labels) for axis in self.axes)

    def targets(self) -> Ints:
        """For each old cell, in the order of `ravel`, its new cell, or −1."""
        strides = {source: math.prod(self.shape[i + 1 :]) for i, source in enumerate(self.sources)}
        target = np.zeros((), dtype=np.int64)
        dropped = np.zeros((), dtype=bool)
        for old, places in enumerate(self.places):
            target = target[..., None] + places * strides.get(old, 0)
            dropped = dropped[..., None] | (places < 0)
        return np.where(dropped, -1, target).ravel()

    def applied(self, table: Table) -> Table:
        """The reshaped table.

        A merged cell that lacks one of its parts is excluded. A sum over an axis takes the cells that there are.
        """
        size = math.prod(self.shape)
        if size > MOST_TABLE_CELLS or max(self.shape) > MOST_CATEGORIES:
            raise Refusal(f"A table can have {MOST_TABLE_CELLS:,} cells, and {MOST_CATEGORIES:,} categories an axis.")
        targets = self.targets() + 1

        def gathered(cells: np.ndarray) -> np.ndarray:
            return np.bincount(targets, cells.ravel(), size + 1)[1:].reshape(self.shape)

        excluded = gathered(~table.included) > 0
        if len(self.sources) < len(self.places):
            excluded &= gathered(table.included) == 0
        values = np.where(excluded, gathered(table.values), gathered(table.unscaled_counts))
        design = None if table.design is None else table.design.regrouped(targets - 1)
        return replace(table, axes=self.axes, values=values, excluded=_or_none(excluded), design=design)


def _same_places(table: Table) -> tuple[Ints, ...]:
    return tuple(map(np.arange, table.values.shape))


def _regrouped(
    table: Table, along: Collection[int], groups: Sequence[tuple[str, Sequence[int]]], step: steps.CategoryStep
) -> Reshaping:
    """The axes `along`, which have the same labels, get one category a group: its label, and its old categories."""
    if not groups:
        raise Refusal("A variable needs at least one category.")
    labels = tuple(_named(label) for label, _ in groups)
    axes = list(table.axes)
    places = list(_same_places(table))
    old_places = [old for _, members in groups for old in members]
    new_places = [new for new, (_, members) in enumerate(groups) for _ in members]
    for axis in along:
        axes[axis] = Axis(axes[axis].name, labels)
        places[axis] = np.full(len(places[axis]), -1)
        places[axis][old_places] = new_places
    return Reshaping(tuple(axes), tuple(range(len(axes))), tuple(places), step)


def _named(text: str) -> str:
    if not text.strip():
        raise Refusal("A label cannot be blank.")
    return " ".join(text.split()) if "\n" in text else text.strip()


def _singles(table: Table, along: Sequence[int]) -> list[tuple[str, Sequence[int]]]:
    return [(label, [place]) for place, label in enumerate(table.axes[along[0]].labels)]


def _names(table: Table, axes: Iterable[int]) -> tuple[str, ...]:
    return tuple(table.axes[axis].name for axis in axes)


def _labels(table: Table, axis: int, places: Iterable[int]) -> tuple[str, ...]:
    return tuple(table.axes[axis].labels[place] for place in places)


def renaming(table: Table, along: Sequence[int], place: int, label: str) -> Reshaping:
    """Give one category a new label."""
    groups = _singles(table, along)
    step = steps.RenameCategory(_names(table, along), groups[place][0], _named(label))
    groups[place] = label, [place]
    return _regrouped(table, along, groups, step)


def adding(table: Table, along: Sequence[int], label: str = "") -> Reshaping:
    """A last category, with counts of 0. Without a label, numbered categories get the next number."""
    labels = table.axes[along[0]].labels
    if not label:
        are_numbered = all(each.isdecimal() and len(each) < 16 for each in labels)
        label = free_name(str(int(labels[-1]) + 1) if are_numbered else "New", set(labels))
    step = steps.AddCategory(_names(table, along), label)
    return _regrouped(table, along, [*_singles(table, along), (label, [])], step)


def dropping(table: Table, along: Sequence[int], chosen: Collection[int]) -> Reshaping:
    """Take out the chosen categories."""
    groups = [each for place, each in enumerate(_singles(table, along)) if place not in chosen]
    step = steps.DropCategories(_names(table, along), _labels(table, along[0], sorted(chosen)))
    return _regrouped(table, along, groups, step)


def merging(table: Table, along: Sequence[int], chosen: Collection[int], label: str = "") -> Reshaping:
    """Coarse-graining. The merged category stands where its first member stood, and by default is named after them."""
    groups = _singles(table, along)
    members = sorted(chosen)
    names = _labels(table, along[0], members)
    if not label:
        joined = " + ".join(names) if len(names) <= 4 else f"{names[0]} and {len(names) - 1:,} others"
        label = free_name(joined, {each for each, _ in groups})
    groups[members[0]] = label, members
    kept = [group for place, group in enumerate(groups) if place == members[0] or place not in chosen]
    return _regrouped(table, along, kept, steps.MergeCategories(_names(table, along), names, label))


def ordering(table: Table, along: Sequence[int], order: Sequence[int]) -> Reshaping:
    """Put the categories in this order of their present places."""
    groups = _singles(table, along)
    step = steps.Reorder(_names(table, along), _labels(table, along[0], order))
    return _regrouped(table, along, [groups[place] for place in order], step)


def stepped(size: int, chosen: Collection[int], direction: int) -> list[int]:
    """The order after the chosen categories move one place up (−1) or down (1), as far as they can."""
    order = list(range(size))[::-direction]
    for place in range(1, size):
        if order[place] in chosen and order[place - 1] not in chosen:
            order[place - 1 : place + 1] = order[place], order[place - 1]
    return order[::-direction]


def renaming_axis(table: Table, axis: int, name: str) -> Reshaping:
    """Give a variable a new name."""
    axes = list(table.axes)
    axes[axis] = replace(axes[axis], name=_named(name))
    if len({each.name for each in axes}) < len(axes):
        raise Refusal(f"“{axes[axis].name}” names two variables. Give each its own name.")
    step = steps.RenameVariable(table.axes[axis].name, axes[axis].name)
    return Reshaping(tuple(axes), tuple(range(len(axes))), _same_places(table), step)


def transposing(table: Table) -> Reshaping:
    """The last variable becomes the first, so each in turn comes to head the columns."""
    return permuting(table, (len(table.axes) - 1, *range(len(table.axes) - 1)))


def permuting(table: Table, order: Sequence[int]) -> Reshaping:
    """Put the variables in this order of their present places."""
    axes = tuple(table.axes[source] for source in order)
    return Reshaping(axes, tuple(order), _same_places(table), steps.Transpose(_names(table, order)))


def summing(table: Table, axis: int, chosen: Collection[int] | None = None) -> Reshaping:
    """Take an axis out by summing over it, or over the `chosen` categories. With one of them this is a slice."""
    sources = tuple(other for other in range(len(table.axes)) if other != axis)
    if not sources:
        raise Refusal("A table needs at least one variable.")
    places = list(_same_places(table))
    places[axis] = np.array([0 if chosen is None or place in chosen else -1 for place in range(len(places[axis]))])
    name = table.axes[axis].name
    step = steps.SumOver(name) if chosen is None else steps.Slice(name, _labels(table, axis, sorted(chosen)))
    return Reshaping(tuple(table.axes[source] for source in sources), sources, tuple(places), step)
