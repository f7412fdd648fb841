"""Which of several known texts codes a document most briefly (Bavaud 2009, section 6.4).

Texts are given as counts, or as the places of their windows, in the list of grams of one `Smoother`.
"""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.sequences.smoothing import Smoother

FOLDS = 5
THINNINGS = 8
"""The fewest thinnings of a text. With so few, chance alone moves the lead of an essay by some 20 nats."""

_MOST_THINNINGS = 400
_MOST_THINNED = 5_000_000
"""Thinnings times grams."""


def score(
    smoother: Smoother,
    known: Ints,
    at: Ints,
    equalise: bool,
    rng: np.random.Generator,
    progress: Progress = no_progress,
) -> Floats:
    """ln p of the grams `at` under each candidate's counts (candidates, k).

    A larger text would win by having seen more. With `equalise` each is thinned at random to the size of the
    smallest, many times over, and the logarithms are averaged.
    """
    sizes = known.sum(axis=1)
    logs = np.zeros((len(known), len(at)))
    for index, counts in enumerate(known):
        kept = sizes.min() / sizes[index] if equalise else 1.0
        rounds = min(max(THINNINGS, _MOST_THINNED // smoother.size), _MOST_THINNINGS) if kept < 1 else 1
        for done in range(rounds):
            progress((index + done / rounds) / len(known))
            logs[index] += smoother.log_probabilities(rng.binomial(counts, kept) if kept < 1 else counts, at) / rounds
    return logs


def confusion(
    smoother: Smoother,
    known: Sequence[Ints],
    passage: int,
    equalise: bool,
    rng: np.random.Generator,
    progress: Progress = no_progress,
) -> Ints:
    """Passages of each candidate (rows) by whom they go to (columns). Each text needs `FOLDS` passages at least.

    A whole fifth of each text is held out at a time, so that a passage is not helped by its neighbours' subject.
    """
    found = np.zeros((len(known), len(known)), dtype=np.int64)
    fifths = [np.array_split(places, FOLDS) for places in known]
    whole = np.array([np.bincount(places, minlength=smoother.size) for places in known])
    for fold in range(FOLDS):
        held = np.array([np.bincount(parts[fold], minlength=smoother.size) for parts in fifths])
        wanted = held.any(axis=0)
        logs = score(smoother, whole - held, np.flatnonzero(wanted), equalise, rng, subprogress(progress, fold, FOLDS))
        index = np.cumsum(wanted) - 1
        for row, parts in zip(found, fifths, strict=True):
            places = index[parts[fold][: len(parts[fold]) // passage * passage]].reshape(-1, passage)
            row += np.bincount(np.argmax([each[places].sum(axis=1) for each in logs], axis=0), minlength=len(known))
    return found


def symbol_evidence(counts: Ints, favoured: Ints, rival: Ints) -> Floats:
    """n ln(p/q) − N(p − q) for each symbol, with ½ added to the counts of two candidates to give p and q.

    The terms add up to the log likelihood ratio at order 0. A symbol that the document lacks has a term too.
    """
    p, q = ((known + 0.5) / (known + 0.5).sum() for known in (favoured, rival))
    return counts * np.log(p / q) - counts.sum() * (p - q)
