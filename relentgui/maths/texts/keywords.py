"""The words that set two groups of documents apart, tested by dealing whole documents anew."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress
from relentgui.maths.significance.calibration import PValue, from_draws

DRAWS = 1999
_DEALS_AT_ONCE = 100
_TIE = 1 - 1e-9


def divergence_terms(first: Floats, second: Floats) -> Floats:
    """Each word's term of the Jensen-Shannon divergence, ½K(p‖m) + ½K(q‖m) with m = ½(p + q). None is negative."""
    middle = np.maximum((first + second) / 2, np.finfo(float).tiny)
    terms: Floats = np.maximum(_x_log_ratio(first, middle) + _x_log_ratio(second, middle), 0) / 2
    return terms


def _x_log_ratio(shares: Floats, middle: Floats) -> Floats:
    terms: Floats = shares * np.log(np.where(shares > 0, shares / middle, 1))
    return terms


def log_ratios(first: Floats, second: Floats, first_length: int, second_length: int) -> Floats:
    """The binary logarithm of the ratio of two groups' rates. A word that a group lacks has half a use there."""
    ratios = np.where(first > 0, first, 0.5 / first_length) / np.where(second > 0, second, 0.5 / second_length)
    logarithms: Floats = np.log2(ratios)
    return logarithms


@dataclass(frozen=True, eq=False)
class KeywordTest:
    """The p of the whole divergence, and of each word. `adjusted` allows for all the words that were tried."""

    overall: PValue
    by_word: Floats
    adjusted: Floats


def can_reject(is_first: Bools, level: float) -> bool:
    """Whether there are enough ways to deal these units for a p to reach the level."""
    size = int(is_first.sum())
    mirror_images = 2 if 2 * size == len(is_first) else 1
    return math.comb(len(is_first), size) >= mirror_images / level


def permutation_test(
    rates: Floats, is_first: Bools, rng: np.random.Generator, progress: Progress = no_progress
) -> KeywordTest:
    """Deal the units, whose `rates` are (units, words), into two groups of the same sizes.

    A word's statistic is the standardised difference between the groups' mean square roots of its rate. Its adjusted
    p compares that with the largest of any word in each deal (Westfall and Young 1993).
    """
    roots = np.sqrt(rates)
    standardised = (roots - roots.mean(axis=0)) / np.maximum(roots.std(axis=0), 1e-9)
    size = int(is_first.sum())
    total = rates.sum(axis=0)

    def statistics(deals: Floats) -> tuple[Floats, Floats]:
        sums = deals @ rates
        others = np.maximum(total - sums, 0) / (len(rates) - size)
        return divergence_terms(sums / size, others).sum(axis=1), np.abs(deals @ standardised).round(6)

    (divergence,), (by_word,) = statistics(is_first[None].astype(float))
    deals, is_exact = _other_deals(is_first, rng)
    divergences = []
    largest = []
    hits = np.zeros(rates.shape[1])
    for start in range(0, len(deals), _DEALS_AT_ONCE):
        progress(start / len(deals))
        dealt, dealt_by_word = statistics(deals[start : start + _DEALS_AT_ONCE].astype(float))
        divergences.append(dealt)
        largest.append(dealt_by_word.max(axis=1))
        hits += (dealt_by_word >= _TIE * by_word).sum(axis=0)
    overall = from_draws(divergence, np.concatenate(divergences), "permutation")
    adjusted_hits: Ints = len(deals) - np.searchsorted(np.sort(np.concatenate(largest)), _TIE * by_word)
    return KeywordTest(
        overall=PValue("exact", overall.log10_p) if is_exact else overall,
        by_word=(1 + hits) / (1 + len(deals)),
        adjusted=(1 + adjusted_hits) / (1 + len(deals)),
    )


def _other_deals(is_first: Bools, rng: np.random.Generator) -> tuple[Bools, bool]:
    """(deals, units), and whether these are all the deals but the real one."""
    count = len(is_first)
    size = int(is_first.sum())
    if math.comb(count, size) > DRAWS + 1:
        return rng.permuted(np.tile(is_first, (DRAWS, 1)), axis=1), False
    members = np.array(list(itertools.combinations(range(count), size)))
    deals = np.zeros((len(members), count), dtype=bool)
    np.put_along_axis(deals, members, values=True, axis=1)
    return deals[(deals != is_first).any(axis=1)], True
