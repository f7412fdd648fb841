"""Markov chains as sparse matrices over contexts: stationary laws, entropy rates and κ (sections 6.3, 6.4)."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.information.divergence import relative_entropy_terms, x_log_x
from relentgui.maths.sequences.grams import prefix_starts, unite


@dataclass(frozen=True, eq=False)
class Transitions:
    """Sorted distinct (r+1)-grams as the entries of a matrix.

    Entry e leads from context `source[e]` to context `target[e]`, which is `size` if no gram goes on from there.
    The entries of context c are `offsets[c]` up to `offsets[c + 1]`.
    """

    grams: Ints
    offsets: Ints
    source: Ints
    target: Ints

    @property
    def size(self) -> int:
        """The number of contexts."""
        return len(self.offsets) - 1

    def conditional(self, weights: Numbers) -> Floats:
        """f(ω|α) of each entry, and 0 throughout a context that has no weight."""
        totals = np.add.reduceat(weights, self.offsets[:-1])
        return weights / np.where(totals > 0, totals, 1)[self.source]


def transitions(grams: Ints, progress: Progress = no_progress) -> Transitions:
    """The matrix whose entries are these sorted distinct grams (k, r + 1)."""
    firsts = prefix_starts(grams, grams.shape[1] - 1)
    contexts, (own, following) = unite([grams[firsts, :-1], grams[:, 1:]], progress)
    index = np.full(len(contexts), len(firsts))
    index[own] = np.arange(len(firsts))
    source = np.zeros(len(grams), dtype=np.int64)
    source[firsts[1:]] = 1
    return Transitions(grams, np.append(firsts, len(grams)), np.cumsum(source), index[following])


def is_irreducible(matrix: Numbers) -> bool:
    """Whether every state leads to every state, itself included."""
    reachable = (matrix > 0).astype(np.float32)
    for _ in range(len(matrix).bit_length()):
        reachable = np.minimum(reachable + reachable @ reachable, 1)
    return bool(reachable.all())


def stationary(matrix: Floats) -> Floats:
    """π = πW for rows that sum to 1. Where there are several such laws, it is a mixture of them all."""
    system = np.vstack([matrix.T - np.eye(len(matrix)), np.ones(len(matrix))])
    law = np.maximum(np.linalg.lstsq(system, np.append(np.zeros(len(matrix)), 1.0))[0], 0)
    return law / law.sum()


def entropy_rate(matrix: Floats, state_law: Floats) -> float:
    """−Σ π Σ w ln w, for the transition matrix w and the law π of its states."""
    return max(0.0, -float(state_law @ x_log_x(matrix).sum(axis=1)))


def kappa_terms(counts: Numbers, own: Floats, other: Floats) -> Floats:
    """f(αω) ln[f(ω|α)/g(ω|α)] for each gram. They add up to κ(f‖g), equation (28)."""
    seen = counts > 0
    terms = np.zeros(len(counts))
    terms[seen] = counts[seen] / counts.sum() * relative_entropy_terms(own[seen], other[seen]) / own[seen]
    return terms
