"""The Generate pane: text that streams from a Markov model while its options change."""

import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QGridLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSplitter,
    QStackedLayout,
)

from relentgui.analyses.texts import generate
from relentgui.analyses.texts.text_models import SourceIndex
from relentgui.errors import Refusal
from relentgui.files.examples import Example, examples
from relentgui.gui.export.saving import save_as
from relentgui.gui.forms.form import Form
from relentgui.gui.panes import Pane
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.panes.generate.stream_view import StreamView
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Flow, add_action, button, column, label, literal, panel, row, scrolling
from relentgui.maths.arrays import Floats
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Dataset, same_content
from relentgui.model.data.texts import Symbolic
from relentgui.model.options import Choice, OptionSet, RealOption

_FRAME_MS = 33
_MS_BETWEEN_BARS = 120
_FIRST_OF_A_SAMPLE = 200


class Display(OptionSet, prefix="generate"):
    """How the text is shown, which changes nothing in it."""

    speed = RealOption[float]("Speed", 30.0, 1, 2000, slider=(1, 2000), logarithmic=True, help="Symbols a second.")
    colour = Choice(
        "Colour by",
        {"none": "Nothing", "surprise": "Surprise", "source": "Source", "copied": "Copied passages"},
        help="What the shading behind each symbol shows.",
    )


class GeneratePane(Pane):
    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self._opener, self.player = opener, Player(workspace.jobs, self)
        self._display = Display({}, self.document.project.available(""))
        self._originals: SourceIndex | None = None
        self._rates: Floats | None = None
        self._counted: list[Symbolic] = []
        self._owed = self._ticked = 0.0
        self.form, self.display = Form(self.document, without=("length",)), Form(self.document)
        self.fetch = button(
            "Fetch the full novel", self._fetch, "Download it from Project Gutenberg, as a new dataset."
        )
        self.offer = label(role="muted")
        texts = [replace(each, view={"pane": "generate"}) for each in examples().values() if each.kind == "text"]
        self.partners, menu = QPushButton("Mix with an example"), QMenu(self)
        self.partners.setMenu(menu)
        for example in texts:
            add_action(menu, literal(example.title), partial(self._open_partner, example))
        layout = column(self.form, self.partners, label("Display", "heading"), self.display, margin=10)
        layout.insertSpacing(2, 10)
        layout.addStretch(1)
        layout.addLayout(column(self.offer, self.fetch))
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
        self._bars_due = QTimer(self, interval=_MS_BETWEEN_BARS, singleShot=True)
        self._bars_due.timeout.connect(self._show_bars)
        self.player.ready.connect(self.refresh_if_shown)
        self.rate.canvas.dragged.connect(self._drag_beta)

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
        self.heading, self.message, self.key = label(role="heading"), label(role="warning"), label(role="muted")
        self.text = StreamView("Generated text", 1.4)
        self.samples: list[tuple[QLabel, StreamView]] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._gallery = panel(self._grid)
        self.bars, self.rate = PlotView(), PlotView()
        self._plots = panel(row(self.bars, self.rate))
        self._plots.setMinimumHeight(170)
        halves = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        halves.addWidget(panel(column(self.text, self._gallery, self.key)))
        halves.addWidget(self._plots)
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
        project, player = self.document.project, self.player
        text = project.dataset
        self._pages.setCurrentIndex(int(isinstance(text, Symbolic)))
        if not isinstance(text, Symbolic):
            self.stop_work()
            player.clear()
            self._show_text()
            return
        changed = player.follow(project.request(generate.ANALYSIS))
        try:
            self._display = Display(Display.pick(project.slots.get(project.selected, {})), project.available(""))
            self.display.show_options(Display, project.selected)
        except Refusal as refusal:
            self.display.show_options(Display, project.selected, refusal)
        self.form.show_options(generate.Options, project.selected, player.refusal)
        able = bool(player.performances) and not player.refusal
        if changed and "" not in player.performances and not any(p.drawn for p in player.performances.values()):
            self._write(_FIRST_OF_A_SAMPLE // (4 if text.separator else 1))
        elif changed and self._is_playing:
            self._write(1)
        self._describe(text)
        self._show_text()
        self._show_plots()
        self.play.setText("Pause" if self._is_playing else "Play")
        self.step.setEnabled(able)
        self.use.setEnabled("" in player.performances)
        for each in (self.copy, self.save):
            each.setEnabled(bool(player.performances))
        if not (able and self._is_playing):
            self._timer.stop()
        elif not self._timer.isActive():
            self._ticked = time.monotonic()
            self._timer.start()

    def stop_work(self) -> None:
        self._timer.stop()
        self.player.stop()

    def shown_request(self) -> Request | None:
        """It writes from the start, with the settings as they are now."""
        project = self.document.project
        return project.request(generate.ANALYSIS) if isinstance(project.dataset, Symbolic) else None

    def _describe(self, text: Symbolic) -> None:
        player, options = self.player, self.player.options
        remarks = [r for each in player.performances.values() for r in (each.voice.remark, each.remark) if r]
        self.message.setText(str(player.refusal) if player.refusal else "\n".join(list(dict.fromkeys(remarks))[:2]))
        self.message.setVisible(bool(self.message.text()))
        texts = options.texts(text) if options else (text,)
        parts = [text.name]
        if options:
            if options.second:
                parts = [f"{text.name} {'×' if options.mixture == 'multiplicative' else '+'} {options.second.name}"]
            names = ("order", "beta", "weight") if options.second else ("order", "beta")
            parts += [options.caption(name, text) for name in names if name != options.side_by_side]
        self.heading.setText("  ·  ".join(parts))
        self._counted = [each for each in texts if each.provenance.full_text_address]
        if counted := self._counted:
            self.offer.setText(
                f"{counted[0].name} ships as counts, which serve up to order {counted[0].longest_gram - 1}. "
                "The whole novel, from Project Gutenberg, serves for every order."
            )
        for each in (self.offer, self.fetch):
            each.setVisible(bool(self._counted))
        self.key.setText(self._key(texts))
        self.key.setVisible(bool(self.key.text()))

    def _key(self, texts: tuple[Symbolic, ...]) -> str:
        """What the colours mean. Copied passages need an index of the sources, which this asks for."""
        self._originals = None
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
                self._originals = self.player.originals()
            except Refusal as refusal:
                return str(refusal)
            if self._originals:
                return f"Underlined: {self._originals.length} or more symbols in a row that stand so in the source."
        return ""

    def _show_text(self) -> None:
        performances, colouring = self.player.performances, (self._display.colour, self._originals)
        samples = [(caption, each) for caption, each in performances.items() if caption]
        self.text.present(performances.get(""), *colouring)
        while len(self.samples) < len(samples):
            self.samples.append((label(role="heading"), StreamView(f"Sample {len(self.samples) + 1}", 1.05)))
            line, place = divmod(len(self.samples) - 1, 3)
            self._grid.addWidget(self.samples[-1][0], 2 * line, place)
            self._grid.addWidget(self.samples[-1][1], 2 * line + 1, place)
        for index, (heading, view) in enumerate(self.samples):
            caption, performance = samples[index] if index < len(samples) else ("", None)
            heading.setText(caption)
            view.present(performance, *colouring)
            for widget in (heading, view):
                widget.setVisible(performance is not None)
        self._gallery.setVisible(bool(samples))
        self.text.setVisible(not samples)
        self._plots.setVisible("" in performances)

    def _show_plots(self) -> None:
        if not (performance := self.player.performances.get("")):
            self._rates = None
            return
        self._update_bars()
        state = ""
        try:
            rates = self.player.rates()
        except Refusal as refusal:
            self._rates, state = None, f": {refusal}"
        else:
            # The last curve stays until the new one is ready, so that the plot does not blink while a slider moves.
            self._rates, state = (self._rates, ": working…") if rates is None else (rates, "")
        plot = generate.rate_plot(self._rates, performance.walk.law.beta)
        self.rate.show_plot(replace(plot, title=plot.title + state), self.document.project.unit)

    def _update_bars(self) -> None:
        """While text streams they change too fast to read, and would take a third of each frame."""
        if not self._is_playing:
            self._show_bars()
        elif not self._bars_due.isActive():
            self._bars_due.start()

    def _show_bars(self) -> None:
        if performance := self.player.performances.get(""):
            self.bars.show_plot(generate.next_symbol_plot(performance))

    def _write(self, count: int) -> None:
        for performance in self.player.performances.values():
            performance.write(count)

    def _tick(self) -> None:
        now = time.monotonic()
        self._owed += min(now - self._ticked, 0.1) * self._display.speed
        self._ticked = now
        if count := int(self._owed):
            self._owed -= count
            self.advance(count)

    def advance(self, count: int) -> None:
        """Write more symbols, and show them."""
        self._write(count)
        self._show_text()
        self._update_bars()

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
        self.document.store("Change Coldness β", self.document.project.selected, changes, self.rate.canvas.gesture)

    def _written(self) -> str:
        return "\n\n".join(f"{c}\n{each.text}" if c else each.text for c, each in self.player.performances.items())

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._written())
        self.workspace.status_message.emit("The text is copied.")

    def _save(self) -> None:
        content = self._written().encode("utf-8")
        save_as(self, "the text", "generated", {"txt": "Text"}, lambda form, progress: content)

    def _use(self) -> None:
        performance, options = self.player.performances[""], self.player.options
        text = performance.voice.texts[0]
        assert options
        try:
            origin = f"Generated, at the last, from {options.account(text)}."
            dataset = performance.voice.as_dataset(performance.last()["symbol"].tolist(), f"After {text.name}", origin)
        except Refusal as refusal:
            self.workspace.banner_message.emit(str(refusal))
        else:
            self.document.add(dataset, pane="test")

    def _open_partner(self, example: Example) -> None:
        """Add an example as the second text, unless it is open already, and stay on the first."""
        key = self.document.project.selected

        def mix(dataset: Dataset) -> None:
            project = self.document.project
            others = project.available(key).others.items()
            second = next((k for k, d in others if same_content(d, dataset)), None)
            project = project if second else example.added_to(project, dataset)
            changes = {generate.Options.slot(generate.Options.second): [second or project.selected]}
            self.document.edit(f"Mix with {example.title}", project.storing(key, changes).viewing(dataset=key))

        title = f"Opening {example.title}"
        self.workspace.jobs.submit(("open", example.title), lambda task: example.read(), mix, title=title, lane="files")

    def _fetch(self) -> None:
        counts = self._counted[0]
        if address := counts.provenance.full_text_address:
            self._opener.open_url(address, {"alphabet": "latin29"}, f"{counts.name}, in full")


PANE = GeneratePane
