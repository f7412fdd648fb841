"""Lesson files, in the format of docs/lessons.md, and the course that ships in `resources/lessons`."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.migrations import plain_counts, plain_options
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset
from relentgui.model.options import Stored
from relentgui.model.project.lesson import USUAL_TOLERANCE, Lesson, Question, Setting, StageNumber, Step
from relentgui.model.project.lesson_students import can_vary

LESSON_SUFFIX = ".toml"
MOST_BYTES = 2**20
_Required = Annotated[str, msgspec.Meta(min_length=1)]


class _DataEntry(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    origin: str | None = None
    example: str | None = None
    counts: str | None = None
    file: str | None = None
    reading: dict[str, Any] = msgspec.field(default_factory=dict)
    vary: bool = False


class _AlsoEntry(msgspec.Struct, forbid_unknown_fields=True):
    show: str | None = None
    data: str | None = None
    options: dict[str, Any] = msgspec.field(default_factory=dict)


class _StepEntry(msgspec.Struct, forbid_unknown_fields=True, rename={"attempt": "try"}):
    title: _Required
    show: _Required
    text: _Required
    data: str = ""
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    attempt: str = ""
    erratum: str = ""
    ask: str = ""
    choices: tuple[Any, ...] = ()
    right: str | None = None
    also: dict[str, _AlsoEntry] = msgspec.field(default_factory=dict)
    controls: tuple[str, ...] = ()
    answer: str | float | None = None
    tolerance: str | float = USUAL_TOLERANCE
    hint: str = ""
    solution: str = ""
    numbers: dict[str, str] = msgspec.field(default_factory=dict)
    picture: Annotated[int, msgspec.Meta(ge=1)] = 1


class _LessonFile(msgspec.Struct, forbid_unknown_fields=True):
    title: _Required
    steps: Annotated[tuple[_StepEntry, ...], msgspec.Meta(min_length=1)]
    source: str = ""
    unit: Literal["nats", "bits"] | None = None
    data: dict[str, _DataEntry] = msgspec.field(default_factory=dict)


@functools.cache
def course() -> dict[Path, str]:
    """The title of each shipped lesson, in order."""
    paths = sorted(Path(str(files("relentgui.resources") / "lessons")).glob("*.toml"))
    return {path: tomllib.loads(path.read_text("utf-8"))["title"] for path in paths}


def read_lesson(path: Path, progress: Progress = no_progress) -> Lesson:
    """A lesson with its data. A refusal names the file, and the step or the dataset at fault."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refusal("it is larger than 1 MB, the most for a lesson.")
        lesson = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), _LessonFile)
        data = {
            name: _dataset(name, entry, path.parent, subprogress(progress, place, len(lesson.data)))
            for place, (name, entry) in enumerate(lesson.data.items())
        }
        steps = tuple(_step(f"step {number}", entry, data) for number, entry in enumerate(lesson.steps, 1))
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not a lesson: it is not text saved as UTF-8.") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, Refusal) as error:
        raise Refusal(f"{path.name} is not a lesson that can be followed: {error}") from None
    return Lesson(
        title=lesson.title,
        source=lesson.source,
        data=data,
        steps=steps,
        varied=frozenset(name for name, entry in lesson.data.items() if entry.vary),
        unit=lesson.unit,
        course_name=path.name if path in course() else "",
    )


def _dataset(name: str, entry: _DataEntry, folder: Path, progress: Progress) -> Dataset:
    dataset = _read_data(name, entry, folder, progress)
    if entry.name is not None:
        dataset = replace(dataset, name=entry.name)
    if entry.origin is not None:
        dataset = replace(dataset, origin=entry.origin)
    if entry.vary and not can_vary(dataset):
        raise Refusal(f"data.{name} cannot vary: only counts, and long enough cases, series and texts, can.")
    return dataset


def _read_data(name: str, entry: _DataEntry, folder: Path, progress: Progress) -> Dataset:
    from relentgui.files.reading import read_file, read_typed

    place = f"data.{name}"
    choices = {key: str(_stored(value)) for key, value in entry.reading.items()}
    match entry.example, entry.counts, entry.file:
        case str(key), None, None:
            if key not in examples():
                raise Refusal(f"{place} asks for the example “{key}”, not one of: {', '.join(examples())}.")
            return examples()[key].read(progress)
        case None, str(counts), None:
            return read_typed(plain_counts(counts), name, choices)
        case None, None, str(file):
            # Lessons are passed around, so one may not reach the reader's other files.
            path = (folder / file).resolve()
            if not path.is_relative_to(folder.resolve()):
                raise Refusal(f"the file of {place} must be in the lesson’s folder.")
            return read_file(path, choices=choices, progress=progress)
    raise Refusal(f"{place} needs one of “example”, “counts” and “file”.")


def _question(place: str, entry: _StepEntry) -> Question | None:
    choices = tuple(map(str, entry.choices))
    if entry.right is not None and entry.right not in choices:
        raise Refusal(f"in {place}, “right” must be one of the choices.")
    if choices and entry.answer is not None:
        raise Refusal(f"{place} has both “choices” and “answer”, and a question takes only one of them.")
    if not entry.ask.strip():
        return None
    return Question(
        ask=_paragraphs(entry.ask),
        choices=choices,
        right=None if entry.right is None else choices.index(entry.right),
        answer=None if entry.answer is None else str(entry.answer).removesuffix(".0"),
        tolerance=str(entry.tolerance),
        hint=_paragraphs(entry.hint),
        solution=_paragraphs(entry.solution),
    )


def _step(place: str, entry: _StepEntry, data: Mapping[str, Dataset]) -> Step:
    shown = _setting(place, entry.show, entry.data, entry.options, data)
    also = {}
    for name, other in entry.also.items():
        identifier = entry.show if other.show is None else other.show
        data_name = entry.data if other.data is None else other.data
        also[name] = _setting(place, identifier, data_name, other.options, data)
    return Step(
        title=entry.title,
        shown=shown,
        text=_paragraphs(entry.text),
        attempt=_paragraphs(entry.attempt),
        erratum=_paragraphs(entry.erratum),
        question=_question(place, entry),
        also=also,
        numbers=tuple(StageNumber(label, text) for label, text in entry.numbers.items()),
        picture=entry.picture - 1,
        controls=tuple(_option(place, shown.analysis, key) for key in entry.controls),
    )


def _paragraphs(text: str) -> str:
    """The text with each paragraph on one line."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))


def _option(place: str, analysis: Analysis, key: str) -> str:
    """The name of the option that a flag stands for."""
    names = {option.flag.removeprefix("--"): option.name for option in analysis.every_option}
    flag = key.replace("_", "-")
    if flag not in names:
        raise Refusal(f"in {place}, “{key}” is not an option of {analysis.id}, which has: {', '.join(names)}.")
    return names[flag]


def _setting(
    place: str, identifier: str, data_name: str, values: Mapping[str, Any], data: Mapping[str, Dataset]
) -> Setting:
    analysis = _analysis(place, identifier)
    options = {_option(place, analysis, key): _stored(value) for key, value in values.items()}
    setting = Setting(analysis, data_name, plain_options(options, analysis.options))
    if unknown := [name for name in setting.data_names if name not in data]:
        raise Refusal(f"{place} uses “{unknown[0]}”, and there is no [data.{unknown[0]}].")
    if not setting.data and analysis.takes is not None:
        raise Refusal(f"{place} needs “data”.")
    return setting


def _analysis(place: str, identifier: str) -> Analysis:
    from relentgui.files.pins import every_analysis

    known = every_analysis()
    if identifier not in known:
        raise Refusal(f"{place} shows “{identifier}”, which is not one of: {', '.join(known)}.")
    return known[identifier]


def _stored(value: object) -> Stored:
    """A TOML value as a user would have typed it. A list of numbers is one vector."""
    if isinstance(value, dict):
        return {label: str(_stored(entry)) for label, entry in value.items()}
    if isinstance(value, list):
        numeric = value and all(isinstance(item, int | float) for item in value)
        return ", ".join(map(str, value)) if numeric else [_stored(item) for item in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)
