"""The facts that it takes to repeat a result, in words: its data, its options, the level and the version."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from relentgui import __version__
from relentgui.files.pins import datasets_of
from relentgui.model.data.datasets import Dataset
from relentgui.model.numbers import typed
from relentgui.model.options import AvailableData, Choice, MultiChoice, Option, PerCategory, Stored
from relentgui.model.options.constraints import Constraint
from relentgui.model.options.terms import Terms
from relentgui.model.request import Request
from relentgui.model.selection.wording import account

_LONGEST_VALUE = 1500
_LONGEST_BRIEF_VALUE = 200
_MOST_FILE_NAMES = 5


def particulars(request: Request) -> Iterator[tuple[str, str]]:
    """The data and its origin, every option in force with its default spelled out, the level and the version."""
    for dataset in datasets_of(request):
        yield "Data", f"{dataset.name}: {dataset.summary}"
        yield "Origin", _origin(dataset)
    analysis = request.analysis
    if (selected := request.selected()) and account(selected):
        yield "Selection", account(selected)
    available = request.resolved()
    for option in request.shown_options():
        yield option.label, _cut(_option_text(option, request.stored.get(option.name), available), _LONGEST_VALUE)
    yield "Significance level", typed(request.level)
    yield "Computed by", f"relentgui {__version__}, {analysis.id}, with numpy {np.__version__}"


def changed_options(request: Request) -> Iterator[tuple[str, str]]:
    """The options that the user has set, each on one short line."""
    available = request.resolved()
    for option in request.shown_options():
        if option.name in request.stored:
            text = _option_text(option, request.stored[option.name], available)
            yield option.label, _cut(text.replace("\n", " / "), _LONGEST_BRIEF_VALUE)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def _origin(dataset: Dataset) -> str:
    lines = [dataset.credit.strip()] if dataset.credit.strip() else []
    source = dataset.source
    if source and not source.is_typed:
        names = [name for name, _ in source.files]
        files = ", ".join(names[:_MOST_FILE_NAMES])
        if len(names) > _MOST_FILE_NAMES:
            files = f"{files} and {len(names) - _MOST_FILE_NAMES:,} more"
        choices = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in source.choices.items())
        lines.append(f"Read from {files} ({choices})." if choices else f"Read from {files}.")
    return "\n".join(lines) or "Typed, edited or derived in relentgui."


def _option_text(option: Option[Any], stored: "Stored | None", available: AvailableData) -> str:
    if isinstance(option, PerCategory) and (entries := option.or_default(stored, available)):
        return "\n".join(_spaced(row) for row in option.arguments(entries, available))
    value = option.read(stored, available)
    if isinstance(option, Terms):
        return option.arguments(stored or "", available)[0]
    if isinstance(option, Choice | MultiChoice):
        offered = option.offered(available)
        keys = [value] if isinstance(value, str) else value
        value = [offered.get(key, key) for key in keys]
    return _in_words(value) or str(getattr(option, "blank", "none"))


def _spaced(row: str) -> str:
    separator = ";" if ";" in row else ","
    return row.replace(separator, f"{separator} ")


def _in_words(value: object) -> str:
    match value:
        case None | str():
            return value or ""
        case bool():
            return "yes" if value else "no"
        case int() | float() | np.number():
            return typed(float(value))
        case Dataset():
            return value.name
        case Constraint():
            return value.text
        case Mapping():
            return ", ".join(f"{name}: {_in_words(item) or 'none'}" for name, item in value.items())
        case Iterable():
            return ", ".join(map(_in_words, value))
    return str(value)
