"""Generated text on screen, coloured symbol by symbol. It holds only the last few paragraphs."""

import itertools
from collections import deque
from typing import NamedTuple

import numpy as np
import regex
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from relentgui.analyses.texts.generated_text import GeneratedText, SourceIndex
from relentgui.analyses.texts.text_models import TRAP_SIGN
from relentgui.gui.widgets.theme import appearance
from relentgui.maths.arrays import Ints
from relentgui.model.report.palette import Ink

_PARAGRAPH = 450
"""Characters after which a paragraph is ended, unseen, where a line wraps. Qt lays out only the last one anew."""

_MOST_PARAGRAPHS = 24
_REVISED = 32
"""How many of the last symbols may change their look, as a passage turns out to be a copy or a syllable grows."""

_SHADES = 6


class _Look(NamedTuple):
    """The style of one symbol."""

    ink: Ink = Ink.TEXT
    background: Ink | None = None
    opacity: float = 0.0
    is_underlined: bool = False


_PLAIN = _Look()
_GIVEN = _Look(Ink.MUTED)
_TRAP = _Look(Ink.REJECT)
_COPIED = _Look(background=Ink.FIT, opacity=0.22, is_underlined=True)
_SURPRISES = [_Look(background=Ink.MODEL, opacity=0.11 * shade) for shade in range(_SHADES)]
_SOURCES = [
    _Look(background=Ink.RIVAL, opacity=0.28, is_underlined=True),
    _PLAIN,
    _Look(background=Ink.DATA, opacity=0.22),
]


class StreamView(QTextEdit):
    """A view of a text as it is generated. `colouring` is "none", "surprise", "source" or "copied"."""

    def __init__(self, name: str, scale: float) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # If the bar came and went, lines would wrap anew, and the ends of paragraphs would show.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(10 * scale)
        self.document().setMaximumBlockCount(_MOST_PARAGRAPHS)
        self.generated: GeneratedText | None = None
        self._scale = scale
        self._colouring: tuple[str, SourceIndex | None] = "none", None
        self._formats: dict[_Look, QTextCharFormat] = {}
        self._tail: deque[tuple[int, _Look]] = deque(maxlen=_REVISED)
        self._shown = 0
        self._erased = 0
        self._follows = True
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_up)
        bar.actionTriggered.connect(self._scrolled)
        appearance().changed.connect(self._redraw)

    def present(self, generated: GeneratedText | None, colouring: str, source_index: SourceIndex | None) -> None:
        """Bring the view up to date with a generated text."""
        if (generated, (colouring, source_index)) != (self.generated, self._colouring):
            self.generated = generated
            self._colouring = (colouring, source_index)
            self._redraw()
        elif generated and generated.erased != self._erased:
            self._redraw()
        elif generated and generated.drawn > self._shown:
            self._append(generated.drawn - self._shown)

    def _redraw(self) -> None:
        self.clear()
        self._formats.clear()
        self._tail.clear()
        self._follows = True
        if self.generated:
            self._erased = self.generated.erased
            self._append(len(self.generated.last(600 if self.generated.model.separator else 3000)))

    def _keep_up(self) -> None:
        if self._follows:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        """A reader who scrolls back is left there, until they return to the end."""
        self._follows = self.verticalScrollBar().sliderPosition() >= self.verticalScrollBar().maximum()

    def _format(self, look: _Look) -> QTextCharFormat:
        if look not in self._formats:
            style = QTextCharFormat()
            self._formats[look] = style
            style.setFont(appearance().font(self._scale))
            style.setForeground(appearance().colour(look.ink))
            style.setFontUnderline(look.is_underlined)
            if look.background and look.opacity:
                style.setBackground(appearance().colour(look.background, look.opacity))
        return self._formats[look]

    def _looks(self, count: int) -> tuple[list[str], list[_Look]]:
        assert self.generated
        written = self.generated.last(count)
        colouring, source_index = self._colouring
        symbols = written["symbol"].tolist()
        given = np.isnan(written["surprise"])
        firsts = np.arange(len(symbols)) if self.generated.model.separator else syllable_starts(symbols)
        sizes = np.diff(firsts, append=len(symbols))
        looks = [_PLAIN] * len(firsts)
        if colouring == "surprise":
            surprises = np.add.reduceat(np.nan_to_num(written["surprise"]), firsts)
            looks = [_SURPRISES[shade] for shade in np.minimum(surprises * 1.25 + 0.3, _SHADES - 1).astype(int)]
        elif colouring == "source" and len(self.generated.model.texts) > 1:
            shares = np.add.reduceat(np.nan_to_num(written["share"], nan=0.5), firsts) / sizes
            looks = [_SOURCES[side] for side in np.digitize(shares, [1 / 3, 2 / 3])]
        looks = [_GIVEN if is_given else look for look, is_given in zip(looks, given[firsts], strict=True)]
        if colouring == "copied" and source_index:
            copies = source_index.copied(symbols)[firsts]
            looks = [_COPIED if copy else look for look, copy in zip(looks, copies, strict=True)]
        looks = [_TRAP if symbols[first] == TRAP_SIGN else look for first, look in zip(firsts, looks, strict=True)]
        return symbols, [look for look, size in zip(looks, sizes.tolist(), strict=True) for _ in range(size)]

    def _append(self, count: int) -> None:
        assert self.generated
        self._shown = self.generated.drawn
        # The look of a symbol depends on those before it too.
        symbols, looks = self._looks(count + len(self._tail) + _REVISED)
        old = len(symbols) - count
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        self._revise(cursor, looks[old - len(self._tail) : old])
        cursor.movePosition(QTextCursor.MoveOperation.End)
        pieces = [symbol + self.generated.model.separator for symbol in symbols[old:]]
        for look, run in itertools.groupby(zip(pieces, looks[old:], strict=True), key=lambda pair: pair[1]):
            cursor.insertText("".join(piece for piece, _ in run), self._format(look))
        cursor.endEditBlock()
        lengths = (len(piece.encode("utf-16-le", "surrogatepass")) // 2 for piece in pieces)
        self._tail.extend(zip(lengths, looks[old:], strict=True))
        self._end_paragraph(cursor)

    def _end_paragraph(self, cursor: QTextCursor) -> None:
        """Before the symbols that may be revised, so that their places from the end stay as they are."""
        block = self.document().lastBlock()
        settled = block.length() - 1 - sum(length for length, _ in self._tail)
        if settled > _PARAGRAPH:
            self.document().documentLayout().blockBoundingRect(block)
            line = block.layout().lineForTextPosition(settled)
            line_start = line.textStart() if line.isValid() else 0
            cursor.setPosition(block.position() + (line_start or settled))
            cursor.insertBlock()

    def _revise(self, cursor: QTextCursor, looks: list[_Look]) -> None:
        end = self.document().characterCount() - 1
        for place in reversed(range(len(looks))):
            length, look = self._tail[place]
            if looks[place] != look and end >= length:
                cursor.setPosition(end - length)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(self._format(looks[place]))
                self._tail[place] = length, looks[place]
            end -= length


def syllable_starts(symbols: list[str]) -> Ints:
    """The symbols that begin a grapheme. A change of look within one would part a vowel sign from its letter."""
    text = "".join(symbols)
    if text.isascii():
        return np.arange(len(symbols))
    offsets = np.cumsum([0, *map(len, symbols[:-1])])
    return np.flatnonzero(np.isin(offsets, [match.start() for match in regex.finditer(r"\X", text)]))
