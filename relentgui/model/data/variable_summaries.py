"""What a variable holds, in brief: its kind in words, the shape of its distribution, and values that do not fit."""

from collections.abc import Iterable

import numpy as np

from relentgui.maths.arrays import Ints, Numbers
from relentgui.model.data.variables import Kind, Variable

KIND_TITLES = {
    Kind.CATEGORY: "Category",
    Kind.ORDERED: "Ordered",
    Kind.NUMBER: "Number",
    Kind.TIME: "Time",
    Kind.TEXT: "Text",
    Kind.IDENTIFIER: "Identifier",
}

MOST_ORDERED_LEVELS = 2000
"""More values than this are listed as they are stored, since their natural order is slow to find."""


def count_ahead(variables: Iterable[Variable]) -> None:
    """Make the variables find the counts that they cache, so that a worker can spare the window's thread the wait."""
    for variable in variables:
        distinct_count(variable)


def has_listed_categories(variable: Variable) -> bool:
    """Whether its values are categories, and few enough to be put in order by hand."""
    return variable.kind.is_categorical and variable.level_count <= MOST_ORDERED_LEVELS


def listed_levels(variable: Variable) -> Ints:
    """The levels that are not missing, in the order in which to list them."""
    if has_listed_categories(variable):
        return np.array(variable.ordered_levels, dtype=np.int64)
    levels = np.flatnonzero(~variable.missing_levels)
    if variable.kind is Kind.TIME and variable.times is not None:
        return levels[np.argsort(variable.times[levels], kind="stable")]
    return levels


def distinct_count(variable: Variable) -> int:
    """How many different values its cases have, not counting those that are missing."""
    return int(np.count_nonzero(variable.level_counts[~variable.missing_levels]))


def level_values(variable: Variable) -> Numbers:
    """The time of each level if the variable has times, and else its number. NaN where it is none."""
    if variable.kind is Kind.TIME and variable.times is not None:
        return variable.times
    return np.concatenate([variable.numbers, np.full(len(variable.words), np.nan)])


def unreadable_levels(variable: Variable) -> Ints:
    """The levels of a number or a time that cases have, and that are neither such a value nor missing."""
    if variable.kind not in (Kind.NUMBER, Kind.TIME):
        return np.zeros(0, dtype=np.int64)
    return np.flatnonzero(np.isnan(level_values(variable)) & ~variable.missing_levels & (variable.level_counts > 0))


def measured_values(variable: Variable) -> tuple[Numbers, Ints]:
    """The numbers or times that its cases have, and how many cases have each."""
    values = level_values(variable)
    is_used = ~np.isnan(values) & ~variable.missing_levels & (variable.level_counts > 0)
    return values[is_used], variable.level_counts[is_used]


def bar_heights(variable: Variable, most_bars: int) -> Numbers:
    """Counts for a small picture: a histogram of numbers or times, or the first categories. Free text has none."""
    if variable.kind.is_categorical:
        return variable.level_counts[listed_levels(variable)[:most_bars]]
    values, counts = measured_values(variable)
    if variable.kind not in (Kind.NUMBER, Kind.TIME) or not len(values):
        return np.zeros(0)
    if len(values) == 1:
        return counts
    offsets = values / 2 - values.min() / 2  # Halved, so that the widest range does not overflow.
    span = 2 * float(offsets.max())
    if span < 10 * most_bars and (values == np.rint(values)).all():
        # Each bar takes the same number of whole values, or the picture would be a comb.
        bars = 2 * offsets // np.ceil((span + 1) / most_bars)
    else:
        bars = np.minimum(offsets / offsets.max() * most_bars, most_bars - 1)
    return np.bincount(bars.astype(np.int64), counts)
