"""Which of several known texts codes a document most briefly (Bavaud 2009, section 6.4).

Texts are given as counts, or as the places of their windows, in the list of grams of one `Smoother`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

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
    rng: np.random.Generator,
    progress: Progress = no_progress,
    *,
    equalise: bool,
) -> Floats:
    """ln p of the grams `at` under each candidate's counts (candidates, k).

    A larger text would win by having seen more. With `equalise` each is thinned at random to the size of the
    smallest, many times over, and the logarithms are averaged.
    """
    sizes = known.sum(axis=1)
    logs = np.zeros((len(known), len(at)))
    thinnings = min(max(THINNINGS, _MOST_THINNED // smoother.size), _MOST_THINNINGS)
    for index, counts in enumerate(known):
        if not equalise or sizes[index] == sizes.min():
            progress(index / len(known))
            logs[index] = smoother.log_probabilities(counts, at)
            continue
        kept_share = sizes.min() / sizes[index]
        for done in range(thinnings):
            progress((index + done / thinnings) / len(known))
            logs[index] += smoother.log_probabilities(rng.binomial(counts, kept_share), at) / thinnings
    return logs


@dataclass(frozen=True, eq=False)
class Ranking:
    """The candidates of each document, best first.

    candidates: their indices (documents, candidates).
    leads: the log likelihood ratio of each document's best candidate to its next.
    cross_entropies: nats a window (documents, candidates), with the candidates in their given order.
    """

    candidates: Ints
    leads: Floats
    cross_entropies: Floats


def rank(logs: Floats, documents: Sequence[tuple[Ints, Ints]]) -> Ranking:
    """Rank candidates by their ln p of each gram (candidates, k). A document is its grams and how often each counts."""
    likelihoods = np.array([[row[grams] @ counts for row in logs] for grams, counts in documents])
    sizes = np.array([counts.sum() for _, counts in documents])
    candidates = np.argsort(-likelihoods, axis=1, kind="stable")
    ordered = np.take_along_axis(likelihoods, candidates, axis=1)
    return Ranking(candidates, ordered[:, 0] - ordered[:, 1], -likelihoods / sizes[:, None])


def running_lead(log_ratios: Floats, places: Ints) -> Floats:
    """The log likelihood ratio after 0, 1, 2, … windows, from that of each gram and the gram of each window."""
    return np.append(0, np.cumsum(log_ratios[places]))


def confusion(
    smoother: Smoother,
    known: Sequence[Ints],
    passage: int,
    rng: np.random.Generator,
    progress: Progress = no_progress,
    *,
    equalise: bool,
) -> Ints:
    """Passages of each candidate (rows) by whom they go to (columns). Each text needs `FOLDS` passages at least.

    A whole fifth of each text is held out at a time, so that a passage is not helped by its neighbours' subject.
    """
    candidates = len(known)
    attributed = np.zeros((candidates, candidates), dtype=np.int64)
    fifths = [np.array_split(places, FOLDS) for places in known]
    whole_counts = np.array([np.bincount(places, minlength=smoother.size) for places in known])
    for fold in range(FOLDS):
        held_out = [parts[fold] for parts in fifths]
        held_counts = np.array([np.bincount(places, minlength=smoother.size) for places in held_out])
        is_held = held_counts.any(axis=0)
        fold_progress = subprogress(progress, fold, FOLDS)
        logs = score(
            smoother, whole_counts - held_counts, np.flatnonzero(is_held), rng, fold_progress, equalise=equalise
        )
        column_of_gram = np.cumsum(is_held) - 1
        for author, places in enumerate(held_out):
            winners = _attribute_passages(logs, column_of_gram[places], passage)
            attributed[author] += np.bincount(winners, minlength=candidates)
    return attributed


def _attribute_passages(logs: Floats, places: Ints, passage: int) -> Ints:
    """The best candidate for each whole passage of a text."""
    passages = places[: len(places) // passage * passage].reshape(-1, passage)
    return np.argmax([row[passages].sum(axis=1) for row in logs], axis=0)


def symbol_evidence(counts: Ints, favoured: Ints, rival: Ints) -> Floats:
    """n ln(p/q) − N(p − q) for each symbol, with ½ added to the counts of two candidates to give p and q.

    The terms add up to the log likelihood ratio at order 0. A symbol that the document lacks has a term too.
    """
    p = (favoured + 0.5) / (favoured + 0.5).sum()
    q = (rival + 0.5) / (rival + 0.5).sum()
    return counts * np.log(p / q) - counts.sum() * (p - q)
