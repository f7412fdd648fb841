"""What a two-way table looks like. This decides which analysis is suggested first, and never changes a result."""

from relentgui.analyses.common.variable_names import is_named
from relentgui.model.data.category_order import is_scale
from relentgui.model.data.datasets import Axis, Table


def is_distance_table(table: Table) -> bool:
    """Whether it is symmetric with nothing on its diagonal, as distances are and a sample hardly ever is."""
    if len(table.axes) != 2 or len(table.axes[0].labels) < 3 or table.axes[0].labels != table.axes[1].labels:
        return False
    counts = table.unscaled_counts
    return bool(counts.any() and not counts.diagonal().any() and (counts == counts.T).all())


def is_ordered(axis: Axis) -> bool:
    """Whether its labels are the steps of a scale. The numbers of an unnamed side only count its categories."""
    is_only_numbered = not is_named(axis) and all(label.isdecimal() for label in axis.labels)
    return is_scale(axis.labels) and not is_only_numbered


def is_ordered_both_ways(table: Table) -> bool:
    """Whether it crosses two scales, such as two Likert items."""
    return len(table.axes) == 2 and all(map(is_ordered, table.axes))
