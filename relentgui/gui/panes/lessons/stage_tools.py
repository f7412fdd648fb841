"""The pointer and the pen of the stage."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QCursor, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication, QToolButton, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import named, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink

_PEN_WIDTH = 5
_POINTER_SIZE = 56


def tool_button(text: str, key: str = "", *, stays_down: bool = False) -> QToolButton:
    """A small button for the foot of the stage. A `key` presses it, and is shown on it."""
    widget = named(QToolButton(), text)
    widget.setText(f"{text} ({key})" if key else text)
    widget.setShortcut(QKeySequence(key))
    widget.setCheckable(stays_down)
    widget.setObjectName("page")
    return widget


@guard_overrides
class Sheet(QWidget):
    """A clear sheet over a widget, on which the pen draws. While the pen is down the mouse reaches nothing below."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.strokes: list[list[QPointF]] = []
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.set_drawing(False)
        over.installEventFilter(self)

    def set_drawing(self, is_drawing: bool) -> None:
        """Take the mouse for the pen, or let it through."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not is_drawing)
        self.raise_()

    def erase(self) -> None:
        """Wipe all that was drawn."""
        self.strokes = []
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.strokes.append([event.position(), event.position() + QPointF(0.1, 0)])
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strokes:
            self.strokes[-1].append(event.position())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pen = QPen(appearance().colour(Ink.REJECT), _PEN_WIDTH)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen)
            for stroke in self.strokes:
                painter.drawPolyline(QPolygonF(stroke))


@guard_overrides
class StageTools(QWidget):
    """The buttons of the pointer, the pen and the eraser. The pointer is the mouse's own, so it can still drag."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet
        self.pointer = tool_button("Pointer", "L", stays_down=True)
        self.pen = tool_button("Pen", "P", stays_down=True)
        self.eraser = tool_button("Erase", "E")
        self.setLayout(row(self.pointer, self.pen, self.eraser))
        self.pointer.toggled.connect(self._point)
        self.pen.toggled.connect(self._draw)
        self.eraser.clicked.connect(sheet.erase)

    def hideEvent(self, event: QEvent) -> None:
        self.pointer.setChecked(False)
        self.pen.setChecked(False)

    def _point(self, is_pointing: bool) -> None:
        if is_pointing:
            self.pen.setChecked(False)
            QApplication.setOverrideCursor(_spot())
        else:
            QApplication.restoreOverrideCursor()

    def _draw(self, is_drawing: bool) -> None:
        if is_drawing:
            self.pointer.setChecked(False)
        self._sheet.set_drawing(is_drawing)


def _spot() -> QCursor:
    pixmap = QPixmap(_POINTER_SIZE, _POINTER_SIZE)
    pixmap.fill(Qt.GlobalColor.transparent)
    radius = _POINTER_SIZE / 2
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, opacity in ((1.0, 0.3), (0.4, 1.0)):
            painter.setBrush(appearance().colour(Ink.REJECT, opacity))
            painter.drawEllipse(QPointF(radius, radius), share * radius, share * radius)
    return QCursor(pixmap)
