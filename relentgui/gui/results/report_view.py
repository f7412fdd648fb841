"""Report blocks on screen. Widgets are kept while a report keeps its shape, so tabs and folds stay as they were."""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QWidget,
)

from relentgui.files.formulas import typeset
from relentgui.gui.export import sharing
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.grid_view import GridPanel, GridView, TableButtons
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.state.jobs import Jobs
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, discard, label, literal, named, panel, row, set_role, tip
from relentgui.gui.widgets.terms import set_term
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.report.blocks import (
    Block,
    Formula,
    Grid,
    Note,
    Offer,
    Section,
    Values,
    Verdict,
    plot_rows,
    reading_order,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Plot

_LONGEST_NOTE = 6000
"""Characters. A label takes seconds to wrap a whole generated text."""


class ReportView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.blocks: Sequence[Block] = ()
        self._unit: InformationUnit = "nats"
        self.parts: list[Part] = []
        self._layout = column()
        self._layout.setSpacing(12)
        self.setLayout(self._layout)
        self._release = QTimer(self, interval=200)
        self._release.timeout.connect(self._let_go)

    def show_blocks(self, blocks: Sequence[Block], unit: InformationUnit) -> None:
        if blocks is self.blocks and unit == self._unit:
            return
        self.blocks, self._unit = blocks, unit
        dragging = is_dragging() and self.isVisible()
        spare, self.parts = self.parts, []
        for place, (kind, group) in enumerate(_groups(reading_order(blocks))):
            part = next((old for old in spare if type(old) is _PARTS[kind]), None) or _PARTS[kind](self._workspace)
            spare = [old for old in spare if old is not part]
            if self._layout.indexOf(part) != place:
                self._layout.removeWidget(part)
                self._layout.insertWidget(place, part)
            part.hold(dragging)
            part.show_blocks(group, unit)
            self.parts.append(part)
        for part in spare:
            discard(part)
        if dragging:
            self._release.start()

    def _let_go(self) -> None:
        if not is_dragging():
            self._release.stop()
            for part in self.parts:
                part.hold(False)


def is_dragging() -> bool:
    """A slider or a handle is held, so the result is changing under the user's eyes."""
    return bool(QApplication.mouseButtons() & Qt.MouseButton.LeftButton)


def _groups(blocks: Sequence[Block]) -> list[tuple[type, list[Block]]]:
    """Plots that follow each other share rows, and tables that follow each other share tabs."""
    groups: list[tuple[type, list[Block]]] = []
    for kind, run in itertools.groupby(blocks, type):
        alike = list(run)
        groups += [(kind, alike)] if kind in (Plot, Grid, Offer) else [(kind, [block]) for block in alike]
    return groups


class Part(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def hold(self, held: bool) -> None:
        """A part that is held does not shrink, so that what is below it does not jump up and down."""
        self.setMinimumHeight(self.height() if held and self.isVisible() else 0)

    def show_blocks(self, blocks: list[Any], unit: InformationUnit) -> None:
        raise NotImplementedError


class VerdictPart(Part):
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
        self.verdict, self._unit = blocks[0], unit
        self.text.setText(render(self.verdict.sentence, unit))

    def _copy(self) -> None:
        sharing.copy_text(self, self.verdict.for_a_paper(self._unit), "the sentence")


class NotePart(Part):
    def build(self) -> None:
        self.text = label(selectable=True)
        self.setLayout(column(self.text))

    def show_blocks(self, blocks: list[Note], unit: InformationUnit) -> None:
        text = render(blocks[0].text, unit)
        self.text.setText(text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…")
        set_role(self.text, "warning" if blocks[0].warning else "muted")


class ValuesPart(Part):
    def build(self) -> None:
        self._cells: list[tuple[QWidget, QLabel, QLabel]] = []
        self._flow = Flow(22, 6)
        self.setLayout(self._flow)

    @property
    def texts(self) -> dict[str, str]:
        return {name.text(): figure.text() for _, name, figure in self._cells}

    def show_blocks(self, blocks: list[Values], unit: InformationUnit) -> None:
        items = blocks[0].items
        while len(self._cells) > len(items):
            discard(self._cells.pop()[0])
        while len(self._cells) < len(items):
            name, figure = label(role="muted", wrap=False), label(role="figure", wrap=False, selectable=True)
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
            cell.setToolTip(tip(item.explanation))
            set_term(cell, item.term)


@guard_overrides
class PlotsPart(Part):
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
        narrow = self.width() < appearance().scaled(620)
        rows = [[self.views[at] for at in places] for places in plot_rows([v.plot for v in self.views], not narrow)]
        for views in rows:
            height = appearance().scaled(430 if any(view.plot.tall for view in views) else 280)
            for view in views:
                view.setFixedHeight(height)
        places = [(down, across, 1, 2 // len(views)) for down, views in enumerate(rows) for across in range(len(views))]
        if places != self._places:
            self._places = places
            for view, place in zip(self.views, places, strict=True):
                self._grid.removeWidget(view)
                self._grid.addWidget(view, *place)


class GridsPart(Part):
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
    def build(self) -> None:
        self._tex, self._job = "", object()
        self._image: QImage | None = None
        self.destroyed.connect(partial(_drop_job, self.workspace.jobs, self._job))
        self.caption, self.picture = label(role="muted", selectable=True), QLabel(indent=16)
        self.picture.setMinimumWidth(1)
        self.setLayout(column(self.caption, self.picture))
        appearance().changed.connect(self._typeset)

    def show_blocks(self, blocks: list[Formula], unit: InformationUnit) -> None:
        self.caption.setText(render(blocks[0].caption, unit))
        self.caption.setVisible(bool(self.caption.text()))
        if self._tex != blocks[0].tex:
            self._tex = blocks[0].tex
            self.picture.setAccessibleName(self._tex)
            self._typeset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._paint()

    def _typeset(self) -> None:
        tex, pixels = self._tex, 2 * self.devicePixelRatioF() * appearance().scaled(19)
        self.workspace.jobs.submit(self._job, lambda task: typeset(tex, pixels), self._arrived)

    def _arrived(self, ink: Ints) -> None:
        pixels = np.empty((*ink.shape, 4), dtype=np.uint8)
        pixels[..., :3], pixels[..., 3] = list(bytes.fromhex(appearance().palette[Ink.TEXT][1:])), ink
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
            widget.setToolTip(tip(f"Add “{offer.dataset.name}” to the datasets."))

    def _accept(self, place: int) -> None:
        self.workspace.document.add(self._offers[place].dataset)


@guard_overrides
class SectionPart(Part):
    def build(self) -> None:
        self.fold = QToolButton()
        self.fold.setCheckable(True)
        self.fold.setProperty("role", "fold")
        self.inner = ReportView(self.workspace)
        self.setLayout(column(row(self.fold, None), self.inner))
        self.fold.toggled.connect(self._unfold)
        # Formulas are typeset on a worker, so a section goes on growing for a moment after the click.
        self._opening = QTimer(self, singleShot=True, interval=2500)
        self._grown = QTimer(self, singleShot=True, interval=0)
        self.fold.clicked.connect(lambda: self._opening.start())
        self._grown.timeout.connect(self._reveal)

    def show_blocks(self, blocks: list[Section], unit: InformationUnit) -> None:
        self._section, self._unit = blocks[0], unit
        self._unfold()

    def _unfold(self) -> None:
        self.fold.setText(f"{'▾' if self.fold.isChecked() else '▸'} {literal(self._section.title)}")
        self.inner.setVisible(self.fold.isChecked())
        if self.fold.isChecked():
            self.inner.show_blocks(self._section.blocks, self._unit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._opening.isActive() and self.fold.isChecked():
            self._grown.start()

    def _reveal(self) -> None:
        """Scroll down to show as much of what was opened as fits under its title."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            top, bar = self.mapTo(area.viewport(), QPoint()).y(), area.verticalScrollBar()
            hidden = top + self.height() - area.viewport().height()
            bar.setValue(bar.value() + max(0, min(top, hidden)))


_PARTS: dict[type, type[Part]] = {
    Verdict: VerdictPart,
    Note: NotePart,
    Values: ValuesPart,
    Plot: PlotsPart,
    Grid: GridsPart,
    Formula: FormulaPart,
    Offer: OffersPart,
    Section: SectionPart,
}
