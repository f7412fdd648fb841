"""The grid in which a table's counts are typed, pasted and copied."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QHeaderView, QTableView, QWidget

from relentgui.files.reading.formats.numerals import is_number
from relentgui.gui.export.sharing import copy_table
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.data.table_model import TableModel
from relentgui.gui.widgets import selected_blocks
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit, format_count
from relentgui.model.report.blocks import matrix_grid


@guard_overrides
class TableGrid(QTableView):
    """A table's counts with their margins. Enter goes on to the next count."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Counts")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.cells = TableModel(self)
        self.setModel(self.cells)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        appearance().changed.connect(self._measure)

    def show_table(self, table: Table) -> None:
        """Show this table."""
        if table is not self.cells.table:
            self.cells.show_table(table)
            self._measure()

    def _measure(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 8)
        least = metrics.horizontalAdvance(f"{format_count(self.cells.table.total)}000")
        headings = max(metrics.horizontalAdvance(label[:18]) for label in (*self.cells.across[:200], "Share"))
        self.horizontalHeader().setDefaultSectionSize(max(least, headings + 24))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        rows = min(self.cells.rowCount(), 60) * self.verticalHeader().defaultSectionSize()
        return QSize(300, rows + self.horizontalHeader().sizeHint().height() + 18)

    def selected_cells(self) -> Ints:
        """The places in `values.ravel()` of the selected cells, without the margins."""
        places = [np.zeros(0, dtype=np.int64)]
        for block in selected_blocks(self):
            rows = np.arange(block.top(), min(block.bottom() + 1, self.cells.height))
            columns = np.arange(block.left(), min(block.right() + 1, self.cells.width))
            places.append((rows[:, None] * self.cells.width + columns).ravel())
        return np.concatenate(places)

    def copy(self) -> None:
        """Copy the selection with its labels, or the whole table if at most one cell is selected."""
        model = self.cells
        table = model.table
        cells = self.selected_cells()
        if len(cells) <= 1:
            cells = np.arange(table.values.size)
        rows = np.unique(cells // model.width)
        columns = np.unique(cells % model.width)
        counts = np.where(table.included, table.values, np.nan).reshape(-1, model.width)[np.ix_(rows, columns)]
        corner = " · ".join(axis.name for axis in model.down)
        down = [model.row_label(row) for row in rows]
        across = [model.across[column] for column in columns]
        grid = matrix_grid(table.name, corner, down, across, counts, Unit.COUNT)
        copy_table(self, lambda: grid, "nats")

    def _pasted(self) -> dict[int, str]:
        """The clipboard by cell, if it is a block of numbers that fits at the current one. Else it is a new dataset."""
        clipboard = QApplication.clipboard().text().strip("\r\n")
        lines = [line.split("\t") for line in re.split(r"\r?\n", clipboard)]
        top = self.currentIndex().row()
        left = self.currentIndex().column()
        if top < 0 or top + len(lines) > self.cells.height or left + max(map(len, lines)) > self.cells.width:
            return {}
        texts = {}
        for row, line in enumerate(lines, top):
            for column, text in enumerate(line, left):
                texts[row * self.cells.width + column] = text
        return texts if all(is_number(text.strip()) for text in texts.values()) else {}

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _is_paste(event) and self._pasted():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif _is_paste(event) and (cells := self._pasted()):
            self.cells.entered.emit(cells)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() != QTableView.State.EditingState:
                self._go_to_next_count()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and not self.cells.refused:
            self._go_to_next_count()

    def _go_to_next_count(self) -> None:
        """Down, and then to the top of the next column, so that a table can be typed without the mouse."""
        model = self.cells
        current = self.currentIndex()
        if model.cell(current) is not None:
            column, row = divmod(current.column() * model.height + current.row() + 1, model.height)
            if column < model.width:
                self.setCurrentIndex(model.index(row, column))


def _is_paste(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
