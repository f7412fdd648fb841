"""The Chernoff rate of two Markov chains: how fast the best rule's errors fall (Bavaud 2009, section 6.4)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences.chains import Transitions
from relentgui.maths.sequences.grams import unite

_MOST_DENSE = 64
"""The most states for which all eigenvalues are computed. More take power iteration."""

_GRID_POINTS = 11
_HALVINGS = 9


@dataclass(frozen=True, eq=False)
class ChernoffRate:
    """The greatest −ln ρ(μ), for ρ the Perron eigenvalue of f^μ g^(1−μ), and the `weight` μ that gives it.

    `heights` holds −ln ρ at each of the `weights` that were tried.
    """

    rate: float
    weight: float
    weights: Floats
    heights: Floats

    def symbols_needed(self, level: float, window: int) -> float:
        """ln(1/level) / C, the length at which errors fall to about `level`. It is one window at least."""
        if self.rate <= 1e-12:
            return math.inf
        return max(window, math.ceil(-math.log(level) / self.rate))


class _PerronCurve:
    """−ln ρ(μ), evaluated at one weight after another. Each power iteration starts where the last one ended."""

    def __init__(self, chain: Transitions, entries: Ints, first: Floats, second: Floats, progress: Progress) -> None:
        states, (self._source, self._target) = unite([chain.source[entries, None], chain.target[entries, None]])
        self._size = len(states)
        self._log_first = np.log(first[entries])
        self._log_second = np.log(second[entries])
        self._vector = np.full(self._size, 1 / self._size)
        self._progress = progress
        self.heights: dict[float, float] = {}

    def evaluate(self, weight: float) -> None:
        entries = np.exp(weight * self._log_first + (1 - weight) * self._log_second)
        root = self._dense_root(entries) if self._size <= _MOST_DENSE else self._iterated_root(entries)
        self.heights[weight] = max(0.0, -math.log(root))

    def best_weight(self) -> float:
        return max(self.heights, key=self.heights.__getitem__)

    def _dense_root(self, entries: Floats) -> float:
        size = self._size
        matrix = np.bincount(self._source * size + self._target, entries, size * size).reshape(size, size)
        return float(np.abs(np.linalg.eigvals(matrix)).max())

    def _iterated_root(self, entries: Floats) -> float:
        # A little of the uniform law revives the parts of the graph that had died out at the last weight.
        vector = self._vector + 1e-3 / self._size
        root = 0.0
        for _ in range(max(100, min(2000, 10_000_000 // len(entries)))):
            self._progress(len(self.heights) / (_GRID_POINTS + 2 * _HALVINGS + 1))
            image = np.bincount(self._target, vector[self._source] * entries, self._size)
            root = float(image.sum() / vector.sum())
            # Staying put a fifth of the time damps the swings of a periodic chain.
            step = 0.8 * (image / image.sum() - vector / vector.sum())
            vector = vector / vector.sum() + step
            if np.abs(step).sum() < 1e-8:
                break
        self._vector = vector
        return root


def _entries_on_shared_cycles(chain: Transitions, first: Floats, second: Floats) -> Ints:
    shared = np.flatnonzero((first > 0) & (second > 0) & (chain.target < chain.size))
    source = chain.source[shared]
    target = chain.target[shared]
    graph = scipy.sparse.coo_array((np.ones(len(shared)), (source, target)), shape=(chain.size, chain.size))
    _, component = scipy.sparse.csgraph.connected_components(graph, connection="strong")
    return shared[component[source] == component[target]]


def chernoff_rate(chain: Transitions, first: Floats, second: Floats, progress: Progress = no_progress) -> ChernoffRate:
    """The Chernoff rate of two conditional laws on the entries of `chain`. It is infinite if they share no cycle."""
    entries = _entries_on_shared_cycles(chain, first, second)
    if not len(entries):
        return ChernoffRate(math.inf, 0.5, np.empty(0), np.empty(0))
    curve = _PerronCurve(chain, entries, first, second, progress)
    for weight in np.linspace(0, 1, _GRID_POINTS).tolist():
        curve.evaluate(weight)
    # The curve is concave, so halving the step around the best point so far closes in on its top.
    for step in 0.05 / 2 ** np.arange(_HALVINGS):
        centre = curve.best_weight()
        for weight in (centre - step, centre + step):
            if 0 <= weight <= 1:
                curve.evaluate(weight)
    best = curve.best_weight()
    weights = sorted(curve.heights)
    heights = [curve.heights[weight] for weight in weights]
    return ChernoffRate(curve.heights[best], float(best), np.array(weights), np.array(heights))
