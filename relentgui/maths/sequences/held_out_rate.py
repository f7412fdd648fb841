"""The entropy rate between two estimates: the plug-in one, which is low, and the held-out one, which is high."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.sequences.block_entropy import reliable_order
from relentgui.maths.sequences.grams import GramCounts, align, count_grams, unite
from relentgui.maths.sequences.records import Records
from relentgui.maths.sequences.smoothing import Smoother

FOLDS = 5

MOST_HELD_OUT = 2_000_000
"""The most different grams that are smoothed. Orders that have more are coded on a sample of this many windows."""


@dataclass(frozen=True, eq=False)
class CodeLengths:
    """Nats a symbol at each order: of each fold under a smoothed model of the others (folds, orders), and plug-in."""

    by_fold: Floats
    fold_sizes: Floats
    plug_in: Floats

    @property
    def held_out(self) -> Floats:
        """The held-out code length at each order."""
        return (self.by_fold * self.fold_sizes).sum(axis=0) / self.fold_sizes.sum(axis=0)

    def continued_by(self, longer: "CodeLengths") -> "CodeLengths":
        """These orders, and then the further ones of `longer`."""
        known = len(self.plug_in)
        return CodeLengths(
            np.hstack([self.by_fold, longer.by_fold[:, known:]]),
            np.hstack([self.fold_sizes, longer.fold_sizes[:, known:]]),
            np.append(self.plug_in, longer.plug_in[known:]),
        )


def code_lengths(grams: Ints, folds: Ints, symbols: int, progress: Progress = no_progress) -> CodeLengths:
    """The code lengths at orders 0 to r, from the counts (folds, k) of distinct grams (k, r + 1)."""
    smoother = Smoother(grams, symbols, subprogress(progress, 0, 2))
    whole = folds.sum(axis=0)
    sizes = np.repeat(folds.sum(axis=1, keepdims=True).astype(float), grams.shape[1], axis=1)
    totals = np.zeros(sizes.shape)
    for index, fold in enumerate(folds):
        progress(0.5 + index / len(folds) / 2)
        at = np.flatnonzero(fold)
        totals[index] = -smoother.by_order(whole - fold, at) @ fold[at]
    return CodeLengths(totals / np.maximum(sizes, 1), sizes, smoother.plug_in_entropies(whole))


def of_counts(table: GramCounts, symbols: int, rng: np.random.Generator, progress: Progress) -> CodeLengths:
    """The code lengths of counts alone, which can only be dealt into folds at random."""
    return code_lengths(table.grams, rng.multinomial(table.counts, [1 / FOLDS] * FOLDS).T, symbols, progress)


def of_records(
    records: Records, symbols: int, distinct: Ints, rng: np.random.Generator, progress: Progress
) -> CodeLengths:
    """The code lengths of consecutive fifths of a text, which has `distinct` grams of each length.

    Every window counts, except at orders with too many grams. Those take windows at random from all over the text.
    """
    longest = len(distinct)
    total = int(records.window_counts(longest).sum())
    if total <= MOST_HELD_OUT:
        return code_lengths(*_folds_of_windows(records, longest, np.arange(total)), symbols, progress)
    countable = max(1, int(np.count_nonzero(np.maximum.accumulate(distinct) <= MOST_HELD_OUT)))
    grams, folds = _counted_fifths(records, countable, subprogress(progress, 0, 3))
    lengths = code_lengths(grams, folds, symbols, subprogress(progress, 1, 3))
    if countable == longest:
        return lengths
    # One window from each of equal stretches. A fixed stride could keep to one place of a codon.
    edges = np.linspace(0, total, MOST_HELD_OUT + 1).astype(np.int64)
    grams, folds = _folds_of_windows(records, longest, rng.integers(edges[:-1], edges[1:]))
    return lengths.continued_by(code_lengths(grams, folds, symbols, subprogress(progress, 2, 3)))


def _folds_of_windows(records: Records, length: int, numbers: Ints) -> tuple[Ints, Ints]:
    grams, (gram_of_window,) = unite([records.windows(length, numbers)[0]])
    fifths = np.array_split(gram_of_window, FOLDS)
    return grams, np.array([np.bincount(fifth, minlength=len(grams)) for fifth in fifths])


def _counted_fifths(records: Records, length: int, progress: Progress) -> tuple[Ints, Ints]:
    starts = np.sort(records.starts)
    edges = np.linspace(0, len(records.codes), FOLDS + 1).astype(np.int64)
    tables = []
    for fold in range(FOLDS):
        first = edges[fold]
        codes = records.codes[first : edges[fold + 1] + length - 1]
        own_starts = np.append(0, starts[(starts > first) & (starts < first + len(codes))] - first)
        tables.append(count_grams(codes, own_starts, length, progress=subprogress(progress, fold, FOLDS)))
    return align(tables)


def rate_estimate(lengths: CodeLengths, symbols: int, level: float) -> Estimate:
    """The conditional entropy at the order that codes unseen text best, corrected for bias, with an interval.

    With d parameters the plug-in value is low by about d/2n, and a model of four fifths codes longer by 5/4 of that.
    The correction cancels the two. The interval spans both, and Student's margin from the spread of the folds.
    Its lower end allows for memory at the next order, or any up to r_max, that is too weak to have paid for itself.
    """
    held_out = lengths.held_out
    best = int(held_out.argmin())
    training_share = (FOLDS - 1) / FOLDS
    corrected = (lengths.plug_in + training_share * held_out) / (1 + training_share)
    margins = np.array([_margin(each, level) for each in np.where(lengths.fold_sizes > 0, lengths.by_fold, np.nan).T])
    furthest = max(best + 1, int(reliable_order(int(lengths.fold_sizes[:, best].sum()), symbols)))
    lowest = min(lengths.plug_in[best] - margins[best], (corrected - margins)[best : furthest + 1].min())
    most = math.log(symbols)
    return Estimate(
        plug_in=float(lengths.plug_in[best]),
        corrected=min(most, float(corrected[best])),
        lower=max(0.0, float(lowest)),
        upper=min(most, float(held_out[best] + margins[best])),
        level=level,
    )


def _margin(values: Floats, level: float) -> float:
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return math.inf
    return float(scipy.special.stdtrit(len(values) - 1, 1 - level / 2) * values.std(ddof=1) / math.sqrt(len(values)))
