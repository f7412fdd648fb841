"""Editing the selected table: its grid, and the one path by which the grid and the category panel change it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from relentgui.errors import Refusal
from relentgui.files.pins import every_analysis
from relentgui.gui.panes.data.category_panel import CategoryPanel
from relentgui.gui.panes.data.table_grid import TableGrid
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label
from relentgui.maths.arrays import Ints
from relentgui.model.data import table_edits as edits
from relentgui.model.data.datasets import Table
from relentgui.model.data.table_edits import Reshaping
from relentgui.model.data.table_history import TableEdit, reshaped, setting_counts, setting_excluded
from relentgui.model.number_parsing import parse_counts
from relentgui.model.project.data_changes import with_table_edit


class TableEditor(QWidget):
    """A table's grid with its tools. The pane that holds it places its `panel`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self.grid = TableGrid()
        self.panel = CategoryPanel(self._reshape)
        self.error = label(role="error")
        self.exclude = button("", lambda: self._toggle(self.grid.selected_cells()), "Make structural zeros of them.")
        self.diagonal = button("", lambda: self._toggle(edits.diagonal(self.table)), "Those who stay where they were.")
        self.copy = button("Copy", self.grid.copy, "Copy the selection, or the whole table, for a spreadsheet.")
        tools = Flow(6)
        for tool in (self.exclude, self.diagonal, self.copy):
            tools.addWidget(tool)
        self.setLayout(column(tools, self.error, self.grid))
        self.error.hide()
        self.grid.cells.entered.connect(self._enter)
        self.grid.selectionModel().selectionChanged.connect(self._offer)
        for header in (self.grid.horizontalHeader(), self.grid.verticalHeader()):
            header.sectionClicked.connect(partial(self._point, header.orientation(), rename=False))
            header.sectionDoubleClicked.connect(partial(self._point, header.orientation(), rename=True))

    @property
    def table(self) -> Table:
        """The table on show."""
        return self.grid.cells.table

    def show_table(self, key: str, table: Table) -> None:
        """Show the table of the dataset `key`."""
        if table is not self.table:
            self.error.hide()
        self.grid.show_table(table)
        self.panel.show_table(key, table)
        self._offer()

    def _is_excluded(self, cells: Ints) -> bool:
        return bool(len(cells)) and not self.table.included.flat[cells].any()

    def _offer(self) -> None:
        cells = self.grid.selected_cells()
        diagonal = edits.diagonal(self.table)
        self.exclude.setText("Include the selected cells" if self._is_excluded(cells) else "Exclude the selected cells")
        self.exclude.setEnabled(bool(len(cells)))
        self.diagonal.setText("Include the diagonal" if self._is_excluded(diagonal) else "Exclude the diagonal")
        self.diagonal.setVisible(len(diagonal) > 1)

    def _point(self, orientation: Qt.Orientation, section: int, *, rename: bool) -> None:
        """A click on a heading selects its category in the panel, and a double click renames it there."""
        model = self.grid.cells
        selection = self.grid.selectionModel()
        if orientation == Qt.Orientation.Vertical and section < model.height:
            axis = len(model.down) - 1
            size = len(model.down[axis].labels)
            places = [index.row() % size for index in selection.selectedRows() if index.row() < model.height]
            self.panel.point_at(axis, [section % size] if rename else places)
        elif orientation == Qt.Orientation.Horizontal and section < model.width and len(self.table.axes) > 1:
            places = [index.column() for index in selection.selectedColumns() if index.column() < model.width]
            self.panel.point_at(len(self.table.axes) - 1, [section] if rename else places)
        else:
            return
        if rename and self.panel.isVisible():
            self.panel.categories.edit(self.panel.categories.currentIndex())

    def _toggle(self, cells: Ints) -> None:
        excluded = not self._is_excluded(cells)
        title = "Exclude cells" if excluded else "Include cells"
        self._edit(title, lambda: setting_excluded(self.table, cells, excluded=excluded))

    def _enter(self, texts: Mapping[int, str]) -> None:
        def entered() -> TableEdit:
            counts = parse_counts(list(texts.values()), whole=self.table.measure == "counts")
            return setting_counts(self.table, dict(zip(texts, counts, strict=True)))

        self._edit("Change a count" if len(texts) == 1 else "Paste counts", entered)

    def _reshape(self, title: str, make: Callable[[], Reshaping]) -> bool:
        return self._edit(title, lambda: reshaped(self.table, make()))

    def _edit(self, title: str, make: Callable[[], TableEdit]) -> bool:
        try:
            edit = make()
        except Refusal as refusal:
            self.error.setText(str(refusal))
            self.error.show()
            return False
        project = self._document.project
        analyses = every_analysis().values() if edit.reshaping else ()
        self._document.edit(title, with_table_edit(project, project.selected, edit, analyses))
        if self._document.project.selected != project.selected:
            message = f"This is a new table. “{project.datasets[project.selected].name}” stays as it was, for its pins."
            self._workspace.status_message.emit(message)
        return True
