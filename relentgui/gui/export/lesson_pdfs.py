"""The PDFs that a lesson can be made into, for the window and the command line alike."""

from collections.abc import Sequence

from relentgui.files.export.handout_steps import HandoutKind
from relentgui.gui.export.pdf import font_notice_for
from relentgui.gui.export.slides import as_slides
from relentgui.gui.export.worksheet import as_key, as_worksheet
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import InformationUnit
from relentgui.model.project.lesson import Lesson


def as_lesson_pdf(
    kind: HandoutKind, lesson: Lesson, unit: InformationUnit, students: Sequence[str], progress: Progress = no_progress
) -> tuple[bytes, str]:
    """The content of the file, and a message if the lesson has text that no font draws."""
    if kind == "slides":
        content = as_slides(lesson, unit, progress)
    elif kind == "worksheet":
        content = as_worksheet(lesson, unit, students, progress)
    else:
        content = as_key(lesson, unit, students, progress)
    texts = [lesson.title, lesson.source, *students]
    for step in lesson.steps:
        texts += [step.title, step.text]
        if question := step.question:
            texts += [question.ask, question.hint, question.solution, *question.choices]
    return content, font_notice_for(texts)
