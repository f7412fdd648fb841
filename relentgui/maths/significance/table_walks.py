"""Conditional tests by Markov chain, for exponential families whose tables cannot be drawn directly.

The chain moves among the tables that share the sufficient statistics of the observed one. The states recorded lie
along several arms from one hub, and the observed table is put at a random place among them, by running the chain
backward from it. Under the model it is then just like the others, so the p is valid however slowly the chain mixes
(Besag and Clifford's construction). Slow mixing costs power only.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Numbers
from relentgui.maths.significance import calibration
from relentgui.maths.significance.calibration import PValue, Sampling

Moves = Sequence[Ints]
"""Arrays (k, 2h) of distinct cells. A move adds an amount to the first h, and takes it from the others."""

Statistic = Callable[[Numbers], Floats]
"""From tables (cells, k) to their statistics (k,)."""

_WORK = 40_000_000
"""About how many cells a test updates in all, at most."""


class _Chain:
    """Step number s is always the same reversible kernel, so that steps can be retraced."""

    def __init__(self, fitted: Floats, moves: Moves, steps: int, rng: np.random.Generator, *, is_tilted: bool) -> None:
        self._rng = rng
        self._moves = [rng.permutation(group) for group in moves]
        # Under the model, this is about the standard deviation of a table's position along each move.
        self._deviations = [(1 / np.maximum(fitted[group], 1e-9)).sum(axis=1) ** -0.5 for group in self._moves]
        logs = np.log(np.maximum(fitted, 1e-300)) if is_tilted else np.zeros(len(fitted))
        self._tilts = [np.subtract(*np.hsplit(logs[group], 2)).sum(axis=1) for group in self._moves]
        weights = np.sqrt([len(group) / group.shape[1] for group in moves])
        self._group_of_step = rng.choice(len(moves), steps, p=weights / weights.sum())
        self._start_of_step = rng.random(steps)
        self._cells_touched = [int(np.count_nonzero(np.bincount(group.ravel()))) for group in moves]
        self._owners = np.zeros(len(fitted), dtype=np.int64)
        self._log_factorials = scipy.special.gammaln(np.arange(1, 2 + min(int(fitted.sum()), 100_000)))

    def step(self, tables: Ints, number: int) -> None:
        """Try some moves that share no cell, on each of the tables (cells, k), by Metropolis' rule."""
        group = self._group_of_step[number]
        chosen = self._disjoint_moves(group, self._start_of_step[number])
        cells = self._moves[group][chosen].T
        half = len(cells) // 2
        uniform = self._rng.uniform(-1, 1, (len(chosen), tables.shape[1]))
        amounts = (uniform * (3.5 * self._deviations[group][chosen, None])).astype(np.int64)
        amounts += np.where(uniform < 0, -1, 1)
        before = tables[cells]
        after = np.concatenate([before[:half] + amounts, before[half:] - amounts])
        log_ratio = (self._log_factorial(before) - self._log_factorial(np.maximum(after, 0))).sum(axis=0)
        log_ratio += amounts * self._tilts[group][chosen, None]
        accepted = (after.min(axis=0) >= 0) & (log_ratio > -self._rng.standard_exponential(log_ratio.shape))
        tables[cells] = np.where(accepted, after, before)

    def _disjoint_moves(self, group: int, start: float) -> Ints:
        """Of a run of the group's moves, those that no later one overlaps. `start` places the run, from 0 to 1."""
        moves = self._moves[group]
        tried = np.arange(min(len(moves), 3 + 2 * self._cells_touched[group] // moves.shape[1] ** 2))
        chosen = (tried + int(start * len(moves))) % len(moves)
        self._owners[moves[chosen]] = tried[:, None]
        owns_its_cells = (self._owners[moves[chosen]] == tried[:, None]).all(axis=1)
        disjoint: Ints = chosen[owns_its_cells]
        return disjoint

    def _log_factorial(self, counts: Ints) -> Floats:
        small = counts.max() < len(self._log_factorials)
        return self._log_factorials[counts] if small else scipy.special.gammaln(counts + 1)


@dataclass(frozen=True)
class _Schedule:
    """Each of the `arms` takes `lead` steps from the hub, then records a state every `gap` steps, `length` times."""

    arms: int
    length: int
    gap: int
    lead: int

    def steps_to(self, states: int) -> int:
        return self.lead + self.gap * states

    def state_after(self, step: int) -> int | None:
        """The index of the state that is recorded after this step, if one is."""
        if step < self.lead or (step - self.lead + 1) % self.gap:
            return None
        return (step - self.lead) // self.gap


def _schedule(cells: int, moves: Moves, states: int) -> _Schedule:
    # In about as many steps as a move has cells, each cell is tried once.
    sweep = min(group.shape[1] for group in moves)
    arms = int(np.clip(_WORK // (200 * cells), 1, 200))
    return _Schedule(
        arms=arms,
        length=math.ceil(states / arms),
        gap=int(np.clip(sweep * _WORK / (2 * cells * states), 1, 3 * sweep)),
        lead=20 * sweep if arms > 1 else 0,
    )


def calibrate(
    counts: Floats,
    fitted: Floats,
    moves: Moves,
    statistic: Statistic,
    sampling: Sampling,
    cost: float = 1.0,
    *,
    is_tilted: bool = False,
) -> PValue:
    """The p of flat counts. `cost` is that of the statistic, in passes over a table.

    A walk cannot be lengthened, so one that ends too close to the level gives way to a longer one.
    One that `is_tilted` has moves that change a sufficient statistic, so it weights the tables by the fit.
    """
    work = len(counts) * (10 + cost)
    draws = sampling.draws(work, most=1_999)
    p_value = _walk(counts, fitted, moves, statistic, sampling, draws, is_tilted=is_tilted)
    more_draws = sampling.draws_if_close(work, most=1_999)
    if more_draws > draws and p_value.is_too_close(sampling.level):
        return _walk(counts, fitted, moves, statistic, sampling, more_draws, is_tilted=is_tilted)
    return p_value


def _walk(
    counts: Floats,
    fitted: Floats,
    moves: Moves,
    statistic: Statistic,
    sampling: Sampling,
    draws: int,
    *,
    is_tilted: bool,
) -> PValue:
    """Fractional counts are measured as they are, against a walk that starts from their rounding."""
    schedule = _schedule(len(counts), moves, draws + 1)
    steps = schedule.steps_to(schedule.length)
    chain = _Chain(fitted, moves, steps, sampling.rng, is_tilted=is_tilted)
    observed = calibration.rounded(counts)[:, None]
    observed_state = int(sampling.rng.integers(schedule.length))
    observed_step = schedule.steps_to(observed_state + 1)

    # The first arm is run backward, from the observed table to the hub.
    hub = observed.copy()
    retraced = np.empty(observed_state + 1)
    for step in reversed(range(observed_step)):
        sampling.progress(0.2 * (1 - step / observed_step))
        if (state := schedule.state_after(step)) is not None:
            retraced[state] = statistic(hub)[0]
        chain.step(hub, step)

    tables = np.repeat(hub, schedule.arms, axis=1)
    null = np.empty((schedule.arms, schedule.length))
    first_step = observed_step if schedule.arms == 1 else 0
    for step in range(first_step, steps):
        sampling.progress(0.2 + 0.8 * step / steps)
        if step == observed_step:
            tables[:, :1] = observed
        chain.step(tables, step)
        if (state := schedule.state_after(step)) is not None:
            null[:, state] = statistic(tables)
    null[0, : observed_state + 1] = retraced

    measured = float(statistic(counts[:, None])[0])
    p_value = calibration.from_draws(measured, np.delete(null.ravel(), observed_state))
    hits = null.ravel() >= calibration.tie_threshold(measured)
    return replace(p_value, inflation=_inflation(hits))


def _inflation(hits: Bools, batches: int = 20) -> float:
    """The variance of a mean of successive draws over that of as many independent ones, by batch means."""
    batch_size = len(hits) // batches
    means = hits[: batch_size * batches].reshape(batches, -1).mean(axis=1)
    return max(1.0, float(means.var(ddof=1) * batch_size / max(hits.var(), 1e-12)))
