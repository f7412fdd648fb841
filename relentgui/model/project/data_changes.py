"""Changing a dataset so that its pins keep their meaning."""

from collections.abc import Iterable
from dataclasses import replace

from relentgui.model.analysis import Analysis
from relentgui.model.data import table_steps as steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.table_history import TableEdit
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.project.case_changes import with_categories_followed
from relentgui.model.project.option_remapping import with_dataset
from relentgui.model.project.project import Pin, Project


def with_table_edit(project: Project, key: str, edit: TableEdit, analyses: Iterable[Analysis]) -> Project:
    """The project after an edit of a table.

    Pins follow a correction. Any other edit of a pinned table would change what they ask, so it makes a new dataset,
    which is selected, and leaves them the old one.
    """
    table = edit.table
    if isinstance(edit.step, steps.Slice):
        table = replace(table, name=f"{table.name}, {edit.step.title}")
    if edit.is_correction or not project.pins_using(key):
        return _with_table(project, key, replace(edit, table=table), analyses)
    old = project.datasets[key]
    forked = project.adding(replace(old, name=_name_of_fork(table.name, edit.step)))
    fork = forked.selected
    forked = forked.storing(fork, project.slots.get(key, {}))
    if analysis := project.view.get(f"analysis:{key}"):
        forked = forked.viewing(**{f"analysis:{fork}": analysis})
    table = replace(table, name=forked.datasets[fork].name)
    return _with_table(forked, fork, replace(edit, table=table), analyses)


def _with_table(project: Project, key: str, edit: TableEdit, analyses: Iterable[Analysis]) -> Project:
    if isinstance(edit.step, steps.Slice | steps.DropCategories):
        # A real sample size was stated for the whole table, and not for a part of it.
        project = project.storing(key, {SampleSizeOptions.slot(SampleSizeOptions.sample_size): None})
    return with_dataset(project, key, edit.table, analyses, edit.reshaping)


def _name_of_fork(name: str, step: steps.TableStep | None) -> str:
    match step:
        case steps.SumOver():
            return f"{name}, summed over {step.variable}"
        case steps.Transpose():
            return f"{name}, transposed"
        case steps.Reorder():
            return f"{name}, reordered"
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

    if isinstance(old, Cases) and isinstance(dataset, Cases):
        changed = with_categories_followed(project.replacing(key, dataset), key, old, analyses)
    else:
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
