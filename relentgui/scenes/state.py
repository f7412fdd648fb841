"""The simplex in which a scene plays: the table's cells or groups of them, and the options read in those terms."""

from functools import cached_property
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information import simplex
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import typed
from relentgui.model.options import AvailableData, Choice, IntegerOption, OptionSet, RealOption, Stored
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Symbol
from relentgui.scenes.cells import CellVector, FromCounts, FromLabels, Groups, cells_of
from relentgui.scenes.views import Changes, View
from relentgui.scenes.views.bars import BarChart
from relentgui.scenes.views.segment import Segment
from relentgui.scenes.views.tetrahedron import Tetrahedron
from relentgui.scenes.views.triangle import Triangle

USUAL_N = 20
"""The sample size of a scene that needs one, when the table holds only proportions."""

MOST_ENUMERATED = 70_000
"""The most numbers in a lattice of types that a frame sums exactly: n = 214 for three categories."""


def two_way(available: AvailableData) -> tuple[int, int] | None:
    """The shape of a two-way table whose cells can all be on the stage."""
    cells, table = cells_of(available), available.dataset
    if not (isinstance(table, Table) and cells.whole and cells.included.all() and table.values.ndim == 2):
        return None
    rows, columns = table.values.shape
    return (rows, columns) if min(rows, columns) > 1 else None


def views(available: AvailableData) -> dict[str, str]:
    size = int(cells_of(available).included.sum())
    shape = {2: "Segment", 3: "Triangle", 4: "Tetrahedron"}.get(size)
    offered = {shape.lower(): shape} if shape else {}
    return offered | ({"groups": "Triangle of groups"} if size > 3 else {}) | {"bars": "Bars"}


def view_option(bars_first: bool = False) -> Choice:
    """With `bars_first`, categories that no simplex can show start as bars and not as groups."""

    def offered(available: AvailableData) -> dict[str, str]:
        found = views(available)
        return dict(reversed(found.items())) if bars_first and next(iter(found)) == "groups" else found

    return Choice("View", offered, help="How the distributions are drawn.", shared="scene.view")


def groups_option() -> Groups:
    text = "Give the same name to the categories of one group. Three groups make a triangle."
    return Groups("Groups", help=text, shared="scene.groups", when={"view": ("groups",)})


def angle_options(**when: tuple[str, ...]) -> tuple[RealOption[float], RealOption[float]]:
    text = "In degrees. Dragging the background does the same."
    settings: dict[str, Any] = {"help": text, "when": when or {"view": ("tetrahedron",)}, "minor": True}
    return (
        RealOption("Turn", 25.0, -180, 180, slider=(-180, 180), shared="scene.turn", **settings),
        RealOption("Tilt", 15.0, -90, 90, slider=(-90, 90), shared="scene.tilt", **settings),
    )


def data_option(**settings: Any) -> FromCounts:
    text = "What if the data were these? The table keeps its counts, and Reset goes back to them."
    return FromCounts("Data f", help=text, shared="scene.data", distribution=True, **settings)


def feature_option(**settings: Any) -> CellVector:
    text = "A number for each category, such as the face of a die."
    return FromLabels("Feature a", help=text, shared="scene.feature", **settings)


def size_option() -> IntegerOption[int | None]:
    text = "The number of observations in a sample. Left blank, it is that of the table."
    return IntegerOption(
        "n",
        None,
        1,
        1e15,
        slider=(1, 1000),
        logarithmic=True,
        blank="the data’s",
        rest=USUAL_N,
        help=text,
        shared="scene.n",
    )


class SceneOptions(OptionSet, prefix="scene"):
    view = view_option()
    turn, tilt = angle_options()
    groups = groups_option()


class BarsFirstOptions(OptionSet, prefix="scene"):
    """For a scene whose figures are about the table itself, which groups would change."""

    view = view_option(bars_first=True)
    turn, tilt = angle_options()
    groups = groups_option()


def simplex_view(labels: tuple[str, ...], turn: float, tilt: float) -> View:
    if len(labels) == 4:
        return Tetrahedron(labels, turn, tilt)
    return Segment(labels) if len(labels) == 2 else Triangle(labels) if len(labels) == 3 else BarChart(labels)


def entries(labels: tuple[str, ...], shares: Floats) -> dict[str, str]:
    """A dragged distribution as it is stored: to four digits, which is finer than a pixel."""
    return {label: f"{share:.4g}" for label, share in zip(labels, shares.tolist(), strict=True)}


class SceneState:
    """Distributions come out summed over groups, and go back with the proportions within each group kept."""

    def __init__(self, table: Table | None, options: OptionSet, level: float) -> None:
        self.table, self.options, self.level = table, options, level
        self.cells = cells_of(AvailableData(table))
        self._values = vars(options)
        kept = np.flatnonzero(self.cells.included).tolist()
        self.grouped = self._values.get("view") == "groups"
        names = [(self._values["groups"] if self.grouped else self.cells.labels)[cell] for cell in kept]
        places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        if self.grouped and len(places) not in (2, 3):
            raise Refusal(f"Groups: A triangle needs three groups, and these are {len(places)}.", "groups")
        self.labels, self.size = tuple(places), len(places)
        self._groups: Ints = np.array([places[name] for name in names])
        self.counts = self._summed(self.cells.counts)
        self.observed = simplex.normalised(self.counts)
        self.n = None if table and table.measure == "proportions" else float(self.counts.sum())

    @cached_property
    def view(self) -> View:
        if self._values["view"] == "bars":
            return BarChart(self.labels)
        return simplex_view(self.labels, self._values["turn"], self._values["tilt"])

    @property
    def shape(self) -> tuple[int, int] | None:
        """That of a two-way table whose cells are all on the stage, one by one."""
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
        return self.shares("data")

    def _name(self, name: str) -> str:
        return f"spare_{name}" if not self.cells.whole and f"spare_{name}" in self._values else name

    def _summed(self, values: Floats) -> Floats:
        return simplex.group_totals(values[self.cells.included], self._groups)

    def _by_cell(self, name: str) -> Any:
        value = self._values[self._name(name)]
        return simplex.normalised(self.cells.counts) if value is None else value

    def fine(self, name: str) -> Floats:
        """A distribution over the cells, before any grouping."""
        return simplex.normalised(self._by_cell(name)[self.cells.included])

    def shares(self, name: str) -> Floats:
        return simplex.normalised(self._summed(self._by_cell(name)))

    def rows(self, name: str) -> list[Floats]:
        return [simplex.normalised(self._summed(row)) for row in self._by_cell(name)]

    def numbers(self, name: str) -> Floats:
        """A number for each cell, averaged within groups."""
        return self._summed(self._by_cell(name)) / np.bincount(self._groups)

    def _lifted(self, old: Floats, shares: Floats) -> dict[str, str]:
        new, included = old.copy(), self.cells.included
        new[included] = simplex.with_totals(old[included], self._groups, shares) * (old[included].sum() or 1.0)
        return entries(self.cells.labels, new)

    def change(self, name: str, stored: "Stored | None") -> dict[str, "Stored | None"]:
        options = type(self.options)
        return {options.slot(getattr(options, self._name(name))): stored}

    def store(self, name: str, shares: Floats) -> Changes:
        return self.change(name, self._lifted(self._by_cell(name), shares))

    def store_row(self, name: str, index: int, shares: Floats) -> Changes:
        rows = enumerate(self._by_cell(name))
        labels = self.cells.labels
        exact = [dict(zip(labels, map(typed, row.tolist()), strict=True)) for _, row in rows]
        exact[index] = self._lifted(self._by_cell(name)[index], shares)
        return self.change(name, exact)

    def store_numbers(self, name: str, numbers: Floats) -> Changes:
        new = self._by_cell(name).copy()
        new[self.cells.included] = numbers[self._groups]
        return self.change(name, dict(zip(self.cells.labels, map(typed, new.tolist()), strict=True)))

    def hold(self, name: str, text: str, ink: Ink, symbol: Symbol = "diamond") -> None:
        """Put the distribution of an option on the view, as a handle."""
        self.view.handle(name, self.shares(name), text, ink, lambda shares: self.store(name, shares), symbol)

    def hold_data(self) -> None:
        """The data as a handle. Once it is moved, a ring stays on the table's own counts."""
        if self.moved:
            self.view.dot(self.observed, "counts", Ink.DATA, "ring")
        self.view.handle("data", self.data, "data f", Ink.DATA, lambda shares: self.store("data", shares), "circle")
