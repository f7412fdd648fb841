"""Windows of symbols as integers, which is what makes counting them one sort. Windows never cross a record's end."""

from collections.abc import Iterator, Sequence

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints, Progress, silent

CHUNK = 1 << 16
"""Elements handled at a time. They stay in the processor's cache, and other threads get their turn between chunks."""

MOST_RANKED = 40_000_000
"""The longest text whose windows are ranked, which takes about 50 bytes a symbol, where they cannot be packed."""


def spans(size: int, progress: Progress = silent, step: int = CHUNK) -> Iterator[slice]:
    for first in range(0, size, step):
        progress(first / size)
        yield slice(first, min(first + step, size))


def _unsigned(bits: int) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type((1 << bits) - 1)


def symbol_bits(codes: Ints) -> int:
    """The bits that `pack` gives each symbol."""
    return (int(codes.max(initial=0)) + 1).bit_length()


def overhanging(starts: Ints, size: int, length: int) -> tuple[Ints, Ints]:
    """The places from which a window of `length` runs past the end of its record, and how many symbols each has."""
    ends = np.append(starts[1:], size).astype(np.int64)
    reaching = [ends[ends - left >= starts] - left for left in range(1, length)]
    places = np.concatenate([np.empty(0, dtype=np.int64), *reaching])
    return places, np.repeat(np.arange(1, length), [len(each) for each in reaching])


def pack(codes: Ints, starts: Ints, length: int, bits: int, progress: Progress = silent) -> Ints:
    """The window at each place as one integer, which sorts as the window does. `length` × `bits` is at most 64.

    A symbol is stored as its code + 1, and what lies past the end of the record as 0.
    """
    keys = np.empty(len(codes), dtype=_unsigned(max(32, length * bits)))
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
        keys[span] = packed
    places, left = overhanging(starts, len(codes), length)
    beyond = ((length - left) * bits).astype(keys.dtype)
    keys[places] = keys[places] >> beyond << beyond
    return keys


def run_ends(ordered: Ints) -> Ints:
    """The place after the last of each run of equal values."""
    last = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=last[:-1])
    return np.flatnonzero(last) + 1


def run_lengths(ends: Ints, start: int = 0) -> Ints:
    lengths = np.empty_like(ends)
    np.subtract(ends[1:], ends[:-1], out=lengths[1:])
    lengths[:1] = ends[:1] - start
    return lengths


def sort_with_places(keys: Ints, bound: int) -> tuple[Ints, Ints]:
    """Keys below `bound` in order, and where each came from. One plain sort does both where the bits allow."""
    shift = len(keys).bit_length()
    if bound << shift >= 1 << 63:
        places = np.argsort(keys)
        return keys[places], places
    both = np.left_shift(keys, shift, dtype=np.int64, casting="unsafe")
    both |= np.arange(len(keys))
    both.sort()
    return both >> shift, both & ((1 << shift) - 1)


def dense_ranks(keys: Ints, bound: int) -> Ints:
    """For each key below `bound`, its place among the distinct keys."""
    if bound <= 2 * len(keys):
        seen = np.zeros(bound, dtype=bool)
        seen[keys] = True
        return (np.cumsum(seen) - 1)[keys]
    ordered, places = sort_with_places(keys, bound)
    steps = np.zeros(len(keys), dtype=np.int64)
    steps[1:] = ordered[1:] != ordered[:-1]
    found = np.empty_like(steps)
    found[places] = np.cumsum(steps)
    return found


def rank_columns(columns: Sequence[Ints], size: int, progress: Progress = silent) -> Ints:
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
    if size > MOST_RANKED:
        raise Refusal(
            f"In a text of more than {MOST_RANKED:,} symbols of this alphabet, grams of up to {64 // bits} symbols "
            f"can be counted, and this needs {length}. Lower the order."
        )


def fingerprints(codes: Ints, length: int, progress: Progress = silent) -> Ints:
    """A 64-bit hash of each window of `length` symbols, for windows too long to pack."""
    found = np.zeros(max(0, len(codes) - length + 1), dtype=np.uint64)
    for span in spans(len(found), progress):
        piece, hashed = codes[span.start : span.stop + length].astype(np.uint64), found[span]
        for lag in range(length):
            hashed += piece[lag : lag + len(hashed)]
            hashed *= np.uint64(0x9E3779B97F4A7C15)
            hashed ^= hashed >> np.uint64(29)
    return found
