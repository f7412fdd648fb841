"""Marks drawn with QPainter, in pixels, so that lines and symbols keep their size at any scale."""

import itertools
import math
from typing import assert_never

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF, QTransform

from relentgui.gui.results.plots.kit import Kit, colour_table, kit
from relentgui.gui.results.plots.naming import Name, Naming
from relentgui.maths.arrays import Floats, Ints, Numbers
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Handle, Heat, Label, Line, Mark, Points, Rule, Shading, Tiles

_FAR = 20_000
"""Pixels. Qt takes a very long time to dash a line that runs far off the screen."""

_NO_PEN = QPen(Qt.PenStyle.NoPen)
_ANTIALIASING, _SMOOTHING = QPainter.RenderHint.Antialiasing, QPainter.RenderHint.SmoothPixmapTransform


class PixelTransform:
    """Where a plot's coordinates fall in pixels."""

    def __init__(self, transform: QTransform, area: QRectF, log_x: bool = False, log_y: bool = False) -> None:
        self.transform, self.area = transform, area
        self._x, self._y = (log_x, transform.m11(), transform.dx()), (log_y, transform.m22(), transform.dy())

    def x(self, values: float | Numbers) -> Floats:
        return _pixels(values, *self._x)

    def y(self, values: float | Numbers) -> Floats:
        return _pixels(values, *self._y)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        return _pixel(float(x), *self._x), _pixel(float(y), *self._y)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixel(x, y))

    def coordinates(self, pixel: QPointF) -> tuple[float, float]:
        point = self.transform.inverted()[0].map(pixel)
        x, y = point.x(), point.y()
        return (10 ** min(x, 300) if self._x[0] else x), (10 ** min(y, 300) if self._y[0] else y)


def _pixels(values: float | Numbers, logarithmic: bool, factor: float, offset: float) -> Floats:
    with np.errstate(all="ignore"):
        places = np.log10(values) if logarithmic else np.asarray(values, dtype=float)
        # The last term is NaN for a place that is not finite.
        return np.asarray(np.minimum(np.maximum(places * factor + offset, -_FAR), _FAR) + 0 * places)


def _pixel(value: float, logarithmic: bool, factor: float, offset: float) -> float:
    if not math.isfinite(value) or (logarithmic and value <= 0):
        return math.nan
    return min(max((math.log10(value) if logarithmic else value) * factor + offset, -_FAR), _FAR)


def paint_marks(painter: QPainter, marks: tuple[Mark, ...], frame: PixelTransform, focused: str = "") -> None:
    painter.setRenderHint(_ANTIALIASING)
    tools = kit(painter.device().devicePixelRatioF())
    naming = Naming(tools, frame.area)
    handles = sum(isinstance(mark, Handle) for mark in marks)
    handle_size = round(min(15 * tools.swell, max(3, frame.area.width() / (3 * handles or 1))))
    for mark in marks:
        match mark:
            case Label():
                naming.label(mark, *frame.pixel(mark.x, mark.y))
            case Handle():
                at_x, at_y = frame.pixel(mark.x, mark.y)
                if math.isfinite(at_x + at_y):
                    size = max(handle_size, 10) if mark.name == focused else handle_size
                    tools.put(painter, tools.handle(mark.symbol, mark.ink, size, mark.name == focused), at_x, at_y)
                    naming.name(Name(at_x, at_y, size + 3, mark.text, mark.ink, True))
            case Line():
                x, y = frame.x(mark.x), frame.y(mark.y)
                painter.setPen(tools.pen(mark.ink, mark.opacity, mark.width, mark.dash))
                _polyline(painter, x, y, mark.dash == "solid" and mark.opacity == 1)
                if mark.width > 1:
                    naming.line(x, y)
            case Points():
                _points(painter, mark, frame, tools, naming)
            case Bars():
                base = np.nan_to_num(frame.y(mark.y_base), nan=frame.area.bottom())
                left, right = frame.x(mark.x - mark.width / 2), frame.x(mark.x + mark.width / 2)
                _fill(painter, tools, mark)
                painter.drawRects([area for area in _rectangles(left, right, base, frame.y(mark.y)) if area])
            case Area():
                x, y = frame.x(mark.x), frame.y(mark.y)
                shown = np.isfinite(x + y)
                _fill(painter, tools, mark)
                painter.drawPolygon(_polygon(x[shown], y[shown]))
            case Rule():
                _rule(painter, mark, frame, tools, naming)
            case Tiles():
                _tiles(painter, mark, frame, tools)
            case Heat():
                _heat(painter, mark, frame, tools)
            case _:
                assert_never(mark)
    naming.write(painter)


def _fill(painter: QPainter, tools: Kit, mark: Mark) -> None:
    painter.setPen(_NO_PEN)
    painter.setBrush(tools.colour(mark.ink, mark.opacity))


def _polygon(x: Floats, y: Floats) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(x))
    corners = ndarray_from_qpolygonf(polygon)
    corners[:, 0], corners[:, 1] = x, y
    return polygon


def _rule(painter: QPainter, mark: Rule, frame: PixelTransform, tools: Kit, naming: Naming) -> None:
    x, y = frame.pixel(*(math.nan if at is None else at for at in (mark.x, mark.y)))
    painter.setPen(tools.pen(mark.ink, mark.opacity, 1.8, mark.dash))
    if math.isfinite(x):
        painter.drawLine(QPointF(x, frame.area.top()), QPointF(x, frame.area.bottom()))
        naming.line(np.full(2, x), np.array([frame.area.top(), frame.area.bottom()]))
    if math.isfinite(y):
        painter.drawLine(QPointF(frame.area.left(), y), QPointF(frame.area.right(), y))


def _polyline(painter: QPainter, x: Floats, y: Floats, in_pieces: bool) -> None:
    """Qt strokes a long jagged line in more than linear time, so one is thinned, and drawn in pieces."""
    breaks = [-1, *np.isnan(x + y).nonzero()[0].tolist(), len(x)]
    for before, end in itertools.pairwise(breaks):
        if in_pieces and 2 < end - before <= 5:
            # Qt has a much quicker way with separate straight lines.
            corners = list(map(QPointF, x[before + 1 : end].tolist(), y[before + 1 : end].tolist()))
            painter.drawLines(list(map(QLineF, corners, corners[1:])))
        elif end - before > 2:
            run_x, run_y = _thinned(x[before + 1 : end], y[before + 1 : end])
            step = 32 if len(run_x) > 500 and (in_pieces or len(run_x) > 2000) else len(run_x)
            for first in range(0, len(run_x) - 1, step):
                painter.drawPolyline(_polygon(run_x[first : first + step + 1], run_y[first : first + step + 1]))


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Of a long curve from left to right, the lowest and highest point in each column of pixels."""
    if len(x) < 3000 or (np.diff(x) < 0).any():
        return x, y
    starts = np.flatnonzero(np.diff(np.floor(x), prepend=-np.inf))
    return np.repeat(x[starts], 2), np.stack(
        [np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)], 1
    ).ravel()


def _points(painter: QPainter, mark: Points, frame: PixelTransform, tools: Kit, naming: Naming) -> None:
    x, y = frame.x(mark.x), frame.y(mark.y)
    sizes = np.broadcast_to(mark.size, x.shape) * tools.swell
    shown = np.flatnonzero(np.isfinite(x + y) & (sizes > 0))
    if len(shown) > 4000:
        shown = shown[np.unique(np.round(x[shown] / 2) * 4 * _FAR + np.round(y[shown] / 2), return_index=True)[1]]
    for count, (index, at_x, at_y, size) in enumerate(
        zip(shown.tolist(), x[shown].tolist(), y[shown].tolist(), sizes[shown].tolist(), strict=True)
    ):
        if len(shown) > 50 and size < 60:
            tools.put(painter, tools.stamp(mark.symbol, mark.ink, mark.opacity, round(2 * size) / 2), at_x, at_y)
        else:
            tools.symbol(painter, QPointF(at_x, at_y), mark.symbol, size, mark.ink, mark.opacity)
        if mark.names and count < 200:
            naming.name(Name(at_x, at_y, size / 2 + 3, mark.names[index], mark.ink, False))


def _rectangles(left: Floats, right: Floats, bottom: Floats, top: Floats) -> list[QRectF | None]:
    edges = np.stack(np.broadcast_arrays(left, top, right - left, bottom - top), axis=-1).reshape(-1, 4)
    return [QRectF(*four).normalized() if sum(four) == sum(four) else None for four in edges.tolist()]


def _shades(values: Numbers, shading: Shading) -> Ints:
    """Places in the colour table. NaN survives the clipping, and `fmin` then gives it the transparent one."""
    with np.errstate(over="ignore"):
        places = np.multiply(values - float(shading.low), 254 / float((shading.high - shading.low) or 1), order="C")
    return np.fmin(places.clip(0, 254, out=places), 255, out=places).astype(np.uint8)


def _tiles(painter: QPainter, mark: Tiles, frame: PixelTransform, tools: Kit) -> None:
    areas = _rectangles(frame.x(mark.x), frame.x(mark.x_end), frame.y(mark.y), frame.y(mark.y_end))
    colours = [tools.colour(mark.ink, mark.opacity)] * len(areas)
    if mark.values is not None and mark.shading:
        table = colour_table(tools.palette, mark.shading.diverging)
        colours = [QColor.fromRgba(table[shade]) for shade in _shades(mark.values, mark.shading).ravel()]
    painter.setFont(tools.small)
    metrics = QFontMetricsF(tools.small)
    outline = QPen(tools.colour(Ink.MUTED, 0.6), 0.8) if mark.values is not None and len(areas) <= 900 else _NO_PEN
    for index, (area, fill) in enumerate(zip(areas, colours, strict=True)):
        if area is None:
            continue
        painter.setPen(outline)
        painter.setBrush(fill)
        painter.drawRect(area)
        size = metrics.size(0, mark.names[index]) if mark.names else None
        if size and size.width() + 4 <= area.width() and size.height() <= area.height():
            solid = mark.values is None and mark.opacity > 0.6
            painter.setPen(tools.paper if solid else tools.colour(Ink.TEXT))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, mark.names[index])


def _heat(painter: QPainter, mark: Heat, frame: PixelTransform, tools: Kit) -> None:
    shades = _shades(mark.values, mark.shading)
    rows, columns = shades.shape
    image = QImage(shades.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(colour_table(tools.palette, mark.shading.diverging))
    (left, first), (right, last) = frame.pixel(mark.x, mark.y), frame.pixel(mark.x_end, mark.y_end)
    painter.save()
    painter.setOpacity(mark.opacity)
    painter.setRenderHint(_ANTIALIASING, False)
    # Smoothing triples the cost, and cannot be seen while the cells are this small.
    cell = max(abs(right - left) / columns, abs(last - first) / rows)
    painter.setRenderHint(_SMOOTHING, mark.smooth and not 1 <= cell <= 2.2)
    painter.translate(left, first)
    painter.scale((right - left) / columns, (last - first) / rows)
    # Qt's quick ways to scale an image all start from this format.
    painter.drawImage(0, 0, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
    painter.restore()
