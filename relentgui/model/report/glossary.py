"""Short explanations of the terms that the app uses, from `resources/glossary.toml`."""

import functools
import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Term:
    """`labels` are the other ways in which figures, columns and options name it."""

    name: str
    text: str
    labels: tuple[str, ...] = ()


@functools.cache
def terms() -> tuple[Term, ...]:
    listed = tomllib.loads((files("relentgui.resources") / "glossary.toml").read_text("utf-8"))
    found = (Term(name, entry["text"], tuple(entry.get("labels", ()))) for name, entry in listed.items())
    return tuple(sorted(found, key=lambda term: term.name.casefold()))


def explain(term: str) -> str:
    """The explanation of a label, or "" if it is unknown."""
    found = look_up(term)
    return found.text if found else ""


def look_up(label: str) -> Term | None:
    """The term that a label names. Failing that, the one that it names without its qualifier: "df (model)"."""
    known = _by_label()
    label = label.strip()
    forms = (label, re.sub(r"\s+\([^()]*\)$", "", label), re.split(r"[,:] ", label)[0])
    return next((known[key] for key in map(_key, forms) if key in known), None)


def search(words: str) -> list[Term]:
    """The terms that mention every word: first the one that they name, then those with them in their name."""
    wanted, named = words.casefold().split(), look_up(words)

    def mentions(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in wanted)

    found = [term for term in terms() if term is named or mentions(term.name, *term.labels, term.text)]
    return sorted(found, key=lambda term: (term is not named, not mentions(term.name, *term.labels)))


@functools.cache
def _by_label() -> dict[str, Term]:
    return {_key(label): term for term in terms() for label in (term.name, *term.labels)}


def _key(label: str) -> str:
    """Case matters in a symbol, where H is not h, and not in a word."""
    return re.sub(r"[A-Za-z]{3,}", lambda word: word[0].lower(), " ".join(label.split()))
