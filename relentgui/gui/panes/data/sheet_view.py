"""The cells of a file as the import preview shows them: coloured by the part that each plays."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLabel, QTableView

from relentgui.files.reading.addresses import address, letters
from relentgui.files.reading.formats.numerals import NUMBER
from relentgui.files.reading.import_result import ImportResult, Role
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, label, selected_blocks, selected_rows, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_MOST_ROWS = 2_000_000
_LONGEST_CELL = 500
_MEASURED_ROWS = 30
_MEASURED_COLUMNS = 400


@dataclass(frozen=True)
class _Look:
    title: str
    ink: Ink
    opacity: float
    is_bold: bool = False
    is_italic: bool = False

    @property
    def tint(self) -> QColor:
        return appearance().colour(self.ink, self.opacity)


_LOOKS = {
    Role.HEADER: _Look("Header", Ink.RIVAL, 0.26, is_bold=True),
    Role.LABEL: _Look("Labels", Ink.FIT, 0.2),
    Role.VALUE: _Look("Data", Ink.DATA, 0.14),
    Role.TOTAL: _Look("Totals", Ink.MODEL, 0.26, is_italic=True),
    Role.FAULT: _Look("To fill in", Ink.REJECT, 0.45, is_bold=True),
    Role.IGNORED: _Look("Ignored", Ink.MUTED, 0.0, is_italic=True),
}


def legend() -> list[QLabel]:
    """A label in the look of each part that a cell can play."""
    keys = []
    for role, look in _LOOKS.items():
        style = [f"background: {look.tint.name(QColor.NameFormat.HexArgb)}", "padding: 4px 5px", "border-radius: 3px"]
        if look.is_bold:
            style.append("font-weight: 600")
        if look.is_italic:
            style.append("font-style: italic")
        key = label(look.title, "muted" if role is Role.IGNORED else "", wrap=False)
        key.setStyleSheet("; ".join(style))
        keys.append(key)
    return keys


@guard_overrides
class SheetModel(QAbstractTableModel):
    """The cells of a sheet. `filled` gives the row, the column and the text of one that the user has corrected."""

    filled = Signal(int, int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.findings: ImportResult | None = None
        self._shape = (0, 0)

    def show_findings(self, findings: ImportResult) -> bool:
        """Show a reading, and say whether its sheet has another shape. If not, the view keeps its place."""
        assert findings.sheet
        height, width = findings.sheet.codes.shape
        height = min(height, _MOST_ROWS)
        if (height, width) == self._shape:
            self.findings = findings
            self.dataChanged.emit(self.index(0, 0), self.index(height - 1, width - 1))
            return False
        self.beginResetModel()
        self.findings = findings
        self._shape = (height, width)
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        assert self.findings and self.findings.sheet
        sheet = self.findings.sheet
        cell = (index.row(), index.column())
        part = self.findings.role(*cell)
        look = _LOOKS[part]
        text = sheet.text(*cell)[:_LONGEST_CELL]
        match role:
            case Qt.ItemDataRole.DisplayRole if part is Role.FAULT:
                return text or "?"
            case Qt.ItemDataRole.DisplayRole | Qt.ItemDataRole.EditRole:
                return text
            case Qt.ItemDataRole.BackgroundRole:
                return look.tint
            case Qt.ItemDataRole.ForegroundRole:
                return appearance().colour(Ink.MUTED if part is Role.IGNORED else Ink.TEXT)
            case Qt.ItemDataRole.FontRole:
                font = appearance().font(bold=look.is_bold)
                font.setItalic(look.is_italic)
                return font
            case Qt.ItemDataRole.TextAlignmentRole if sheet.kinds[sheet.codes[cell]] == NUMBER:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            case Qt.ItemDataRole.ToolTipRole:
                return tip(f"{address(*cell)}: {look.title}\n{text}".strip())
            case Qt.ItemDataRole.AccessibleDescriptionRole:
                return look.title
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.data(index, Qt.ItemDataRole.EditRole):
            self.filled.emit(index.row(), index.column(), value)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return letters(section) if orientation == Qt.Orientation.Horizontal else str(section + 1)


class SheetView(QTableView):
    """The grid of a file's cells."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The cells of the file")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.cells = SheetModel(self)
        self.setModel(self.cells)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)

    def show_findings(self, findings: ImportResult) -> None:
        """Show a reading, from just above its table or at its first fault."""
        if self.cells.show_findings(findings):
            self._fit_columns(findings)
            self.horizontalScrollBar().setValue(0)
            self.verticalScrollBar().setMaximum(self.cells.rowCount())
            first_row = int(findings.row_roles.astype(bool).argmax())
            self.verticalScrollBar().setValue(max(0, first_row - 2))
        if findings.faults:
            self.scrollTo(self.cells.index(*min(findings.faults)))

    def _fit_columns(self, findings: ImportResult) -> None:
        """To the table's own rows, since a title or a footnote is far wider than its column."""
        assert findings.sheet
        used_rows = findings.row_roles[:2000].nonzero()[0].tolist()
        rows = (used_rows or range(self.cells.rowCount()))[:_MEASURED_ROWS]
        digit = self.fontMetrics().horizontalAdvance("0")
        for column in range(min(self.cells.columnCount(), _MEASURED_COLUMNS)):
            longest = max((len(findings.sheet.text(row, column)) for row in rows), default=0)
            widest = 20 if column == 0 else 14
            self.setColumnWidth(column, digit * (min(longest, widest) + 3))

    def chosen_rows(self) -> list[int]:
        """The rows that the selection touches, in order."""
        return selected_rows(self)

    def chosen_columns(self) -> list[int]:
        """The columns that the selection touches, in order."""
        blocks = selected_blocks(self)
        return sorted({column for block in blocks for column in range(block.left(), block.right() + 1)})
