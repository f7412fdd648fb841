"""Conditional tests by Markov chain, for exponential families whose tables cannot be drawn directly.

The chain moves among the tables that share the sufficient statistics of the observed one. The states recorded lie
along several arms from one hub, and the observed table is put at a random place among them, by running the chain
backward from it. Under the model it is then just like the others, so the p is valid however slowly the chain mixes
(Besag and Clifford's construction). Slow mixing costs power only.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.significance import calibration
from relentgui.maths.significance.calibration import PValue, Sampling

Moves = Sequence[Ints]
"""Arrays (k, 2h) of distinct cells. A move adds an amount to the first h, and takes it from the others."""

Statistic = Callable[[Ints], Floats]
"""From tables (cells, k) to their statistics (k,)."""

_WORK = 40_000_000
"""About how many cells a test updates in all, at most."""


class _Chain:
    """Step number s is always the same reversible kernel, so that steps can be retraced."""

    def __init__(self, fitted: Floats, moves: Moves, steps: int, rng: np.random.Generator) -> None:
        self._rng, self._moves = rng, [rng.permutation(group) for group in moves]
        self._spreads = [(1 / np.maximum(fitted[group], 1e-9)).sum(axis=1) ** -0.5 for group in self._moves]
        weights = np.sqrt([len(group) / group.shape[1] for group in moves])
        self._groups, self._starts = rng.choice(len(moves), steps, p=weights / weights.sum()), rng.random(steps)
        self._cells = [int(np.count_nonzero(np.bincount(group.ravel()))) for group in moves]
        self._owners = np.zeros(len(fitted), dtype=np.int64)
        self._log_factorials = scipy.special.gammaln(np.arange(1, 2 + min(int(fitted.sum()), 100_000)))

    def step(self, tables: Ints, number: int) -> None:
        """Try some moves that share no cell, on each of the tables (cells, k), by Metropolis' rule."""
        group = self._groups[number]
        pool = self._moves[group]
        tried = np.arange(min(len(pool), 3 + 2 * self._cells[group] // pool.shape[1] ** 2))
        chosen = (tried + int(self._starts[number] * len(pool))) % len(pool)
        self._owners[pool[chosen]] = tried[:, None]
        chosen = chosen[(self._owners[pool[chosen]] == tried[:, None]).all(axis=1)]
        cells, half = pool[chosen].T, pool.shape[1] // 2
        uniform = self._rng.uniform(-1, 1, (len(chosen), tables.shape[1]))
        reach = (uniform * (3.5 * self._spreads[group][chosen, None])).astype(np.int64)
        amounts = reach + np.where(uniform < 0, -1, 1)
        before = tables[cells]
        after = np.concatenate([before[:half] + amounts, before[half:] - amounts])
        gain = (self._log_factorial(before) - self._log_factorial(np.maximum(after, 0))).sum(axis=0)
        taken = (after.min(axis=0) >= 0) & (gain > -self._rng.standard_exponential(gain.shape))
        tables[cells] = np.where(taken, after, before)

    def _log_factorial(self, counts: Ints) -> Floats:
        small = counts.max() < len(self._log_factorials)
        return self._log_factorials[counts] if small else scipy.special.gammaln(counts + 1)


def calibrate(
    counts: Floats, fitted: Floats, moves: Moves, statistic: Statistic, sampling: Sampling, cost: float = 1.0
) -> PValue:
    """The p of flat whole counts. `cost` is that of the statistic, in passes over a table."""
    rng, cells = sampling.rng, len(counts)
    states = sampling.draws(cells * (10 + cost), most=1_999) + 1
    # In about as many steps as a move has cells, each cell is tried once.
    sweep = min(group.shape[1] for group in moves)
    arms = int(np.clip(_WORK // (200 * cells), 1, 200))
    length = -(-states // arms)
    gap = int(np.clip(sweep * _WORK / (2 * cells * states), 1, 3 * sweep))
    lead = 20 * sweep if arms > 1 else 0
    chain = _Chain(fitted, moves, lead + gap * length, rng)
    place, null = int(rng.integers(length)), np.empty((length, arms))

    observed = counts.astype(np.int64)[:, None]
    hub, behind, reached = observed.copy(), np.empty(place + 1), lead + gap * (place + 1)
    for number in reversed(range(reached)):
        sampling.progress(0.2 * (1 - number / reached))
        if number >= lead and (number - lead + 1) % gap == 0:
            behind[(number - lead) // gap] = statistic(hub)[0]
        chain.step(hub, number)
    tables = np.repeat(hub, arms, axis=1)
    for number in range(reached if arms == 1 else 0, lead + gap * length):
        sampling.progress(0.2 + 0.8 * number / (lead + gap * length))
        if number == reached:
            tables[:, :1] = observed
        chain.step(tables, number)
        if number >= lead and (number - lead + 1) % gap == 0:
            null[(number - lead) // gap] = statistic(tables)
    null[: place + 1, 0] = behind
    found = calibration.from_draws(behind[-1], np.delete(null.T.ravel(), place))
    return replace(found, inflation=_inflation(null.T.ravel() >= calibration.tie_threshold(behind[-1])))


def _inflation(hits: Bools, batches: int = 20) -> float:
    """The variance of a mean of successive draws over that of as many independent ones, by batch means."""
    means = hits[: len(hits) // batches * batches].reshape(batches, -1).mean(axis=1)
    return max(1.0, float(means.var(ddof=1) * (len(hits) // batches) / max(hits.var(), 1e-12)))
