"""Options that name a category or a variable follow it when it is given another label or place."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from relentgui.model.analysis import Analysis
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import MOST_CATEGORIES, Axis, Table
from relentgui.model.data.variables import Variable
from relentgui.model.number_parsing import split_list
from relentgui.model.options import AvailableData, Choice, MultiChoice, Option, PerCategory, Stored
from relentgui.model.options.base import as_sequence
from relentgui.model.options.constraints import Constraint, Constraints
from relentgui.model.options.terms import Terms
from relentgui.model.project.pinned_orders import is_reordered
from relentgui.model.project.project import Pin, Project
from relentgui.model.selection.filters import Filter

_BETWEEN_LABELS = " · "


@dataclass(frozen=True)
class Renaming:
    """The axes of a table before and after some of their names and labels were changed in place."""

    old: Sequence[Axis]
    new: Sequence[Axis]

    def followed_by(self, stored: Stored, option: Option[Any] | None) -> Stored:
        """An option's value with the new names."""
        if isinstance(option, Filter) and not isinstance(stored, str | Mapping):
            return [self._condition(condition) for condition in stored]
        if option is None or not option.speaks_of_categories:
            return stored
        if isinstance(option, PerCategory | Constraints):
            return self._by_cell(stored)
        return _with_texts(stored, self._names()) if isinstance(option, Choice | MultiChoice | Terms) else stored

    def _labels(self, axis: int) -> dict[str, str]:
        return dict(zip(self.old[axis].labels, self.new[axis].labels, strict=True))

    def _names(self) -> dict[str, str]:
        """A text that stood for two things which are now called differently is left alone."""
        outcomes: dict[str, set[str]] = {}
        for old, new in zip(self.old, self.new, strict=True):
            for before, after in zip((old.name, *old.labels), (new.name, *new.labels), strict=True):
                outcomes.setdefault(before, set()).add(after)
        return {before: afters.pop() for before, afters in outcomes.items() if len(afters) == 1}

    def _by_cell(self, stored: Stored) -> Stored:
        if isinstance(stored, str):
            return stored
        if not isinstance(stored, Mapping):
            return [self._by_cell(item) for item in stored]
        names = self._names()
        by_axis = [self._labels(axis) for axis in range(len(self.old))]
        renamed = {}
        for cell, entry in stored.items():
            parts = [cell] if len(by_axis) == 1 else cell.split(_BETWEEN_LABELS)
            # A filter may have taken an axis out, and then the parts cannot be matched to axes by place.
            lookups = by_axis if len(parts) == len(by_axis) else [names] * len(parts)
            labels = [lookup.get(part, part) for lookup, part in zip(lookups, parts, strict=True)]
            label = _BETWEEN_LABELS.join(labels)
            # An entry that was left over from an earlier label gives way to the category that takes that label.
            if label != cell or label not in renamed:
                renamed[label] = entry
        return renamed

    def _condition(self, condition: Stored) -> Stored:
        for axis, old in enumerate(self.old):
            if not isinstance(condition, str | Mapping) and condition[:1] and condition[0] == old.name:
                return [self.new[axis].name, *condition[1:2], *_with_texts(condition[2:], self._labels(axis))]
        return condition


def _with_texts(stored: Stored, new_texts: Mapping[str, str]) -> Stored:
    if isinstance(stored, str):
        return new_texts.get(stored, stored)
    return stored if isinstance(stored, Mapping) else [_with_texts(item, new_texts) for item in stored]


def with_labels_followed(project: Project, key: str, old: Cases, analyses: Iterable[Analysis]) -> Project:
    """The project, whose cases have just been edited, with the new labels in their options and pins.

    A selection needs no change, since it holds the names of variables and the keys of values.
    """
    new = project.datasets[key]
    assert isinstance(new, Cases)
    rearranged = {each.name for each in new.variables if _is_rearranged(old.by_name.get(each.name), each)}
    if not rearranged:
        return project
    by_id = {analysis.id: analysis for analysis in analyses}

    def followed(stored: Stored, option: Option[Any] | None, names: Sequence[str]) -> Stored:
        if rearranged.isdisjoint(names) or not all(name in old.by_name and name in new.by_name for name in names):
            return stored
        before, after = zip(*(_axes(old.by_name[name], new.by_name[name]) for name in names), strict=True)
        return Renaming(before, after).followed_by(_by_label(stored, option, before), option)

    def followed_pin(pin: Pin) -> Pin:
        analysis = by_id.get(pin.analysis)
        if pin.dataset != key or analysis is None or analysis.selection is None:
            return pin
        names = analysis.selection.variable_names(pin.stored, old)
        selectors = {option.name for option in analysis.selectors(old)}
        options = {option.name: option for option in analysis.options.declared if option.name not in selectors}
        return replace(
            pin, stored={name: followed(each, options.get(name), names) for name, each in pin.stored.items()}
        )

    by_slot = {each.options.slot(option): option for each in by_id.values() for option in each.options.declared}
    slots = project.slots.get(key, {})
    changes = {slot: followed(slots[slot], option, names) for slot, option, names in _by_variables(slots, by_slot)}
    return replace(project.storing(key, changes), pins=tuple(map(followed_pin, project.pins)))


def _by_variables(
    slots: Iterable[str], by_stem: Mapping[str, Option[Any]]
) -> Iterator[tuple[str, Option[Any], list[str]]]:
    """The slots that are kept for one choice of variables (see `Analysis.slots`), with their option and those names."""
    for slot in slots:
        stem, bracket, rest = slot.partition("[")
        option = by_stem.get(stem)
        if bracket and option and option.speaks_of_categories:
            yield slot, option, json.loads(bracket + rest)


def _is_rearranged(old: Variable | None, new: Variable) -> bool:
    if old is None:
        return False
    return old.label != new.label or old.value_labels != new.value_labels or is_reordered(old, new)


def _by_label(stored: Stored, option: Option[Any] | None, axes: Sequence[Axis]) -> Stored:
    """The value with each list that was typed by position keyed by the labels that those positions had."""
    shape = [len(axis.labels) for axis in axes]
    if not isinstance(option, PerCategory | Constraints) or not 0 < math.prod(shape) <= MOST_CATEGORIES:
        return stored
    available = AvailableData(Table(name="", axes=tuple(axes), values=np.zeros(shape)))
    if isinstance(option, Constraints):
        rows = as_sequence(stored)
        return [Constraint.parse(row).stored(available) if isinstance(row, str) else row for row in rows]
    labels = option.categories(available) or ()

    def keyed(row: Stored) -> Stored:
        entries = split_list(row) if isinstance(row, str) else []
        return dict(zip(labels, entries, strict=True)) if entries and len(entries) == len(labels) else row

    return [keyed(row) for row in as_sequence(stored)] if option.repeats else keyed(stored)


def _axes(old: Variable, new: Variable) -> tuple[Axis, Axis]:
    """The variable before and after, with the categories that it had both times."""
    before = _labels_by_key(old)
    after = _labels_by_key(new)
    keys = [key for key in before if key in after]
    return Axis(old.title, tuple(before[key] for key in keys)), Axis(new.title, tuple(after[key] for key in keys))


def _labels_by_key(variable: Variable) -> dict[str, str]:
    if variable.level_count > MOST_CATEGORIES:
        return {}
    categories = variable.categories()
    return dict(zip(categories.keys, categories.labels, strict=True))
