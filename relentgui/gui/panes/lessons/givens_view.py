"""The data of a question, shown where its result will be."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.results.grid_panel import GridPanel
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.widgets import button, column, discard, label, panel, row, scrolling
from relentgui.model.numbers import render
from relentgui.model.project.lesson_givens import given_picture, givens
from relentgui.model.report.blocks import Note
from relentgui.model.request import Request

_LEAST_PICTURE_HEIGHT = 200


class GivensView(QFrame):
    """The tables or the texts of the step on show, with nothing computed from them."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self._guide = guide
        self._request: Request | None = None
        self._parts: list[QWidget] = []
        self._listing = column()
        self.picture = PlotView()
        self.picture.copy_button.hide()
        self.picture.more.hide()
        self.picture.setMinimumHeight(_LEAST_PICTURE_HEIGHT)
        self._layout = column(self._listing, self.picture, None)
        self._layout.setStretchFactor(self.picture, 1000)
        self.setLayout(column(scrolling(panel(self._layout, "paper"), "The data of the question")))

    def refresh(self) -> None:
        """Show the data, once their selection is ready."""
        request = self._guide.requests.get("")
        if request is None or request is self._request:
            return
        while self._parts:
            discard(self._parts.pop())
        self.picture.hide()
        if not resolve_soon(self._guide.workspace.jobs, request, self.refresh):
            return
        self._request = request
        try:
            self._show_data(request)
        except Refusal as refusal:
            self._add(label(str(refusal), "warning"))

    def _show_data(self, request: Request) -> None:
        picture = given_picture(request)
        for block in givens(request) or (Note("This question needs no data."),):
            if isinstance(block, Note):
                self._add(label(render(block.text), selectable=True))
                continue
            self._add(label(block.title, "muted"))
            table = GridPanel()
            table.show_grid(block, "nats")
            self._add(table)
        if picture:
            self.picture.show_plot(picture)
            self.picture.show()

    def _add(self, widget: QWidget) -> None:
        self._parts.append(widget)
        self._listing.addWidget(widget)


class Cover(QFrame):
    """Stands in for the panes while a question is open, until the user goes to a pane or to other data."""

    def __init__(self, guide: Guide, panes: QWidget) -> None:
        super().__init__()
        self._guide = guide
        self._panes = panes
        self._document = guide.workspace.document
        self._is_lifted = False
        self._covered_dataset = self._document.project.selected
        self.setObjectName("paper")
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
