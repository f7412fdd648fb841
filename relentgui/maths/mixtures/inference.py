"""What the data say about a fitted mixture: how well its weights are known, and whether it fits."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.mixtures.mixture import Mixture, fit_mixture
from relentgui.maths.significance.calibration import PValue, Sampling, SignificanceTest, discrepancy, excess_of


@dataclass(frozen=True, eq=False)
class WeightEstimates:
    """The best weights (c,), their `weight_ranges` (c, 2), and their standard errors (c,) where they have any."""

    weights: Floats
    ranges: Floats
    is_unique: bool
    errors: Floats | None


def estimate_weights(observed: Floats, components: Floats, weights: Floats, counts: Floats | None) -> WeightEstimates:
    """How well the best weights are known. Standard errors need unique weights, and `counts` of independent draws."""
    ranges = weight_ranges(observed, components, weights)
    is_unique = bool((ranges[:, 0] == ranges[:, 1]).all())
    if not is_unique:
        weights = _most_even(_tie_constraints(observed, components, weights), weights)
    errors = None
    if is_unique and counts is not None:
        errors = standard_errors(counts, components, weights)
    return WeightEstimates(weights, ranges, is_unique, errors)


def _tie_constraints(observed: Floats, components: Floats, weights: Floats) -> Floats:
    """The orthonormal combinations of the weights that all the best mixtures have in common."""
    used = (observed > 0) & (weights @ components > 0)
    scaled = components[:, used] / components[:, used].max(axis=0)
    system = np.concatenate([scaled.T, np.ones((1, len(weights)))])
    _, singular_values, directions = np.linalg.svd(system, full_matrices=False)
    constraints: Floats = directions[singular_values > 1e-10 * singular_values[0]]
    return constraints


def _most_even(constraints: Floats, weights: Floats) -> Floats:
    """Of tied weights, those of least sum of squares. Where Newton's method ends among them depends on rounding."""
    system = np.vstack([1e6 * constraints, np.eye(len(weights))])
    even: Floats = scipy.optimize.nnls(system, np.append(1e6 * constraints @ weights, np.zeros(len(weights))))[0]
    return even / even.sum()


def weight_ranges(observed: Floats, components: Floats, weights: Floats) -> Floats:
    """The least and greatest value (c, 2) of each weight among all that fit as well as the best `weights`.

    The best mixture is unique on the observed cells, so the ranges are points unless the components are linearly
    dependent there.
    """
    constraints = _tie_constraints(observed, components, weights)
    ranges = np.stack([weights, weights], axis=1)
    if len(constraints) >= len(weights):
        return ranges
    for index, unit in enumerate(np.eye(len(weights))):
        for end, objective in enumerate((unit, -unit)):
            extreme = scipy.optimize.linprog(objective, A_eq=constraints, b_eq=constraints @ weights).x
            if extreme is not None and abs(extreme[index] - weights[index]) > 1e-6:
                ranges[index, end] = np.clip(extreme[index], 0, 1)
    return ranges


def standard_errors(counts: Floats, components: Floats, weights: Floats) -> Floats:
    """The standard errors of unique weights, from the observed information. NaN for a weight of 0 or 1."""
    errors = np.full(len(weights), np.nan)
    is_present = weights > 0
    free = int(is_present.sum()) - 1
    if free < 1:
        return errors
    mixed = weights @ components
    used = (counts > 0) & (mixed > 0)
    contrasts = np.concatenate([np.eye(free), -np.ones((1, free))])
    scores = contrasts.T @ components[is_present][:, used] / mixed[used]
    information = (scores * counts[used]) @ scores.T
    covariance = contrasts @ np.linalg.pinv(information, hermitian=True) @ contrasts.T
    errors[is_present] = np.sqrt(np.maximum(covariance.diagonal(), 0))
    return errors


def significance_test(counts: Floats, components: Floats, fit: Mixture, estimates: WeightEstimates) -> SignificanceTest:
    """The test that the counts come from some mixture. Samples are drawn from the fit, and each is fitted afresh."""
    n = float(counts.sum())
    fitted = n * fit.fitted
    df = int(np.count_nonzero(fitted > 0) - np.linalg.matrix_rank(components[fit.weights > 0]))
    statistic = discrepancy(counts, fitted, df, max(0, len(counts) - len(components)))

    def simulate(sampling: Sampling) -> PValue:
        def draw(size: int) -> Floats:
            samples = sampling.rng.multinomial(round(n), fit.fitted / fit.fitted.sum(), size)
            return np.array([2 * n * fit_mixture(sample / n, components, fit.weights, steps=0).k for sample in samples])

        return sampling.run(statistic.g2, draw, 20_000 + 10 * components.size)

    # Near a weight of 0 the law of 2nK is no chi-square, however large the counts.
    excess = excess_of(fitted) if _is_clear_of_zero(estimates) else math.inf
    return SignificanceTest(statistic, len(counts), excess, simulate)


def _is_clear_of_zero(estimates: WeightEstimates) -> bool:
    """Whether every weight lies more than three standard errors above 0."""
    if estimates.errors is None:
        return False
    if len(estimates.weights) == 1:
        return True
    return bool((estimates.weights > 3 * np.nan_to_num(estimates.errors, nan=1.0)).all())
