"""The area of a plot: its axes around the marks, with handles that follow the mouse and the arrow keys."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.plots.axes import Axes
from relentgui.gui.results.plots.kit import MOST_ZOOM, kit
from relentgui.gui.results.plots.painting import MarkPainter
from relentgui.gui.results.plots.pixels import FARTHEST, PixelTransform
from relentgui.gui.results.plots.zoom import Zoom, on_the_points, shares_of
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.plots import Handle, Plot, Scale
from relentgui.model.report.text_layout import PlacedText

ZOOM_STEP = 1.5
_WHEEL_NOTCH = 120
_ZOOM_KEYS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}

_GRAB_DISTANCE = 22
"""Pixels within which a press takes hold of a handle."""

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


@guard_overrides
class Canvas(QAbstractScrollArea):
    """The axes and marks of a plot.

    `dragged` gives a handle's name and where it should go. All moves of one drag have the same `gesture`.
    A canvas that `sweeps` also reports a drag of its background, as `swept` pixels to the right and down.
    One that `zooms` does so with the wheel, and unless it sweeps, a drag of its background pans.
    """

    dragged = Signal(str, float, float)
    swept = Signal(float, float)
    released = Signal()
    zoomed = Signal()

    def __init__(self) -> None:
        self.plot = Plot("", Scale(), Scale(), ())
        self.gesture = object()
        self._focused = ""
        self._grip: QPointF | None = None
        self._swept_from: QPointF | None = None
        self.sweeps = False
        self.zooms = False
        self.most_type_zoom = MOST_ZOOM
        self.zoom = Zoom()
        self.written: list[PlacedText] = []
        """The labels and names of the last painting."""
        self._scaled_plot = self.plot
        self._extents = ((0.0, 1.0), (0.0, 1.0))
        self._axes: tuple[object, Axes] | None = None
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.viewport().setMouseTracking(True)
        # It paints its own paper, so nothing behind it needs painting first.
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
            self._scaled_plot = plot
            self._extents = (plot.x.positions(plot.extent("x")), plot.y.positions(plot.extent("y")))
        self.viewport().update()

    def plot_in_view(self) -> Plot:
        """The plot, cut to the part that is zoomed in on."""
        if self.zoom.factor == 1:
            return self.plot
        x_limits, y_limits = self.zoom.extents(*self._extents)
        return replace(self.plot, x=replace(self.plot.x, limits=x_limits), y=replace(self.plot.y, limits=y_limits))

    def axes(self) -> Axes:
        """The axes for the present size, which are laid out again only when something has changed."""
        plot = self._scaled_plot
        size = self.viewport().size()
        tools = kit(self.devicePixelRatioF(), self.most_type_zoom)
        state = (plot.x, plot.y, plot.isometric, self._extents, self.zoom, size, tools)
        if self._axes is None or self._axes[0] != state:
            self._axes = state, Axes(plot, *self.zoom.extents(*self._extents), size, tools)
        return self._axes[1]

    def frame(self) -> PixelTransform:
        axes = self.axes()
        return PixelTransform(axes.transform, axes.area, self.plot)

    def paintEvent(self, event: QPaintEvent) -> None:
        handle = self.focused
        focused = handle.name if handle and self.hasFocus() else ""
        axes = self.axes()
        frame = PixelTransform(axes.transform, axes.area, self.plot)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), axes.kit.paper)
            painter.setClipRect(frame.area.toRect())
            mark_painter = MarkPainter(painter, frame, axes.kit, focused, is_moving=self.is_held)
            self.written = mark_painter.paint(self.plot.marks, self.written)
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
            axes.paint(painter)

    def set_zoom(self, zoom: Zoom) -> None:
        """Show this part of the plot."""
        if zoom != self.zoom:
            self.zoom = zoom
            self.viewport().update()
            self.zoomed.emit()

    def magnify(self, step: float, pixel: QPointF | None = None) -> None:
        """Zoom in by a factor about a pixel, or else about the handle that the arrow keys move."""
        handle = self.focused
        if pixel is not None:
            place = shares_of(self.plot, *self.frame().coordinates(pixel))
        elif handle:
            place = shares_of(self.plot, handle.x, handle.y)
        else:
            place = (self.zoom.x, self.zoom.y)
        factor = max(1.0, min(round(self.zoom.factor * step, 6), self._most_zoom()))
        self.set_zoom(self.zoom.about(*place, factor))

    def close_in(self) -> None:
        """Zoom in on the handles and the named points."""
        self.set_zoom(on_the_points(self.plot, self._most_zoom()))

    def _most_zoom(self) -> float:
        """Any further, and the plot's corners would lie beyond the pixels that can be drawn."""
        return 0.9 * FARTHEST / max(1, min(self.width(), self.height()))

    def _pan(self, moved: QPointF) -> None:
        frame = self.frame()
        start = shares_of(self.plot, *frame.coordinates(moved))
        end = shares_of(self.plot, *frame.coordinates(QPointF()))
        self.set_zoom(self.zoom.moved(end[0] - start[0], end[1] - start[1]))

    @property
    def _background_moves(self) -> bool:
        return self.sweeps or self.zoom.factor > 1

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
            self.viewport().update()
        elif self._background_moves:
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
            if self.sweeps:
                self.swept.emit(moved.x(), moved.y())
            else:
                self._pan(moved)
        elif self.handles:
            idle = Qt.CursorShape.SizeAllCursor if self._background_moves else Qt.CursorShape.ArrowCursor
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
        if self.zooms and not self.is_held:
            self.magnify(ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position())
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows move a handle, by less with Shift. Space goes to the next handle, and Shift+Space back.

        Plus and minus zoom, and 0 shows the whole.
        """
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
            self.viewport().update()
        elif self.zooms and key in _ZOOM_KEYS:
            self.magnify(_ZOOM_KEYS[key])
        elif self.zooms and key == Qt.Key.Key_0:
            self.set_zoom(Zoom())
        else:
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.gesture = object()
        self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self.viewport().unsetCursor()
