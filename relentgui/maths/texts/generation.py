"""Heated and mixed Markov chains, and their entropy rates (Bavaud 2009, sections 6.2, 6.6 and 6.7)."""

from bisect import bisect, bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences.chains import Transitions, transitions
from relentgui.maths.sequences.grams import GramCounts, align
from relentgui.maths.texts.cuts import NO_CUTS, Cuts

_MOST_AT_ONCE = 100_000
"""A law of up to this many entries is reweighted whole, in a few milliseconds. A larger one goes row by row."""


@dataclass(frozen=True, eq=False)
class Chains:
    """One or two chains on the grams of either. It is slow to build, and serves for every β and weight.

    `conditionals` is (texts, entries). `cumulative` adds up the frequencies of each text's grams, then those in common.
    """

    matrix: Transitions
    conditionals: Floats
    cumulative: Floats

    @property
    def order(self) -> int:
        """The number of symbols in a context."""
        return int(self.matrix.grams.shape[1]) - 1

    @property
    def overlap(self) -> bool:
        """Whether some gram is in all the texts."""
        return bool(self.cumulative[-1, -1] > 0)

    @property
    def share_a_context(self) -> bool:
        """Whether some context is in all the texts."""
        has_context = np.add.reduceat(self.conditionals, self.matrix.offsets[:-1], axis=1) > 0
        return bool(has_context.all(axis=0).any())

    def beginning_with(self, prefix: Sequence[int]) -> tuple[int, int]:
        """The range of entries whose grams begin with these codes."""
        low = 0
        high = len(self.matrix.grams)
        for column, code in zip(self.matrix.grams.T, prefix, strict=False):
            low = bisect_left(column, code, low, high)
            high = bisect(column, code, low, high)
        return low, high


def chains(tables: Sequence[GramCounts], progress: Progress = no_progress) -> Chains:
    """The chains of one or two tables of grams, in shared codes."""
    grams, counts = align(tables, subprogress(progress, 0, 2))
    matrix = transitions(grams, subprogress(progress, 1, 2))
    shares = counts / counts.sum(axis=1, keepdims=True)
    cumulative = np.zeros((len(tables) + 1, len(grams) + 1))
    np.cumsum([*shares, np.sqrt(shares[0] * shares[-1])], axis=1, out=cumulative[:, 1:])
    return Chains(matrix, np.array([matrix.conditional(row) for row in counts]), cumulative)


@dataclass(frozen=True, eq=False)
class Law:
    """The chains mixed, with `weight` on the first, raised to the power β, and then cut."""

    chains: Chains
    beta: float = 1.0
    weight: float = 1.0
    multiplicative: bool = False
    cuts: Cuts = NO_CUTS

    @property
    def needs_both(self) -> bool:
        """Whether a transition must be in both texts. At a weight of 0 or 1 either mixture is one text alone."""
        return self.multiplicative and 0 < self.weight < 1 and len(self.chains.conditionals) > 1

    def _reweighted(self, first: int, last: int) -> Floats:
        """The probabilities of the entries of contexts `first` to `last` − 1. They are all 0 at a trap."""
        matrix = self.chains.matrix
        entries = slice(matrix.offsets[first], matrix.offsets[last])
        f = self.chains.conditionals[0, entries]
        g = self.chains.conditionals[-1, entries]
        starts = matrix.offsets[first:last] - entries.start
        row = matrix.source[entries] - first
        if self.needs_both:
            mixed = f**self.weight * g ** (1 - self.weight)
        else:
            mixed = self.weight * f + (1 - self.weight) * g
            # A context that one text lacks takes the other's row, whatever the weight.
            mixed = np.where(np.add.reduceat(mixed, starts)[row] > 0, mixed, f + g)
        # With the likeliest entry of each row scaled to 1, no power can zero a whole row.
        top = np.maximum.reduceat(mixed, starts)
        heated = (mixed / np.where(top > 0, top, 1)[row]) ** self.beta
        return heated / np.maximum(np.add.reduceat(heated, starts), 1)[row]

    @cached_property
    def probabilities(self) -> Floats:
        """The probability of every entry, given its context, before any cut."""
        return self._reweighted(0, self.chains.matrix.size)

    def row(self, context: int) -> tuple[slice, Floats]:
        """The entries of a context, and their probabilities."""
        entries, probabilities = self.uncut_row(context)
        return entries, self.cuts.applied(probabilities)

    def uncut_row(self, context: int) -> tuple[slice, Floats]:
        """The entries of a context, and their probabilities before any cut."""
        matrix = self.chains.matrix
        entries = slice(int(matrix.offsets[context]), int(matrix.offsets[context + 1]))
        if len(matrix.grams) <= _MOST_AT_ONCE:
            return entries, self.probabilities[entries]
        return entries, self._reweighted(context, context + 1)

    def probability(self, entry: int) -> float:
        """The probability of one entry, given its context."""
        entries, probabilities = self.row(self.chains.matrix.source[entry])
        return float(probabilities[entry - entries.start])

    @cached_property
    def openings(self) -> Floats:
        """The weight of each row of `Chains.cumulative` in the law of a first gram."""
        weights = np.zeros(len(self.chains.cumulative))
        if self.needs_both:
            weights[-1] = 1
        else:
            weights[0] += self.weight
            weights[-2] += 1 - self.weight
        return weights


def first_share(first: Floats, second: Floats, weight: float) -> Floats:
    """How far symbols with the probabilities f and g in two texts are the first one's doing: λf/(λf + (1 − λ)g)."""
    weight = min(max(weight, 1e-9), 1 - 1e-9)
    return weight * first / (weight * first + (1 - weight) * second)


def entropy_rates(law: Law, betas: Floats, progress: Progress = no_progress) -> Floats:
    """Σ π(α) H(·|α) at each β, for π the long-run law of the contexts, with a fresh start after each trap.

    It is of the law before any cut. π is found by iteration, outward from the β nearest 1, each run starting
    where its neighbour's ended.
    """
    matrix = law.chains.matrix
    start = np.diff((law.openings @ law.chains.cumulative)[matrix.offsets])
    start /= start.sum()
    rates = np.empty(len(betas))
    middle = int(np.abs(np.log(betas)).argmin())
    visits: Floats = start
    visits_at_middle: Floats = start
    outward = [*range(middle, len(betas)), *reversed(range(middle))]
    most_steps = max(20, min(500, 30_000_000 // len(matrix.grams) // min(len(betas), 10)))
    for done, index in enumerate(outward):
        if index == middle - 1:
            visits = visits_at_middle
        p = replace(law, beta=float(betas[index])).probabilities
        visits = _long_run_law(matrix, p, visits, start, most_steps, subprogress(progress, done, len(betas)))
        if index == middle:
            visits_at_middle = visits
        weights = visits[matrix.source]
        rates[index] = max(0.0, -float(weights @ x_log_x(p) / (weights @ p)))
    return rates


def _long_run_law(
    matrix: Transitions, probabilities: Floats, visits: Floats, restart: Floats, most_steps: int, progress: Progress
) -> Floats:
    """The law of the contexts, iterated from `visits`. What falls into a trap comes back by the law `restart`."""
    moves = scipy.sparse.csc_array((probabilities, matrix.target, matrix.offsets), (matrix.size + 1, matrix.size))
    for _ in range(most_steps):
        progress(0.0)
        moved = (moves @ visits)[:-1]
        trapped = max(0.0, 1 - moved.sum())
        # Staying put a fifth of the time damps the swings of a periodic chain.
        step = 0.8 * (moved + trapped * restart - visits)
        visits = visits + step
        if np.abs(step).sum() < 1e-6:
            break
    return visits
