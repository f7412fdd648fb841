"""The types of samples of n, a lattice in the simplex, and their probabilities (Bavaud 2009, section 2.3)."""

import functools
import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.significance.calibration import by_enumeration


def log_number_of_types(n: int, categories: int) -> float:
    """ln C(n + m − 1, m − 1)."""
    return float(np.log1p(n / np.arange(1, categories)).sum())


@functools.lru_cache(maxsize=4)
def all_types(n: int, categories: int, most: int) -> Floats | None:
    """Every way (k, m) to share n among the categories, or None if that takes more than `most` numbers."""
    if log_number_of_types(n, categories) + math.log(categories) > math.log(most):
        return None
    counts = np.empty((1, 0))
    remaining = np.array([n])
    for _ in range(categories - 1):
        parent = np.repeat(np.arange(len(remaining)), remaining + 1)
        taken = np.arange(len(parent)) - (np.cumsum(remaining + 1) - remaining - 1)[parent]
        counts = np.column_stack([counts[parent], taken])
        remaining = remaining[parent] - taken
    return np.column_stack([counts, remaining])


def scaled_divergence(counts: Floats, model: Floats) -> Floats:
    """nK(f‖g) for counts (..., m), from terms that are never negative, so that n = 10¹⁵ loses nothing."""
    expected = counts.sum(axis=-1, keepdims=True) * model
    with np.errstate(all="ignore"):
        gaps = counts - expected
        logs = np.where(np.abs(gaps) < expected / 2, np.log1p(gaps / expected), np.log(counts) - np.log(expected))
        return np.maximum(np.where(counts > 0, counts * logs - gaps, expected).sum(axis=-1), 0)


def _beyond_stirling(counts: Floats) -> Floats:
    """ln k! − (k ln k − k)."""
    small = np.minimum(counts, 1e4)
    large = np.maximum(counts, 1e4)
    exact = scipy.special.gammaln(small + 1) - scipy.special.xlogy(small, small) + small
    return np.where(counts < 1e4, exact, np.log(2 * np.pi * large) / 2 + 1 / (12 * large))


def _log_factor(counts: Floats) -> Floats:
    """What equation (4) leaves out of ln P(type), beside −nK."""
    return _beyond_stirling(counts.sum(axis=-1)) - _beyond_stirling(counts).sum(axis=-1)


def passes(scaled_divergences: Floats, limit: float) -> Bools:
    """Whether each nK passes a limit by more than rounding."""
    return scaled_divergences > limit + 1e-12


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Counts (k, m), with the nK and the ln P of each under one model."""

    counts: Floats
    scaled_divergences: Floats
    log_probabilities: Floats


def outcomes(counts: Floats, model: Floats) -> Outcomes:
    """What a model says of each of these counts."""
    divergences = scaled_divergence(counts, model)
    return Outcomes(counts, divergences, _log_factor(counts) - divergences)


def exact_limit(types: Outcomes, level: float) -> float:
    """The nK beyond which the exact test of fit rejects, given `all_types`. Where it never does, no type passes it."""
    is_possible = np.isfinite(types.scaled_divergences)
    statistics = 2 * types.scaled_divergences[is_possible]
    threshold = by_enumeration(0.0, statistics, types.log_probabilities[is_possible]).threshold(level)
    assert threshold is not None
    return min(threshold, float(statistics.max()) + 1) / 2


def rejection_probability(types: Outcomes, limit: float) -> float:
    """The exact probability that a sample from the model has an nK above a limit, given `all_types`."""
    return 10 ** log10_total(types.log_probabilities[passes(types.scaled_divergences, limit)])


def log10_total(log_probabilities: Floats) -> float:
    """log10 of a sum of probabilities, given their natural logarithms."""
    return min(0.0, float(np.logaddexp.reduce(log_probabilities, initial=-np.inf)) / math.log(10))
