"""What the segment, the triangle and the tetrahedron share: a distribution is a weighted mean of the corners."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.information import simplex
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Dash, Handle, Label, Line, Mark, Plot, Points, Symbol
from relentgui.scenes.views import Draggable, Move, View

_LEAST_SPAN = 0.15
"""The share of an edge under which a cloud of points hides behind the handles."""


class Flat(View):
    """A simplex drawn in the plane.

    `corners` are (m, m − 1) or (2, 2). The first two coordinates are those of the plot, and a third is depth.
    """

    def __init__(self, labels: Sequence[str], corners: Floats) -> None:
        super().__init__(labels)
        self.corners = corners
        self.front: list[Mark] = []
        """Points and their names, which go over the outline."""

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        """The x and y of distributions (..., m)."""
        return points @ self.corners[:, 0], points @ self.corners[:, 1]

    def locate(self, handle: str, x: float, y: float) -> Floats:
        """A handle keeps its depth."""
        position = self.draggable[handle].shares @ self.corners
        position[0] = x
        position[1] = y
        wanted = position[: self.size - 1]
        system = np.vstack([self.corners.T[: self.size - 1], np.ones(self.size)])
        return simplex.nearest_distribution(np.linalg.solve(system, [*wanted, 1.0]))

    def dot(self, shares: Floats, text: str, ink: Ink, symbol: Symbol = "circle") -> None:
        self.front.append(Points(*self.place(shares[None]), symbol, 12, (text,), ink=ink))

    def handle(self, name: str, shares: Floats, text: str, ink: Ink, move: Move, symbol: Symbol = "diamond") -> None:
        self.draggable[name] = Draggable(shares, move)
        x, y = self.place(shares)
        self.front.append(Handle(float(x), float(y), name, text, symbol, ink=ink))

    def path(self, points: Floats, ink: Ink, label: str = "", dash: Dash = "solid", width: float = 2.0) -> None:
        self.marks.append(Line(*self.place(points), dash, width, ink=ink, label=label))

    def cloud(
        self, points: Floats, ink: Ink, label: str = "", size: float | Numbers = 4.0, opacity: float = 0.5
    ) -> None:
        if len(points):
            self.marks.append(Points(*self.place(points), size=size, ink=ink, label=label, opacity=opacity))

    def trail(self, points: Floats, ink: Ink) -> None:
        self.cloud(points, ink, size=7.0, opacity=1.0)

    def close_up(self, points: Floats) -> Plot | None:
        """The picture so far, magnified around these distributions, if they are too close together to be seen."""
        x, y = self.place(points)
        span = float(max(np.ptp(x), np.ptp(y)))
        if not 1e-9 < span < _LEAST_SPAN:
            return None

        def around(places: Floats) -> tuple[float, float]:
            centre = float(places.mean())
            return centre - span / 1.5, centre + span / 1.5

        whole = self.plot("Close-up")
        marks = tuple(_in_close_up(mark) for mark in whole.marks if not isinstance(mark, Label))
        x_axis = replace(whole.x, limits=around(x))
        y_axis = replace(whole.y, limits=around(y)) if whole.isometric else whole.y
        return replace(whole, x=x_axis, y=y_axis, marks=marks, tall=False, wide=False)

    def hull(self, points: Floats) -> Floats:
        """Those of the points that outline them all on screen, in order."""
        return points[simplex.outline(points @ self.corners[:, :2])]

    def shape(self, outline: Floats, ink: Ink, label: str, dash: Dash, fill: float, width: float = 2.0) -> None:
        """A polygon. The legend shows its fill, or its edge if it has none."""
        if len(outline) and fill:
            self.marks.append(Area(*self.place(outline), ink=ink, opacity=fill, label=label))
        if len(outline) and width:
            closed = np.concatenate([outline, outline[:1]]) if len(outline) > 2 else outline
            self.path(closed, ink, "" if fill else label, dash, width)

    def region(self, normals: Floats, ink: Ink, label: str = "") -> None:
        vertices: Floats = np.eye(self.size)
        for normal in normals:
            vertices = self.hull(simplex.clipped(vertices, normal))
        # The edge of a half-plane is drawn by `plane`, and that of a wedge has to be drawn here.
        is_wedge = len(normals) > 1
        self.shape(vertices, ink, label, "solid", 0.16, 1 if is_wedge else 0)

    def plane(self, normal: Floats, ink: Ink, label: str = "", dash: Dash = "solid") -> None:
        if normal.any():
            outline = self.hull(simplex.section(np.eye(self.size), normal))
            self.shape(outline, ink, label, dash, fill=0.18 if self.size > 3 else 0.0)


def _in_close_up(mark: Mark) -> Mark:
    """A handle becomes a point, and only those are in the legend."""
    if isinstance(mark, Handle):
        return Points(np.array([mark.x]), np.array([mark.y]), mark.symbol, 13, ink=mark.ink, label=mark.text)
    return replace(mark, label="")
