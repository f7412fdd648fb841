"""Carrying out a step on cases."""

from dataclasses import replace
from typing import assert_never

import msgspec
import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data import steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import sources_of
from relentgui.model.data.derived_variables import derive
from relentgui.model.data.time_variables import as_time_variable
from relentgui.model.data.variables import MISSING_MARKS, WORDS, Kind, Variable, compact_codes, key_as_number


def apply_step(cases: Cases, step: steps.Step) -> Cases:
    """The cases after one step, which is added to their `steps`. Derived variables follow the change."""
    return replace(_changed(cases, step), steps=(*cases.steps, step))


def _changed(cases: Cases, step: steps.Step) -> Cases:
    match step:
        case steps.Derive():
            if not step.variable or step.variable in cases.by_name:
                raise Refusal(f"Give the new variable a name of its own, and not “{step.variable}”.")
            return cases.with_variable(derive(cases, step.variable, step.derivation))
        case steps.DropVariable():
            return _without(cases, cases.variable(step.variable))
        case steps.SetRole():
            name = cases.variable(step.variable).name if step.variable else ""
            return replace(cases, roles=msgspec.structs.replace(cases.roles, **{step.role: name}))
        case _:
            edited = _with_times_read(_edited(cases.variable(step.variable), step))
            return _with_dependents_remade(cases.with_variable(edited), edited.name)


def _edited(variable: Variable, step: steps.VariableStep) -> Variable:
    match step:
        case steps.SetKind():
            return replace(variable, kind=Kind(step.kind))
        case steps.SetLabel():
            return replace(variable, label=step.label)
        case steps.LabelCategory():
            return replace(variable, value_labels={**variable.value_labels, step.key: step.label})
        case steps.OrderCategories():
            return replace(variable, order=step.keys)
        case steps.SetMissing():
            missing = variable.missing | {step.key} if step.is_missing else variable.missing - {step.key}
            return replace(variable, missing=missing)
        case steps.EditCell():
            return _with_cell(variable, step.case, step.key)
        case _:
            assert_never(step)


def _with_times_read(variable: Variable) -> Variable:
    """Times are read anew after each change, since one date can settle the unit or the order of the fields."""
    if variable.kind is Kind.TIME:
        return as_time_variable(variable)
    return replace(variable, times=None, time_unit="step")


def _with_cell(variable: Variable, case: int, key: str) -> Variable:
    if variable.derivation is not None:
        source = sources_of(variable.derivation)[0]
        raise Refusal(f"“{variable.title}” is made from “{source}”. Correct the value there.")
    if not 0 <= case < len(variable.codes):
        raise Refusal(f"There is no case {case + 1:,} to correct.")
    if variable.level_of(key) is None:
        variable = _with_level(variable, key)
    level = variable.level_of(key)
    assert level is not None
    codes = variable.codes.copy()
    codes[case] = level
    return replace(variable, codes=codes).without_unused_levels()


def _with_level(variable: Variable, key: str) -> Variable:
    number = key_as_number(key)
    numbers = variable.numbers
    words = variable.words
    if number is None:
        level = variable.level_count
        words = np.append(words, np.array([key], dtype=WORDS))
    else:
        level = int(np.searchsorted(numbers, number))
        numbers = np.insert(numbers, level, number)
    codes = variable.codes.astype(np.int64)
    codes[codes >= level] += 1
    return replace(
        variable,
        numbers=numbers,
        words=words,
        codes=compact_codes(codes, variable.level_count + 1),
        missing=variable.missing | (MISSING_MARKS & {key}),
        times=None if variable.times is None else np.insert(variable.times, level, np.nan),
    )


def _with_dependents_remade(cases: Cases, changed: str) -> Cases:
    """A derived variable comes after its sources, so one pass reaches those that are made from it in turn."""
    stale = {changed}
    for old in cases.variables:
        if old.derivation is None or stale.isdisjoint(sources_of(old.derivation)):
            continue
        new = derive(cases, old.name, old.derivation)
        order = tuple(dict.fromkeys((*old.order, *new.order)))
        remade = replace(old, numbers=new.numbers, words=new.words, codes=new.codes, order=order)
        cases = cases.with_variable(_with_times_read(replace(remade, missing=old.missing | {""})))
        stale.add(old.name)
    return cases


def _without(cases: Cases, dropped: Variable) -> Cases:
    if len(cases.variables) == 1:
        raise Refusal("This is the last variable. Remove the dataset instead.")
    kept = []
    for variable in cases.variables:
        if variable.derivation is not None and dropped.name in sources_of(variable.derivation):
            kept.append(replace(variable, derivation=None))
        elif variable is not dropped:
            kept.append(variable)
    return replace(cases, variables=tuple(kept), roles=cases.roles.without(dropped.name))
