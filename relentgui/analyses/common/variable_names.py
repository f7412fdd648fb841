"""The variables of a two-way table in a sentence, also where the table gives them no names."""

from relentgui.model.data.datasets import UNNAMED_COLUMNS, UNNAMED_ROWS, Axis

_PLACEHOLDERS = {UNNAMED_ROWS: "rows", UNNAMED_COLUMNS: "columns"}
"""The names that a table's sides get when it is read or typed without any, and what a sentence calls them."""


def is_named(axis: Axis) -> bool:
    """Whether the variable has a name of its own."""
    return axis.name not in _PLACEHOLDERS


def variable_name(axis: Axis) -> str:
    """The variable's own name, or “the rows” or “the columns” if it has none."""
    return f"the {_PLACEHOLDERS[axis.name]}" if axis.name in _PLACEHOLDERS else axis.name


def both_variables(first: Axis, second: Axis, *, opening: bool = False) -> str:
    """“Hair and Eye”, or “rows and columns” if either has no name. `opening` is for the start of a sentence."""
    if first.name not in _PLACEHOLDERS and second.name not in _PLACEHOLDERS:
        return f"{first.name} and {second.name}"
    return "Rows and columns" if opening else "rows and columns"
