"""Finding an analysis, a scene, an example, a lesson or a term by a few typed words."""

import functools
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import TypeAlias

from relentgui.files.examples import Example, examples
from relentgui.files.lessons import course
from relentgui.files.pins import every_analysis
from relentgui.model.analysis import Analysis, HomePane
from relentgui.model.data.accents import without_accents
from relentgui.model.data.datasets import Dataset
from relentgui.model.report import glossary

Target: TypeAlias = Analysis | Example | Path | glossary.Term
"""What a search can lead to. A path is that of a lesson."""


@dataclass(frozen=True, eq=False)
class SearchEntry:
    """Something that can be found. `names` is its title with its everyday names, and `kind` says what it is."""

    target: Target
    kind: str
    title: str
    about: str
    names: str


@functools.cache
def everyday_names() -> dict[str, str]:
    """What people call each analysis, by its identifier."""
    return tomllib.loads((files("relentgui.resources") / "everyday_names.toml").read_text("utf-8"))


def search(typed: str, dataset: Dataset | None) -> list[SearchEntry]:
    """The entries in which every typed word begins a word.

    Those that are so named come before those that only mention it, and analyses that fit the dataset come first.
    """
    wanted = _words(typed)

    def is_in(text: str) -> bool:
        words = _words(text)
        return all(any(word.startswith(start) for word in words) for start in wanted)

    def rank(entry: SearchEntry) -> tuple[bool, bool]:
        fits = isinstance(entry.target, Analysis) and not entry.target.unmet_requirement(dataset)
        return not is_in(entry.names), not fits

    return sorted((entry for entry in _entries() if is_in(f"{entry.names} {entry.about}")), key=rank)


@functools.cache
def _words(text: str) -> tuple[str, ...]:
    unaccented = without_accents(text.casefold())
    return tuple(re.findall(r"\w+", unaccented))


@functools.cache
def _entries() -> tuple[SearchEntry, ...]:
    return tuple(_each_entry())


def _each_entry() -> Iterator[SearchEntry]:
    for key, analysis in every_analysis().items():
        kind = "Scene" if analysis.pane is HomePane.EXPLORE else "Analysis"
        names = f"{analysis.title}, {key}, {everyday_names().get(key, '')}"
        yield SearchEntry(analysis, kind, analysis.title, analysis.summary, names)
    for key, example in examples().items():
        yield SearchEntry(example, "Example", example.title, example.about, f"{example.title}, {key}")
    for path, title in course().items():
        yield SearchEntry(path, "Lesson", title, "A lesson of the course.", title)
    for term in glossary.terms():
        yield SearchEntry(term, "Term", term.name, term.text, ", ".join((term.name, *term.labels)))
