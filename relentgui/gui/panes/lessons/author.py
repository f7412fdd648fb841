"""The edits of the open lesson. Each is a step of undo, and a run of typing in one field is one step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from relentgui.gui.panes.lessons.guide import Guide
from relentgui.model.project import lesson_edits as edits
from relentgui.model.project.lesson import Lesson, Step
from relentgui.model.request import Request

_NEW_TITLE = "A new lesson"


class Author:
    """Writes the guide's lesson. `shown_request` gives the result that the panes have on show."""

    def __init__(self, guide: Guide, shown_request: Callable[[], Request | None]) -> None:
        self._guide = guide
        self._document = guide.workspace.document
        self.shown_request = shown_request

    def new_lesson(self) -> None:
        """Start an empty lesson in the editor."""
        self._guide.begin(Lesson(_NEW_TITLE, is_edited=True))

    def remove_lesson(self) -> None:
        """Take the open lesson out of the project."""
        self._document.edit("Remove the lesson", edits.without_open_lesson(self._document.project))

    def add_screen(self) -> None:
        """Add the result on show as a step after this one, in a new lesson if none is open."""
        request = self._screen()
        if request is None:
            return
        project = self._document.project
        place = self._guide.place + 1 if self._guide.step else 0
        if project.lesson is None:
            project = edits.with_opened(project, Lesson(_NEW_TITLE))
        self._guide.is_editing = True
        self._document.edit("Add a step", edits.with_screen_added(project, request, place).viewing(asking=""))

    def replace_screen(self) -> None:
        """Make the step show the result that the panes have now."""
        if request := self._screen():
            project = edits.with_screen_replaced(self._document.project, request, self._guide.place)
            self._document.edit(f"Change the screen of step {self._guide.place + 1}", project)

    def move_step(self, offset: int) -> None:
        """Move the step earlier (−1) or later (1)."""
        steps = self._steps
        place = self._guide.place
        steps.insert(place + offset, steps.pop(place))
        self._document.edit("Move a step", edits.with_steps(self._document.project, steps, place + offset))

    def remove_step(self) -> None:
        """Take the step out."""
        steps = self._steps
        removed = steps.pop(self._guide.place)
        place = max(0, min(self._guide.place, len(steps) - 1))
        project = edits.with_steps(self._document.project, steps, place)
        self._guide.enter(project, place, f"Remove the step {removed.title}")

    def change_lesson(self, gesture: object = None, **fields: Any) -> None:
        """Change fields of the lesson."""
        project = self._document.project
        assert project.lesson
        self._document.edit("Edit the lesson", edits.with_edited(project, replace(project.lesson, **fields)), gesture)

    def change_step(self, gesture: object = None, **fields: Any) -> None:
        """Change fields of the step."""
        steps = self._steps
        place = self._guide.place
        steps[place] = replace(steps[place], **fields)
        self._document.edit(f"Edit step {place + 1}", edits.with_steps(self._document.project, steps, place), gesture)

    def change_question(self, gesture: object = None, **fields: Any) -> None:
        """Change fields of the step's question."""
        question = self._steps[self._guide.place].question
        assert question
        self.change_step(gesture, question=replace(question, **fields))

    @property
    def _steps(self) -> list[Step]:
        return list(self._guide.lesson.steps) if self._guide.lesson else []

    def _screen(self) -> Request | None:
        request = self.shown_request()
        if request is None:
            self._guide.workspace.banner_message.emit("There is no result on show. Open some data or a scene first.")
        return request
