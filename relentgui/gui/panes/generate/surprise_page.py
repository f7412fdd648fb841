"""The page on which a typed sentence is scored under each text."""

import html

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit

from relentgui.analyses.texts import sentence_surprise
from relentgui.analyses.texts.generate_options import Options
from relentgui.analyses.texts.sentence_surprise import INKS, SentenceSurprise
from relentgui.gui.panes.generate.page import Page, with_bits
from relentgui.gui.panes.generate.player import Player
from relentgui.gui.panes.generate.stream_view import syllable_starts
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column, label, named, panel, scrolling, set_role
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.texts import Symbolic
from relentgui.model.numbers import nats, render

_DARKEST_SHADE = 0.6
_DARKEST_LETTER_NATS = 7.0
_DARKEST_WORD_NATS = 14.0
_HINT = "Type a sentence, to see how much each symbol surprises the model. Add a second text to compare the two."


class SurprisePage(Page):
    """A field for a sentence, above that sentence shaded by its surprises under each text, and their bars."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace, player)
        self._result: SentenceSurprise | None = None
        self._gesture = object()
        self.sentence = named(QLineEdit(placeholderText="Type a sentence"), "Sentence", Options.sentence.help)
        set_role(self.sentence, "outlined")
        self.hint = label(_HINT, "muted")
        self.conclusion = label(role="verdict")
        self.totals = [label(role="heading") for _ in INKS]
        self.shaded = [label(role="figure") for _ in INKS]
        self.plot = PlotView()
        self.plot.setMinimumHeight(240)
        content = column(self.conclusion)
        for total, shaded in zip(self.totals, self.shaded, strict=True):
            shaded.setTextFormat(Qt.TextFormat.RichText)
            shaded.setMinimumWidth(1)
            content.addSpacing(4)
            content.addWidget(total)
            content.addWidget(shaded)
        content.addWidget(self.plot, 1)
        self._scores = scrolling(panel(content, "paper"), "Surprises")
        self.body.setLayout(column(self._scores))
        layout = column(self.sentence, self.hint, self.body, None)
        layout.setStretch(2, 1000)
        self.setLayout(layout)
        self.sentence.textEdited.connect(self._typed)
        self.sentence.editingFinished.connect(self._end_gesture)
        appearance().changed.connect(self._shade)

    def refresh(self, text: Symbolic, options: Options) -> None:
        if self.sentence.text() != options.sentence:
            self.sentence.setText(options.sentence)
        self.hint.setVisible(not options.sentence.strip())
        model = self.player.model(options.recipe(text))
        if not options.sentence.strip():
            self.halt()
        elif model is not None:
            self._show(sentence_surprise.score(model, options.sentence, options.scoring_smoothing))

    def halt(self) -> None:
        self._scores.hide()

    def _show(self, result: SentenceSurprise) -> None:
        self._result = result
        unit = self.document.project.unit
        self.conclusion.setText(render(sentence_surprise.conclusion(result), unit))
        for row, (total, shaded) in enumerate(zip(self.totals, self.shaded, strict=True)):
            total.setVisible(row < len(result.names))
            shaded.setVisible(row < len(result.names))
        for total, name, amount in zip(self.totals, result.names, result.totals.tolist(), strict=False):
            total.setText(f"Under {name}: {with_bits(nats(amount), unit)}")
        self._shade()
        self.plot.show_plot(sentence_surprise.surprise_plot(result), unit)
        self._scores.show()

    def _shade(self) -> None:
        if self._result is not None:
            for row in range(len(self._result.names)):
                self.shaded[row].setText(_shaded(self._result, row))

    def _typed(self, sentence: str) -> None:
        self.store("Change Sentence", {"sentence": sentence or None}, self._gesture)

    def _end_gesture(self) -> None:
        self._gesture = object()


def _shaded(result: SentenceSurprise, row: int) -> str:
    """The sentence as HTML, shaded by its surprises under one text, on a scale that all the texts share."""
    symbols = list(result.symbols)
    firsts = np.arange(len(symbols)) if result.separator else syllable_starts(symbols)
    surprises = np.add.reduceat(result.surprises[row], firsts)
    shades = np.minimum(surprises / (_DARKEST_WORD_NATS if result.separator else _DARKEST_LETTER_NATS), 1)
    pieces = []
    for first, end, shade in zip(firsts, [*firsts[1:], len(symbols)], shades.tolist(), strict=True):
        colour = appearance().colour(INKS[row], _DARKEST_SHADE * shade).name(QColor.NameFormat.HexArgb)
        pieces.append(f"<span style='background-color: {colour}'>{html.escape(''.join(symbols[first:end]))}</span>")
    return f"<p style='white-space: pre-wrap'>{html.escape(result.separator).join(pieces)}</p>"
