"""The parts of a step on the pages of a PDF, as slides and worksheets both set them. Lengths are in points."""

import string
from collections.abc import Sequence

from relentgui.files.export.handout_steps import WorkedStep
from relentgui.gui.export.formula_text import FormulaText
from relentgui.gui.export.pdf_tables import write_table
from relentgui.gui.export.sheets import Paragraph, Sheets, TextStyle
from relentgui.maths.arrays import Progress
from relentgui.model.numbers import render
from relentgui.model.project.lesson import Question
from relentgui.model.project.lesson_answers import right_answer
from relentgui.model.report.blocks import Grid, Note

PARAGRAPH_GAP = 5.0
_FORMULA_SCALE = 1.15
"""The formulas' font has smaller letters than the text's."""

_CHOICE_INDENT = 22


def set_text(worked: WorkedStep, text: str, style: TextStyle, width: float) -> list[FormulaText]:
    """The paragraphs of one of a step's texts."""
    return [FormulaText(runs, style, width) for runs in worked.paragraphs(text, _FORMULA_SCALE * style.size)]


def write_paragraphs(sheets: Sheets, paragraphs: Sequence[FormulaText], x: float = 0) -> None:
    """Write paragraphs, with a gap after each."""
    for paragraph in paragraphs:
        paragraph.write(sheets, x)
        sheets.skip(PARAGRAPH_GAP)


def write_question(sheets: Sheets, worked: WorkedStep, question: Question, size: float, progress: Progress) -> None:
    """Write a question, its data and its choices, and nothing of its result."""
    style = TextStyle(size)
    write_paragraphs(sheets, set_text(worked, question.ask, style, sheets.width))
    write_blocks(sheets, worked, worked.givens, progress)
    for place, choice in enumerate(question.choices):
        sheets.make_room(2 * size)
        Paragraph(_letter(place), style, 2 * _CHOICE_INDENT).paint(sheets.painter, 0, sheets.y)
        write_paragraphs(sheets, set_text(worked, choice, style, sheets.width - _CHOICE_INDENT), _CHOICE_INDENT)


def write_blocks(sheets: Sheets, worked: WorkedStep, blocks: Sequence[Grid | Note], progress: Progress) -> None:
    """Write tables and excerpts across the page."""
    unit = worked.quoter.unit
    for block in blocks:
        if isinstance(block, Grid):
            write_table(sheets, block, unit, lambda: progress(0))
        else:
            sheets.write(render(block.text, unit), TextStyle(8), indent=8, barred=True)
        sheets.skip(2 * PARAGRAPH_GAP)


def answer_text(question: Question | None) -> str:
    """The right answer as a text of the lesson, or "" if there is none."""
    if question is None or not right_answer(question):
        return ""
    if question.right is None:
        return f"Answer: {right_answer(question)}"
    return f"Answer: {_letter(question.right)} {right_answer(question)}"


def _letter(place: int) -> str:
    letters = string.ascii_lowercase
    return f"({letters[place] if place < len(letters) else place + 1})"
