"""The lines at which a table's header begins, its body begins and its body ends."""

from typing import NamedTuple

import numpy as np

from relentgui.files.reading.formats.numerals import EMPTY, NUMBER, WORD
from relentgui.files.reading.import_result import ImportResult, Question
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.sections import main_section
from relentgui.files.reading.layouts.sheet_lines import SheetLines, repeats_its_values
from relentgui.maths.arrays import Floats, Ints

_MOST_HEADER_ROWS = 4
_SAMPLE = 5000


class Bounds(NamedTuple):
    """The header is the lines `top:start`, and the body `start:end`."""

    top: int
    start: int
    end: int


def table_bounds(lines: SheetLines, result: ImportResult) -> Bounds:
    """The bounds of the main table of a sheet."""
    if not lines.data.any():
        wide = np.flatnonzero(lines.wide).tolist()
        has_header = lines.width > 1 or len(lines.rows) == 1
        return Bounds(wide[0], wide[0] + 1 if has_header else wide[0], _end(lines, wide[-1], len(lines.rows)))
    low, high = main_section(lines, result)
    data = low + np.flatnonzero(lines.data[low:high])
    first = int(data[0])
    above = [line for line in range(low, first) if lines.heading[line]]
    while len(above) > 1 and _is_faulty_data(lines, above[-1], above[-2]):
        above.pop()
    lowest = above[-1] if above else None
    if len(data) > 1 and _numbers_head_the_columns(lines, first, data[1:], lowest, result):
        lowest = first
    end = _without_summaries(lines, first, _end(lines, int(data[-1]), high))
    if lowest is None:
        return _without_headings(lines, low, first, end)
    top = lowest
    while top > max(0, lowest + 1 - _MOST_HEADER_ROWS) and not lines.after_gap[top] and _is_level(lines, top - 1):
        top -= 1
    start = lowest + 1
    while start - top < _MOST_HEADER_ROWS and _continues_the_header(lines, start, end):
        start += 1
    return Bounds(top, start, end)


def _without_headings(lines: SheetLines, low: int, first: int, end: int) -> Bounds:
    while first > low and lines.wide[first - 1] and not (lines.after_gap[first] or lines.note[first - 1]):
        first -= 1
    has_no_number = lines.numeric.sum() > 1 and not (lines.kinds[first, lines.numeric] == NUMBER).any()
    return Bounds(first, first + 1 if has_no_number else first, end)


def _is_level(lines: SheetLines, line: int) -> bool:
    return bool(lines.kinds[line, 1:].any()) and not lines.note[line] and lines.width > 1


def _continues_the_header(lines: SheetLines, line: int, end: int) -> bool:
    """Whether a line has no number, and none of the answers that the columns under it repeat."""
    if lines.width == 1 or line + 1 >= end or (lines.kinds[line] == NUMBER).any():
        return False
    worded = lines.kinds[line] == WORD
    below = lines.codes[line + 1 : min(end, line + _SAMPLE), worded]
    if (below == lines.codes[line, worded]).any():
        return False
    if any(map(vocabulary.PLACEHOLDER.match, lines.sheet.texts(lines.codes[line]))):
        return True
    return bool(lines.numeric.any()) and len(below) >= 10 and sum(map(repeats_its_values, below.T)) > 1


def _is_faulty_data(lines: SheetLines, line: int, previous: int) -> bool:
    """Whether a line that looks like a heading is rather the first of the data, with a word for its number."""
    headings = set(lines.codes[previous].tolist()) - {0}
    needed = lines.width if lines.codes[previous, 0] else lines.width - 1
    if len(headings) < needed or lines.after_gap[line] or lines.filled[line] < lines.width:
        return False
    if _heads_times(lines, line):
        return False
    if not lines.numeric.any():
        if lines.width == 1:
            return " " not in lines.opening(previous)
        return not all(text.endswith("?") or text.count(" ") > 2 for text in lines.sheet.texts(lines.codes[line]))
    texts = lines.sheet.texts(lines.codes[line, lines.numeric & (lines.kinds[line] == WORD)])
    if not texts or _names_numbers(texts[0]) or _continues_the_header(lines, line, len(lines.rows)):
        return False
    is_one_mark = len(set(texts)) == 1 == len(texts[0]) and lines.kinds[line, 0] == WORD
    return bool(len(texts) == 1 or is_one_mark) and (lines.width > 1 or any(map(str.isdigit, texts[0])))


def _heads_times(lines: SheetLines, line: int) -> bool:
    """Whether a line opens with a word such as date, above a cell that could be one."""
    if line + 1 == len(lines.rows) or not vocabulary.TIME.match(lines.opening(line)):
        return False
    return any(map(str.isdigit, lines.opening(line + 1)))


def _names_numbers(text: str) -> bool:
    is_unit = text[0] in "(["
    return is_unit or any(words.match(text) for words in (vocabulary.COUNT, vocabulary.WEIGHT, vocabulary.MAYBE_COUNT))


def _numbers_head_the_columns(
    lines: SheetLines, line: int, rest: Ints, above: int | None, result: ImportResult
) -> bool:
    """Whether a first line of numbers holds labels, such as years. `above` is the lowest heading over it."""
    if not lines.numeric.any() or lines.width == 1:
        return False
    values = _numbers(lines, lines.codes[line, 1:])
    following = _numbers(lines, lines.codes[rest[:20], 1:].ravel())
    years = _are_years(values, following)
    corner = lines.kinds[line, 0]
    side = lines.kinds[rest[:20], 0]
    is_cornerless = bool(corner == EMPTY and side[0] != EMPTY)
    if above == line - 1 and not lines.after_gap[line] and lines.kinds[above, 1:][lines.numeric[1:]].all():
        return years and is_cornerless
    if above is not None and lines.filled[above] >= lines.width and not years and not is_cornerless:
        return False
    if is_cornerless or (corner == WORD and (side == NUMBER).all()) or (years and len(values) > 1):
        return True
    is_labelled = corner == WORD and len(values) >= lines.width - 2
    heads = bool(is_labelled and (years or _is_scale(values, lines.opening(line))))
    heads = heads or (len(rest) == 1 and _are_faces(lines.opening(line), values, following))
    if result.reading.header_rows is None:
        row = lines.rows[line] + 1
        if heads:
            text = f"The numbers of row {row} are read as headings."
            result.note(text, {"They are counts": {"header_rows": "0"}})
        elif corner == WORD and above is None and _rise_evenly(values) and (len(values) > 2 or list(values) == [1, 2]):
            _ask_whether_headings(row, result)
    return heads


def _ask_whether_headings(row: int, result: ImportResult) -> None:
    """Whoever types counts sees the table as it is read, and has no buttons to answer with."""
    as_headings = {"They are headings": {"header_rows": "1"}}
    if not result.source.is_typed:
        text = f"The numbers of row {row} rise evenly. Are they headings, or counts?"
        raise Question(text, "header_rows", as_headings | {"They are counts": {"header_rows": "0"}})
    result.note(f"The numbers of row {row} are read as counts.", as_headings, doubt=True)


def _numbers(lines: SheetLines, codes: Ints) -> Floats:
    values = np.fmax(*lines.sheet.values[codes].T)
    return values[~np.isnan(values)]


def _rise_evenly(values: Floats) -> bool:
    steps = np.diff(values)
    return bool(len(steps) > 0 and steps[0] > 0 and (steps == steps[0]).all())


def _is_scale(values: Floats, corner: str) -> bool:
    """Whether they run 0, 1, … or 1, 2, 3, …, or rise evenly after a heading such as dose."""
    if not _rise_evenly(values):
        return False
    return list(values[:2]) == [0, 1] or list(values[:3]) == [1, 2, 3] or bool(vocabulary.CATEGORY.match(corner))


def _are_faces(first: str, values: Floats, counts: Floats) -> bool:
    """Whether a line runs 1, 2, 3, 4, … over one line of counts."""
    is_run = len(values) > 2 and _rise_evenly(values) and (first, *values[:2]) in (("0", 1, 2), ("1", 2, 3))
    return is_run and not (np.diff(counts) == 1).all()


def _are_years(values: Floats, following: Floats) -> bool:
    """Whether they are years in order, and stand out from the numbers that follow or are evenly spaced."""
    steps = np.diff(values)
    in_range = len(values) > 0 and ((values >= 1800) & (values <= 2100) & (values % 1 == 0)).all()
    in_order = (steps > 0).all() or (steps < 0).all()
    stand_out = 2 * np.count_nonzero((following >= 1800) & (following <= 2100)) < len(following)
    return bool(in_range and in_order and (stand_out or (len(values) > 2 and len(set(steps)) == 1)))


def _without_summaries(lines: SheetLines, first: int, end: int) -> int:
    """A mean under a column of years, or a test worked out below a gap, is no part of the data."""
    cut = end
    while cut > first + 2 and vocabulary.SUMMARY.match(lines.opening(cut - 1)):
        cut -= 1
    if cut == end:
        return end
    is_among_numbers = lines.numeric[0] or lines.numeric[(lines.kinds[cut] != EMPTY).argmax()]
    follows_a_gap = lines.after_gap[cut] and not lines.after_gap[cut - 1]
    return cut if is_among_numbers or follows_a_gap else end


def _end(lines: SheetLines, last: int, limit: int) -> int:
    """Rows that follow the data closely belong to it, though they lack numbers, unless they read as notes."""
    for line in range(last + 1, limit):
        text = lines.opening(line)
        is_wordy = len(text) > 40 or len(text.split()) > 4 or ": " in text
        is_short = lines.filled[line] < lines.width
        if lines.note[line] or (is_short and is_wordy) or (lines.after_gap[line] and (is_short or lines.heading[line])):
            return line
    return limit
