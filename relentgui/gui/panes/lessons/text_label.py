"""A label for the text of a lesson, with its formulas typeset in the line."""

import base64
import html
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QBuffer, QEvent, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel

from relentgui.files.formulas import InlineFormula, typeset_inline
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.state.jobs import Jobs
from relentgui.gui.widgets.theme import appearance
from relentgui.model.project.lesson_text import PENDING, Math, Prose
from relentgui.model.report.palette import Ink
from relentgui.model.report.speech import spoken

_FORMULA_SCALE = 1.15
"""The letters of formulas are smaller than those of text at the same size."""


@guard_overrides
class TextLabel(QLabel):
    """Words, which stay plain text, and formulas, which are typeset on a worker. It hides while it is empty."""

    typeset = Signal()

    def __init__(self, jobs: Jobs, role: str = "") -> None:
        super().__init__()
        self._jobs = jobs
        self._job = object()
        self._pieces: Sequence[Prose | Math] = ()
        self._formulas: dict[str, InlineFormula | None] = {}
        self._pixels = 0.0
        self.setObjectName(role)
        self.setWordWrap(True)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setMinimumWidth(1)
        self.hide()
        self.destroyed.connect(partial(_drop, jobs, self._job))
        appearance().changed.connect(self._write)

    @property
    def faulty_formulas(self) -> list[str]:
        """The formulas that cannot be typeset, and so are shown as they were typed."""
        return [tex for tex in self._texs() if tex in self._formulas and self._formulas[tex] is None]

    def show_pieces(self, pieces: Sequence[Prose | Math]) -> None:
        """Show a text in place of the last one."""
        self.setVisible(bool(pieces))
        if pieces != self._pieces:
            self._pieces = pieces
            self._write()
            self._request_formulas()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._write()
            self._request_formulas()

    def _texs(self) -> list[str]:
        return [piece.tex for piece in self._pieces if isinstance(piece, Math)]

    def _wanted_pixels(self) -> float:
        return _FORMULA_SCALE * self.fontInfo().pixelSize() * self.devicePixelRatioF()

    def _request_formulas(self) -> None:
        texs = self._texs()
        pixels = self._wanted_pixels()
        if texs and (pixels != self._pixels or not self._formulas.keys() >= set(texs)):
            done = partial(self._arrived, pixels)
            self._jobs.submit(self._job, lambda task: {tex: typeset_inline(tex, pixels) for tex in texs}, done)
        else:
            self._jobs.drop(self._job)

    def _arrived(self, pixels: float, formulas: dict[str, InlineFormula | None]) -> None:
        self._pixels = pixels
        self._formulas = formulas
        self._write()
        self.typeset.emit()

    def _write(self) -> None:
        words = "".join(piece.text if isinstance(piece, Prose) else spoken(piece.tex) for piece in self._pieces)
        self.setAccessibleName(words)
        if self._texs():
            self.setTextFormat(Qt.TextFormat.RichText)
            self.setText(f"<span style='white-space: pre-wrap'>{''.join(map(self._html, self._pieces))}</span>")
        else:
            self.setTextFormat(Qt.TextFormat.PlainText)
            self.setText(words)

    def _html(self, piece: Prose | Math) -> str:
        if isinstance(piece, Prose):
            return html.escape(piece.text).replace("\n", "<br>")
        if piece.tex not in self._formulas:
            return PENDING
        formula = self._formulas[piece.tex]
        if formula is None:
            return html.escape(f"${piece.tex}$")
        # Until it is typeset at a new size it is stretched, so that the room it needs is known at once.
        scale = self._wanted_pixels() / self._pixels / self.devicePixelRatioF()
        image = _centred_image(formula, self.fontMetrics().xHeight() / 2 / scale)
        size = f"width='{round(image.width() * scale)}' height='{round(image.height() * scale)}'"
        return f"<img src='data:image/png;base64,{_encoded(image)}' {size} style='vertical-align: middle'>"


def _centred_image(formula: InlineFormula, middle: float) -> QImage:
    """Qt sets the middle of an image `middle` above the baseline, so it is padded to bring the two baselines level."""
    below = formula.depth + middle
    excess = round(len(formula.ink) - 2 * below)
    ink = np.pad(formula.ink, ((max(0, -excess), max(0, excess)), (0, 0)))
    pixels = np.empty((*ink.shape, 4), dtype=np.uint8)
    pixels[..., :3] = list(bytes.fromhex(appearance().palette[Ink.TEXT][1:]))
    pixels[..., 3] = ink
    return QImage(pixels.data, ink.shape[1], len(ink), QImage.Format.Format_RGBA8888).copy()


def _encoded(image: QImage) -> str:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return base64.b64encode(buffer.data().data()).decode()


def _drop(jobs: Jobs, key: object, *_: object) -> None:
    jobs.drop(key)
