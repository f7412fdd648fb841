"""A grid of cells, from any format. Each distinct cell is stored and parsed once, so a million rows are an array."""

import datetime
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.formats.numerals import NUMBER, classify, tidy
from relentgui.maths.arrays import Floats, Ints, Progress

MOST_CELLS = 50_000_000
MOST_COLUMNS = 16_384
MOST_DISTINCT = 8_000_000

_BATCH = 20_000


@dataclass(frozen=True, eq=False)
class Sheet:
    """`codes` (rows, columns) index `words`, of which the first is empty.

    For each word, `kinds` is its kind in `numerals`, and `values` (words, 2) its value with a decimal point and with
    a decimal comma. `effective_options` holds the choices that made the sheet, and `others` the sheets of its workbook.
    """

    codes: Ints
    words: list[str]
    kinds: Ints
    values: Floats
    effective_options: Mapping[str, str] = field(default_factory=dict)
    others: tuple[str, ...] = ()

    def text(self, row: int, column: int) -> str:
        return self.words[self.codes[row, column]]

    def texts(self, codes: Ints) -> list[str]:
        return [self.words[code] for code in codes.tolist()]

    def filled_in(self, cells: Mapping[tuple[int, int], str]) -> "Sheet":
        if not cells:
            return self
        codes, words = self.codes.copy(), list(self.words)
        for (row, column), text in cells.items():
            if row >= codes.shape[0] or column >= codes.shape[1]:
                raise Refusal(f"{address(row, column)} is outside the sheet.", "fill_cells")
            if (word := tidy(text)) not in words:
                words.append(word)
            codes[row, column] = words.index(word)
        added = np.array([classify(word) for word in words[len(self.words) :]]).reshape(-1, 3)
        kinds, values = np.append(self.kinds, added[:, 0].astype(np.uint8)), np.vstack([self.values, added[:, 1:]])
        return replace(self, codes=codes, words=words, kinds=kinds, values=values)


def numbering() -> defaultdict[Any, int]:
    """A mapping that numbers its keys from 0 as they are first looked up."""
    return defaultdict(itertools.count().__next__)


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise Refusal(f"It has {columns:,} columns, and the most that can be read is {MOST_COLUMNS:,}.")
    if rows * columns > MOST_CELLS:
        raise Refusal(f"It has more than {MOST_CELLS:,} cells, the most that can be read. Save fewer columns.")


def build_sheet(rows: Iterable[Sequence[object]], progress: Progress, share: Callable[[int], float]) -> Sheet:
    """`share` gives the part of the file that has been read, from the number of rows.

    A lone row of numbers, or of states that repeat, becomes a column.
    """
    seen = numbering()
    seen[""]
    parts: list[tuple[Ints, Ints]] = []
    height, width, rest = 0, 1, iter(rows)
    while batch := list(itertools.islice(rest, max(1, _BATCH // width) if parts else 20)):
        progress(0.7 * share(height))
        lengths = np.fromiter(map(len, batch), np.int32, len(batch))
        height, width = height + len(batch), max(width, int(lengths.max()))
        check_size(*((height, width) if height > 1 else (width, 1)))
        parts.append((lengths, np.fromiter(map(seen.__getitem__, itertools.chain.from_iterable(batch)), np.int32)))
        if len(seen) > MOST_DISTINCT:
            raise Refusal(f"It has more than {MOST_DISTINCT:,} different cells, the most that can be read.")
    words, merged, parsed = _distinct(seen, progress)
    codes: Ints = np.zeros((height, width), dtype=np.int32)
    top = 0
    for sizes, flat in parts:
        codes[top : top + len(sizes)][np.arange(width) < sizes[:, None]] = merged[flat]
        top += len(sizes)
    is_list = (parsed[:, 0] == NUMBER).any() or np.count_nonzero(codes) >= len(words)
    if is_list and len(used := np.flatnonzero(codes.any(axis=1))) == 1:
        codes = codes[used].T
    return Sheet(codes, words, parsed[:, 0].astype(np.uint8), parsed[:, 1:])


def _distinct(seen: dict[Any, int], progress: Progress) -> tuple[list[str], Ints, Floats]:
    """The tidied words, the word of each raw cell, and each word's kind and values."""
    words: list[str] = []
    merged, parsed = np.empty(len(seen), dtype=np.int32), [np.empty((0, 3))]
    # Few cells change when tidied, so `seen` serves as the index of those that do not.
    changed: dict[str, int] = {}
    cells = iter(seen.items())
    while batch := list(itertools.islice(cells, _BATCH)):
        progress(0.7 + 0.2 * batch[0][1] / len(seen))
        found = []
        places: list[int] = []
        for cell, place in batch:
            word = tidy(cell) if isinstance(cell, str) else _written(cell)
            twin = changed.get(word, seen.get(word, place))
            if twin < place:
                places.append(int(merged[twin]) if twin < batch[0][1] else places[twin - batch[0][1]])
                continue
            if word != cell:
                changed[word] = place
            places.append(len(words))
            words.append(word)
            is_stored_number = isinstance(cell, int | float) and math.isfinite(cell)
            found.append((NUMBER, cell, cell) if is_stored_number else classify(word))
        merged[batch[0][1] : batch[-1][1] + 1] = places
        parsed.append(np.array(found, dtype=float).reshape(-1, 3))
    return words, merged, np.concatenate(parsed)


def _written(cell: object) -> str:
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return "" if cell is None else str(cell)
