"""Marks drawn with QPainter, in pixels, so that lines and symbols keep their size at any scale."""

import itertools
import math
from operator import itemgetter
from typing import assert_never

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen

from relentgui.gui.results.plots.kit import Kit, colour_table
from relentgui.gui.results.plots.pixels import FARTHEST, PixelTransform
from relentgui.gui.results.plots.polylines import can_sketch, draw_polyline, polygon_of, sketch_polyline
from relentgui.maths.arrays import Floats, Ints, Numbers
from relentgui.model.report.names import cell_type_scales
from relentgui.model.report.palette import Ink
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
    Tiles,
    line_width,
)
from relentgui.model.report.text_layout import MOST_AVOIDED_POINTS, MOST_NAMES, Box, NamedPoint, PlacedText, TextLayout

_NO_PEN = QPen(Qt.PenStyle.NoPen)
_MOST_UNTHINNED_POINTS = 4000
_MOST_UNSTAMPED_POINTS = 50
_LARGEST_STAMP = 60
_LONGEST_SKETCHED = 1000
_FAINT = 0.18
"""The opacity up to which the steps at the edge of an area cannot be seen, and are not smoothed."""


class MarkPainter:
    """Paints the marks of a plot in order, and then its text. `focused` names the handle that has the keyboard."""

    def __init__(self, painter: QPainter, frame: PixelTransform, kit: Kit, focused: str, *, is_moving: bool) -> None:
        self._painter = painter
        self._frame = frame
        self._focused = focused
        self._is_moving = is_moving
        self._kit = kit
        area = frame.area
        self._text_layout = TextLayout(Box(area.left(), area.top(), area.right(), area.bottom()), self._kit.text_size)

    def paint(self, marks: tuple[Mark, ...], earlier: list[PlacedText]) -> list[PlacedText]:
        """Paint the marks, and give the labels and names that were written, as were the `earlier` ones last time."""
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        handle_size = self._handle_size(marks)
        for mark in marks:
            match mark:
                case Label():
                    self._text_layout.add_label(mark, *self._frame.pixel(mark.x, mark.y))
                case Handle():
                    self._handle(mark, handle_size)
                case Line():
                    self._line(mark)
                case Points():
                    self._points(mark)
                case Bars():
                    self._bars(mark)
                case Area():
                    self._area(mark)
                case Rule():
                    self._rule(mark)
                case Tiles():
                    self._tiles(mark)
                case Heat():
                    self._heat(mark)
                case _:
                    assert_never(mark)
        written = self._text_layout.arrange(earlier if self._is_moving else ())
        for placed in written:
            if placed.leader:
                self._painter.setPen(self._kit.pen(placed.ink, 0.6, 0.8))
                self._painter.drawLine(QPointF(*placed.leader[0]), QPointF(*placed.leader[1]))
            picture = self._kit.text(placed.text, placed.ink, placed.opacity, bold=placed.bold)
            self._kit.put(self._painter, picture, *placed.box.centre)
        return written

    def _handle_size(self, marks: tuple[Mark, ...]) -> int:
        """Handles shrink when there are too many to stand side by side."""
        handles = [mark for mark in marks if isinstance(mark, Handle)]
        room = self._frame.area.width() / (3 * len(handles) or 1)
        return round(min(15 * self._kit.symbol_scale, max(3, room)))

    def _handle(self, mark: Handle, size: int) -> None:
        x, y = self._frame.pixel(mark.x, mark.y)
        if not math.isfinite(x + y):
            return
        focused = mark.name == self._focused
        if focused:
            size = max(size, 10)
        self._kit.put(self._painter, self._kit.handle(mark.symbol, mark.ink, size, focused=focused), x, y)
        self._text_layout.add_point(NamedPoint(x, y, size + 3, mark.text, mark.ink, bold=True))

    def _line(self, mark: Line) -> None:
        x = self._frame.x(mark.x)
        y = self._frame.y(mark.y)
        self._painter.setPen(self._kit.pen(mark.ink, mark.opacity, mark.width, mark.dash))
        if self._is_moving and 4 < len(x) < _LONGEST_SKETCHED and can_sketch(self._painter):
            sketch_polyline(self._painter, x, y)
        else:
            draw_polyline(self._painter, x, y, hides_joins=mark.dash == "solid" and mark.opacity == 1)
        if mark.width > 1:
            self._text_layout.avoid_line(x, y)

    def _rule(self, mark: Rule) -> None:
        area = self._frame.area
        x, y = self._frame.pixel(math.nan if mark.x is None else mark.x, math.nan if mark.y is None else mark.y)
        self._painter.setPen(self._kit.pen(mark.ink, mark.opacity, line_width(mark), mark.dash))
        if math.isfinite(x):
            self._painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
            self._text_layout.avoid_line(np.full(2, x), np.array([area.top(), area.bottom()]))
        if math.isfinite(y):
            self._painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))

    def _use_fill(self, mark: Mark) -> None:
        self._painter.setPen(_NO_PEN)
        self._painter.setBrush(self._kit.colour(mark.ink, mark.opacity))

    def _bars(self, mark: Bars) -> None:
        frame = self._frame
        base = np.nan_to_num(frame.y(mark.y_base), nan=frame.area.bottom())
        left = frame.x(mark.x - mark.width / 2)
        right = frame.x(mark.x + mark.width / 2)
        self._use_fill(mark)
        self._painter.drawRects([area for area in _rectangles(left, right, base, frame.y(mark.y)) if area])

    def _area(self, mark: Area) -> None:
        x = self._frame.x(mark.x)
        y = self._frame.y(mark.y)
        self._use_fill(mark)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=mark.opacity > _FAINT)
        if x.ndim == 2:
            corners = polygon_of(x.ravel(), y.ravel())
            for first in range(0, x.size, x.shape[1]):
                self._painter.drawPolygon(corners.mid(first, x.shape[1]))
        else:
            shown = np.isfinite(x + y)
            self._painter.drawPolygon(polygon_of(x[shown], y[shown]))
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _points(self, mark: Points) -> None:
        xs = self._frame.x(mark.x)
        ys = self._frame.y(mark.y)
        sizes = np.full(xs.shape, mark.size * self._kit.symbol_scale)
        shown = np.flatnonzero(np.isfinite(xs + ys) & (sizes > 0))
        if len(shown) > _MOST_UNTHINNED_POINTS:
            # One point is drawn in each square of two pixels.
            squares = np.round(xs[shown] / 2) * 4 * FARTHEST + np.round(ys[shown] / 2)
            shown = shown[np.unique(squares, return_index=True)[1]]
        if len(shown) > _MOST_UNSTAMPED_POINTS and sizes[shown].max() < _LARGEST_STAMP:
            largest_first = shown[np.argsort(-sizes[shown], kind="stable")]
            self._stamp_points(mark, xs[largest_first], ys[largest_first], sizes[largest_first])
        else:
            for x, y, size in zip(xs[shown].tolist(), ys[shown].tolist(), sizes[shown].tolist(), strict=True):
                self._kit.symbol(self._painter, QPointF(x, y), mark.symbol, size, mark.ink, mark.opacity)
        if mark.names or len(shown) <= MOST_AVOIDED_POINTS:
            for index in shown[:MOST_NAMES].tolist():
                name = mark.names[index] if mark.names else ""
                gap = float(sizes[index]) / 2 + 3
                self._text_layout.add_point(NamedPoint(float(xs[index]), float(ys[index]), gap, name, mark.ink))

    def _stamp_points(self, mark: Points, xs: Floats, ys: Floats, sizes: Floats) -> None:
        """Copy one small picture for each size, to the nearest half pixel."""
        points = zip((np.round(2 * sizes) / 2).tolist(), xs.tolist(), ys.tolist(), strict=True)
        for size, alike in itertools.groupby(points, key=itemgetter(0)):
            stamp = self._kit.stamp(mark.symbol, mark.ink, mark.opacity, size)
            self._kit.put_all(self._painter, stamp, [(x, y) for _, x, y in alike])

    def _tiles(self, mark: Tiles) -> None:
        painter = self._painter
        frame = self._frame
        areas = _rectangles(frame.x(mark.x), frame.x(mark.x_end), frame.y(mark.y), frame.y(mark.y_end))
        fills = [self._kit.colour(mark.ink, mark.opacity)] * len(areas)
        if mark.values is not None and mark.shading:
            table = colour_table(self._kit.palette, diverging=mark.shading.diverging)
            fills = [QColor.fromRgba(table[shade]) for shade in _shades(mark.values, mark.shading).ravel()]
        outline = QPen(self._kit.colour(Ink.MUTED, 0.6), 0.8) if mark.is_outlined else _NO_PEN
        painter.setPen(outline)
        for area, fill in zip(areas, fills, strict=True):
            if area is not None:
                painter.setBrush(fill)
                painter.drawRect(area)
        if mark.names:
            self._name_tiles(mark, areas)

    def _name_tiles(self, mark: Tiles, areas: list[QRectF | None]) -> None:
        named = zip(mark.names, areas, strict=False)
        roomy = [(name, area) for name, area in named if area is not None and min(area.width(), area.height()) > 5]
        font = QFont(self._kit.small_font)
        metrics = QFontMetricsF(font)
        sizes = np.reshape([metrics.size(0, name).toTuple() for name, _ in roomy], (-1, 2))
        rooms = np.reshape([(area.width() - 3, area.height() + 2) for _, area in roomy], (-1, 2))
        palette = self._kit.palette
        self._painter.setPen(QColor(palette.text_on(mark.ink) if mark.is_solid else palette[Ink.TEXT]))
        for (name, area), scale in zip(roomy, cell_type_scales(sizes, rooms).tolist(), strict=True):
            if scale:
                font.setPointSizeF(math.floor(2 * scale * self._kit.small_font.pointSizeF()) / 2)
                self._painter.setFont(font)
                self._painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, name)

    def _heat(self, mark: Heat) -> None:
        shades = _shades(mark.values, mark.shading)
        rows, columns = shades.shape
        image = QImage(shades.data, columns, rows, columns, QImage.Format.Format_Indexed8)
        image.setColorTable(colour_table(self._kit.palette, diverging=mark.shading.diverging))
        x, y = self._frame.pixel(mark.x, mark.y)
        x_end, y_end = self._frame.pixel(mark.x_end, mark.y_end)
        cell_width = (x_end - x) / columns
        cell_height = (y_end - y) / rows
        # Smoothing triples the cost, and cannot be seen while the cells are this small.
        has_tiny_cells = 1 <= max(abs(cell_width), abs(cell_height)) <= 2.2
        painter = self._painter
        painter.save()
        painter.setOpacity(mark.opacity)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, on=mark.smooth and not has_tiny_cells)
        painter.translate(x, y)
        painter.scale(cell_width, cell_height)
        # Qt's quick ways to scale an image all start from this format.
        painter.drawImage(0, 0, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
        painter.restore()


def _rectangles(left: Floats, right: Floats, bottom: Floats, top: Floats) -> list[QRectF | None]:
    """A rectangle for each set of edges, or None where one is NaN."""
    bounds = np.stack(np.broadcast_arrays(left, top, right - left, bottom - top), axis=-1).reshape(-1, 4)
    return [None if math.isnan(sum(four)) else QRectF(*four).normalized() for four in bounds.tolist()]


def _shades(values: Numbers, shading: Shading) -> Ints:
    """Places in the colour table. NaN survives the clipping, and `fmin` then gives it the transparent one."""
    with np.errstate(over="ignore"):
        places = np.multiply(values - float(shading.low), 254 / float((shading.high - shading.low) or 1), order="C")
    places.clip(0, 254, out=places)
    return np.fmin(places, 255, out=places).astype(np.uint8)
