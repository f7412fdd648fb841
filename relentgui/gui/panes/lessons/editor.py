"""The lesson editor: the list of steps, above the pages that write the chosen one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from relentgui.gui.forms.editor import fit_list
from relentgui.gui.panes.lessons.author import Author
from relentgui.gui.panes.lessons.fields import CheckList, LineField, TextField
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.panes.lessons.question_form import QuestionForm
from relentgui.gui.panes.lessons.stage_form import StageForm
from relentgui.gui.widgets import button, column, key_name, label, named, panel, row, scrolling, set_item_count
from relentgui.model.project.lesson import Lesson, Step
from relentgui.model.project.lesson_students import can_vary

_ROWS_OF_STEPS = 5
_FIRST_STEP = "Set up a result or a scene in the panes, as your class should see it. Then add it as a step."
_ABOUT_VARYING = "A student types a name or a number, and gets data drawn from these. Live numbers follow."


class LessonEditor(QWidget):
    """Writes the guide's lesson. Choosing a step sets it up in the panes."""

    def __init__(self, guide: Guide, author: Author) -> None:
        super().__init__()
        self._guide = guide
        self._author = author
        self.steps = named(QListWidget(), "Steps")
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add = button("Add this screen as a step", self._add, key_name("Ctrl+Shift+L"))
        self.update_screen = button("Update", author.replace_screen, "Make this step show what the panes show now.")
        self.up = button("Move up", partial(author.move_step, -1))
        self.down = button("Move down", partial(author.move_step, 1))
        self.remove = button("Remove", author.remove_step)
        self._first_step = label(_FIRST_STEP, "muted")
        self.question = QuestionForm(guide, author)
        self.stage = StageForm(guide, author)
        self.pages = named(QTabWidget(), "Parts of the lesson")
        self.pages.tabBar().setAccessibleName("Parts of the lesson")
        self._step_pages = {"Text": self._build_text_page(), "Question": self.question, "Stage": self.stage}
        for title, page in (self._step_pages | {"Lesson": self._build_lesson_page()}).items():
            self.pages.addTab(scrolling(page, title), title)
        adding = row(self.add, self.update_screen)
        adding.setStretch(0, 1)
        layout = column(self._first_step, self.steps, row(self.up, self.down, self.remove), adding, self.pages)
        layout.setStretchFactor(self.pages, 1)
        self.setLayout(layout)
        self.steps.currentRowChanged.connect(self._choose)

    def _build_text_page(self) -> QWidget:
        guide = self._guide
        change = self._author.change_step
        self.step_title = LineField("Title of the step", lambda gesture, text: change(gesture, title=text))
        self.text = TextField(guide, "Text", lambda gesture, text: change(gesture, text=text), lines=7)
        self.attempt = TextField(guide, "Something to try", lambda gesture, text: change(gesture, attempt=text))
        self.erratum = TextField(guide, "A note on the source", lambda gesture, text: change(gesture, erratum=text))
        title = row(label("Title", wrap=False), self.step_title)
        return panel(column(title, self.text, self.attempt, self.erratum, None, margin=6))

    def _build_lesson_page(self) -> QWidget:
        change = self._author.change_lesson
        self.title = LineField("Title of the lesson", lambda gesture, text: change(gesture, title=text))
        self.source = LineField("Source", lambda gesture, text: change(gesture, source=text))
        self.varied = CheckList("Data that vary by student", lambda names: change(varied=frozenset(names)))
        self._about_varying = label(role="muted")
        names = (label("Title of the lesson"), self.title, label("Source"), self.source)
        varying = (label("Data that vary by student"), self.varied, self._about_varying)
        return panel(column(*names, *varying, None, margin=6))

    def refresh(self) -> None:
        """Show the lesson and its chosen step."""
        lesson = self._guide.lesson
        step = self._guide.step
        assert lesson
        self._show_steps(lesson)
        self.title.show_text(lesson.title)
        self.source.show_text(lesson.source)
        variable = {name: dataset.name for name, dataset in lesson.data.items() if can_vary(dataset)}
        self.varied.show_items(variable, lesson.varied)
        self.varied.setVisible(bool(variable))
        self._about_varying.setText(_ABOUT_VARYING if variable else "No step has counts, cases, a series or a text.")
        for place in range(len(self._step_pages)):
            self.pages.setTabEnabled(place, step is not None)
        if step:
            self._show_step(step)

    def _show_steps(self, lesson: Lesson) -> None:
        place = self._guide.place
        with QSignalBlocker(self.steps):
            set_item_count(self.steps, len(lesson.steps))
            for index, step in enumerate(lesson.steps):
                self.steps.item(index).setText(f"{index + 1}.  {step.title}")
            self.steps.setCurrentRow(place)
        fit_list(self.steps, _ROWS_OF_STEPS)
        self.steps.setVisible(bool(lesson.steps))
        self._first_step.setVisible(not lesson.steps)
        self.up.setEnabled(place > 0)
        self.down.setEnabled(place + 1 < len(lesson.steps))
        for widget in (self.remove, self.update_screen):
            widget.setEnabled(bool(lesson.steps))

    def _show_step(self, step: Step) -> None:
        self.step_title.show_text(step.title)
        self.text.show_text(step.text)
        self.attempt.show_text(step.attempt)
        self.erratum.show_text(step.erratum)
        self.question.show_step(step)
        self.stage.show_step(step)

    def start_writing(self) -> None:
        """Go to the title of the step, as after it has been added."""
        if self._guide.step:
            self.pages.setCurrentIndex(0)
            self.step_title.setFocus()
            self.step_title.selectAll()

    def _add(self) -> None:
        self._author.add_screen()
        self.start_writing()

    def _choose(self, place: int) -> None:
        if place >= 0:
            self._guide.go_to(place)
