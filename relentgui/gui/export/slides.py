"""A lesson as slides in a PDF: one for each question, and one for each result. Lengths are in points."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPageSize

from relentgui.files.export.handout_steps import Exhibit, WorkedStep, refuse_empty, work_out
from relentgui.gui.export.figure_painting import paint_figure
from relentgui.gui.export.formula_text import FormulaText
from relentgui.gui.export.lesson_sheets import (
    PARAGRAPH_GAP,
    answer_text,
    set_text,
    write_blocks,
    write_paragraphs,
    write_question,
)
from relentgui.gui.export.pdf import filled_pdf
from relentgui.gui.export.sheets import GAP, Paragraph, Sheets, TextStyle
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.numbers import InformationUnit
from relentgui.model.project.lesson import Lesson
from relentgui.model.report.palette import Ink

_SLIDE = (560, 315)
"""It is 16 by 9, and so small that the type of a printed figure is large once it fills a screen."""

_MARGIN = 26
_TEXT_SHARE = 0.4
_QUESTION_SIZE = 13
_TEXT_SIZES = (11, 10, 9, 8)
_LABEL = TextStyle(7, ink=Ink.MUTED)
_FIGURE = TextStyle(9.5, bold=True)


def as_slides(lesson: Lesson, unit: InformationUnit, progress: Progress = no_progress) -> bytes:
    """The content of the PDF file."""
    refuse_empty(lesson)

    def fill(sheets: Sheets) -> None:
        sheets.y = sheets.height / 3
        sheets.write(lesson.title, TextStyle(26, bold=True))
        sheets.skip(GAP)
        sheets.write(lesson.source, TextStyle(10, ink=Ink.MUTED))
        for place, step in enumerate(lesson.steps):
            share = subprogress(progress, place, len(lesson.steps))
            worked = work_out(lesson, place, unit, share)
            if step.question:
                _start_slide(sheets, step.title)
                write_question(sheets, worked, step.question, _QUESTION_SIZE, share)
            _start_slide(sheets, step.title)
            _write_result(sheets, worked, share)
        sheets.finish_page()

    return filled_pdf(lesson.title, fill, QPageSize(QSizeF(*_SLIDE), QPageSize.Unit.Point), _MARGIN)


def _start_slide(sheets: Sheets, title: str) -> None:
    sheets.start_page()
    sheets.write(title, TextStyle(15, bold=True))
    sheets.skip(GAP)


def _write_result(sheets: Sheets, worked: WorkedStep, progress: Progress) -> None:
    exhibit = worked.exhibit(worked.report)
    width = sheets.width
    if exhibit.picture:
        width = _TEXT_SHARE * sheets.width
        area = QRectF(width + 2 * GAP, sheets.y, sheets.width - width - 2 * GAP, sheets.height + GAP - sheets.y)
        area.setTop(area.top() + _paint_figures(sheets, exhibit, area))
        paint_figure(sheets.painter, exhibit.picture, area)
    write_paragraphs(sheets, _fitted_text(worked, exhibit, width, sheets.height - sheets.y))
    write_blocks(sheets, worked, exhibit.blocks, progress)


def _paint_figures(sheets: Sheets, exhibit: Exhibit, area: QRectF) -> float:
    """Paint the numbers along the top of an area, and give the height that they take."""
    height = 0.0
    for place, (label, value) in enumerate(exhibit.figures):
        width = area.width() / len(exhibit.figures)
        x = area.left() + place * width
        number = Paragraph(value, _FIGURE, width - 3)
        name = Paragraph(label, _LABEL, width - 3)
        number.paint(sheets.painter, x, area.top())
        name.paint(sheets.painter, x, area.top() + number.height)
        height = max(height, number.height + name.height + 3)
    return height


def _fitted_text(worked: WorkedStep, exhibit: Exhibit, width: float, height: float) -> list[FormulaText]:
    """The step's text in the largest type that fits. What does not fit even the smallest runs on to another slide."""
    question = worked.step.question
    for size in _TEXT_SIZES:
        paragraphs = [
            *set_text(worked, answer_text(question), TextStyle(size, bold=True), width),
            *set_text(worked, question.solution if question else "", TextStyle(size), width),
            *set_text(worked, worked.step.text, TextStyle(size), width),
            *(FormulaText([warning], TextStyle(size, ink=Ink.MUTED), width) for warning in exhibit.warnings),
        ]
        if sum(paragraph.height + PARAGRAPH_GAP for paragraph in paragraphs) <= height:
            break
    return paragraphs
