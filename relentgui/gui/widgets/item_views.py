"""The two-line list of the side panels, and what item views share."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QItemSelectionRange, QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets.labels import tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink

Index = QModelIndex | QPersistentModelIndex

KEY = Qt.ItemDataRole.UserRole
DETAIL = Qt.ItemDataRole.UserRole + 1
INK = Qt.ItemDataRole.UserRole + 2
HEADING = Qt.ItemDataRole.UserRole + 3


def set_item_count(view: QListWidget, count: int) -> None:
    """Remove items from the end, or add blank ones. Nothing would ever free an item that `takeItem` took out."""
    view.model().removeRows(count, view.count() - count)
    view.addItems([""] * (count - view.count()))


def selected_blocks(view: QAbstractItemView) -> list[QItemSelectionRange]:
    """The rectangles of selected cells. Unlike `selectedIndexes`, this costs nothing for a million cells."""
    selection = view.selectionModel().selection()
    return [selection.at(place) for place in range(selection.count())]


def selected_rows(view: QAbstractItemView) -> list[int]:
    """The rows that the selection touches, from the top."""
    return sorted({row for block in selected_blocks(view) for row in range(block.top(), block.bottom() + 1)})


@dataclass(frozen=True)
class SideItem:
    """One item of a `SideList`: an identifier, a title, and a second line in an ink of its own."""

    key: str
    title: str
    detail: str
    ink: Ink = Ink.MUTED
    heading: str = ""
    """The heading of the group that it begins, if it begins one."""


class SideList(QListWidget):
    """A list of `SideItem`s, whose fields it keeps in the roles `KEY`, `DETAIL` and `INK`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setObjectName("side")
        self.setItemDelegate(_TwoLineDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        appearance().changed.connect(self.doItemsLayout)

    def show_items(self, items: Sequence[SideItem], current: str) -> None:
        """Show these items and select the one whose key is `current`, with no signal."""
        with QSignalBlocker(self):
            set_item_count(self, len(items))
            for place, item in enumerate(items):
                shown = self.item(place)
                shown.setText(item.title)
                shown.setToolTip(tip(f"{item.title}\n{item.detail}"))
                shown.setData(Qt.ItemDataRole.AccessibleDescriptionRole, item.detail)
                shown.setData(KEY, item.key)
                shown.setData(DETAIL, item.detail)
                shown.setData(INK, item.ink.value)
                shown.setData(HEADING, item.heading)
                if item.key == current:
                    self.setCurrentRow(place)

    def step(self, direction: int) -> None:
        """Choose the next item (1) or the previous (-1), going round at the ends."""
        if self.count():
            self.setCurrentRow((self.currentRow() + direction) % self.count())


@guard_overrides
class _TwoLineDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 2 * QFontMetrics(appearance().font()).height() + 8 + _heading_height(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look = appearance()
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        body = QStyleOptionViewItem(option)
        body.rect = option.rect.adjusted(0, _heading_height(index), 0, 0)
        if index.data(HEADING):
            above = QRect(option.rect.topLeft(), body.rect.topRight()).adjusted(2, 0, 0, -3)
            painter.setPen(look.colour(Ink.DATA))
            draw_elided(painter, index.data(HEADING), look.font(0.9, bold=True), above, Qt.AlignmentFlag.AlignBottom)
        if is_selected:
            draw_selection(painter, body)
        area = body.rect.adjusted(8, 4, -4, -4)
        painter.setPen(look.colour(Ink.TEXT))
        draw_elided(painter, index.data(), look.font(bold=is_selected), area, Qt.AlignmentFlag.AlignTop)
        painter.setPen(look.colour(Ink(index.data(INK) or Ink.MUTED)))
        draw_elided(painter, index.data(DETAIL), look.font(0.9), area, Qt.AlignmentFlag.AlignBottom)
        painter.restore()


def _heading_height(index: Index) -> int:
    return QFontMetrics(appearance().font()).height() + 8 if index.data(HEADING) else 0


def draw_selection(painter: QPainter, option: QStyleOptionViewItem) -> None:
    """Draw the ground of a selected item, with an outline while its list has the focus."""
    look = appearance()
    has_focus = option.state & QStyle.StateFlag.State_HasFocus
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(look.colour(Ink.DATA, 1.0 if has_focus else 0.0))
    painter.setBrush(QColor(look.palette.selection))
    painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


def draw_elided(painter: QPainter, text: str, font: QFont, area: QRect, edge: Qt.AlignmentFlag) -> None:
    """Draw one line along an edge of an area, cut short if it is too wide."""
    painter.setFont(font)
    painter.drawText(area, edge, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width()))
