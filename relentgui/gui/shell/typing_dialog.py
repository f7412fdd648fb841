"""Typing or pasting counts, a textbook's probabilities, or a word."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontDatabase, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QWidget,
)

from relentgui.files.reading.import_result import Question
from relentgui.files.reading.options import MEANINGS
from relentgui.files.reading.typed_cells import text_of_cells
from relentgui.files.reading.typed_problem import AS_TEXT, Problem, cells_of_text, problem_of_cells, problem_of_text
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.shell.typing_grid import ReadingView, TypingGrid
from relentgui.gui.widgets import Flow, button, column, discard, key_name, label, named, panel, row, set_role
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.meanings import MEANING_NOUNS
from relentgui.model.data.texts import Text

_ANSWERS = {"": "Decide from the numbers", **MEANINGS, AS_TEXT: "A text"}
_EXAMPLES = "12, 5, 3\n\nheads 14, tails 6\n\n1/8 3/8\n1/4 1/4\n\nabracadabra"
_ABOUT = (
    "Type or paste counts, probabilities or a word. Fractions and decimal commas will do. In the grid, Tab goes to the "
    "next cell and Enter to the next row."
)


@guard_overrides
class TypingDialog(QDialog):
    """A dialog that shows how its text or its grid is read, and asks what the numbers are where that is unclear.

    `entered` gives a dataset. `previewed` gives the text and a name, for the import preview to go on with.
    """

    entered = Signal(object)
    previewed = Signal(str, str)

    def __init__(self, parent: QWidget, text: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Type counts or a problem")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Problem()
        self._mending: dict[str, str] = {}
        """What to do about sums other than 1. It holds only for the numbers that it was chosen for."""
        self.counts = _text_field(text)
        self.grid = TypingGrid()
        self._typed_in: QWidget = self.counts
        self.pages = named(QTabWidget(), "Ways to type")
        self.pages.addTab(self.counts, "Free &text")
        self.pages.addTab(self.grid, "&Grid")
        self.meaning = named(QComboBox(), "What it is")
        for key, title in _ANSWERS.items():
            self.meaning.addItem(title, key)
        self.reading = ReadingView()
        self.status = label()
        self.answers: list[QPushButton] = []
        self._answer_row = Flow(6)
        self.notices = label(role="muted")
        self.name = named(QLineEdit(), "Name")
        self.more = button("Import options…", self._preview, "Change how it is read, or read it as a series.")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self._ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._lay_out()
        self._connect()
        self._check()
        self.counts.setFocus()

    def _lay_out(self) -> None:
        meaning_row = row(label("It is", wrap=False), self.meaning)
        meaning_row.setStretch(1, 1)
        beside = column(meaning_row, self.status, panel(self._answer_row), self.reading, self.notices)
        beside.setStretch(3, 1)
        body = row(self.pages, panel(beside))
        body.setSpacing(14)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        name_row = row(label("Name"), self.name)
        about = label(f"{_ABOUT} {key_name('Ctrl+Return')} ends.", "muted")
        layout = column(about, body, name_row, row(self.more, None, self.buttons), margin=14)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        wanted = self.screen().availableSize()
        self.resize(min(appearance().scaled(860), wanted.width()), min(appearance().scaled(460), wanted.height()))

    def _connect(self) -> None:
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self.counts.textChanged.connect(partial(self._edited, self.counts))
        self.grid.edited.connect(partial(self._edited, self.grid))
        self.meaning.currentIndexChanged.connect(self._read_afresh)
        self.pages.currentChanged.connect(self._turn_page)

    def _edited(self, page: QWidget) -> None:
        self._typed_in = page
        self._read_afresh()

    def _read_afresh(self) -> None:
        self._mending = {}
        self._check()

    def _turn_page(self) -> None:
        """The other page shows the same numbers. What was typed stays in force until that page is edited."""
        page = self.pages.currentWidget()
        if page is self.grid and self._typed_in is self.counts:
            self.grid.show_cells(cells_of_text(self.counts.toPlainText()))
        elif page is self.counts and self._typed_in is self.grid:
            with QSignalBlocker(self.counts):
                self.counts.setPlainText(self._text())
        page.setFocus()
        self._check()

    def _text(self) -> str:
        return self.counts.toPlainText() if self._typed_in is self.counts else text_of_cells(self.grid.cells)

    def _check(self) -> None:
        meaning = self.meaning.currentData()
        answers = {"meaning": meaning, **self._mending} if meaning else {}
        is_blank = not self._text().strip()
        page = self.pages.currentWidget() if is_blank else self._typed_in
        if page is self.grid:
            self.problem = problem_of_cells(self.grid.cells, answers)
        else:
            self.problem = problem_of_text(self.counts.toPlainText(), answers)
        self._show_problem(is_blank=is_blank)

    def _show_problem(self, *, is_blank: bool) -> None:
        problem = self.problem
        remedies = problem.refusal.remedies if isinstance(problem.refusal, Question) else {}
        if problem.dataset:
            self.status.setText(_heading(problem.dataset))
            set_role(self.status, "heading")
        else:
            self.status.setText(str(problem.refusal))
            fault_role = "warning" if remedies else "error"
            set_role(self.status, "muted" if is_blank else fault_role)
        while self.answers:
            discard(self.answers.pop())
        for title, choices in remedies.items():
            self.answers.append(button(title, partial(self._answer, choices)))
            self._answer_row.addWidget(self.answers[-1])
        self.reading.show_table(problem.table)
        self.notices.setText("\n".join(problem.notices))
        self.notices.setVisible(bool(problem.notices))
        self.name.setPlaceholderText(_usual_name(problem.dataset))
        self._ok.setEnabled(problem.dataset is not None)
        self.more.setEnabled(not is_blank)

    def _answer(self, choices: Mapping[str, str]) -> None:
        if "meaning" in choices:
            with QSignalBlocker(self.meaning):
                self.meaning.setCurrentIndex(self.meaning.findData(choices["meaning"]))
        self._mending = {name: text for name, text in choices.items() if name != "meaning"}
        self._check()
        (self._ok if self._ok.isEnabled() else self.meaning).setFocus()

    def _preview(self) -> None:
        text = self._text()
        name = self.name.text().strip()
        self.reject()
        self.previewed.emit(text, name or "Pasted")

    def accept(self) -> None:
        if dataset := self.problem.dataset:
            self.entered.emit(replace(dataset, name=self.name.text().strip() or _usual_name(dataset)))
            super().accept()


def _text_field(text: str) -> QPlainTextEdit:
    field = named(QPlainTextEdit(tabChangesFocus=True), "Counts")
    fixed_font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    fixed_font.setPointSizeF(appearance().font().pointSizeF())
    field.setFont(fixed_font)
    field.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    field.setPlainText(text)
    field.setPlaceholderText(_EXAMPLES)
    return field


def _heading(dataset: Dataset) -> str:
    if isinstance(dataset, Text):
        return f"A text: {dataset.summary}"
    return dataset.summary


def _usual_name(dataset: Dataset | None) -> str:
    if isinstance(dataset, Text):
        return "Typed text"
    if isinstance(dataset, Table) and dataset.law:
        return f"Typed {MEANING_NOUNS[dataset.law]}"
    return "Typed counts"
