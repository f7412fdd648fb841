"""A grid with a row a category and a column a vector of entries."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QTableView,
    QWidget,
)

from relentgui.gui.forms.editor import MOST_ROWS_SHOWN
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.number_parsing import split_list

_ROOT = QModelIndex()
_SCROLL_BAR_ROOM = 16


@guard_overrides
class EntriesModel(QAbstractTableModel):
    """The texts of some vectors, a column each. A change is not kept, but emitted through `edited`."""

    edited = Signal(object)

    def __init__(self, parent: QObject, heading: str) -> None:
        super().__init__(parent)
        self._heading = heading
        self.labels: Sequence[str] = ()
        self.columns: list[list[str]] = []

    def show(self, labels: Sequence[str], columns: list[list[str]]) -> None:
        """Show these columns. The cursor stays where it is unless the grid changes shape."""
        if (labels, len(columns)) != (self.labels, len(self.columns)):
            self.beginResetModel()
            self.labels = labels
            self.columns = columns
            self.endResetModel()
        elif columns != self.columns:
            self.columns = columns
            self.dataChanged.emit(self.index(0, 0), self.index(len(labels) - 1, len(columns) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.labels)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        shown = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
        return self.columns[index.column()][index.row()] if shown else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and section < len(self.labels):
            text = self.labels[section]
            if role == Qt.ItemDataRole.DisplayRole:
                return text if len(text) <= 18 else f"{text[:9]}…{text[-8:]}"
            return tip(text) if role == Qt.ItemDataRole.ToolTipRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return f"{self._heading}{section + 1}"
        return super().headerData(section, orientation, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """A whole list, typed or pasted into any cell, fills the column."""
        text = str(value).strip()
        columns = [list(entries) for entries in self.columns]
        several = split_list(text)
        # With two categories, "0,5" is one half.
        is_one_number = len(several) <= 2 and text.replace(",", "", 1).isdigit()
        if len(several) == len(self.labels) and not is_one_number:
            columns[index.column()] = several
        else:
            columns[index.column()][index.row()] = text
        if columns != self.columns:
            self.edited.emit(columns)
        return True


@guard_overrides
class EntriesGrid(QTableView):
    """The view of an `EntriesModel`, in which typing starts an edit."""

    def __init__(self) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.AllEditTriggers & ~triggers.CurrentChanged)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def fit(self, *, has_header: bool) -> None:
        """Take just the height of the rows, or of the first few of them."""
        row_height = self.fontMetrics().height() + 7
        self.horizontalHeader().setVisible(has_header)
        self.horizontalHeader().setMinimumSectionSize(appearance().scaled(38))
        self.verticalHeader().setDefaultSectionSize(row_height)
        height = row_height * min(self.model().rowCount(), MOST_ROWS_SHOWN) + 2
        if has_header:
            height += self.horizontalHeader().sizeHint().height()
        if self.model().columnCount() > 2:
            height += _SCROLL_BAR_ROOM
        self.setFixedHeight(height)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes down a row, as in a spreadsheet."""
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)
