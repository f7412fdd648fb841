"""Long tables: each row is one cell, with its labels and its count."""

import math

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.import_result import Role, counted, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import (
    BLANK,
    Variable,
    axes_of,
    cell_count,
    filled_levels,
    merge_spellings,
    name_each_row_once,
    nearly_fill_grid,
    variable,
)
from relentgui.files.reading.layouts.column_parts import count_column, headed_counts, variables_of
from relentgui.files.reading.layouts.counts import add_up, settle_missing
from relentgui.files.reading.layouts.percentages import mark_percentages
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.square_tables import squared
from relentgui.files.reading.layouts.sums import find_sums
from relentgui.files.reading.layouts.totals import set_aside
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.data.datasets import MOST_AXES, UNNAMED_CATEGORIES, Table


def read_long(region: SheetRegion) -> Table:
    """The table whose cells the rows list. Rows with the same labels add up."""
    result = region.findings
    result.effective_options |= {"count_column": "", "use_columns": ""}
    count = count_column(region)
    if count is None:
        raise Refusal("It has no column of counts. If each row is one case, read it so.", "layout")
    region.use([count], Role.VALUE, "count_column")
    variables = _variables(region, count)
    values = region.numbers([count])[:, 0]
    rows = np.flatnonzero(~_total_rows(region, variables, values))
    variables = merge_spellings([each.where(rows) for each in variables], result, listed=True)

    def cell_name(row: int, column: int) -> str:
        return quoted([each.labels[each.keys[row]] for each in variables])

    missing = ~(values[rows] >= 0)
    kept, excluded = settle_missing(region, missing[:, None], region.rows[rows], [count], cell_name)
    variables = [each.where(kept) for each in variables]
    if unlabelled := [each.name for each in variables if BLANK in each.labels]:
        result.note(f"Rows with no label under {quoted(unlabelled)} make the category {BLANK}.", doubt=True)
    table = add_up(variables, np.where(missing, 0, values[rows])[kept], excluded[kept, 0])
    table = squared(mark_percentages(table, region, [count]), result)
    if _lacks_its_diagonal(table, variables):
        result.note("No row gives a cell of the diagonal, so those cells hold 0.")
    return table


def label_columns(region: SheetRegion, count: Field) -> list[Field]:
    """The columns that tell the cells apart: those of words, and as many of numeric codes as that takes."""
    variables = [field for field in variables_of(region) if field is not count]
    others = variables or [field for field in region.fields if field is not count]
    fields = [field for field in others if not field.numeric]
    if not fields and not region.fields[0].numeric:
        fields = region.fields[:1]
    for field in [field for field in variables if field.numeric] or others:
        if name_each_row_once(fields):
            break
        if field.numeric and (field.categorical or nearly_fill_grid([*fields, field]) or region.is_short):
            fields.append(field)
    fields.sort(key=lambda field: field.place)
    fields = [field for field in fields if field.distinct > 1] or fields[:1]
    for size in range(1, min(len(fields), MOST_AXES)):
        # Columns that follow a complete list of cells can only describe them.
        if cell_count(fields[:size]) == region.height >= 4 and name_each_row_once(fields[:size]):
            return fields[:size]
    return fields


def _variables(region: SheetRegion, count: Field) -> list[Variable]:
    chosen = region.named("use_columns")
    fields = label_columns(region, count) if chosen is None else [field for field in chosen if field is not count]
    region.use(fields, Role.LABEL, "use_columns")
    if not fields:
        raise Refusal("Choose at least one variable.", "use_columns")
    others = [field for field in region.fields if field is not count and field not in fields]
    unused = [field.title for field in others if field.name or not field.counts_rows]
    if unused and chosen is None:
        keep = {"Keep every column": {"layout": "cases", "count_column": count.name}} if count.name else {}
        region.findings.note(f"The counts are taken from “{count.title}”. Not used: {quoted(unused)}.", keep)
    elif len(fields) > 1 and count.name and region.reading.layout == AUTO and not headed_counts(region):
        text = f"“{count.name}” is read as counts, as it is the only number and each row has its own labels."
        region.findings.note(text, {"Each row is one case": {"layout": "cases"}})
    if len(fields) == 1:
        return [variable(fields[0], fields[0].name or UNNAMED_CATEGORIES)]
    names = [field.name or f"Variable {place}" for place, field in enumerate(fields, 1)]
    return list(map(variable, fields, names, filled_levels(fields)))


def _lacks_its_diagonal(table: Table, variables: list[Variable]) -> bool:
    if len(table.axes) != 2 or table.axes[0].labels != table.axes[1].labels or len(table.values) <= 2:
        return False
    down, across = (np.array(each.labels)[each.keys] for each in variables)
    return not (down == across).any()


def _total_rows(region: SheetRegion, variables: list[Variable], values: Floats) -> Bools:
    """The rows that hold totals: single lines such as `Total,,592`, and whole categories such as R's `Sum`."""
    totals = _total_lines(region, variables, values)
    rows = np.flatnonzero(~totals)
    rest = [each.where(rows) for each in variables]
    shape = tuple(len(axis.labels) for axis in axes_of(rest))
    places = np.ravel_multi_index([each.keys for each in rest], shape)
    cells = np.bincount(places, np.clip(values[rows], 0, 1e18), math.prod(shape)).astype(float).reshape(shape)
    categories = set_aside(cells, [each.labels for each in rest], region.findings, printed=False)
    for each, aside in zip(rest, categories, strict=True):
        totals[rows[aside.lines[each.keys]]] = True
    region.findings.row_roles[region.rows[totals]] = Role.TOTAL
    return totals


def _total_lines(region: SheetRegion, variables: list[Variable], values: Floats) -> Bools:
    """The rows with a blank or the word total among their labels, if every one of them adds up."""
    nothing = np.zeros(len(values), dtype=bool)
    marked = nothing.copy()
    for each in variables:
        is_total = [label == BLANK or bool(vocabulary.TOTAL.search(label)) for label in each.labels]
        marked |= np.array(is_total)[each.keys]
    if not marked.any() or region.reading.totals == "keep":
        return nothing
    if len(variables) == 1 and len(variables[0].labels) == len(values) and marked.sum() > 1:
        return nothing
    found = find_sums(values[:, None], np.where(marked, "Total", "").tolist()).found
    if (marked & ~found).any():
        return nothing
    text = f"Set aside as totals: {counted(int(marked.sum()), 'row')}, from row {region.rows[marked][0] + 1}."
    region.findings.note(text, {"Keep them": {"totals": "keep"}})
    return marked
