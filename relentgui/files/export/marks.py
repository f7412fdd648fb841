"""Marks drawn with matplotlib, as `gui/results/plots/painting.py` draws them on screen."""

from typing import Any, assert_never

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.lines import Line2D

from relentgui.files.export.lettering import Lettering, printable
from relentgui.maths.arrays import Floats, Numbers
from relentgui.model.report.names import cell_type_scales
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
    line_width,
)
from relentgui.model.report.text_layout import MOST_AVOIDED_POINTS, MOST_NAMES, Box, NamedPoint, TextLayout

PIXEL = 0.62
"""Points of paper for a pixel of the screen, in which marks give their sizes."""

TEXT_SIZE = 7.5
"""The size of names, ticks and legends, in points."""

DASHES: dict[str, Any] = {"solid": "-", "dashed": (0, (4, 2)), "dotted": (0, (1, 2))}
_SYMBOLS = {"circle": "o", "square": "s", "diamond": "D", "triangle": "^", "cross": "x", "ring": "o"}
_MOST_SHAPES = 5000
_SYMBOL_SCALES = {"diamond": 0.85, "square": 0.9, "triangle": 1.1}
_FAR = 20
"""Widths of the plot. Viewers take very long to dash a line that runs far off the page."""


def is_dense(mark: Mark) -> bool:
    """Whether a mark has so many shapes that a picture of them is smaller and quicker than their outlines."""
    most = 10 * _MOST_SHAPES if isinstance(mark, Line | Area) else _MOST_SHAPES
    return np.size(np.asarray(mark.x)) > most


def colour_map(shading: Shading) -> ListedColormap:
    """The colours of a shading on paper."""
    return ListedColormap(LIGHT.ramp(diverging=shading.diverging) / 255)


def symbol_style(symbol: Symbol, size: float, colour: Any) -> dict[str, Any]:
    """The settings of a line of markers, `size` pixels across."""
    style = {
        "linestyle": "none",
        "marker": _SYMBOLS[symbol],
        "markersize": size * PIXEL * _SYMBOL_SCALES.get(symbol, 1),
    }
    if symbol in ("ring", "cross"):
        return style | {"markerfacecolor": "none", "markeredgecolor": colour, "markeredgewidth": 1.8 * PIXEL}
    edge_width = 0.5 if size >= 9 else 0
    return style | {"markerfacecolor": colour, "markeredgecolor": LIGHT.paper, "markeredgewidth": edge_width}


class MarkPainter:
    """Draws on axes whose place and limits are final, in a figure of 72 dots an inch: a dot is a point."""

    def __init__(self, axes: Axes, lettering: Lettering) -> None:
        self._axes = axes
        self._lettering = lettering
        self._style: dict[str, Any] = {}
        left, bottom, right, top = np.array(axes.bbox.extents) / PIXEL
        self._text_layout = TextLayout(Box(left, -top, right, -bottom), self._text_size_in_pixels)

    def paint(self, marks: tuple[Mark, ...]) -> None:
        for mark in marks:
            self._style = {"zorder": 1, "rasterized": is_dense(mark)}
            self._paint_mark(mark, to_rgba(LIGHT[mark.ink], mark.opacity))
        for placed in self._text_layout.arrange():
            if placed.leader:
                ends = self._axes.transAxes.inverted().transform(np.array(placed.leader) * (PIXEL, -PIXEL))
                style: dict[str, Any] = {"color": LIGHT[placed.ink], "linewidth": 0.4, "alpha": 0.6}
                self._axes.add_artist(Line2D(ends[:, 0], ends[:, 1], transform=self._axes.transAxes, **style))
            centre = np.array(placed.box.centre) * (PIXEL, -PIXEL)
            self._write(centre, placed.text, to_rgba(LIGHT[placed.ink], placed.opacity), bold=placed.bold)

    def _paint_mark(self, mark: Mark, colour: Any) -> None:
        match mark:
            case Line():
                self._stroke(mark, mark.x, mark.y, colour)
            case Points():
                self._points(mark, colour)
            case Bars():
                base = np.nan_to_num(self._y(mark.y_base), nan=self._axes.get_ylim()[0])
                self._rectangles(mark.x - mark.width / 2, mark.x + mark.width / 2, base, mark.y, np.array(colour))
            case Area():
                outlines = np.stack(np.atleast_2d(self._x(mark.x), self._y(mark.y)), axis=-1)
                finite = [outline[np.isfinite(outline).all(axis=1)] for outline in outlines]
                self._polygons(finite, facecolors=[colour], linewidths=0)
            case Rule():
                if mark.x is not None:
                    self._stroke(mark, np.full(2, mark.x), np.array(self._axes.get_ylim()), colour)
                if mark.y is not None:
                    self._stroke(mark, np.array(self._axes.get_xlim()), np.full(2, mark.y), colour)
            case Tiles():
                self._tiles(mark, colour)
            case Heat():
                self._heat(mark)
            case Label():
                self._text_layout.add_label(mark, *self._in_pixels(mark.x, mark.y)[0])
            case Handle():
                self._line(np.array([mark.x]), np.array([mark.y]), **symbol_style(mark.symbol, 15, colour))
                x, y = self._in_pixels(mark.x, mark.y)[0]
                self._text_layout.add_point(NamedPoint(x, y, 12, mark.text, mark.ink, bold=True))
            case _:
                assert_never(mark)

    def _x(self, values: float | Numbers) -> Floats:
        return _drawable(values, self._axes.get_xlim(), logarithmic=self._axes.get_xscale() == "log")

    def _y(self, values: float | Numbers) -> Floats:
        return _drawable(values, self._axes.get_ylim(), logarithmic=self._axes.get_yscale() == "log")

    def _on_page(self, x: float | Numbers, y: float | Numbers) -> Floats:
        """(n, 2) places on the page."""
        coordinates = np.stack(np.broadcast_arrays(self._x(x), self._y(y)), axis=-1)
        return self._axes.transData.transform(coordinates.reshape(-1, 2))

    def _in_pixels(self, x: float | Numbers, y: float | Numbers) -> Floats:
        """(n, 2) places as the text layout takes them: in pixels, with y running downward."""
        return self._on_page(x, y) / (PIXEL, -PIXEL)

    def _text_size_in_pixels(self, text: str, *, bold: bool) -> tuple[float, float]:
        width = self._lettering.width(text, TEXT_SIZE, bold=bold)
        # The layout lets lines of text overlap by the empty pixels that a screen's font has around its letters.
        return width / PIXEL, self._lettering.height(text, TEXT_SIZE) / PIXEL + 2

    def _stroke(self, mark: Line | Rule, x: Numbers, y: Numbers, colour: Any) -> None:
        self._line(x, y, color=colour, linewidth=line_width(mark) * PIXEL, linestyle=DASHES[mark.dash])
        if line_width(mark) > 1:
            self._text_layout.avoid_line(*self._in_pixels(x, y).T)

    def _line(self, x: Numbers, y: Numbers, **style: Any) -> None:
        self._axes.add_artist(Line2D(self._x(x), self._y(y), solid_capstyle="butt", **style, **self._style))

    def _polygons(self, outlines: Any, **style: Any) -> None:
        self._axes.add_collection(PolyCollection(outlines, **style, **self._style), autolim=False)

    def _rectangles(
        self, left: Numbers, right: Numbers, bottom: Numbers, top: Numbers, colours: Floats, *, outlined: bool = False
    ) -> None:
        x, x_end, y, y_end = np.broadcast_arrays(self._x(left), self._x(right), self._y(bottom), self._y(top))
        corners = np.stack([x, y, x_end, y, x_end, y_end, x, y_end], axis=-1).reshape(-1, 4, 2)
        shown = np.isfinite(corners).all(axis=(1, 2))
        fills = np.broadcast_to(colours, (len(corners), 4))[shown]
        edge = to_rgba(LIGHT[Ink.MUTED], 0.6) if outlined else "none"
        self._polygons(corners[shown], facecolors=fills, edgecolors=edge, linewidths=0.4 if outlined else 0)

    def _points(self, mark: Points, colour: Any) -> None:
        x = self._x(mark.x)
        y = self._y(mark.y)
        sizes = np.broadcast_to(mark.size, x.shape)
        shown = np.flatnonzero(np.isfinite(x + y) & (sizes > 0))
        # One line of markers a size is far smaller on the page than one outline a point.
        steps = np.maximum(np.round(sizes[shown] * 4), 1) / 4
        for size in np.unique(steps)[::-1]:
            alike = shown[steps == size]
            self._line(x[alike], y[alike], **symbol_style(mark.symbol, float(size), colour))
        if mark.names or len(shown) <= MOST_AVOIDED_POINTS:
            named = shown[:MOST_NAMES]
            for index, place in zip(named, self._in_pixels(x[named], y[named]).tolist(), strict=True):
                gap = sizes[index] / 2 + 3
                name = mark.names[index] if mark.names else ""
                self._text_layout.add_point(NamedPoint(place[0], place[1], gap, name, mark.ink))

    def _tiles(self, mark: Tiles, colour: Any) -> None:
        colours = np.array(colour)
        if mark.values is not None and mark.shading:
            colours = colour_map(mark.shading)(mark.shading.shares(np.asarray(mark.values, dtype=float)).ravel())
        self._rectangles(mark.x, mark.x_end, mark.y, mark.y_end, colours, outlined=mark.is_outlined)
        if mark.names:
            self._name_tiles(mark)

    def _name_tiles(self, mark: Tiles) -> None:
        starts, ends = np.broadcast_arrays(self._on_page(mark.x, mark.y), self._on_page(mark.x_end, mark.y_end))
        colour = LIGHT.text_on(mark.ink) if mark.is_solid else LIGHT[Ink.TEXT]
        rooms = np.abs(ends - starts)
        roomy = np.flatnonzero((rooms >= (TEXT_SIZE / 2, TEXT_SIZE / 2)).all(axis=1))
        names = [mark.names[index] for index in roomy]
        sizes = [(self._lettering.width(name, TEXT_SIZE), self._lettering.height(name, TEXT_SIZE)) for name in names]
        scales = cell_type_scales(np.reshape(sizes, (-1, 2)), rooms[roomy] + (-2, 1))
        for index, name, scale in zip(roomy, names, scales.tolist(), strict=True):
            if scale:
                self._write((starts[index] + ends[index]) / 2, name, colour, size=scale * TEXT_SIZE)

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

    def _write(self, centre: Floats, text: str, colour: Any, *, bold: bool = False, size: float = TEXT_SIZE) -> None:
        shares = self._axes.transAxes
        x, y = shares.inverted().transform(centre)
        font = self._lettering.font(size, bold=bold)
        self._axes.text(x, y, printable(text), color=colour, font=font, ha="center", va="center", transform=shares)


def _drawable(values: float | Numbers, limits: tuple[float, float], *, logarithmic: bool) -> Floats:
    """The values, with NaN for what has no place on the scale, and what is far beyond it brought nearer."""
    values = np.asarray(values, dtype=float)
    has_place = np.isfinite(values)
    low, high = sorted(np.log10(limits) if logarithmic else limits)
    bounds = np.array([low - _FAR * (high - low), high + _FAR * (high - low)])
    if logarithmic:
        has_place &= values > 0
        bounds = 10 ** np.clip(bounds, -307, 307)
    return np.where(has_place, np.clip(values, bounds[0], bounds[1]), np.nan)
