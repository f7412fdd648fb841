"""A question as a student meets it: its choices or its field, a hint, and then the answer."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from relentgui.errors import Refusal
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.panes.lessons.text_label import TextLabel
from relentgui.gui.widgets import Card, button, column, discard, label, named, panel, row, set_role
from relentgui.model.project.lesson import Question
from relentgui.model.project.lesson_answers import is_right, number_key, right_answer
from relentgui.model.project.lesson_text import Quoter

_OUTCOMES = {None: "Answer: {}", True: "✓ Yes: {}", False: "✗ No. The answer: {}"}


class QuestionView(QWidget):
    """The question of the step on show. A choice is answered once, and a number may be tried until it is right."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        jobs = guide.workspace.jobs
        self._guide = guide
        self._is_hint_shown = False
        self.ask = TextLabel(jobs)
        self.choices: list[Card] = []
        self._choice_texts: list[TextLabel] = []
        self._choices = panel(column())
        self.number = named(QLineEdit(), "Your answer")
        self.unit = label(wrap=False)
        self.check = button("Check", self._check)
        self._entry = panel(row(self.number, self.unit, self.check))
        self.remark = label(role="error")
        self.hint_button = button("Hint", self._show_hint)
        self.hint = TextLabel(jobs, "warning")
        self.outcome = TextLabel(jobs, "heading")
        self.solution = TextLabel(jobs)
        asking = (self._choices, self._entry, self.remark, row(self.hint_button, None), self.hint)
        self.setLayout(column(self.ask, *asking, self.outcome, self.solution))
        self.number.returnPressed.connect(self._check)
        guide.entered.connect(self._start_afresh)

    def refresh(self, question: Question | None, quoter: Quoter) -> None:
        """Show a question, open or answered as the guide has it."""
        self.setVisible(question is not None)
        if question is None:
            return
        is_asking = self._guide.is_asking
        set_role(self.ask, "" if is_asking else "muted")
        self.ask.show_pieces(quoter.pieces(question.ask))
        self._show_choices(question.choices, quoter)
        self._choices.setVisible(is_asking and bool(question.choices))
        self._entry.setVisible(is_asking and question.takes_number)
        self.unit.setText(_unit_of(question, quoter))
        self.remark.setVisible(is_asking and bool(self.remark.text()))
        self.hint_button.setVisible(is_asking and bool(question.hint) and not self._is_hint_shown)
        self.hint.show_pieces(quoter.pieces(question.hint if is_asking and self._is_hint_shown else ""))
        answer = "" if is_asking else right_answer(question)
        self.outcome.show_pieces(quoter.pieces(_OUTCOMES[self._guide.was_right].format(answer) if answer else ""))
        self.solution.show_pieces(quoter.pieces("" if is_asking else question.solution))

    def _show_choices(self, choices: tuple[str, ...], quoter: Quoter) -> None:
        while len(self.choices) > len(choices):
            discard(self.choices.pop())
            self._choice_texts.pop()
        while len(self.choices) < len(choices):
            self._add_choice()
        for card, text, choice in zip(self.choices, self._choice_texts, choices, strict=True):
            text.show_pieces(quoter.pieces(choice))
            card.setAccessibleName(text.accessibleName())

    def _add_choice(self) -> None:
        text = TextLabel(self._guide.workspace.jobs)
        card = Card(text)
        card.clicked.connect(partial(self._chosen, len(self.choices)))
        self.choices.append(card)
        self._choice_texts.append(text)
        layout = self._choices.layout()
        assert layout
        layout.addWidget(card)

    @property
    def _question(self) -> Question:
        step = self._guide.step
        assert step
        assert step.question
        return step.question

    def _chosen(self, place: int, checked: bool = False) -> None:
        self._guide.reveal(was_right=is_right(self._question, place, self._guide.quoter))

    def _check(self) -> None:
        remark = self._fault_of(self.number.text())
        if remark is None:
            self._guide.reveal(was_right=True)
        else:
            self.remark.setText(remark)
            self.number.selectAll()
            self._guide.changed.emit()

    def _fault_of(self, typed: str) -> str | None:
        quoter = self._guide.quoter
        if refusal := self._guide.refusal:
            return f"This step cannot be computed. {refusal}"
        if None in quoter.reports.values():
            return "The answer is still being computed. Check again in a moment."
        if not typed.strip():
            return "Type a number first."
        try:
            return None if is_right(self._question, typed, quoter) else f"✗ Not {typed.strip()}. Try again."
        except Refusal as refusal:
            return str(refusal)

    def _show_hint(self) -> None:
        self._is_hint_shown = True
        self._guide.changed.emit()

    def _start_afresh(self) -> None:
        self._is_hint_shown = False
        self.number.clear()
        self.remark.clear()
        self._guide.changed.emit()


def _unit_of(question: Question, quoter: Quoter) -> str:
    try:
        return number_key(question, quoter).suffix
    except Refusal:
        return ""
