"""A grid of cells, from any format. Each distinct cell is stored and parsed once, so a million rows are an array."""

import array
import datetime
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.formats.numerals import NUMBER, classify, classify_plain, tidy
from relentgui.maths.arrays import Bools, Floats, Ints, Progress
from relentgui.model.data.numbering import numbering
from relentgui.model.data.variables import Variable

MOST_CELLS = 100_000_000
MOST_COLUMNS = 16_384
MOST_DISTINCT = 21_000_000

_CELLS_AT_ONCE = 10_000
_FIRST_ROWS = 20


@dataclass(frozen=True, eq=False)
class Dictionary:
    """What a file of SPSS, Stata or SAS declares about its columns."""

    variables: Mapping[int, Variable]
    """The variable of each column of the sheet, with a case for each row under the headings."""
    without_kind: frozenset[str]
    """The names of the variables whose kind the file leaves open."""
    weight: str = ""
    """The variable of SPSS's WEIGHT BY."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """The cells of a file, as places in a list of its distinct words."""

    codes: Ints
    """(rows, columns): the word of each cell. Word 0 is the empty one."""
    words: list[str]
    kinds: Ints
    """The kind of each word, as `numerals` names them."""
    values: Floats
    """(words, 2): the value of each word with a decimal point, and with a decimal comma."""
    effective_options: Mapping[str, str] = field(default_factory=dict)
    """The reading options that made the sheet."""
    others: tuple[str, ...] = ()
    """The sheets of its workbook."""
    hidden_rows: tuple[int, ...] = ()
    hidden_columns: tuple[int, ...] = ()
    comment_rows: tuple[int, ...] = ()
    """Comments among the data, which are left empty."""
    dictionary: Dictionary | None = None

    @cached_property
    def rough_values(self) -> Floats:
        """The larger value of each word, which serves until the decimal mark is settled."""
        return np.fmax(*self.values.T)

    @cached_property
    def has_fraction(self) -> Bools:
        """For each word, whether its rough value has a fraction."""
        return np.floor(self.rough_values) < self.rough_values

    def text(self, row: int, column: int) -> str:
        """The word in a cell."""
        return self.words[self.codes[row, column]]

    def texts(self, codes: Ints) -> list[str]:
        """The words that these codes stand for."""
        return [self.words[code] for code in codes.tolist()]

    def column(self, rows: Ints, place: int) -> Ints:
        """The codes of some rising rows of a column, without a copy if they lie together."""
        if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            return np.ascontiguousarray(self.codes[rows[0] : rows[-1] + 1, place])
        return self.codes[rows, place]

    def filled_in(self, cells: Mapping[tuple[int, int], str]) -> "Sheet":
        """The sheet with these texts in place of some cells. A changed column is no longer as a dictionary has it."""
        if not cells:
            return self
        codes = self.codes.copy()
        words = list(self.words)
        for (row, column), text in cells.items():
            if row >= codes.shape[0] or column >= codes.shape[1]:
                raise Refusal(f"{address(row, column)} is outside the sheet.", "fill_cells")
            word = tidy(text)
            if word not in words:
                words.append(word)
            codes[row, column] = words.index(word)
        added = np.array([classify(word) for word in words[len(self.words) :]]).reshape(-1, 3)
        return replace(
            self,
            codes=codes,
            words=words,
            kinds=np.append(self.kinds, added[:, 0].astype(np.uint8)),
            values=np.vstack([self.values, added[:, 1:]]),
            dictionary=self._dictionary_without({column for _, column in cells}),
        )

    def _dictionary_without(self, columns: set[int]) -> Dictionary | None:
        if self.dictionary is None:
            return None
        kept = {column: each for column, each in self.dictionary.variables.items() if column not in columns}
        return replace(self.dictionary, variables=kept)


def check_size(rows: int, columns: int) -> None:
    """Refuse a sheet that is past the limits."""
    if columns > MOST_COLUMNS:
        raise Refusal(f"It has {columns:,} columns, and the most that can be read is {MOST_COLUMNS:,}.")
    if rows * columns > MOST_CELLS:
        raise Refusal(f"It has more than {MOST_CELLS:,} cells, the most that can be read. Save fewer columns.")


def check_distinct(cells: int) -> None:
    """Refuse a sheet with too many different cells."""
    if cells > MOST_DISTINCT:
        raise Refusal(f"It has more than {MOST_DISTINCT:,} different cells, the most that can be read.")


def build_sheet(rows: Iterable[Sequence[object]], progress: Progress, share: Callable[[int], float]) -> Sheet:
    """The sheet of some rows. `share` gives the part of the file that has been read, from the number of rows.

    A lone row of numbers, or of states that repeat, becomes a column.
    """
    seen = numbering()
    seen[""]
    cells, lengths = _numbered_cells(rows, seen, lambda height: progress(0.7 * share(height)))
    raw_cells = list(seen)
    seen.clear()
    sheet = sheet_of_cells(_as_grid(cells, lengths), raw_cells, progress)
    used_rows = np.flatnonzero(sheet.codes.any(axis=1))
    if len(used_rows) == 1 and ((sheet.kinds == NUMBER).any() or np.count_nonzero(sheet.codes) >= len(sheet.words)):
        return replace(sheet, codes=sheet.codes[used_rows].T)
    return sheet


def _numbered_cells(
    rows: Iterable[Sequence[object]], seen: defaultdict[Any, int], report: Callable[[int], None]
) -> tuple[Ints, Ints]:
    """The number in `seen` of every cell, row after row, and the length of each row."""
    cells = array.array("i")
    lengths = array.array("i")
    width = 1
    remaining = iter(rows)
    batch = list(itertools.islice(remaining, _FIRST_ROWS))
    while batch:
        report(len(lengths))
        lengths.extend(map(len, batch))
        width = max(width, *lengths[-len(batch) :])
        if len(lengths) > 1:
            check_size(len(lengths), width)
        else:
            check_size(width, 1)
        numbers = map(seen.__getitem__, itertools.chain.from_iterable(batch))
        cells.frombytes(np.fromiter(numbers, np.int32).tobytes())
        check_distinct(len(seen))
        batch = list(itertools.islice(remaining, max(1, _CELLS_AT_ONCE // width)))
    return np.frombuffer(cells, np.int32), np.frombuffer(lengths, np.int32)


def _as_grid(cells: Ints, lengths: Ints) -> Ints:
    width = int(lengths.max(initial=1))
    if len(cells) == len(lengths) * width:
        return cells.reshape(len(lengths), width)
    grid = np.zeros((len(lengths), width), dtype=np.int32)
    grid[np.arange(width) < lengths[:, None]] = cells
    return grid


def sheet_of_cells(codes: Ints, cells: list[Any], progress: Progress) -> Sheet:
    """The sheet whose `codes` are places among raw `cells`. Both are used up. Cells that tidy alike are one word."""
    kinds = np.empty(len(cells), dtype=np.uint8)
    values = np.empty((len(cells), 2))
    hashes = np.empty(len(cells), dtype=np.int64)
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        progress(0.7 + 0.2 * start / len(cells))
        batch = slice(start, start + _CELLS_AT_ONCE)
        readings: list[float] = []
        for place, cell in enumerate(cells[batch], start):
            reading = classify_plain(cell) if type(cell) is str else None
            if reading is None:
                cells[place], reading = _word_of(cell)
            readings += reading
        parsed = np.array(readings).reshape(-1, 3)
        kinds[batch] = parsed[:, 0]
        values[batch] = parsed[:, 1:]
        hashes[batch] = list(map(hash, cells[batch]))
    return _without_twins(Sheet(codes, cells, kinds, values), _first_places(cells, hashes))


def _first_places(words: list[str], hashes: Ints) -> Ints:
    """Where each word first comes. Only those whose hashes repeat go into a dict, which is slow when it is large."""
    ordered = np.sort(hashes)
    repeated = np.flatnonzero(np.isin(hashes, ordered[1:][ordered[1:] == ordered[:-1]]))
    firsts: dict[str, int] = {}
    places = np.arange(len(words), dtype=np.int32)
    places[repeated] = [firsts.setdefault(words[place], place) for place in repeated.tolist()]
    return places


def _without_twins(sheet: Sheet, twins: Ints) -> Sheet:
    is_kept = twins == np.arange(len(twins))
    if is_kept.all():
        return sheet
    renumbered = (np.cumsum(is_kept) - 1)[twins]
    rows_at_once = max(1, 10 * _CELLS_AT_ONCE // sheet.codes.shape[1])
    for top in range(0, len(sheet.codes), rows_at_once):
        block = sheet.codes[top : top + rows_at_once]
        block[:] = renumbered[block]
    words = list(itertools.compress(sheet.words, is_kept.tolist()))
    return Sheet(sheet.codes, words, sheet.kinds[is_kept], sheet.values[is_kept])


def _word_of(cell: object) -> tuple[str, tuple[int, float, float]]:
    """A raw cell as a word, with its kind and values. A stored number is the same in both conventions."""
    if isinstance(cell, int | float) and math.isfinite(cell):
        return f"{cell:.15g}", (NUMBER, cell, cell)
    word = tidy(written(cell))
    return word, classify(word)


def written(cell: object) -> str:
    """A stored value as text, with dates in the ISO order."""
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
