"""A lesson as one HTML file that works offline. Its script shows frames that are computed here, and computes none."""

import functools
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import jinja2

from relentgui import __version__
from relentgui.files.export.handout_frames import PackedStep, StepPacker, stops_for_each
from relentgui.files.export.handout_steps import is_varied, refuse_empty, work_out
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.numbers import InformationUnit
from relentgui.model.project.lesson import Lesson
from relentgui.model.project.lesson_answers import right_answer
from relentgui.model.project.lesson_students import for_student
from relentgui.model.report.blocks import Grid
from relentgui.model.report.palette import LIGHT, Ink

MOST_STOPS = 48


def as_handout(
    lesson: Lesson,
    unit: InformationUnit,
    students: Sequence[str] = (),
    progress: Progress = no_progress,
    *,
    most_stops: int = MOST_STOPS,
) -> bytes:
    """The content of the HTML file. It holds the lesson as written, and a version for each of the students' seeds."""
    refuse_empty(lesson)
    seeds = list(students) if any(is_varied(lesson, step) for step in lesson.steps) else []
    versions = [lesson, *(for_student(lesson, seed) for seed in seeds)]
    steps = []
    for place, step in enumerate(lesson.steps):
        own = versions if is_varied(lesson, step) else [lesson]
        steps.append(_packed(own, place, unit, most_stops, subprogress(progress, place, len(lesson.steps))))
    template = _environment().get_template("page.html.jinja")
    page = template.render(lesson=lesson, steps=steps, seeds=seeds, palette=LIGHT, Ink=Ink, version=__version__)
    return page.encode("utf-8", "replace")


def _packed(
    versions: Sequence[Lesson], place: int, unit: InformationUnit, most_stops: int, progress: Progress
) -> PackedStep:
    parts: Any = _environment().get_template("parts.html.jinja").module
    packer = StepPacker(lambda worked: str(parts.body(worked)), lambda exhibit: str(parts.readout(exhibit, unit)))
    for index, lesson in enumerate(versions):
        share = subprogress(subprogress(progress, 0, 2), index, len(versions))
        packer.add_version(work_out(lesson, place, unit, share), stops_for_each(most_stops, len(versions)), share)
    return packer.pack(subprogress(progress, 1, 2))


@functools.cache
def _environment() -> jinja2.Environment:
    folder = files("relentgui.resources") / "handout"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["right_answer"] = right_answer
    environment.tests["grid"] = lambda block: isinstance(block, Grid)
    return environment
