"""Marks drawn with matplotlib, as `gui/plots/painting.py` draws them on screen."""

from typing import Any, assert_never

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from relentgui.files.export.lettering import Lettering, printable
from relentgui.maths.arrays import Floats, Numbers
from relentgui.model.report.palette import LIGHT, Ink
from relentgui.model.report.plots import (
    Area,
    Bars,
    Handle,
    Heat,
    Label,
    Line,
    Mark,
    Points,
    Rule,
    Shading,
    Symbol,
    Tiles,
)

PIXEL = 0.62
"""Points of paper for a pixel of the screen, in which marks give their sizes."""

TYPE = 7.5
"""The size of names, ticks and legends, in points."""

DASHES: dict[str, Any] = {"solid": "-", "dashed": (0, (4, 2)), "dotted": (0, (1, 2))}
_SYMBOLS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "cross": "x", "ring": "o"}
_MOST_SHAPES = 5000
_MOST_NAMES = 200
_FAR = 20
"""Widths of the plot. Viewers take very long to dash a line that runs far off the page."""


def is_dense(mark: Mark) -> bool:
    """It has so many shapes that a picture of them is smaller and quicker than their outlines."""
    most = 10 * _MOST_SHAPES if isinstance(mark, Line | Area) else _MOST_SHAPES
    return np.size(np.asarray(mark.x)) > most


def colour_map(shading: Shading) -> ListedColormap:
    return ListedColormap(LIGHT.ramp(shading.diverging) / 255)


def symbol_style(symbol: Symbol, size: float, colour: Any) -> dict[str, Any]:
    """The settings of a line of markers, `size` pixels across."""
    hollow = symbol in ("ring", "cross")
    return {
        "linestyle": "none",
        "marker": _SYMBOLS[symbol],
        "markersize": size * PIXEL * {"diamond": 0.85, "square": 0.9, "triangle": 1.1}.get(symbol, 1),
        "markerfacecolor": "none" if hollow else colour,
        "markeredgecolor": colour if hollow else LIGHT.paper,
        "markeredgewidth": 1.8 * PIXEL if hollow else 0.5 * (size >= 9),
    }


class Drawing:
    """Draws on axes whose place and limits are final, in a figure of 72 dots an inch: a dot is a point."""

    def __init__(self, axes: Axes, lettering: Lettering) -> None:
        self._axes, self._lettering = axes, lettering
        self._written: list[Bbox] = []
        self._style: dict[str, Any] = {}

    def draw(self, mark: Mark) -> None:
        axes, colour = self._axes, to_rgba(LIGHT[mark.ink], mark.opacity)
        self._style = {"zorder": 1, "rasterized": is_dense(mark)}
        match mark:
            case Line():
                self._line(mark.x, mark.y, color=colour, linewidth=mark.width * PIXEL, linestyle=DASHES[mark.dash])
            case Points():
                self._points(mark, colour)
            case Bars():
                base = np.nan_to_num(self._y(mark.y_base), nan=axes.get_ylim()[0])
                self._rectangles(mark.x - mark.width / 2, mark.x + mark.width / 2, base, mark.y, np.array(colour))
            case Area():
                outline = np.stack([self._x(mark.x), self._y(mark.y)], axis=1)
                self._polygons([outline[np.isfinite(outline).all(axis=1)]], facecolors=[colour], linewidths=0)
            case Rule():
                style = {"color": colour, "linewidth": 1.8 * PIXEL, "linestyle": DASHES[mark.dash]}
                if mark.x is not None:
                    self._line(np.full(2, mark.x), np.array(axes.get_ylim()), **style)
                if mark.y is not None:
                    self._line(np.array(axes.get_xlim()), np.full(2, mark.y), **style)
            case Tiles():
                self._tiles(mark, colour)
            case Heat():
                self._heat(mark)
            case Label():
                self._label(mark, colour)
            case Handle():
                self._line(np.array([mark.x]), np.array([mark.y]), **symbol_style(mark.symbol, 15, colour))
                self._name(self._dots(mark.x, mark.y)[0], 11 * PIXEL, mark.text, mark.ink, always=True)
            case _:
                assert_never(mark)

    def _x(self, values: float | Numbers) -> Floats:
        return _drawable(values, self._axes.get_xlim(), self._axes.get_xscale() == "log")

    def _y(self, values: float | Numbers) -> Floats:
        return _drawable(values, self._axes.get_ylim(), self._axes.get_yscale() == "log")

    def _dots(self, x: float | Numbers, y: float | Numbers) -> Floats:
        """(n, 2) places on the page."""
        return self._axes.transData.transform(np.stack(np.broadcast_arrays(self._x(x), self._y(y)), -1).reshape(-1, 2))

    def _line(self, x: Numbers, y: Numbers, **style: Any) -> None:
        self._axes.add_artist(Line2D(self._x(x), self._y(y), solid_capstyle="butt", **style, **self._style))

    def _polygons(self, outlines: Any, **style: Any) -> None:
        self._axes.add_collection(PolyCollection(outlines, **style, **self._style), autolim=False)

    def _rectangles(
        self, left: Numbers, right: Numbers, bottom: Numbers, top: Numbers, colours: Floats, outlined: bool = False
    ) -> None:
        x, x_end, y, y_end = np.broadcast_arrays(self._x(left), self._x(right), self._y(bottom), self._y(top))
        corners = np.stack([x, y, x_end, y, x_end, y_end, x, y_end], axis=-1).reshape(-1, 4, 2)
        shown = np.isfinite(corners).all(axis=(1, 2))
        fills = np.broadcast_to(colours, (len(corners), 4))[shown]
        edge = to_rgba(LIGHT[Ink.MUTED], 0.6) if outlined else "none"
        self._polygons(corners[shown], facecolors=fills, edgecolors=edge, linewidths=0.4 * outlined)

    def _points(self, mark: Points, colour: Any) -> None:
        x, y = self._x(mark.x), self._y(mark.y)
        sizes = np.broadcast_to(mark.size, x.shape)
        shown = np.flatnonzero(np.isfinite(x + y) & (sizes > 0))
        # One line of markers a size is far smaller on the page than one outline a point.
        steps = np.maximum(np.round(sizes[shown] * 4), 1) / 4
        for size in np.unique(steps)[::-1]:
            alike = shown[steps == size]
            self._line(x[alike], y[alike], **symbol_style(mark.symbol, float(size), colour))
        named = shown[: _MOST_NAMES if mark.names else 0]
        for index, place in zip(named, self._dots(x[named], y[named]), strict=True):
            self._name(place, (sizes[index] / 2 + 3) * PIXEL, mark.names[index], mark.ink)

    def _tiles(self, mark: Tiles, colour: Any) -> None:
        colours = np.array(colour)
        if mark.values is not None and mark.shading:
            colours = colour_map(mark.shading)(mark.shading.shares(np.asarray(mark.values, dtype=float)).ravel())
        outlined = mark.values is not None and np.size(mark.x) <= 900
        self._rectangles(mark.x, mark.x_end, mark.y, mark.y_end, colours, outlined)
        if not mark.names:
            return
        first, last = np.broadcast_arrays(self._dots(mark.x, mark.y), self._dots(mark.x_end, mark.y_end))
        ink = LIGHT.paper if mark.values is None and mark.opacity > 0.6 else LIGHT[Ink.TEXT]
        rooms = np.abs(last - first)
        for index in np.flatnonzero((rooms >= (TYPE / 2, TYPE)).all(axis=1)):
            area = self._area((first[index] + last[index]) / 2, mark.names[index], (0.5, 0.5), False)
            if area.width + 2 <= rooms[index, 0] and area.height <= rooms[index, 1] + 1:
                self._write(area, mark.names[index], ink, False)

    def _heat(self, mark: Heat) -> None:
        self._axes.imshow(
            colour_map(mark.shading)(mark.shading.shares(np.asarray(mark.values, dtype=float)), bytes=True),
            origin="lower",
            extent=(mark.x, mark.x_end, mark.y, mark.y_end),
            aspect="auto",
            interpolation="bilinear" if mark.smooth else "nearest",
            alpha=mark.opacity,
            zorder=1,
        )

    def _label(self, mark: Label, colour: Any) -> None:
        place, frame = self._dots(mark.x, mark.y)[0], self._axes.bbox
        if np.isfinite(place).all() and frame.padded(1).contains(*place):
            area = self._area(place, mark.text, mark.anchor, mark.bold)
            shift = np.subtract(frame.min, area.min).clip(0) + np.subtract(frame.max, area.max).clip(None, 0)
            self._write(area.translated(*shift), mark.text, colour, mark.bold)

    def _name(self, centre: Floats, gap: float, text: str, ink: Ink, always: bool = False) -> None:
        """Write a name on the first side of its point that is free. With none free it is left out, unless `always`."""
        frame = self._axes.bbox
        if not text or not frame.padded(1).contains(*centre):
            return
        sides = ((1, 0, (0.0, 0.5)), (-1, 0, (1.0, 0.5)), (0, 1, (0.5, 0.0)), (0, -1, (0.5, 1.0)))
        areas = [self._area(centre + np.array([dx, dy]) * gap, text, anchor, always) for dx, dy, anchor in sides]
        inside = (area for area in areas if frame.contains(*area.min) and frame.contains(*area.max))
        if area := next((a for a in inside if not a.count_overlaps(self._written)), areas[0] if always else None):
            self._write(area, text, LIGHT[ink], always)

    def _area(self, place: Floats, text: str, anchor: tuple[float, float], bold: bool) -> Bbox:
        width, height = self._lettering.width(text, TYPE, bold), self._lettering.height(text, TYPE)
        return Bbox.from_bounds(place[0] - anchor[0] * width, place[1] - anchor[1] * height, width, height)

    def _write(self, area: Bbox, text: str, colour: Any, bold: bool) -> None:
        self._written.append(area)
        shares = self._axes.transAxes
        x, y = shares.inverted().transform(area.get_points().mean(axis=0))
        font = self._lettering.font(TYPE, bold)
        self._axes.text(x, y, printable(text), color=colour, font=font, ha="center", va="center", transform=shares)


def _drawable(values: float | Numbers, limits: tuple[float, float], logarithmic: bool) -> Floats:
    """NaN for what has no place on the scale, and what is far beyond it brought nearer."""
    values = np.asarray(values, dtype=float)
    low, high = sorted(np.log10(limits) if logarithmic else limits)
    reach = np.array([low - _FAR * (high - low), high + _FAR * (high - low)])
    least, most = 10 ** np.clip(reach, -307, 307) if logarithmic else reach
    return np.where(np.isfinite(values) & ((values > 0) | (not logarithmic)), np.clip(values, least, most), np.nan)
