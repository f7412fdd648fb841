"""Belief about a distribution: regions of a Dirichlet law, and the posterior of simple hypotheses."""

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.information.simplex import DivergenceFrom, safe_log


def dirichlet_draws(shape: Floats, rng: np.random.Generator) -> Floats:
    """As many draws (k, m) from a Dirichlet law as a picture needs. A shape of 0 gives a share of 0."""
    count = min(4000, 200_000 // len(shape))
    logs = np.full((len(shape), count), -np.inf)
    for row, each in zip(logs, shape.tolist(), strict=True):
        if each >= 1:
            row[:] = np.log(rng.standard_gamma(each, count))
        elif each > 1e-200:
            # Γ(a) is Γ(a + 1) U^(1/a), whose logarithm does not underflow for a small a.
            row[:] = np.log(rng.standard_gamma(each + 1, count)) - rng.standard_exponential(count) / each
    weights = np.exp(logs - logs.max(axis=0))
    return (weights / weights.sum(axis=0)).T


def credible_ball(shape: Floats, mass: float) -> tuple[DivergenceFrom, float]:
    """K(mean‖·), and the level under which it holds this mass of a Dirichlet law: a contour of equation (16).

    With α the sum of the shapes, αK is taken to follow the gamma law with its exact mean and variance. That is its law
    in the limit of large shapes, and in that of small ones.
    """
    strength = float(shape.sum())
    divergence = DivergenceFrom("reverse", shape / strength)
    # Beyond these bounds the terms below no longer change, and would be lost to rounding.
    shapes = np.append(shape[shape > 0], strength).clip(1e-100, 1e5)
    mean_terms = shapes * (np.log(shapes) - scipy.special.digamma(shapes))
    variance_terms = shapes**2 * scipy.special.zeta(2, shapes) - shapes
    mean = float(mean_terms[:-1].sum() - mean_terms[-1])
    variance = float(variance_terms[:-1].sum() - variance_terms[-1])
    if mean <= 0 or variance <= 0:
        return divergence, 0.0
    scale = variance / mean
    return divergence, float(scipy.special.gammaincinv(mean / scale, mass)) * scale / strength


def relative_density(shape: Floats, points: Floats) -> Floats:
    """The density of a Dirichlet law at points (k, m), as a share of its highest value among them."""
    # Where a shape is below 1 the density is infinite at the edge, and would flatten all the rest.
    floor = np.where(shape < 1, 1e-3, 1e-300)
    logs = np.log(np.maximum(points, floor)) @ (shape - 1)
    return np.exp(logs - logs.max())


def hypothesis_posteriors(counts: Floats, models: Floats) -> Floats:
    """Equation (15) for samples (k, m) and equally likely models (h, m), as (k, h). All are 0 if all are refuted."""
    is_refuted = (counts > 0) @ (models == 0).T
    log_likelihoods = np.where(is_refuted, -np.inf, counts @ safe_log(models).T)
    any_survives = ~is_refuted.all(axis=1, keepdims=True)
    odds = np.exp(log_likelihoods - np.where(any_survives, log_likelihoods.max(axis=1, keepdims=True), 0))
    return odds / np.where(any_survives, odds.sum(axis=1, keepdims=True), 1)
