"""A result with the answer first: its sentence, four figures and one large picture. The rest is a click away."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from relentgui.gui.results.pages import PICTURE, Page, PageButtons, pages_of
from relentgui.gui.results.parts import is_dragging
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.results.report_view import ReportView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column
from relentgui.gui.widgets.theme import appearance
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Block
from relentgui.model.report.shape import shape_of

_LEAST_PICTURE_HEIGHT = 220
"""Pixels, at any zoom: large type must not push the picture below the fold."""

_WANTED_PICTURE_HEIGHT = 280
_GAP = 12
_FILLS = 1000
"""The stretch of what takes all the height that is left."""


class AnswerView(QWidget):
    """A report in its `Shape`. The page that the user turned to is remembered for each subject."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.blocks: Sequence[Block] = ()
        self._unit: InformationUnit = "nats"
        self._shape = shape_of(())
        self._room = QSize()
        self._subject: Hashable = None
        self._wanted: dict[Hashable, str] = {}
        self._page_views: dict[str, ReportView] = {}
        self.head = ReportView(workspace)
        self.pages = PageButtons()
        self.picture = PlotView()
        self.picture.setMinimumHeight(_LEAST_PICTURE_HEIGHT)
        self.offers = ReportView(workspace)
        self._layout = column(self.head, self.pages, self.picture, self.offers, None)
        self._layout.setStretchFactor(self.picture, _FILLS)
        self._layout.setSpacing(_GAP)
        self.setLayout(self._layout)
        self.pages.chosen.connect(self.turn_to)
        appearance().changed.connect(self._fit_type)
        # Widgets that are new know their sizes only once they have been shown.
        self._refit = QTimer(self, interval=0, singleShot=True)
        self._refit.timeout.connect(self._fit_type)

    def set_subject(self, subject: Hashable) -> None:
        """Say what the next blocks are about. Each subject opens on its picture, until another page is chosen."""
        self._subject = subject
        self.blocks = ()

    def show_blocks(self, blocks: Sequence[Block], unit: InformationUnit) -> None:
        """Show a report's blocks in place of the last ones."""
        if blocks is self.blocks and unit == self._unit:
            return
        self.blocks = blocks
        self._unit = unit
        self._shape = shape_of(blocks)
        self.head.show_blocks(self._shape.head, unit)
        self.offers.show_blocks(self._shape.offers, unit)
        self.offers.setVisible(bool(self._shape.offers))
        self._show_wanted_page()
        self._refit.start()

    def set_room(self, room: QSize) -> None:
        """Say how much of the view can be seen with no scrolling."""
        self._room = room
        self._fit_type()

    def _fit_type(self) -> None:
        """Zoomed type above the picture gives way until the picture fits, but never below its size without zoom."""
        least = min(1.0, 1 / appearance().zoom)
        if least == 1 and not self.head.styleSheet():
            return
        if is_dragging() and self.isVisible():
            return
        for scale in (1.0, (1 + least) / 2, least):
            if self.head.styleSheet() != _type_sheet(scale):
                for widget in (self.head, self.pages):
                    widget.setStyleSheet(_type_sheet(scale))
            has_room = self._height_above_picture() + _WANTED_PICTURE_HEIGHT <= self._room.height()
            if has_room and self._widest_line() <= self._room.width():
                return

    def _widest_line(self) -> int:
        labels = [each for each in self.head.findChildren(QLabel) if each.isVisibleTo(self) and not each.wordWrap()]
        return max((each.sizeHint().width() for each in labels), default=0)

    def _height_above_picture(self) -> int:
        for layout in self.findChildren(QLayout):
            layout.invalidate()
        return sum(part.heightForWidth(self._room.width()) + _GAP for part in (self.head, self.pages))

    def turn_to(self, key: str) -> None:
        """Show the page with this key, now and whenever a result of this subject has it."""
        self._wanted[self._subject] = key
        self._show_wanted_page()

    def _show_wanted_page(self) -> None:
        pages = pages_of(self._shape)
        wanted = self._wanted.get(self._subject)
        current = next((page for page in pages if page.key == wanted), pages[0] if pages else None)
        key = current.key if current else ""
        for other_key, view in self._page_views.items():
            if other_key != key:
                view.hide()
        self.picture.setVisible(key == PICTURE)
        self.pages.setVisible(len(pages) > 1)
        if current:
            self.pages.show_pages(pages, current)
            self._show_page(current)

    def _show_page(self, page: Page) -> None:
        if page.key == PICTURE and self._shape.picture:
            self.picture.show_plot(self._shape.picture, self._unit)
            return
        if page.key not in self._page_views:
            self._page_views[page.key] = ReportView(self._workspace)
            self._layout.insertWidget(self._layout.indexOf(self.offers), self._page_views[page.key])
        self._page_views[page.key].show_blocks(page.blocks, self._unit)
        self._page_views[page.key].show()


def _type_sheet(scale: float) -> str:
    """The theme sets type through a style sheet, which only another can override."""
    if scale == 1:
        return ""
    points = appearance().font(scale).pointSizeF()
    body = f"QWidget {{ font-size: {points:.1f}pt; }}"
    headline = f"QLabel#verdict, QLabel#figure {{ font-size: {1.25 * points:.1f}pt; }}"
    return body + headline
