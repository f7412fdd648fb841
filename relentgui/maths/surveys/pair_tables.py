"""The table of every pair of variables, in stacks of one shape.

Unweighted rows are counted with one packed bit set a category: a cell is the number of bits that two sets share.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress
from relentgui.maths.surveys.sample import Coded, Sample, count_table

_MOST_CELLS_BY_BITS = 150
"""A larger table is quicker to count row by row."""

_WORDS_A_PIECE = 1000
"""A piece of the bit sets stays in the processor's cache, and its count fits 16 bits."""

_CELLS_A_STACK = 50_000


@dataclass(frozen=True, eq=False)
class PairStack:
    """Tables (pairs, r, c) of the variables at `firsts` by those at `seconds`. `squares` add up squared weights."""

    firsts: Ints
    seconds: Ints
    tables: Floats
    squares: Floats | None


class _Group:
    """Variables that have one number of categories, and are all complete or all not."""

    def __init__(self, sample: Sample, places: list[int], *, is_complete: bool) -> None:
        self.places = np.array(places)
        self.variables = [sample.variables[place] for place in places]
        self.size = self.variables[0].size
        self.counted = self.size - 1 if is_complete else self.size
        """The last category of a complete variable follows from the margins."""

    @cached_property
    def bits(self) -> Ints:
        """(pieces, variables, counted categories, words)."""
        row_count = len(self.variables[0].codes)
        pieces = -(-row_count // (64 * _WORDS_A_PIECE))
        words = -(-row_count // (64 * pieces))
        bits = np.empty((pieces, len(self.variables), self.counted, words), dtype=np.uint64)
        line = np.zeros(pieces * words * 8, dtype=np.uint8)
        for place, variable in enumerate(self.variables):
            for category in range(self.counted):
                packed = np.packbits(variable.codes == category)
                line[: len(packed)] = packed
                bits[:, place, category] = line.view(np.uint64).reshape(pieces, words)
        return bits

    @cached_property
    def totals(self) -> Floats:
        """(variables, categories) counts."""
        totals: Floats = np.bitwise_count(self.bits).sum(axis=(0, 3)).astype(float)
        if self.counted == self.size:
            return totals
        return np.column_stack([totals, len(self.variables[0].codes) - totals.sum(axis=1)])


def pair_stacks(sample: Sample, progress: Progress) -> Iterator[PairStack]:
    """Each pair of variables that have two or more categories, once, on the rows that have both."""
    groups = _groups(sample)
    variable_count = sum(len(group.places) for group in groups)
    pair_count = variable_count * (variable_count - 1) / 2
    done = 0
    for left, right in combinations_with_replacement(groups, 2):
        uses_bits = sample.amounts is None and left.size * right.size <= _MOST_CELLS_BY_BITS
        waiting: list[PairStack] = []
        for first in range(len(left.places)):
            start = first + 1 if left is right else 0
            if start == len(right.places):
                continue
            progress(done / pair_count)
            squares = None
            if uses_bits:
                tables = _count_by_bits(left, first, right, start)
            else:
                tables = _count_by_rows(left.variables[first], right.variables[start:], sample.amounts)
                if sample.squares is not None:
                    squares = _count_by_rows(left.variables[first], right.variables[start:], sample.squares)
            waiting.append(PairStack(np.full(len(tables), left.places[first]), right.places[start:], tables, squares))
            done += len(tables)
            if sum(stack.tables.size for stack in waiting) >= _CELLS_A_STACK:
                yield _joined(waiting)
                waiting = []
        if waiting:
            yield _joined(waiting)


def _groups(sample: Sample) -> list[_Group]:
    places = defaultdict(list)
    for place, variable in enumerate(sample.variables):
        if variable.size > 1 and len(variable.codes):
            places[variable.size, bool(variable.codes.max() < variable.size)].append(place)
    return [_Group(sample, members, is_complete=is_complete) for (_, is_complete), members in places.items()]


def _count_by_rows(first: Coded, seconds: list[Coded], amounts: Floats | None) -> Floats:
    return np.stack([count_table((first, second), amounts) for second in seconds])


def _count_by_bits(left: _Group, first: int, right: _Group, start: int) -> Floats:
    """The tables of one variable of `left` by those of `right` from `start` on."""
    tables = np.zeros((len(right.places) - start, left.size, right.size))
    shared = np.empty_like(right.bits[0, start:])
    for rows, columns in zip(left.bits[:, first], right.bits[:, start:], strict=True):
        for category, row in enumerate(rows):
            np.bitwise_and(columns, row, out=shared)
            tables[:, category, : right.counted] += np.bitwise_count(shared).sum(axis=2, dtype=np.uint16)
    if right.counted < right.size:
        tables[:, : left.counted, -1] = (left.totals[first] - tables.sum(axis=2))[:, : left.counted]
    if left.counted < left.size:
        tables[:, -1] = right.totals[start:] - tables.sum(axis=1)
    return tables


def _joined(stacks: list[PairStack]) -> PairStack:
    squares = [stack.squares for stack in stacks if stack.squares is not None]
    return PairStack(
        np.concatenate([stack.firsts for stack in stacks]),
        np.concatenate([stack.seconds for stack in stacks]),
        np.concatenate([stack.tables for stack in stacks]),
        np.concatenate(squares) if squares else None,
    )
