"""The values of one variable with their counts, to be labelled and dragged into order."""

from collections.abc import Collection
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QObject,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, selected_blocks, selected_rows, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints
from relentgui.model.data.variable_summaries import has_listed_categories, listed_levels
from relentgui.model.data.variables import Variable
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_LABEL_COLUMN = 0
_COUNT_COLUMN = 1
_LONGEST_LABEL = 300


@guard_overrides
class ValuesModel(QAbstractTableModel):
    """A row a value. `labelled` gives a key and its new label, and `dropped` the row that a drag ended above."""

    labelled = Signal(str, str)
    dropped = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.variable: Variable | None = None
        self.levels: Ints = np.zeros(0, dtype=np.int64)

    def show_variable(self, variable: Variable) -> None:
        """List its values. With as many of them as before, the view keeps its place."""
        levels = listed_levels(variable)
        is_alike = self.variable is not None and variable.name == self.variable.name and len(levels) == len(self.levels)
        if not is_alike:
            self.beginResetModel()
        self.variable = variable
        self.levels = levels
        if not is_alike:
            self.endResetModel()

    def key(self, row: int) -> str:
        """The key of the value in a row."""
        assert self.variable
        return self.variable.key(int(self.levels[row]))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.levels)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if self.variable and has_listed_categories(self.variable):
            flags |= Qt.ItemFlag.ItemIsDragEnabled
        if index.column() == _LABEL_COLUMN:
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        assert self.variable
        level = int(self.levels[index.row()])
        is_count = index.column() == _COUNT_COLUMN
        match role:
            case Qt.ItemDataRole.DisplayRole if is_count:
                return f"{self.variable.level_counts[level]:,}"
            case Qt.ItemDataRole.DisplayRole:
                return value_text(self.variable, level)
            case Qt.ItemDataRole.EditRole:
                return self.variable.level_label(level)
            case Qt.ItemDataRole.ToolTipRole:
                return tip(value_text(self.variable, level))
            case Qt.ItemDataRole.TextAlignmentRole if is_count:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            case Qt.ItemDataRole.ForegroundRole if is_count:
                return appearance().colour(Ink.MUTED)
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.data(index, Qt.ItemDataRole.EditRole):
            self.labelled.emit(self.key(index.row()), value.strip())
        return True

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        self.dropped.emit(row if row >= 0 else len(self.levels))
        return True

    def mimeTypes(self) -> list[str]:
        # A type of its own keeps out what is dragged from any other list.
        return ["application/x-relentgui-categories"]


def value_text(variable: Variable, level: int) -> str:
    """A value as lists show it: its label, after its code if it has one."""
    key = variable.key(level)
    text = variable.level_label(level)
    if key and text != key:
        text = f"{key} = {text}"
    return text[:_LONGEST_LABEL]


class ValueList(QTableView):
    """The list of values, of which several can be selected."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Values")
        self.values = ValuesModel(self)
        self.setModel(self.values)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setDragDropMode(QTableView.DragDropMode.DragDrop)
        self.setDragDropOverwriteMode(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(_LABEL_COLUMN, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        appearance().changed.connect(self._measure)

    def show_variable(self, variable: Variable) -> None:
        """List the values of this variable."""
        self.values.show_variable(variable)
        self._measure()
        self.viewport().update()

    @property
    def chosen_count(self) -> int:
        """How many values are selected."""
        return sum(block.height() for block in selected_blocks(self))

    @property
    def chosen_rows(self) -> list[int]:
        """The selected rows, from the top."""
        return selected_rows(self)

    def choose(self, rows: Collection[int]) -> None:
        """Select these rows and no others."""
        selection = QItemSelection()
        for row in rows:
            selection.select(self.values.index(row, _LABEL_COLUMN), self.values.index(row, _COUNT_COLUMN))
        first = self.values.index(min(rows), _LABEL_COLUMN)
        self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _measure(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        if self.values.variable:
            self.setColumnWidth(_COUNT_COLUMN, metrics.horizontalAdvance(f"{len(self.values.variable.codes):,}") + 16)
