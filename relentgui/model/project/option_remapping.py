"""Options that give one value a category, or name one, follow their categories when a table changes shape."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from relentgui.errors import Refusal
from relentgui.model.analysis import Analysis
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.table_edits import Reshaping
from relentgui.model.data.table_steps import RenameCategory, RenameVariable
from relentgui.model.number_parsing import parse_each, split_list
from relentgui.model.numbers import typed
from relentgui.model.options import Numeric, Option, PerCategory, Stored
from relentgui.model.project.project import Pin, Project
from relentgui.model.project.renamings import Renaming


def with_dataset(
    project: Project, key: str, dataset: Dataset, analyses: Iterable[Analysis], reshaping: Reshaping | None = None
) -> Project:
    """Put `dataset` in the place of another. Without the `reshaping` that made it, categories match by label."""
    old = project.datasets[key]
    changed = project.replacing(key, dataset)
    if not (isinstance(old, Table) and isinstance(dataset, Table)) or old.axes == dataset.axes:
        return changed
    by_id = {analysis.id: analysis for analysis in analyses}
    moves = _moves(old, dataset, reshaping) if reshaping else None
    is_renaming = reshaping is not None and isinstance(reshaping.step, RenameCategory | RenameVariable)

    def followed(values: Mapping[str, Stored], options: Mapping[str, Option[Any]]) -> dict[str, Stored]:
        if is_renaming:
            renaming = Renaming(old.axes, dataset.axes)
            return {name: renaming.followed_by(stored, options.get(name)) for name, stored in values.items()}
        return {name: _followed(stored, options.get(name), old, moves) for name, stored in values.items()}

    def followed_pin(pin: Pin) -> Pin:
        if pin.dataset != key or pin.analysis not in by_id:
            return pin
        return replace(pin, stored=followed(pin.stored, _options_by_name(by_id[pin.analysis], old)))

    by_slot = {
        slot: _options_by_name(analysis, old)[name]
        for analysis in by_id.values()
        for name, slot in analysis.slots(old, {}).items()
    }
    slots = {**project.slots, key: followed(project.slots.get(key, {}), by_slot)}
    return replace(changed, slots=slots, pins=tuple(map(followed_pin, project.pins)))


def _options_by_name(analysis: Analysis, table: Table) -> dict[str, Option[Any]]:
    return {option.name: option for option in (*analysis.options.declared, *analysis.selectors(table))}


def _followed(
    stored: Stored, option: Option[Any] | None, old: Table, moves: Callable[[], dict[str, list[str]]] | None
) -> Stored:
    if isinstance(option, PerCategory) and option.free:
        return stored
    if isinstance(stored, str):
        entries = split_list(stored)
        if not isinstance(option, PerCategory) or len(entries) != old.values.size:
            return stored
        stored = dict(zip(old.cell_labels, entries, strict=True))
    if isinstance(stored, Mapping):
        are_shares = isinstance(option, Numeric) and option.distribution
        return stored if moves is None else _moved(stored, moves(), are_shares=are_shares)
    return [_followed(item, option, old, moves) for item in stored]


def _moves(old: Table, new: Table, reshaping: Reshaping) -> Callable[[], dict[str, list[str]]]:
    """For each new cell, the labels of the old cells that it takes in. A large table makes them only on demand."""

    @functools.cache
    def moves() -> dict[str, list[str]]:
        labels = new.cell_labels
        sources: dict[str, list[str]] = {}
        for label, target in zip(old.cell_labels, reshaping.targets().tolist(), strict=True):
            if target >= 0:
                sources.setdefault(labels[target], []).append(label)
        return sources

    return moves


def _moved(entries: Mapping[str, str], moves: Mapping[str, list[str]], *, are_shares: bool) -> Mapping[str, str]:
    """Shares add up. Other values of merged categories carry over only if they agree."""
    combine = _sum if are_shares else _agreed
    combined = {label: combine([entries.get(old, "") for old in sources]) for label, sources in moves.items()}
    return {label: entry for label, entry in combined.items() if entry} or entries


def _sum(entries: list[str]) -> str:
    try:
        return entries[0] if len(entries) == 1 else typed(sum(parse_each(entries)))
    except Refusal:
        return ""


def _agreed(entries: list[str]) -> str:
    return entries[0] if len(set(entries)) == 1 else ""
