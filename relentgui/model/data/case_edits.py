"""Carrying out a step on cases."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

import msgspec
import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data import steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.derivations import Derivation, sources_of
from relentgui.model.data.derived_variables import derive
from relentgui.model.data.open_questions import asking_notices
from relentgui.model.data.time_variables import as_time_variable
from relentgui.model.data.variables import (
    MISSING_MARKS,
    WORDS,
    Kind,
    Variable,
    compact_codes,
    key_as_number,
    number_key,
)
from relentgui.model.number_parsing import parse_number


def apply_step(cases: Cases, step: steps.Step) -> Cases:
    """The cases after one step, which is added to their `steps`. Derived variables follow the change."""
    changed = _changed(cases, step)
    answered = asking_notices(cases) - asking_notices(changed)
    notices = tuple(notice for notice in cases.notices if notice not in answered)
    provenance = cases.provenance
    if isinstance(step, steps.EditCell) and (cases.source or cases.origin):
        provenance = replace(provenance, is_edited=True)
    return replace(changed, steps=(*cases.steps, step), notices=notices, provenance=provenance)


def apply_steps(cases: Cases, several: Iterable[steps.Step]) -> Cases:
    """The cases after each of these steps in turn."""
    for step in several:
        cases = apply_step(cases, step)
    return cases


def redefine(cases: Cases, step: steps.Derive) -> Cases:
    """The cases with another recipe for a derived variable. The step takes the place of the one that made it."""
    variable = _remade(cases, cases.variable(step.variable), step.derivation)
    history = list(cases.steps)
    places = [
        place for place, old in enumerate(history) if isinstance(old, steps.Derive) and old.variable == step.variable
    ]
    history[places[-1]] = step
    return _with_dependents_remade(replace(cases.with_variable(variable), steps=tuple(history)), variable.name)


def typed_key(variable: Variable, text: str) -> str:
    """The key of a value as the user typed it: as it is stored, by its label, or as a number in either convention."""
    text = text.strip()
    if text in MISSING_MARKS or variable.level_of(text) is not None:
        return text
    labelled = [key for key, label in variable.value_labels.items() if label.casefold() == text.casefold()]
    if len(labelled) > 1:
        raise Refusal(f"“{text}” labels more than one value of “{variable.title}”. Type one of {', '.join(labelled)}.")
    if labelled:
        return labelled[0]
    if variable.kind is Kind.NUMBER:
        return number_key(parse_number(text))
    return text


def _changed(cases: Cases, step: steps.Step) -> Cases:
    match step:
        case steps.Derive():
            if not step.variable or step.variable in cases.by_name:
                raise Refusal(f"Give the new variable a name of its own, and not “{step.variable}”.")
            return cases.with_variable(derive(cases, step.variable, step.derivation))
        case steps.DropVariable():
            return _without(cases, cases.variable(step.variable))
        case steps.SetRole():
            if step.variable:
                _check_role(cases.variable(step.variable), step.role)
            return replace(cases, roles=msgspec.structs.replace(cases.roles, **{step.role: step.variable}))
        case _:
            edited = _edited(cases.variable(step.variable), step)
            if isinstance(step, steps.SetKind | steps.SetMissing | steps.EditCell):
                edited = _with_times_read(edited)
            return _with_dependents_remade(cases.with_variable(edited), edited.name)


def _check_role(variable: Variable, role: str) -> None:
    if role in ("frequency", "survey_weight") and (variable.as_numbers() < 0).any():
        raise Refusal(f"“{variable.title}” has negative values, so it cannot weight the cases.")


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
            return replace(variable, missing=missing, sentinels=variable.sentinels - {step.key})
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
    corrected = replace(variable, codes=codes).without_unused_levels()
    sentinels = frozenset(key for key in variable.sentinels if corrected.level_of(key) is not None)
    return replace(corrected, sentinels=sentinels)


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
        cases = cases.with_variable(_remade(cases, old, old.derivation))
        stale.add(old.name)
    return cases


def _remade(cases: Cases, old: Variable, derivation: Derivation) -> Variable:
    """A derived variable made anew, with its labels, kind and missing values, and its order if the user chose it."""
    new = derive(cases, old.name, derivation)
    own_steps = [step for step in cases.steps if step.variable == old.name]
    order = new.order
    if any(isinstance(step, steps.OrderCategories) for step in own_steps):
        order = tuple(dict.fromkeys((*old.order, *new.order)))
    is_blank_a_value = steps.SetMissing(old.name, "", is_missing=False) in own_steps
    missing = old.missing if is_blank_a_value else old.missing | {""}
    remade = replace(old, numbers=new.numbers, words=new.words, codes=new.codes, derivation=derivation)
    return _with_times_read(replace(remade, order=order, missing=missing))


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
