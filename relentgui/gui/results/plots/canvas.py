"""The area of a plot: pyqtgraph's axes around the marks, with handles that follow the mouse and the arrow keys."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.plots.axes import Axis
from relentgui.gui.results.plots.painting import MarkPainter
from relentgui.gui.results.plots.pixels import PixelTransform
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.plots import Handle, Plot, Scale

_GRAB_DISTANCE = 22
"""Pixels within which a press takes hold of a handle."""

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


@guard_overrides
class Canvas(pg.GraphicsView):
    """The axes and marks of a plot.

    `dragged` gives a handle's name and where it should go. All moves of one drag have the same `gesture`.
    A canvas that `sweeps` also reports a drag of its background, as `swept` pixels to the right and down.
    """

    dragged = Signal(str, float, float)
    swept = Signal(float, float)
    released = Signal()

    def __init__(self) -> None:
        self.plot = Plot("", Scale(), Scale(), ())
        self.gesture = object()
        self._focused = ""
        self._grip: QPointF | None = None
        self._swept_from: QPointF | None = None
        self._extents = [(0.0, 1.0), (0.0, 1.0)]
        self.sweeps = False
        super().__init__()
        self._x_axis = Axis("bottom")
        self._y_axis = Axis("left")
        # A PlotItem would do this layout too, but it builds dozens of hidden widgets for menus that are never shown.
        self._layout = pg.GraphicsLayout()
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._layout.setContentsMargins(0, 8, 14, 2)
        self._layout.setSpacing(0)
        self._layout.addItem(self._box, 0, 1)
        self._layout.addItem(self._x_axis, 1, 1)
        self._layout.addItem(self._y_axis, 0, 0)
        self._x_axis.linkToView(self._box)
        self._y_axis.linkToView(self._box)
        self._marks = _Marks(self)
        self._box.addItem(self._marks, ignoreBounds=True)
        self.setCentralItem(self._layout)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._ranges: object = None
        # The scene paints the paper, so nothing behind it needs painting first.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.plot.marks if isinstance(mark, Handle)]

    @property
    def focused(self) -> Handle | None:
        """The handle that the arrow keys move. At first it is the one on top."""
        handles = self.handles
        if not handles:
            return None
        return next((handle for handle in handles if handle.name == self._focused), handles[-1])

    @property
    def is_held(self) -> bool:
        return self._grip is not None or self._swept_from is not None

    def show_plot(self, plot: Plot) -> None:
        self.plot = plot
        # Scales that followed a dragged handle would run away from the mouse.
        if not self.is_held:
            self._show_scales()
        self._marks.update()

    def _show_scales(self) -> None:
        plot = self.plot
        self._extents = [plot.x.positions(plot.extent("x")), plot.y.positions(plot.extent("y"))]
        self._x_axis.show_scale(plot.x, self._extents[0])
        self._y_axis.show_scale(plot.y, self._extents[1])
        ranges = (self._extents, plot.isometric, plot.y.downward, appearance().palette)
        if self._ranges != ranges:
            self._ranges = ranges
            self.setBackground(appearance().palette.paper)
            self._box.invertY(plot.y.downward)
            self._box.setAspectLocked(plot.isometric)
            self._fit()

    def frame(self) -> PixelTransform:
        self._box.updateMatrix()
        transform = self._marks.deviceTransform(self.viewportTransform()) or QTransform()
        return PixelTransform(transform, self._box.sceneBoundingRect(), self.plot)

    def _fit(self) -> None:
        self._box.setRange(xRange=self._extents[0], yRange=self._extents[1], padding=0)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self.plot.isometric:
            self._fit()

    def _nearest(self, pixel: QPointF) -> Handle | None:
        """The handle within grabbing distance of a pixel. Of two in one place, it is the one drawn on top."""
        handles = self.handles[::-1]
        if not handles:
            return None
        frame = self.frame()
        x = frame.x(np.array([handle.x for handle in handles]))
        y = frame.y(np.array([handle.y for handle in handles]))
        distances = np.nan_to_num(np.hypot(x - pixel.x(), y - pixel.y()), nan=np.inf)
        if distances.min() > _GRAB_DISTANCE * (1 + appearance().thickness) / 2:
            return None
        return handles[int(distances.argmin())]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if handle := self._nearest(event.position()):
            self._focused = handle.name
            self.gesture = object()
            self._grip = self.frame().point(handle.x, handle.y) - event.position()
            self._marks.update()
        elif self.sweeps:
            self._swept_from = event.position()
            self.gesture = object()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.dragged.emit(self._focused, *self.frame().coordinates(event.position() + self._grip))
        elif self._swept_from is not None:
            moved = event.position() - self._swept_from
            self._swept_from = event.position()
            self.swept.emit(moved.x(), moved.y())
        elif self.handles:
            idle = Qt.CursorShape.SizeAllCursor if self.sweeps else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if self._nearest(event.position()) else idle)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_held = self.is_held
        self._grip = None
        self._swept_from = None
        self.gesture = object()
        if was_held:
            self.show_plot(self.plot)
            self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move a handle, by less with Shift. Space goes to the next handle, and Shift+Space back."""
        handle = self.focused
        key = Qt.Key(event.key())
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if handle and key in _ARROWS:
            frame = self.frame()
            step = 1 if shifted else 6
            moved = frame.point(handle.x, handle.y) + QPointF(*_ARROWS[key]) * step
            self.dragged.emit(handle.name, *frame.coordinates(moved))
        elif handle and key == Qt.Key.Key_Space:
            handles = self.handles
            following = handles[(handles.index(handle) + (-1 if shifted else 1)) % len(handles)]
            self._focused = following.name
            self.gesture = object()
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


@guard_overrides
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
        canvas = self._canvas
        transform = painter.worldTransform()
        frame = PixelTransform(transform, transform.mapRect(self.boundingRect()), canvas.plot)
        handle = canvas.focused
        focused = handle.name if handle and canvas.hasFocus() else ""
        painter.save()
        try:
            painter.setWorldTransform(QTransform())
            MarkPainter(painter, frame, focused).paint(canvas.plot.marks)
        finally:
            painter.restore()
