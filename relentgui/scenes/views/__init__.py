"""Ways to see a simplex. A scene tells a view what to show, in distributions, and the view makes the marks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.options import Stored
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Dash, Mark, Plot, Symbol

Changes: TypeAlias = Mapping[str, "Stored | None"]
"""New values of a dataset's slots."""

Move: TypeAlias = Callable[[Floats], Changes]
"""What it means to drag a handle to a distribution."""


@dataclass(frozen=True, eq=False)
class Draggable:
    """Where a handle is, and what it means to move it."""

    shares: Floats
    move: Move


class View:
    """The sketch of one picture. A view leaves out what it has no way to show, as bars do a region."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = tuple(labels)
        self.size = len(labels)
        self.marks: list[Mark] = []
        self.draggable: dict[str, Draggable] = {}

    def plot(self, title: str) -> Plot:
        """All that was drawn, as a plot."""
        raise NotImplementedError

    def locate(self, handle: str, x: float, y: float) -> Floats:
        """The distribution that a handle stands for once it is dragged to (x, y)."""
        raise NotImplementedError

    def dot(self, shares: Floats, text: str, ink: Ink, symbol: Symbol = "circle") -> None:
        """A distribution that follows from the others."""
        raise NotImplementedError

    def handle(self, name: str, shares: Floats, text: str, ink: Ink, move: Move, symbol: Symbol = "diamond") -> None:
        """A distribution that can be dragged."""
        raise NotImplementedError

    def drag(self, handle: str, x: float, y: float) -> Changes:
        """The changes that put a handle at (x, y). The handle of one bar is named `name:index`."""
        name, _, _ = handle.partition(":")
        if name not in self.draggable:
            return {}
        return self.draggable[name].move(self.locate(handle, x, y))

    def path(self, points: Floats, ink: Ink, label: str = "", dash: Dash = "solid", width: float = 2.0) -> None:
        """A curve through distributions (k, m)."""

    def cloud(
        self, points: Floats, ink: Ink, label: str = "", size: float | Numbers = 4.0, opacity: float = 0.5
    ) -> None:
        """Many distributions (k, m)."""

    def trail(self, points: Floats, ink: Ink) -> None:
        """Distributions (k, m) that were passed on the way."""

    def field(
        self, divergence: DivergenceFrom, label: str, levels: Floats, top: float, peak: float | None = None
    ) -> None:
        """A divergence from 0 to `top`, with its level sets. With a `peak`, it is shown subtracted from that."""

    def ball(
        self,
        divergence: DivergenceFrom,
        level: float,
        ink: Ink,
        label: str = "",
        dash: Dash = "solid",
        fill: float = 0.0,
    ) -> None:
        """The set where a divergence is at most `level`."""

    def region(self, normals: Floats, ink: Ink, label: str = "") -> None:
        """The set where normal·f ≥ 0 for each of the normals (k, m)."""

    def plane(self, normal: Floats, ink: Ink, label: str = "", dash: Dash = "solid") -> None:
        """The set where normal·f = 0."""


def short(label: str, most: int = 26) -> str:
    """A label with its middle cut out if it has more than `most` characters."""
    return label if len(label) <= most else f"{label[: most // 2]}…{label[1 - most // 2 :]}"
