"""Report blocks on screen. Widgets are kept while a report keeps its shape, so tabs and folds stay as they were."""

import itertools
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QScrollArea,
    QToolButton,
    QWidget,
)

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.parts import (
    FormulaPart,
    GridsPart,
    NotePart,
    OffersPart,
    Part,
    PlotsPart,
    ValuesPart,
    VerdictPart,
    is_dragging,
)
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column, discard, literal, row
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import (
    Block,
    Formula,
    Grid,
    Note,
    Offer,
    Section,
    Values,
    Verdict,
    in_unit,
    reading_order,
)
from relentgui.model.report.plots import Plot


class ReportView(QWidget):
    """The blocks of a report, from the top down, each in a `Part`."""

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
        self.blocks = blocks
        self._unit = unit
        dragging = is_dragging() and self.isVisible()
        spare = self.parts
        self.parts = []
        for place, (kind, group) in enumerate(_groups(reading_order(in_unit(blocks, unit)))):
            part = self._reused_or_new(_PARTS[kind], spare)
            if self._layout.indexOf(part) != place:
                self._layout.removeWidget(part)
                self._layout.insertWidget(place, part)
            part.hold(held=dragging)
            part.show_blocks(group, unit)
            self.parts.append(part)
        for part in spare:
            discard(part)
        if dragging:
            self._release.start()

    def _reused_or_new(self, part_type: type[Part], spare: list[Part]) -> Part:
        for part in spare:
            if type(part) is part_type:
                spare.remove(part)
                return part
        return part_type(self._workspace)

    def _let_go(self) -> None:
        if not is_dragging():
            self._release.stop()
            for part in self.parts:
                part.hold(held=False)


def _groups(blocks: Sequence[Block]) -> list[tuple[type, list[Block]]]:
    """Plots that follow each other share rows, and tables that follow each other share tabs."""
    groups: list[tuple[type, list[Block]]] = []
    for kind, run in itertools.groupby(blocks, type):
        alike = list(run)
        if kind in (Plot, Grid, Offer):
            groups.append((kind, alike))
        else:
            groups += [(kind, [block]) for block in alike]
    return groups


@guard_overrides
class SectionPart(Part):
    """A heading that unfolds to show a report of its own."""

    def build(self) -> None:
        self.fold = QToolButton()
        self.fold.setCheckable(True)
        self.fold.setObjectName("fold")
        self.inner = ReportView(self.workspace)
        self.setLayout(column(row(self.fold, None), self.inner))
        self.fold.toggled.connect(self._unfold)
        # Formulas are typeset on a worker, so a section goes on growing for a moment after the click.
        self._opening = QTimer(self, singleShot=True, interval=2500)
        self._grown = QTimer(self, singleShot=True, interval=0)
        self.fold.clicked.connect(lambda: self._opening.start())
        self._grown.timeout.connect(self._reveal)

    def show_blocks(self, blocks: list[Section], unit: InformationUnit) -> None:
        self._section = blocks[0]
        self._unit = unit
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
            top = self.mapTo(area.viewport(), QPoint()).y()
            bar = area.verticalScrollBar()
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
