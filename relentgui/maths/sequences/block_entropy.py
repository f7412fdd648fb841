"""The r-gram entropies H_1 to H_R of a text, all from one pass (Bavaud 2009, section 6.3)."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.grams import GramCounts

_SMALL = x_log_x(np.arange(1024.0))


@dataclass(frozen=True, eq=False)
class BlockEntropies:
    """For r = 1 to R: H_r = −Σ f ln f over the r-grams, with f their share of the windows, and how many differ."""

    entropies: Floats
    distinct: Ints


def reliable_order(n: int, symbols: int) -> float:
    """r_max = ½ ln n / ln m, section 6.2. It is 0 for a single symbol."""
    return 0.5 * math.log(n) / math.log(symbols) if symbols > 1 else 0.0


def sum_x_log_x(counts: Ints) -> float:
    """Σ c ln c."""
    total = _SMALL.take(counts, mode="clip").sum()
    if counts.max(initial=0) >= len(_SMALL):
        total += (x_log_x(counts[counts >= len(_SMALL)]) - _SMALL[-1]).sum()
    return float(total)


def _finish(spreads: Floats, distinct: Ints, totals: Ints) -> BlockEntropies:
    entropies = np.log(totals) - spreads / totals
    return BlockEntropies(np.where(distinct > 1, entropies, 0.0), distinct)


def of_counts(table: GramCounts, longest: int) -> BlockEntropies:
    counts = [table.shortened(length).counts for length in range(1, longest + 1)]
    return _finish(np.array([*map(sum_x_log_x, counts)]), np.array([*map(len, counts)]), np.full(longest, table.total))


def of_codes(codes: Ints, starts: Ints, longest: int, progress: Progress = no_progress) -> BlockEntropies:
    """Some record must hold `longest` symbols."""
    bits = windows.symbol_bits(codes)
    scan = _by_one_sort if bits * longest <= 64 else _by_refining
    sizes = np.diff(starts.astype(np.int64), append=len(codes))
    totals = np.array([np.maximum(sizes - lost, 0).sum() for lost in range(longest)])
    return _finish(*scan(codes, starts, longest, bits, progress), totals)


def _runs(keys: Ints, longest: int, bits: int, progress: Progress) -> tuple[Floats, Ints]:
    """Among sorted windows, a run of one r-gram ends where neighbours differ within their first r symbols."""
    spreads, distinct, reached = np.zeros(longest), np.ones(longest, dtype=np.int64), [-1] * longest
    for span in windows.spans(len(keys) - 1, progress):
        change = keys[span] ^ keys[span.start + 1 : span.stop + 1]
        kept: Ints | None = None
        for r in reversed(range(longest)):
            found = np.flatnonzero(change >= 1 << (longest - 1 - r) * bits)
            if not len(found):
                break
            ends = found if kept is None else kept.take(found)
            spreads[r] += sum_x_log_x(windows.run_lengths(ends, reached[r] - span.start))
            distinct[r] += len(ends)
            reached[r] = int(ends[-1]) + span.start
            if 2 * len(found) < len(change):
                change, kept = change.take(found), ends
    return spreads + x_log_x(len(keys) - 1 - np.array(reached)), distinct


def _by_one_sort(codes: Ints, starts: Ints, longest: int, bits: int, progress: Progress) -> tuple[Floats, Ints]:
    bands = windows.sorted_windows(codes, starts, longest, bits, progress)
    found = [_runs(keys, longest, bits, reading) for keys, reading in bands]
    spreads, distinct = (np.sum(each, axis=0) for each in zip(*found, strict=True))
    _, left, cut_short = windows.cut_short(codes, starts, longest, bits)
    for r in range(1, longest):
        # Windows that end before r + 1 symbols made runs of their own, which are not grams.
        false = windows.run_lengths(windows.run_ends(np.sort(cut_short[left <= r] >> (longest - 1 - r) * bits)))
        spreads[r] -= sum_x_log_x(false)
        distinct[r] -= len(false)
    return spreads, distinct


def _by_refining(codes: Ints, starts: Ints, longest: int, bits: int, progress: Progress) -> tuple[Floats, Ints]:
    """For large alphabets: lengthen only the grams that still repeat, since one seen once stays so."""
    windows.require_rankable(len(codes), longest, bits)
    room = np.full(len(codes), longest, dtype=np.uint8)
    short, left = windows.overhanging(starts, len(codes), longest)
    room[short] = left
    counts: Ints = np.bincount(codes)
    spreads, distinct = np.zeros(longest), np.zeros(longest, dtype=np.int64)
    spreads[0], distinct[0] = sum_x_log_x(counts), np.count_nonzero(counts)
    places: Ints = np.arange(len(codes))
    groups: Ints = codes.astype(np.int64)
    bound = len(counts)
    for r in range(1, longest):
        progress(r / longest)
        if not (fitting := room.take(places) > r).all():
            places, groups = places[fitting], groups[fitting]
        groups <<= bits
        groups |= codes[r:].take(places)
        groups, places = windows.sort_with_places(groups, bound << bits, places)
        shared = np.zeros(len(groups) + 1, dtype=bool)
        np.equal(groups[1:], groups[:-1], out=shared[1:-1])
        staying = np.flatnonzero(shared[1:] | shared[:-1])
        opening = ~shared.take(staying)
        repeated = np.diff(np.flatnonzero(opening), append=len(staying))
        spreads[r] = sum_x_log_x(repeated)
        distinct[r] = len(codes) - np.count_nonzero(left <= r) - len(staying) + len(repeated)
        places, groups, bound = places.take(staying), opening.astype(np.int64).cumsum(), len(repeated) + 1
    return spreads, distinct
