"""The grid of the typing dialog, and the table beside it that shows how the numbers are read."""

import itertools
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, shortened
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import format_count, format_number
from relentgui.model.report.palette import Ink

_FIRST_ROWS = 7
_FIRST_COLUMNS = 6
_SPARE_LINES = 2
_MOST_SHOWN = 30


@guard_overrides
class _LiveDelegate(QStyledItemDelegate):
    """Commits a cell at each key, so that the reading follows the typing. It shades the cells of labels."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, frame=False)
        editor.textEdited.connect(self._commit)
        return editor

    def _commit(self) -> None:
        editor = self.sender()
        assert isinstance(editor, QLineEdit)
        self.commitData.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Setting the same text again would move the cursor.
        if isinstance(editor, QLineEdit) and editor.text() != (index.data() or ""):
            editor.setText(index.data() or "")

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.row() > 0 and index.column() > 0:
            return
        option.backgroundBrush = QBrush(QColor(appearance().palette.rule))
        if not index.data() and (index.row() or index.column()):
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDisplay
            option.text = str(index.row() or index.column())
            palette = option.palette
            palette.setColor(palette.ColorRole.Text, appearance().colour(Ink.MUTED))
            option.palette = palette


@guard_overrides
class TypingGrid(QTableWidget):
    """Cells to type in, with labels in the first row and column. It grows as it fills, and emits `edited`."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__(_FIRST_ROWS, _FIRST_COLUMNS)
        self.setAccessibleName("Grid of numbers")
        self.setItemDelegate(_LiveDelegate(self))
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.AllEditTriggers & ~self.EditTrigger.CurrentChanged)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultSectionSize(appearance().scaled(62))
        self.setCurrentCell(1, 1)
        self.itemChanged.connect(self._changed)

    @property
    def cells(self) -> list[list[str]]:
        """The text of every cell."""
        model = self.model()
        columns = range(self.columnCount())
        return [[model.index(row, column).data() or "" for column in columns] for row in range(self.rowCount())]

    def show_cells(self, cells: Sequence[Sequence[str]]) -> None:
        """Replace all that it holds, with no signal."""
        self.clearContents()
        self._fill(0, 0, cells)
        self.setCurrentCell(1, 1)

    def _fill(self, top: int, left: int, cells: Sequence[Sequence[str]]) -> None:
        with QSignalBlocker(self):
            self._make_room(top + len(cells) - 1, left + max(map(len, cells), default=0) - 1)
            for row, line in enumerate(cells, top):
                for column, text in enumerate(line, left):
                    self.setItem(row, column, QTableWidgetItem(text))

    def _make_room(self, row: int, column: int) -> None:
        self.setRowCount(max(self.rowCount(), row + _SPARE_LINES))
        self.setColumnCount(max(self.columnCount(), column + _SPARE_LINES))

    def _changed(self, item: QTableWidgetItem) -> None:
        self._make_room(item.row(), item.column())
        self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter starts the next row, Delete empties cells, and a pasted range fills them."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._make_room(self.currentRow(), 0)
            self.setCurrentCell(self.currentRow() + 1, min(1, self.currentColumn()))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            with QSignalBlocker(self):
                for item in self.selectedItems():
                    item.setText("")
            self.edited.emit()
        elif event.matches(QKeySequence.StandardKey.Paste):
            lines = QApplication.clipboard().text().splitlines()
            cells = [line.split("\t") if "\t" in line else line.split() for line in lines]
            self._fill(self.currentRow(), self.currentColumn(), cells)
            self.edited.emit()
        else:
            super().keyPressEvent(event)


class ReadingView(QTableWidget):
    """The numbers as they are read, with their labels and sums."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("How it is read")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_table(self, table: Table | None) -> None:
        """Show a table's first rows and columns. All its variables but the last run down the side."""
        self.clear()
        if table is None:
            self.setRowCount(0)
            self.setColumnCount(0)
            return
        rows, headings, numbers = _with_sums(table)
        self.setRowCount(len(rows))
        self.setColumnCount(len(headings))
        self.setHorizontalHeaderLabels([shortened(text, 14) for text in headings])
        self.setVerticalHeaderLabels([shortened(text, 18) for text in rows])
        for (row, column), value in np.ndenumerate(numbers):
            self._put(row, column, float(value))
        self.resizeColumnsToContents()
        self.resizeRowsToContents()

    def _put(self, row: int, column: int, value: float) -> None:
        item = QTableWidgetItem(format_count(value) if value.is_integer() else format_number(value))
        item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setItem(row, column, item)


def _with_sums(table: Table) -> tuple[list[str], list[str], Floats]:
    """The labels of the first rows and columns, and their numbers. The sums are those of the whole table."""
    if len(table.axes) == 1:
        numbers = np.append(table.values[:_MOST_SHOWN], table.values.sum())
        return [*table.axes[0].labels[:_MOST_SHOWN], "Sum"], ["Value"], numbers[:, None]
    *sides, top = (axis.labels for axis in table.axes)
    rows = [" · ".join(labels) for labels in itertools.islice(itertools.product(*sides), _MOST_SHOWN)]
    matrix = table.values.reshape(-1, len(top))
    with_row_sums = np.column_stack([matrix[:, :_MOST_SHOWN], matrix.sum(axis=1)])
    numbers = np.vstack([with_row_sums[:_MOST_SHOWN], with_row_sums.sum(axis=0)])
    return [*rows, "Sum"], [*top[:_MOST_SHOWN], "Sum"], numbers
