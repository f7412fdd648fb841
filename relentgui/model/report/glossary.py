"""Short explanations of the terms that the app uses, from `resources/glossary.toml`."""

import functools
import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from relentgui.model.units import follow_unit


@dataclass(frozen=True)
class Term:
    """An entry of the glossary. `labels` are its other names, and `key` is how code refers to it."""

    name: str
    text: str
    labels: tuple[str, ...] = ()
    key: str = ""


@functools.cache
def terms() -> tuple[Term, ...]:
    """Every term, in alphabetical order."""
    entries = tomllib.loads((files("relentgui.resources") / "glossary.toml").read_text("utf-8"))
    unsorted = (
        Term(entry["name"], _text_of(entry), tuple(entry.get("labels", ())), key) for key, entry in entries.items()
    )
    return tuple(sorted(unsorted, key=lambda term: term.name.casefold()))


def _text_of(entry: dict[str, Any]) -> str:
    text: str = entry["text"]
    return follow_unit(text) if entry.get("follows_unit") else text


@functools.cache
def by_key() -> dict[str, Term]:
    """The terms, by the key that a figure, a column or an option gives as its `term`."""
    return {term.key: term for term in terms()}


def look_up(label: str) -> Term | None:
    """The term that a user's words name, with or without a qualifier: "df (model)". Code uses `by_key`."""
    known = _by_label()
    label = label.strip()
    forms = (label, re.sub(r"\s+\([^()]*\)$", "", label), re.split(r"[,:] ", label)[0])
    return next((known[key] for key in map(_folded, forms) if key in known), None)


def search(words: str) -> list[Term]:
    """The terms that mention every word: first the one that they name, then those with them in their name."""
    wanted = words.casefold().split()
    named = look_up(words)

    def mentions(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in wanted)

    matches = [term for term in terms() if term is named or mentions(term.name, *term.labels, term.text)]
    return sorted(matches, key=lambda term: (term is not named, not mentions(term.name, *term.labels)))


@functools.cache
def _by_label() -> dict[str, Term]:
    return {_folded(label): term for term in terms() for label in (term.name, *term.labels)}


def _folded(label: str) -> str:
    """Case matters in a symbol, where H is not h, and not in a word."""
    return re.sub(r"[A-Za-z]{3,}", lambda word: word[0].lower(), " ".join(label.split()))
