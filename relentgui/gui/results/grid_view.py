"""A report's table on screen: it sorts by a column, searches when it is long, and copies or saves all its rows."""

from collections.abc import Callable
from functools import partial

import numpy as np
import shiboken6
from PySide6.QtCore import QItemSelectionRange, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QTableView

from relentgui.gui.export import sharing
from relentgui.gui.export.saving import workspace_of
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_links import GridLinks
from relentgui.gui.results.grid_model import GridModel, Sorting, arranged_rows
from relentgui.gui.widgets import add_action, key_name
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints, no_progress
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Column, Grid

ROWS_SHOWN = 13
_LEADING_FIGURES = 3
_ROWS_MEASURED = 40
_MOST_MEASURED_UNSEEN = 60
"""A table with more columns is measured only when its tab is shown."""

MOST_ARRANGED_AT_ONCE = 3000
"""A table with more rows is searched and sorted on a worker."""


@guard_overrides
class GridView(QTableView):
    """A sortable table. It emits `arranged` when other rows are on show, and `widened` when column widths change."""

    arranged = Signal()
    widened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self._search = ""
        self._sorting: Sorting | None = None
        self._layout: object = None
        self._job = object()
        self._is_waiting = False
        self._is_measuring = False
        self._is_unmeasured = False
        self._room = 0
        self._names_width = 0
        self.setModel(self.cells)
        GridLinks(self, self.cells)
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
        if _headings(grid) != _headings(self.cells.grid):
            self._sorting = None
        self._arrange(grid, unit)
        self._measure()

    def search(self, text: str) -> None:
        if text != self._search:
            self._search = text
            self._arrange(self.cells.grid, self.cells.unit)

    def sort_by(self, place: int) -> None:
        """Numbers go from high to low and texts from A to Z; then the other way; then as they came."""
        first = Sorting(place, descending=self.cells.grid.columns[place].is_numeric)
        second = Sorting(place, descending=not first.descending)
        if self._sorting == first:
            self._sorting = second
        elif self._sorting == second:
            self._sorting = None
        else:
            self._sorting = first
        self._arrange(self.cells.grid, self.cells.unit)
        self.scrollToTop()

    def _arrange(self, grid: Grid, unit: InformationUnit) -> None:
        sorting = self._sorting or Sorting(-1, descending=False)
        direction = Qt.SortOrder.DescendingOrder if sorting.descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(sorting.column, direction)
        work = partial(arranged_rows, grid, unit, self._search, self._sorting)
        if self._is_waiting:
            self._is_waiting = False
            workspace_of(self).jobs.drop(self._job)
        if grid.rows <= MOST_ARRANGED_AT_ONCE or not (self._search or self._sorting):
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

    def table(self, *, selected: bool = False) -> Callable[[], Grid]:
        """A function that gives, on any thread, the rows on show in order, or only the selected rows and columns."""
        if not selected:
            return partial(self.cells.grid.part, self.cells.order)
        areas = self._selected_areas()
        rows = np.unique(np.concatenate([np.arange(area.top(), area.bottom() + 1) for area in areas]))
        columns = sorted({place for area in areas for place in range(area.left(), area.right() + 1)})
        return partial(self.cells.grid.part, self.cells.order[rows], columns)

    @property
    def has_selection(self) -> bool:
        """Whether more is selected than the one cell that a click selects."""
        return sum(area.width() * area.height() for area in self._selected_areas()) > 1

    def _selected_areas(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.count())]

    def copy(self, *, selected: bool = False, rounded: bool = True) -> None:
        sharing.copy_table(self, self.table(selected=selected), self.cells.unit, sharing.AS_SHOWN if rounded else None)

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        title = self.cells.grid.title
        unit = self.cells.unit
        if self.has_selection:
            add_action(menu, f"Copy the s&election\t{key_name('Ctrl+C')}", partial(self.copy, selected=True))
            add_action(menu, "&Copy the table", self.copy)
        else:
            add_action(menu, f"&Copy the table\t{key_name('Ctrl+C')}", self.copy)
        add_action(menu, "Copy it with every &digit", partial(self.copy, rounded=False))
        add_action(menu, "Copy as &LaTeX", lambda: sharing.copy_latex(self, self.table(), unit))
        menu.addSeparator()
        add_action(menu, "&Save as CSV…", lambda: sharing.save_table(self, title, self.table(), unit, "csv"))
        add_action(menu, "Save as La&TeX…", lambda: sharing.save_table(self, title, self.table(), unit, "tex"))
        add_action(menu, "&For a paper…", lambda: sharing.prepare_table(self, self.table(), unit))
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
            self.copy(selected=self.has_selection)
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        """Just its content, with a scroll bar only where there will be one."""
        frame = 2 * self.frameWidth()
        header = self.horizontalHeader()
        width = header.length() + frame
        if self.cells.grid.rows > ROWS_SHOWN:
            width += self.verticalScrollBar().sizeHint().width()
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
        grid = self.cells.grid
        metrics = QFontMetrics(appearance().font())
        layout = (grid.title, [each.title(self.cells.unit) for each in grid.columns], appearance().zoom)
        is_same_table = layout == self._layout
        self._layout = layout
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        rows = _rows_to_measure(grid)
        self._is_measuring = True
        for place, each in enumerate(grid.columns):
            width = _column_width(each, rows, self.cells.unit, metrics, bold=place == 0 and bool(grid.marked))
            if is_same_table:
                width = max(width, self.columnWidth(place))
            self.setColumnWidth(place, width)
        self._names_width = self.columnWidth(0)
        self._fit_names()
        self._is_measuring = False
        self._resized()

    def set_room(self, width: int) -> None:
        """Say how wide the table may be, so that long names leave the first figures in view."""
        if width != self._room:
            self._room = width
            self._fit_names()

    def _fit_names(self) -> None:
        if not self._room or not self._names_width:
            return
        leading = range(1, min(len(self.cells.grid.columns), _LEADING_FIGURES + 1))
        border = 2 * self.frameWidth() + self.verticalScrollBar().sizeHint().width()
        taken = sum(map(self.columnWidth, leading)) + border
        self.setColumnWidth(0, min(self._names_width, max(self._room - taken, self._room // 3)))


def _headings(grid: Grid) -> list[str]:
    return [each.heading for each in grid.columns]


def _rows_to_measure(grid: Grid) -> set[int]:
    """The first rows, a spread of the others, and some that are marked."""
    count = min(grid.rows, _ROWS_MEASURED, max(1, 2000 // len(grid.columns)))
    spread = np.linspace(0, grid.rows - 1, count // 2).astype(int).tolist()
    return {*range(count), *spread, *grid.marked[:5]}


def _column_width(source: Column, rows: set[int], unit: InformationUnit, metrics: QFontMetrics, *, bold: bool) -> int:
    texts = [source.text(index, unit)[:200] for index in rows]
    if isinstance(source.cells, np.ndarray) and len(source.cells) > len(rows):
        largest = int(np.nan_to_num(np.abs(source.cells), posinf=0).argmax())
        texts.append(source.text(largest, unit))
    stretch = 1.12 if bold else 1.03
    cell_width = stretch * max(map(metrics.horizontalAdvance, ["0", *texts])) + 20
    # A heading has the sorting arrow beside it.
    heading_width = metrics.horizontalAdvance(source.title(unit)) + 18 + metrics.height()
    return min(round(max(cell_width, heading_width)), appearance().scaled(520))
