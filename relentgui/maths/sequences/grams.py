"""Counts of r-grams (Bavaud 2009, section 6.1). Windows never cross the end of a record."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress, no_progress
from relentgui.maths.sequences import windows

MOST_GRAMS = 15_000_000
"""The most distinct grams in one table."""


class TooManyGrams(Refusal):
    """A table would have more than `MOST_GRAMS`."""


@dataclass(frozen=True, eq=False)
class GramCounts:
    """The distinct r-grams (k, r) of symbol codes, in lexicographic order, and their counts (k,)."""

    grams: Ints
    counts: Ints

    @property
    def length(self) -> int:
        return int(self.grams.shape[1])

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def shortened(self, length: int) -> "GramCounts":
        """The counts of each gram's first `length` symbols."""
        if length == self.length:
            return self
        firsts = prefix_starts(self.grams, length)
        return GramCounts(self.grams[firsts, :length], np.add.reduceat(self.counts, firsts))


def prefix_starts(grams: Ints, length: int) -> Ints:
    """The first row of each run of sorted grams that share their first `length` symbols."""
    fresh = np.zeros(len(grams), dtype=bool)
    fresh[:1] = True
    for column in grams.T[:length]:
        fresh[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(fresh)


def ranks(grams: Ints, progress: Progress = no_progress) -> Ints:
    """For each row of (k, r), its place among the distinct rows in lexicographic order."""
    return windows.rank_columns(list(grams.T), len(grams), progress)


def representatives(place: Ints) -> Ints:
    """For each rank, the index of one item that has it."""
    found = np.empty(int(place.max(initial=-1)) + 1, dtype=np.int64)
    found[place] = np.arange(len(place))
    return found


def tally(grams: Ints, counts: Ints | None = None) -> GramCounts:
    """Sort the rows of (k, r) and add up the counts of equal ones."""
    place = ranks(grams)
    return GramCounts(grams[representatives(place)], np.bincount(place, counts).astype(np.int64))


def unite(tables: Sequence[Ints], progress: Progress = no_progress) -> tuple[Ints, list[Ints]]:
    """The distinct rows of several arrays of grams, in order, and for each array the places of its rows among them."""
    stacked = np.concatenate(tables)
    place = ranks(stacked, progress)
    return stacked[representatives(place)], np.split(place, np.cumsum([len(table) for table in tables[:-1]]))


def align(tables: Sequence[GramCounts], progress: Progress = no_progress) -> tuple[Ints, Ints]:
    """The grams (k, r) of any of the tables, in order, and each table's counts of them (tables, k)."""
    grams, places = unite([table.grams for table in tables], progress)
    counts = np.zeros((len(tables), len(grams)), dtype=np.int64)
    for row, place, table in zip(counts, places, tables, strict=True):
        row[place] = table.counts
    return grams, counts


def window_places(starts: Ints, size: int, length: int) -> Ints:
    """The places at which a whole window begins."""
    inside = np.ones(size, dtype=bool)
    inside[windows.overhanging(starts, size, length)[0]] = False
    return np.flatnonzero(inside)


def windows_at(codes: Ints, places: Ints, length: int) -> Ints:
    return np.stack([codes[places + lag] for lag in range(length)], axis=1)


def count_grams(
    codes: Ints, starts: Ints, length: int, *, circular: bool = False, progress: Progress = no_progress
) -> GramCounts:
    """Count the windows of `length` symbols in records that begin at `starts`.

    With `circular`, each record runs on into its own beginning, so that every context has a successor.
    """
    bits = windows.symbol_bits(codes)
    count = _by_packing if bits * length <= 64 else _by_ranking
    table = count(codes, starts, length, bits, progress)
    if not circular or length == 1:
        return table
    places = windows.overhanging(starts, len(codes), length)[0]
    record = np.searchsorted(starts, places, side="right") - 1
    edges = np.append(starts, len(codes)).astype(np.int64)
    start, size = edges[record, None], np.diff(edges)[record, None]
    wrapped = codes[start + (places[:, None] - start + np.arange(length)) % size]
    return tally(np.concatenate([table.grams, wrapped]), np.concatenate([table.counts, np.ones_like(places)]))


def _require_few(distinct: int, length: int) -> None:
    if distinct > MOST_GRAMS:
        raise TooManyGrams(f"The text has more than {MOST_GRAMS:,} different {length}-grams. Lower the order.")


def _by_packing(codes: Ints, starts: Ints, length: int, bits: int, progress: Progress) -> GramCounts:
    found, sizes, distinct = [], [], 0
    for band, reading in windows.sorted_windows(codes, starts, length, bits, progress):
        pieces = [np.empty(0, dtype=np.int64)]
        for span in windows.spans(len(band), reading):
            ends = windows.run_ends(band[span.start : span.stop + 1]) + span.start
            pieces.append(ends[ends <= span.stop])
            distinct += len(pieces[-1])
            _require_few(distinct, length)
        ends = np.concatenate(pieces)
        found.append(band[ends - 1])
        sizes.append(windows.run_lengths(ends))
    keys, counts, mask = np.concatenate(found), np.concatenate(sizes), (1 << bits) - 1
    whole = keys & mask > 0
    keys = keys[whole]
    grams = np.empty((len(keys), length), dtype=codes.dtype)
    for place in range(length):
        grams[:, place] = (keys >> (length - 1 - place) * bits & mask) - 1
    return GramCounts(grams, counts[whole])


def _by_ranking(codes: Ints, starts: Ints, length: int, bits: int, progress: Progress) -> GramCounts:
    windows.require_rankable(len(codes), length, bits)
    size = max(0, len(codes) - length + 1)
    places = window_places(starts, len(codes), length)
    place = windows.rank_columns([codes[lag : lag + size] for lag in range(length)], size, progress)[places]
    counts = np.bincount(place)
    seen = counts > 0
    _require_few(int(seen.sum()), length)
    return GramCounts(windows_at(codes, places[representatives(place)[seen]], length), counts[seen])
