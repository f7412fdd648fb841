"""The steps of a lesson with their results, as a web page, slides and a worksheet all show them."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from relentgui.errors import Refusal
from relentgui.files.export.notes import Run, set_formula
from relentgui.maths.arrays import Progress, subprogress
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.project.lesson import Lesson, Step
from relentgui.model.project.lesson_answers import NumberKey, number_key
from relentgui.model.project.lesson_givens import givens
from relentgui.model.project.lesson_results import requests_of_step
from relentgui.model.project.lesson_text import Math, Quoter
from relentgui.model.report.blocks import Grid, Note, Report, in_unit, pictures_of
from relentgui.model.report.plots import Plot
from relentgui.model.report.shape import shape_of
from relentgui.model.request import Request

HandoutKind = Literal["handout", "slides", "worksheet", "key"]

MOST_STUDENTS = 500
_MOST_ROWS = 40
_MOST_COLUMNS = 12
_MOST_CHARACTERS = 1000


@dataclass(frozen=True)
class Exhibit:
    """What is shown of one result. `blocks` stand in for a picture where it has none."""

    sentence: str
    warnings: tuple[str, ...]
    figures: tuple[tuple[str, str], ...]
    picture: Plot | None
    blocks: tuple[Grid | Note, ...]


@dataclass(frozen=True)
class WorkedStep:
    """A step with the results that its texts quote. `key` is there if its question takes a number."""

    step: Step
    request: Request
    report: Report
    quoter: Quoter
    key: NumberKey | None

    @property
    def givens(self) -> tuple[Grid | Note, ...]:
        """The data that stand beside its question."""
        return _shortened(givens(self.request), self.quoter.unit)

    def paragraphs(self, text: str, points: float) -> list[list[Run]]:
        """One of its texts, with formulas in type of that size. TeX that cannot be set stays as it was typed."""
        paragraphs: list[list[Run]] = [[]]
        for piece in self.quoter.pieces(text.strip()):
            if isinstance(piece, Math):
                paragraphs[-1].append(set_formula(piece.tex, points))
            else:
                first, *later = re.split(r"\n\s*\n", piece.text)
                paragraphs[-1].append(first)
                paragraphs += [[words] for words in later]
        return [paragraph for paragraph in paragraphs if any(paragraph)]

    def exhibit(self, report: Report) -> Exhibit:
        """What the step shows of a report: its own, or one in which a control has been moved."""
        unit = self.quoter.unit
        shape = shape_of(in_unit(report.blocks, unit))
        quoter = replace(self.quoter, reports={**self.quoter.reports, "": report})
        chosen = tuple((number.label, quoter.plain(number.text)) for number in self.step.numbers)
        figures = chosen or tuple((figure.label, render(figure.value, unit)) for figure in shape.figures)
        sentence = render(report.verdict.sentence, unit)
        warnings = tuple(render(note.text, unit) for note in shape.warnings)
        if pictures := pictures_of(report):
            place = self.step.picture if self.step.picture < len(pictures) else 0
            return Exhibit(sentence, warnings, figures, pictures[place].in_unit(unit), ())
        blocks = shape.tables[:1] or [block for block in shape.details if isinstance(block, Note)]
        return Exhibit(sentence, warnings, figures, None, _shortened(blocks, unit))


def work_out(lesson: Lesson, place: int, unit: InformationUnit, progress: Progress) -> WorkedStep:
    """Compute the step at this place. A refusal names the step."""
    step = lesson.steps[place]
    with _naming_the_step(place, step):
        requests = requests_of_step(lesson, step)
        reports = {
            name: request.run(subprogress(progress, index, len(requests)))
            for index, (name, request) in enumerate(requests.items())
        }
        quoter = Quoter(reports, unit)
        key = number_key(step.question, quoter) if step.question and step.question.takes_number else None
    return WorkedStep(step, requests[""], reports[""], quoter, key)


def is_varied(lesson: Lesson, step: Step) -> bool:
    """Whether a step uses data that are drawn afresh for each student."""
    return any(name in lesson.varied for setting in step.settings.values() for name in setting.data_names)


def students_in(text: str) -> list[str]:
    """The seeds in a list with one a line, or with commas between them. A number alone stands for 1 to that number."""
    lines = text.strip().splitlines()
    items = lines if len(lines) > 1 else text.split(",")
    seeds = list(dict.fromkeys(" ".join(item.split()) for item in items if item.strip()))
    if len(seeds) == 1 and re.fullmatch(r"[0-9]{1,3}", seeds[0]):
        seeds = [str(number + 1) for number in range(int(seeds[0]))]
    if len(seeds) > MOST_STUDENTS:
        raise Refusal(f"That is {len(seeds):,} students, and the most is {MOST_STUDENTS}.")
    return seeds


def refuse_empty(lesson: Lesson) -> None:
    """Refuse a lesson that has nothing to hand out."""
    if not lesson.steps:
        raise Refusal(f"“{lesson.title}” has no steps yet.")


@contextlib.contextmanager
def _naming_the_step(place: int, step: Step) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Step {place + 1}, “{step.title}”, cannot be worked out. {refusal}") from None


def _shortened(blocks: Sequence[Grid | Note], unit: InformationUnit) -> tuple[Grid | Note, ...]:
    return tuple(_short_table(block) if isinstance(block, Grid) else _short_note(block, unit) for block in blocks)


def _short_table(grid: Grid) -> Grid:
    rows = min(grid.rows, _MOST_ROWS)
    columns = min(len(grid.columns), _MOST_COLUMNS)
    if (rows, columns) == (grid.rows, len(grid.columns)):
        return grid
    title = f"{grid.title} ({rows} of {grid.rows:,} rows, {columns} of {len(grid.columns):,} columns)"
    return replace(grid.part(range(rows), range(columns)), title=title)


def _short_note(note: Note, unit: InformationUnit) -> Note:
    text = render(note.text, unit)
    return Note(text[:_MOST_CHARACTERS] + "…" if len(text) > _MOST_CHARACTERS else text)
