"""Handing out the open lesson from the window."""

from collections.abc import Sequence

from PySide6.QtWidgets import QInputDialog, QWidget

from relentgui.errors import Refusal
from relentgui.files.export.handout_steps import HandoutKind, is_varied, students_in
from relentgui.gui.export.saving import save_as, workspace_of
from relentgui.maths.arrays import Progress
from relentgui.model.project.lesson import Lesson

_STUDENTS = "students"
_USUAL_STUDENTS = "12"
_NAMES = {"handout": "{}", "slides": "{}, slides", "worksheet": "{}, worksheet", "key": "{}, key"}


def export_lesson(window: QWidget, kind: HandoutKind) -> None:
    """Ask who the students are, if the lesson's data vary, and then for a file to write."""
    workspace = workspace_of(window)
    lesson = workspace.document.project.lesson
    assert lesson
    if kind == "slides" or not any(is_varied(lesson, step) for step in lesson.steps):
        _save(window, lesson, kind, ())
        return

    def save_for(typed: str) -> None:
        # The key must be made for the same students as the worksheet.
        workspace.setProperty(_STUDENTS, typed)
        try:
            _save(window, lesson, kind, students_in(typed))
        except Refusal as refusal:
            workspace.banner_message.emit(str(refusal))

    dialog = QInputDialog(window)
    dialog.setWindowTitle("Students")
    dialog.setLabelText(
        "Each student gets data of their own. Type their names, one a line,\n"
        "or how many they are. Leave this empty to give everyone the same data."
    )
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
    earlier = workspace.property(_STUDENTS)
    dialog.setTextValue(_USUAL_STUDENTS if earlier is None else earlier)
    dialog.textValueSelected.connect(save_for)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _save(window: QWidget, lesson: Lesson, kind: HandoutKind, students: Sequence[str]) -> None:
    workspace = workspace_of(window)
    unit = workspace.document.project.unit
    notices: list[str] = []

    def make(form: str, progress: Progress) -> bytes:
        if kind == "handout":
            from relentgui.files.export.handout import as_handout

            return as_handout(lesson, unit, students, progress)
        from relentgui.gui.export.lesson_pdfs import as_lesson_pdf

        content, font_notice = as_lesson_pdf(kind, lesson, unit, students, progress)
        notices.append(font_notice)
        return content

    def show_notices() -> None:
        for notice in filter(None, notices):
            workspace.banner_message.emit(notice)

    forms = {"html": "Web page"} if kind == "handout" else {"pdf": "PDF document"}
    save_as(window, f"the {kind}", _NAMES[kind].format(lesson.title), forms, make, show_notices)
