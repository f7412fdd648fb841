"""Burg's theorem: of all processes with given autocovariances up to lag p, the Gaussian AR(p) has most entropy.

The process is X(t) = Σ φ_k X(t − k) + Z(t), as in R. The lecture's a_k is −φ_k.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.significance import chi_square

LEAST_UNEXPLAINED = 1e-13
"""With less of the variance than this unexplained to predict, σ² is rounding error."""

_BLOCK = 1 << 14
"""Values worked on at a time, so that they stay in the processor's cache."""

_NO_COEFFICIENTS: Floats = np.empty(0)


@dataclass(frozen=True, eq=False)
class Process:
    """A stationary Gaussian autoregression with mean 0, by its variance and its p partial autocorrelations κ."""

    variance: float
    partials: Floats

    @property
    def order(self) -> int:
        """The number p of past values that the next depends on."""
        return len(self.partials)

    def of_order(self, order: int) -> "Process":
        """The process of maximum entropy that keeps the autocovariances up to this lower lag."""
        return Process(self.variance, self.partials[:order])

    def followed_by(self, partial: float) -> "Process":
        """A process with the same autocovariances up to lag p, and this partial autocorrelation at lag p + 1."""
        return Process(self.variance, np.append(self.partials, partial))

    @cached_property
    def sigma2s(self) -> Floats:
        """σ² at each order from 0 to p: the variance times the running product of 1 − κ²."""
        return self.variance * np.cumprod(np.append(1.0, 1 - self.partials**2))

    @property
    def sigma2(self) -> float:
        """The variance σ² of the error in predicting one step ahead."""
        return float(self.sigma2s[-1])

    @property
    def entropy_rates(self) -> Floats:
        """½ ln(2πe σ²) at each order from 0 to p."""
        return np.log(2 * math.pi * math.e * self.sigma2s) / 2

    @property
    def entropy_rate(self) -> float:
        """½ ln(2πe σ²), in nats a step."""
        return float(self.entropy_rates[-1])

    @property
    def past_information(self) -> float:
        """The mutual information between a value and the p before it."""
        return float(self.entropy_rates[0]) - self.entropy_rate

    def next_autocovariances(self, partials: Floats) -> Floats:
        """γ(p + 1) of `followed_by` each of these partial autocorrelations."""
        return sum(self.next_range()) / 2 + partials * self.sigma2

    def next_entropy_rates(self, partials: Floats) -> Floats:
        """The entropy rate of `followed_by` each of these partial autocorrelations."""
        return self.entropy_rate + np.log1p(-(partials**2)) / 2

    @cached_property
    def phi(self) -> Floats:
        """The coefficients φ_1 to φ_p."""
        phi = _NO_COEFFICIENTS
        for partial in self.partials:
            phi = _raise_order(phi, partial)
        return phi

    def autocovariances(self, last_lag: int) -> Floats:
        """γ(0) to γ(last_lag). Past lag p they follow the recursion γ(k) = Σ φ_j γ(k − j)."""
        gamma = np.full(last_lag + 1, self.variance)
        phi = _NO_COEFFICIENTS
        for lag in range(1, last_lag + 1):
            gamma[lag] = phi[::-1] @ gamma[lag - len(phi) : lag]
            if lag <= self.order:
                gamma[lag] += self.partials[lag - 1] * self.sigma2s[lag - 1]
                phi = _raise_order(phi, self.partials[lag - 1])
        return gamma

    def next_range(self) -> tuple[float, float]:
        """The open interval of the values of γ(p + 1) that keep the autocovariances positive definite."""
        centre = float(self.autocovariances(self.order + 1)[-1])
        return centre - self.sigma2, centre + self.sigma2

    def residuals(self, centred: Floats) -> Floats:
        """The n − p errors of prediction one step ahead."""
        return np.convolve(centred, np.append(1.0, -self.phi), "valid")

    def simulate(self, length: int, rng: np.random.Generator, progress: Progress = no_progress) -> Floats:
        """A path that is stationary from its first value: value t < p is drawn from the process of order t."""
        path = rng.standard_normal(length)
        phi = _NO_COEFFICIENTS
        for time in range(min(self.order, length)):
            path[time] = phi[::-1] @ path[:time] + math.sqrt(self.sigma2s[time]) * path[time]
            phi = _raise_order(phi, self.partials[time])
        path[self.order :] *= math.sqrt(self.sigma2)
        weights = self.phi[::-1].copy()
        order = self.order
        for time in range(order, length):
            if not time % 4096:
                progress(time / length)
            path[time] += weights @ path[time - order : time]
        return path


def _raise_order(phi: Floats, partial: float) -> Floats:
    """The coefficients of order p + 1, by Levinson's step from those of order p."""
    return np.append(phi - partial * phi[::-1], partial)


def autocovariances(centred: Floats, last_lag: int, progress: Progress = no_progress) -> Floats:
    """Σ x(t) x(t + k)/n for k = 0 to `last_lag`. Dividing by n, not n − k, keeps them positive definite."""
    sums = np.zeros(last_lag + 1)
    for start in range(0, len(centred), _BLOCK):
        progress(start / len(centred))
        block = centred[start : start + _BLOCK]
        extended = centred[start : start + _BLOCK + last_lag]
        padded = np.pad(extended, (0, len(block) + last_lag - len(extended)))
        sums += np.correlate(padded, block, "valid")
    return sums / len(centred)


def yule_walker(gamma: Floats) -> Process:
    """The process with autocovariances γ(0) > 0 to γ(p), by the recursion of Levinson and Durbin.

    It stops short of order p at the first lag at which they are not positive definite.
    """
    phi = _NO_COEFFICIENTS
    partials = []
    sigma2 = float(gamma[0])
    for lag in range(1, len(gamma)):
        innovation = float(gamma[lag] - phi[::-1] @ gamma[1:lag])
        partial = innovation / sigma2 if abs(innovation) < sigma2 else 1.0
        sigma2 *= 1 - partial**2
        if sigma2 <= LEAST_UNEXPLAINED * gamma[0]:
            break
        phi = _raise_order(phi, partial)
        partials.append(partial)
    return Process(float(gamma[0]), np.array(partials))


def burg(centred: Floats, order: int, progress: Progress = no_progress) -> Process:
    """Burg's algorithm: each κ = 2 Σ f b / Σ (f² + b²) minimises the forward and backward errors f and b together.

    It stops short of `order` where the series would be predicted exactly.
    """
    forward = centred.copy()
    backward = centred.copy()
    variance = float(centred @ centred) / len(centred)
    partials = []
    partial = 0.0
    unexplained = 1.0
    for lag in range(order):
        progress(lag / order)
        cross = squares = 0.0
        for start in range(0, len(centred) - lag, _BLOCK):
            end = min(start + _BLOCK, len(centred) - lag)
            forward_part = forward[lag + start : lag + end]
            backward_part = backward[start:end]
            correction = partial * forward_part
            forward_part -= partial * backward_part
            backward_part -= correction
            # The next order pairs each forward error with the backward error one step before it.
            first = max(start, 1)
            forward_part = forward[lag + first : lag + end]
            backward_part = backward[first - 1 : end - 1]
            cross += float(forward_part @ backward_part)
            squares += float(forward_part @ forward_part + backward_part @ backward_part)
        partial = 2 * cross / squares if squares else 1.0
        unexplained *= 1 - partial**2
        if unexplained <= LEAST_UNEXPLAINED:
            break
        partials.append(partial)
    return Process(variance, np.array(partials))


def criterion(process: Process, length: int, penalty: float) -> Floats:
    """n ln σ² + penalty × order, less its least value, at each order from 0 to p. AIC's penalty is 2, BIC's ln n."""
    scores = length * np.log(process.sigma2s / process.variance) + penalty * np.arange(process.order + 1)
    return scores - scores.min()


@dataclass(frozen=True, eq=False)
class Whiteness:
    """The residuals' autocorrelations from lag 1, and the test of Ljung and Box that they are all 0."""

    correlations: Floats
    statistic: float
    df: int
    log10_p: float


def white_noise_bound(count: int, level: float) -> float:
    """The size that an autocorrelation of `count` values of white noise passes with probability `level`."""
    return NormalDist().inv_cdf(1 - level / 2) / math.sqrt(count)


def ljung_box(residuals: Floats, order: int, progress: Progress = no_progress) -> Whiteness | None:
    """Q = m(m + 2) Σ r(k)²/(m − k) over p + 10 lags, or half the m residuals. None if that leaves no df."""
    count = len(residuals)
    lags = min(order + 10, count // 2)
    if lags <= order or not np.ptp(residuals):
        return None
    gamma = autocovariances(residuals - residuals.mean(), lags, progress)
    correlations = gamma[1:] / gamma[0]
    statistic = count * (count + 2) * float((correlations**2 / (count - np.arange(1, lags + 1))).sum())
    return Whiteness(correlations, statistic, lags - order, chi_square.log10_tail(statistic, lags - order))
