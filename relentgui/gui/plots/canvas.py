"""The area of a plot: pyqtgraph's axes around the marks, with handles that follow the mouse and the arrow keys."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent

from relentgui.gui.plots.axes import Axis
from relentgui.gui.plots.painting import Frame, paint_marks
from relentgui.gui.theme import appearance
from relentgui.model.plots import Handle, Plot, Scale

_REACH = 22
"""Pixels within which a press takes hold of a handle."""

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class Canvas(pg.GraphicsView):
    """`dragged` gives a handle's name and where it should go. All moves of one drag have the same `gesture`."""

    dragged = Signal(str, float, float)

    def __init__(self) -> None:
        self.plot = Plot("", Scale(), Scale(), ())
        self.gesture = object()
        self._focused = ""
        self._grip: QPointF | None = None
        super().__init__()
        self._axes = Axis("bottom"), Axis("left")
        self._item = pg.PlotItem(axisItems=dict(zip(("bottom", "left"), self._axes, strict=True)), enableMenu=False)
        self._item.hideButtons()
        self._item.layout.setContentsMargins(0, 8, 14, 2)
        self._box = self._item.getViewBox()
        self._box.setMouseEnabled(False, False)
        self._marks = _Marks(self)
        self._box.addItem(self._marks, ignoreBounds=True)
        self.setCentralItem(self._item)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._ranges: object = None

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.plot.marks if isinstance(mark, Handle)]

    @property
    def focused(self) -> Handle | None:
        """The handle that the arrow keys move."""
        return next((handle for handle in self.handles if handle.name == self._focused), next(iter(self.handles), None))

    def show_plot(self, plot: Plot) -> None:
        self.plot = plot
        extents = [_on_axis(plot.extent("x"), plot.x), _on_axis(plot.extent("y"), plot.y)]
        for axis, scale, extent in zip(self._axes, (plot.x, plot.y), extents, strict=True):
            axis.show_scale(scale, extent)
        if self._ranges != (ranges := (extents, plot.isometric, plot.y.downward, appearance().palette)):
            self._ranges = ranges
            self.setBackground(appearance().palette.paper)
            self._box.invertY(plot.y.downward)
            self._box.setAspectLocked(plot.isometric)
            self._fit()
        self._marks.update()

    def frame(self) -> Frame:
        self._box.updateMatrix()
        transform = self._marks.deviceTransform(self.viewportTransform()) or QTransform()
        return Frame(transform, self._box.sceneBoundingRect(), self.plot.x.logarithmic, self.plot.y.logarithmic)

    def _fit(self) -> None:
        x, y = _on_axis(self.plot.extent("x"), self.plot.x), _on_axis(self.plot.extent("y"), self.plot.y)
        self._box.setRange(xRange=x, yRange=y, padding=0)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self.plot.isometric:
            self._fit()

    def _nearest(self, pixel: QPointF) -> Handle | None:
        """Of two in one place, the one drawn on top."""
        frame = self.frame()
        distances = {h: math.dist(frame.point(h.x, h.y).toTuple(), pixel.toTuple()) for h in reversed(self.handles)}
        return min((h for h in distances if distances[h] <= _REACH), key=distances.__getitem__, default=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (handle := self._nearest(event.position())):
            self._focused, self.gesture = handle.name, object()
            self._grip = self.frame().point(handle.x, handle.y) - event.position()
            self._marks.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.dragged.emit(self._focused, *self.frame().coordinates(event.position() + self._grip))
        elif self.handles:
            over = self._nearest(event.position())
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip, self.gesture = None, object()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move a handle, by less with Shift. Space goes to the next handle."""
        handle, key = self.focused, Qt.Key(event.key())
        if handle and key in _ARROWS:
            frame, step = self.frame(), 1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 6
            moved = frame.point(handle.x, handle.y) + QPointF(*_ARROWS[key]) * step
            self.dragged.emit(handle.name, *frame.coordinates(moved))
        elif handle and key == Qt.Key.Key_Space:
            self._focused, self.gesture = self.handles[self.handles.index(handle) - 1].name, object()
            self._marks.update()
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.gesture = object()
        self._marks.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._marks.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.viewport().unsetCursor()


def _on_axis(extent: tuple[float, float], scale: Scale) -> tuple[float, float]:
    return (math.log10(extent[0]), math.log10(extent[1])) if scale.logarithmic else extent


class _Marks(pg.GraphicsObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        canvas, transform = self._canvas, painter.worldTransform()
        plot, handle = canvas.plot, canvas.focused
        frame = Frame(transform, transform.mapRect(self.boundingRect()), plot.x.logarithmic, plot.y.logarithmic)
        painter.save()
        try:
            painter.setWorldTransform(QTransform())
            paint_marks(painter, plot.marks, frame, handle.name if handle and canvas.hasFocus() else "")
        finally:
            painter.restore()
