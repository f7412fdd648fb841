"""Cross-tables: labels down the side, headings across the top, and counts in between."""

from dataclasses import dataclass, replace

import numpy as np

from relentgui.files.reading.addresses import address
from relentgui.files.reading.import_result import Question, Role, quoted
from relentgui.files.reading.layouts.categories import Variable, combinations
from relentgui.files.reading.layouts.counts import add_up, settle_missing
from relentgui.files.reading.layouts.crosstab_labels import (
    column_names,
    column_variables,
    heading_levels,
    outline_variables,
    row_variables,
)
from relentgui.files.reading.layouts.crosstab_sides import check_sides, sides
from relentgui.files.reading.layouts.percentages import mark_percentages
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, lettered
from relentgui.files.reading.layouts.square_tables import matches, squared
from relentgui.files.reading.layouts.totals import set_aside
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import UNNAMED_CATEGORIES, UNNAMED_COLUMNS, UNNAMED_ROWS, Table


@dataclass
class _Grid:
    """The numbers of a cross-table, with the `rows` and `columns` of them that are still counted."""

    fields: list[Field]
    cells: Floats
    structural_zeros: Bools
    row_names: list[str]
    column_names: list[str]
    rows: Ints
    columns: Ints

    def cell_name(self, row: int, column: int) -> str:
        """For a message, the labels of a cell among those that are counted."""
        names = [self.row_names[self.rows[row]]]
        if len(self.columns) > 1:
            names.append(self.column_names[self.columns[column]])
        return quoted(names)


def read_crosstab(region: SheetRegion) -> Table:
    """The table without its totals, with a variable for each level of labels."""
    labels, fields = sides(region)
    check_sides(region, labels, fields)
    region.use(labels, Role.LABEL)
    region.use(fields, Role.VALUE)
    region.note_unused("they are not counts", labels)
    down = row_variables(region, labels)
    levels = heading_levels(fields)
    grid, depths = _without_totals(region, fields, down, levels)
    if len(down) == 1 and depths.any() and _names_repeat(grid):
        down = outline_variables(down[0], depths)
    has_both_labels = bool(labels and region.has_header)
    if len(down) == 1 and has_both_labels:
        _cut_out_flows(region, grid)
    fields = [fields[column] for column in grid.columns]
    counted = np.ix_(grid.rows, grid.columns)
    missing = np.isnan(grid.cells[counted]) & ~grid.structural_zeros[counted]
    kept, excluded = settle_missing(region, missing, region.rows[grid.rows], fields, grid.cell_name)
    excluded = (excluded | grid.structural_zeros[counted])[kept]
    cells = np.nan_to_num(grid.cells[counted][kept])
    grid.rows = grid.rows[kept]
    down = [each.where(grid.rows) for each in down]
    if combinations([each.keys for each in down]) < len(cells):
        _ask_about_repeated_labels(region, grid)
    levels = [[level[column] for column in grid.columns] for level in levels]
    across = column_variables(region, levels, len(fields), labels)
    table = add_up(_variables_of_cells(down, across), cells.ravel(), excluded.ravel())
    table = mark_percentages(table, region, fields)
    return squared(table, region.findings) if has_both_labels else table


def _without_totals(
    region: SheetRegion, fields: list[Field], down: list[Variable], levels: list[list[str]]
) -> tuple[_Grid, Ints]:
    """The grid, and the depth of each row if the rows are an outline."""
    result = region.findings
    cells = region.numbers(fields)
    row_names = [" · ".join(each.labels[each.keys[row]] for each in down) for row in range(len(cells))]
    names = column_names(levels, len(fields))
    row_totals, column_totals = set_aside(cells, [row_names, names], result)
    result.row_roles[region.rows[row_totals.lines]] = Role.TOTAL
    result.row_roles[region.rows[row_totals.outside]] = Role.IGNORED
    region.use([fields[column] for column in np.flatnonzero(column_totals.lines)], Role.TOTAL)
    grid = _Grid(
        fields=fields,
        cells=np.where(cells < 0, np.nan, cells),
        structural_zeros=np.zeros(cells.shape, dtype=bool),
        row_names=row_names,
        column_names=names,
        rows=np.flatnonzero(~row_totals.lines & ~row_totals.outside),
        columns=np.flatnonzero(~column_totals.lines),
    )
    return grid, row_totals.depths


def _names_repeat(grid: _Grid) -> bool:
    return len({grid.row_names[row] for row in grid.rows}) < len(grid.rows)


def _ask_about_repeated_labels(region: SheetRegion, grid: _Grid) -> None:
    """A label that comes again may begin a second table of the same people, who must not be counted twice."""
    seen = set()
    for place, row in enumerate(grid.rows.tolist()):
        name = grid.row_names[row]
        if name in seen:
            last_row = region.rows[grid.rows[place - 1]]
            break
        seen.add(name)
    else:
        return
    if region.reading.layout != AUTO or region.reading.label_columns is not None:
        region.findings.note(f"Rows with the same label, such as “{name}”, are added up.")
        return
    top = min([*region.header, region.rows[0]])
    first_table = f"{address(top, region.fields[0].place)}:{address(last_row, region.fields[-1].place)}"
    remedies = {
        f"Read {first_table}": {"cell_range": first_table},
        "Add them up": {"layout": "crosstab"},
        "Each row is one case": {"layout": "cases"},
    }
    text = f"The label “{name}” comes again in row {region.rows[row] + 1}, so there may be several tables."
    raise Question(f"{text} Choose which range to read, or add up the rows with one label.", "cell_range", remedies)


def _variables_of_cells(down: list[Variable], across: list[Variable]) -> list[Variable]:
    """The category of each cell, row by row. A lone row or column makes no variable."""
    height = len(down[0].keys)
    width = len(across[0].keys)
    variables = []
    if height > 1 or width == 1:
        variables += [replace(each, keys=np.repeat(each.keys, width)) for each in down]
    if width > 1:
        variables += [replace(each, keys=np.tile(each.keys, height)) for each in across]
    if len(variables) == 1 and variables[0].name in (UNNAMED_ROWS, UNNAMED_COLUMNS):
        return [replace(variables[0], name=UNNAMED_CATEGORIES)]
    return variables


def _cut_out_flows(region: SheetRegion, grid: _Grid) -> None:
    """Keep a square table of flows without what is printed around it, and fill in or exclude its diagonal."""
    choice = region.reading.match_labels
    pairs = matches([grid.row_names[row] for row in grid.rows], [grid.column_names[each] for each in grid.columns])
    if choice == "no" or len(pairs) < 2:
        return
    rows = grid.rows[list(pairs)]
    columns = grid.columns[list(pairs.values())]
    other_rows = np.setdiff1d(grid.rows, rows)
    other_columns = np.setdiff1d(grid.columns, columns)
    beside = [grid.row_names[row] for row in other_rows] + [grid.column_names[each] for each in other_columns]
    has_no_diagonal = np.isnan(grid.cells[rows, columns]).all()
    if beside:
        is_most = len(pairs) >= max(3, 0.75 * len(grid.rows), 0.6 * len(grid.columns))
        is_evident = choice == AUTO and is_most and (len(pairs) >= 10 or has_no_diagonal)
        if choice != "shared" and not is_evident:
            return
        text = f"Read as a square table of {len(pairs)} labels."
        text += f" Left out, as they are on one side only: {quoted(beside)}."
        region.findings.note(text, {"Keep them": {"match_labels": "no"}}, doubt=choice == AUTO)
        region.findings.row_roles[region.rows[other_rows]] = Role.IGNORED
        region.use([grid.fields[column] for column in other_columns], Role.IGNORED)
    grid.rows = rows
    grid.columns = columns
    _settle_diagonal(region, grid, other_columns)


def _settle_diagonal(region: SheetRegion, grid: _Grid, other_columns: Ints) -> None:
    diagonal = grid.rows, grid.columns
    stayers = region.named("diagonal_columns")
    if stayers or len(other_columns):
        region.use(stayers or [], Role.VALUE, "diagonal_columns")
    if stayers:
        grid.cells[diagonal] = region.numbers(stayers)[grid.rows].sum(axis=1)
        names = [next(filter(None, field.headings), field.title) for field in stayers]
        region.findings.note(f"The diagonal is the sum of {quoted(names)}.")
    elif np.isnan(grid.cells[diagonal]).all() and region.reading.missing_counts != "zero":
        grid.structural_zeros[diagonal] = True
        before = other_columns[other_columns < grid.columns.min()].tolist()
        remedies = {}
        if before:
            offer = f"Fill it from {quoted([grid.column_names[column] for column in before], 2)}"
            remedies[offer] = {"diagonal_columns": lettered([grid.fields[column] for column in before])}
        region.findings.note("The diagonal holds no counts, so its cells are excluded.", remedies)
