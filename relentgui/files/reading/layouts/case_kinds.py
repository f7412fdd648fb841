"""The kind that is proposed for a column of cases. It changes nothing that is stored, and the user can change it."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.layouts import vocabulary
from relentgui.model.data.category_order import scale_ranks
from relentgui.model.data.date_parsing import parse_dates
from relentgui.model.data.time_variables import as_time_variable
from relentgui.model.data.variables import Kind, Variable

_MOST_CODES = 12
"""Whole numbers with more different values are taken for measurements."""

_FEW_LABELS = 12
"""So few different words are categories, even if none comes twice."""

_SAMPLE = 200


def with_proposed_kind(variable: Variable) -> Variable:
    """The variable with the kind that its values and its heading suggest."""
    kind = _kind_apart_from_time(variable)
    is_dated = kind != Kind.ORDERED and not len(variable.numbers) and _holds_dates(variable)
    if is_dated or (kind == Kind.NUMBER and _is_calendar_number(variable)):
        try:
            return as_time_variable(variable)
        except Refusal:
            # Such dates stay as they are written. Choosing the kind in the Data pane says what is wrong with them.
            pass
    return replace(variable, kind=kind)


def _holds_dates(variable: Variable) -> bool:
    levels = np.flatnonzero(~variable.missing_levels)
    if len(levels) <= _FEW_LABELS and 2 * len(levels) <= len(variable.codes):
        return False
    sample = [variable.key(level) for level in levels[:: max(1, len(levels) // _SAMPLE)].tolist()]
    try:
        return bool(sample) and parse_dates(sample) is not None
    except Refusal:
        return False


def _is_calendar_number(variable: Variable) -> bool:
    return bool(vocabulary.TIME.match(variable.name)) and variable.numbers[0] >= 1000 and variable.numbers[-1] <= 2200


def _kind_apart_from_time(variable: Variable) -> Kind:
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
