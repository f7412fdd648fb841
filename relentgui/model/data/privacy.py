"""What a project file may hold of a dataset: what the Data pane shows, and nothing that was left out or removed."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import msgspec

from relentgui.model.data import steps, table_steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.data.derivations import Bins, Derivation, Raking, Recoding, sources_of
from relentgui.model.data.provenance import alias, with_public_addresses
from relentgui.model.data.texts import Text
from relentgui.model.data.variables import MISSING_MARKS, Variable

_ALIAS = re.compile(r"#[0-9a-f]{8}")
_QUOTED = re.compile(r"“([^”]*)”")
_FILLED_CELLS = "fill_cells"


def as_shown(dataset: Dataset) -> Dataset:
    """The dataset as it is stored. Only a text keeps the bytes of its files, if they are plain and shown whole."""
    dataset = replace(dataset, origin=with_public_addresses(dataset.origin))
    is_document = isinstance(dataset, Text) and dataset.alphabet != "states"
    if dataset.source and not (is_document and not dataset.source.holds_more):
        dataset = replace(dataset, source=dataset.source.without_content())
    if isinstance(dataset, Cases):
        return _cases_as_shown(dataset)
    if isinstance(dataset, Corpus):
        return replace(dataset, metadata=_cases_as_shown(dataset.metadata))
    if isinstance(dataset, Table):
        return _table_as_shown(dataset)
    return dataset


def is_alias(name: str) -> bool:
    """Whether a step's name for something stands for one that was not stored."""
    return _ALIAS.fullmatch(name) is not None


def _hidden(name: str) -> str:
    return name if is_alias(name) else alias(name)


def _table_as_shown(table: Table) -> Table:
    history = table.provenance.table_steps
    if not history:
        return table
    shown = {name for axis in table.axes for name in (axis.name, *axis.labels)}
    for step in history:
        if isinstance(step, table_steps.Slice):
            shown.update((step.variable, *step.labels))

    def masked(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(masked, value))
        return _hidden(value) if isinstance(value, str) and value not in shown else value

    stored = tuple(type(step)(*masked(msgspec.structs.astuple(step))) for step in history)
    if stored == history:
        return table
    notices = tuple(notice for notice in table.notices if shown.issuperset(_QUOTED.findall(notice)))
    return replace(table, notices=notices, provenance=replace(table.provenance, table_steps=stored))


def _cases_as_shown(cases: Cases) -> Cases:
    dropped = {step.variable for step in cases.steps if isinstance(step, steps.DropVariable)}
    has_corrections = any(isinstance(step, steps.EditCell) for step in cases.steps)
    if not dropped and not has_corrections:
        return cases
    history = _without_overwritten(_without_dropped(cases.steps))
    if has_corrections:
        cases = replace(cases, variables=tuple(_without_old_keys(variable, cases) for variable in cases.variables))
        history = [kept for step in history if (kept := _step_without_old_keys(step, cases))]
    gone = dropped - cases.by_name.keys()
    notices = tuple(notice for notice in cases.notices if _is_about_what_is_shown(notice, cases, gone))
    return _without_choices_about(replace(cases, steps=tuple(history), notices=notices), gone)


def _without_dropped(history: tuple[steps.Step, ...]) -> list[steps.Step]:
    """Of a dropped variable, only the step that drops it is left, under an alias."""
    kept: list[steps.Step] = []
    for step in history:
        if not isinstance(step, steps.DropVariable) or is_alias(step.variable):
            kept.append(step)
            continue
        name = step.variable
        own = [each for each in kept if each.variable == name]
        kept = [_without_source(each, name, own) for each in kept if each.variable != name]
        kept.append(steps.DropVariable(alias(name)))
    return kept


def _without_source(step: steps.Step, dropped: str, steps_of_dropped: list[steps.Step]) -> steps.Step:
    """Bands of a dropped variable that was never changed can be made again. Any other recipe tells of its values."""
    if not isinstance(step, steps.Derive) or dropped not in sources_of(step.derivation):
        return step
    is_as_read = all(isinstance(each, steps.SetLabel | steps.SetKind | steps.SetRole) for each in steps_of_dropped)
    if isinstance(step.derivation, Bins) and is_as_read:
        return steps.Derive(step.variable, Bins(alias(dropped), step.derivation.edges))
    return steps.Derive(step.variable, Recoding(alias(""), {}))


def _without_overwritten(history: list[steps.Step]) -> list[steps.Step]:
    last = {(step.variable, step.case): step for step in history if isinstance(step, steps.EditCell)}
    return [step for step in history if not isinstance(step, steps.EditCell) or last[step.variable, step.case] is step]


def _present(keys: Collection[str], variable: Variable) -> tuple[str, ...]:
    levels = variable.levels_among(keys).nonzero()[0].tolist()
    held = MISSING_MARKS.union(map(variable.key, levels))
    return tuple(key for key in keys if key in held)


def _without_old_keys(variable: Variable, cases: Cases) -> Variable:
    """A value that a correction overwrote may still be listed in an order, a recoding, or as missing."""
    return replace(
        variable,
        order=_present(variable.order, variable) if variable.order else (),
        missing=frozenset(_present(variable.missing, variable)) if variable.missing else frozenset(),
        derivation=_recipe_without_old_keys(variable.derivation, cases) if variable.derivation else None,
    )


def _recipe_without_old_keys(derivation: Derivation, cases: Cases) -> Derivation:
    if isinstance(derivation, Raking) and cases.by_name.keys() >= derivation.shares.keys():
        shares = {
            name: {key: by_key[key] for key in _present(by_key, cases.variable(name))}
            for name, by_key in derivation.shares.items()
        }
        return msgspec.structs.replace(derivation, shares=shares)
    if not isinstance(derivation, Recoding) or derivation.source not in cases.by_name:
        return derivation
    keys = _present(derivation.new_values, cases.variable(derivation.source))
    return Recoding(derivation.source, {key: derivation.new_values[key] for key in keys})


def _step_without_old_keys(step: steps.Step, cases: Cases) -> steps.Step | None:
    variable = cases.by_name.get(step.variable)
    if variable is None:
        return step
    match step:
        case steps.OrderCategories():
            return steps.OrderCategories(step.variable, _present(step.keys, variable))
        case steps.SetMissing() | steps.LabelCategory():
            return step if _present([step.key], variable) else None
        case steps.Derive():
            return steps.Derive(step.variable, _recipe_without_old_keys(step.derivation, cases))
    return step


def _is_about_what_is_shown(notice: str, cases: Cases, gone: Collection[str]) -> bool:
    if any(mentions(notice, name) for name in gone):
        return False
    filled = cases.source.choices.get(_FILLED_CELLS, "").strip() if cases.source else ""
    if filled and filled[:20] in notice:
        return False
    unknown = set(_QUOTED.findall(notice)) - cases.by_name.keys()
    return all(any(variable.level_of(text) is not None for variable in cases.variables) for text in unknown)


def _without_choices_about(cases: Cases, gone: Collection[str]) -> Cases:
    """Cells that were filled in by hand go too: nothing says which variable each belongs to."""
    if cases.source is None:
        return cases
    headings = {name.casefold() for name in gone}
    choices = {}
    for name, text in cases.source.choices.items():
        if name.endswith(("_column", "_columns")):
            choices[name] = ",".join(item for item in text.split(",") if item.strip().casefold() not in headings)
        elif name != _FILLED_CELLS:
            choices[name] = text
    provenance = cases.provenance
    if _FILLED_CELLS in cases.source.choices:
        provenance = replace(provenance, has_unrecorded_edits=True)
    source = replace(cases.source, choices={name: text for name, text in choices.items() if text})
    return replace(cases, source=source, provenance=provenance)


def mentions(text: str, name: str) -> bool:
    """Whether the name stands in the text, and not as part of a longer word."""
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None
