"""A table's counts and margins as Qt's item model. The last variable runs across, and the others down."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, shortened, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.datasets import Table, one_way
from relentgui.model.numbers import format_count
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_LONGEST_HEADING = 40


@guard_overrides
class TableModel(QAbstractTableModel):
    """`height` × `width` counts, with a row and a column of margins.

    `entered` gives what was typed or pasted, by place in `values.ravel()`.
    """

    entered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.refused = False
        """Whether what was last typed left the table as it was."""
        self._hold(one_way("", [0]))

    def _hold(self, table: Table) -> None:
        self.table = table
        self.down = table.axes[:-1] or table.axes
        self.across = table.axes[-1].labels if len(table.axes) > 1 else ("Count",)
        self.height = math.prod(len(axis.labels) for axis in self.down)
        self.width = len(self.across)
        counts = table.counts.reshape(self.height, self.width)
        self._row_sums = counts.sum(axis=1)
        self._column_sums = counts.sum(axis=0)

    def show_table(self, table: Table) -> None:
        """Show this table. With the same axes as before, the selection and the scroll position stay."""
        if table.axes == self.table.axes:
            self._hold(table)
            self.dataChanged.emit(self.index(0, 0), self.index(self.height, self.width))
        else:
            self.beginResetModel()
            self._hold(table)
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.height + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self.width + 1

    def cell(self, index: Index) -> int | None:
        """The place of a cell in `values.ravel()`, or None in a margin."""
        if 0 <= index.row() < self.height and 0 <= index.column() < self.width:
            return index.row() * self.width + index.column()
        return None

    def row_label(self, row: int) -> str:
        """The categories of a row, one for each variable that runs down."""
        places = np.unravel_index(row, [len(axis.labels) for axis in self.down])
        return " · ".join(axis.labels[place] for axis, place in zip(self.down, places, strict=True))

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags if self.cell(index) is None else flags | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        cell = self.cell(index)
        if cell is None:
            return self._margin_data(index, role)
        return self._count_data(cell, role)

    def _count_data(self, cell: int, role: int) -> Any:
        count = float(self.table.values.flat[cell])
        is_excluded = not self.table.included.flat[cell]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return "–" if is_excluded and not count else format_count(count)
            case Qt.ItemDataRole.EditRole:
                return f"{count:.16g}"
            case Qt.ItemDataRole.BackgroundRole if is_excluded:
                return appearance().colour(Ink.MUTED, 0.2)
            case Qt.ItemDataRole.FontRole if is_excluded:
                font = appearance().font()
                font.setStrikeOut(count > 0)
                return font
            case Qt.ItemDataRole.ToolTipRole | Qt.ItemDataRole.AccessibleDescriptionRole if is_excluded:
                return "Excluded: no analysis counts or fits this cell."
        return None

    def _margin_data(self, index: Index, role: int) -> Any:
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return self._margin_text(index)
            case Qt.ItemDataRole.BackgroundRole:
                return QColor(appearance().palette.panel)
            case Qt.ItemDataRole.FontRole:
                return appearance().font(bold=True)
        return None

    def _margin_text(self, index: Index) -> str:
        if index.column() < self.width:
            return format_count(self._column_sums[index.column()])
        total = self._row_sums[index.row()] if index.row() < self.height else self.table.total
        if len(self.table.axes) > 1:
            return format_count(total)
        return f"{total / self.table.total:.1%}" if self.table.total else "–"

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        before = self.table
        is_changed = value != self.data(index, Qt.ItemDataRole.EditRole)
        if is_changed:
            self.entered.emit({self.cell(index): value})
        self.refused = is_changed and self.table is before
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return shortened(self._heading(section, orientation), _LONGEST_HEADING)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._heading(section, orientation))
        return None

    def _heading(self, section: int, orientation: Qt.Orientation) -> str:
        if orientation == Qt.Orientation.Vertical:
            return self.row_label(section) if section < self.height else "Total"
        if section < self.width:
            return self.across[section]
        return "Total" if len(self.table.axes) > 1 else "Share"
