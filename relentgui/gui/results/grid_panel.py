"""What stands around a report's table: its search box, its count of rows and its buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from relentgui.gui.export import sharing
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_view import MOST_ARRANGED_AT_ONCE, ROWS_SHOWN, GridView
from relentgui.gui.widgets import column, label, named, panel, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Grid

_GAP = 6


@guard_overrides
class GridPanel(QWidget):
    """A table no wider than it needs, under a search box if it is long. `grown` says that its height has changed."""

    grown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = GridView()
        self.count = label(role="muted", wrap=False)
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the table")
        self.search.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._bar = panel(row(self.search, self.count, None))
        layout = column(self._bar, row(self.view, None), None)
        layout.setContentsMargins(0, _GAP, 0, 0)
        layout.setSpacing(_GAP)
        self.setLayout(layout)
        self._typed = QTimer(self, interval=120, singleShot=True)
        self._typed.timeout.connect(self._apply_search)
        self.search.textChanged.connect(self._search_soon)
        self.view.arranged.connect(self._count)
        self.view.widened.connect(self._fit)
        appearance().changed.connect(self._fit)

    def show_grid(self, grid: Grid, unit: InformationUnit) -> None:
        has_other_rows = grid.columns[0].heading != self.view.cells.grid.columns[0].heading
        if grid.rows <= ROWS_SHOWN or has_other_rows:
            self.search.clear()
            self._apply_search()
        self._bar.setVisible(grid.rows > ROWS_SHOWN)
        self.view.show_grid(grid, unit)
        self._fit()

    def sizeHint(self) -> QSize:
        """Not left to the layout, which learns of a new height only later."""
        bar = 0 if self._bar.isHidden() else self._bar.sizeHint().height() + _GAP
        return QSize(self.view.sizeHint().width(), _GAP + bar + self.view.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.set_room(self.width())
        self._fit()

    def _fit(self) -> None:
        wanted = self.view.sizeHint()
        height = wanted.height()
        if wanted.width() > self.width():
            height += self.view.horizontalScrollBar().sizeHint().height()
        if height != self.view.minimumHeight():
            self.view.setFixedHeight(height)
            self.grown.emit()

    def _search_soon(self) -> None:
        if self.view.cells.grid.rows > MOST_ARRANGED_AT_ONCE:
            self._typed.start()
        else:
            self._apply_search()

    def _apply_search(self) -> None:
        self.view.search(self.search.text())

    def _count(self) -> None:
        shown = self.view.cells.rowCount()
        rows = self.view.cells.grid.rows
        self.count.setText(f"{rows:,} rows" if shown == rows else f"{shown:,} of {rows:,} rows")


class TableButtons(QWidget):
    """Copy, and a menu of the other ways out, for whichever table `current` gives."""

    def __init__(self, current: Callable[[], GridView]) -> None:
        super().__init__()
        self.copy = sharing.small_button("Copy", "Copy the table", "Copy every row, rounded as it is shown.")
        self.more = sharing.small_button("Save…", "Save the table", "As CSV or LaTeX, and other ways to copy it.")
        self.menu = QMenu(self)
        self.copy.clicked.connect(lambda: current().copy())
        self.menu.aboutToShow.connect(lambda: current().fill_menu(self.menu))
        sharing.attach_menu(self.more, self.menu)
        layout = row(self.copy, self.more)
        layout.setSpacing(0)
        self.setLayout(layout)
