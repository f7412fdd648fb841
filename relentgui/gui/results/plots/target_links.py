"""Makes a click on a plot's cell, edge or point follow its link. The arrow keys and Enter do the same."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.links import trail_of
from relentgui.gui.results.plots.canvas import Canvas
from relentgui.gui.widgets import tip
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Floats
from relentgui.model.report.links import Link, Targets
from relentgui.model.report.palette import Ink

_REACH = {"point": 12, "edge": 6, "cell": 0}
"""Pixels within which the mouse is on a target."""

_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}
_SIDESTEP_COST = 3
"""An arrow key prefers a target straight ahead to one this many times nearer, but off to the side."""


@guard_overrides
class TargetLinks(QWidget):
    """A clear sheet over a canvas, which outlines the target that the mouse or the keys are on."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._current: tuple[Targets, int] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.installEventFilter(self)
        canvas.viewport().installEventFilter(self)

    @property
    def link(self) -> Link | None:
        """The link of the target that is outlined."""
        if self._current is None:
            return None
        targets, place = self._current
        return targets.link_at(place)

    def clear(self) -> None:
        """Outline nothing."""
        self._current = None
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.clear()
        if not isinstance(event, QMouseEvent | QKeyEvent) or not self._canvas.plot.targets or not trail_of(self):
            return False
        if isinstance(event, QKeyEvent):
            return event.type() == QEvent.Type.KeyPress and self._press(Qt.Key(event.key()), event.modifiers())
        if watched is self._canvas.viewport():
            self._choose(self._under(event.position()))
            if event.type() == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton:
                return self._follow()
        return False

    def _press(self, key: Qt.Key, modifiers: Qt.KeyboardModifier) -> bool:
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return self._follow()
        if key not in _ARROWS or modifiers & Qt.KeyboardModifier.AltModifier:
            return False
        self._choose(self._toward(_ARROWS[key]))
        return True

    def _follow(self) -> bool:
        link = self.link
        trail = trail_of(self)
        if link is None or trail is None:
            return False
        self._choose(None)
        trail.follow(link)
        return True

    def _choose(self, target: tuple[Targets, int] | None) -> None:
        if target == self._current:
            return
        self._current = target
        link = self.link
        viewport = self._canvas.viewport()
        viewport.setCursor(Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.ArrowCursor)
        self._canvas.setAccessibleDescription(link.title if link else "")
        self.setGeometry(viewport.geometry())
        self.setVisible(link is not None)
        self.update()
        if link:
            QToolTip.showText(viewport.mapToGlobal(self._line().center().toPoint()), tip(link.title), viewport)
        else:
            QToolTip.hideText()

    def _pixels(self, targets: Targets) -> tuple[Floats, Floats]:
        """The starts and the ends of targets, each (2, targets). A point ends where it starts."""
        frame = self._canvas.frame()
        starts = np.stack([frame.x(targets.x), frame.y(targets.y)])
        if targets.x_end is None or targets.y_end is None:
            return starts, starts
        return starts, np.stack([frame.x(targets.x_end), frame.y(targets.y_end)])

    def _under(self, position: QPointF) -> tuple[Targets, int] | None:
        """The nearest target within reach, of the last set that has one."""
        mouse = np.array([[position.x()], [position.y()]])
        for targets in reversed(self._canvas.plot.targets):
            starts, ends = self._pixels(targets)
            if targets.shape == "cell":
                nearest = np.clip(mouse, np.minimum(starts, ends), np.maximum(starts, ends))
            else:
                spans = ends - starts
                along = ((mouse - starts) * spans).sum(axis=0) / np.maximum((spans**2).sum(axis=0), 1e-9)
                nearest = starts + np.clip(along, 0, 1) * spans
            distances = np.nan_to_num(np.hypot(*(nearest - mouse)), nan=np.inf)
            if len(distances) and distances.min() <= _REACH[targets.shape]:
                return targets, int(distances.argmin())
        return None

    def _toward(self, direction: complex) -> tuple[Targets, int] | None:
        """The next target in a direction. The first press goes to the first target of all."""
        sets = [targets for targets in self._canvas.plot.targets if len(targets.x)]
        if self._current is None:
            return (sets[0], 0) if sets else None
        here = self._line().center()
        best = self._current
        least_cost = np.inf
        for targets in sets:
            x, y = np.mean(self._pixels(targets), axis=0)
            offsets = (x - here.x() + 1j * (y - here.y())) / direction
            costs = np.where(offsets.real > 0.01, offsets.real + _SIDESTEP_COST * np.abs(offsets.imag), np.inf)
            if costs.min() < least_cost:
                least_cost = costs.min()
                best = (targets, int(costs.argmin()))
        return best

    def _line(self) -> QLineF:
        """From the start of the current target to its end, in pixels."""
        assert self._current is not None
        targets, place = self._current
        starts, ends = self._pixels(targets)
        return QLineF(QPointF(*starts[:, place]), QPointF(*ends[:, place]))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._current is None:
            return
        shape = self._current[0].shape
        line = self._line()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(appearance().colour(Ink.TEXT), 2))
            if shape == "cell":
                painter.drawRect(QRectF(line.p1(), line.p2()).normalized())
            elif shape == "edge":
                painter.drawLine(line)
            else:
                painter.drawEllipse(line.p1(), _REACH[shape], _REACH[shape])
