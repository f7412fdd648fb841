"""The simplex in which a scene plays: the table's cells or groups of them, and the options read in those terms."""

from functools import cached_property
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information import simplex
from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData, OptionSet, Stored
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Symbol
from relentgui.scenes.cells import cells_of, exact_entries
from relentgui.scenes.options import USUAL_N, two_way
from relentgui.scenes.views import Changes, View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.tetrahedron import Tetrahedron
from relentgui.scenes.views.triangle import Triangle

MOST_ENUMERATED = 70_000
"""The most numbers in a lattice of types that a frame sums exactly: n = 214 for three categories."""


def simplex_view(labels: tuple[str, ...], turn: float, tilt: float) -> View:
    """The simplex of these categories, or bars if they are more than four."""
    if len(labels) == 2:
        return Segment(labels)
    if len(labels) == 3:
        return Triangle(labels)
    if len(labels) == 4:
        return Tetrahedron(labels, turn, tilt)
    return BarChart(labels)


def entries(labels: tuple[str, ...], shares: Floats) -> dict[str, str]:
    """A dragged distribution as it is stored: to four digits, which is finer than a pixel."""
    return {label: f"{share:.4g}" for label, share in zip(labels, shares.tolist(), strict=True)}


class SceneState:
    """The table and the options of a scene, in terms of the categories on show.

    Distributions come out summed over groups, and go back with the proportions within each group kept.
    """

    def __init__(self, table: Table | None, options: OptionSet, level: float) -> None:
        self.table = table
        self.options = options
        self.level = level
        self.cells = cells_of(AvailableData(table))
        self._values = vars(options)
        kept = np.flatnonzero(self.cells.included).tolist()
        self.grouped = self._values.get("view") == "groups"
        name_of_cell = self._values["groups"] if self.grouped else self.cells.labels
        names = [name_of_cell[cell] for cell in kept]
        places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        if self.grouped and len(places) not in (2, 3):
            raise Refusal(f"Groups: A triangle needs three groups, and these are {len(places)}.", "groups")
        self.labels = tuple(places)
        self.size = len(places)
        self._groups: Ints = np.array([places[name] for name in names])
        self.counts = self._summed(self.cells.counts)
        self.observed = simplex.normalised(self.counts)
        self.n = None if table and not table.has_sample_size else float(self.counts.sum())

    @cached_property
    def view(self) -> View:
        """The view on which the scene draws."""
        if self._values["view"] == "bars":
            return BarChart(self.labels)
        return simplex_view(self.labels, self._values["turn"], self._values["tilt"])

    @property
    def shape(self) -> tuple[int, int] | None:
        """The shape of a two-way table whose cells are all on show, one by one."""
        return None if self.grouped else two_way(AvailableData(self.table))

    @property
    def sample_size(self) -> int:
        """The option `n` if the scene has one and it is given, else that of the table."""
        return int(self._values.get("n") or max(1, round(self.n or USUAL_N)))

    @property
    def moved(self) -> bool:
        """Whether the data point has left the table's counts."""
        return self._values.get("data") is not None

    @property
    def data(self) -> Floats:
        """The data point f, moved or not."""
        return self.shares("data")

    def is_given(self, name: str) -> bool:
        """Whether the user typed or dragged this option."""
        return self.options.is_given(self._name(name))

    def _name(self, name: str) -> str:
        """The option that is in use: the one named, or its spare."""
        return f"spare_{name}" if not self.cells.whole and f"spare_{name}" in self._values else name

    def _summed(self, values: Floats) -> Floats:
        return simplex.group_totals(values[self.cells.included], self._groups)

    def _by_cell(self, name: str) -> Any:
        value = self._values[self._name(name)]
        return simplex.normalised(self.cells.counts) if value is None else value

    def ungrouped(self, name: str) -> Floats:
        """A distribution over the cells, before any grouping."""
        return simplex.normalised(self._by_cell(name)[self.cells.included])

    def shares(self, name: str) -> Floats:
        """The distribution of an option, over the categories on show."""
        return simplex.normalised(self._summed(self._by_cell(name)))

    def rows(self, name: str) -> list[Floats]:
        """The distributions of an option that holds several."""
        return [simplex.normalised(self._summed(row)) for row in self._by_cell(name)]

    def numbers(self, name: str) -> Floats:
        """A number for each cell, averaged within groups."""
        return self._summed(self._by_cell(name)) / np.bincount(self._groups)

    def _lifted(self, old: Floats, shares: Floats) -> dict[str, str]:
        """A distribution over the cells as it is stored, once its groups are scaled to these shares."""
        included = self.cells.included
        included_mass = old[included].sum() or 1.0
        new = old.copy()
        new[included] = simplex.with_totals(old[included], self._groups, shares) * included_mass
        return entries(self.cells.labels, new)

    def change(self, name: str, stored: "Stored | None") -> dict[str, "Stored | None"]:
        """The change that stores a value in an option."""
        options = type(self.options)
        return {options.slot(getattr(options, self._name(name))): stored}

    def store(self, name: str, shares: Floats) -> Changes:
        """The change that moves the distribution of an option to these shares."""
        return self.change(name, self._lifted(self._by_cell(name), shares))

    def store_row(self, name: str, index: int, shares: Floats) -> Changes:
        """The change that moves one of an option's distributions, and keeps the others exactly."""
        rows = self._by_cell(name)
        stored = [exact_entries(self.cells.labels, row) for row in rows]
        stored[index] = self._lifted(rows[index], shares)
        return self.change(name, stored)

    def store_numbers(self, name: str, numbers: Floats) -> Changes:
        """The change that gives each cell the number of its group."""
        new = self._by_cell(name).copy()
        new[self.cells.included] = numbers[self._groups]
        return self.change(name, exact_entries(self.cells.labels, new))

    def hold(self, name: str, text: str, ink: Ink, symbol: Symbol = "diamond") -> None:
        """Put the distribution of an option on the view, as a handle."""
        self.view.handle(name, self.shares(name), text, ink, lambda shares: self.store(name, shares), symbol)

    def hold_data(self) -> None:
        """The data as a handle. Once it is moved, a ring stays on the table's own counts."""
        if self.moved:
            self.view.dot(self.observed, "counts", Ink.DATA, "ring")
        self.view.handle("data", self.data, "data f", Ink.DATA, lambda shares: self.store("data", shares), "circle")
