"""Windows of symbols as integers, which is what makes counting them one sort. Windows never cross a record's end."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress, no_progress, subprogress

CHUNK = 1 << 16
"""Elements handled at a time. They stay in the processor's cache, and other threads get their turn between chunks."""

MOST_SORTED_BYTES = 1 << 29
"""Windows that take more room than this are sorted in bands."""

MOST_RANKED = 40_000_000
"""The longest text whose windows are ranked, which takes about 50 bytes a symbol, where they cannot be packed."""


def spans(size: int, progress: Progress = no_progress, step: int = CHUNK) -> Iterator[slice]:
    """Slices that cover `size` elements, `step` at a time, reporting progress before each."""
    for first in range(0, size, step):
        progress(first / size)
        yield slice(first, min(first + step, size))


def _unsigned(bits: int) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type((1 << bits) - 1)


def symbol_bits(codes: Ints) -> int:
    """The bits that a packed window gives each symbol."""
    return (int(codes.max(initial=0)) + 1).bit_length()


def overhanging(starts: Ints, size: int, length: int) -> tuple[Ints, Ints]:
    """The places from which a window of `length` runs past the end of its record, and how many symbols each has."""
    ends = np.append(starts[1:], size).astype(np.int64)
    places_by_size = [ends[ends - left >= starts] - left for left in range(1, length)]
    places = np.concatenate([np.empty(0, dtype=np.int64), *places_by_size])
    return places, np.repeat(np.arange(1, length), [len(each) for each in places_by_size])


def _key_type(length: int, bits: int) -> np.dtype[np.unsignedinteger]:
    return _unsigned(max(32, length * bits))


def cut_short(codes: Ints, starts: Ints, length: int, bits: int) -> tuple[Ints, Ints, Ints]:
    """The windows that overhang a record, in order: their places, how many symbols each has, and their packed keys."""
    places, left = overhanging(starts, len(codes), length)
    order = np.argsort(places)
    places = places[order]
    left = left[order]
    keys = np.zeros(len(places), dtype=_key_type(length, bits))
    for lag in range(length):
        keys <<= bits
        symbols = codes.take(places + lag, mode="clip").astype(keys.dtype) + 1
        symbols[lag >= left] = 0
        keys |= symbols
    return places, left, keys


def _packed(codes: Ints, starts: Ints, length: int, bits: int, progress: Progress) -> Iterator[tuple[slice, Ints]]:
    """Each chunk of the text, with the packed window at each of its places."""
    places, _, short = cut_short(codes, starts, length, bits)
    for span in spans(len(codes), progress):
        piece = codes[span.start : span.stop + length - 1]
        size = span.stop - span.start
        packed = np.zeros(size + length - 1, dtype=_unsigned(bits))
        np.add(piece, 1, out=packed[: len(piece)], dtype=packed.dtype, casting="unsafe")
        held = 1
        while held < length:
            # Two overlapping windows make a longer one: the symbols that they share are the same bits in both.
            more = min(held, length - held)
            held += more
            longer = np.left_shift(packed[:-more], more * bits, dtype=_unsigned(held * bits))
            longer |= packed[more:]
            packed = longer
        here = slice(*np.searchsorted(places, (span.start, span.stop)))
        packed[places[here] - span.start] = short[here]
        yield span, packed


class _Band(NamedTuple):
    """A range of codes, and how often they occur in all."""

    first_code: int
    last_code: int
    size: int


def _bands(codes: Ints, bits: int, room: int) -> list[_Band]:
    """Ranges of codes that each occur `room` times at most, unless one code alone does."""
    if len(codes) <= room:
        return [_Band(0, (1 << bits) - 2, len(codes))]
    counts = np.zeros(1 << bits, dtype=np.int64)
    for span in spans(len(codes), step=16 * CHUNK):
        counts += np.bincount(codes[span], minlength=len(counts))
    bands: list[_Band] = []
    for code in np.flatnonzero(counts).tolist():
        count = int(counts[code])
        if bands and bands[-1].size + count <= room:
            bands[-1] = _Band(bands[-1].first_code, code, bands[-1].size + count)
        else:
            bands.append(_Band(code, code, count))
    return bands


def sorted_windows(
    codes: Ints, starts: Ints, length: int, bits: int, progress: Progress = no_progress
) -> Iterator[tuple[Ints, Progress]]:
    """The window at each place as one integer, in order. `length` × `bits` is at most 64.

    A symbol is stored as its code + 1, and what lies past the end of the record as 0. A long text comes in bands,
    which share no first symbol and overwrite one another. Each comes with the callback for the work done on it.
    """
    bands = _bands(codes, bits, MOST_SORTED_BYTES // _key_type(length, bits).itemsize)
    keys = np.empty(max(band.size for band in bands), dtype=_key_type(length, bits))
    for index, band in enumerate(bands):
        filled = 0
        for span, packed in _packed(codes, starts, length, bits, subprogress(progress, 3 * index, 3 * len(bands))):
            if len(bands) > 1:
                packed = packed.compress((codes[span] >= band.first_code) & (codes[span] <= band.last_code))
            keys[filled : filled + len(packed)] = packed
            filled += len(packed)
        keys[:filled].sort()
        yield keys[:filled], subprogress(progress, 3 * index + 2, 3 * len(bands))


def run_ends(ordered: Ints) -> Ints:
    """The place after the last of each run of equal values."""
    last = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=last[:-1])
    return np.flatnonzero(last) + 1


def run_lengths(ends: Ints, start: int = 0) -> Ints:
    """The length of each run, from the places where runs end and the place where the first begins."""
    lengths = np.empty_like(ends)
    np.subtract(ends[1:], ends[:-1], out=lengths[1:])
    lengths[:1] = ends[:1] - start
    return lengths


def sort_with_places(keys: Ints, bound: int, places: Ints) -> tuple[Ints, Ints]:
    """Keys below `bound` in order, and their places in that order. One plain sort does both where the bits allow."""
    shift = int(places.max(initial=0)).bit_length()
    if bound << shift >= 1 << 63:
        order = np.argsort(keys)
        return keys[order], places[order]
    both = np.left_shift(keys, shift, dtype=np.int64, casting="unsafe")
    both |= places
    both.sort()
    places = both & ((1 << shift) - 1)
    both >>= shift
    return both, places


def dense_ranks(keys: Ints, bound: int) -> Ints:
    """For each key below `bound`, its place among the distinct keys."""
    if bound <= 2 * len(keys):
        seen = np.zeros(bound, dtype=bool)
        seen[keys] = True
        return (np.cumsum(seen) - 1)[keys]
    ordered, places = sort_with_places(keys, bound, np.arange(len(keys)))
    steps = np.zeros(len(keys), dtype=np.int64)
    steps[1:] = ordered[1:] != ordered[:-1]
    ranks = np.empty_like(steps)
    ranks[places] = np.cumsum(steps)
    return ranks


def rank_columns(columns: Sequence[Ints], size: int, progress: Progress = no_progress) -> Ints:
    """For each of `size` rows, given column by column, its place among the distinct rows in lexicographic order."""
    keys: Ints = np.zeros(size, dtype=np.int64)
    bound = 1
    for index, column in enumerate(columns):
        progress(index / len(columns))
        base = int(column.max(initial=0)) + 1
        if bound > size and (bound * base) << size.bit_length() >= 1 << 63:
            keys = dense_ranks(keys, bound)
            bound = int(keys.max(initial=0)) + 1
        keys *= base
        np.add(keys, column, out=keys, dtype=np.int64, casting="unsafe")
        bound *= base
    return dense_ranks(keys, bound)


def require_rankable(size: int, length: int, bits: int) -> None:
    """Refuse a text that is too long for its windows to be ranked."""
    if size > MOST_RANKED:
        raise Refusal(
            f"In a text of more than {MOST_RANKED:,} symbols of this alphabet, grams of up to {64 // bits} symbols "
            f"can be counted, and this needs {length}. Lower the order."
        )


def fingerprints(codes: Ints, length: int, progress: Progress = no_progress) -> Ints:
    """A 64-bit hash of each window of `length` symbols, for windows too long to pack."""
    hashes = np.zeros(max(0, len(codes) - length + 1), dtype=np.uint64)
    for span in spans(len(hashes), progress):
        piece = codes[span.start : span.stop + length].astype(np.uint64)
        hashed = hashes[span]
        for lag in range(length):
            hashed += piece[lag : lag + len(hashed)]
            hashed *= np.uint64(0x9E3779B97F4A7C15)
            hashed ^= hashed >> np.uint64(29)
    return hashes
