"""A report's table on screen: it sorts by a column, searches when it is long, and copies or saves all its rows."""

from collections.abc import Callable
from functools import partial

import numpy as np
import shiboken6
from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QTableView, QWidget

from relentgui.gui.export import sharing
from relentgui.gui.export.saving import workspace_of
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_model import GridModel, Sorting, arranged
from relentgui.gui.widgets import add_action, column, label, named, panel, row
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints, no_progress
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Grid

ROWS_SHOWN = 13
_ROWS_MEASURED = 40
_MOST_MEASURED_UNSEEN = 60
"""A table with more columns is measured only when its tab is shown."""
_GAP = 6
_MOST_AT_ONCE = 3000
"""A table with more rows is searched and sorted on a worker."""


@guard_overrides
class GridView(QTableView):
    """`arranged` is emitted when other rows are on show, and `widened` when columns have other widths."""

    arranged = Signal()
    widened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self._search = ""
        self._sorting: Sorting | None = None
        self._layout: object = None
        self._job, self._is_waiting = object(), False
        self._is_measuring = self._is_unmeasured = False
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sectionClicked.connect(self.sort_by)
        header.sectionResized.connect(self._resized)
        appearance().changed.connect(self._measure)

    def show_grid(self, grid: Grid, unit: InformationUnit) -> None:
        """The search and the order outlast a change of the numbers."""
        if grid is self.cells.grid and unit == self.cells.unit:
            return
        self.setAccessibleName(grid.title)
        if [c.heading for c in grid.columns] != [c.heading for c in self.cells.grid.columns]:
            self._sorting = None
        self._arrange(grid, unit)
        self._measure()

    def search(self, text: str) -> None:
        if text != self._search:
            self._search = text
            self._arrange(self.cells.grid, self.cells.unit)

    def sort_by(self, place: int) -> None:
        """Numbers go from high to low and texts from A to Z; then the other way; then as they came."""
        first = place, self.cells.grid.columns[place].is_numeric
        second = place, not first[1]
        self._sorting = second if self._sorting == first else None if self._sorting == second else first
        self._arrange(self.cells.grid, self.cells.unit)
        self.scrollToTop()

    def _arrange(self, grid: Grid, unit: InformationUnit) -> None:
        place, falling = self._sorting or (-1, False)
        direction = Qt.SortOrder.DescendingOrder if falling else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(place, direction)
        work = partial(arranged, grid, unit, self._search, self._sorting)
        if self._is_waiting:
            self._is_waiting = False
            workspace_of(self).jobs.drop(self._job)
        if grid.rows <= _MOST_AT_ONCE or not (self._search or self._sorting):
            self._show_rows(grid, unit, work(no_progress))
            return
        if grid is not self.cells.grid or unit != self.cells.unit:
            self._show_rows(grid, unit, np.arange(0))
        self._is_waiting = True
        done = partial(self._show_rows, grid, unit)
        workspace_of(self).jobs.submit(self._job, lambda task: work(task.progress), done, title="Arranging the table")

    def _show_rows(self, grid: Grid, unit: InformationUnit, order: Ints) -> None:
        if shiboken6.isValid(self):
            self.cells.show_grid(grid, unit, order)
            self.arranged.emit()

    def table(self, selected: bool = False) -> Callable[[], Grid]:
        """Makes, on any thread, the rows on show in their order, or only the rows and columns with a selected cell."""
        grid, order, columns = self.cells.grid, self.cells.order, None
        if selected:
            areas = [self.selectionModel().selection().at(i) for i in range(self.selectionModel().selection().count())]
            order = order[np.unique(np.concatenate([np.arange(a.top(), a.bottom() + 1) for a in areas]))]
            columns = sorted({place for area in areas for place in range(area.left(), area.right() + 1)})
        return partial(grid.part, order, columns)

    @property
    def has_selection(self) -> bool:
        """Of more than the one cell that a click selects."""
        areas = self.selectionModel().selection()
        return sum(areas.at(i).width() * areas.at(i).height() for i in range(areas.count())) > 1

    def copy(self, selected: bool = False, rounded: bool = False) -> None:
        sharing.copy_table(self, self.table(selected), self.cells.unit, rounded)

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        title, unit = self.cells.grid.title, self.cells.unit
        if self.has_selection:
            add_action(menu, "Copy the s&election\tCtrl+C", partial(self.copy, selected=True))
        add_action(menu, "&Copy the table" + "\tCtrl+C" * (not self.has_selection), self.copy)
        add_action(menu, "Copy it &rounded, as shown", partial(self.copy, rounded=True))
        add_action(menu, "Copy as &LaTeX", lambda: sharing.copy_latex(self, self.table(), unit))
        menu.addSeparator()
        add_action(menu, "&Save as CSV…", lambda: sharing.save_table(self, title, self.table(), unit, "csv"))
        add_action(menu, "Save as La&TeX…", lambda: sharing.save_table(self, title, self.table(), unit, "tex"))
        menu.addSeparator()
        place = max(0, self.currentIndex().column())
        add_action(menu, "S&ort by this column", partial(self.sort_by, place))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        self.fill_menu(menu)
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy(self.has_selection)
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        """Just its content, with a scroll bar only where there will be one."""
        frame, header = 2 * self.frameWidth(), self.horizontalHeader()
        is_long = self.cells.grid.rows > ROWS_SHOWN
        width = header.length() + frame + self.verticalScrollBar().sizeHint().width() * is_long
        rows = min(self.cells.grid.rows, ROWS_SHOWN) * self.verticalHeader().defaultSectionSize()
        return QSize(width, rows + header.sizeHint().height() + frame)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 20)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_unmeasured:
            self._measure()

    def _resized(self) -> None:
        """Once for all the columns that are measured: each new size hint reads hundreds of headings."""
        if not self._is_measuring:
            self.updateGeometry()
            self.widened.emit()

    def _measure(self) -> None:
        """While the same table changes, its columns only widen, so that they do not shake."""
        self._is_unmeasured = len(self.cells.grid.columns) > _MOST_MEASURED_UNSEEN and not self.isVisible()
        if self._is_unmeasured:
            return
        metrics, grid, unit = QFontMetrics(appearance().font()), self.cells.grid, self.cells.unit
        titles = [column.title(unit) for column in grid.columns]
        is_same, self._layout = self._layout == (layout := (grid.title, titles, appearance().zoom)), layout
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        count = min(grid.rows, _ROWS_MEASURED, max(1, 2000 // len(grid.columns)))
        rows = {*range(count), *np.linspace(0, grid.rows - 1, count // 2).astype(int).tolist(), *grid.marked[:5]}
        self._is_measuring = True
        for place, each in enumerate(grid.columns):
            texts = [each.text(row, unit)[:200] for row in rows]
            if isinstance(each.cells, np.ndarray) and grid.rows > len(rows):
                texts.append(each.text(int(np.nan_to_num(np.abs(each.cells), posinf=0).argmax()), unit))
            bold = 1.12 if place == 0 and grid.marked else 1.03
            cells = bold * max(map(metrics.horizontalAdvance, ["0", *texts])) + 20
            # A heading has the sorting arrow beside it.
            heading = metrics.horizontalAdvance(titles[place]) + 18 + metrics.height()
            width = min(round(max(cells, heading)), appearance().scaled(520))
            self.setColumnWidth(place, max(width, self.columnWidth(place) * is_same))
        self._is_measuring = False
        self._resized()


@guard_overrides
class GridPanel(QWidget):
    """A table no wider than it needs, under a search box if it is long. `grown` says that its height has changed."""

    grown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view, self.count = GridView(), label(role="muted", wrap=False)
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
        if grid.rows <= ROWS_SHOWN or [c.heading for c in grid.columns[:1]] != [
            self.view.cells.grid.columns[0].heading
        ]:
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
        self._fit()

    def _fit(self) -> None:
        wanted = self.view.sizeHint()
        height = wanted.height() + self.view.horizontalScrollBar().sizeHint().height() * (wanted.width() > self.width())
        if height != self.view.minimumHeight():
            self.view.setFixedHeight(height)
            self.grown.emit()

    def _search_soon(self) -> None:
        if self.view.cells.grid.rows > _MOST_AT_ONCE:
            self._typed.start()
        else:
            self._apply_search()

    def _apply_search(self) -> None:
        self.view.search(self.search.text())

    def _count(self) -> None:
        shown, rows = self.view.cells.rowCount(), self.view.cells.grid.rows
        self.count.setText(f"{rows:,} rows" if shown == rows else f"{shown:,} of {rows:,} rows")


class TableButtons(QWidget):
    """Copy, and a menu of the other ways out, for whichever table `current` gives."""

    def __init__(self, current: Callable[[], GridView]) -> None:
        super().__init__()
        self.copy = sharing.small_button("Copy", "Copy the table", "Copy every row, at full precision.")
        self.more = sharing.small_button("Save…", "Save the table", "As CSV or LaTeX, and other ways to copy it.")
        self.menu = QMenu(self)
        self.copy.clicked.connect(lambda: current().copy())
        self.menu.aboutToShow.connect(lambda: current().fill_menu(self.menu))
        sharing.opens(self.more, self.menu)
        layout = row(self.copy, self.more)
        layout.setSpacing(0)
        self.setLayout(layout)
