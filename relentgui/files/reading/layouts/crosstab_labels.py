"""The variables of a cross-table, from the labels down its side and the headings across its top."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from relentgui.files.reading.layouts.categories import BLANK, Variable, distinct_names, filled_down, variable
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.maths.arrays import Ints
from relentgui.model.data.datasets import UNNAMED_COLUMNS, UNNAMED_ROWS


def row_variables(region: SheetRegion, labels: list[Field]) -> list[Variable]:
    """A variable for each column of labels. Rows without any are numbered."""
    if not labels:
        rows = np.arange(region.height)
        return [Variable(UNNAMED_ROWS, [str(row + 1) for row in rows], rows)]
    if len(labels) == 1:
        return [variable(labels[0], region.stub or _corner(region, labels)[0] or UNNAMED_ROWS)]
    if len(labels) == 2 and (name := _name_beside(labels)):
        outer, inner = labels
        return [variable(inner, name, np.where(inner.cells > 0, inner.cells, outer.cells))]
    groups = [variable(field, field.title, filled_down(field.cells)) for field in labels[:-1]]
    return [*groups, variable(labels[-1], labels[-1].title)]


def outline_variables(rows: Variable, depths: Ints) -> list[Variable]:
    """A variable for each level of an outline, in which a row belongs to the nearest group that is named above it."""
    places = np.arange(len(depths))
    variables = []
    for level, depth in enumerate(range(depths.max(), -1, -1), 1):
        heads = np.maximum.accumulate(np.where(depths == depth, places, 0))
        variables.append(Variable(f"{UNNAMED_ROWS} {level}", rows.labels, rows.keys[heads]))
    return variables


def _name_beside(labels: list[Field]) -> str:
    """SPSS prints the name of the row variable once, to the left of its labels, and Total under that name."""
    outer, inner = labels
    names = set(outer.sheet.texts(outer.cells[inner.cells > 0])) - {""}
    return names.pop() if len(names) == 1 and not (outer.name or inner.name) else ""


def _corner(region: SheetRegion, labels: list[Field]) -> tuple[str, str]:
    """The names of the row and column variables, from a corner such as `Hair \\ Eye`."""
    name = labels[0].name if len(labels) == 1 else ""
    rows, _, columns = name.partition("\\")
    return rows.strip(), name if region.stub else columns.strip()


def heading_levels(fields: Sequence[Field]) -> list[list[str]]:
    """The header's rows over these columns. A heading of a group spans the blanks to its right."""
    levels = [list(level) for level in zip(*(field.headings for field in fields), strict=True)]
    for depth, level in enumerate(levels[:-1]):
        for place in range(1, len(level)):
            if not level[place] and all(upper[place] == upper[place - 1] for upper in levels[:depth]):
                level[place] = level[place - 1]
    return levels


def _varying(levels: list[list[str]]) -> list[list[str]]:
    return [level for level in levels if len(set(level)) > 1] or levels[-1:]


def column_names(levels: list[list[str]], count: int) -> list[str]:
    """The lowest heading of each column, with those above it where that is not enough."""
    levels = _varying(levels)
    if sufficient := [level for level in levels if all(level) and len(set(level)) == count]:
        return sufficient[-1]
    paths = [[level[place] for level in levels if level[place]] for place in range(count)]
    if not any(paths):
        return [str(place + 1) for place in range(count)]
    uses = Counter(path[-1] for path in paths if path)
    names = []
    for path in paths:
        is_enough = bool(path) and uses[path[-1]] == 1
        names.append(path[-1] if is_enough else " · ".join(path) or BLANK)
    return distinct_names(names)


def column_variables(region: SheetRegion, levels: list[list[str]], count: int, labels: list[Field]) -> list[Variable]:
    """The variables over `count` columns. Header rows that cross each other in full are one each."""
    varying = _varying(levels)
    crossed = math.prod(len(set(level)) for level in varying) == count == len(set(zip(*varying, strict=True)))
    if len(varying) > 1 and crossed and all(map(all, varying)):
        variables = []
        for number, level in enumerate(varying, 1):
            categories = list(dict.fromkeys(level))
            keys = np.array([categories.index(heading) for heading in level])
            variables.append(Variable(f"{UNNAMED_COLUMNS} {number}", categories, keys))
        return variables
    spanning = [level[0] for level in levels[:-1] if level[0] and len(set(level)) == 1]
    name = _corner(region, labels)[1] or next(reversed(spanning), UNNAMED_COLUMNS)
    return [Variable(name, column_names(levels, count), np.arange(count))]
