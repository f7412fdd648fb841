"""The page of the lesson editor that sets a step's question."""

from dataclasses import replace
from enum import Enum

from PySide6.QtWidgets import QComboBox, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.lessons.author import Author
from relentgui.gui.panes.lessons.fields import LineField, NumberButton, TextField
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.widgets import column, label, named, panel, row, set_role
from relentgui.model.numbers import format_number
from relentgui.model.project.lesson import Question, Step
from relentgui.model.project.lesson_answers import number_key


class _Kind(Enum):
    NONE = "No question"
    CHOICE = "A choice"
    NUMBER = "A number"
    OPEN = "Something to think about"


def _kind_of(question: Question | None) -> _Kind:
    if question is None:
        return _Kind.NONE
    if question.takes_number:
        return _Kind.NUMBER
    return _Kind.CHOICE if question.choices else _Kind.OPEN


def _as_kind(question: Question | None, kind: _Kind) -> Question | None:
    bare = replace(question or Question(""), choices=(), right=None, answer=None)
    match kind:
        case _Kind.CHOICE:
            return replace(bare, choices=("Yes", "No"), right=0)
        case _Kind.NUMBER:
            return replace(bare, answer="")
        case _Kind.OPEN:
            return bare
    return None


def _choices_in(text: str) -> tuple[str, ...]:
    """An emptied field keeps one blank choice, so that the question stays of its kind."""
    return tuple(line.strip() for line in text.splitlines() if line.strip()) or ("",)


class QuestionForm(QWidget):
    """The kind of question, its words, its right answer, a hint and the worked answer."""

    def __init__(self, guide: Guide, author: Author) -> None:
        super().__init__()
        self._guide = guide
        self._author = author
        change = author.change_question
        self.kind = named(QComboBox(), "Kind of question")
        self.kind.addItems([kind.value for kind in _Kind])
        self.ask = TextField(guide, "Question", lambda gesture, text: change(gesture, ask=text))
        self.choices = TextField(guide, "Choices, one a line", self._change_choices, lines=3)
        self.right = named(QComboBox(), "Right choice")
        self.right.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.varied_note = label("The data vary by student, and the right choice does not.", "muted")
        self._choice_part = panel(column(self.choices, _captioned("Right choice", self.right), self.varied_note))
        self.answer = LineField("Right number", lambda gesture, text: change(gesture, answer=text))
        self.answer_numbers = NumberButton(guide, "Number", lambda name, quotation: change(answer=quotation))
        help = "An amount, such as 0.01, or a percentage of the answer, such as 2%."
        self.tolerance = LineField("Tolerance", lambda gesture, text: change(gesture, tolerance=text), help)
        self.accepted = label(role="muted")
        answer_row = row(label("Right number", wrap=False), self.answer, self.answer_numbers)
        self._number_part = panel(column(answer_row, _captioned("Tolerance", self.tolerance), self.accepted))
        self.hint = TextField(guide, "Hint", lambda gesture, text: change(gesture, hint=text))
        self.solution = TextField(guide, "Worked answer", lambda gesture, text: change(gesture, solution=text), lines=3)
        self._body = panel(column(self.ask, self._choice_part, self._number_part, self.hint, self.solution))
        self.setLayout(column(self.kind, self._body, None, margin=6))
        self.kind.activated.connect(self._change_kind)
        self.right.activated.connect(self._change_right)

    def show_step(self, step: Step) -> None:
        """Show the step's question."""
        question = step.question
        kind = _kind_of(question)
        self.kind.setCurrentIndex(list(_Kind).index(kind))
        self._body.setVisible(question is not None)
        if question is None:
            return
        self.ask.show_text(question.ask)
        self.hint.show_text(question.hint)
        self.solution.show_text(question.solution)
        self._choice_part.setVisible(kind is _Kind.CHOICE)
        self._number_part.setVisible(kind is _Kind.NUMBER)
        lesson = self._guide.lesson
        self.varied_note.setVisible(lesson is not None and step.shown.data in lesson.varied)
        self._show_choices(question)
        self._show_number(question)

    def _show_choices(self, question: Question) -> None:
        typed = self.choices.box.toPlainText()
        self.choices.show_text(typed if _choices_in(typed) == question.choices else "\n".join(question.choices))
        entries = [*question.choices, "None: it is a matter of opinion"]
        if entries != [self.right.itemText(place) for place in range(self.right.count())]:
            self.right.clear()
            self.right.addItems(entries)
        self.right.setCurrentIndex(len(question.choices) if question.right is None else question.right)

    def _show_number(self, question: Question) -> None:
        self.answer.show_text(question.answer or "")
        self.tolerance.show_text(question.tolerance)
        quoter = self._guide.quoter
        if None in quoter.reports.values():
            self.accepted.clear()
            return
        try:
            key = number_key(question, quoter)
        except Refusal as refusal:
            set_role(self.accepted, "error")
            self.accepted.setText(str(refusal))
            return
        least = format_number(key.value - key.tolerance)
        most = f"{format_number(key.value + key.tolerance)} {key.suffix}".strip()
        set_role(self.accepted, "muted")
        self.accepted.setText(f"Answers from {least} to {most} are right.")

    def _change_kind(self, place: int) -> None:
        step = self._guide.step
        kind = list(_Kind)[place]
        if step and kind is not _kind_of(step.question):
            self._author.change_step(question=_as_kind(step.question, kind))

    def _change_choices(self, gesture: object, text: str) -> None:
        """The right choice follows its words when lines are added or moved, and its place when it is reworded."""
        step = self._guide.step
        assert step
        assert step.question
        choices = _choices_in(text)
        right = step.question.right
        if right is not None:
            words = step.question.choices[right]
            right = choices.index(words) if words in choices else min(right, len(choices) - 1)
        self._author.change_question(gesture, choices=choices, right=right)

    def _change_right(self, place: int) -> None:
        self._author.change_question(right=place if place < self.right.count() - 1 else None)


def _captioned(caption: str, field: QWidget) -> QWidget:
    layout = row(label(caption, wrap=False), field)
    layout.setStretch(1, 1)
    return panel(layout)
