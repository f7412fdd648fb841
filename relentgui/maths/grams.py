"""Counts of r-grams (Bavaud 2009, section 6.1). Windows never cross the end of a record."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Ints, Progress, silent

_CHUNK = 1 << 21


@dataclass(frozen=True, eq=False)
class GramCounts:
    """The distinct r-grams (k, r) of symbol codes, in lexicographic order, and their counts (k,)."""

    grams: Ints
    counts: Ints

    @property
    def length(self) -> int:
        return int(self.grams.shape[1])

    def shortened(self, length: int) -> "GramCounts":
        """The counts of each gram's first `length` symbols."""
        return tally(self.grams[:, :length], self.counts)


def ranks(grams: Ints) -> Ints:
    """For each row of (k, r), its place among the distinct rows in lexicographic order."""
    keys, bound = np.zeros(len(grams), dtype=np.int64), 1
    base = int(grams.max(initial=0)) + 1
    for column in grams.T:
        if bound * base >= 2**63:
            keys, bound = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, bound = keys * base + column, bound * base
    return np.unique(keys, return_inverse=True)[1]


def tally(grams: Ints, counts: Ints | None = None) -> GramCounts:
    """Sort the rows of (k, r) and add up the counts of equal ones."""
    place = ranks(grams)
    totals = np.bincount(place, counts).astype(np.int64)
    example = np.empty(len(totals), dtype=np.int64)
    example[place] = np.arange(len(grams))
    return GramCounts(grams[example], totals)


def count_grams(
    codes: Ints, starts: Ints, length: int, *, circular: bool = False, progress: Progress = silent
) -> GramCounts:
    """Count the windows of `length` symbols in records that begin at `starts`.

    With `circular`, each record runs on into its own beginning, so that every context has a successor.
    """
    ends = np.append(starts[1:], len(codes))
    parts = [GramCounts(np.empty((0, length), dtype=codes.dtype), np.empty(0, dtype=np.int64))]
    for first in range(0, len(codes), _CHUNK):
        progress(first / len(codes))
        at = np.arange(first, min(first + _CHUNK, len(codes)))
        record = np.searchsorted(starts, at, side="right") - 1
        inside = at + length <= ends[record]
        windows = np.stack([codes[at[inside] + lag] for lag in range(length)], axis=1)
        if circular:
            start, size = starts[record[~inside], None], (ends - starts)[record[~inside], None]
            wrapped = codes[start + (at[~inside, None] - start + np.arange(length)) % size]
            windows = np.concatenate([windows, wrapped])
        parts.append(tally(windows))
    return tally(np.concatenate([p.grams for p in parts]), np.concatenate([p.counts for p in parts]))
