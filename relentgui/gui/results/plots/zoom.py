"""The part of a plot that is on show once the user has zoomed in."""

from dataclasses import dataclass

import numpy as np

from relentgui.gui.results.plots.axes import Extent
from relentgui.model.report.plots import Handle, Plot, Points

_AIR = 2.5
"""How much wider than the points is the view that closes in on them."""


@dataclass(frozen=True)
class Zoom:
    """A magnification, and the place that is in the middle, as shares of the whole plot's width and height."""

    factor: float = 1.0
    x: float = 0.5
    y: float = 0.5

    def extents(self, whole_x: Extent, whole_y: Extent) -> tuple[Extent, Extent]:
        """The ranges on show, out of those of the whole plot."""
        if self.factor == 1:
            return whole_x, whole_y
        return self._part(whole_x, self.x), self._part(whole_y, self.y)

    def _part(self, whole: Extent, middle: float) -> Extent:
        length = whole[1] - whole[0]
        centre = whole[0] + middle * length
        return centre - length / self.factor / 2, centre + length / self.factor / 2

    def moved(self, right: float, up: float) -> "Zoom":
        """The view with its middle moved by these shares. It never leaves the plot."""
        if self.factor == 1:
            return Zoom()
        return Zoom(self.factor, min(max(self.x + right, 0), 1), min(max(self.y + up, 0), 1))

    def about(self, x: float, y: float, factor: float) -> "Zoom":
        """The view at another magnification, in which the place (x, y) stays where it is on screen."""
        kept = 1 - self.factor / factor
        return Zoom(factor, self.x, self.y).moved((x - self.x) * kept, (y - self.y) * kept)


def shares_of(plot: Plot, x: float, y: float) -> tuple[float, float]:
    """A place as shares of the whole plot's width and height."""
    left, right = plot.extent("x")
    bottom, top = plot.extent("y")
    return (x - left) / (right - left), (y - bottom) / (top - bottom)


def on_the_points(plot: Plot, most: float) -> Zoom:
    """The view that just holds the handles and named points, magnified by `most` at most."""
    places = [shares_of(plot, mark.x, mark.y) for mark in plot.marks if isinstance(mark, Handle)]
    for mark in plot.marks:
        if isinstance(mark, Points) and mark.names:
            places += [shares_of(plot, x, y) for x, y in zip(mark.x.tolist(), mark.y.tolist(), strict=True)]
    finite = np.array([place for place in places if np.isfinite(place).all()])
    if not len(finite):
        return Zoom()
    x, y = (finite.min(axis=0) + finite.max(axis=0)) / 2
    span = max(_AIR * float(np.ptp(finite, axis=0).max()), 1 / most)
    return Zoom(max(1.0, 1 / span), float(x), float(y))
