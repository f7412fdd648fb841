"""Marks drawn with QPainter, in pixels, so that lines and symbols keep their size at any scale."""

import functools
from dataclasses import dataclass
from typing import assert_never

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPolygonF, QTransform

from relentgui.gui.theme import appearance
from relentgui.maths.arrays import Floats, Ints, Numbers
from relentgui.model.palette import Ink, Palette
from relentgui.model.plots import Area, Bars, Handle, Heat, Label, Line, Mark, Points, Rule, Shading, Symbol, Tiles

_DASHES = {"solid": Qt.PenStyle.SolidLine, "dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}
_OUTLINES: dict[str, list[tuple[float, float]]] = {
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)],
    "triangle": [(0, -1.25), (1.15, 0.8), (-1.15, 0.8)],
}
_FAR = 20_000
"""Pixels. Qt takes a very long time to dash a line that runs far off the screen."""


@dataclass(frozen=True)
class Frame:
    """Where a plot's coordinates fall in pixels."""

    transform: QTransform
    area: QRectF
    log_x: bool = False
    log_y: bool = False

    def x(self, values: float | Numbers) -> Floats:
        return _pixels(values, self.log_x, self.transform.m11(), self.transform.dx())

    def y(self, values: float | Numbers) -> Floats:
        return _pixels(values, self.log_y, self.transform.m22(), self.transform.dy())

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.x(x)), float(self.y(y)))

    def coordinates(self, pixel: QPointF) -> tuple[float, float]:
        point = self.transform.inverted()[0].map(pixel)
        x, y = point.x(), point.y()
        return (10 ** min(x, 300) if self.log_x else x), (10 ** min(y, 300) if self.log_y else y)


def _pixels(values: float | Numbers, logarithmic: bool, factor: float, offset: float) -> Floats:
    with np.errstate(all="ignore"):
        places = np.log10(values) if logarithmic else np.asarray(values, dtype=float)
        return np.where(np.isfinite(places), np.clip(places * factor + offset, -_FAR, _FAR), np.nan)


def paint_marks(painter: QPainter, marks: tuple[Mark, ...], frame: Frame, focused: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    look = appearance()
    written: list[QRectF] = []
    for mark in marks:
        colour = look.colour(mark.ink, mark.opacity)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        match mark:
            case Line():
                painter.setPen(pen(colour, mark.width, mark.dash))
                _polyline(painter, frame.x(mark.x), frame.y(mark.y), mark.dash == "solid" and mark.opacity == 1)
            case Points():
                _points(painter, mark, frame, colour, written)
            case Bars():
                base = np.nan_to_num(frame.y(mark.y_base), nan=frame.area.bottom())
                left, right = frame.x(mark.x - mark.width / 2), frame.x(mark.x + mark.width / 2)
                painter.drawRects([area for area in _rectangles(left, right, base, frame.y(mark.y)) if area])
            case Area():
                x, y = frame.x(mark.x), frame.y(mark.y)
                painter.drawPolygon(arrayToQPolygonF(x[np.isfinite(x + y)], y[np.isfinite(x + y)]))
            case Rule():
                painter.setPen(pen(colour, 1.8, mark.dash))
                if mark.x is not None:
                    _polyline(painter, np.full(2, frame.x(mark.x)), np.array([frame.area.top(), frame.area.bottom()]))
                if mark.y is not None:
                    _polyline(painter, np.array([frame.area.left(), frame.area.right()]), np.full(2, frame.y(mark.y)))
            case Tiles():
                _tiles(painter, mark, frame, colour)
            case Heat():
                _heat(painter, mark, frame)
            case Label():
                _write(painter, frame, frame.point(mark.x, mark.y), mark.text, colour, mark.anchor, mark.bold)
            case Handle():
                _handle(painter, mark, frame, colour, mark.name == focused, written)
            case _:
                assert_never(mark)


def pen(colour: QColor, width: float, dash: str = "solid") -> QPen:
    look = appearance()
    return QPen(colour, width * look.thickness, _DASHES[dash], Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin)


def _polyline(painter: QPainter, x: Floats, y: Floats, in_pieces: bool = False) -> None:
    """Qt strokes a long jagged line in more than linear time, so one is thinned, and drawn in pieces."""
    edges = np.flatnonzero(np.diff(np.isfinite(x + y), prepend=False, append=False))
    for start, end in edges.reshape(-1, 2):
        run_x, run_y = _thinned(x[start:end], y[start:end])
        step = 32 if len(run_x) > 500 and (in_pieces or len(run_x) > 2000) else len(run_x)
        for first in range(0, len(run_x) - 1, step):
            painter.drawPolyline(arrayToQPolygonF(run_x[first : first + step + 1], run_y[first : first + step + 1]))


def _thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Of a long curve from left to right, the lowest and highest point in each column of pixels."""
    if len(x) < 3000 or (np.diff(x) < 0).any():
        return x, y
    starts = np.flatnonzero(np.diff(np.floor(x), prepend=-np.inf))
    return np.repeat(x[starts], 2), np.stack(
        [np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)], 1
    ).ravel()


def paint_symbol(painter: QPainter, centre: QPointF, symbol: Symbol, size: float, colour: QColor) -> None:
    radius = size / 2
    if symbol in ("ring", "cross"):
        painter.setPen(pen(colour, 1.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setPen(QPen(QColor(appearance().palette.paper), 1) if size >= 9 else Qt.PenStyle.NoPen)
        painter.setBrush(colour)
    if symbol == "cross":
        for rise in (radius, -radius):
            painter.drawLine(centre - QPointF(radius, rise), centre + QPointF(radius, rise))
    elif symbol in _OUTLINES:
        painter.drawPolygon(QPolygonF([centre + QPointF(x * radius, y * radius) for x, y in _OUTLINES[symbol]]))
    else:
        painter.drawEllipse(centre, radius, radius)


def _points(painter: QPainter, mark: Points, frame: Frame, colour: QColor, written: list[QRectF]) -> None:
    x, y = frame.x(mark.x), frame.y(mark.y)
    sizes = np.broadcast_to(mark.size, x.shape) * (1 + appearance().thickness) / 2
    shown = np.flatnonzero(np.isfinite(x + y) & (sizes > 0))
    if len(shown) > 4000:
        shown = shown[np.unique(np.round(x[shown] / 2) * 4 * _FAR + np.round(y[shown] / 2), return_index=True)[1]]
    if mark.symbol == "circle" and len(shown) > 100:
        for px, py, size in zip(x[shown].tolist(), y[shown].tolist(), (sizes[shown] / 2).tolist(), strict=True):
            painter.drawEllipse(QPointF(px, py), size, size)
    else:
        for index in shown:
            paint_symbol(painter, QPointF(x[index], y[index]), mark.symbol, sizes[index], colour)
    for index in shown[:200] if mark.names else ():
        _name(painter, frame, QPointF(x[index], y[index]), sizes[index] / 2 + 3, mark.names[index], mark.ink, written)


def _handle(
    painter: QPainter, mark: Handle, frame: Frame, colour: QColor, focused: bool, written: list[QRectF]
) -> None:
    centre, size = frame.point(mark.x, mark.y), 7.5 * (1 + appearance().thickness)
    if np.isfinite(centre.x() + centre.y()):
        painter.setBrush(appearance().colour(mark.ink, 0.22))
        painter.setPen(pen(colour, 1.5) if focused else Qt.PenStyle.NoPen)
        painter.drawEllipse(centre, size, size)
        paint_symbol(painter, centre, mark.symbol, size, colour)
        _name(painter, frame, centre, size + 3, mark.text, mark.ink, written, always=True)


def _name(
    painter: QPainter,
    frame: Frame,
    centre: QPointF,
    gap: float,
    text: str,
    ink: Ink,
    written: list[QRectF],
    always: bool = False,
) -> None:
    """Write a name on the first side of its point that is free. With none free it is left out, unless `always`."""
    if not text:
        return
    sides = ((1, 0, (0.0, 0.5)), (-1, 0, (1.0, 0.5)), (0, -1, (0.5, 0.0)), (0, 1, (0.5, 1.0)))
    places = [(centre + QPointF(dx * gap, dy * gap), anchor) for dx, dy, anchor in sides]
    for place, anchor in places:
        area = _text_area(place, text, anchor, always)
        if frame.area.contains(area) and not any(map(area.intersects, written)):
            written.append(area)
            _write(painter, frame, place, text, appearance().colour(ink), anchor, always)
            return
    if always:
        _write(painter, frame, places[0][0], text, appearance().colour(ink), places[0][1], always)


def _text_area(place: QPointF, text: str, anchor: tuple[float, float], bold: bool) -> QRectF:
    size = QFontMetricsF(appearance().font(0.95, bold)).size(0, text)
    return QRectF(place - QPointF(anchor[0] * size.width(), (1 - anchor[1]) * size.height()), size)


def _write(
    painter: QPainter, frame: Frame, place: QPointF, text: str, colour: QColor, anchor: tuple[float, float], bold: bool
) -> None:
    if not np.isfinite(place.x() + place.y()):
        return
    area = _text_area(place, text, anchor, bold)
    if frame.area.contains(place):
        area.moveLeft(max(frame.area.left(), min(area.left(), frame.area.right() - area.width())))
        area.moveTop(max(frame.area.top(), min(area.top(), frame.area.bottom() - area.height())))
    painter.setFont(appearance().font(0.95, bold))
    painter.setPen(colour)
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _rectangles(left: Floats, right: Floats, bottom: Floats, top: Floats) -> list[QRectF | None]:
    edges = np.stack(np.broadcast_arrays(left, top, right - left, bottom - top), axis=-1).reshape(-1, 4)
    return [QRectF(*four).normalized() if sum(four) == sum(four) else None for four in edges.tolist()]


@functools.lru_cache(maxsize=4)
def colour_table(palette: Palette, diverging: bool) -> list[int]:
    """255 colours from low to high, then a transparent one."""
    return [*(QColor(*colour).rgba() for colour in palette.ramp(diverging).round().astype(int).tolist()), 0]


def _shades(values: Numbers, shading: Shading) -> Ints:
    shares = shading.shares(values) * 254
    return np.ascontiguousarray(np.where(np.isnan(shares), 255, shares).astype(np.uint8))


def _tiles(painter: QPainter, mark: Tiles, frame: Frame, colour: QColor) -> None:
    look = appearance()
    areas = _rectangles(frame.x(mark.x), frame.x(mark.x_end), frame.y(mark.y), frame.y(mark.y_end))
    colours = [colour] * len(areas)
    if mark.values is not None and mark.shading:
        table = colour_table(look.palette, mark.shading.diverging)
        colours = [QColor.fromRgba(table[shade]) for shade in _shades(mark.values, mark.shading).ravel()]
    painter.setFont(look.font(0.9))
    metrics = QFontMetricsF(painter.font())
    for index, (area, fill) in enumerate(zip(areas, colours, strict=True)):
        if area is None:
            continue
        outlined = mark.values is not None and len(areas) <= 900
        painter.setPen(QPen(look.colour(Ink.MUTED, 0.6), 0.8) if outlined else Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRect(area)
        size = metrics.size(0, mark.names[index]) if mark.names else None
        if size and size.width() + 4 <= area.width() and size.height() <= area.height():
            solid = mark.values is None and mark.opacity > 0.6
            painter.setPen(QColor(look.palette.paper) if solid else look.colour(Ink.TEXT))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, mark.names[index])


def _heat(painter: QPainter, mark: Heat, frame: Frame) -> None:
    shades = _shades(mark.values, mark.shading)
    rows, columns = shades.shape
    image = QImage(shades.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(colour_table(appearance().palette, mark.shading.diverging))
    first, last = frame.point(mark.x, mark.y), frame.point(mark.x_end, mark.y_end)
    painter.save()
    painter.setOpacity(mark.opacity)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
    painter.translate(first)
    painter.scale((last.x() - first.x()) / columns, (last.y() - first.y()) / rows)
    painter.drawImage(0, 0, image)
    painter.restore()
