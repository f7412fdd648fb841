"""Other files of cases, as the second table or text of an analysis that compares."""

from collections.abc import Mapping
from contextlib import suppress

from relentgui.errors import Refusal
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.texts import Text
from relentgui.model.options import Stored
from relentgui.model.selection import cache
from relentgui.model.selection.base import Selection, free_variables
from relentgui.model.selection.candidates import best_as_categories
from relentgui.model.selection.sequences import Sequences


def selected_alike(
    selection: type[Selection], values: Mapping[str, Stored], others: Mapping[str, Dataset]
) -> dict[str, Dataset]:
    """The other datasets, with each file of cases selected as the one in hand is, wherever that takes no guess.

    A file gives the variables of the same names, or else all the variables of categories that it has. It keeps its
    own weights, and is not filtered. A file that can give neither stays as it is, and no option offers it.
    A corpus gives all its documents, as the same kind of symbol.
    Repeats are collapsed in all the sequences or in none.
    """
    variables = {option.name: values[option.name] for option in selection.pickers() if option.name in values}
    shaping = {name: value for name, value in values.items() if name == Sequences.collapse_repeats.name}
    selected = dict(others)
    for key, other in others.items():
        if isinstance(other, Cases) and Cases in selection.converts:
            selected[key] = _selected(selection, variables, shaping, other)
        elif isinstance(other, Corpus) and Corpus in selection.converts:
            with suppress(Refusal):
                selected[key] = cache.resolve(selection, _values_for(other, selection, values), other).dataset
        elif isinstance(other, Text) and shaping:
            selected[key] = cache.resolve(selection, shaping, other).dataset
    return selected


def corpora_are_resolved(
    selection: type[Selection], values: Mapping[str, Stored], others: Mapping[str, Dataset]
) -> bool:
    """Whether `selected_alike` would give each other corpus at once."""
    corpora = [other for other in others.values() if isinstance(other, Corpus) and Corpus in selection.converts]
    return all(cache.is_resolved(selection, _values_for(each, selection, values), each) for each in corpora)


def _values_for(corpus: Corpus, selection: type[Selection], values: Mapping[str, Stored]) -> dict[str, Stored]:
    return selection.explicit({"tokens": values["tokens"]} if "tokens" in values else {}, corpus)


def _selected(
    selection: type[Selection], variables: Mapping[str, Stored], shaping: Mapping[str, Stored], cases: Cases
) -> Dataset:
    if variables:
        with suppress(Refusal):
            return cache.resolve(selection, selection.explicit({**variables, **shaping}, cases), cases).dataset
    if len(selection.variable_names({}, cases)) == len(best_as_categories(free_variables(cases))):
        with suppress(Refusal):
            return cache.resolve(selection, selection.explicit(shaping, cases), cases).dataset
    return cases
