"""Text whose cells are separated by commas, semicolons, tabs, bars or blanks."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from relentgui.files.reading.formats.large_text import read_large_text
from relentgui.files.reading.formats.numerals import may_be_number
from relentgui.files.reading.formats.preambles import preamble_rows
from relentgui.files.reading.formats.printouts import MOST_PRINTED, Rows, lead, printed_rows
from relentgui.files.reading.formats.quotation_marks import (
    BY_LINES,
    checked_rows,
    has_lines_quoted_whole,
    rows_by_lines,
    unquoted,
)
from relentgui.files.reading.formats.separators import (
    COMMENT,
    DECLARED_SEPARATOR,
    MARKS,
    delimiter_of,
    guess_separator,
    sample_rows,
    shape_of,
    split_lines,
)
from relentgui.files.reading.formats.sheet import Sheet, build_sheet
from relentgui.files.reading.formats.sources import opening, undecodable
from relentgui.files.reading.import_result import Question
from relentgui.files.reading.options import AUTO, Reading
from relentgui.files.spreadsheet_text import unshielded
from relentgui.maths.arrays import Progress


def read_delimited(
    content: bytes, encoding: str, reading: Reading, progress: Progress, *, cells_expected: bool
) -> Sheet:
    """The sheet of a text. Where `cells_expected`, blanks may separate words as well as numbers."""
    try:
        text = _DelimitedText(content, encoding, reading, cells_expected=cells_expected)
        sheet = text.printout(progress) or text.large_sheet(progress) or text.sheet(progress)
    except UnicodeError:
        raise undecodable(encoding) from None
    except csv.Error:
        cause = "A quotation mark is never closed, or a cell is longer than 131,072 characters."
        raise Question(cause, "quotation_marks", BY_LINES) from None
    effective_options = {"encoding": encoding, "separator": text.separator}
    if reading.quotation_marks != AUTO:
        effective_options["quotation_marks"] = reading.quotation_marks
    return replace(sheet, words=unshielded(sheet.words, content), effective_options=effective_options)


class _DelimitedText:
    """A file, with what its first lines tell of how to cut it."""

    def __init__(self, content: bytes, encoding: str, reading: Reading, *, cells_expected: bool) -> None:
        self.content = content
        self.encoding = encoding
        self.quotation_marks = reading.quotation_marks
        self.head = opening(content, encoding)
        self.is_quoted_whole = reading.separator != "none" and has_lines_quoted_whole(self.head)
        if self.is_quoted_whole:
            self.head = "".join(map(unquoted, io.StringIO(self.head)))
        self.separator = reading.separator
        if self.separator == AUTO:
            self.separator = guess_separator(self.head, cells_expected=cells_expected)
        self.sample = sample_rows(self.head, self.separator)
        self.width = shape_of(self.sample).width

    def printout(self, progress: Progress) -> Sheet | None:
        if self.separator != "blank" or len(self.content) > MOST_PRINTED:
            return None
        rows = printed_rows(self.content.decode(self.encoding).removeprefix("\ufeff"))
        return build_sheet(rows, progress, lambda height: height / len(rows)) if rows else None

    def large_sheet(self, progress: Progress) -> Sheet | None:
        if self.separator not in MARKS or self.is_quoted_whole or self.quotation_marks == "lines":
            return None
        has_comments = b"#" in self.content and re.search(rb"(?m)^#+\s", self.content)
        if has_comments or DECLARED_SEPARATOR.match(self.head) or _header_without_corner(self.sample):
            return None
        width = max(map(len, self.sample), default=1)
        return read_large_text(self.content, self.encoding, delimiter_of(self.separator), width, progress)

    def sheet(self, progress: Progress) -> Sheet:
        try:
            return self._sheet(progress, strict=True)
        except csv.Error:
            return self._sheet(progress, strict=False)

    def _sheet(self, progress: Progress, *, strict: bool) -> Sheet:
        stream = io.BytesIO(self.content)
        rows = self._rows(self._lines(stream), strict=strict)
        comments: list[int] = []
        if b"#" in self.content:
            rows = self._without_comments(rows, comments)
        if preamble := self.separator == "blank" and preamble_rows(self.head):
            rows = itertools.chain(preamble, itertools.islice(rows, len(preamble), None))
        else:
            rows = _aligned(rows, self.sample, self.separator)
        # The text wrapper closes the stream once it is used up.
        sheet = build_sheet(rows, progress, lambda _: 1 if stream.closed else stream.tell() / len(self.content))
        return replace(sheet, comment_rows=tuple(comments))

    def _lines(self, stream: io.BytesIO) -> Iterator[str]:
        rest = io.TextIOWrapper(stream, self.encoding)
        first = rest.readline().removeprefix("\ufeff")
        lines = itertools.chain(["" if DECLARED_SEPARATOR.match(first) else first], rest)
        return map(unquoted, lines) if self.is_quoted_whole else lines

    def _rows(self, lines: Iterator[str], *, strict: bool) -> Iterator[list[str]]:
        if self.separator == "blank" or (self.quotation_marks == "cells" and strict):
            return split_lines(lines, self.separator)
        if self.quotation_marks == "lines":
            return rows_by_lines(lines, delimiter_of(self.separator))
        return checked_rows(lines, delimiter_of(self.separator), self.width, strict=strict)

    def _without_comments(self, rows: Iterator[list[str]], emptied: list[int]) -> Iterator[list[str]]:
        """A comment above the table becomes one cell, as a title is. One further down becomes an empty row."""
        has_begun = False
        for place, row in enumerate(rows):
            if not (row and row[0].startswith("#") and self._is_comment(row, is_above=not has_begun)):
                has_begun = has_begun or bool(row)
                yield row
            elif has_begun:
                emptied.append(place)
                yield []
            else:
                yield [delimiter_of(self.separator).join(row)]

    def _is_comment(self, row: list[str], *, is_above: bool) -> bool:
        """A row of the usual width may be headings, as in `# of pets,count`, unless others follow it."""
        if not COMMENT.match(row[0]):
            return False
        if self.separator == "blank" or len(row) != self.width:
            return self.width > 1 or is_above
        return is_above and _begins_with_headings(self.sample)


def _begins_with_headings(sample: Rows) -> bool:
    if not sample or any(map(may_be_number, sample[0])):
        return False
    return {cell for row in sample[1:] for cell in row}.isdisjoint(sample[0])


def _aligned(rows: Iterator[list[str]], sample: Rows, separator: str) -> Iterator[list[str]]:
    """Join labels that blanks cut apart, and give a header the corner that R's write.table leaves out."""
    if separator == "blank" and _labels_differ_in_length(sample):
        rows = map(_with_joined_label, rows)
        sample = list(map(_with_joined_label, sample))
    header = _header_without_corner(sample)
    if header is None:
        return rows
    titles = list(itertools.takewhile(lambda row: row != header, rows))
    return itertools.chain(titles, [["", *header]], rows)


def _labels_differ_in_length(sample: Rows) -> bool:
    lengths = {lead(row) for row in sample if len(row) > 1 and may_be_number(row[-1])}
    return len(lengths - {0}) > 1


def _with_joined_label(row: list[str]) -> list[str]:
    words = lead(row)
    return [" ".join(row[:words]), *row[words:]] if 1 < words < len(row) else row


def _header_without_corner(sample: Rows) -> list[str] | None:
    width = shape_of(sample).width
    start = next((place for place, row in enumerate(sample) if len(row) == width), 0)
    if not start:
        return None
    header = sample[start - 1]
    if len(header) != width - 1 or not all(header):
        return None
    first = sample[start]
    names = [row[0] for row in sample[start:] if len(row) == width]
    if not all(names) or len(set(names)) < len(names) or not first[-1] or not any(map(may_be_number, first)):
        return None
    is_short_data = any(map(may_be_number, header)) and not may_be_number(header[0]) and may_be_number(first[1])
    return None if is_short_data else header
