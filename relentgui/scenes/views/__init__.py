"""Ways to see a simplex. A scene tells a view what to show, in distributions, and the view makes the marks."""

from collections.abc import Callable, Mapping, Sequence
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


class View:
    """The sketch of one picture. A view leaves out what it has no way to show, as bars do a region."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels, self.size = tuple(labels), len(labels)
        self.marks: list[Mark] = []
        self.held: dict[str, tuple[Floats, Move]] = {}

    def plot(self, title: str) -> Plot:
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
        held = self.held.get(handle.partition(":")[0])
        return held[1](self.locate(handle, x, y)) if held else {}

    def path(self, points: Floats, ink: Ink, label: str = "", dash: Dash = "solid", width: float = 2.0) -> None:
        """A curve through distributions (k, m)."""

    def cloud(
        self, points: Floats, ink: Ink, label: str = "", size: float | Numbers = 4.0, opacity: float = 0.5
    ) -> None:
        """Many distributions (k, m)."""

    def trail(self, points: Floats, ink: Ink) -> None:
        """Distributions (k, m) that were passed on the way."""

    def field(self, bowl: DivergenceFrom, label: str, levels: Floats, top: float, peak: float | None = None) -> None:
        """A bowl from 0 to `top`, with its level sets. With a `peak`, what is shown is the peak less the bowl."""

    def ball(
        self, bowl: DivergenceFrom, level: float, ink: Ink, label: str = "", dash: Dash = "solid", fill: float = 0.0
    ) -> None:
        """The set where a bowl is at most `level`."""

    def region(self, normals: Floats, ink: Ink, label: str = "") -> None:
        """The set where normal·f ≥ 0 for each of the normals (k, m)."""

    def plane(self, normal: Floats, ink: Ink, label: str = "", dash: Dash = "solid") -> None:
        """The set where normal·f = 0."""


def short(label: str, most: int = 26) -> str:
    return label if len(label) <= most else f"{label[: most // 2]}…{label[1 - most // 2 :]}"
