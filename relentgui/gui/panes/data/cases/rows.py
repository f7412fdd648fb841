"""The cases as a grid. A cell is looked up only when it is painted, so the number of rows costs nothing."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.variables import Kind, Variable
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_LONGEST_CELL = 500
_MEASURED_ROWS = 12
_MEASURED_COLUMNS = 200
_WIDEST_COLUMN = 22
"""In characters."""


@guard_overrides
class RowsModel(QAbstractTableModel):
    """A row a case and a column a variable. `entered` gives the variable's name, the case and the text typed."""

    entered = Signal(str, int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.variables: tuple[Variable, ...] = ()
        self._case_count = 0

    def show_variables(self, variables: tuple[Variable, ...]) -> bool:
        """Show these columns, and say whether they are others than before. If not, the view keeps its place."""
        case_count = len(variables[0].codes)
        names = [variable.name for variable in variables]
        if case_count == self._case_count and names == [variable.name for variable in self.variables]:
            self.variables = variables
            return False
        self.beginResetModel()
        self.variables = variables
        self._case_count = case_count
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._case_count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.variables)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        variable = self.variables[index.column()]
        level = int(variable.codes[index.row()])
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return _cell_text(variable, level)[:_LONGEST_CELL]
            case Qt.ItemDataRole.EditRole:
                return variable.key(level)
            case Qt.ItemDataRole.TextAlignmentRole if variable.kind is Kind.NUMBER:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            case Qt.ItemDataRole.BackgroundRole if variable.missing_levels[level]:
                return appearance().colour(Ink.MUTED, 0.16)
            case Qt.ItemDataRole.FontRole if variable.missing_levels[level]:
                font = appearance().font()
                font.setItalic(True)
                return font
            case Qt.ItemDataRole.AccessibleDescriptionRole if variable.missing_levels[level]:
                return "Missing"
            case Qt.ItemDataRole.ToolTipRole:
                return tip(_cell_help(variable, level))
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.data(index, Qt.ItemDataRole.EditRole):
            self.entered.emit(self.variables[index.column()].name, index.row(), value)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if role == Qt.ItemDataRole.DisplayRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.variables[section].name
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self.variables[section].title)
        return None


def _cell_text(variable: Variable, level: int) -> str:
    key = variable.key(level)
    return variable.value_labels.get(key) or key


def _cell_help(variable: Variable, level: int) -> str:
    key = variable.key(level)
    lines = [_cell_text(variable, level)[:_LONGEST_CELL]]
    if variable.value_labels.get(key):
        lines.append(f"Code: {key}")
    if variable.missing_levels[level]:
        lines.append("Missing")
    return "\n".join(lines).strip()


@guard_overrides
class RowsView(QTableView):
    """The grid of cases, in which one cell at a time is selected and corrected."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Cases")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        # To paint the heading of a selected column, Qt would ask the model about each of its rows.
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.cells = RowsModel(self)
        self.setModel(self.cells)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        appearance().changed.connect(self._measure)

    def show_variables(self, variables: tuple[Variable, ...]) -> None:
        """Show these columns."""
        if self.cells.show_variables(variables):
            self._measure()
        self.viewport().update()

    def go_to_column(self, column: int) -> None:
        """Bring a column into view, and put the cursor in it without leaving the rows on show."""
        if self.currentIndex().column() == column:
            return
        row = self.currentIndex().row()
        cursor = self.visualRect(self.currentIndex())
        if row < 0 or not 0 <= cursor.top() < self.viewport().height():
            row = max(self.rowAt(0), 0)
        self.setCurrentIndex(self.cells.index(row, column))

    def go_to_cell(self, row: int, column: int) -> None:
        """Put the cursor and the keyboard's focus on a cell."""
        self.setCurrentIndex(self.cells.index(row, column))
        self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
        self.setFocus()

    def _measure(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        for column, variable in enumerate(self.cells.variables[:_MEASURED_COLUMNS]):
            texts = [_cell_text(variable, int(level)) for level in variable.codes[:_MEASURED_ROWS]]
            widest = max(metrics.horizontalAdvance(text[:_WIDEST_COLUMN]) for text in (variable.name, "000", *texts))
            # The heading of the current column is bold.
            self.setColumnWidth(column, round(1.15 * widest) + 22)
        # Qt would widen the range of the scroll bar only later, too late to bring a new column into view.
        self.updateGeometries()
