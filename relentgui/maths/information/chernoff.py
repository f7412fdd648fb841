"""The multiplicative path between two distributions, equation (12) of Bavaud (2009), and Chernoff information.

Throughout, f⁰ is `first`, f¹ is `second`, and f(μ) ∝ (f⁰)^μ (f¹)^(1−μ) runs from f¹ at μ = 0 to f⁰ at μ = 1.
It lives on the categories that both allow, so where supports differ its ends are f¹ and f⁰ restricted to those.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.information.simplex import TINY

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
    """f(μ) and ln Z(μ)."""
    common = (first > 0) & (second > 0)
    weight = np.asarray(mu, dtype=float)[..., None]
    log_second = np.log(second[common])
    logs = log_second - weight * (log_second - np.log(first[common]))
    top = logs.max(axis=-1, keepdims=True)
    path = np.zeros((*weight.shape[:-1], len(first)))
    path[..., common] = np.exp(logs - top)
    total = path.sum(axis=-1, keepdims=True)
    return path / total, (top + np.log(total))[..., 0]


def _log_ratios(first: Floats, second: Floats) -> Floats:
    """ln(f¹/f⁰) on the categories that both allow."""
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
    return _mu_at(tuple(first.tolist()), tuple(second.tolist()), tau)


@functools.lru_cache(maxsize=2)
def _mu_at(first_shares: tuple[float, ...], second_shares: tuple[float, ...], tau: float) -> float:
    """The rates, the Chernoff point and the picture of one test all ask for the same root."""
    first = np.array(first_shares)
    second = np.array(second_shares)
    ratios = _log_ratios(first, second)
    log_second = np.log(second[(first > 0) & (second > 0)])

    @functools.cache
    def excess(asinh_mu: float) -> float:
        # This is `threshold_at`, less all that is the same at every step.
        logs = log_second - math.sinh(asinh_mu) * ratios
        weights = np.exp(logs - logs.max())
        gap = float(weights @ ratios / weights.sum()) - tau
        # Where a stretch of the path lies on the boundary, the root is to be the start of that stretch.
        return gap or -TINY

    low = 0.0
    high = math.asinh(1)
    if not excess(low) > 0 > excess(high):
        high = math.asinh(_FARTHEST)
        low = -high
    if excess(low) < 0:
        return -_FARTHEST
    if excess(high) > 0:
        return _FARTHEST
    return math.sinh(scipy.optimize.brentq(excess, low, high, xtol=1e-16, maxiter=500))


def error_rates(first: Floats, second: Floats, tau: float) -> tuple[float, float]:
    """The exponential rates (10) of α and β, for the test that rejects f⁰ when K(f‖f⁰) − K(f‖f¹) ≥ τ.

    A rate is 0 for an error that does not vanish, and infinite for one that cannot happen.
    """
    if not overlap(first, second):
        return math.inf, math.inf
    ratios = _log_ratios(first, second)
    mu = mu_at(first, second, tau)
    alpha_mu = min(mu, 1)
    beta_mu = max(mu, 0)
    alpha_log_z, beta_log_z = log_partition(first, second, np.array([alpha_mu, beta_mu])).tolist()
    alpha_rate = max(0.0, (1 - alpha_mu) * tau - alpha_log_z)
    beta_rate = max(0.0, -beta_mu * tau - beta_log_z)
    if tau > ratios.max() + 1e-12:
        alpha_rate = math.inf
    if tau <= ratios.min() + 1e-12:
        beta_rate = math.inf
    return alpha_rate, beta_rate


def chernoff(first: Floats, second: Floats) -> Chernoff:
    """The Chernoff information of two distributions, and the point of the path that attains it.

    Where supports differ the minimum may lie at an end, and then the two rates of error are not equal.
    """
    if not overlap(first, second):
        return Chernoff(math.inf, 0.5, None)
    alike = np.abs(_log_ratios(first, second)).max() < 1e-12
    mu = 0.5 if alike else min(max(mu_at(first, second, 0.0), 0.0), 1.0)
    point, log_total = _tilt(first, second, mu)
    return Chernoff(max(0.0, -float(log_total)), mu, point)
