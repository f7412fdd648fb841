"""Fits within the small families that scenes draw, and alternating minimisation (Bavaud 2009, sections 3.2 and 5)."""

import functools
from collections.abc import Callable

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.information import lattice, simplex
from relentgui.maths.maximum_entropy import projection

Projector = Callable[[Floats], Floats]


def binomial(categories: int, success: float | Floats) -> Floats:
    """The law of 0 to m − 1 successes in m − 1 trials: (m,) for one probability, and (k, m) for k of them."""
    hits = np.arange(categories)
    p = np.asarray(success, dtype=float)[..., None]
    logs = _log_ways(categories) + hits * simplex.safe_log(p) + hits[::-1] * simplex.safe_log(1 - p)
    return np.where(logs > -650, np.exp(np.maximum(logs, -650)), 0.0)


@functools.lru_cache(maxsize=4)
def _log_ways(categories: int) -> Floats:
    hits = np.arange(categories)
    return np.concatenate([[0.0], np.cumsum(np.log(hits[:0:-1] / hits[1:]))])


def success_of(observed: Floats) -> float:
    """The most likely probability of success of a binomial law."""
    return min(1.0, float(observed @ np.arange(len(observed))) / (len(observed) - 1))


def fit_binomial(observed: Floats) -> Floats:
    """The most likely binomial law."""
    return binomial(len(observed), success_of(observed))


def fit_independence(observed: Floats, shape: tuple[int, int]) -> Floats:
    """The product of the margins of a table of this shape, whose cells come and go in one row."""
    table = observed.reshape(shape)
    return (table.sum(axis=1, keepdims=True) * table.sum(axis=0)).ravel()


def fit_curve(observed: Floats, base: Floats, feature: Floats) -> Floats:
    """The most likely member of base × exp(θa), or its limit. Observations that the base forbids are left out."""
    possible = base > 0
    mean = simplex.normalised(observed[possible]) @ feature[possible]
    target = np.clip(mean, feature[possible].min(), feature[possible].max())
    return projection.project(base, feature, target).distribution


def whole_curve(base: Floats, feature: Floats) -> Floats:
    """Points (k, m) of the family base × exp(θa), from one end to the other."""
    spread = float(np.ptp(feature[base > 0])) or 1.0
    return projection.tilt(base, feature, np.sinh(np.linspace(-7, 7, 141)) / spread)


def _least_along(ends: Floats, slope: Callable[[Floats], float]) -> Floats:
    """The minimum of a convex function on a segment (2, m), given its slope at a point."""
    start: Floats = ends[0]
    end: Floats = ends[1]
    if slope(start) >= 0:
        return start
    if slope(end) <= 0:
        return end

    def point_at(share: float) -> Floats:
        return (1 - share) * start + share * end

    return point_at(scipy.optimize.brentq(lambda share: slope(point_at(share)), 0, 1, xtol=1e-11, maxiter=500))


def project_on_segment(ends: Floats, model: Floats) -> Floats:
    """The f between two ends (2, m) with the least K(f‖model)."""
    direction = ends[1] - ends[0]
    logs = simplex.safe_log(model)
    return _least_along(ends, lambda f: float(direction @ (simplex.safe_log(f) - logs)))


def fit_on_segment(ends: Floats, observed: Floats) -> Floats:
    """The g between two ends (2, m) with the least K(observed‖g)."""
    pulls = (ends[0] - ends[1]) * observed
    return _least_along(ends, lambda g: float(pulls @ (1 / np.maximum(g, 1e-200))))


def alternate(start: Floats, expect: Projector, maximise: Projector, steps: int) -> Floats:
    """g⁰, f⁰, g¹, f¹… by equations (26) and (27), as (steps + 1, m)."""
    points = [start]
    for step in range(steps):
        project = maximise if step % 2 else expect
        points.append(project(points[-1]))
    return np.array(points)


def alternation_trace(points: Floats) -> Floats:
    """K(f‖g) between the latest f and the latest g after each step of `alternate`."""
    steps = np.arange(1, len(points))
    is_expectation = steps % 2
    return lattice.scaled_divergence(points[steps - 1 + is_expectation], points[steps - is_expectation])
