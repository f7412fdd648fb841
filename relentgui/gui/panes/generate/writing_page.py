"""The page on which text streams, with the controls that play it."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QSplitter

from relentgui.analyses.texts.generate_options import Options
from relentgui.analyses.texts.generated_text import SourceIndex
from relentgui.errors import Refusal
from relentgui.gui.export.saving import save_as
from relentgui.gui.panes.generate.display import Display
from relentgui.gui.panes.generate.gallery import Gallery
from relentgui.gui.panes.generate.page import Page
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.panes.generate.plots import ModelPlots
from relentgui.gui.panes.generate.stream_view import StreamView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, button, column, label, panel
from relentgui.model.data.texts import Symbolic

_FRAME_MS = 33
_MOST_WRITING_SECONDS = 0.02
"""In one frame. A model that is too slow for the speed asked of it writes less, and the window stays alive."""

_SYMBOLS_AT_ONCE = 8
_FIRST_LETTERS_OF_A_SAMPLE = 200
_FIRST_WORDS_OF_A_SAMPLE = 50


class WritingPage(Page):
    """The generated text, above the law of its next symbol and its entropy rate."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace, player)
        self.display = Display({}, self.document.project.available(""))
        self._account = ""
        self._source_index: SourceIndex | None = None
        self._can_write = False
        self._symbols_due = 0.0
        self._last_tick = 0.0
        self.key = label(role="muted")
        self.text = StreamView("Generated text", 1.4)
        self.gallery = Gallery()
        self.plots = ModelPlots(player)
        halves = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        halves.addWidget(panel(column(self.text, self.gallery, self.key)))
        halves.addWidget(self.plots)
        halves.setStretchFactor(0, 3)
        halves.setStretchFactor(1, 2)
        halves.setSizes([300, 250])
        self.body.setLayout(column(halves))
        layout = column(self._build_controls(), self.body, None)
        layout.setStretch(1, 1000)
        self.setLayout(layout)
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)
        self.plots.rate.canvas.dragged.connect(self._drag_beta)
        self.plots.chosen.connect(self._choose)

    def _build_controls(self) -> Flow:
        self.play = button("Pause", self._toggle)
        self.back = button("Back", self._step_back, "Pause, and take back the last symbol.")
        self.step = button("Step", self._step, "Pause, and write one symbol.")
        self.restart = button("Restart", self._restart, "Begin again. The same seed and settings give the same text.")
        self.copy = button("Copy", self._copy, "Copy the text.")
        self.save = button("Save…", self._save, "Save the text to a file.")
        self.use = button("Use as dataset", self._use, "Add the text to the project, and test it.")
        controls = Flow(6)
        for each in (self.play, self.back, self.step, self.restart, self.copy, self.save, self.use):
            controls.addWidget(each)
        return controls

    @property
    def _is_playing(self) -> bool:
        return self.document.project.view.get("playing") != "no"

    def refresh(self, text: Symbolic, options: Options) -> None:
        has_changed = self.player.follow(text, options)
        self._account = options.account(text)
        self._can_write = bool(self.player.generated_texts)
        if has_changed:
            self._write_opening(text)
        self.key.setText(self._key())
        self.key.setVisible(bool(self.key.text()))
        self._show_text()
        self.plots.refresh(self.document.project.unit, is_playing=self._is_playing)

    def halt(self) -> None:
        self._can_write = False
        self._show_text()

    def stop(self) -> None:
        """Stop the clock, until the next refresh."""
        self._timer.stop()

    def _write_opening(self, text: Symbolic) -> None:
        """Write enough for a change of settings to show at once."""
        generated_texts = self.player.generated_texts
        are_new_samples = "" not in generated_texts and not any(each.drawn for each in generated_texts.values())
        if are_new_samples:
            self._write(_FIRST_WORDS_OF_A_SAMPLE if text.separator else _FIRST_LETTERS_OF_A_SAMPLE)
        elif self._is_playing:
            self._write(1)

    def _update_controls(self) -> None:
        generated_texts = self.player.generated_texts
        self.play.setText("Pause" if self._is_playing else "Play")
        self.step.setEnabled(self._can_write)
        self.back.setEnabled(self._can_write and any(each.can_step_back for each in generated_texts.values()))
        self.use.setEnabled("" in generated_texts)
        for each in (self.copy, self.save):
            each.setEnabled(bool(generated_texts))
        if not (self._can_write and self._is_playing):
            self._timer.stop()
        elif not self._timer.isActive():
            self._last_tick = time.monotonic()
            self._timer.start()

    def _key(self) -> str:
        """What the colours mean. Copied passages need an index of the sources, which this asks for."""
        self._source_index = None
        generated_texts = self.player.generated_texts
        if not generated_texts:
            return ""
        texts = next(iter(generated_texts.values())).model.texts
        if self.display.colour == "surprise":
            return "The stronger the shading, the less likely the symbol was. Grey letters were given, not drawn."
        if self.display.colour == "source":
            if len(texts) < 2:
                return "Choose a text to mix with, to see which one each symbol comes from."
            return (
                f"Blue: mostly from {texts[0].name}. Pink and underlined: mostly from {texts[1].name}. Plain: either."
            )
        if self.display.colour == "copied":
            return self._key_of_copies(texts)
        if "" in generated_texts and not self._is_playing:
            return "Click a bar to choose the next symbol yourself."
        return ""

    def _key_of_copies(self, texts: tuple[Symbolic, ...]) -> str:
        try:
            self._source_index = self.player.source_index(texts)
        except Refusal as refusal:
            return str(refusal)
        if self._source_index is None:
            return ""
        return f"Underlined: {self._source_index.length} or more symbols in a row that stand so in the source."

    def _show_text(self) -> None:
        generated_texts = self.player.generated_texts
        colouring = self.display.colour
        samples = {caption: each for caption, each in generated_texts.items() if caption}
        self.text.present(generated_texts.get(""), colouring, self._source_index)
        self.text.setVisible(not samples)
        self.gallery.present(samples, colouring, self._source_index)
        self.plots.setVisible("" in generated_texts)
        self._update_controls()

    def _show_change(self) -> None:
        self._show_text()
        self.plots.update_bars(is_playing=self._is_playing)

    def _write(self, count: int) -> None:
        for generated in self.player.generated_texts.values():
            generated.write(count)

    def _tick(self) -> None:
        now = time.monotonic()
        self._symbols_due += min(now - self._last_tick, 0.1) * self.display.speed
        self._last_tick = now
        count = int(self._symbols_due)
        self._symbols_due -= count
        for written in range(0, count, _SYMBOLS_AT_ONCE):
            self._write(min(_SYMBOLS_AT_ONCE, count - written))
            if time.monotonic() - now > _MOST_WRITING_SECONDS:
                break
        if count:
            self._show_change()

    def advance(self, count: int) -> None:
        """Write more symbols, and show them."""
        self._write(count)
        self._show_change()

    def _toggle(self) -> None:
        self.document.navigate(playing="no" if self._is_playing else "yes")

    def _step(self) -> None:
        self.document.navigate(playing="no")
        self.advance(1)

    def _step_back(self) -> None:
        self.document.navigate(playing="no")
        for generated in self.player.generated_texts.values():
            generated.step_back()
        self._show_change()

    def _choose(self, symbol: str) -> None:
        """While text streams the bars lag behind it, so then a click only pauses."""
        if self._is_playing:
            self.document.navigate(playing="no")
        elif self._can_write:
            self.player.generated_texts[""].choose(symbol)
            self._show_change()

    def _restart(self) -> None:
        self.player.restart()
        self.player.ready.emit()

    def _drag_beta(self, name: str, beta: float, rate: float) -> None:
        self.store("Change Coldness β", {"beta": f"{min(max(beta, 0.01), 1000):.4g}"}, self.plots.rate.canvas.gesture)

    def _written(self) -> str:
        sections = []
        for caption, generated in self.player.generated_texts.items():
            sections.append(f"{caption}\n{generated.text}" if caption else generated.text)
        return "\n\n".join(sections)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._written())
        self.workspace.status_message.emit("The text is copied.")

    def _save(self) -> None:
        content = self._written().encode("utf-8")
        save_as(self, "the text", "generated", {"txt": "Text"}, lambda form, progress: content)

    def _use(self) -> None:
        generated = self.player.generated_texts[""]
        name = f"After {generated.model.texts[0].name}"
        try:
            origin = f"Generated, at the last, from {self._account}."
            dataset = generated.model.as_dataset(generated.last()["symbol"].tolist(), name, origin)
        except Refusal as refusal:
            self.workspace.banner_message.emit(str(refusal))
        else:
            self.document.add(dataset, pane="test")
