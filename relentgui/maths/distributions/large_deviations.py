"""The probability that the mean of a feature over n draws reaches a threshold, which Sanov's theorem approximates.

Each method works under the model tilted toward the threshold, where the event is likely, and takes the tilt out
again in logarithms. So a probability of 10⁻¹⁰⁰⁰⁰ is as accurate as one of 0.1.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.distributions.goodness_of_fit import enumerate_sums
from relentgui.maths.maximum_entropy.projection import project

MOST_SUMS = 1 << 21
"""The most values of the sum that the transform carries."""
MOST_TYPES = 300_000
"""The most types that are enumerated, for a feature whose values are not evenly spaced."""


@dataclass(frozen=True)
class Tail:
    """The logarithm of a tail probability. `error` is its relative standard error, if it was simulated."""

    log_p: float
    method: Literal["exact", "simulated", "approximate"] = "exact"
    error: float = 0.0


def upper_tail(
    model: Floats, feature: Floats, threshold: float, n: int, rng: np.random.Generator, progress: Progress = no_progress
) -> Tail:
    """P(mean ≥ threshold) for n independent draws from the model (m,) of a feature (m,).

    It is exact if the values lie on a grid or the types are few, and otherwise simulated or, for large n, approximated.
    """
    values, places = np.unique(feature[model > 0], return_inverse=True)
    shares = np.bincount(places, model[model > 0]) / model.sum()
    slack = 1e-12 * max(abs(values[0]), abs(values[-1]))
    if threshold <= values[0] + slack:
        return Tail(0.0)
    if threshold > values[-1] + slack:
        return Tail(-math.inf)

    span = values[-1] - values[0]
    threshold = min(1.0, (threshold - slack - values[0]) / span)
    values = (values - values[0]) / span
    every_draw_must_be_largest = n * (1 - threshold) < 1 - values[-2]
    if every_draw_must_be_largest:
        return Tail(n * math.log(shares[-1]))

    grid = _grid(values)
    log_p = None
    if grid is not None:
        log_p = _by_transform(shares, grid, math.ceil(n * threshold * grid[-1]), n)
    if log_p is None and _has_few_types(n, len(values)):
        log_p = _by_types(shares, values, threshold, n)
    if log_p is not None:
        return Tail(min(log_p, 0.0))
    approximation = _by_saddle_point(shares, values, grid, threshold, n)
    return approximation or _by_sampling(shares, values, threshold, n, rng, progress)


def _has_few_types(n: int, categories: int) -> bool:
    types = math.comb(n + categories - 1, min(n, categories - 1))
    return types * categories <= 10 * MOST_TYPES


def _grid(values: Floats) -> Ints | None:
    """Whole numbers in proportion to values from 0 to 1, if there are small ones."""
    size = 1
    for value in values:
        fraction = Fraction(value).limit_denominator(100_000)
        size = math.lcm(size, fraction.denominator)
        if abs(fraction - value) > 1e-13 or size > 100_000:
            return None
    return np.rint(values * size).astype(np.int64)


def _by_transform(shares: Floats, grid: Ints, least: int, n: int) -> float | None:
    """ln P(sum ≥ least), from the n-th power of the tilted law's Fourier transform."""
    if least >= n * int(grid[-1]):
        return n * math.log(shares[-1])
    tilt = project(shares, grid, least / n, [">="])
    if tilt.boundary:
        return None
    mean = float(tilt.distribution @ grid)
    variance = float(tilt.distribution @ (grid - mean) ** 2)
    # By Bernstein's inequality, less than exp(−40) of the tilted sum lies further than this from its mean.
    radius = math.sqrt(80 * n * variance) + 27 * int(grid[-1])
    low = max(0, math.floor(n * mean - radius))
    high = min(n * int(grid[-1]), math.ceil(n * mean + radius))
    size = 1 << (high - low).bit_length()
    if size > MOST_SUMS:
        return None

    centre = round(mean)
    law = _convolution_power(np.bincount((grid - centre) % size, tilt.distribution, size), n)
    sums = np.arange(max(low, least), high + 1)
    masses = law[(sums - n * centre) % size]
    masses[masses < 1e-14 * law.max()] = 0
    total = float(masses @ np.exp(-float(tilt.theta[0]) * (sums - least)))
    # A wide gap in the sums can leave the event to masses that are lost in the transform's rounding.
    if total > 1e-7 * law.max():
        return math.log(total) - n * tilt.k
    return None


def _convolution_power(law: Numbers, n: int) -> Floats:
    """The law of the sum of n draws, modulo the length of `law`."""
    transform = np.fft.rfft(law)
    kept = np.abs(transform) > math.exp(-45 / n)
    transform[kept] = np.exp(n * np.log(transform[kept] / transform[0]))
    return np.fft.irfft(np.where(kept, transform, 0), len(law))


def _by_types(shares: Floats, values: Floats, threshold: float, n: int) -> float:
    """ln P(mean ≥ threshold), as a sum over every type."""
    sums, logs = enumerate_sums(n, shares, lambda category, counts: counts * values[category])
    return float(scipy.special.logsumexp(logs[sums >= n * threshold]))


def _by_saddle_point(shares: Floats, values: Floats, grid: Ints | None, threshold: float, n: int) -> Tail | None:
    """Bahadur and Rao's exp(−nK)/(u√2π), with u = θσ√n. None for a small u.

    Only about one tilted draw in u counts toward the probability, so sampling fails just where this is accurate.
    """
    if grid is not None:
        values = grid.astype(float)
        threshold = math.ceil(n * threshold * grid[-1]) / n
    tilt = project(shares, values, threshold, [">="])
    if tilt.boundary:
        return None
    theta = float(tilt.theta[0])
    u = theta * math.sqrt(n * float(tilt.distribution @ (values - threshold) ** 2))
    if u < 30:
        return None
    lattice_factor = 1.0 if grid is None else theta / -math.expm1(-theta)
    return Tail(math.log(lattice_factor / (u * math.sqrt(2 * math.pi))) - n * tilt.k, "approximate")


def _by_sampling(
    shares: Floats, values: Floats, threshold: float, n: int, rng: np.random.Generator, progress: Progress
) -> Tail:
    """The tail by importance sampling from the tilted law."""
    tilt = project(shares, values, threshold, [">="])
    if tilt.boundary:
        return Tail(-n * tilt.k)
    batch_size = max(50, min(2000, 20_000 // len(values)))
    batches = []
    for done in range(10):
        progress(done / 10)
        batches.append(rng.multinomial(n, tilt.distribution, batch_size) @ (values - threshold))
    excess = np.concatenate(batches)
    if not (excess >= 0).any():
        return Tail(-n * tilt.k - math.log(len(excess)), "simulated", error=1.0)
    logs = np.where(excess >= 0, -tilt.theta[0] * excess, -np.inf)
    weights = np.exp(logs - logs.max())
    log_p = math.log(weights.mean()) + float(logs.max()) - n * tilt.k
    error = float(weights.std() / weights.mean()) / math.sqrt(len(weights))
    return Tail(log_p, "simulated", error)
