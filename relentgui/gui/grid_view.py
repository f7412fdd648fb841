"""A report's table on screen. Cells are formatted as they scroll into view, so size costs nothing."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QTableView

from relentgui.gui.theme import appearance
from relentgui.gui.widgets import Index
from relentgui.model.numbers import InformationUnit
from relentgui.model.report import Column, Grid

_ROOT = QModelIndex()
_ROWS_SHOWN = 13
_ROWS_MEASURED = 40


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid("", (Column("", ()),))
        self.unit: InformationUnit = "nats"

    def show_grid(self, grid: Grid, unit: InformationUnit) -> None:
        self.beginResetModel()
        self.grid, self.unit = grid, unit
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.grid.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.grid.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        column = self.grid.columns[index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return column.text(index.row(), self.unit)
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _alignment(column)
        if role == Qt.ItemDataRole.BackgroundRole and index.row() in self.grid.marked:
            return QColor(appearance().palette.selection)
        if role == Qt.ItemDataRole.FontRole and index.row() in self.grid.marked and index.column() == 0:
            return appearance().font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.grid.columns):
            if role == Qt.ItemDataRole.DisplayRole:
                return self.grid.columns[section].title(self.unit)
            if role == Qt.ItemDataRole.TextAlignmentRole:
                return _alignment(self.grid.columns[section])
        return None


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.is_numeric else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class GridView(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        appearance().changed.connect(self._measure)

    def show_grid(self, grid: Grid, unit: InformationUnit) -> None:
        self.setAccessibleName(grid.title)
        self.cells.show_grid(grid, unit)
        self._measure()

    def sizeHint(self) -> QSize:
        rows = min(self.cells.grid.rows, _ROWS_SHOWN) * self.verticalHeader().defaultSectionSize()
        furniture = self.horizontalHeader().sizeHint().height() + self.horizontalScrollBar().sizeHint().height()
        return QSize(self.horizontalHeader().length() + 24, rows + furniture + 4)

    def _measure(self) -> None:
        metrics, grid, unit = QFontMetrics(appearance().font()), self.cells.grid, self.cells.unit
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        rows = range(min(grid.rows, _ROWS_MEASURED, max(1, 2000 // len(grid.columns))))
        for place, column in enumerate(grid.columns):
            texts = [column.title(unit), *(column.text(row, unit) for row in rows)]
            if column.is_numeric and grid.rows > len(rows):
                texts.append(column.text(int(np.nan_to_num(np.abs(column.cells), posinf=0).argmax()), unit))
            width = max(map(metrics.horizontalAdvance, texts))
            self.setColumnWidth(place, min(round(1.06 * width) + 24, appearance().scaled(520)))
