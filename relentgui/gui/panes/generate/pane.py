"""The Generate pane: text that streams from a Markov model while its options change."""

import time
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QSplitter,
    QStackedLayout,
)

from relentgui.analyses.texts import generate
from relentgui.analyses.texts.text_models import SourceIndex
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.gui.export.saving import save_as
from relentgui.gui.forms.form import Form
from relentgui.gui.forms.selection_form import SelectionForm
from relentgui.gui.panes import Pane
from relentgui.gui.panes.generate.display import Display
from relentgui.gui.panes.generate.gallery import Gallery
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.panes.generate.plots import ModelPlots
from relentgui.gui.panes.generate.sources import FullTextOffer, PartnerButton
from relentgui.gui.panes.generate.stream_view import StreamView
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label, panel, scrolling
from relentgui.model.analysis import Request
from relentgui.model.data.texts import Symbolic

_FRAME_MS = 33
_FIRST_LETTERS_OF_A_SAMPLE = 200
_FIRST_WORDS_OF_A_SAMPLE = 50


class GeneratePane(Pane):
    """The options of a Markov model, beside the text that it writes and the controls that play it."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.player = Player(workspace.jobs, self)
        self._display = Display({}, self.document.project.available(""))
        self._source_index: SourceIndex | None = None
        self._symbols_due = 0.0
        self._last_tick = 0.0
        self.selection = SelectionForm(self.document)
        self.form = Form(self.document, without=("length",))
        self.display = Form(self.document)
        texts = [replace(each, view={"pane": "generate"}) for each in examples().values() if each.kind == "text"]
        self.partners = PartnerButton(workspace, texts)
        self.offer = FullTextOffer(opener)
        layout = column(self.selection, self.form, self.partners, label("Display", "heading"), self.display, margin=10)
        layout.insertSpacing(2, 10)
        layout.addStretch(1)
        layout.addWidget(self.offer)
        side = scrolling(panel(layout), "Settings")
        self.side_panels.append(side)
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.addWidget(side)
        split.addWidget(self._build_stage())
        split.setStretchFactor(1, 1)
        split.setSizes([300, 860])
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            Welcome(opener, "Generate text", "Open a text, and a model of it starts to write.", texts)
        )
        self._pages.addWidget(split)
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)
        self.player.ready.connect(self.refresh_if_shown)
        self.plots.rate.canvas.dragged.connect(self._drag_beta)

    def _build_stage(self) -> QFrame:
        self.play = button("Pause", self._toggle)
        self.step = button("Step", self._step, "Pause, and write one symbol.")
        self.restart = button("Restart", self._restart, "Begin again. The same seed and settings give the same text.")
        self.copy = button("Copy", self._copy, "Copy the text.")
        self.save = button("Save…", self._save, "Save the text to a file.")
        self.use = button("Use as dataset", self._use, "Add the text to the project, and test it.")
        controls = Flow(6)
        for each in (self.play, self.step, self.restart, self.copy, self.save, self.use):
            controls.addWidget(each)
        self.heading = label(role="heading")
        self.message = label(role="warning")
        self.key = label(role="muted")
        self.text = StreamView("Generated text", 1.4)
        self.gallery = Gallery()
        self.plots = ModelPlots(self.player)
        halves = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        halves.addWidget(panel(column(self.text, self.gallery, self.key)))
        halves.addWidget(self.plots)
        halves.setStretchFactor(0, 3)
        halves.setStretchFactor(1, 2)
        halves.setSizes([340, 240])
        layout = column(controls, self.heading, self.message, halves, margin=10)
        layout.setStretch(3, 1)
        return panel(layout, "paper")

    @property
    def _is_playing(self) -> bool:
        return self.document.project.view.get("playing") != "no"

    def refresh(self) -> None:
        project = self.document.project
        player = self.player
        request = self.shown_request()
        self._pages.setCurrentIndex(int(request is not None))
        text = self._selected_text(request) if request else None
        if request is None or text is None:
            self.stop_work()
            player.clear()
            self._show_text()
            self._update_controls()
            return
        changed = player.follow(Request(request.analysis, request.resolved(), request.option_values))
        try:
            self._display = Display(Display.pick(project.slots.get(project.selected, {})), project.available(""))
            self.display.show_options(Display, project.selected)
        except Refusal as refusal:
            self.display.show_options(Display, project.selected, refusal)
        self.form.show_request(request, project.selected, player.refusal)
        if changed:
            self._write_opening(text)
        self._describe(text)
        self._show_text()
        self.plots.refresh(project.unit, is_playing=self._is_playing)
        self._update_controls()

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

    def _write_opening(self, text: Symbolic) -> None:
        """Write enough for a change of settings to show at once."""
        performances = self.player.performances
        are_new_samples = "" not in performances and not any(each.drawn for each in performances.values())
        if are_new_samples:
            self._write(_FIRST_WORDS_OF_A_SAMPLE if text.separator else _FIRST_LETTERS_OF_A_SAMPLE)
        elif self._is_playing:
            self._write(1)

    def _update_controls(self) -> None:
        player = self.player
        can_write = bool(player.performances) and not player.refusal
        self.play.setText("Pause" if self._is_playing else "Play")
        self.step.setEnabled(can_write)
        self.use.setEnabled("" in player.performances)
        for each in (self.copy, self.save):
            each.setEnabled(bool(player.performances))
        if not (can_write and self._is_playing):
            self._timer.stop()
        elif not self._timer.isActive():
            self._last_tick = time.monotonic()
            self._timer.start()

    def stop_work(self) -> None:
        self._timer.stop()
        self.player.stop()

    def shown_request(self) -> Request | None:
        """The request that writes from the start, with the settings as they are now."""
        project = self.document.project
        return None if generate.ANALYSIS.unmet_requirement(project.dataset) else project.request(generate.ANALYSIS)

    def _describe(self, text: Symbolic) -> None:
        options = self.player.options
        texts = options.texts(text) if options else (text,)
        self.message.setText(self.player.warning())
        self.message.setVisible(bool(self.message.text()))
        self.heading.setText(_heading(text, options) if options else text.name)
        self.offer.show_for(texts)
        self.key.setText(self._key(texts))
        self.key.setVisible(bool(self.key.text()))

    def _key(self, texts: tuple[Symbolic, ...]) -> str:
        """What the colours mean. Copied passages need an index of the sources, which this asks for."""
        self._source_index = None
        if self._display.colour == "surprise":
            return "The stronger the shading, the less likely the symbol was. Grey letters were given, not drawn."
        if self._display.colour == "source":
            if len(texts) < 2:
                return "Choose a text to mix with, to see which one each symbol comes from."
            return (
                f"Blue: mostly from {texts[0].name}. Pink and underlined: mostly from {texts[1].name}. Plain: either."
            )
        if self._display.colour == "copied":
            try:
                self._source_index = self.player.originals()
            except Refusal as refusal:
                return str(refusal)
            if self._source_index:
                return f"Underlined: {self._source_index.length} or more symbols in a row that stand so in the source."
        return ""

    def _show_text(self) -> None:
        performances = self.player.performances
        colouring = self._display.colour
        samples = {caption: each for caption, each in performances.items() if caption}
        self.text.present(performances.get(""), colouring, self._source_index)
        self.text.setVisible(not samples)
        self.gallery.present(samples, colouring, self._source_index)
        self.plots.setVisible("" in performances)

    def _write(self, count: int) -> None:
        for performance in self.player.performances.values():
            performance.write(count)

    def _tick(self) -> None:
        now = time.monotonic()
        self._symbols_due += min(now - self._last_tick, 0.1) * self._display.speed
        self._last_tick = now
        if count := int(self._symbols_due):
            self._symbols_due -= count
            self.advance(count)

    def advance(self, count: int) -> None:
        """Write more symbols, and show them."""
        self._write(count)
        self._show_text()
        self.plots.update_bars(is_playing=self._is_playing)

    def _toggle(self) -> None:
        self.document.navigate(playing="no" if self._is_playing else "yes")

    def _step(self) -> None:
        self.document.navigate(playing="no")
        self.advance(1)

    def _restart(self) -> None:
        self.player.restart()
        self.refresh()

    def _drag_beta(self, name: str, beta: float, rate: float) -> None:
        changes = {generate.Options.slot(generate.Options.beta): f"{min(max(beta, 0.01), 1000):.4g}"}
        self.document.store(
            "Change Coldness β", self.document.project.selected, changes, self.plots.rate.canvas.gesture
        )

    def _written(self) -> str:
        sections = []
        for caption, generated in self.player.performances.items():
            sections.append(f"{caption}\n{generated.text}" if caption else generated.text)
        return "\n\n".join(sections)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._written())
        self.workspace.status_message.emit("The text is copied.")

    def _save(self) -> None:
        content = self._written().encode("utf-8")
        save_as(self, "the text", "generated", {"txt": "Text"}, lambda form, progress: content)

    def _use(self) -> None:
        performance = self.player.performances[""]
        options = self.player.options
        text = performance.voice.texts[0]
        assert options
        try:
            origin = f"Generated, at the last, from {options.account(text)}."
            dataset = performance.voice.as_dataset(performance.last()["symbol"].tolist(), f"After {text.name}", origin)
        except Refusal as refusal:
            self.workspace.banner_message.emit(str(refusal))
        else:
            self.document.add(dataset, pane="test")


def _heading(text: Symbolic, options: generate.Options) -> str:
    """The names of the source texts, and the settings that all the samples share."""
    sources = text.name
    settings = ["order", "beta"]
    if options.second:
        sign = "×" if options.mixture == "multiplicative" else "+"
        sources = f"{text.name} {sign} {options.second.name}"
        settings.append("weight")
    captions = [options.caption(name, text) for name in settings if name != options.side_by_side]
    return "  ·  ".join([sources, *captions])


PANE = GeneratePane
