"""Cuts a large delimited file with numpy, so that Python sees only the different cells of each block.

The `csv` module still reads those cells. A file that needs more than this, as one with a cell of several lines does,
is left to `delimited`.
"""

import array
import codecs
import csv
from collections.abc import Iterator

import numpy as np

from relentgui.files.reading.formats.sheet import Sheet, check_distinct, check_size, sheet_of_cells
from relentgui.maths.arrays import Ints, Numbers, Progress
from relentgui.model.data.numbering import numbering

LEAST_BYTES = 2**20

_ENCODINGS = ("ascii", "utf-8", "cp125", "iso8859", "mac-roman")
"""In these, the byte of a separator is never part of another character."""

_BLOCK = 2**18
_WORDS_AT_ONCE = 20_000
_LINE_FEED = ord("\n")
_QUOTE = ord('"')
_SLOT_BITS = 15
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([256**length - 1 for length in range(9)], dtype=np.uint64)
_LONGEST_COMPARED = 64


class _NotPlain(Exception):
    """The file cannot be cut in this way."""


def read_large_text(content: bytes, encoding: str, delimiter: str, width: int, progress: Progress) -> Sheet | None:
    """The sheet of a file whose rows are single lines of at most `width` cells. None for any other file."""
    if len(content) < LEAST_BYTES or not encoding.startswith(_ENCODINGS):
        return None
    height = sum(int(np.count_nonzero(np.frombuffer(block, np.uint8) == _LINE_FEED)) for block in _blocks(content))
    if height < 2:
        return None
    check_size(height, width)
    # Column by column, so that a variable is read without a copy.
    grid = np.zeros((height, width), dtype=np.int32, order="F")
    cells = _DifferentCells(encoding.removesuffix("-sig"), delimiter)
    top = 0
    try:
        for block in _blocks(content):
            progress(0.6 * top / height)
            rows = _numbered_rows(block, width, cells)
            grid[top : top + len(rows)] = rows
            top += len(rows)
        words, places = cells.words(progress)
    except _NotPlain:
        return None
    for column in grid.T:
        column[:] = places.take(column)
    del cells, places
    return sheet_of_cells(grid, words, progress)


class _DifferentCells:
    """Numbers the cells of a file. One of up to eight bytes is kept as an integer, and any other as text.

    Short cells have numbers from 0 up, which equal ones share only within a block. Long ones have numbers from −1 down.
    """

    def __init__(self, encoding: str, delimiter: str) -> None:
        self.encoding = encoding
        self.delimiter = delimiter
        self.short = array.array("Q", [0])
        self.long = numbering()

    def numbers(self, block: bytes, starts: Ints, lengths: Ints) -> Ints:
        padded = block + bytes(_LONGEST_COMPARED)
        eight_bytes_from = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
        openings = eight_bytes_from[starts] & _FIRST_BYTES.take(lengths, mode="clip")
        long = np.flatnonzero(lengths > 8)
        openings[long] = 0
        firsts, places = _firsts(_twins_among([openings]))
        numbers = len(self.short) + places
        self.short.frombytes(openings[firsts].tobytes())
        if len(long):
            firsts, places = _firsts(_long_twins(eight_bytes_from, starts[long], lengths[long]))
            line = _joined(block, starts[long[firsts]], lengths[long[firsts]], self.delimiter)
            texts = self._texts(line, len(firsts))
            numbers[long] = -1 - np.fromiter(map(self.long.__getitem__, texts), np.int32)[places]
            check_distinct(len(self.long))
        return numbers

    def words(self, progress: Progress) -> tuple[list[str], Ints]:
        """The different cells, with the empty one first, and the place among them of each number."""
        short, places = _unique(np.frombuffer(self.short, np.uint64))
        check_distinct(len(short) + len(self.long))
        words: list[str] = []
        for start in range(0, len(short), _WORDS_AT_ONCE):
            progress(0.6 + 0.1 * start / len(short))
            padded = short[start : start + _WORDS_AT_ONCE].astype("<u8").view(np.uint8).reshape(-1, 8)
            line = np.column_stack([padded, np.full(len(padded), ord(self.delimiter), dtype=np.uint8)])
            words += self._texts(line[line > 0].tobytes(), len(padded))
        words += self.long
        of_long = np.arange(len(words) - 1, len(short) - 1, -1)
        return words, np.concatenate([places, of_long], dtype=np.int32)

    def _texts(self, line: bytes, count: int) -> list[str]:
        """The cells of a line in which a delimiter follows each, as `csv` reads them."""
        reader = csv.reader([line.decode(self.encoding)], delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            raise _NotPlain from None
        if len(cells) != count + 1:
            raise _NotPlain
        return cells[:-1]


def _unique(values: Numbers) -> tuple[Numbers, Ints]:
    """What `np.unique` gives with its inverse, in less memory and in steps that do not hold up the window."""
    ordered = np.sort(values)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    del ordered
    places = np.empty(len(values), dtype=np.int32)
    for start in range(0, len(values), _BLOCK):
        # Searching in rising order keeps to the processor's cache.
        rising = start + np.argsort(values[start : start + _BLOCK])
        places[rising] = np.searchsorted(distinct, values[rising])
    return distinct, places


def _blocks(content: bytes) -> Iterator[bytes]:
    """Whole lines, each ending in a line feed alone."""
    start = len(codecs.BOM_UTF8) if content.startswith(codecs.BOM_UTF8) else 0
    while start < len(content):
        end = content.find(b"\n", start + _BLOCK) + 1 or len(content)
        block = content[start:end]
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n")
        yield block if block.endswith(b"\n") else block + b"\n"
        start = end


def _numbered_rows(block: bytes, width: int, cells: _DifferentCells) -> Ints:
    """The number of each cell of a block, as (rows, width)."""
    if b"\r" in block or b"\0" in block or len(block) > 8 * _BLOCK:
        raise _NotPlain
    characters = np.frombuffer(block, np.uint8)
    ends_line = characters == _LINE_FEED
    ends_cell = ends_line | (characters == ord(cells.delimiter))
    if b'"' in block:
        is_quoted = np.logical_xor.accumulate(characters == _QUOTE)
        if (is_quoted & ends_line).any():
            raise _NotPlain
        ends_cell &= ~is_quoted
    ends = np.flatnonzero(ends_cell)
    lengths = np.diff(ends, prepend=-1) - 1
    row_lengths = np.diff(np.flatnonzero(ends_line[ends]), prepend=-1)
    if row_lengths.max() > width:
        raise _NotPlain
    numbers = cells.numbers(block, ends - lengths, lengths)
    if row_lengths.min() == width:
        return numbers.reshape(-1, width)
    rows = np.zeros((len(row_lengths), width), dtype=np.int32)
    rows[np.arange(width) < row_lengths[:, None]] = numbers
    return rows


def _firsts(twins: Ints) -> tuple[Ints, Ints]:
    """The cells that stand for themselves, and the place among them of each cell's twin."""
    firsts = np.flatnonzero(twins == np.arange(len(twins)))
    places = np.empty(len(twins), dtype=np.int32)
    places[firsts] = np.arange(len(firsts))
    return firsts, places.take(twins)


def _long_twins(eight_bytes_from: Numbers, starts: Ints, lengths: Ints) -> Ints:
    pieces = [
        eight_bytes_from[starts + offset] & _FIRST_BYTES.take(lengths - offset, mode="clip")
        for offset in range(0, min(int(lengths.max()), _LONGEST_COMPARED), 8)
    ]
    if lengths.max() > _LONGEST_COMPARED:
        # What is too long to compare differs from every other cell in this piece.
        pieces.append(np.where(lengths > _LONGEST_COMPARED, starts + 1, 0).astype(np.uint64))
    return _twins_among(pieces)


def _twins_among(pieces: list[Numbers]) -> Ints:
    """For each cell, given in pieces of eight bytes, an equal one that stands for it.

    Cells share the slots of a table by their hashes. One that differs from its slot's owner stands for itself.
    """
    hashes = pieces[0] * _ODD_MULTIPLIER
    for piece in pieces[1:]:
        hashes = (hashes ^ piece) * _ODD_MULTIPLIER
    slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    owners = np.empty(2**_SLOT_BITS, dtype=np.intp)
    owners[slots] = np.arange(len(slots))
    twins = owners.take(slots)
    for piece in pieces:
        differs = np.flatnonzero(piece.take(twins) != piece)
        twins[differs] = differs
    return twins


def _joined(block: bytes, starts: Ints, lengths: Ints, delimiter: str) -> bytes:
    """Some cells of a block, each followed by the delimiter."""
    ends = np.cumsum(lengths + 1) - 1
    sources = np.arange(ends[-1] + 1) + np.repeat(starts + lengths - ends, lengths + 1)
    line = np.frombuffer(block, np.uint8)[sources]
    line[ends] = ord(delimiter)
    return line.tobytes()
