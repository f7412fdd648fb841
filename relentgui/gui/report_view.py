"""Report blocks on screen. Widgets are kept while a report keeps its shape, so tabs and folds stay as they were."""

import itertools
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QTabWidget, QToolButton, QWidget

from relentgui.files.formulas import typeset
from relentgui.gui.grid_view import GridView
from relentgui.gui.jobs import Jobs
from relentgui.gui.plots.view import PlotView
from relentgui.gui.theme import appearance
from relentgui.gui.widgets import Flow, button, column, discard, label, literal, named, panel, row, set_role, tip
from relentgui.gui.workspace import Workspace
from relentgui.maths.arrays import Ints
from relentgui.model.numbers import InformationUnit, spell
from relentgui.model.palette import Ink
from relentgui.model.plots import Plot
from relentgui.model.report import Block, Formula, Grid, Note, Offer, Section, Values, Verdict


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

    def show_blocks(self, blocks: Sequence[Block], unit: InformationUnit) -> None:
        if blocks is self.blocks and unit == self._unit:
            return
        self.blocks, self._unit = blocks, unit
        spare, self.parts = self.parts, []
        for place, (kind, group) in enumerate(_groups(blocks)):
            part = next((old for old in spare if type(old) is _PARTS[kind]), None) or _PARTS[kind](self._workspace)
            spare = [old for old in spare if old is not part]
            if self._layout.indexOf(part) != place:
                self._layout.removeWidget(part)
                self._layout.insertWidget(place, part)
            part.show_blocks(group, unit)
            self.parts.append(part)
        for part in spare:
            discard(part)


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

    def show_blocks(self, blocks: list[Any], unit: InformationUnit) -> None:
        raise NotImplementedError


class VerdictPart(Part):
    def build(self) -> None:
        self.text = label(role="verdict", selectable=True)
        self.setLayout(column(self.text))

    def show_blocks(self, blocks: list[Verdict], unit: InformationUnit) -> None:
        self.verdict = blocks[0]
        self.text.setText(spell(self.verdict.sentence, unit))


class NotePart(Part):
    def build(self) -> None:
        self.text = label(selectable=True)
        self.setLayout(column(self.text))

    def show_blocks(self, blocks: list[Note], unit: InformationUnit) -> None:
        self.text.setText(spell(blocks[0].text, unit))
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
            name.setText(item.label)
            figure.setText(spell(item.value, unit))
            cell.setToolTip(tip(item.help))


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
        rows: list[list[PlotView]] = []
        for view in self.views:
            if rows and len(rows[-1]) == 1 and not (narrow or view.plot.wide or rows[-1][0].plot.wide):
                rows[-1].append(view)
            else:
                rows.append([view])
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
        self.views: list[GridView] = []
        self.tabs = named(QTabWidget(), "Tables")
        self.setLayout(column(self.tabs))
        self.tabs.currentChanged.connect(self._fit)
        appearance().changed.connect(self._fit)

    def show_blocks(self, blocks: list[Grid], unit: InformationUnit) -> None:
        while len(self.views) > len(blocks):
            view = self.views.pop()
            self.tabs.removeTab(len(self.views))
            view.deleteLater()
        while len(self.views) < len(blocks):
            self.views.append(GridView())
            self.tabs.addTab(self.views[-1], "")
        for place, (view, grid) in enumerate(zip(self.views, blocks, strict=True)):
            view.show_grid(grid, unit)
            self.tabs.setTabText(place, literal(grid.title))
        self._fit()

    def _fit(self) -> None:
        if view := self.tabs.currentWidget():
            self.tabs.setFixedHeight(self.tabs.tabBar().sizeHint().height() + view.sizeHint().height() + 2)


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
        self.caption.setText(spell(blocks[0].caption, unit))
        self.caption.setVisible(bool(self.caption.text()))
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
        self.buttons: list[QWidget] = []
        self._flow = Flow(8)
        self.setLayout(self._flow)

    def show_blocks(self, blocks: list[Offer], unit: InformationUnit) -> None:
        for old in self.buttons:
            discard(old)
        self.buttons = [button(literal(offer.label), partial(self._accept, offer)) for offer in blocks]
        for new in self.buttons:
            self._flow.addWidget(new)

    def _accept(self, offer: Offer) -> None:
        document = self.workspace.document
        document.edit(f"Add {offer.dataset.name}", document.project.adding(offer.dataset))


class SectionPart(Part):
    def build(self) -> None:
        self.fold = QToolButton()
        self.fold.setCheckable(True)
        self.fold.setProperty("role", "fold")
        self.inner = ReportView(self.workspace)
        self.setLayout(column(row(self.fold, None), self.inner))
        self.fold.toggled.connect(self._unfold)

    def show_blocks(self, blocks: list[Section], unit: InformationUnit) -> None:
        self._section, self._unit = blocks[0], unit
        self._unfold()

    def _unfold(self) -> None:
        self.fold.setText(f"{'▾' if self.fold.isChecked() else '▸'} {literal(self._section.title)}")
        self.inner.setVisible(self.fold.isChecked())
        if self.fold.isChecked():
            self.inner.show_blocks(self._section.blocks, self._unit)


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
