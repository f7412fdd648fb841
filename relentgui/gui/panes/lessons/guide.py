"""Where the user is in the open lesson. The panel, the editor and the stage all show it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from relentgui.errors import Refusal
from relentgui.files.lessons import course, read_lesson
from relentgui.files.pins import showing
from relentgui.gui.state.workspace import Workspace
from relentgui.model.options import Stored
from relentgui.model.project.lesson import Lesson, Step
from relentgui.model.project.lesson_edits import with_opened, without_followed
from relentgui.model.project.lesson_results import requests_of_step, set_up
from relentgui.model.project.lesson_students import for_student
from relentgui.model.project.lesson_text import Quoter
from relentgui.model.project.project import NO_DATASET, Project
from relentgui.model.request import Request


class Guide(QObject):
    """Moves through the project's open lesson, and keeps the results that its step quotes.

    The lesson, the step, the student and whether a question is still open are all in the project's view.
    """

    changed = Signal()
    entered = Signal()
    """A step has been set up afresh."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self._document = workspace.document
        self.is_editing = False
        self.was_right: bool | None = None
        """How the question on show was answered, if it was."""
        self.requests: dict[str, Request] = {}
        self._requested: object = None
        self._student_lesson: tuple[object, Lesson] | None = None
        self._borrowed: Mapping[str, Stored] | None = None
        self._document.replaced.connect(self._forget)
        self._document.changed.connect(self._refresh)
        workspace.results.changed.connect(self.changed)
        self._refresh()

    @property
    def lesson(self) -> Lesson | None:
        """The open lesson, as it is written."""
        return self._document.project.lesson

    @property
    def place(self) -> int:
        """The place of the step on show. Undo may have taken away the one that the view names."""
        stored = self._document.project.view.get("step", "")
        count = len(self.lesson.steps) if self.lesson else 0
        return max(0, min(int(stored) if stored.isdecimal() else 0, count - 1))

    @property
    def step(self) -> Step | None:
        """The step on show, if a lesson is open and has any."""
        return self.lesson.steps[self.place] if self.lesson and self.lesson.steps else None

    @property
    def is_asking(self) -> bool:
        """Whether a question is waiting for its answer."""
        has_question = self.step is not None and self.step.question is not None
        return has_question and self._document.project.view.get("asking") == "yes"

    @property
    def quoter(self) -> Quoter:
        """Quotes the step as it was written, so that its text stays true while the user experiments."""
        results = {name: self.workspace.results.get(request) for name, request in self.requests.items()}
        reports = {name: result.report if result and result.final else None for name, result in results.items()}
        return Quoter(reports, self._document.project.unit)

    @property
    def refusal(self) -> Refusal | None:
        """Why one of the step's results cannot be computed, if that is so."""
        results = map(self.workspace.results.get, self.requests.values())
        return next((result.refusal for result in results if result and result.refusal), None)

    @property
    def has_earlier(self) -> bool:
        """Whether there is a step before this one, here or in the course."""
        return bool(self.place or self._neighbour(-1))

    @property
    def has_later(self) -> bool:
        """Whether there is a step after this one, here or in the course."""
        return bool(self.lesson and self.place + 1 < len(self.lesson.steps)) or bool(self._neighbour(1))

    def open(self, path: Path, place: int = 0) -> None:
        """Read a lesson file, and start it at a step. A negative place counts from the end."""
        done = partial(self.begin, place=place)
        self.workspace.jobs.submit(
            "lesson", lambda task: read_lesson(path, task.progress), done, title="Opening the lesson", lane="files"
        )

    def begin(self, lesson: Lesson, place: int = 0) -> None:
        """Put a lesson in the project, and start it at a step. One with no steps yet is there to be written."""
        project = self._document.project
        if self.lesson is None:
            self._borrowed = project.slots.get(NO_DATASET, {})
        self.is_editing = not lesson.steps
        self.enter(with_opened(project, lesson), place % max(1, len(lesson.steps)), f"Open {lesson.title}")

    def resume(self, place: int) -> None:
        """Open the lesson at this place among the project's own."""
        self.enter(self._document.project.viewing(lesson=str(place)), 0)

    def close(self) -> None:
        """End the lesson, and give back the only options that it borrowed: those of analyses that use no data."""
        self.workspace.jobs.drop("lesson")
        project = without_followed(self._document.project)
        if self._borrowed is not None:
            project = project.storing(NO_DATASET, self._borrowed)
        self._forget()
        self._apply("Close the lesson", project)

    def set_editing(self, *, is_editing: bool) -> None:
        """Open the editor on the step on show, or leave it for the step as a student meets it."""
        self.is_editing = is_editing
        self.go_to(self.place)

    def set_student(self, student: str) -> None:
        """Follow the lesson on this student's data."""
        project = self._document.project
        if student != project.view.get("student", ""):
            self.enter(project.viewing(student=student), self.place)

    def go_to(self, place: int) -> None:
        """Set up a step. Its question, if it has one, is asked first."""
        self.enter(self._document.project, place)

    def go_on(self) -> None:
        """Reveal the answer, or move to the next step or lesson."""
        if self.lesson is None:
            return
        if self.is_asking:
            self.reveal(was_right=None)
        elif self.place + 1 < len(self.lesson.steps):
            self.go_to(self.place + 1)
        elif following := self._neighbour(1):
            self.open(following)
        else:
            self.close()

    def go_back(self) -> None:
        """Return to the step before, which may be in the lesson before."""
        if self.place:
            self.enter(self._document.project, self.place - 1, may_ask=False)
        elif earlier := self._neighbour(-1):
            self.open(earlier, -1)

    def reveal(self, *, was_right: bool | None) -> None:
        """End the question, and show the result."""
        self.enter(self._document.project, self.place, may_ask=False)
        self.was_right = was_right
        self.changed.emit()

    def enter(self, project: Project, place: int, title: str = "", *, may_ask: bool = True) -> None:
        """Make a project current with a step of its lesson set up, as one step of undo with this title."""
        self.was_right = None
        project = project.viewing(step=str(place), asking="")
        if project.lesson and project.lesson.steps:
            step = project.lesson.steps[place]
            title = title or f"Lesson step: {step.title}"
            project = set_up(project, self._as_followed(project), step.shown)
            if step.question and may_ask and not self.is_editing:
                project = project.viewing(asking="yes", pane="data")
            else:
                project = showing(project, step.shown.analysis)
        self._apply(title, project)
        self.entered.emit()

    def _apply(self, title: str, project: Project) -> None:
        if project.has_the_work_of(self._document.project):
            self._document.show(project)
        else:
            self._document.edit(title, project)

    def _as_followed(self, project: Project) -> Lesson:
        """The open lesson on the student's data. They are drawn once, since results are cached by dataset."""
        lesson = project.lesson
        assert lesson
        student = "" if self.is_editing else project.view.get("student", "")
        key = (tuple(lesson.data.items()), lesson.varied, student)
        if self._student_lesson is None or self._student_lesson[0] != key:
            self._student_lesson = key, for_student(lesson, student)
        return replace(lesson, data=self._student_lesson[1].data)

    def _neighbour(self, offset: int) -> Path | None:
        paths = list(course())
        names = [path.name for path in paths]
        if self.lesson is None or self.lesson.course_name not in names:
            return None
        place = names.index(self.lesson.course_name) + offset
        return paths[place] if 0 <= place < len(paths) else None

    def _forget(self) -> None:
        self.is_editing = False
        self.was_right = None
        self._borrowed = None
        self._student_lesson = None

    def _refresh(self) -> None:
        step = self.step
        lesson = self._as_followed(self._document.project) if step else None
        requested = (step.settings, lesson.data) if step and lesson else None
        if requested != self._requested:
            self._requested = requested
            self.requests = requests_of_step(lesson, step) if step and lesson else {}
            self.workspace.results.want("lesson", list(self.requests.values()))
        self.changed.emit()
