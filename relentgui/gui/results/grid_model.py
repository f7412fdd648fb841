"""The rows of a report's table as Qt sees them: those that match a search, in a chosen order."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, tip
from relentgui.gui.widgets.terms import TERM_ROLE
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Bools, Floats, Ints, Progress, subprogress
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Column, Grid

_ROOT = QModelIndex()
_LONG_TEXT = 40
_BLANKS = str.maketrans("_␣", "  ")
_ROWS_A_STEP = 5000


class Sorting(NamedTuple):
    """The column by which a table is sorted, and the direction."""

    column: int
    descending: bool


@guard_overrides
class GridModel(QAbstractTableModel):
    """The cells of a `Grid`. They are formatted as they scroll into view, so size costs nothing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid("", (Column("", ()),))
        self.unit: InformationUnit = "nats"
        self.order: Ints = np.arange(0)
        """The grid's row for each row on show."""

    def show_grid(self, grid: Grid, unit: InformationUnit, order: Ints | None = None) -> None:
        """New numbers in the same shape keep the scroll position and the selection."""
        order = np.arange(grid.rows) if order is None else order
        if (len(order), len(grid.columns)) == (self.rowCount(), self.columnCount()) and len(order):
            self.grid = grid
            self.unit = unit
            self.order = order
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(grid.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(len(order) - 1, len(grid.columns) - 1))
        else:
            self.beginResetModel()
            self.grid = grid
            self.unit = unit
            self.order = order
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.grid.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        column = self.grid.columns[index.column()]
        row = int(self.order[index.row()])
        if role == Qt.ItemDataRole.DisplayRole:
            return column.text(row, self.unit)
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _alignment(column)
        if role == Qt.ItemDataRole.BackgroundRole and row in self.grid.marked:
            return QColor(appearance().palette.selection)
        if role == Qt.ItemDataRole.FontRole and row in self.grid.marked and index.column() == 0:
            return appearance().font(bold=True)
        if role == Qt.ItemDataRole.ToolTipRole and len(text := column.text(row, self.unit)) > _LONG_TEXT:
            return tip(text[:2000])
        if role == Qt.ItemDataRole.ToolTipRole and self.grid.link_at and (link := self.grid.link_at(row)):
            return tip(link.title)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.grid.columns):
            column = self.grid.columns[section]
            if role == Qt.ItemDataRole.DisplayRole:
                return column.title(self.unit)
            if role == Qt.ItemDataRole.TextAlignmentRole:
                return _alignment(column)
            if role == Qt.ItemDataRole.ToolTipRole:
                return tip(column.explanation or "Click to sort.")
            if role == Qt.ItemDataRole.AccessibleDescriptionRole:
                return column.explanation
            if role == TERM_ROLE:
                return column.term
        return None


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.aligns_right else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def arranged_rows(grid: Grid, unit: InformationUnit, search: str, sorting: Sorting | None, progress: Progress) -> Ints:
    """The rows that hold the search, sorted. Unsorted, those that are exactly the search come first.

    The search is in the first column and in every column of text. It ignores case, and takes _ and ␣ for a blank.
    """
    rows = np.arange(grid.rows)
    if search:
        contains, equals = _matches(grid, unit, _folded(search), subprogress(progress, 0, 2))
        rows = np.concatenate([rows[equals], rows[contains & ~equals]]) if sorting is None else rows[contains]
    if sorting is not None:
        cells = grid.columns[sorting.column].cells
        if isinstance(cells, np.ndarray):
            keys = cells[rows].astype(float)
        else:
            keys = _ranks(cells, rows, subprogress(progress, 1, 2))
        rows = rows[np.argsort(-keys if sorting.descending else keys, kind="stable")]
    return rows


def _folded(text: str) -> str:
    return text.casefold().translate(_BLANKS)


def _matches(grid: Grid, unit: InformationUnit, wanted: str, progress: Progress) -> tuple[Bools, Bools]:
    contains, equals = np.zeros((2, grid.rows), dtype=bool)
    columns = [column for place, column in enumerate(grid.columns) if place == 0 or not column.is_numeric]
    for start in range(0, grid.rows, _ROWS_A_STEP):
        progress(start / grid.rows)
        rows = range(start, min(start + _ROWS_A_STEP, grid.rows))
        for column in columns:
            texts = [_folded(column.text(row, unit)) for row in rows]
            contains[start : rows.stop] |= [wanted in text for text in texts]
            equals[start : rows.stop] |= [wanted == text for text in texts]
    return contains, equals


def _ranks(cells: Sequence[str], rows: Ints, progress: Progress) -> Floats:
    """The rank of each row's text in the order of a dictionary, where 9 comes before 10."""
    keys = []
    for done, row in enumerate(rows.tolist()):
        progress(done / len(rows))
        keys.append(re.sub(r"\d+", lambda digits: digits[0].zfill(18), cells[row].casefold())[:80])
    # numpy lets go of the GIL while it sorts, and `sorted` does not.
    ranks = np.empty(len(keys))
    ranks[np.argsort(np.array(keys, dtype=str), kind="stable")] = np.arange(len(keys))
    return ranks
