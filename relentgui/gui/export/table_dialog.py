"""The choice of how a table's numbers are written, and the dialog that prepares one table for a paper."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from relentgui.gui.export import sharing
from relentgui.gui.export.saving import workspace_of
from relentgui.gui.widgets import button, column, label, named, row
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Grid
from relentgui.model.report.table_style import MOST_DECIMALS, TableStyle

_ROWS_PREVIEWED = 30
_COLUMNS_PREVIEWED = 30


class TableStyleForm(QWidget):
    """The decimals, and the form of p. `edited` tells of a change by the user."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.decimals = named(QComboBox(), "Decimals", "Whole counts stay whole.")
        self.decimals.addItem("As on screen", None)
        for count in range(MOST_DECIMALS + 1):
            self.decimals.addItem(str(count), count)
        self.journal_p = named(QCheckBox("Write p as .032 and < .001"), "Write p as journals do")
        self.decimals.activated.connect(self.edited)
        self.journal_p.clicked.connect(self.edited)
        self.setLayout(column(row(label("Decimals", wrap=False), self.decimals, None), self.journal_p))

    @property
    def table_style(self) -> TableStyle:
        """What is chosen."""
        return TableStyle(self.decimals.currentData(), journal_p=self.journal_p.isChecked())

    def show_style(self, style: TableStyle) -> None:
        """Set the controls."""
        self.decimals.setCurrentIndex(0 if style.decimals is None else self.decimals.findData(style.decimals))
        self.journal_p.setChecked(style.journal_p)


class TableDialog(QDialog):
    """A caption and a style for one table, above a preview of its first rows. It starts in the report's style."""

    def __init__(self, parent: QWidget, table: Callable[[], Grid], unit: InformationUnit) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Table for a paper")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._table = table
        self._unit: InformationUnit = unit
        grid = table()
        self._corner = grid.part(range(min(grid.rows, _ROWS_PREVIEWED)), range(len(grid.columns))[:_COLUMNS_PREVIEWED])
        self.caption = named(QLineEdit(grid.title), "Caption")
        self.numbers = TableStyleForm()
        self.numbers.show_style(workspace_of(parent).document.project.table_style)
        self.numbers.edited.connect(self._refresh)
        self.preview = named(QTableWidget(self._corner.rows, len(self._corner.columns)), "Preview of the table")
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.preview.verticalHeader().hide()
        self.preview.setHorizontalHeaderLabels([each.title(unit) for each in self._corner.columns])
        self.copy = button("Copy", self._copy, "For a word processor or a spreadsheet.")
        self.copy_latex = button("Copy as LaTeX", self._copy_latex)
        self.save = button("Save…", self._save, "As LaTeX or CSV.")
        buttons = row(None, self.copy, self.copy_latex, self.save, button("Close", self.reject))
        caption_row = row(label("Caption", wrap=False), self.caption)
        self.setLayout(column(caption_row, self.numbers, self.preview, buttons, margin=14))
        self.resize(760, 480)
        self._refresh()

    def _refresh(self) -> None:
        style = self.numbers.table_style
        for place, shown in enumerate(self._corner.columns):
            side = Qt.AlignmentFlag.AlignRight if shown.aligns_right else Qt.AlignmentFlag.AlignLeft
            for line in range(self._corner.rows):
                cell = QTableWidgetItem(style.text(shown, line, self._unit))
                cell.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                self.preview.setItem(line, place, cell)
        self.preview.resizeColumnsToContents()

    def _options(self) -> sharing.TableOptions:
        return sharing.TableOptions(self.numbers.table_style, self.caption.text().strip())

    def _copy(self) -> None:
        sharing.copy_table(self, self._table, self._unit, self._options())

    def _copy_latex(self) -> None:
        sharing.copy_latex(self, self._table, self._unit, self._options())

    def _save(self) -> None:
        sharing.save_table(self, self._corner.title, self._table, self._unit, "tex", self._options())
