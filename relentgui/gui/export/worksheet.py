"""A lesson's questions as a worksheet in a PDF, and their key in another. Each student's sheet starts a page."""

from collections.abc import Callable, Sequence

from relentgui.errors import Refusal
from relentgui.files.export.handout_steps import WorkedStep, is_varied, work_out
from relentgui.gui.export.lesson_sheets import answer_text, set_text, write_paragraphs, write_question
from relentgui.gui.export.pdf import filled_pdf
from relentgui.gui.export.sheets import GAP, Sheets, TextStyle
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.numbers import InformationUnit
from relentgui.model.project.lesson import Lesson, Question
from relentgui.model.project.lesson_students import for_student
from relentgui.model.report.palette import Ink

_BODY = TextStyle(10)
_MUTED = TextStyle(9, ink=Ink.MUTED)
_ROOM_TO_WORK = 60
_BLANK = "_" * 24

_Writer = Callable[[Sheets, WorkedStep, Question, Progress], None]


def as_worksheet(
    lesson: Lesson, unit: InformationUnit, students: Sequence[str] = (), progress: Progress = no_progress
) -> bytes:
    """The questions with their data and hints, and room to answer."""
    return _as_pdf(lesson, lesson.title, unit, students, _write_exercise, progress)


def as_key(
    lesson: Lesson, unit: InformationUnit, students: Sequence[str] = (), progress: Progress = no_progress
) -> bytes:
    """The worked answers to the worksheet that was made for the same students."""
    return _as_pdf(lesson, f"{lesson.title}: the key", unit, students, _write_answer, progress)


def _as_pdf(
    lesson: Lesson, title: str, unit: InformationUnit, students: Sequence[str], write: _Writer, progress: Progress
) -> bytes:
    questions = {place: step.question for place, step in enumerate(lesson.steps) if step.question}
    if not questions:
        raise Refusal(f"“{lesson.title}” has no questions, so there is nothing to put on a worksheet.")
    seeds = students or [""]

    def fill(sheets: Sheets) -> None:
        worked: dict[int, WorkedStep] = {}
        for index, seed in enumerate(seeds):
            own = for_student(lesson, seed)
            sheets.start_page()
            sheets.write(title, TextStyle(17, bold=True))
            sheets.write(f"Student: {seed}" if seed else f"Name: {_BLANK}", _BODY)
            for number, (place, question) in enumerate(questions.items()):
                share = subprogress(subprogress(progress, index, len(seeds)), number, len(questions))
                if place not in worked or is_varied(lesson, lesson.steps[place]):
                    worked[place] = work_out(own, place, unit, share)
                sheets.skip(1.5 * GAP)
                sheets.write(f"{number + 1}. {lesson.steps[place].title}", TextStyle(12, bold=True), keep=130)
                sheets.skip(GAP / 2)
                write(sheets, worked[place], question, share)
            sheets.skip(GAP)
            sheets.write(lesson.source, _MUTED)
        sheets.finish_page()

    return filled_pdf(title, fill)


def _write_exercise(sheets: Sheets, worked: WorkedStep, question: Question, progress: Progress) -> None:
    write_question(sheets, worked, question, _BODY.size, progress)
    if question.hint:
        write_paragraphs(sheets, set_text(worked, f"Hint: {question.hint}", _MUTED, sheets.width))
    if not question.choices:
        sheets.skip(_ROOM_TO_WORK)
    if worked.key:
        sheets.write(f"Answer: {_BLANK} {worked.key.suffix}", _BODY)


def _write_answer(sheets: Sheets, worked: WorkedStep, question: Question, progress: Progress) -> None:
    write_paragraphs(sheets, set_text(worked, question.ask, _MUTED, sheets.width))
    write_paragraphs(sheets, set_text(worked, answer_text(question), TextStyle(10, bold=True), sheets.width))
    if (key := worked.key) and key.tolerance:
        low = key.value - key.tolerance
        high = key.value + key.tolerance
        sheets.write(f"Accept from {low:.5g} to {high:.5g} {key.suffix}".strip() + ".", _MUTED)
        sheets.skip(GAP / 2)
    for text in (question.solution, worked.step.text):
        write_paragraphs(sheets, set_text(worked, text, _BODY, sheets.width))
