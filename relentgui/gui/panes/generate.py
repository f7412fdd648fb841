"""The Generate pane: text that streams from a Markov model while its options change."""

from collections.abc import Hashable
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QStackedLayout

from relentgui.analyses import generate
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.gui.forms.form import Form
from relentgui.gui.jobs import Task
from relentgui.gui.opener import Opener
from relentgui.gui.panes import Pane
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.widgets import button, column, label, named, panel, row, scrolling
from relentgui.gui.workspace import Workspace
from relentgui.maths.generation import Walk
from relentgui.model.analysis import Request
from relentgui.model.texts import Symbolic

_MOST_CHARACTERS = 8000


class GeneratePane(Pane):
    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self._asked: Hashable = None
        self._refusal: Refusal | None = None
        self._playing: tuple[generate.Voice, Walk, int] | None = None
        self.form, self.message = Form(self.document, without=("length",)), label(role="error")
        self.play = button("Pause", self._toggle)
        self.text = named(QPlainTextEdit(readOnly=True, undoRedoEnabled=False), "Generated text")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.document().setDocumentMargin(16)
        side = scrolling(panel(column(self.form, row(self.play, None), self.message, None, margin=12)))
        side.setFixedWidth(320)
        texts = (example for example in examples().values() if example.kind == "text")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            Welcome(opener, "Generate text", "Open a text, and a model of it starts to write.", texts)
        )
        self._pages.addWidget(panel(row(side, self.text)))
        self._timer = QTimer(self, interval=33)
        self._timer.timeout.connect(self._write)

    def refresh(self) -> None:
        project = self.document.project
        self._pages.setCurrentIndex(int(isinstance(project.dataset, Symbolic)))
        if not isinstance(project.dataset, Symbolic):
            self.rest()
            return
        request = project.request(generate.ANALYSIS)
        if request.key != self._asked:
            self._asked, self._refusal = request.key, None
            work = partial(_voice, request)
            self.workspace.jobs.submit("generate", work, self._follow, title="Counting", lane="live", failed=self._fail)
        self.form.show_options(generate.Options, project.selected, self._refusal)
        self.message.setText(str(self._refusal) if self._refusal and not self._refusal.field else "")
        if self.play.text() == "Pause" and not self._timer.isActive():
            self._timer.start()

    def rest(self) -> None:
        self._timer.stop()

    def _follow(self, made: tuple[generate.Voice, int]) -> None:
        voice, seed = made
        if self._playing and self._playing[2] == seed and _extends(voice.symbols, self._playing[0].symbols):
            walk = self._playing[1]
            walk.follow(voice.law)
        else:
            walk = Walk(voice.law, np.random.default_rng(seed))
            self.text.clear()
        self._playing = voice, walk, seed

    def _fail(self, error: BaseException) -> None:
        self._playing, self._refusal = None, error if isinstance(error, Refusal) else None
        self.refresh_if_shown()

    def _toggle(self) -> None:
        self.play.setText("Play" if self.play.text() == "Pause" else "Pause")
        self.rest()
        self.refresh()

    def _write(self) -> None:
        if not self._playing:
            return
        voice, walk, _ = self._playing
        cursor = QTextCursor(self.text.document())
        if self.text.document().characterCount() > _MOST_CHARACTERS:
            cursor.setPosition(_MOST_CHARACTERS // 4, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(voice.spell(walk.draw(4)))
        self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().maximum())


def _extends(symbols: tuple[str, ...], earlier: tuple[str, ...]) -> bool:
    return symbols[: len(earlier)] == earlier


def _voice(request: Request, task: Task) -> tuple[generate.Voice, int]:
    options = generate.Options(request.stored, request.scope)
    assert isinstance(request.scope.dataset, Symbolic)
    return generate.voice(request.scope.dataset, options), options.seed


PANE = GeneratePane
