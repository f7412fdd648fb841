"""The panel at the right of the window, in which a lesson is followed or written."""

from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton, QWidget

from relentgui.gui.panes.lessons.author import Author
from relentgui.gui.panes.lessons.editor import LessonEditor
from relentgui.gui.panes.lessons.guide import Guide
from relentgui.gui.panes.lessons.step_view import StepButtons, StepView
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.widgets import button, column, label, named, panel, row, scrolling
from relentgui.gui.widgets.theme import appearance

_EDITOR_WIDTH = 390
_MOST_EDITOR_ZOOM = 1.5


class LessonPanel(QFrame):
    """Shows the project's open lesson, and hides while there is none."""

    def __init__(self, window: QWidget, guide: Guide, author: Author, side_panels: SidePanels) -> None:
        super().__init__(window)
        self._guide = guide
        self._author = author
        self._side_panels = side_panels
        self.editor: LessonEditor | None = None
        self.title = label(role="heading")
        self.edit = button("Edit", self._toggle_editor)
        self.leave = named(QToolButton(), "Close the lesson", "Its data stay, and so does a lesson that you wrote.")
        self.leave.setText("✕")
        self.leave.setObjectName("fold")
        self.leave.clicked.connect(guide.close)
        top = row(self.title, self.edit, self.leave)
        top.setStretch(0, 1)
        self._reader = self._build_reader()
        self._layout = column(top, self._reader, margin=10)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        guide.changed.connect(self.refresh)
        guide.entered.connect(self._start_step)

    def _build_reader(self) -> QWidget:
        self.student = named(QLineEdit(), "Your name or number", "The data and the answers are drawn from it.")
        self.student.setPlaceholderText("Your name or number, for your own data")
        self.student.editingFinished.connect(self._choose_student)
        self.heading = label(role="verdict")
        self.words = StepView(self._guide)
        self.source = label(role="muted")
        self.buttons = StepButtons(self._guide)
        body = column(self.heading, self.words, None, self.source)
        body.setSpacing(10)
        self.scroller = scrolling(panel(body), "The step")
        return panel(column(self.student, self.scroller, self.buttons))

    def refresh(self) -> None:
        """Show the guide's lesson, to read or to edit."""
        guide = self._guide
        lesson = guide.lesson
        if lesson is None:
            self.hide()
            return
        self.title.setText(lesson.title)
        self.edit.setText("Preview" if guide.is_editing else "Edit")
        self.edit.setEnabled(bool(lesson.steps) or not guide.is_editing)
        self._reader.setVisible(not guide.is_editing)
        self._show_editor()
        if not guide.is_editing:
            self.student.setVisible(bool(lesson.varied))
            if not self.student.isModified():
                self.student.setText(guide.workspace.document.project.view.get("student", ""))
            self.heading.setText(guide.step.title if guide.step else "This lesson has no steps yet.")
            self.source.setText(lesson.source)
            self.words.refresh()
            self.buttons.refresh()
        if self._side_panels.beside is not self:
            self._side_panels.show_beside(self)

    def _show_editor(self) -> None:
        is_editing = self._guide.is_editing
        zoom = min(appearance().zoom, _MOST_EDITOR_ZOOM)
        self.setMinimumWidth(round(_EDITOR_WIDTH * zoom) if is_editing else 0)
        if is_editing and self.editor is None:
            self.editor = LessonEditor(self._guide, self._author)
            self._layout.addWidget(self.editor, 1)
        if self.editor:
            self.editor.setVisible(is_editing)
            if is_editing:
                self.editor.refresh()

    def _toggle_editor(self) -> None:
        self._guide.set_editing(is_editing=not self._guide.is_editing)

    def _choose_student(self) -> None:
        self.student.setModified(False)
        self._guide.set_student(self.student.text().strip())

    def _start_step(self) -> None:
        self.scroller.verticalScrollBar().setValue(0)
        for widget in (self.words.question.number, self.buttons.next):
            if widget.isVisible():
                widget.setFocus()
                return
