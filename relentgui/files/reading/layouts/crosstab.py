"""Cross-tables: labels down the side, headings across the top, and counts in between."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, WORD
from relentgui.files.reading.import_result import Role, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import (
    BLANK,
    Variable,
    combinations,
    distinct_names,
    filled_down,
    variable,
)
from relentgui.files.reading.layouts.counts import add_up, mark_percentages, matches, settle_missing, squared
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, lettered
from relentgui.files.reading.layouts.totals import set_aside
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import Table


def read_crosstab(frame: SheetRegion) -> Table:
    findings = frame.findings
    stubs, fields = _sides(frame)
    frame.use(stubs, Role.LABEL)
    frame.use(fields, Role.VALUE)
    cells = frame.numbers(fields)
    down = _row_variables(frame, stubs)
    row_names = [" · ".join(each.labels[each.keys[row]] for each in down) for row in range(len(cells))]
    levels = _levels(fields)
    column_names = _column_names(levels, len(fields))
    (row_totals, rows_outside), (column_totals, _) = set_aside(cells, [row_names, column_names], findings)
    findings.row_roles[frame.rows[row_totals]] = Role.TOTAL
    findings.row_roles[frame.rows[rows_outside]] = Role.IGNORED
    frame.use([field for field, total in zip(fields, column_totals, strict=True) if total], Role.TOTAL)
    rows: Ints = np.flatnonzero(~row_totals & ~rows_outside)
    columns: Ints = np.flatnonzero(~column_totals)
    cells = np.where(cells < 0, np.nan, cells)
    structural = np.zeros(cells.shape, dtype=bool)
    if len(down) == 1 and stubs and len(frame.header):
        rows, columns = _square_part(frame, cells, structural, (rows, columns), (row_names, column_names), fields)
    fields, cells, structural = [fields[j] for j in columns], cells[rows][:, columns], structural[rows][:, columns]

    def name(row: int, column: int) -> str:
        return quoted([row_names[rows[row]], column_names[columns[column]]][: 1 + (len(columns) > 1)])

    kept, excluded = settle_missing(frame, np.isnan(cells) & ~structural, frame.rows[rows], fields, name)
    down, cells, excluded = [each.where(rows[kept]) for each in down], cells[kept], (excluded | structural)[kept]
    if combinations([each.keys for each in down]) < len(cells):
        twice = [label for label, n in Counter(row_names[row] for row in rows[kept]).items() if n > 1]
        findings.note(f"Rows with the same label are added up: {quoted(twice)}.", doubt=True)
    across = _column_variables(frame, [[level[j] for j in columns] for level in levels], fields, stubs)
    height, width = cells.shape
    variables = [Variable(v.name, v.labels, np.repeat(v.keys, width)) for v in down if height > 1 or width == 1]
    variables += [Variable(v.name, v.labels, np.tile(v.keys, height)) for v in across if width > 1]
    if len(variables) == 1 and variables[0].name in ("Row", "Column"):
        variables = [Variable("Category", variables[0].labels, variables[0].keys)]
    table = mark_percentages(add_up(variables, np.nan_to_num(cells).ravel(), excluded.ravel()), frame, fields)
    return squared(table, findings) if stubs and len(frame.header) else table


def labels_rows(frame: SheetRegion) -> bool:
    """Whether a first column of numbers holds labels, such as years, doses or `0, 1, 2, 3+`."""
    first = frame.fields[0]
    if len(frame.fields) == 1 or first.kinds[EMPTY] > 1:
        return False
    if first.kinds[WORD] or (first.kinds[MARK] and not frame.sheet.kinds[first.cells[1:-1]].max(initial=1) > NUMBER):
        return True
    if any(re.fullmatch(r"0\d+", text) for text in frame.sheet.texts(first.cells[:50])):
        return True
    if not len(frame.header):
        return first.counts_rows and len(first.cells) > 3 and not (np.diff(frame.fields[1].rough) == 1).all()
    if first.distinct + first.kinds[EMPTY] < len(first.cells):
        return False
    named = any(words.match(first.name) for words in (vocabulary.TIME, vocabulary.CATEGORY, vocabulary.INDIVIDUAL))
    steps = np.diff(first.rough)
    scale = len(steps) >= 2 and (steps == 1).all()
    others_are_numbers = all(field.name[:1].isdigit() for field in frame.fields[1:]) and not first.name[:1].isdigit()
    return bool(not first.name or named or scale or others_are_numbers)


def _sides(frame: SheetRegion) -> tuple[list[Field], list[Field]]:
    """The columns of labels, and those of counts."""
    findings, chosen = frame.findings, frame.reading.label_columns
    findings.effective_options["label_columns"] = ""
    if chosen is not None:
        stubs = frame.fields[:chosen]
    else:
        stubs = [field for field in frame.fields if not field.numeric]
        first = frame.fields[0]
        if first.numeric and (not stubs or first.kinds[WORD]) and labels_rows(frame):
            stubs = [first, *stubs]
            if first.name and not first.kinds[WORD] and not vocabulary.TIME.match(first.name):
                text = f"The numbers under “{first.name}” are read as labels."
                findings.note(text, {"They are counts": {"label_columns": "0"}})
        elif not stubs and first.name and min(len(frame.fields), len(first.cells)) > 2:
            text = f"The numbers under “{first.name}” are read as counts."
            rising = bool((np.diff(first.rough) > 0).all())
            findings.note(text, {"They are labels": {"label_columns": "1"}}, doubt=rising)
    fields = [field for field in frame.fields if field.numeric and field not in stubs]
    if chosen is None:
        if len(fields) > 1 and stubs and fields[0].place < stubs[0].place and _numbers_rows(frame):
            fields = fields[1:]
        stubs = [field for field in stubs if not _names_the_numbers(field)] or stubs
        leading = [field for field in stubs if fields and field.place < fields[0].place]
        stubs = leading or [field for field in stubs if field.kinds[EMPTY] < len(field.cells) / 2]
        if len(stubs) > 1 and len(frame.rows) > 3 and (own := [f for f in stubs if f.unique]):
            stubs = own[-1:]
    if not fields:
        raise Refusal("It has no column of counts. If each row is one case, read it so.", "layout")
    findings.effective_options["label_columns"] = str(len(stubs))
    derived = [field for field in fields if _is_derived(field) or _is_model(field, fields)]
    if len(derived) < len(fields):
        fields = [field for field in fields if field not in derived]
    unused = [f for f in frame.fields if f not in stubs and f not in fields and f.name]
    if unused := [f for f in unused if not any(f.name == stub.name for stub in stubs)]:
        names = (next(filter(None, reversed(field.headings))) for field in unused)
        findings.note(f"Left out, as they are not counts: the columns {quoted(list(dict.fromkeys(names)))}.")
    return stubs, fields


def _numbers_rows(frame: SheetRegion) -> bool:
    """Whether the first column, before one of names, holds serial numbers or codes."""
    first = frame.fields[0]
    return first.counts_rows or (bool(first.name) and labels_rows(frame))


def _names_the_numbers(field: Field) -> bool:
    """SPSS writes Count beside each row."""
    return field.distinct == 1 and bool(vocabulary.COUNT.match(field.sheet.words[field.cells[0]]))


def _is_model(field: Field, fields: list[Field]) -> bool:
    """Whether it is the one column of fractions beside one of counts, and adds up to their total or to 1."""
    if len(fields) != 2 or field is not fields[1] or field.whole or not fields[0].whole or not field.name:
        return False
    with np.errstate(over="ignore"):
        return bool(np.isclose(field.rough.sum(), [1, fields[0].rough.sum()], rtol=0.002).any())


def _is_derived(field: Field) -> bool:
    headings = [heading for heading in field.headings if heading]
    # A class such as 10-20% is a label.
    if headings and vocabulary.SHARE.search(headings[-1]) and not re.search(r"\d ?(%|per)", headings[-1]):
        return True
    in_percent = any(text.endswith("%") for text in field.sheet.texts(field.cells[:5]))
    # SE is also Sweden, and the south-east.
    is_error = not field.whole and "se" in map(str.casefold, headings)
    return in_percent or is_error or any(map(vocabulary.DERIVED.match, headings))


def _row_variables(frame: SheetRegion, stubs: list[Field]) -> list[Variable]:
    if not stubs:
        return [Variable("Row", [str(row + 1) for row in range(len(frame.rows))], np.arange(len(frame.rows)))]
    if len(stubs) == 2 and (named := _variable_beside(stubs)):
        above, own = (field.cells for field in stubs)
        return [variable(stubs[1], named, np.where(own > 0, own, above))]
    if len(stubs) == 1:
        return [variable(stubs[0], frame.stub or _corner(frame, stubs)[0] or "Row")]
    outer = [variable(field, field.title, filled_down(field.cells)) for field in stubs[:-1]]
    return [*outer, variable(stubs[-1], stubs[-1].title)]


def _variable_beside(stubs: list[Field]) -> str:
    """SPSS prints the name of the row variable once, to the left of its labels, and Total under that name."""
    outer, inner = stubs
    names = set(outer.sheet.texts(outer.cells[inner.cells > 0])) - {""}
    return names.pop() if len(names) == 1 and not (outer.name or inner.name) else ""


def _corner(frame: SheetRegion, stubs: list[Field]) -> tuple[str, str]:
    """The names of the row and column variables, from a corner such as `Hair \\ Eye`."""
    name = stubs[0].name if len(stubs) == 1 else ""
    rows, _, columns = name.partition("\\")
    return rows.strip(), name if frame.stub else columns.strip()


def _levels(fields: Sequence[Field]) -> list[list[str]]:
    """The header's rows over these columns. A heading of a group spans the blanks to its right."""
    levels = [list(level) for level in zip(*(field.headings for field in fields), strict=True)]
    for depth, level in enumerate(levels[:-1]):
        for place in range(1, len(level)):
            if not level[place] and all(upper[place] == upper[place - 1] for upper in levels[:depth]):
                level[place] = level[place - 1]
    return levels


def _varying(levels: list[list[str]]) -> list[list[str]]:
    return [level for level in levels if len(set(level)) > 1] or levels[-1:]


def _column_names(levels: list[list[str]], count: int) -> list[str]:
    """The lowest heading of each column, with those above it where that is not enough."""
    levels = _varying(levels)
    if whole := [level for level in levels if all(level) and len(set(level)) == count]:
        return whole[-1]
    paths = [[level[place] for level in levels if level[place]] for place in range(count)]
    lowest = Counter(path[-1] for path in paths if path)
    unnamed = [BLANK if any(paths) else str(place + 1) for place in range(count)]
    names = [p[-1] if p and lowest[p[-1]] == 1 else " · ".join(p) or own for p, own in zip(paths, unnamed, strict=True)]
    return distinct_names(names)


def _column_variables(
    frame: SheetRegion, levels: list[list[str]], fields: list[Field], stubs: list[Field]
) -> list[Variable]:
    """Header rows that cross each other in full are axes of their own."""
    varying, count = _varying(levels), len(fields)
    crossed = math.prod(len(set(level)) for level in varying) == count == len(set(zip(*varying, strict=True)))
    if len(varying) > 1 and crossed and all(map(all, varying)):
        labels = [list(dict.fromkeys(level)) for level in varying]
        keys = [np.array([own.index(x) for x in level]) for own, level in zip(labels, varying, strict=True)]
        return [Variable(f"Column {i + 1}", *pair) for i, pair in enumerate(zip(labels, keys, strict=True))]
    spanning = [level[0] for level in levels[:-1] if level[0] and len(set(level)) == 1]
    name = _corner(frame, stubs)[1] or next(reversed(spanning), "Column")
    return [Variable(name, _column_names(levels, count), np.arange(count))]


def _square_part(
    frame: SheetRegion,
    cells: Floats,
    structural: Bools,
    places: tuple[Ints, Ints],
    names: tuple[list[str], list[str]],
    fields: list[Field],
) -> tuple[Ints, Ints]:
    """The rows and columns of a table of flows, without what is printed around it. Fills in or marks its diagonal."""
    findings, choice, (rows, columns) = frame.findings, frame.reading.match_labels, places
    pairs = matches([names[0][i] for i in rows], [names[1][j] for j in columns])
    down, across = rows[list(pairs)], columns[list(pairs.values())]
    if choice == "no" or len(pairs) < 2:
        return places
    extra = [j for j in columns.tolist() if j not in set(across.tolist())]
    beside = [names[0][i] for i in np.setdiff1d(rows, down)] + [names[1][j] for j in extra]
    if beside and choice != "shared":
        if choice != AUTO or len(pairs) < max(3, 0.75 * len(rows), 0.6 * len(columns)):
            return places
        if len(pairs) < 10 and not np.isnan(cells[down, across]).all():
            return places
    if beside:
        text = (
            f"Read as a square table of {len(pairs)} labels. Left out, as they are on one side only: {quoted(beside)}."
        )
        findings.note(text, {"Keep them": {"match_labels": "no"}}, doubt=choice == AUTO)
        findings.row_roles[frame.rows[np.setdiff1d(rows, down)]] = Role.IGNORED
        frame.use([fields[j] for j in extra], Role.IGNORED)
    stayers = frame.named("diagonal_columns")
    if stayers or extra:
        frame.use(stayers or [], Role.VALUE, "diagonal_columns")
    if stayers:
        cells[down, across] = frame.numbers(stayers)[down].sum(axis=1)
        findings.note(f"The diagonal is the sum of {quoted([next(filter(None, f.headings)) for f in stayers])}.")
    elif np.isnan(cells[down, across]).all() and frame.reading.missing_counts != "zero":
        structural[down, across] = True
        before = [j for j in extra if j < across.min()]
        offer = {f"Fill it from {quoted([names[1][j] for j in before], 2)}": {
            "diagonal_columns": lettered([fields[j] for j in before])
        }}  # fmt: skip
        findings.note("The diagonal holds no counts, so its cells are excluded.", offer if before else None)
    return down, across
