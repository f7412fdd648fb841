"""The multiplicative path between two distributions, equation (12) of Bavaud (2009), and Chernoff information.

Throughout, f⁰ is `first`, f¹ is `second`, and f(μ) ∝ (f⁰)^μ (f¹)^(1−μ) runs from f¹ at μ = 0 to f⁰ at μ = 1.
It lives on the categories that both allow, so where supports differ its ends are f¹ and f⁰ restricted to those.
"""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats

_FARTHEST = 1e9
"""The μ that stands for infinity."""


@dataclass(frozen=True)
class Chernoff:
    """C(f⁰, f¹) = −min ln Z(μ) over [0, 1], the μ that attains it, and f(μ): None if no category is common."""

    information: float
    mu: float
    point: Floats | None


def overlap(first: Floats, second: Floats) -> bool:
    """Whether some category is allowed by both. The path exists only then."""
    return bool(((first > 0) & (second > 0)).any())


def _tilt(first: Floats, second: Floats, mu: float | Floats) -> tuple[Floats, Floats]:
    common = (first > 0) & (second > 0)
    weight = np.asarray(mu, dtype=float)[..., None]
    logs = np.log(second[common]) - weight * _log_ratios(first, second)
    top = logs.max(axis=-1, keepdims=True)
    path = np.zeros((*weight.shape[:-1], len(first)))
    path[..., common] = np.exp(logs - top)
    total = path.sum(axis=-1, keepdims=True)
    return path / total, (top + np.log(total))[..., 0]


def _log_ratios(first: Floats, second: Floats) -> Floats:
    common = (first > 0) & (second > 0)
    return np.log(second[common]) - np.log(first[common])


def multiplicative_mixture(first: Floats, second: Floats, mu: float | Floats) -> Floats:
    """f(μ) for any real μ: (m,) for one μ, and (k, m) for k of them."""
    return _tilt(first, second, mu)[0]


def log_partition(first: Floats, second: Floats, mu: float | Floats) -> Floats:
    """ln Z(μ) = ln Σ (f⁰)^μ (f¹)^(1−μ), in the shape of μ."""
    return _tilt(first, second, mu)[1]


def threshold_at(first: Floats, second: Floats, mu: float | Floats) -> Floats:
    """τ = K(f(μ)‖f⁰) − K(f(μ)‖f¹), in the shape of μ. It falls as μ grows."""
    return multiplicative_mixture(first, second, mu)[..., (first > 0) & (second > 0)] @ _log_ratios(first, second)


def mu_at(first: Floats, second: Floats, tau: float) -> float:
    """The μ at which the path crosses the boundary (11) of threshold τ.

    It lies outside [0, 1] when the boundary does not pass between the two, and is ±10⁹ when no f(μ) reaches it.
    """
    low, high = -math.asinh(_FARTHEST), math.asinh(_FARTHEST)
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if threshold_at(first, second, math.sinh(middle)) > tau else (low, middle)
    return math.sinh((low + high) / 2)


def error_rates(first: Floats, second: Floats, tau: float) -> tuple[float, float]:
    """The exponential rates (10) of α and β, for the test that rejects f⁰ when K(f‖f⁰) − K(f‖f¹) ≥ τ.

    A rate is 0 for an error that does not vanish, and infinite for one that cannot happen.
    """
    if not overlap(first, second):
        return math.inf, math.inf
    ratios, mu = _log_ratios(first, second), mu_at(first, second, tau)
    alpha = (1 - min(mu, 1)) * tau - float(log_partition(first, second, min(mu, 1)))
    beta = -max(mu, 0) * tau - float(log_partition(first, second, max(mu, 0)))
    return (
        math.inf if tau > ratios.max() + 1e-12 else max(0.0, alpha),
        math.inf if tau <= ratios.min() + 1e-12 else max(0.0, beta),
    )


def chernoff(first: Floats, second: Floats) -> Chernoff:
    """Where supports differ the minimum may lie at an end, and then the two rates of error are not equal."""
    if not overlap(first, second):
        return Chernoff(math.inf, 0.5, None)
    alike = np.abs(_log_ratios(first, second)).max() < 1e-12
    mu = 0.5 if alike else min(max(mu_at(first, second, 0.0), 0.0), 1.0)
    point, log_total = _tilt(first, second, mu)
    return Chernoff(max(0.0, -float(log_total)), mu, point)
