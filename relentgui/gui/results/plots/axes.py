"""The two axes of a plot on screen: their ticks and captions, and the area that they leave for the marks."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from relentgui.gui.results.plots.kit import Kit
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Plot, Scale
from relentgui.model.report.ticks import AxisTicks, choose_ticks

Extent = tuple[float, float]

_TOP_MARGIN = 8
_RIGHT_MARGIN = 14
_TICK_LENGTH = 4
_TICK_DEPTH = 7
_NAME_SHARE = 0.33
"""The most of the canvas's width or height that the names along an axis may take."""

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_FLUSH_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class Axes:
    """The axes for a canvas of one size. An isometric plot shows more than the extents that it is given."""

    def __init__(self, plot: Plot, x_extent: Extent, y_extent: Extent, size: QSize, kit: Kit) -> None:
        self._x = plot.x
        self._y = plot.y
        self._size = size
        self.kit = kit
        self._measure = kit.tick_measure
        self.x_extent = _with_length(x_extent)
        self.y_extent = _with_length(y_extent)
        # Each margin depends on the length of the other axis, so they are settled in two rounds.
        self.area = QRectF(0, 0, size.width(), max(1, size.height() - 3 * self._measure.line_height))
        for _ in range(2):
            self._settle_margins()
        if plot.isometric:
            self._keep_shapes()
        self.x_ticks = self._choose_x_ticks()
        self.y_ticks = self._choose_y_ticks()
        self.transform = self._transform()

    def _choose_x_ticks(self) -> AxisTicks:
        depth = _NAME_SHARE * self._size.height()
        return choose_ticks(self._x, self.x_extent, self.area.width(), self._measure, horizontal=True, depth=depth)

    def _choose_y_ticks(self) -> AxisTicks:
        depth = _NAME_SHARE * self._size.width()
        return choose_ticks(self._y, self.y_extent, self.area.height(), self._measure, horizontal=False, depth=depth)

    def _settle_margins(self) -> None:
        left = self._margin(self._y, self._choose_y_ticks(), horizontal=False)
        self.area.setLeft(left)
        self.area.setWidth(max(1, self._size.width() - _RIGHT_MARGIN - left))
        ticks = self._choose_x_ticks()
        overhang = ticks.overhang(self.x_extent, self.area.width(), self._measure)
        self.area.setLeft(min(max(left, overhang), self.area.right() - 1))
        bottom = self._margin(self._x, ticks, horizontal=True)
        self.area.setTop(_TOP_MARGIN)
        self.area.setHeight(max(1, self._size.height() - _TOP_MARGIN - bottom))

    def _margin(self, scale: Scale, ticks: AxisTicks, *, horizontal: bool) -> int:
        if scale.hidden:
            return 2
        caption = self._measure.line_height + 4 if ticks.caption(scale) else 0
        return math.ceil(_TICK_DEPTH + ticks.depth(self._measure, horizontal=horizontal) + caption + 3)

    def _keep_shapes(self) -> None:
        width = self.area.width()
        height = self.area.height()
        unit_length = min(width / _length(self.x_extent), height / _length(self.y_extent))
        self.x_extent = _widened(self.x_extent, width / unit_length)
        self.y_extent = _widened(self.y_extent, height / unit_length)

    def _transform(self) -> QTransform:
        across = self.area.width() / _length(self.x_extent)
        down = self.area.height() / _length(self.y_extent)
        left = self.area.left() - across * self.x_extent[0]
        if self._y.downward:
            return QTransform(across, 0, 0, down, left, self.area.top() - down * self.y_extent[0])
        return QTransform(across, 0, 0, -down, left, self.area.bottom() + down * self.y_extent[0])

    def x_label_boxes(self) -> list[QRectF]:
        """Where each text of the lower axis is written. A turned text is then turned about its right end."""
        boxes = []
        top = self.area.bottom() + _TICK_DEPTH
        for position, text in self.x_ticks.texts.items():
            x = self.transform.map(QPointF(position, 0)).x()
            width, height = self._measure.size(text)
            if self.x_ticks.degrees:
                boxes.append(QRectF(x - width, top + 2 - height / 2, width, height))
            else:
                boxes.append(QRectF(max(0, min(x - width / 2, self._size.width() - width)), top, width, height))
        return boxes

    def y_label_boxes(self) -> list[QRectF]:
        """Where each text of the left axis is written."""
        boxes = []
        for position, text in self.y_ticks.texts.items():
            y = self.transform.map(QPointF(0, position)).y()
            width, height = self._measure.size(text)
            top = min(y - height / 2, self.area.bottom() + _TICK_DEPTH - height)
            boxes.append(QRectF(self.area.left() - _TICK_DEPTH - width, top, width, height))
        return boxes

    def paint(self, painter: QPainter) -> None:
        """Draw the axes that are not hidden."""
        painter.setFont(self.kit.tick_font)
        if not self._x.hidden:
            self._paint_x_axis(painter)
        if not self._y.hidden:
            self._paint_y_axis(painter)

    def _paint_x_axis(self, painter: QPainter) -> None:
        area = self.area
        places = [self.transform.map(QPointF(position, 0)).x() for position in self.x_ticks.texts]
        ticks = [QLineF(x, area.bottom(), x, area.bottom() + _TICK_LENGTH) for x in places]
        self._paint_lines(painter, [QLineF(area.bottomLeft(), area.bottomRight()), *ticks])
        line = self._measure.line_height
        caption = self._measure.shortened(self.x_ticks.caption(self._x), self._size.width())
        width = self._measure.width(caption)
        left = min(area.center().x() - width / 2, self._size.width() - width)
        painter.drawText(QRectF(left, self._size.height() - line - 2, width, line), _CENTRED, caption)
        painter.setPen(self.kit.colour(Ink.TEXT if self._x.named_ticks else Ink.MUTED))
        for box, text in zip(self.x_label_boxes(), self.x_ticks.texts.values(), strict=True):
            _write_turned(painter, box, text, QPointF(box.right(), box.center().y()), self.x_ticks.degrees)

    def _paint_y_axis(self, painter: QPainter) -> None:
        area = self.area
        places = [self.transform.map(QPointF(0, position)).y() for position in self.y_ticks.texts]
        ticks = [QLineF(area.left() - _TICK_LENGTH, y, area.left(), y) for y in places]
        self._paint_lines(painter, [QLineF(area.topLeft(), area.bottomLeft()), *ticks])
        line = self._measure.line_height
        caption = self._measure.shortened(self.y_ticks.caption(self._y), self._size.height())
        width = self._measure.width(caption)
        centre = QPointF(line / 2 + 1, max(area.center().y(), width / 2))
        _write_turned(painter, QRectF(centre.x() - width / 2, centre.y() - line / 2, width, line), caption, centre, 90)
        painter.setPen(self.kit.colour(Ink.TEXT if self._y.named_ticks else Ink.MUTED))
        for box, text in zip(self.y_label_boxes(), self.y_ticks.texts.values(), strict=True):
            painter.drawText(box, _FLUSH_RIGHT, text)

    def _paint_lines(self, painter: QPainter, lines: list[QLineF]) -> None:
        painter.setPen(QPen(self.kit.colour(Ink.MUTED), 1))
        painter.drawLines(lines)


def _write_turned(painter: QPainter, box: QRectF, text: str, pivot: QPointF, degrees: int) -> None:
    painter.translate(pivot)
    painter.rotate(-degrees)
    painter.drawText(box.translated(-pivot), _CENTRED, text)
    painter.resetTransform()


def _length(extent: Extent) -> float:
    return extent[1] - extent[0]


def _with_length(extent: Extent) -> Extent:
    """The extent in rising order, widened where it is too narrow for floating point to divide."""
    low, high = sorted(map(float, extent))
    least = 1e-9 * max(abs(low), abs(high)) or 1.0
    return _widened((low, high), least) if high - low < least else (low, high)


def _widened(extent: Extent, length: float) -> Extent:
    middle = (extent[0] + extent[1]) / 2
    return middle - length / 2, middle + length / 2
