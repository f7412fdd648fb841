"""Lesson files, in the format of docs/lessons.md, and the course that ships in `resources/lessons`."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset
from relentgui.model.options import Stored
from relentgui.model.project.lesson import Lesson, Setting, Step

MOST_BYTES = 2**20
_SETTING = {"show": str, "data": str, "options": dict}
_STEP = _SETTING | dict.fromkeys(("title", "text", "try", "erratum", "ask", "right"), str)


@functools.cache
def course() -> dict[Path, str]:
    """The title of each shipped lesson, in order."""
    paths = sorted(Path(str(files("relentgui.resources") / "lessons")).glob("*.toml"))
    return {path: tomllib.loads(path.read_text("utf-8"))["title"] for path in paths}


def read_lesson(path: Path) -> Lesson:
    """A lesson with its data. A refusal names the file, and the step or the dataset at fault."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refusal("it is larger than 1 MB, the most for a lesson.")
        entries = tomllib.loads(path.read_text("utf-8-sig"))
        _check(entries, "the lesson", {"title": str, "source": str, "data": dict, "steps": list}, "title", "steps")
        data = {name: _dataset(name, entry, path.parent) for name, entry in entries.get("data", {}).items()}
        steps = tuple(_step(f"step {number}", entry, data) for number, entry in enumerate(entries["steps"], 1))
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not a lesson: it is not text saved as UTF-8.") from None
    except (tomllib.TOMLDecodeError, Refusal) as error:
        raise Refusal(f"{path.name} is not a lesson that can be followed: {error}") from None
    return Lesson(entries["title"], entries.get("source", ""), data, steps)


def _check(entries: object, place: str, kinds: Mapping[str, type], *required: str) -> None:
    if not isinstance(entries, dict):
        raise Refusal(f"{place} must be a table of keys and values.")
    for key, value in entries.items():
        if key not in kinds:
            raise Refusal(f"{place} has “{key}”, which is not one of: {', '.join(kinds)}.")
        if not isinstance(value, kinds[key]):
            noun = {"str": "text in quotes", "dict": "a table", "list": "a list"}[kinds[key].__name__]
            raise Refusal(f"in {place}, “{key}” must be {noun}.")
    if lacking := [key for key in required if not entries.get(key)]:
        raise Refusal(f"{place} needs “{lacking[0]}”.")


def _dataset(name: str, entry: Any, folder: Path) -> Dataset:
    from relentgui.files.reading import read_file, read_typed

    place = f"data.{name}"
    _check(entry, place, dict.fromkeys(("name", "origin", "example", "counts", "file"), str) | {"reading": dict})
    if sum(way in entry for way in ("example", "counts", "file")) != 1:
        raise Refusal(f"{place} needs one of “example”, “counts” and “file”.")
    if "counts" in entry:
        dataset: Dataset = read_typed(entry["counts"], name)
    elif "file" in entry:
        # Lessons are passed around, so one may not reach the reader's other files.
        path = (folder / entry["file"]).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise Refusal(f"the file of {place} must be in the lesson’s folder.")
        dataset = read_file(path, choices={key: str(_stored(value)) for key, value in entry.get("reading", {}).items()})
    elif entry["example"] in examples():
        dataset = examples()[entry["example"]].read()
    else:
        raise Refusal(f"{place} asks for the example “{entry['example']}”, not one of: {', '.join(examples())}.")
    return replace(dataset, name=entry.get("name", dataset.name), origin=entry.get("origin", dataset.origin))


def _step(place: str, entry: Any, data: Mapping[str, Dataset]) -> Step:
    _check(entry, place, _STEP | {"choices": list, "also": dict, "controls": list}, "title", "show", "text")
    choices = tuple(map(str, entry.get("choices", ())))
    if "right" in entry and entry["right"] not in choices:
        raise Refusal(f"in {place}, “right” must be one of the choices.")
    also = {}
    for name, other in entry.get("also", {}).items():
        _check(other, f"also.{name} of {place}", _SETTING)
        also[name] = _setting(place, {"show": entry["show"], "data": entry.get("data", "")} | other, data)
    texts = (entry.get(key, "").strip() for key in ("text", "try", "erratum", "ask"))
    text, attempt, erratum, ask = ("\n\n".join(" ".join(p.split()) for p in each.split("\n\n")) for each in texts)
    right = choices.index(entry["right"]) if "right" in entry else None
    shown = _setting(place, entry, data)
    controls = tuple(_option(place, shown.analysis, str(key)) for key in entry.get("controls", ()))
    return Step(entry["title"], shown, text, attempt, erratum, ask, choices, right, also, controls)


def _option(place: str, analysis: Analysis, key: str) -> str:
    """The name of the option that a flag stands for."""
    names = {option.flag.removeprefix("--"): option.name for option in analysis.options.declared}
    if (flag := key.replace("_", "-")) not in names:
        raise Refusal(f"in {place}, “{key}” is not an option of {analysis.id}, which has: {', '.join(names)}.")
    return names[flag]


def _setting(place: str, entry: Mapping[str, Any], data: Mapping[str, Dataset]) -> Setting:
    analysis = _analysis(place, entry["show"])
    options = {_option(place, analysis, key): _stored(value) for key, value in entry.get("options", {}).items()}
    setting = Setting(analysis, entry.get("data", ""), options)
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
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
