"""A text as a mixture: it is cut into stretches, each of which comes whole from one of several Markov sources."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.sequences.grams import GramCounts, unite
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts.attribution import THINNINGS

MOST_SYMBOLS = 1_000_000
"""Of a longer text, evenly spaced stretches that add up to about this many symbols are scored."""


@dataclass(frozen=True, eq=False)
class Stretches:
    """Stretches end to end in `codes`, with the `lengths` of each and the number of symbols that it stands for."""

    codes: Ints
    lengths: Ints
    symbols: Floats


def cut(codes: Ints, starts: Ints, length: int) -> tuple[Stretches, Ints]:
    """Stretches of up to `length` symbols, none across the end of a record, and where each begins."""
    ends = np.append(starts[1:], len(codes))
    firsts = np.concatenate([[0], np.cumsum(-(-(ends - starts) // length))])
    numbers = np.arange(0, firsts[-1], 1 + (len(codes) - 1) // MOST_SYMBOLS)
    records = np.searchsorted(firsts, numbers, side="right") - 1
    begins = starts[records] + (numbers - firsts[records]) * length
    lengths = np.minimum(length, ends[records] - begins)
    return Stretches(codes[np.repeat(begins, lengths) + _offsets(lengths)], lengths, lengths.astype(float)), begins


def of_grams(table: GramCounts) -> Stretches:
    return Stretches(table.grams.ravel(), np.full(len(table.counts), table.length), table.counts.astype(float))


def _offsets(lengths: Ints) -> Ints:
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def log_likelihoods(
    stretches: Stretches,
    sources: Sequence[GramCounts],
    symbols: int,
    rng: np.random.Generator,
    progress: Progress = no_progress,
) -> Floats:
    """ln P(stretch) (sources, stretches) under each source's smoothed chain, whose order is its grams' less one.

    A larger source would win by having seen more, so each is thinned at random to the size of the smallest.
    """
    order, offsets = sources[0].length - 1, _offsets(stretches.lengths)
    at = np.arange(len(offsets))
    # A symbol near the start of its stretch is scored at a lower order, which ignores what pads its window.
    windows = np.stack([stretches.codes[at - np.minimum(lag, offsets)] for lag in range(order, -1, -1)], axis=1)
    grams, (own, *places) = unite([windows, *(source.grams for source in sources)], subprogress(progress, 0, 3))
    smoother, every = Smoother(grams, symbols, subprogress(progress, 1, 3)), np.arange(len(grams))
    least, starts = min(source.counts.sum() for source in sources), np.flatnonzero(offsets == 0)
    found = np.zeros((len(sources), len(starts)))
    for index, (source, place) in enumerate(zip(sources, places, strict=True)):
        kept = least / source.counts.sum()
        logs = np.zeros((order + 1, len(grams)))
        for _ in range(rounds := THINNINGS if kept < 1 else 1):
            subprogress(progress, 2, 3)(index / len(sources))
            logs += smoother.by_order(np.bincount(place, rng.binomial(source.counts, kept), len(grams)), every) / rounds
        found[index] = np.add.reduceat(logs[np.minimum(offsets, order), own], starts)
    return found
