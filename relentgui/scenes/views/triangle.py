"""Three categories, or three groups of them: the triangle."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.information import triangle
from relentgui.maths.information.simplex import DivergenceFrom
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Dash, Heat, Label, Line, Plot, Scale, Shading
from relentgui.scenes.views import short
from relentgui.scenes.views.flat import Flat

PIXELS = 232
"""The width of a field. The outline covers its stepped edge."""

_LABEL_ROOM = 0.06
_OUTLINE = Line(triangle.CORNERS[[0, 1, 2, 0], 0], triangle.CORNERS[[0, 1, 2, 0], 1], width=2.4, ink=Ink.MUTED)
_ANCHORS = (0.5, -0.6), (0.15, 1.6), (0.85, 1.6)
_SCALES = Scale(limits=(-0.06, 1.06), hidden=True), Scale(limits=(-0.075, 0.94), hidden=True)


class Triangle(Flat):
    """The simplex of three categories."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels, triangle.CORNERS)

    def heat(self, values: Floats, shading: Shading) -> None:
        """Shade the triangle by a value at each pixel."""
        self.marks.append(Heat(values, shading, 0, 1, 0, triangle.HEIGHT, smooth=True))

    def field(
        self, divergence: DivergenceFrom, label: str, levels: Floats, top: float, peak: float | None = None
    ) -> None:
        values = triangle.field(divergence, PIXELS)
        self.heat(values if peak is None else peak - values, Shading(0, top, label, information=True))
        if divergence.kind != "reverse" and not divergence.centre.all():
            # The field is infinite off the edge that holds its centre, so it has no level curves.
            return
        curves, inside = triangle.level_curves(divergence, levels)
        # The first point that an edge cuts off is kept, so that a curve runs right up to the edge.
        drawn = inside.copy()
        drawn[:, 1:] |= inside[:, :-1]
        drawn[:, :-1] |= inside[:, 1:]
        x, y = np.full((2, len(levels), drawn.shape[1] + 1), np.nan)
        x[:, :-1], y[:, :-1] = np.where(drawn, self.place(curves), np.nan)
        self.marks.append(Line(x.ravel(), y.ravel(), width=1, ink=Ink.MUTED))
        self._number_curves(divergence, curves, inside, levels if peak is None else peak - levels)

    def _number_curves(self, divergence: DivergenceFrom, curves: Floats, inside: Bools, numbers: Floats) -> None:
        """Numbers go along the ray that crosses the most curves, and of those the longest."""
        ray_lengths = np.hypot(*self.place(curves[-1] - divergence.centre))
        ray = int((inside.sum(axis=0) + ray_lengths + 1e-3 * curves[-1, :, 2]).argmax())
        last = self.place(divergence.centre)
        for number, point, is_inside in zip(numbers.tolist(), curves[:, ray], inside[:, ray], strict=True):
            x, y = self.place(point)
            if is_inside and math.hypot(x - last[0], y - last[1]) > _LABEL_ROOM:
                last = (x, y)
                self.marks.append(Label(float(x), float(y), f"{number:.3g}", nats=number, gives_way=True, ink=Ink.TEXT))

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
            self.shape(triangle.level_curves(divergence, np.array([level]))[0][0, :-1], ink, label, dash, fill, 1.6)

    def plot(self, title: str) -> Plot:
        corners = zip(triangle.CORNERS.tolist(), self.labels, _ANCHORS, strict=True)
        names = [Label(x, y, short(text), anchor, bold=True, ink=Ink.TEXT) for (x, y), text, anchor in corners]
        return Plot(title, *_SCALES, (*self.marks, _OUTLINE, *names, *self.front), isometric=True, tall=True)
