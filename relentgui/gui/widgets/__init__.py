"""Small pieces of interface. Those that show text keep it plain, whatever users put in it."""

import html
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QItemSelectionRange, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFontMetrics, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLayoutItem,
    QListWidget,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink

Widget = TypeVar("Widget", bound=QWidget)
Index = QModelIndex | QPersistentModelIndex

KEY = Qt.ItemDataRole.UserRole
DETAIL = Qt.ItemDataRole.UserRole + 1
INK = Qt.ItemDataRole.UserRole + 2


def label(text: str = "", role: str = "", *, wrap: bool = True, selectable: bool = False) -> QLabel:
    """`role` is one of the looks in the theme's style sheet."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if selectable:
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def named(widget: Widget, name: str, help: str = "") -> Widget:
    """Give a widget the name that a screen reader says, and a tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tip(help))
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        # A frame takes its padding from the style only when it is told of a change.
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def tip(text: str) -> str:
    """Text for a tooltip, which Qt would otherwise guess to be HTML."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """Text for a button, a tab or a menu, where & would make a shortcut."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object], help: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setToolTip(tip(help))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: pressed())
    return widget


def add_action(menu: QMenu, text: str, chosen: Callable[[], object], shortcut: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(lambda: chosen())
    return action


def claims_undo(event: QEvent) -> bool:
    """Whether a field is about to take Undo or Redo for itself. Filtering the event out leaves them to the window."""
    if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
        return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
    return False


def nothing() -> None:
    pass


def ask(
    parent: QWidget,
    question: str,
    detail: str,
    answers: Mapping[str, Callable[[], object]],
    cancelled: Callable[[], object] = nothing,
    *,
    safe: str,
) -> None:
    """Put a question, and call the answer later. Enter gives the `safe` one, or with none Cancel."""
    dialog = QMessageBox(QMessageBox.Icon.Warning, "relentgui", "", QMessageBox.StandardButton.Cancel, parent)
    dialog.setTextFormat(Qt.TextFormat.PlainText)
    dialog.setText(f"{question}\n\n{detail}")
    dialog.setDefaultButton(QMessageBox.StandardButton.Cancel)
    for text in answers:
        role = QMessageBox.ButtonRole.AcceptRole if text == safe else QMessageBox.ButtonRole.DestructiveRole
        added = dialog.addButton(text, role)
        added.setObjectName(text)
        if text == safe:
            dialog.setDefaultButton(added)

    def finished() -> None:
        clicked = dialog.clickedButton()
        dialog.deleteLater()
        answers.get(clicked.objectName() if clicked else "", cancelled)()

    dialog.finished.connect(finished)
    dialog.open()


def box(direction: QBoxLayout.Direction, parts: tuple[QWidget | QLayout | None, ...], margin: int) -> QBoxLayout:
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


def row(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    """Parts from left to right. None is a gap that stretches."""
    return box(QBoxLayout.Direction.LeftToRight, parts, margin)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    """Parts from top to bottom. None is a gap that stretches."""
    return box(QBoxLayout.Direction.TopToBottom, parts, margin)


def panel(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget, name: str = "Scrolling area") -> QScrollArea:
    area = named(QScrollArea(), name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def selected_blocks(view: QAbstractItemView) -> list[QItemSelectionRange]:
    """Unlike `selectedIndexes`, this costs nothing for a million selected cells."""
    selection = view.selectionModel().selection()
    return [selection.at(place) for place in range(selection.count())]


def discard(widget: QWidget) -> None:
    """Take a widget out of its layout now, and delete it once its signals have returned."""
    widget.hide()
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


@guard_overrides
class Card(QPushButton):
    """A button whose text wraps. With a `detail` line, its title is a heading."""

    def __init__(self, title: str, detail: str = "") -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAccessibleDescription(detail)
        self.setProperty("role", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        lines = [label(title, "heading"), label(detail, "muted")] if detail else [label(title)]
        self._layout = column(*lines, None, margin=12 if detail else 8)
        self.setLayout(self._layout)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._layout.minimumSize()


@guard_overrides
class Flow(QLayout):
    """Widgets from left to right, wrapped into lines."""

    def __init__(self, across: int = 18, down: int = 4) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gaps = across, down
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
        places, x, y, bottom = [], 0, 0, 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if x and x + size.width() > width:
                x, y = 0, bottom + self._gaps[1]
            places.append((item, QRect(QPoint(x, y), size)))
            x, bottom = x + size.width() + self._gaps[0], max(bottom, y + size.height())
        return places


class SideList(QListWidget):
    """A list whose items have a second line (`DETAIL`), in an ink of their own (`INK`), and an identifier (`KEY`)."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "side")
        self.setItemDelegate(_TwoLines(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        appearance().changed.connect(self.doItemsLayout)

    def show_items(self, items: list[tuple[str, str, str, Ink]], current: str) -> None:
        """Show (key, title, detail, ink) for each item, with no signal."""
        self.blockSignals(True)
        while self.count() > len(items):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(items) - self.count()))
        for place, (key, title, detail, ink) in enumerate(items):
            item = self.item(place)
            item.setText(title)
            item.setToolTip(tip(f"{title}\n{detail}"))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, detail)
            for role, value in ((KEY, key), (DETAIL, detail), (INK, ink.value)):
                item.setData(role, value)
            if key == current:
                self.setCurrentRow(place)
        self.blockSignals(False)

    def step(self, direction: int) -> None:
        """Choose the next item or the previous, going round at the ends."""
        if self.count():
            self.setCurrentRow((self.currentRow() + direction) % self.count())


@guard_overrides
class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 2 * QFontMetrics(appearance().font()).height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look = appearance()
        painter.save()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(look.colour(Ink.DATA, 1.0 if focused else 0.0))
            painter.setBrush(QColor(look.palette.selection))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        area = option.rect.adjusted(8, 4, -4, -4)
        for text, font, ink, edge in (
            (index.data(), look.font(1, selected), Ink.TEXT, Qt.AlignmentFlag.AlignTop),
            (index.data(DETAIL), look.font(0.9), Ink(index.data(INK) or "muted"), Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(look.colour(ink))
            painter.drawText(area, edge, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width()))
        painter.restore()
