"""Counts of r-grams (Bavaud 2009, section 6.1). Windows never cross the end of a record."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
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
        """The number r of symbols in a gram."""
        return int(self.grams.shape[1])

    @property
    def total(self) -> int:
        """The number of windows counted."""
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
    indices = np.empty(int(place.max(initial=-1)) + 1, dtype=np.int64)
    indices[place] = np.arange(len(place))
    return indices


def largest(values: Floats | Ints, count: int) -> Ints:
    """The places of the `count` largest values, largest first."""
    places = np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    return places[np.lexsort((places, -values[places]))]


def last_symbol_shares(table: GramCounts, rows: Ints) -> Floats:
    """f(ω|α) of the grams at `rows`: the share of their last symbol, given the others."""
    firsts = prefix_starts(table.grams, table.length - 1)
    context = np.searchsorted(firsts, rows, side="right") - 1
    return table.counts[rows] / np.add.reduceat(table.counts, firsts)[context]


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
    """The windows of `length` symbols that begin at `places`, as (places, length)."""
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
    wrapped = _wrapped_windows(codes, starts, length)
    once_each = np.ones(len(wrapped), dtype=np.int64)
    return tally(np.concatenate([table.grams, wrapped]), np.concatenate([table.counts, once_each]))


def _wrapped_windows(codes: Ints, starts: Ints, length: int) -> Ints:
    """The windows that run past the end of a record, each continued from that record's beginning."""
    places, _ = windows.overhanging(starts, len(codes), length)
    record = np.searchsorted(starts, places, side="right") - 1
    edges = np.append(starts, len(codes)).astype(np.int64)
    start = edges[record, None]
    size = np.diff(edges)[record, None]
    offsets = places[:, None] - start + np.arange(length)
    return codes[start + offsets % size]


def _require_few(distinct: int, length: int) -> None:
    if distinct > MOST_GRAMS:
        raise TooManyGrams(f"The text has more than {MOST_GRAMS:,} different {length}-grams. Lower the order.")


def _by_packing(codes: Ints, starts: Ints, length: int, bits: int, progress: Progress) -> GramCounts:
    """Count windows that fit in 64 bits, by sorting them as integers."""
    distinct_keys = []
    sizes = []
    distinct = 0
    for band, band_progress in windows.sorted_windows(codes, starts, length, bits, progress):
        pieces = [np.empty(0, dtype=np.int64)]
        for span in windows.spans(len(band), band_progress):
            ends = windows.run_ends(band[span.start : span.stop + 1]) + span.start
            pieces.append(ends[ends <= span.stop])
            distinct += len(pieces[-1])
            _require_few(distinct, length)
        ends = np.concatenate(pieces)
        distinct_keys.append(band[ends - 1])
        sizes.append(windows.run_lengths(ends))
    keys = np.concatenate(distinct_keys)
    counts = np.concatenate(sizes)
    mask = (1 << bits) - 1
    is_whole = (keys & mask) > 0
    keys = keys[is_whole]
    grams = np.empty((len(keys), length), dtype=codes.dtype)
    for place in range(length):
        shift = (length - 1 - place) * bits
        grams[:, place] = ((keys >> shift) & mask) - 1
    return GramCounts(grams, counts[is_whole])


def _by_ranking(codes: Ints, starts: Ints, length: int, bits: int, progress: Progress) -> GramCounts:
    """Count windows that are too long to pack."""
    windows.require_rankable(len(codes), length, bits)
    size = max(0, len(codes) - length + 1)
    places = window_places(starts, len(codes), length)
    place = windows.rank_columns([codes[lag : lag + size] for lag in range(length)], size, progress)[places]
    counts = np.bincount(place)
    seen = counts > 0
    _require_few(int(seen.sum()), length)
    return GramCounts(windows_at(codes, places[representatives(place)[seen]], length), counts[seen])
