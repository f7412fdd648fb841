"""The widget that shows each kind of report block."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QLabel,
    QPushButton,
    QTabWidget,
    QWidget,
)

from relentgui.files.formulas import typeset
from relentgui.gui.export import sharing
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_panel import GridPanel, TableButtons
from relentgui.gui.results.grid_view import GridView
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.state.jobs import Jobs
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import (
    Flow,
    button,
    column,
    discard,
    explain,
    label,
    literal,
    named,
    panel,
    row,
    set_role,
)
from relentgui.gui.widgets.terms import set_term
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.report.blocks import (
    Formula,
    Grid,
    Note,
    Offer,
    Values,
    Verdict,
    plot_rows,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Plot
from relentgui.model.report.speech import spoken

_LONGEST_NOTE = 6000
"""Characters. A label takes seconds to wrap a whole generated text."""


def is_dragging() -> bool:
    """Whether a slider or a handle is held, so that the result is changing under the user's eyes."""
    return bool(QApplication.mouseButtons() & Qt.MouseButton.LeftButton)


class Part(QWidget):
    """The widget for one block, or for a run of like blocks. It is reused when the report is computed again."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def hold(self, *, held: bool) -> None:
        """A part that is held does not shrink, so that what is below it does not jump up and down."""
        self.setMinimumHeight(self.height() if held and self.isVisible() else 0)

    def show_blocks(self, blocks: list[Any], unit: InformationUnit) -> None:
        raise NotImplementedError


class VerdictPart(Part):
    """The verdict, with a button that copies it."""

    def build(self) -> None:
        self.text = label(role="verdict", selectable=True)
        self.copy = sharing.small_button("Copy", "Copy the verdict", "Copy it as a sentence for a paper.")
        self.copy.clicked.connect(self._copy)
        layout = row(self.text, self.copy)
        layout.setStretch(0, 1)
        layout.setAlignment(self.copy, Qt.AlignmentFlag.AlignTop)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def show_blocks(self, blocks: list[Verdict], unit: InformationUnit) -> None:
        self.verdict = blocks[0]
        self._unit = unit
        self.text.setText(render(self.verdict.sentence, unit))

    def _copy(self) -> None:
        sharing.copy_text(self, self.verdict.for_a_paper(self._unit), "the sentence")


class NotePart(Part):
    """A note or a warning."""

    def build(self) -> None:
        self.text = label(selectable=True)
        self.setLayout(column(self.text))

    def show_blocks(self, blocks: list[Note], unit: InformationUnit) -> None:
        text = render(blocks[0].text, unit)
        self.text.setText(text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…")
        set_role(self.text, "warning" if blocks[0].warning else "muted")


class ValuesPart(Part):
    """Figures under their names, wrapped into lines."""

    def build(self) -> None:
        self._cells: list[tuple[QWidget, QLabel, QLabel]] = []
        self._flow = Flow(30, 6)
        self.setLayout(self._flow)

    @property
    def texts(self) -> dict[str, str]:
        return {name.text(): figure.text() for _, name, figure in self._cells}

    def show_blocks(self, blocks: list[Values], unit: InformationUnit) -> None:
        items = blocks[0].items
        while len(self._cells) > len(items):
            discard(self._cells.pop()[0])
        while len(self._cells) < len(items):
            name = label(role="muted", wrap=False)
            figure = label(role="figure", wrap=False, selectable=True)
            layout = column(name, figure)
            layout.setSpacing(0)
            self._cells.append((panel(layout), name, figure))
            self._flow.addWidget(self._cells[-1][0])
        for (cell, name, figure), item in zip(self._cells, items, strict=True):
            # A figure that keeps its name only widens during a drag, or those after it would shake.
            kept = cell.minimumWidth() if name.text() == item.label else 0
            name.setText(item.label)
            figure.setText(render(item.value, unit))
            cell.setMinimumWidth(max(kept, figure.sizeHint().width()) if is_dragging() else 0)
            cell.setAccessibleName(f"{item.label}: {figure.text()}")
            explain(cell, item.explanation)
            set_term(cell, item.term)


@guard_overrides
class PlotsPart(Part):
    """Plots, one or two a row."""

    def build(self) -> None:
        self.views: list[PlotView] = []
        self._places: list[tuple[int, int, int, int]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(14)
        for place in range(2):
            self._grid.setColumnStretch(place, 1)
        appearance().changed.connect(self._arrange)

    def show_blocks(self, blocks: list[Plot], unit: InformationUnit) -> None:
        while len(self.views) > len(blocks):
            discard(self.views.pop())
        while len(self.views) < len(blocks):
            self.views.append(PlotView(self))
        for view, plot in zip(self.views, blocks, strict=True):
            view.show_plot(plot, unit)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Two a row where there is room. A wide plot, or one left over, has the whole row."""
        has_room = self.width() >= appearance().scaled(620)
        rows = plot_rows([view.plot for view in self.views], paired=has_room)
        places = []
        for down, indices in enumerate(rows):
            views = [self.views[index] for index in indices]
            height = appearance().scaled(430 if any(view.plot.tall for view in views) else 280)
            column_span = 2 // len(views)
            for across, view in enumerate(views):
                view.setFixedHeight(height)
                places.append((down, across, 1, column_span))
        if places != self._places:
            self._places = places
            for view, place in zip(self.views, places, strict=True):
                self._grid.removeWidget(view)
                self._grid.addWidget(view, *place)


class GridsPart(Part):
    """Tables, a tab each."""

    def build(self) -> None:
        self.panels: list[GridPanel] = []
        self.tabs = named(QTabWidget(), "Tables")
        self.tabs.tabBar().setAccessibleName("Tables")
        self.buttons = TableButtons(lambda: self.views[self.tabs.currentIndex()])
        self.tabs.setCornerWidget(self.buttons)
        self.setLayout(column(self.tabs))
        self.tabs.currentChanged.connect(self._fit)
        appearance().changed.connect(self._fit)

    @property
    def views(self) -> list[GridView]:
        return [table.view for table in self.panels]

    def show_blocks(self, blocks: list[Grid], unit: InformationUnit) -> None:
        while len(self.panels) > len(blocks):
            table = self.panels.pop()
            self.tabs.removeTab(len(self.panels))
            table.deleteLater()
        while len(self.panels) < len(blocks):
            self.panels.append(GridPanel())
            self.panels[-1].grown.connect(self._fit)
            self.tabs.addTab(self.panels[-1], "")
        for place, (table, grid) in enumerate(zip(self.panels, blocks, strict=True)):
            table.show_grid(grid, unit)
            if self.tabs.tabText(place) != literal(grid.title):
                self.tabs.setTabText(place, literal(grid.title))
        self._fit()

    def _fit(self) -> None:
        if table := self.tabs.currentWidget():
            self.tabs.setFixedHeight(self.tabs.tabBar().sizeHint().height() + table.sizeHint().height() + 2)


@guard_overrides
class FormulaPart(Part):
    """A formula under its caption. It is typeset on a worker."""

    def build(self) -> None:
        self._tex = ""
        self._job = object()
        self._image: QImage | None = None
        self.destroyed.connect(partial(_drop_job, self.workspace.jobs, self._job))
        self.caption = label(role="muted", selectable=True)
        self.picture = QLabel(indent=16)
        self.picture.setMinimumWidth(1)
        self.setLayout(column(self.caption, self.picture))
        appearance().changed.connect(self._typeset)

    def show_blocks(self, blocks: list[Formula], unit: InformationUnit) -> None:
        self.caption.setText(render(blocks[0].caption, unit))
        self.caption.setVisible(bool(self.caption.text()))
        if self._tex != blocks[0].tex:
            self._tex = blocks[0].tex
            self.picture.setAccessibleName(spoken(self._tex))
            self._typeset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._paint()

    def _typeset(self) -> None:
        tex = self._tex
        pixels = 2 * self.devicePixelRatioF() * appearance().scaled(19)
        self.workspace.jobs.submit(self._job, lambda task: typeset(tex, pixels), self._arrived)

    def _arrived(self, ink: Ints) -> None:
        pixels = np.empty((*ink.shape, 4), dtype=np.uint8)
        pixels[..., :3] = list(bytes.fromhex(appearance().palette[Ink.TEXT][1:]))
        pixels[..., 3] = ink
        self._image = QImage(pixels.data, ink.shape[1], len(ink), QImage.Format.Format_RGBA8888).copy()
        self._paint()

    def _paint(self) -> None:
        """It is typeset at twice its size, and shrunk further if the line is too long."""
        if image := self._image:
            ratio = self.devicePixelRatioF()
            width = max(1, min(image.width() // 2, round((self.width() - 20) * ratio)))
            pixmap = QPixmap.fromImage(image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
            pixmap.setDevicePixelRatio(ratio)
            self.picture.setPixmap(pixmap)


def _drop_job(jobs: Jobs, key: object, *_: object) -> None:
    jobs.drop(key)


class OffersPart(Part):
    """A button for each dataset that the result offers."""

    def build(self) -> None:
        self.buttons: list[QPushButton] = []
        self._flow = Flow(8)
        self.setLayout(self._flow)

    def show_blocks(self, blocks: list[Offer], unit: InformationUnit) -> None:
        self._offers = blocks
        while len(self.buttons) > len(blocks):
            discard(self.buttons.pop())
        while len(self.buttons) < len(blocks):
            self.buttons.append(button("", partial(self._accept, len(self.buttons))))
            self._flow.addWidget(self.buttons[-1])
        for widget, offer in zip(self.buttons, blocks, strict=True):
            widget.setText(literal(offer.label))
            action = "Add “{}” to the datasets." if offer.in_place_of is None else "Add it to the variables of “{}”."
            explain(widget, action.format(offer.dataset.name))

    def _accept(self, place: int) -> None:
        offer = self._offers[place]
        document = self.workspace.document
        if offer.in_place_of is None:
            document.add(offer.dataset)
            return
        for key, dataset in document.project.datasets.items():
            if dataset is offer.in_place_of:
                document.edit(offer.label, document.project.replacing(key, offer.dataset))
