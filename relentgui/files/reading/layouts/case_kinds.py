"""The kind that is proposed for a column of cases. It changes nothing that is stored, and the user can change it."""

import numpy as np

from relentgui.files.reading.layouts import vocabulary
from relentgui.model.data.category_order import scale_ranks
from relentgui.model.data.variables import Kind, Variable

_MOST_CODES = 12
"""Whole numbers with more different values are taken for measurements."""

_FEW_LABELS = 12
"""So few different words are categories, even if none comes twice."""

_SAMPLE = 200


def proposed_kind(variable: Variable) -> Kind:
    """What a column looks like, from its values and its heading."""
    counts = np.where(variable.missing_levels, 0, variable.level_counts)
    present = int(counts.sum())
    distinct = int(np.count_nonzero(counts))
    numeric = int(counts[: len(variable.numbers)].sum())
    if distinct == present > 1 and vocabulary.INDIVIDUAL.match(variable.name):
        return Kind.IDENTIFIER
    if 2 * numeric > present and (numeric == present or distinct > _MOST_CODES):
        return _kind_of_numbers(variable, present, distinct)
    return _kind_of_words(variable, present, distinct)


def _kind_of_numbers(variable: Variable, present: int, distinct: int) -> Kind:
    is_whole = not (variable.numbers % 1).any()
    repeats = distinct <= max(present / 2, 2)
    if is_whole and distinct <= _MOST_CODES and repeats:
        return Kind.CATEGORY
    return Kind.NUMBER


def _kind_of_words(variable: Variable, present: int, distinct: int) -> Kind:
    levels = np.flatnonzero(~variable.missing_levels)[:_SAMPLE]
    labels = [variable.key(level) for level in levels.tolist()]
    if distinct > 2 and scale_ranks(labels) is not None:
        return Kind.ORDERED
    if distinct <= max(present / 2, _FEW_LABELS):
        return Kind.CATEGORY
    if distinct == present and not any(" " in label for label in labels):
        return Kind.IDENTIFIER
    return Kind.TEXT
