"""A table as a mixture of independent tables, f_jk… = Σ_q ρ_q a_qj b_qk …, by EM from several starts."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress

_CHECK_EVERY = 20
"""The steps between two looks at convergence."""

_SETTLED = 1e-9
_CONVERGED = 1e-6
"""EM stops when K falls by less than the first share between two looks. It has converged below the second."""

_TIE = 1e-7
"""Fits whose K differ by less than this share are tied."""

_FLOOR = 1e-100
"""It keeps fading shares out of the subnormal range, where arithmetic is a hundred times slower."""


@dataclass(frozen=True, eq=False)
class LatentClasses:
    """Weights (c,), the distribution (c, categories) of each variable in each class, and K after each EM step."""

    weights: Floats
    profiles: tuple[Floats, ...]
    k: float
    trace: Floats
    converged: bool

    @property
    def fitted(self) -> Floats:
        """The fitted distribution, with an axis for each variable."""
        total = np.zeros([profile.shape[1] for profile in self.profiles])
        for index, weight in enumerate(self.weights):
            total += weight * reduce(np.multiply.outer, [profile[index] for profile in self.profiles])
        return total


class Patterns:
    """The cells of a distribution that are not empty. `codes` (variables, cells) are their categories."""

    def __init__(self, observed: Floats) -> None:
        self.observed = observed
        self.codes: Ints = np.array(np.nonzero(observed))
        self.shares = observed[observed > 0]
        self.sizes = np.array(observed.shape)
        self.offsets = np.cumsum(self.sizes) - self.sizes

    @cached_property
    def _indicators(self) -> "tuple[scipy.sparse.csr_array, scipy.sparse.csr_array]":
        """Which categories, of all the variables end to end, each cell has; and its transpose."""
        categories = (self.codes.T + self.offsets).ravel()
        starts = np.arange(len(self.shares) + 1) * len(self.sizes)
        shape = (len(self.shares), int(self.sizes.sum()))
        matrix = scipy.sparse.csr_array((np.ones(len(categories)), categories, starts), shape=shape)
        return matrix, matrix.T.tocsr()

    def margin(self, first: int, second: int) -> Floats:
        """The distribution of two of the variables."""
        shape = (self.sizes[first], self.sizes[second])
        cells = self.codes[first] * shape[1] + self.codes[second]
        return np.bincount(cells, self.shares, math.prod(shape)).reshape(shape).astype(float)

    def expect(self, weights: Floats, profiles: Floats) -> tuple[Floats, Floats]:
        """The E step for `weights` (starts, c) and `profiles` (starts, c, categories of all the variables).

        It gives each start's K, and each class's part of each category's share.
        """
        if len(self.sizes) == 2:
            return self._expect_two_way(weights, profiles)
        of_cells, of_categories = self._indicators
        logs = of_cells @ np.log(profiles).reshape(weights.size, -1).T
        joint = np.exp(np.maximum(logs, -600)).reshape(-1, *weights.shape) * weights
        ratios = self.shares[:, None] / np.einsum("psc->ps", joint)
        parts = of_categories @ (joint * ratios[..., None]).reshape(-1, weights.size)
        return self.shares @ np.log(ratios), parts.T.reshape(profiles.shape)

    def _expect_two_way(self, weights: Floats, profiles: Floats) -> tuple[Floats, Floats]:
        """The same by matrix products, which are much quicker."""
        rows = profiles[..., : self.sizes[0]] * weights[..., None]
        columns = profiles[..., self.sizes[0] :]
        ratios = self.observed / np.maximum(rows.mT @ columns, 1e-300)
        k = np.log(ratios[:, self.codes[0], self.codes[1]]) @ self.shares
        return k, np.concatenate([rows * (columns @ ratios.mT), columns * (rows @ ratios)], axis=2)

    def normalised(self, parts: Floats) -> Floats:
        """Amounts by category, as a distribution of each variable."""
        return parts / np.repeat(np.add.reduceat(parts, self.offsets, axis=-1), self.sizes, axis=-1)


def fit_latent_classes(
    patterns: Patterns,
    classes: int,
    starts: int,
    steps: int,
    rng: np.random.Generator,
    progress: Progress = no_progress,
    *,
    negligible: float = 1e-15,
) -> list[LatentClasses]:
    """One fit for each random start, the best first. Each takes up to `steps` steps, or until K falls by `negligible`.

    Tied fits stay in the order of their starts, so that the rounding of a processor does not choose among them.
    """
    batch_size = max(1, 200_000 // len(patterns.shares))
    batches = math.ceil(starts / batch_size)
    fits = []
    for batch in range(batches):
        size = min(batch_size, starts - batch * batch_size)
        first = patterns.normalised(rng.exponential(size=(size, classes, patterns.sizes.sum())))
        fits += _fit_batch(patterns, first, steps, negligible, subprogress(progress, batch, batches))
    ends = np.array([fit.k for fit in fits])
    order = np.argsort(ends)
    ranks = np.empty(len(fits), dtype=np.int64)
    ranks[order] = np.cumsum(np.diff(ends[order], prepend=ends.min()) > _tie_slack(ends[order]))
    return [fits[index] for index in np.argsort(ranks, kind="stable")]


def _tie_slack(k: Floats | float) -> Floats | float:
    return _TIE * k + 1e-12


def tied_with_best(fits: list[LatentClasses]) -> list[LatentClasses]:
    """Those of the fits, best first, whose K is that of the best."""
    return [fit for fit in fits if fit.k <= fits[0].k + _tie_slack(fits[0].k)]


def _fit_batch(
    patterns: Patterns, profiles: Floats, steps: int, negligible: float, progress: Progress
) -> list[LatentClasses]:
    """All the starts step together, and each drops out when it has settled."""
    starts, classes, _ = profiles.shape
    weights = np.full((starts, classes), 1 / classes)
    running = np.arange(starts)
    history = np.zeros((starts, steps))
    fits = {}
    for step in range(steps):
        k, parts = patterns.expect(weights, profiles)
        history[running, step] = k
        parts = np.maximum(parts, _FLOOR)
        is_last = step == steps - 1
        if step % _CHECK_EVERY == 0 or is_last:
            progress(step / steps)
            fall = history[running, step - _CHECK_EVERY] - k if step >= _CHECK_EVERY else np.full(len(k), np.inf)
            is_done = (fall <= _SETTLED * k + negligible) | is_last
            for place in np.flatnonzero(is_done):
                trace = np.maximum(history[running[place], : step + 1], 0)
                converged = bool(fall[place] <= _CONVERGED * k[place] + max(negligible, 1e-10))
                fits[running[place]] = _by_weight(patterns, weights[place], profiles[place], trace, converged=converged)
            running = running[~is_done]
            parts = parts[~is_done]
            if not len(running):
                break
        weights = parts[..., : patterns.sizes[0]].sum(axis=2)
        profiles = parts / weights[..., None]
    return [fits[start] for start in range(starts)]


def _by_weight(
    patterns: Patterns, weights: Floats, profiles: Floats, trace: Floats, *, converged: bool
) -> LatentClasses:
    """The fit at which one start ended, with the heaviest class first and faded shares set to 0."""
    order = np.argsort(-weights.round(6), kind="stable")
    kept = np.where(profiles > 1e-30, profiles, 0.0)[order]
    split = tuple(np.split(kept, patterns.offsets[1:], axis=1))
    k = float(trace[-1]) if trace[-1] > 1e-15 else 0.0
    return LatentClasses(weights[order], split, k, trace, converged)


def rank_minima(fits: list[LatentClasses], mutual_information: float) -> Ints:
    """For each fit, best first, the rank of its K. Values that differ by less than EM's slack share a rank."""
    ends = np.array([fit.k for fit in fits])
    slack = 1e-3 * ends + 1e-6 * mutual_information + 1e-14
    return np.cumsum(np.diff(ends, prepend=ends[0]) > slack)


def explained_share(k: float, mutual_information: float) -> float:
    """The share of the dependence that a fit at K accounts for. It is 1 where there is no dependence."""
    if mutual_information <= 1e-15:
        return 1.0
    return float(np.clip(1 - k / mutual_information, 0, 1))
