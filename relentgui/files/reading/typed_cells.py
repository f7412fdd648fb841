"""Numbers that are typed into a grid. Its first row and first column hold labels, which may be left blank."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from relentgui.errors import Refusal
from relentgui.model.data.datasets import UNNAMED_CATEGORIES, UNNAMED_COLUMNS, UNNAMED_ROWS, Axis, Table
from relentgui.model.number_parsing import parse_each, split_list
from relentgui.model.numbers import typed

Cells: TypeAlias = Sequence[Sequence[str]]

_LONGEST_DECIMAL = 8


def table_of_cells(cells: Cells) -> Table:
    """The table in a grid. One row or one column of numbers is a one-way table."""
    filled = [(row, column) for row, line in enumerate(cells) for column, text in enumerate(line) if text.strip()]
    if not any(row and column for row, column in filled):
        raise Refusal("Type numbers such as 12, 0.25 or 1/4. The first row and column take labels, if you wish.")
    height = max(row for row, _ in filled)
    width = max(column for _, column in filled)
    rows = _labels([cells[row][0] for row in range(1, height + 1)])
    columns = _labels(cells[0][1 : width + 1])
    texts = [cells[row][column].strip() for row in range(1, height + 1) for column in range(1, width + 1)]
    if "" in texts:
        row, column = divmod(texts.index(""), width)
        raise Refusal(f"Row “{rows[row]}” has no number under “{columns[column]}”. Type one there, even if it is 0.")
    values = np.array(parse_each(texts)).reshape(height, width)
    is_in_percent = any(text.endswith("%") for text in texts)
    if height == 1 or width == 1:
        axis = Axis(UNNAMED_CATEGORIES, rows if width == 1 else columns)
        return Table(name="", axes=(axis,), values=values.ravel(), percentages=is_in_percent)
    axes = Axis(UNNAMED_ROWS, rows), Axis(UNNAMED_COLUMNS, columns)
    return Table(name="", axes=axes, values=values, percentages=is_in_percent)


def _labels(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(text.strip() or str(place) for place, text in enumerate(texts, 1))


def cells_of_table(table: Table) -> list[list[str]] | None:
    """The grid of a table, or None if it has more than two variables."""
    if len(table.axes) > 2:
        return None
    suffix = "%" if table.percentages and table.values.max() > 1 else ""
    numbers = [[_as_typed(value) + suffix for value in row] for row in np.atleast_2d(table.values).tolist()]
    sides = table.axes[0].labels if len(table.axes) == 2 else ("",)
    return [["", *table.axes[-1].labels], *([side, *row] for side, row in zip(sides, numbers, strict=True))]


def _as_typed(value: float) -> str:
    """A third goes back as 1/3."""
    fraction = Fraction(value).limit_denominator(1000)
    return str(fraction) if len(typed(value)) > _LONGEST_DECIMAL and float(fraction) == value else typed(value)


def text_of_cells(cells: Cells) -> str:
    """A grid as lines of text, without the labels of a side that has none."""
    lines = [list(line) for line in cells if any(line)]
    if not any(line[0] for line in lines):
        lines = [line[1:] for line in lines]
    return "\n".join("\t".join(line).rstrip("\t") for line in lines)


def bare_probabilities(text: str) -> list[list[str]] | None:
    """The grid of several rows of numbers from 0 to 1, or None for any other text. No row of them is a heading.

    Rows are lines, or are written as `[[0.9, 0.1], [0.5, 0.5]]` or `[0.9 0.1; 0.5 0.5]`.
    """
    text = re.sub(r"\]\s*,?\s*\[", "\n", text.strip())
    rows = [line for line in text.splitlines() if line.strip()]
    if len(rows) == 1 and all(re.search(r"\d,?\s+[\d.]", part) for part in text.split(";")):
        rows = text.split(";")
    if len(rows) < 2 or all(re.fullmatch(r"\s*\d+,\d+\s*", row) for row in rows):
        return None
    items = [split_list(row.replace("|", " ")) for row in rows]
    try:
        numbers = parse_each([item for row in items for item in row])
    except Refusal:
        return None
    if not numbers or not 0 <= min(numbers) <= max(numbers) <= 1:
        return None
    lengths = list(map(len, items))
    if len(set(lengths)) > 1:
        raise Refusal(f"Each row needs as many numbers as the others, not {', '.join(map(str, lengths[:12]))}.")
    return [[""] * (lengths[0] + 1), *(["", *row] for row in items)]
