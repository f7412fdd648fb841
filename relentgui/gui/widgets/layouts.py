"""Rows, columns, wrapping lines and the containers that hold them."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QLayoutItem, QScrollArea, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets.labels import named


def row(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    """Parts from left to right. None is a gap that stretches."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    """Parts from top to bottom. None is a gap that stretches."""
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin)


def _box(direction: QBoxLayout.Direction, parts: Iterable[QWidget | QLayout | None], margin: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def panel(layout: QLayout, role: str = "") -> QFrame:
    """A frame around a layout. `role` is one of the looks in the theme's style sheet."""
    frame = QFrame()
    frame.setObjectName(role)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget, name: str = "Scrolling area") -> QScrollArea:
    """A frameless area that scrolls its content when there is too little room for it."""
    area = named(QScrollArea(), name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def discard(widget: QWidget) -> None:
    """Take a widget out of its layout now, and delete it once its signals have returned."""
    widget.hide()
    parent = widget.parentWidget()
    if parent and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


@guard_overrides
class Flow(QLayout):
    """Widgets from left to right, wrapped into lines. `across` and `down` are the gaps between them, in pixels."""

    def __init__(self, across: int = 18, down: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap_across = across
        self._gap_down = down
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(40, max((item.sizeHint().height() for item in self._items), default=0))

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        """Each item that is not hidden, and where it goes in lines of this width."""
        places = []
        left = top = bottom = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if left > 0 and left + size.width() > width:
                left = 0
                top = bottom + self._gap_down
            places.append((item, QRect(QPoint(left, top), size)))
            left += size.width() + self._gap_across
            bottom = max(bottom, top + size.height())
        return places
