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

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.maximum_entropy.projection import project

MOST_SUMS = 1 << 21
"""The most values of the sum that the transform carries."""
MOST_TYPES = 300_000
"""The most types that are enumerated, for a feature whose values are not evenly spaced."""


@dataclass(frozen=True)
class Tail:
    """`error` is the relative standard error of a simulated probability."""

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
    if threshold <= values[0] + slack or threshold > values[-1] + slack:
        return Tail(0.0 if threshold <= values[0] + slack else -math.inf)
    span = values[-1] - values[0]
    values, threshold = (values - values[0]) / span, min(1.0, (threshold - slack - values[0]) / span)
    if n * (1 - threshold) < 1 - values[-2]:
        return Tail(n * math.log(shares[-1]))
    grid = _grid(values)
    log_p = None if grid is None else _by_transform(shares, grid, math.ceil(n * threshold * grid[-1]), n)
    if log_p is None and math.comb(n + len(values) - 1, min(n, len(values) - 1)) * len(values) <= 10 * MOST_TYPES:
        log_p = _by_types(shares, values, threshold, n)
    if log_p is not None:
        return Tail(min(log_p, 0.0))
    return _by_saddle_point(shares, values, grid, threshold, n) or _by_sampling(
        shares, values, threshold, n, rng, progress
    )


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
    found = project(shares, grid, least / n, [">="])
    tilted, theta = found.distribution, float(found.theta[0])
    if found.boundary:
        return None
    mean = float(tilted @ grid)
    # By Bernstein's inequality, less than exp(−40) of the tilted sum lies further than this from its mean.
    reach = math.sqrt(80 * n * float(tilted @ (grid - mean) ** 2)) + 27 * int(grid[-1])
    low, high = max(0, math.floor(n * mean - reach)), min(n * int(grid[-1]), math.ceil(n * mean + reach))
    size = 1 << (high - low).bit_length()
    if size > MOST_SUMS:
        return None
    centre = round(mean)
    transform = np.fft.rfft(np.bincount((grid - centre) % size, tilted, size))
    kept = np.abs(transform) > math.exp(-45 / n)
    transform[kept] = np.exp(n * np.log(transform[kept] / transform[0]))
    law = np.fft.irfft(np.where(kept, transform, 0), size)
    sums = np.arange(max(low, least), high + 1)
    masses = law[(sums - n * centre) % size]
    masses[masses < 1e-14 * law.max()] = 0
    total = float(masses @ np.exp(-theta * (sums - least)))
    # A wide gap in the sums can leave the event to masses that are lost in the transform's rounding.
    return math.log(total) - n * found.k if total > 1e-7 * law.max() else None


def _by_types(shares: Floats, values: Floats, threshold: float, n: int) -> float:
    left, sums, logs = np.array([n]), np.zeros(1), np.array([math.lgamma(n + 1)])
    for share, value in zip(shares[1:], values[1:], strict=True):
        parent = np.repeat(np.arange(len(left)), left + 1)
        taken = np.arange(len(parent)) - np.searchsorted(parent, parent)
        left, sums = left[parent] - taken, sums[parent] + taken * value
        logs = logs[parent] + taken * math.log(share) - scipy.special.gammaln(taken + 1)
    logs += left * math.log(shares[0]) - scipy.special.gammaln(left + 1)
    return float(scipy.special.logsumexp(logs[sums >= n * threshold]))


def _by_saddle_point(shares: Floats, values: Floats, grid: Ints | None, threshold: float, n: int) -> Tail | None:
    """Bahadur and Rao's exp(−nK)/(u√2π), with u = θσ√n. None for a small u.

    Only about one tilted draw in u counts toward the probability, so sampling fails just where this is accurate.
    """
    if grid is not None:
        values, threshold = grid.astype(float), math.ceil(n * threshold * grid[-1]) / n
    found = project(shares, values, threshold, [">="])
    if found.boundary:
        return None
    theta = float(found.theta[0])
    u = theta * math.sqrt(n * float(found.distribution @ (values - threshold) ** 2))
    if u < 30:
        return None
    steps = 1.0 if grid is None else theta / -math.expm1(-theta)
    return Tail(math.log(steps / (u * math.sqrt(2 * math.pi))) - n * found.k, "approximate")


def _by_sampling(
    shares: Floats, values: Floats, threshold: float, n: int, rng: np.random.Generator, progress: Progress
) -> Tail:
    found = project(shares, values, threshold, [">="])
    if found.boundary:
        return Tail(-n * found.k)
    batch, batches = max(50, min(2000, 20_000 // len(values))), []
    for done in range(10):
        progress(done / 10)
        batches.append(rng.multinomial(n, found.distribution, batch) @ (values - threshold))
    excess = np.concatenate(batches)
    logs = np.where(excess >= 0, -found.theta[0] * excess, -np.inf)
    if not (excess >= 0).any():
        return Tail(-n * found.k - math.log(len(logs)), "simulated", 1.0)
    weights = np.exp(logs - logs.max())
    log_p = math.log(weights.mean()) + float(logs.max()) - n * found.k
    return Tail(log_p, "simulated", float(weights.std() / weights.mean()) / math.sqrt(len(weights)))
