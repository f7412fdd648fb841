"""The r-gram entropies H_1 to H_R of a text, all from one pass (Bavaud 2009, section 6.3)."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.grams import GramCounts

_X_LOG_X_TABLE = x_log_x(np.arange(1024.0))
"""c ln c for small counts, which is quicker to look up than to compute."""


@dataclass(frozen=True, eq=False)
class BlockEntropies:
    """For r = 1 to R: H_r = −Σ f ln f over the r-grams, with f their share of the windows, and how many differ."""

    entropies: Floats
    distinct: Ints

    @property
    def entropies_per_symbol(self) -> Floats:
        """H_r / r, which falls to the entropy rate more slowly than h_r does."""
        return self.entropies / np.arange(1, len(self.entropies) + 1)

    @property
    def conditional_entropies(self) -> Floats:
        """h_r = H_r − H_(r−1), the entropy of a symbol given the r − 1 before it."""
        # H_r and H_(r+1) count windows that differ at the ends, so a difference can dip below 0 by about 1/n.
        return np.maximum(np.diff(self.entropies, prepend=0), 0)


def reliable_order(n: int, symbols: int) -> float:
    """r_max = ½ ln n / ln m, section 6.2. It is 0 for a single symbol."""
    return 0.5 * math.log(n) / math.log(symbols) if symbols > 1 else 0.0


def redundancy(entropy_rates: Floats, symbols: int) -> Floats:
    """R = 1 − h / ln m for each rate h, section 6.3. It is negative for a code that is longer than ln m."""
    return 1 - entropy_rates / math.log(symbols)


def sum_x_log_x(counts: Ints) -> float:
    """Σ c ln c."""
    total = _X_LOG_X_TABLE.take(counts, mode="clip").sum()
    if counts.max(initial=0) >= len(_X_LOG_X_TABLE):
        total += (x_log_x(counts[counts >= len(_X_LOG_X_TABLE)]) - _X_LOG_X_TABLE[-1]).sum()
    return float(total)


def _finish(sums: Floats, distinct: Ints, totals: Ints) -> BlockEntropies:
    entropies = np.log(totals) - sums / totals
    return BlockEntropies(np.where(distinct > 1, entropies, 0.0), distinct)


def of_counts(table: GramCounts, longest: int) -> BlockEntropies:
    """H_1 to H_longest, from the margins of one table of grams."""
    margins = [table.shortened(length).counts for length in range(1, longest + 1)]
    sums = np.array([sum_x_log_x(counts) for counts in margins])
    distinct = np.array([len(counts) for counts in margins])
    return _finish(sums, distinct, np.full(longest, table.total))


def of_codes(codes: Ints, starts: Ints, longest: int, progress: Progress = no_progress) -> BlockEntropies:
    """H_1 to H_longest of records that begin at `starts`. Some record must hold `longest` symbols."""
    bits = windows.symbol_bits(codes)
    scan = _by_one_sort if bits * longest <= 64 else _by_refining
    sizes = np.diff(starts.astype(np.int64), append=len(codes))
    totals = np.array([np.maximum(sizes - lost, 0).sum() for lost in range(longest)])
    sums, distinct = scan(codes, starts, longest, bits, progress)
    return _finish(sums, distinct, totals)


def _runs(keys: Ints, longest: int, bits: int, progress: Progress) -> tuple[Floats, Ints]:
    """Among sorted windows, a run of one r-gram ends where neighbours differ within their first r symbols."""
    sums = np.zeros(longest)
    distinct = np.ones(longest, dtype=np.int64)
    last_end = [-1] * longest
    for span in windows.spans(len(keys) - 1, progress):
        change = keys[span] ^ keys[span.start + 1 : span.stop + 1]
        kept: Ints | None = None
        for r in reversed(range(longest)):
            breaks = np.flatnonzero(change >= 1 << ((longest - 1 - r) * bits))
            if not len(breaks):
                break
            ends = breaks if kept is None else kept.take(breaks)
            sums[r] += sum_x_log_x(windows.run_lengths(ends, last_end[r] - span.start))
            distinct[r] += len(ends)
            last_end[r] = int(ends[-1]) + span.start
            if 2 * len(breaks) < len(change):
                change = change.take(breaks)
                kept = ends
    return sums + x_log_x(len(keys) - 1 - np.array(last_end)), distinct


def _by_one_sort(codes: Ints, starts: Ints, longest: int, bits: int, progress: Progress) -> tuple[Floats, Ints]:
    """Σ c ln c and the number of different grams at each length, where a window packs into 64 bits."""
    bands = windows.sorted_windows(codes, starts, longest, bits, progress)
    sums = np.zeros(longest)
    distinct = np.zeros(longest, dtype=np.int64)
    for keys, band_progress in bands:
        band_sums, band_distinct = _runs(keys, longest, bits, band_progress)
        sums += band_sums
        distinct += band_distinct
    _, left, cut_short = windows.cut_short(codes, starts, longest, bits)
    for r in range(1, longest):
        # Windows that end before r + 1 symbols made runs of their own, which are not grams.
        prefixes = np.sort(cut_short[left <= r] >> ((longest - 1 - r) * bits))
        false_runs = windows.run_lengths(windows.run_ends(prefixes))
        sums[r] -= sum_x_log_x(false_runs)
        distinct[r] -= len(false_runs)
    return sums, distinct


def _by_refining(codes: Ints, starts: Ints, longest: int, bits: int, progress: Progress) -> tuple[Floats, Ints]:
    """For large alphabets: lengthen only the grams that still repeat, since one seen once stays so."""
    windows.require_rankable(len(codes), longest, bits)
    room = np.full(len(codes), longest, dtype=np.uint8)
    short, left = windows.overhanging(starts, len(codes), longest)
    room[short] = left
    counts: Ints = np.bincount(codes)
    sums = np.zeros(longest)
    distinct = np.zeros(longest, dtype=np.int64)
    sums[0] = sum_x_log_x(counts)
    distinct[0] = np.count_nonzero(counts)
    places: Ints = np.arange(len(codes))
    groups: Ints = codes.astype(np.int64)
    bound = len(counts)
    for r in range(1, longest):
        progress(r / longest)
        fitting = room.take(places) > r
        if not fitting.all():
            places = places[fitting]
            groups = groups[fitting]
        groups <<= bits
        groups |= codes[r:].take(places)
        groups, places = windows.sort_with_places(groups, bound << bits, places)
        shared = np.zeros(len(groups) + 1, dtype=bool)
        np.equal(groups[1:], groups[:-1], out=shared[1:-1])
        staying = np.flatnonzero(shared[1:] | shared[:-1])
        opening = ~shared.take(staying)
        repeated = np.diff(np.flatnonzero(opening), append=len(staying))
        sums[r] = sum_x_log_x(repeated)
        distinct[r] = len(codes) - np.count_nonzero(left <= r) - len(staying) + len(repeated)
        places = places.take(staying)
        groups = opening.astype(np.int64).cumsum()
        bound = len(repeated) + 1
    return sums, distinct
