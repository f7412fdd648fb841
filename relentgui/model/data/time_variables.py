"""A variable's values taken as times."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data.date_parsing import UnreadableDate
from relentgui.model.data.time_parsing import parse_times, times_of_numbers
from relentgui.model.data.time_units import Times
from relentgui.model.data.time_words import unit_named
from relentgui.model.data.variables import MISSING_MARKS, Kind, Variable


def as_time_variable(variable: Variable) -> Variable:
    """The variable with the kind TIME, and the time of each of its values. The rows may be in any order.

    Numbers are always times. Other values are refused, by name, unless all are dates or clock times.
    """
    is_value = ~variable.missing_levels & ~variable.levels_among(MISSING_MARKS) & (variable.level_counts > 0)
    levels: Ints = np.flatnonzero(is_value)
    if not len(levels):
        parsed = Times(np.zeros(0), "step")
    elif levels[-1] < len(variable.numbers):
        numbers = variable.numbers[levels]
        parsed = times_of_numbers(numbers, variable.name) or Times(numbers, unit_named(variable.name) or "step")
    else:
        levels = _in_order_of_rows(variable, levels)
        parsed = _parse_levels(variable, levels)
    times = np.full(variable.level_count, np.nan)
    times[levels] = parsed.values
    return replace(variable, kind=Kind.TIME, times=times, time_unit=parsed.unit)


def _in_order_of_rows(variable: Variable, levels: Ints) -> Ints:
    """The order of the rows shows where a clock passes midnight, or a two-digit year a century."""
    first_rows = np.full(variable.level_count, len(variable.codes))
    np.minimum.at(first_rows, variable.codes, np.arange(len(variable.codes)))
    return levels[np.argsort(first_rows[levels])]


def _parse_levels(variable: Variable, levels: Ints) -> Times:
    keys = [variable.key(level) for level in levels.tolist()]
    try:
        parsed = parse_times(keys, variable.name)
    except UnreadableDate as fault:
        raise _not_a_time(variable, fault.cell) from None
    if parsed is None:
        raise _not_a_time(variable, variable.key(int(levels[levels >= len(variable.numbers)][0])))
    return parsed


def _not_a_time(variable: Variable, key: str) -> Refusal:
    return Refusal(f"“{variable.title}” holds “{key}”, which is not a time. Correct it, or mark it as missing.")
