"""The cells of a file as the import preview shows them: coloured by the part that each plays."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLabel, QTableView

from relentgui.files.reading.addresses import address, letters
from relentgui.files.reading.formats.numerals import NUMBER
from relentgui.files.reading.import_result import ImportResult, Role
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import Index, label, selected_blocks, tip
from relentgui.gui.widgets.theme import appearance
from relentgui.model.report.palette import Ink

_ROOT = QModelIndex()
_MOST_ROWS = 2_000_000
_LOOKS = {
    Role.HEADER: ("Header", Ink.RIVAL, 0.26),
    Role.LABEL: ("Labels", Ink.FIT, 0.2),
    Role.VALUE: ("Data", Ink.DATA, 0.14),
    Role.TOTAL: ("Totals", Ink.MODEL, 0.26),
    Role.FAULT: ("To fill in", Ink.REJECT, 0.45),
    Role.IGNORED: ("Ignored", Ink.MUTED, 0.0),
}


def _tint(role: Role) -> QColor:
    return appearance().colour(*_LOOKS[role][1:])


def legend() -> list[QLabel]:
    keys = []
    for role, (text, _, _) in _LOOKS.items():
        keys.append(label(text, "muted" if role is Role.IGNORED else "", wrap=False))
        keys[-1].setStyleSheet(
            f"background: {_tint(role).name(QColor.NameFormat.HexArgb)}; padding: 4px 5px; border-radius: 3px;"
            + "font-weight: 600;" * (role in (Role.HEADER, Role.FAULT))
            + "font-style: italic;" * (role in (Role.TOTAL, Role.IGNORED))
        )
    return keys


@guard_overrides
class SheetModel(QAbstractTableModel):
    """`filled` gives the row, the column and the text of a cell that the user has corrected."""

    filled = Signal(int, int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.findings: ImportResult | None = None
        self._shape = 0, 0

    def show_findings(self, findings: ImportResult) -> bool:
        """Whether the sheet has another shape. If not, the selection and the scroll position stay."""
        assert findings.sheet
        shape = min(len(findings.sheet.codes), _MOST_ROWS), findings.sheet.codes.shape[1]
        if fresh := shape != self._shape:
            self.beginResetModel()
        self.findings, self._shape = findings, shape
        if fresh:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(shape[0] - 1, shape[1] - 1))
        return fresh

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self._shape[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        assert self.findings and self.findings.sheet
        sheet, cell = self.findings.sheet, (index.row(), index.column())
        part, text = self.findings.role(*cell), sheet.text(*cell)[:500]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return text or "?" * (part is Role.FAULT)
            case Qt.ItemDataRole.EditRole:
                return text
            case Qt.ItemDataRole.BackgroundRole:
                return _tint(part)
            case Qt.ItemDataRole.ForegroundRole:
                return appearance().colour(Ink.MUTED if part is Role.IGNORED else Ink.TEXT)
            case Qt.ItemDataRole.FontRole:
                font = appearance().font(bold=part in (Role.HEADER, Role.FAULT))
                font.setItalic(part in (Role.TOTAL, Role.IGNORED))
                return font
            case Qt.ItemDataRole.TextAlignmentRole if sheet.kinds[sheet.codes[cell]] == NUMBER:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            case Qt.ItemDataRole.ToolTipRole:
                return tip(f"{address(*cell)}: {_LOOKS[part][0]}\n{text}".strip())
            case Qt.ItemDataRole.AccessibleDescriptionRole:
                return _LOOKS[part][0]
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
        if self.cells.show_findings(findings):
            self._fit_columns(findings)
            self.horizontalScrollBar().setValue(0)
            self.verticalScrollBar().setMaximum(self.cells.rowCount())
            self.verticalScrollBar().setValue(max(0, int(findings.row_roles.astype(bool).argmax()) - 2))
        if findings.faults:
            self.scrollTo(self.cells.index(*min(findings.faults)))

    def _fit_columns(self, findings: ImportResult) -> None:
        """To the table's own rows, since a title or a footnote is far wider than its column."""
        assert findings.sheet
        rows = findings.row_roles[:2000].nonzero()[0][:30].tolist() or range(min(30, self.cells.rowCount()))
        digit = self.fontMetrics().horizontalAdvance("0")
        for column in range(min(self.cells.columnCount(), 400)):
            longest = max((len(findings.sheet.text(row, column)) for row in rows), default=0)
            self.setColumnWidth(column, digit * (min(longest, 20 if column == 0 else 14) + 3))

    def selected(self) -> tuple[list[int], list[int]]:
        """The rows and the columns that the selection touches."""
        blocks = selected_blocks(self)
        rows = {row for block in blocks for row in range(block.top(), block.bottom() + 1)}
        return sorted(rows), sorted({c for block in blocks for c in range(block.left(), block.right() + 1)})
