"""Tables whose columns are variables: a row is one case, or one cell with its count."""

import math
import re
from collections.abc import Sequence

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import EMPTY
from relentgui.files.reading.import_result import Question, Role, counted, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import (
    BLANK,
    Variable,
    axes_of,
    combinations,
    filled_down,
    merge_spellings,
    variable,
)
from relentgui.files.reading.layouts.counts import add_up, mark_percentages, settle_missing, squared
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, lettered
from relentgui.files.reading.layouts.totals import find_sums, set_aside
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.data.datasets import Table

_MOST_CELLS_GUESSED = 2**16


def is_identifier(field: Field) -> bool:
    """Row names, as R and pandas write them, or a column that numbers the cases."""
    if field.headings and not field.name and field.place == 0:
        return field.unique
    return field.unique and bool(vocabulary.INDIVIDUAL.match(field.name))


def variables_of(frame: SheetRegion) -> list[Field]:
    """The columns that can be variables, without identifiers and without remarks on a few rows."""
    fields = [field for field in frame.fields if field.distinct and not is_identifier(field)]
    fields = [field for field in fields if field.name or field.distinct > 1 or field.numeric or not field.headings]
    full = [field.place for field in fields if field.numeric or field.kinds[EMPTY] <= len(field.cells) / 2]
    last = min((field.place for field in fields if field.numeric), default=max(full, default=math.inf))
    return [field for field in fields if field.place in full or field.place < last] or frame.fields


def count_column(frame: SheetRegion) -> Field | None:
    """The column that was chosen, or else the one most likely to hold counts."""
    if chosen := frame.named("count_column"):
        return chosen[0]
    numeric = [field for field in variables_of(frame) if field.numeric]
    for words in (vocabulary.COUNT, vocabulary.MAYBE_COUNT):
        if named := [field for field in numeric if words.match(field.name)]:
            return named[-1] if words is vocabulary.MAYBE_COUNT else named[0]
    return next(reversed(measures(frame) or numeric), None)


def measures(frame: SheetRegion) -> list[Field]:
    """The numeric columns, but for margins, which one label fixes, and for fractions beside whole numbers."""
    fields = variables_of(frame)
    numeric, labels = [f for f in fields if f.numeric], [f for f in fields if not f.numeric and f.categorical]
    if len(labels) > 1 and len(frame.rows) > 8 and len(numeric) <= 20:
        numeric = [f for f in numeric if all(combinations([by.cells, f.cells]) > by.distinct for by in labels)]
    return [field for field in numeric if field.whole] or numeric


def read_cases(frame: SheetRegion) -> Table:
    findings, fields = frame.findings, frame.named("use_columns")
    findings.effective_options["use_columns"] = ""
    if fields is None:
        candidates = variables_of(frame)
        fields, cells = [], 1
        varying = [field for field in candidates if field.categorical and field.distinct > 1]
        if frame.reading.layout == AUTO:
            _check_for_counts(varying or candidates[:2])
        for field in [field for field in varying if not field.unique] or varying or candidates[:2]:
            if len(fields) < 2 or cells * field.distinct <= _MOST_CELLS_GUESSED:
                fields.append(field)
                cells *= field.distinct
        if left := [f for f in candidates if f not in fields and (f.numeric or not f.unique)]:
            offer = {
                f"“{field.title}” holds counts": {"layout": "long", "count_column": lettered([field])}
                for field in left[-1:]
                if field.numeric
            }
            text = f"Each row is counted as one case. Not used as variables: {quoted([f.title for f in left])}."
            findings.note(text, offer, doubt=True)
        elif (
            len(fields) > 1 and [field for field in fields if field.numeric] == fields[-1:] and fields[-1].distinct > 2
        ):
            text = f"Each row is counted as one case, with “{fields[-1].title}” as a variable."
            findings.note(text, {"It holds counts": {"layout": "long"}}, doubt=True)
        elif len(fields) > 1 and all(field.unique for field in fields):
            findings.note("No value comes twice, and each row is counted as one case. Are there counts?", doubt=True)
    _use_variables(frame, fields)
    complete = np.all([field.cells > 0 for field in fields], axis=0)
    if not complete.any():
        raise Refusal("Every row has a blank in one of the variables. Choose fewer.", "use_columns")
    if not complete.all():
        findings.row_roles[frame.rows[~complete]] = Role.IGNORED
        first = frame.rows[~complete][0] + 1
        findings.note(f"Left out: {counted(int((~complete).sum()), 'case')} with a blank, starting at row {first}.")
    variables = []
    for place, field in enumerate(fields):
        findings.progress(0.9 + 0.1 * place / len(fields))
        variables.append(variable(field, field.name or f"Variable {place + 1}", field.cells[complete]))
    return squared(add_up(merge_spellings(variables, findings)), findings)


def _check_for_counts(fields: list[Field]) -> None:
    """Labels that never repeat, beside cells with digits in them, are a table whose numbers were not understood."""
    if len(fields) > 1 and fields[0].unique and not fields[-1].numeric:
        cells = fields[-1].sheet.texts(fields[-1].cells[:50])
        if all(re.match(r"\W*\d[\d\W]*$", cell) for cell in cells):
            text = f"“{fields[-1].title}” holds cells such as “{cells[0]}”, which are not plain numbers."
            remedies = {"Each row is one case": {"layout": "cases"}}
            raise Question(f"{text} Correct them, or count each row as one case.", "layout", remedies)


def _use_variables(frame: SheetRegion, fields: Sequence[Field]) -> None:
    frame.use(fields, Role.LABEL, "use_columns")
    if not fields:
        raise Refusal("Choose at least one variable.", "use_columns")


def read_long(frame: SheetRegion) -> Table:
    findings = frame.findings
    findings.effective_options |= {"count_column": "", "use_columns": ""}
    count = count_column(frame)
    if count is None:
        raise Refusal("It has no column of counts. If each row is one case, read it so.", "layout")
    frame.use([count], Role.VALUE, "count_column")
    chosen = frame.named("use_columns")
    fields = _keys(frame, count) if chosen is None else [field for field in chosen if field is not count]
    _use_variables(frame, fields)
    values = frame.numbers([count])[:, 0]
    variables = []
    for place, field in enumerate(fields):
        cells = filled_down(field.cells) if field is not fields[-1] else field.cells
        variables.append(
            variable(field, field.name or ("Category" if len(fields) == 1 else f"Variable {place + 1}"), cells)
        )
    rows = np.flatnonzero(~_totals(frame, variables, values))
    variables = merge_spellings([each.where(rows) for each in variables], findings, listed=True)

    def name(row: int, column: int) -> str:
        return quoted([each.labels[each.keys[row]] for each in variables])

    missing = ~(values[rows] >= 0)
    kept, excluded = settle_missing(frame, missing[:, None], frame.rows[rows], [count], name)
    variables = [each.where(kept) for each in variables]
    if unlabelled := [each.name for each in variables if BLANK in each.labels]:
        findings.note(f"Rows with no label under {quoted(unlabelled)} make the category {BLANK}.", doubt=True)
    guessed = frame.reading.layout == AUTO and not frame.reading.count_column
    if guessed and vocabulary.WEIGHT.match(count.name) and 2 * combinations([v.keys for v in variables]) < len(rows):
        text = f"Each row counts as many times as its “{count.name}” says."
        findings.note(text, {"Count each row once": {"layout": "cases"}}, doubt=bool(np.nanmedian(values) > 10))
    table = add_up(variables, np.where(missing, 0, values[rows])[kept], excluded[kept, 0])
    table = squared(mark_percentages(table, frame, [count]), findings)
    if len(table.axes) == 2 and table.axes[0].labels == table.axes[1].labels and len(table.values) > 2:
        down, across = (np.array(each.labels)[each.keys] for each in variables)
        if not (down == across).any():
            findings.note("No row gives a cell of the diagonal, so those cells hold 0.")
    return table


def _keys(frame: SheetRegion, count: Field) -> list[Field]:
    """The variables of a table that lists its cells."""
    others = [field for field in variables_of(frame) if field is not count]
    others = others or [field for field in frame.fields if field is not count]
    fields = [field for field in others if not field.numeric]
    height = len(frame.rows)
    for field in others:
        identified = bool(fields) and combinations([filled_down(f.cells) for f in fields]) == height
        if field.numeric and not identified and (field.categorical or not fields or height <= 12):
            fields.append(field)
    fields.sort(key=lambda field: field.place)
    fields = [field for field in fields if field.distinct > 1] or fields[:1]
    for size in range(1, min(len(fields), 8)):
        # Columns that follow a complete list of cells can only describe them.
        complete = math.prod(field.distinct for field in fields[:size]) == height >= 4
        if complete and combinations([field.cells for field in fields[:size]]) == height:
            fields = fields[:size]
            break
    if left := [field for field in others if field not in fields and field.distinct > 1]:
        text = f"The counts are taken from “{count.title}”. Not used: {quoted([field.title for field in left])}."
        frame.findings.note(text, doubt=not vocabulary.COUNT.match(count.name))
    return fields


def _totals(frame: SheetRegion, variables: list[Variable], values: Floats) -> Bools:
    """The rows that hold totals: single lines such as `Total,,592`, and whole categories such as R's `Sum`."""
    findings = frame.findings
    totals = np.zeros(len(values), dtype=bool)
    marks = [[x == BLANK or bool(vocabulary.TOTAL.search(x)) for x in each.labels] for each in variables]
    marked = np.array([np.array(mark)[each.keys] for mark, each in zip(marks, variables, strict=True)])
    repeated = combinations([each.keys for each in variables]) < len(values)
    if marked.any() and findings.reading.totals != "keep" and (len(variables) > 1 or repeated or marked.sum() == 1):
        labels = np.where(marked.any(axis=0), "Total", "").tolist()
        totals = find_sums(values[:, None], labels).found & marked.any(axis=0)
        if (marked.any(axis=0) & ~totals).any():
            totals[:] = False
        elif totals.any():
            text = f"Set aside as totals: {counted(int(totals.sum()), 'row')}, from row {frame.rows[totals][0] + 1}."
            findings.note(text, {"Keep them": {"totals": "keep"}})
    rows = np.flatnonzero(~totals)
    rest = [each.where(rows) for each in variables]
    shape = tuple(len(axis.labels) for axis in axes_of(rest))
    places = np.ravel_multi_index([each.keys for each in rest], shape)
    cells = np.bincount(places, np.clip(values[rows], 0, 1e18), math.prod(shape)).astype(float).reshape(shape)
    for each, (found, _) in zip(rest, set_aside(cells, [v.labels for v in rest], findings, False), strict=True):
        totals[rows[found[each.keys]]] = True
    findings.row_roles[frame.rows[totals]] = Role.TOTAL
    return totals
