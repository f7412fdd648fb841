"""Finds the header and the body among a sheet's titles, footnotes and empty rows, and says what it sets aside."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address, parse_columns, parse_range, parse_rows, spans
from relentgui.files.reading.formats.numerals import NUMBER
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.import_result import ImportResult, quoted
from relentgui.files.reading.layouts.sheet_lines import EDGE, SheetLines
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.files.reading.layouts.table_bounds import Bounds, table_bounds
from relentgui.files.reading.options import Reading
from relentgui.maths.arrays import Ints

_OPTIONS = ("cell_range", "header_rows", "skip_rows", "skip_columns", "fill_cells")
_SEARCHED_FOR_HEADINGS = 30


def find_region(result: ImportResult) -> SheetRegion:
    """The table on the result's sheet."""
    sheet = result.sheet
    assert sheet
    result.effective_options |= dict.fromkeys(_OPTIONS, "")
    lines = SheetLines(sheet, *_chosen(sheet, result.reading))
    bounds = _bounds(lines, result)
    top, start, end = bounds
    listed: Ints = np.arange(start, end)
    stub = ""
    if result.reading.header_rows is None and top < start < end - 1 and lines.names_the_rows(start):
        stub = lines.opening(start)
        listed = listed[1:]
    listed = _without_repeated_headers(lines, bounds, listed)
    body = _without_shares(lines, listed, result)
    if not len(body):
        raise Refusal("It has headings, and no data under them.", "header_rows")
    is_aside = np.ones(len(lines.rows), dtype=bool)
    is_aside[top:start] = False
    is_aside[listed] = False
    aside = np.flatnonzero(is_aside)
    _note_lines_aside(lines, bounds, aside, result)
    used = lines.columns[lines.codes[top:end].any(axis=0)]
    corners = address(lines.rows[top], used[0]), address(lines.rows[end - 1], used[-1])
    result.effective_options |= {"header_rows": str(start - top), "cell_range": ":".join(corners)}
    caption = " ".join(word for line in aside[:EDGE] if line < start for word in sheet.texts(lines.codes[line]))
    return SheetRegion(result, lines.rows[top:start], lines.rows[body], used, caption, stub)


def _bounds(lines: SheetLines, result: ImportResult) -> Bounds:
    bounds = table_bounds(lines, result)
    header_rows = result.reading.header_rows
    if header_rows is None:
        return bounds
    if result.reading.cell_range.strip():
        bounds = Bounds(0, 0, len(lines.rows))
    return bounds._replace(start=min(bounds.top + header_rows, bounds.end))


def _without_repeated_headers(lines: SheetLines, bounds: Bounds, body: Ints) -> Ints:
    if lines.width == 1:
        return body
    for header_line in lines.codes[bounds.top : bounds.start]:
        alike = body[lines.codes[body, 0] == header_line[0]]
        repeats = alike[(lines.codes[alike] == header_line).all(axis=1)]
        if not lines.numeric.any():
            repeats = repeats[lines.heading[repeats]]
        body = np.delete(body, np.searchsorted(body, repeats))
    return body


def _note_lines_aside(lines: SheetLines, bounds: Bounds, aside: Ints, result: ImportResult) -> None:
    if not len(aside):
        return
    rows = spans(lines.rows[aside].tolist())[:60]
    first = quoted([lines.opening(int(aside[0]))])
    if len(aside) == 1:
        text = f"Set aside as titles or notes: row {rows} ({first})."
    else:
        text = f"Set aside as titles or notes: rows {rows} ({first}, …)."
    beside = np.intersect1d(aside, [bounds.start - 1, bounds.end]).tolist()
    result.note(text, doubt=any(lines.may_lack_a_count(line, bounds.start) for line in beside))


def _without_shares(lines: SheetLines, body: Ints, result: ImportResult) -> Ints:
    """SPSS, and many papers, print a row of percentages or of expected counts under each row of counts."""
    if len(body) > EDGE or lines.numeric.sum() < 2 or result.reading.percentages == "yes":
        return body
    derived = np.array([_holds_shares(lines, line) for line in body.tolist()], dtype=bool)
    if not derived.any() or derived[0]:
        return body
    noun = "row" if derived.sum() == 1 else "rows"
    result.note(f"Left out, as they are not counts: {noun} {spans(lines.rows[body[derived]].tolist())[:60]}.")
    return body[~derived]


def _holds_shares(lines: SheetLines, line: int) -> bool:
    cells = lines.sheet.texts(lines.codes[line][lines.numeric & (lines.kinds[line] == NUMBER)])
    labels = lines.sheet.texts(lines.codes[line][~lines.numeric])
    is_named = any(text.startswith("%") or text.casefold() == "expected count" for text in labels)
    return is_named or (len(cells) > 1 and all(cell.endswith("%") for cell in cells))


def _chosen(sheet: Sheet, reading: Reading) -> tuple[Ints, Ints]:
    """The rows and columns that the user has not left out."""
    height, width = sheet.codes.shape
    rows = np.zeros(height, dtype=bool)
    columns = np.zeros(width, dtype=bool)
    down, across = parse_range(reading.cell_range)
    rows[down] = True
    columns[across] = True
    rows[parse_rows(reading.skip_rows, height)] = False
    for item in filter(str.strip, reading.skip_columns.split(",")):
        columns[_columns_called(item, sheet)] = False
    return np.flatnonzero(rows), np.flatnonzero(columns)


def _columns_called(item: str, sheet: Sheet) -> list[int]:
    """Capitals are taken for letters if they can be, and anything else for a heading if a cell near the top has it."""
    width = sheet.codes.shape[1]
    top = sheet.codes[:_SEARCHED_FOR_HEADINGS]
    heading = item.strip().casefold()
    headed = [column for column in range(width) if heading in map(str.casefold, sheet.texts(top[:, column]))]
    if headed and not item.isupper():
        return headed
    try:
        return parse_columns(item, width, {}, "skip_columns")
    except Refusal:
        if headed:
            return headed
        raise
