"""Four categories: a tetrahedron, turned and projected on the plane."""

import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information import simplex
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Dash, Label, Line, Mark, Plot, Scale
from relentgui.scenes.views import short
from relentgui.scenes.views.flat import Flat

_UPRIGHT = np.array([[-1, 0.5**0.5, 0], [0, -(0.5**0.5), 1], [0, -(0.5**0.5), -1], [1, 0.5**0.5, 0]]) / 2
"""The diagonal of a 2 × 2 table is the top edge, so that independence is a saddle between the top and the bottom."""
_TANGENT = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]]) / 2
_RISE = np.linspace(-1, 1, 700)
_SPIN = np.arange(700) * math.pi * (3 - math.sqrt(5))
_SPHERE = np.stack([_RISE, np.sqrt(1 - _RISE**2) * np.cos(_SPIN), np.sqrt(1 - _RISE**2) * np.sin(_SPIN)], 1) @ _TANGENT
"""Directions within the simplex, spread evenly along a Fibonacci spiral."""


class Tetrahedron(Flat):
    """The simplex of four categories. `turn` about the upright axis and `tilt` toward the viewer are in degrees."""

    def __init__(self, labels: Sequence[str], turn: float, tilt: float) -> None:
        self._angles = turn, tilt
        a = math.radians(turn)
        b = math.radians(tilt)
        turning = np.array([[math.cos(a), 0, -math.sin(a)], [0, 1, 0], [math.sin(a), 0, math.cos(a)]])
        tilting = np.array([[1, 0, 0], [0, math.cos(b), math.sin(b)], [0, -math.sin(b), math.cos(b)]])
        corners = _UPRIGHT @ turning @ tilting
        super().__init__(labels, corners - (corners.max(axis=0) + corners.min(axis=0)) / 2)

    def independence(self, ink: Ink, label: str = "Independent tables") -> None:
        """The surface f_jk = a_j b_k of a 2 × 2 table, with its two families of straight lines."""
        steps = np.linspace(0, 1, 9)
        margins = np.stack([steps, 1 - steps], axis=1)
        mesh = np.einsum("aj,bk->abjk", margins, margins).reshape(9, 9, 4)
        x, y = self.place(mesh)
        self.marks.append(Area(_patches(x), _patches(y), ink=ink, opacity=0.13))
        ends = np.concatenate([mesh[:, ::8], mesh[::8].swapaxes(0, 1)])
        rulings = np.concatenate([ends, np.full((18, 1, 4), np.nan)], axis=1).reshape(-1, 4)
        self.marks.append(Line(*self.place(rulings), width=1, ink=ink, opacity=0.6, label=label))

    def _silhouettes(self, divergence: DivergenceFrom, levels: Floats) -> list[Floats]:
        directions = np.concatenate([_SPHERE, np.eye(4) - divergence.centre, _edge_points() - divergence.centre])
        surfaces, _ = divergence.crossings(directions, levels)
        return [self.hull(surface) for surface in surfaces]

    def field(
        self, divergence: DivergenceFrom, label: str, levels: Floats, top: float, peak: float | None = None
    ) -> None:
        """Nested shells, each seen in outline."""
        levels = levels[:4]
        for level, outline in zip(levels.tolist(), self._silhouettes(divergence, levels), strict=True):
            self.shape(outline, Ink.EXTRA, f"Shells of equal {label}", "solid", 0.1, 1)
            x, y = self.place(outline)
            shown = level if peak is None else peak - level
            at = (x - y).argmax()
            self.marks.append(Label(x[at], y[at], f"{shown:.3g}", nats=shown, ink=Ink.TEXT))

    def ball(
        self,
        divergence: DivergenceFrom,
        level: float,
        ink: Ink,
        label: str = "",
        dash: Dash = "solid",
        fill: float = 0.0,
    ) -> None:
        if np.isfinite(level):
            self.shape(self._silhouettes(divergence, np.array([level]))[0], ink, label, dash, fill, 1.4)

    def region(self, normals: Floats, ink: Ink, label: str = "") -> None:
        """A solid would hide what is inside it, so a region is shown by its part of the edges."""
        parts = []
        for edge in itertools.combinations(np.eye(4), 2):
            piece: Floats = np.array(edge)
            for normal in normals:
                piece = self.hull(simplex.clipped(piece, normal))
            parts += [piece, np.full(4, np.nan)]
        self.marks.append(Line(*self.place(np.vstack(parts)), width=8, ink=ink, opacity=0.4, label=label))

    def plot(self, title: str) -> Plot:
        behind, in_front = _cage(self.labels, *self._angles)
        x_axis = Scale(limits=(-0.58, 0.58), hidden=True)
        y_axis = Scale(limits=(-0.56, 0.56), hidden=True)
        return Plot(title, x_axis, y_axis, (*behind, *self.marks, *in_front, *self.front), isometric=True, tall=True)

    def cage(self) -> tuple[Sequence[Mark], Sequence[Mark]]:
        """The edges that are hidden, and then the others with the names of the corners."""
        # The face opposite a corner looks at the viewer when that corner lies behind the middle.
        faces_viewer = self.corners[:, 2] < self.corners[:, 2].mean()
        hidden_edges = []
        visible_edges = []
        for edge in itertools.combinations(range(4), 2):
            x, y, _ = self.corners[list(edge)].T
            if np.delete(faces_viewer, edge).any():
                visible_edges.append(Line(x, y, "solid", 2.2, ink=Ink.MUTED))
            else:
                hidden_edges.append(Line(x, y, "dashed", 1.2, ink=Ink.MUTED))
        names = [self._corner_name(index) for index in range(4)]
        return hidden_edges, [*visible_edges, *names]

    def _corner_name(self, index: int) -> Label:
        """A name goes on the side away from the edges that meet at its corner."""
        x, y, _ = self.corners[index].tolist()
        edges = self.corners[:, :2] - [x, y]
        lengths = np.maximum(np.hypot(*edges.T), 1e-9)
        right, up = (edges / lengths[:, None]).sum(axis=0).tolist()
        anchor_x = 0.5 + min(max(0.3 * right, -0.5), 0.5)
        anchor_y = -0.4 if up < 0 else 1.4
        return Label(x, y, short(self.labels[index]), (anchor_x, anchor_y), bold=True, ink=Ink.TEXT)


@functools.lru_cache(maxsize=1)
def _cage(labels: tuple[str, ...], turn: float, tilt: float) -> tuple[Sequence[Mark], Sequence[Mark]]:
    return Tetrahedron(labels, turn, tilt).cage()


@functools.cache
def _edge_points() -> Floats:
    """Rays toward the edges keep the creases of a shell that the faces cut off."""
    shares = np.linspace(0, 1, 21)[1:-1, None]
    return np.concatenate([shares * a + (1 - shares) * b for a, b in itertools.combinations(np.eye(4), 2)])


def _patches(mesh: Floats) -> Floats:
    """One coordinate of the four corners of each cell of a mesh, (cells, 4)."""
    return np.stack([mesh[:-1, :-1], mesh[1:, :-1], mesh[1:, 1:], mesh[:-1, 1:]], axis=-1).reshape(-1, 4)
