"""Quotation marks that do not enclose a cell: a stray one, and those around a whole line."""

import csv
import re
from collections.abc import Iterable, Iterator

from relentgui.files.reading.formats.numerals import is_number
from relentgui.files.reading.formats.separators import MARKS, sample_rows, shape_of
from relentgui.files.reading.import_result import Question
from relentgui.files.reading.options import SEPARATORS

BY_LINES = {"Read it as plain text": {"quotation_marks": "lines"}}
"""The remedy for a stray quotation mark."""

_WHOLE_LINE = re.compile(r'"((?:[^"]|"")*+)";*\n?')


def unquoted(line: str) -> str:
    """A line without the quotation marks around the whole of it."""
    match = _WHOLE_LINE.fullmatch(line)
    return match[1].replace('""', '"') + "\n" if match else line


def has_lines_quoted_whole(head: str) -> bool:
    """Whether a spreadsheet has saved each line as one cell, as it does when it expects another separator."""
    lines = [line for line in head.splitlines(keepends=True) if line.strip()]
    quoted = [match[1] for match in map(_WHOLE_LINE.fullmatch, lines) if match]
    if len(lines) < 2 or not quoted or any(map(is_number, quoted)):
        return False
    has_inner_quotes = all('""' in line for line in quoted)
    if len(quoted) < len(lines) and not has_inner_quotes:
        return False
    inner = "".join(map(unquoted, lines))
    marks = [mark for mark in MARKS if has_inner_quotes or f"{SEPARATORS[mark]} " not in quoted[0]]
    return any(shape_of(sample_rows(inner, mark)).share == 1 for mark in marks)


def rows_by_lines(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    """A row for each line. In a line whose quotation marks do not pair up, they are plain text."""
    for line in lines:
        if line.count('"') % 2:
            yield line.rstrip("\n").split(delimiter)
        else:
            yield from csv.reader([line], delimiter=delimiter, skipinitialspace=True)


def checked_rows(lines: Iterable[str], delimiter: str, width: int, *, strict: bool) -> Iterator[list[str]]:
    """The rows, unless a quotation mark swallows some. Without `strict` quoting, no cell may span lines."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line_number = 0
    for row in reader:
        line_number += 1
        if reader.line_num > line_number:
            start = next((cell for cell in row if "\n" in cell), "").partition("\n")[0][:40]
            mark = f"The quotation mark before “{start}”, in line {line_number},"
            if not strict:
                raise Question(f"{mark} is never closed.", "quotation_marks", BY_LINES)
            if _swallows_rows(row, delimiter, width):
                text = f"{mark} is not closed until line {reader.line_num}, and the lines between look like rows."
                raise Question(text, "quotation_marks", BY_LINES | {"They are one cell": {"quotation_marks": "cells"}})
            line_number = reader.line_num
        yield row


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one row would each be a row of the usual width."""
    cells = [cell if "\n" in cell else cell.replace(delimiter, "") for cell in row]
    lines = [line for line in delimiter.join(cells).split("\n") if line.strip()]
    if width == 1:
        return len(set(lines)) < len(lines)
    fitting = sum(line.count(delimiter) == width - 1 for line in lines)
    return fitting > 1 and fitting >= 0.8 * len(lines)
