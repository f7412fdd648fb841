"""The panel that leads through a lesson, one step at a time."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QToolButton, QWidget

from relentgui.files.lessons import course, read_lesson
from relentgui.files.pins import showing
from relentgui.gui.forms.form import Form
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import Card, button, column, discard, label, named, panel, row, scrolling, set_role
from relentgui.model.analysis import Request
from relentgui.model.options import Stored
from relentgui.model.project.lesson import Lesson, Question, Step
from relentgui.model.project.lesson_results import requests_of_step, set_up
from relentgui.model.project.lesson_text import Quoter
from relentgui.model.project.project import NO_DATASET


class LessonPanel(QFrame):
    """The panel that shows a lesson. Each step is one edit of the document, made on the lesson's own datasets."""

    def __init__(self, window: QWidget, workspace: Workspace, side_panels: SidePanels) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._document = workspace.document
        self._side_panels = side_panels
        self.lesson: Lesson | None = None
        self.place = 0
        self._path = Path()
        self._key = ""
        self._answered = False
        self._guess: int | None = None
        self._requests: dict[str, Request] = {}
        self._borrowed: Mapping[str, Stored] = {}
        self._build()
        self._workspace.results.changed.connect(self._refresh)
        self._document.changed.connect(self._refresh)
        side_panels.changed.connect(self._refresh)

    def _build(self) -> None:
        self.title = label(role="heading")
        self.source = label(role="muted")
        self.heading = label(role="verdict")
        self.counter = label(role="muted", wrap=False)
        self.question = label(selectable=True)
        self.outcome = label(role="heading")
        self.text = label(selectable=True)
        self.attempt = label(role="warning", selectable=True)
        self.erratum = label(role="muted", selectable=True)
        self.choices: list[QPushButton] = []
        self._choices = column()
        self.back = button("Back", self.go_back, "Page Up")
        self.next = button("Next", self.go_on, "Page Down")
        self.leave = named(QToolButton(), "Close the lesson", "Close the lesson. Its data stays.")
        self.leave.setText("✕")
        self.leave.setProperty("role", "fold")
        self.leave.clicked.connect(self.close_lesson)
        top = row(self.title, self.leave)
        top.setStretch(0, 1)
        parts = (self.heading, self.question, self._choices, self.outcome, self.text, self.attempt)
        self.form: Form | None = None
        self._controls = column()
        body = column(*parts, self._controls, self.erratum, None, self.source)
        body.setSpacing(10)
        self.scroller = scrolling(panel(body))
        self.setLayout(column(top, self.scroller, row(self.back, None, self.counter, None, self.next), margin=10))
        QShortcut(QKeySequence("PgDown"), self, self.go_on)
        QShortcut(QKeySequence("PgUp"), self, self.go_back)

    @property
    def step(self) -> Step:
        """The step on show."""
        assert self.lesson
        return self.lesson.steps[self.place]

    def open(self, path: Path, place: int = 0) -> None:
        """Read a lesson file, and start it at a step. A negative place counts from the end."""
        work = partial(_read, path)
        done = partial(self._begin, path, place)
        self._workspace.jobs.submit("lesson", work, done, title="Opening the lesson", lane="files")

    def _begin(self, path: Path, place: int, lesson: Lesson) -> None:
        if self.lesson is None:
            self._borrowed = self._document.project.slots.get(NO_DATASET, {})
        self._side_panels.show_beside(self)
        self.lesson = lesson
        self._path = path
        self.title.setText(lesson.title)
        self.source.setText(lesson.source)
        self._enter(place % len(lesson.steps))
        self.next.setFocus()

    def close_lesson(self) -> None:
        """End the lesson, and give back the only options that it borrowed: those of analyses that use no data."""
        self.lesson = None
        self._requests = {}
        self._workspace.jobs.drop("lesson")
        self._workspace.results.want("lesson")
        self._document.store("Close the lesson", NO_DATASET, self._borrowed)
        self.hide()

    def go_on(self) -> None:
        """Reveal the answer, or move to the next step or lesson."""
        if self.lesson is None:
            return
        if not self._answered:
            self._answer(None)
        elif self.place + 1 < len(self.lesson.steps):
            self._enter(self.place + 1)
        elif following := self._neighbour(1):
            self.open(following)
        else:
            self.close_lesson()

    def go_back(self) -> None:
        """Return to the step before, which may be in the lesson before."""
        if self.place:
            self._enter(self.place - 1, answered=True)
        elif earlier := self._neighbour(-1):
            self.open(earlier, -1)

    def _neighbour(self, offset: int) -> Path | None:
        paths = list(course())
        place = paths.index(self._path) + offset if self._path in paths else -1
        return paths[place] if 0 <= place < len(paths) else None

    def _enter(self, place: int, *, answered: bool = False) -> None:
        assert self.lesson
        self.place = place
        self._answered = False
        self._guess = None
        for old in self.choices:
            discard(old)
        if self.form:
            discard(self.form)
        declared = self.step.shown.analysis.options.declared
        self.form = Form(self._document, {option.name for option in declared} - set(self.step.controls))
        self._controls.addWidget(self.form)
        self.choices = [Card(choice) for choice in (self.step.question or Question("")).choices]
        for index, choice in enumerate(self.choices):
            choice.clicked.connect(partial(self._chosen, index))
            self._choices.addWidget(choice)
        # Quoted numbers come from the step as it was written, so its text stays true while the user experiments.
        self._requests = requests_of_step(self.lesson, self.step)
        self._workspace.results.want("lesson", list(self._requests.values()))
        self.scroller.verticalScrollBar().setValue(0)
        if answered or not self.step.question:
            self._answer(None)
        self._refresh()

    def _chosen(self, index: int, checked: bool = False) -> None:
        self._answer(index)
        self.next.setFocus()

    def _answer(self, guess: int | None) -> None:
        assert self.lesson
        self._answered = True
        self._guess = guess
        project = set_up(self._document.project, self.lesson, self.step.shown)
        self._key = project.selected
        self._document.edit(f"Lesson step: {self.step.title}", showing(project, self.step.shown.analysis))

    def _refresh(self) -> None:
        if self.lesson is None:
            return
        step = self.step
        answered = self._answered
        self.heading.setText(step.title)
        self.counter.setText(f"{self.place + 1} of {len(self.lesson.steps)}")
        for choice in self.choices:
            choice.setVisible(not answered)
        set_role(self.question, "muted" if answered else "")
        self._show_text(self.question, step.question.ask if step.question else "")
        self._show_text(self.outcome, self._outcome() if answered else "")
        self._show_text(self.text, step.text if answered else "")
        self._show_text(self.attempt, f"Try it. {step.attempt}" if answered and step.attempt else "")
        self._show_text(self.erratum, f"Erratum. {step.erratum}" if answered and step.erratum else "")
        self._show_controls()
        self.next.setText(self._next_label())
        self.back.setEnabled(bool(self.place or self._neighbour(-1)))

    def _show_text(self, widget: QLabel, text: str) -> None:
        widget.setText(self._render(text))
        widget.setVisible(bool(text))

    def _outcome(self) -> str:
        """The right answer, and whether the user chose it."""
        step = self.step.question
        if step is None or step.right is None:
            return ""
        answer = step.choices[step.right]
        if self._guess is None:
            return f"Answer: {answer}"
        if self._guess == step.right:
            return f"✓ Yes: {answer}"
        return f"✗ No. The answer: {answer}"

    def _next_label(self) -> str:
        assert self.lesson
        if not self._answered:
            return "Answer"
        if self.place + 1 < len(self.lesson.steps) or self._neighbour(1):
            return "Next"
        return "Finish"

    def _show_controls(self) -> None:
        """Only while the step's own result is on show, and the pane's form is not."""
        assert self.form
        project = self._document.project
        shown = self.step.shown
        wanted = self._answered and bool(self.step.controls) and not self._side_panels.are_shown
        wanted = wanted and project.selected == self._key
        self.form.setVisible(wanted)
        if wanted:
            request = project.request(shown.analysis)
            result = self._workspace.results.get(request)
            refusal = result.refusal if result else None
            self.form.show_request(request, project.subject(shown.analysis), refusal)

    def _render(self, text: str) -> str:
        results = {name: self._workspace.results.get(request) for name, request in self._requests.items()}
        refusals = [result.refusal for result in results.values() if result and result.refusal]
        if refusals and text and text == self.step.text:
            return f"This step cannot be computed. {refusals[0]}"
        reports = {name: result.report if result and result.final else None for name, result in results.items()}
        return Quoter(reports, self._document.project.unit).plain(text)


def _read(path: Path, task: object) -> Lesson:
    return read_lesson(path)
