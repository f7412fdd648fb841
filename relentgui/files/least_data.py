"""Smaller datasets that may give a result as well as the whole does, and what a dataset discloses."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from relentgui.files.export.titles import variables_of
from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Text
from relentgui.model.options import Stored
from relentgui.model.options.terms import listing
from relentgui.model.request import Request
from relentgui.model.selection import Selected
from relentgui.model.selection.wording import account


@dataclass(frozen=True)
class Candidate:
    """Data for a result: its dataset, its options, and the datasets that those refer to, by their old identifiers."""

    dataset: Dataset | None
    stored: Mapping[str, Stored]
    others: Mapping[str, Dataset]


def candidates(request: Request) -> list[Candidate]:
    """From the least data to the most. The last is the data as they are."""
    dataset = request.available.dataset
    stored = {**request.stored, **request.selection_values}
    whole = Candidate(dataset, stored, request.available.others)
    if dataset is None:
        return [whole]
    found = [] if request.analysis.uses_data(request.read_options()) else [Candidate(None, request.option_values, {})]
    selected = request.selected()
    if selected:
        found += _of_selection(request, selected)
    elif smaller := _of_named_variables(dataset, variables_of(request)):
        found.append(replace(whole, dataset=smaller))
    used = {text for value in stored.values() for text in _texts(value)}
    if selected and isinstance(dataset, Cases):
        found.append(replace(whole, dataset=_with_columns(dataset, used | _names_in(selected))))
    if isinstance(dataset, Corpus):
        used |= set(msgspec.structs.astuple(dataset.roles))
        found.append(replace(whole, dataset=_bare(replace(dataset, metadata=_with_columns(dataset.metadata, used)))))
    return [*found, whole]


def _of_selection(request: Request, selected: Selected) -> Iterator[Candidate]:
    """What the selection makes, such as a table of counts. Its origin keeps the account of the cases left out."""
    made = selected.dataset
    if isinstance(made, Cases | Corpus):
        return
    made = replace(_bare(made), origin=f"{made.origin} {account(selected)}".strip())
    titles = {variable.name: variable.title for variable in selected.variables}
    stored = dict(request.option_values)
    for option in request.analysis.options.declared:
        value = request.selection_values.get(option.name)
        if isinstance(value, str) and value in titles:
            stored[option.name] = titles[value]
    used = {key for keys in request.references.values() for key in keys}
    others = {key: _bare(other) for key, other in request.resolved().others.items() if key in used}
    if smaller := _of_named_variables(made, variables_of(request)):
        yield Candidate(smaller, stored, others)
    yield Candidate(made, stored, others)


def _of_named_variables(dataset: Dataset, names: list[str]) -> Dataset | None:
    """A table summed over its other variables, or a series without its other columns, if it has any."""
    if isinstance(dataset, Table) and dataset.design is None and dataset.excluded is None:
        others = tuple(place for place, axis in enumerate(dataset.axes) if axis.name not in names)
        if 0 < len(others) < len(dataset.axes):
            axes = tuple(axis for axis in dataset.axes if axis.name in names)
            return _bare(replace(dataset, axes=axes, values=dataset.values.sum(axis=others)))
    if isinstance(dataset, Series):
        kept = [place for place, name in enumerate(dataset.columns) if name in names]
        if 0 < len(kept) < len(dataset.columns):
            columns = tuple(dataset.columns[place] for place in kept)
            return _bare(replace(dataset, columns=columns, values=dataset.values[:, kept]))
    return None


def _bare(dataset: Dataset) -> Dataset:
    """Without its files, and the notices that may quote them."""
    return replace(dataset, source=None, notices=())


def _names_in(selected: Selected) -> set[str]:
    variables = (*selected.variables, *(each for _, each in selected.roles))
    return {variable.name for variable in variables} | {condition.variable.name for condition in selected.conditions}


def _texts(stored: Stored) -> Iterator[str]:
    if isinstance(stored, str):
        yield stored
        yield stored.partition("=")[0]
    elif not isinstance(stored, Mapping):
        for item in stored:
            yield from _texts(item)


def _with_columns(cases: Cases, names: set[str]) -> Cases:
    """Only these variables, without the recipes and edits that would tell of the others."""
    kept = [variable for variable in cases.variables if variable.name in names] or cases.variables[:1]
    variables = tuple(replace(variable.without_unused_levels(), derivation=None) for variable in kept)
    roles = functools.reduce(Roles.without, cases.by_name.keys() - names, cases.roles)
    return replace(cases, variables=variables, roles=roles, steps=(), source=None, notices=())


def is_same_table(first: Dataset, second: Dataset) -> bool:
    """Whether two datasets are tables that could stand for each other."""
    if not isinstance(first, Table) or not isinstance(second, Table):
        return False
    facts = ("name", "origin", "axes", "design", "percentages", "sample_size", "are_frequencies")
    if any(getattr(first, fact) != getattr(second, fact) for fact in facts):
        return False
    return np.array_equal(first.values, second.values) and np.array_equal(first.included, second.included)


def contents(dataset: Dataset) -> str:
    """What whoever has this dataset can read."""
    match dataset:
        case Table():
            names = " × ".join(axis.name for axis in dataset.axes)
            design = " It has the totals of the survey’s strata and clusters." if dataset.design else ""
            return f"counts alone, of {names} ({dataset.summary}).{design}"
        case Cases():
            return f"a row for each of {dataset.case_count:,} cases, with {_titles(dataset)}."
        case Corpus():
            return f"the whole text of every document ({dataset.summary}), with {_titles(dataset.metadata)}."
        case Series():
            return f"every value of {listing(dataset.columns)} ({dataset.summary})."
        case Text() if dataset.record_names:
            return f"the whole sequence ({dataset.summary}), with the name of each record."
        case Text():
            return f"the whole sequence or text ({dataset.summary})."
    return f"counts alone ({dataset.summary})."


def _titles(cases: Cases) -> str:
    return listing([variable.title for variable in cases.variables])
