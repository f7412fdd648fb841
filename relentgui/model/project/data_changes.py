"""Changing a dataset so that its pins keep their meaning and its options keep nothing that was removed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from relentgui.model.analysis import Analysis
from relentgui.model.data import table_steps as steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.privacy import mentions
from relentgui.model.data.table_history import TableEdit
from relentgui.model.data.variables import MISSING_MARKS, Variable
from relentgui.model.options import Stored
from relentgui.model.project.option_remapping import with_dataset
from relentgui.model.project.project import Pin, Project

_BETWEEN_LABELS = re.compile(r" · |[,;=|]")


def with_table_edit(project: Project, key: str, edit: TableEdit, analyses: Iterable[Analysis]) -> Project:
    """The project after an edit of a table.

    Pins follow a correction. Any other edit of a pinned table would change what they ask, so it makes a new dataset,
    which is selected, and leaves them the old one.
    """
    table = edit.table
    if isinstance(edit.step, steps.Slice):
        table = replace(table, name=f"{table.name}, {edit.step.title}")
    if edit.is_correction or not project.pins_using(key):
        return with_dataset(project, key, table, analyses, edit.reshaping)
    old = project.datasets[key]
    forked = project.adding(replace(old, name=_name_of_fork(table.name, edit.step)))
    fork = forked.selected
    forked = forked.storing(fork, project.slots.get(key, {}))
    if analysis := project.view.get(f"analysis:{key}"):
        forked = forked.viewing(**{f"analysis:{fork}": analysis})
    return with_dataset(forked, fork, replace(table, name=forked.datasets[fork].name), analyses, edit.reshaping)


def _name_of_fork(name: str, step: steps.TableStep | None) -> str:
    match step:
        case steps.SumOver():
            return f"{name}, summed over {step.variable}"
        case steps.Transpose():
            return f"{name}, transposed"
        case steps.MergeCategories():
            return f"{name}, categories merged"
        case steps.DropCategories():
            return f"{name}, categories dropped"
        case steps.ExcludeCells(is_excluded=True):
            return f"{name}, cells excluded"
    return name


def with_new_reading(project: Project, key: str, dataset: Dataset, analyses: Iterable[Analysis]) -> Project:
    """The project with a dataset read again. A pin whose variables are gone is marked, until they come back."""
    old = project.datasets[key]

    def marked(pin: Pin) -> Pin:
        needed = pin.lost_variables or _variables_by_place(old)
        return replace(pin, lost_variables=() if _has_variables(dataset, needed) else needed)

    changed = with_dataset(project, key, dataset, analyses)
    return replace(changed, pins=tuple(marked(pin) if pin.dataset == key else pin for pin in changed.pins))


def _variables_by_place(dataset: Dataset) -> tuple[str, ...]:
    """The variables that a pin may use without naming them. A pin on cases names its own."""
    if isinstance(dataset, Table):
        return tuple(axis.name for axis in dataset.axes)
    return dataset.columns if isinstance(dataset, Series) else ()


def _has_variables(dataset: Dataset, needed: tuple[str, ...]) -> bool:
    if isinstance(dataset, Series):
        return dataset.columns[: len(needed)] == needed
    return not needed or _variables_by_place(dataset) == needed


def with_edited_cases(project: Project, key: str, cases: Cases) -> Project:
    """The project after an edit of cases. An option that names a dropped variable or a lost value is reset."""
    old = project.datasets[key]
    assert isinstance(old, Cases)
    changed = project.replacing(key, cases)
    names = old.by_name.keys() - cases.by_name.keys()
    altered = [variable for variable in old.variables if not _has_same_words(variable, cases)]
    if not altered:
        return changed

    def is_trace(text: str) -> bool:
        if text not in cases.by_name and any(mentions(text, name) for name in names):
            return True
        parts = {text, *map(str.strip, _BETWEEN_LABELS.split(text))} - MISSING_MARKS - cases.by_name.keys()
        lost = [part for part in parts if any(_has_word(variable, part) for variable in altered)]
        return any(not any(_has_word(variable, part) for variable in cases.variables) for part in lost)

    traces = [slot for slot, stored in project.slots.get(key, {}).items() if any(map(is_trace, _texts(stored)))]
    view = {name: text for name, text in project.view.items() if not (name.endswith(f":{key}") and text in names)}
    return replace(changed.storing(key, dict.fromkeys(traces)), view=view)


def _has_same_words(variable: Variable, cases: Cases) -> bool:
    return variable.name in cases.by_name and cases.by_name[variable.name].words is variable.words


def _has_word(variable: Variable, text: str) -> bool:
    return text in variable.value_labels.values() or bool((variable.words == text).any())


def _texts(stored: Stored) -> Iterator[str]:
    if isinstance(stored, str):
        yield stored
    elif isinstance(stored, Mapping):
        yield from stored
        yield from stored.values()
    else:
        for item in stored:
            yield from _texts(item)
