"""Two categories: a segment, with curves above it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information import simplex
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Dash, Line, Plot, Points, Rule, Scale
from relentgui.scenes.views import short
from relentgui.scenes.views.flat import Flat

_FIRST = (1 - np.cos(np.linspace(0, np.pi, 401))) / 2
ALONG = np.stack([_FIRST, 1 - _FIRST], axis=1)
"""Distributions from one end to the other."""


class Segment(Flat):
    """The simplex of two categories. The upright axis is free to show a function along it."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels, np.array([[1.0, 0.0], [0.0, 0.0]]))
        self._label = ""
        self._top = 1.0
        self._information = False
        self._bands: list[Area] = []
        """Their heights run from 0 to 1, until `plot` knows the top of the axis."""

    def height(self, label: str, top: float, *, information: bool = True) -> None:
        """Say what the upright axis shows."""
        self._label = label
        self._top = top
        self._information = information

    def curve(
        self, divergence: DivergenceFrom, ink: Ink, label: str, dash: Dash = "solid", peak: float | None = None
    ) -> None:
        """A divergence along the segment. With a `peak`, it is shown subtracted from that."""
        heights = np.minimum(divergence.at(ALONG), 3 * self._top)
        self.marks.append(Line(_FIRST, heights if peak is None else peak - heights, dash, ink=ink, label=label))

    def stem(self, shares: Floats, height: float, ink: Ink) -> None:
        """Join a distribution to its value on a curve."""
        x = np.full(2, shares[0])
        y = np.array([0, min(height, 3 * self._top)])
        self.marks += [Line(x, y, "dotted", ink=ink), Points(x[1:], y[1:], size=10, ink=ink)]

    def field(
        self, divergence: DivergenceFrom, label: str, levels: Floats, top: float, peak: float | None = None
    ) -> None:
        self.height(label, top * 1.05)
        self.curve(divergence, Ink.TEXT, label, peak=peak)

    def path(self, points: Floats, ink: Ink, label: str = "", dash: Dash = "solid", width: float = 2.0) -> None:
        """Paths would lie on top of each other, so only the broad ones, which are families, are drawn."""
        if width > 2:
            super().path(points, ink, label, dash, 2 * width)

    def ball(
        self,
        divergence: DivergenceFrom,
        level: float,
        ink: Ink,
        label: str = "",
        dash: Dash = "solid",
        fill: float = 0.0,
    ) -> None:
        if fill:
            crossings, _ = divergence.crossings(np.array([[1.0, -1.0], [-1.0, 1.0]]), np.array([level]))
            self._band(crossings[0], ink, label, fill)

    def _band(self, ends: Floats, ink: Ink, label: str, fill: float) -> None:
        left = ends[:, 0].min()
        right = ends[:, 0].max()
        x = np.array([left, right, right, left])
        self._bands.append(Area(x, np.array([0.0, 0.0, 1.0, 1.0]), ink=ink, label=label, opacity=fill))

    def region(self, normals: Floats, ink: Ink, label: str = "") -> None:
        ends: Floats = np.eye(2)
        for normal in normals:
            ends = self.hull(simplex.clipped(ends, normal))
        if len(ends):
            self._band(ends, ink, label, fill=0.14)

    def plane(self, normal: Floats, ink: Ink, label: str = "", dash: Dash = "solid") -> None:
        cut = simplex.section(np.eye(2), normal)
        if normal.any() and len(cut):
            self.marks.append(Rule(float(cut[0, 0]), dash=dash, ink=ink, label=label))

    def plot(self, title: str) -> Plot:
        bands = [replace(band, y=band.y * self._top) for band in self._bands]
        base = Line(np.array([0.0, 1.0]), np.zeros(2), ink=Ink.MUTED)
        x = Scale(f"Share of “{short(self.labels[0])}”, against “{short(self.labels[1])}”", limits=(-0.04, 1.04))
        limits = -0.085 * self._top, self._top
        y = Scale(self._label, limits=limits, information=self._information, hidden=not self._label)
        return Plot(title, x, y, (*bands, base, *self.marks, *self.front), tall=True, wide=True)
