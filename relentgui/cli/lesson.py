"""`relentgui lesson`: a lesson as a web page, slides, a worksheet or its key."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from relentgui.errors import Refusal
from relentgui.files.export.handout import as_handout
from relentgui.files.export.handout_steps import HandoutKind, students_in
from relentgui.files.lessons import LESSON_SUFFIX, course, read_lesson
from relentgui.files.project_file import load_project
from relentgui.files.source_files import refuse_replacing_a_source
from relentgui.files.writing import write_atomically
from relentgui.model.numbers import InformationUnit
from relentgui.model.project.lesson import Lesson
from relentgui.model.project.project import Project

PdfMaker = Callable[[HandoutKind, Lesson, InformationUnit, Sequence[str]], tuple[bytes, str]]
"""Gives the content of a PDF, and its notice of missing fonts."""

_COURSE = "course:"


def hand_out(words: Sequence[str], load_pdf_maker: Callable[[], PdfMaker], print_note: Callable[[str], None]) -> None:
    """Write each file that the arguments ask for. Qt is loaded only if one is a PDF."""
    given = _parser().parse_args(words)
    outs: dict[HandoutKind, Path] = {kind: out for kind in get_args(HandoutKind) if (out := getattr(given, kind))}
    _check_outs(outs)
    project = _project(given.lesson)
    lesson = _chosen(project.lessons, given.title)
    unit = given.unit or lesson.unit or project.unit
    students = students_in(given.students)
    for kind, out in outs.items():
        refuse_replacing_a_source(out, project.sources)
        if kind == "handout":
            write_atomically(out, as_handout(lesson, unit, students))
            continue
        content, font_notice = load_pdf_maker()(kind, lesson, unit, students)
        write_atomically(out, content)
        if font_notice:
            print_note(f"note: {font_notice}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("relentgui lesson", description="Hand out a lesson.")
    parser.add_argument("lesson", metavar="LESSON", help="A lesson file, a project, or course:N for a shipped lesson.")
    parser.add_argument("--handout", type=Path, metavar="OUT.html", help="One web page that works offline.")
    parser.add_argument("--slides", type=Path, metavar="OUT.pdf", help="A slide for each question and each result.")
    parser.add_argument("--worksheet", type=Path, metavar="OUT.pdf", help="The questions, with room to answer.")
    parser.add_argument("--key", type=Path, metavar="OUT.pdf", help="The worksheet’s answers.")
    parser.add_argument("--students", default="", help="Their names with commas between, or how many they are.")
    parser.add_argument("--title", help="Which lesson, if a project has several.")
    parser.add_argument("--unit", choices=("nats", "bits"), help="Default: the lesson’s, or else the project’s.")
    return parser


def _check_outs(outs: dict[HandoutKind, Path]) -> None:
    if not outs:
        raise Refusal("Name a file to write, with --handout, --slides, --worksheet or --key.")
    if len({out.resolve() for out in outs.values()}) < len(outs):
        raise Refusal("Give each file a name of its own.")
    for kind, out in outs.items():
        suffixes = (".html", ".htm") if kind == "handout" else (".pdf",)
        if out.suffix.lower() not in suffixes:
            raise Refusal(f"--{kind} writes a {suffixes[0]} file, and {out.name} is not one.")
        if not out.parent.is_dir():
            raise Refusal(f"Cannot write {out}: there is no folder {out.parent}.")


def _project(name: str) -> Project:
    path = Path(name)
    if name.startswith(_COURSE):
        paths = {f"{_COURSE}{number}": each for number, each in enumerate(course(), 1)}
        if name not in paths:
            raise Refusal(f"The course runs from course:1 to course:{len(paths)}.")
        path = paths[name]
    if path.suffix.lower() == LESSON_SUFFIX:
        return Project(lessons=(read_lesson(path),))
    return load_project(path)


def _chosen(lessons: Sequence[Lesson], title: str | None) -> Lesson:
    if not lessons:
        raise Refusal("The project has no lesson.")
    matching = [lesson for lesson in lessons if title is None or lesson.title.casefold() == title.casefold()]
    if len(matching) != 1:
        titles = ", ".join(f"“{lesson.title}”" for lesson in lessons)
        raise Refusal(f"Name one lesson with --title: {titles}.")
    return matching[0]
