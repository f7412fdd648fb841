"""Release 0.1.0 collapsed a file of cases into one table. This reopens it whole, with the pins that mean the same."""

import contextlib
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.pins import every_analysis, request_of
from relentgui.files.reading import interpret
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.steps import OrderCategories
from relentgui.model.data.variables import Variable
from relentgui.model.options import Stored
from relentgui.model.project.project import Pin, Project
from relentgui.model.request import Request
from relentgui.model.selection.candidates import can_be_categories
from relentgui.model.selection.variable_options import VariableOption, VariablesOption, find_variable


def cases_behind(table: Table, progress: Progress = no_progress) -> Cases | None:
    """The cases that a table was counted from, with its order of categories, or None if its file is no such thing."""
    assert table.source
    choices = {name: text for name, text in table.source.choices.items() if name != "use_columns"}
    cases = interpret(replace(table.source, choices=choices, is_from_format_1=False), Dataset, progress).dataset
    if not isinstance(cases, Cases):
        return None
    return replace(apply_steps(cases, _orders(table, cases)), name=table.name, origin=table.origin)


def _orders(table: Table, cases: Cases) -> Iterator[OrderCategories]:
    for axis in table.axes:
        variable = find_variable(cases, axis.name)
        if variable is not None and can_be_categories(variable):
            categories = variable.categories()
            keys = dict(zip(categories.labels, categories.keys, strict=True))
            order = tuple(keys[label] for label in axis.labels if label in keys)
            if order != categories.keys:
                yield OrderCategories(variable.name, order)


def reopened_as_cases(project: Project, key: str, cases: Cases, progress: Progress = no_progress) -> Project:
    """The project with the cases added and selected.

    A pin moves to them only if it gives the very same numbers there. The table stays for any other, or if edited.
    """
    table = project.datasets[key]
    project = project.adding(cases)
    new_key = project.selected
    pins = list(project.pins)
    for place, pin in enumerate(pins):
        if pin.dataset == key and pin.analysis:
            with contextlib.suppress(Refusal):
                pins[place] = _moved(project, pin, new_key, subprogress(progress, place, len(pins)))
    project = _with_options_carried(replace(project, pins=tuple(pins)), key, new_key)
    if project.pins_using(key) or table.provenance.is_edited:
        return project
    return project.removing(key).replacing(new_key, cases)


def _moved(project: Project, pin: Pin, new_key: str, progress: Progress) -> Pin:
    old = request_of(project, pin)
    assert old is not None
    moved = replace(pin, dataset=new_key, stored=_values_on_cases(old, project.datasets[new_key]))
    new = request_of(project, moved)
    assert new is not None
    before = old.run(subprogress(progress, 0, 2)).values
    after = new.run(subprogress(progress, 1, 2)).values
    is_same = all(name in after and _agree(value, after[name]) for name, value in before.items())
    return moved if before and is_same else pin


def _with_options_carried(project: Project, key: str, new_key: str) -> Project:
    shown = project.view.get(f"analysis:{key}", "")
    for analysis in every_analysis().values():
        request = project.request(analysis, key)
        if (request.stored or analysis.id == shown) and not analysis.unmet_requirement(project.datasets[key]):
            with contextlib.suppress(Refusal):
                project = project.setting(analysis, new_key, _values_on_cases(request, project.datasets[new_key]))
    return project.viewing(**{f"analysis:{new_key}": shown}) if shown else project


def _values_on_cases(request: Request, cases: Dataset) -> dict[str, Stored]:
    """A request's options, with the selection that makes its table out of the cases."""
    table = request.available.dataset
    selection = request.analysis.selection
    assert isinstance(table, Table)
    assert isinstance(cases, Cases)
    if selection is None:
        raise Refusal(f"{request.analysis.title} does not work on cases.")
    options = vars(request.read_options())
    unused = [axis.name for axis in table.axes]
    values: dict[str, Stored] = {role.name: "" for role in selection.role_options()}
    if "frequency" in values:
        values["frequency"] = cases.roles.frequency
    for picker in selection.pickers():
        if isinstance(picker, VariablesOption):
            names = unused
        elif options.get(picker.name) in unused:
            names = [options[picker.name]]
        elif isinstance(picker, VariableOption) and picker.optional:
            names = []
        else:
            names = unused[:1]
        values[picker.name] = picker.stored_as([_variable(cases, name) for name in names])
        unused = [name for name in unused if name not in names]
    return {**request.stored, **values}


def _variable(cases: Cases, name: str) -> Variable:
    return find_variable(cases, name) or cases.variable(name)


def _agree(first: object, second: object) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=1e-9) or (math.isnan(first) and math.isnan(second))
    if isinstance(first, Mapping) and isinstance(second, Mapping):
        return _agree(list(first.items()), list(second.items()))
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_agree, first, second))
    return np.array_equal(np.asarray(first), np.asarray(second))
