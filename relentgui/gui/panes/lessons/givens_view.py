"""The data of a question, shown where its result will be."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.results.report_view import ReportView
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.widgets import button, column, label, panel, row, scrolling
from relentgui.model.analysis import Request
from relentgui.model.project.lesson_givens import givens
from relentgui.model.report.blocks import Block, Note


class GivensView(QFrame):
    """The tables or the texts of the step on show, with nothing computed from them."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self._guide = guide
        self._request: Request | None = None
        self.report = ReportView(guide.workspace)
        self.setLayout(column(scrolling(panel(column(self.report, None), "paper"), "The data of the question")))

    def refresh(self) -> None:
        """Show the data, once their selection is ready."""
        request = self._guide.requests.get("")
        if request is None or request is self._request:
            return
        workspace = self._guide.workspace
        is_ready = resolve_soon(workspace.jobs, request, self.refresh)
        self._request = request if is_ready else None
        self.report.show_blocks(_blocks(request) if is_ready else (), workspace.document.project.unit)


def _blocks(request: Request) -> tuple[Block, ...]:
    try:
        return givens(request) or (Note("This question needs no data."),)
    except Refusal as refusal:
        return (Note(str(refusal), warning=True),)


class Cover(QFrame):
    """Stands in for the panes while a question is open, until the user goes to a pane or to other data."""

    def __init__(self, guide: Guide, panes: QWidget) -> None:
        super().__init__()
        self._guide = guide
        self._panes = panes
        self._document = guide.workspace.document
        self._is_lifted = False
        self._covered_dataset = self._document.project.selected
        self.setProperty("role", "paper")
        self.givens = GivensView(guide)
        self.lift = button("Work it out in the panes", partial(self._set_lifted, is_lifted=True))
        note = label("The result appears here once you have answered.", "muted")
        layout = column(label("The data", "verdict"), note, self.givens, row(self.lift, None), margin=16)
        layout.setStretchFactor(self.givens, 1)
        self.setLayout(layout)
        guide.changed.connect(self.refresh)
        guide.entered.connect(self._lower)
        self._document.replaced.connect(self._lower)

    def refresh(self) -> None:
        """Cover the panes, or give them back."""
        project = self._document.project
        has_moved = project.view.get("pane") != "data" or project.selected != self._covered_dataset
        is_covering = self._guide.is_asking and not (has_moved or self._is_lifted)
        self._panes.setVisible(not is_covering)
        self.setVisible(is_covering)
        if is_covering:
            self.givens.refresh()

    def _lower(self) -> None:
        self._covered_dataset = self._document.project.selected
        self._set_lifted(is_lifted=False)

    def _set_lifted(self, *, is_lifted: bool) -> None:
        self._is_lifted = is_lifted
        self.refresh()
