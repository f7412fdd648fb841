"""Options that give one value a category follow their categories when a table changes shape."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.table_edits import Reshaping
from relentgui.model.number_parsing import parse_number, split_list
from relentgui.model.numbers import typed
from relentgui.model.options import Numeric, Option, PerCategory, Stored
from relentgui.model.project.project import Project

_Move = Callable[[Mapping[str, str], bool], Mapping[str, str]]
"""From entries by old label, and whether they are the shares of a distribution, to entries by new label."""


def with_dataset(
    project: Project, key: str, dataset: Dataset, analyses: Iterable[Analysis], reshaping: Reshaping | None = None
) -> Project:
    """Put `dataset` in the place of another. Without the `reshaping` that made it, categories match by label."""
    old, changed = project.datasets[key], project.replacing(key, dataset)
    if not (isinstance(old, Table) and isinstance(dataset, Table)) or old.axes == dataset.axes:
        return changed
    sets = {analysis.id: analysis.options for analysis in analyses}
    move = _mover(old, dataset, reshaping) if reshaping else lambda entries, shares: entries

    def followed(values: Mapping[str, Stored], options: Mapping[str, Option[Any]]) -> dict[str, Stored]:
        return {name: _followed(stored, options.get(name), old, move) for name, stored in values.items()}

    by_slot = {options.slot(option): option for options in sets.values() for option in options.declared}
    pins = [
        replace(pin, stored=followed(pin.stored, {option.name: option for option in sets[pin.analysis].declared}))
        if pin.dataset == key and pin.analysis in sets
        else pin
        for pin in project.pins
    ]
    slots = {**project.slots, key: followed(project.slots.get(key, {}), by_slot)}
    return replace(changed, slots=slots, pins=tuple(pins))


def _followed(stored: Stored, option: Option[Any] | None, old: Table, move: _Move) -> Stored:
    if isinstance(option, PerCategory) and option.free:
        return stored
    if isinstance(stored, str):
        entries = split_list(stored)
        if not isinstance(option, PerCategory) or len(entries) != old.values.size:
            return stored
        stored = dict(zip(old.cell_labels, entries, strict=True))
    if isinstance(stored, Mapping):
        return move(stored, isinstance(option, Numeric) and option.distribution)
    return [_followed(item, option, old, move) for item in stored]


def _mover(old: Table, new: Table, reshaping: Reshaping) -> _Move:
    def move(entries: Mapping[str, str], shares: bool) -> Mapping[str, str]:
        """Shares add up. Other values of merged categories carry over only if they agree."""
        labels = new.cell_labels
        groups: dict[str, list[str]] = {}
        for label, target in zip(old.cell_labels, reshaping.targets().tolist(), strict=True):
            if target >= 0:
                groups.setdefault(labels[target], []).append(entries.get(label, ""))
        joined = {label: _sum(group) if shares else _agreed(group) for label, group in groups.items()}
        return {label: entry for label, entry in joined.items() if entry} or entries

    return move


def _sum(entries: list[str]) -> str:
    try:
        return entries[0] if len(entries) == 1 else typed(sum(map(parse_number, entries)))
    except Refusal:
        return ""


def _agreed(entries: list[str]) -> str:
    return entries[0] if len(set(entries)) == 1 else ""
