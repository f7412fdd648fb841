"""The Generate pane: a Markov model that writes, scores a sentence or plays a guessing game, as its options change."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame, QSplitter, QStackedLayout, QTabBar

from relentgui.analyses.texts import generate
from relentgui.analyses.texts.generate_options import TASKS, Options
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.gui.forms.form import Form
from relentgui.gui.forms.selection_form import SelectionForm
from relentgui.gui.panes import Pane
from relentgui.gui.panes.generate.display import Display
from relentgui.gui.panes.generate.fonts import FontNotice, font_notice
from relentgui.gui.panes.generate.game_page import GamePage
from relentgui.gui.panes.generate.page import Page
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.panes.generate.sources import FullTextOffer, PartnerButton
from relentgui.gui.panes.generate.surprise_page import SurprisePage
from relentgui.gui.panes.generate.writing_page import WritingPage
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column, label, named, panel, scrolling
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import typed
from relentgui.model.request import Request

_NOT_IN_THE_FORM = ("task", "length", "sentence", "secret", "passage", "guesses")


class GeneratePane(Pane):
    """The options of a Markov model, beside a page for each of its tasks."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.player = Player(workspace.jobs, self)
        self._font_notices: dict[tuple[Symbolic, ...], FontNotice] = {}
        self.selection = SelectionForm(self.document)
        self.form = Form(self.document, without=_NOT_IN_THE_FORM)
        self.display = Form(self.document)
        self._display_panel = panel(column(label("Display", "heading"), self.display))
        texts = [replace(each, view={"pane": "generate"}) for each in examples().values() if each.kind == "text"]
        self.partners = PartnerButton(workspace, texts)
        self.offer = FullTextOffer(opener)
        layout = column(self.selection, self.form, self.partners, self._display_panel, None, self.offer, margin=10)
        side = scrolling(panel(layout), "Settings")
        self.side_panels.append(side)
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.addWidget(side)
        split.addWidget(self._build_stage())
        split.setStretchFactor(1, 1)
        split.setSizes([300, 860])
        self._screens = QStackedLayout(self)
        self._screens.addWidget(
            Welcome(opener, "Generate text", "Open a text, and a model of it starts to write.", texts)
        )
        self._screens.addWidget(split)
        self._screens.setCurrentWidget(split)
        self.player.ready.connect(self.refresh_if_shown)

    def _build_stage(self) -> QFrame:
        self.writing = WritingPage(self.workspace, self.player)
        self.surprise = SurprisePage(self.workspace, self.player)
        self.game = GamePage(self.workspace, self.player)
        self._pages: dict[str, Page] = {"write": self.writing, "surprise": self.surprise, "guess": self.game}
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Tasks")
        for title in TASKS.values():
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._turn_to)
        self.heading = label(role="heading")
        self.message = label(role="warning")
        layout = column(self.tabs, self.heading, self.message, margin=10)
        for page in self._pages.values():
            layout.addWidget(page, 1)
        return panel(layout, "paper")

    def refresh(self) -> None:
        request = self.shown_request()
        self._screens.setCurrentIndex(int(request is not None))
        task = _task(request) if request else "write"
        self._show_page(task)
        page = self._pages[task]
        text = self._selected_text(request) if request else None
        if request is None or text is None:
            self.player.clear()
            self._font_notices.clear()
            page.halt()
            return
        self.player.take_up(text)
        self._read_display()
        options = None
        refusal = None
        try:
            options = Options(request.option_values, request.resolved())
            page.refresh(text, options)
        except Refusal as error:
            refusal = Refusal(str(error), error.field)
            page.halt()
        self.form.show_request(request, self.document.project.selected, refusal)
        self._describe(text, options, refusal, page)

    def _show_page(self, task: str) -> None:
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(list(TASKS).index(task))
        self.tabs.blockSignals(False)
        for name, page in self._pages.items():
            page.setVisible(name == task)
        self._display_panel.setVisible(task == "write")
        self.partners.setVisible(task != "guess")
        self.partners.setText("Mix with an example" if task == "write" else "Compare with an example")
        if task != "write":
            self.writing.stop()

    def _turn_to(self, place: int) -> None:
        task = list(TASKS)[place]
        self.writing.store("Change Task", {"task": None if task == "write" else task})

    def _read_display(self) -> None:
        project = self.document.project
        try:
            self.writing.display = Display(Display.pick(project.slots.get(project.selected, {})), project.available(""))
            self.display.show_options(Display, project.selected)
        except Refusal as refusal:
            self.display.show_options(Display, project.selected, refusal)

    def _selected_text(self, request: Request) -> Symbolic | None:
        """Show the selection, and give its text. There is none while it is on its way, or if it is refused."""
        key = self.document.project.selected
        try:
            is_ready = resolve_soon(self.workspace.jobs, request, self.refresh_if_shown)
            text = request.checked_dataset() if is_ready else None
        except Refusal as refusal:
            self.selection.show_request(request, key, Refusal(str(refusal), refusal.field or "states"))
            return None
        self.selection.show_request(request, key)
        return text if isinstance(text, Symbolic) else None

    def _describe(self, text: Symbolic, options: Options | None, refusal: Refusal | None, page: Page) -> None:
        texts = options.texts(text) if options else (text,)
        if texts not in self._font_notices:
            self._font_notices = {texts: font_notice(symbol for each in texts for symbol in each.symbols)}
        notice = self._font_notices[texts]
        remarks = self.player.remarks() if page is self.writing else []
        messages = [str(refusal)] if refusal else remarks
        self.message.setText("\n".join(filter(None, [notice.message, *messages])))
        self.message.setVisible(bool(self.message.text()))
        page.body.setVisible(not notice.replaces_text)
        self.heading.setText(_heading(text, options) if options else text.name)
        self.partners.show_for(text, options.order if options else 0)
        self.offer.show_for(texts)

    def stop_work(self) -> None:
        self.writing.stop()
        self.player.stop()

    def shown_request(self) -> Request | None:
        """The request that does the task on show from the start, with the settings as they are now."""
        project = self.document.project
        return None if generate.ANALYSIS.unmet_requirement(project.dataset) else project.request(generate.ANALYSIS)


def _task(request: Request) -> str:
    try:
        return Options.task.read(request.stored.get("task"), request.available)
    except Refusal:
        return "write"


def _heading(text: Symbolic, options: Options) -> str:
    """The names of the source texts, and the settings that all the samples share."""
    if options.task != "write":
        names = " and ".join(each.name for each in options.texts(text))
        return "  ·  ".join([names, options.caption("order", text), f"Smoothing {typed(options.scoring_smoothing)}"])
    sources = text.name
    settings = ["order", "beta"]
    if options.second:
        sign = "×" if options.mixture == "multiplicative" else "+"
        sources = f"{text.name} {sign} {options.second.name}"
        settings.append("weight")
    captions = [options.caption(name, text) for name in settings if name != options.side_by_side]
    if options.smoothing:
        captions.append(f"Smoothing {typed(options.smoothing)}")
    return "  ·  ".join([sources, *captions])


PANE = GeneratePane
