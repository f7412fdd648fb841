"""A table's counts and margins in a grid. The last variable runs across, and the others down."""

import math
import re
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QHeaderView, QTableView, QWidget

from relentgui.files.reading.formats.numerals import is_number
from relentgui.gui.export.sharing import copy_table
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, selected_blocks, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.numbers import Unit, format_count
from relentgui.model.report.blocks import matrix_grid
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_LONGEST_HEADING = 40


@guard_overrides
class TableModel(QAbstractTableModel):
    """`entered` gives what was typed or pasted, by place in `values.ravel()`."""

    entered = Signal(object)
    refused = False
    """Whether what was last typed left the table as it was."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._hold(one_way("", [0]))

    def _hold(self, table: Table) -> None:
        self.table = table
        self.down = table.axes[:-1] or table.axes
        self.across = table.axes[-1].labels if len(table.axes) > 1 else ("Count",)
        self.height, self.width = math.prod(len(axis.labels) for axis in self.down), len(self.across)
        counts = table.counts.reshape(self.height, self.width)
        self._row_sums, self._column_sums = counts.sum(axis=1), counts.sum(axis=0)

    def show_table(self, table: Table) -> None:
        """With the same axes, the selection and the scroll position stay."""
        if fresh := table.axes != self.table.axes:
            self.beginResetModel()
        self._hold(table)
        if fresh:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(self.height, self.width))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.height + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self.width + 1

    def cell(self, index: Index) -> int | None:
        """None in a margin."""
        inside = 0 <= index.row() < self.height and 0 <= index.column() < self.width
        return index.row() * self.width + index.column() if inside else None

    def row_label(self, row: int) -> str:
        places = np.unravel_index(row, [len(axis.labels) for axis in self.down])
        return " · ".join(axis.labels[place] for axis, place in zip(self.down, places, strict=True))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags if self.cell(index) is None else flags | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self.cell(index)
        excluded = cell is not None and not self.table.included.flat[cell]
        count = 0.0 if cell is None else float(self.table.values.flat[cell])
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return self._margin(index) if cell is None else "–" if excluded and not count else format_count(count)
            case Qt.ItemDataRole.EditRole if cell is not None:
                return f"{count:.16g}"
            case Qt.ItemDataRole.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            case Qt.ItemDataRole.BackgroundRole if cell is None:
                return QColor(appearance().palette.panel)
            case Qt.ItemDataRole.BackgroundRole if excluded:
                return appearance().colour(Ink.MUTED, 0.2)
            case Qt.ItemDataRole.FontRole if cell is None or excluded:
                font = appearance().font(bold=cell is None)
                font.setStrikeOut(excluded and count > 0)
                return font
            case Qt.ItemDataRole.ToolTipRole | Qt.ItemDataRole.AccessibleDescriptionRole if excluded:
                return "Excluded: no analysis counts or fits this cell."
        return None

    def _margin(self, index: Index) -> str:
        if index.column() < self.width:
            return format_count(self._column_sums[index.column()])
        total = self._row_sums[index.row()] if index.row() < self.height else self.table.total
        if len(self.table.axes) > 1:
            return format_count(total)
        return f"{total / self.table.total:.1%}" if self.table.total else "–"

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        before, changed = self.table, value != self.data(index, Qt.ItemDataRole.EditRole)
        if changed:
            self.entered.emit({self.cell(index): value})
        self.refused = changed and self.table is before
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            text = self.row_label(section) if section < self.height else "Total"
        else:
            text = self.across[section] if section < self.width else "Total" if len(self.table.axes) > 1 else "Share"
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(text)
        return text if len(text) <= _LONGEST_HEADING else f"{text[: _LONGEST_HEADING - 1]}…"


@guard_overrides
class TableGrid(QTableView):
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

    def _selected_lines(self) -> list[tuple[Ints, Ints]]:
        """The rows and columns of each selected block, without the margins."""
        height, width = self.cells.height, self.cells.width
        return [
            (np.arange(b.top(), min(b.bottom() + 1, height)), np.arange(b.left(), min(b.right() + 1, width)))
            for b in selected_blocks(self)
        ]

    def selected_cells(self) -> Ints:
        blocks = [(rows[:, None] * self.cells.width + columns).ravel() for rows, columns in self._selected_lines()]
        return np.concatenate([np.zeros(0, dtype=np.int64), *blocks])

    def copy(self) -> None:
        """The selection with its labels, or the whole table if at most one cell is selected."""
        model, table = self.cells, self.cells.table
        if len(cells := self.selected_cells()) <= 1:
            cells = np.arange(table.values.size)
        rows, columns = (np.unique(places) for places in np.divmod(cells, model.width))
        counts = np.where(table.included, table.values, np.nan).reshape(-1, model.width)[np.ix_(rows, columns)]
        corner, down = " · ".join(axis.name for axis in model.down), [model.row_label(row) for row in rows]
        grid = matrix_grid(table.name, corner, down, [model.across[c] for c in columns], counts, Unit.COUNT)
        copy_table(self, lambda: grid, "nats")

    def _pasted(self) -> dict[int, str]:
        """The clipboard by cell, if it is a block of numbers that fits at the current one. Else it is a new dataset."""
        lines = [line.split("\t") for line in re.split(r"\r?\n", QApplication.clipboard().text().strip("\r\n"))]
        top, left, model = self.currentIndex().row(), self.currentIndex().column(), self.cells
        if top < 0 or top + len(lines) > model.height or left + max(map(len, lines)) > model.width:
            return {}
        cells = {(top + i) * model.width + left + j: t for i, line in enumerate(lines) for j, t in enumerate(line)}
        return cells if all(is_number(text.strip()) for text in cells.values()) else {}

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
                self._step()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and not self.cells.refused:
            self._step()

    def _step(self) -> None:
        """Down, and then to the top of the next column, so that a table can be typed without the mouse."""
        model, current = self.cells, self.currentIndex()
        if model.cell(current) is not None:
            column, row = divmod(current.column() * model.height + current.row() + 1, model.height)
            if column < model.width:
                self.setCurrentIndex(model.index(row, column))


def _is_paste(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
