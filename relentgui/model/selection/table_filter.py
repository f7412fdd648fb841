"""A filter on a ready-made table."""

from collections.abc import Sequence

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.data.table_edits import Reshaping
from relentgui.model.selection.filters import Condition, filter_words


def filtered_table(table: Table, conditions: Sequence[Condition]) -> Table:
    """The cells that meet the conditions. A variable that they narrow to one category is no longer an axis."""
    axes = []
    sources = []
    places = []
    for source, axis in enumerate(table.axes):
        kept = np.ones(len(axis.labels), dtype=bool)
        for condition in conditions:
            if condition.variable.name == axis.name:
                levels = [condition.variable.level_of(label) or 0 for label in axis.labels]
                kept &= condition.kept_levels()[levels]
        if not kept.any():
            raise Refusal(f"No cell is left where {filter_words(conditions)}.", "where")
        places.append(np.where(kept, np.cumsum(kept) - 1, -1))
        if kept.sum() > 1 or kept.all():
            axes.append(Axis(axis.name, tuple(axis.labels[place] for place in np.flatnonzero(kept))))
            sources.append(source)
    if not axes:
        raise Refusal(f"Only one cell is left where {filter_words(conditions)}.", "where")
    return Reshaping(tuple(axes), tuple(sources), tuple(places)).applied(table)
