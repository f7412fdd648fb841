"""The test of a single hypothesis, equation (6), and of coarse-grained ones, equation (8), of Bavaud (2009)."""

import math
from collections.abc import Callable

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import deviances, relative_entropy_terms
from relentgui.maths.significance import calibration
from relentgui.maths.significance.calibration import Discrepancy, PValue, Sampling, SignificanceTest


def measure(counts: Floats, model: Floats) -> Discrepancy:
    """Counts (m,) against a distribution (m,). A category that the model forbids takes no degree of freedom."""
    return calibration.discrepancy(counts, counts.sum() * model, int((model > 0).sum()) - 1, len(model) - 1)


def procedure(counts: Floats, model: Floats) -> SignificanceTest:
    """The test under the multinomial law of the model."""
    found, possible = measure(counts, model), model[model > 0]
    n = round(found.n)

    def exact() -> PValue:
        return calibration.by_enumeration(found.g2, *enumerate_null(n, possible))

    def simulate(sampling: Sampling) -> PValue:
        return sampling.run(found.g2, lambda size: draw_null(n, possible, size, sampling.rng), len(possible))

    excess = calibration.excess_of(found.n * possible) - 1 / (6 * found.n)
    return SignificanceTest(found, len(possible), excess, simulate, exact if can_enumerate(n, len(possible)) else None)


def sum_by(groups: Ints, values: Floats) -> Floats:
    """The sum of the values in each group, for groups numbered from 0."""
    return np.bincount(groups, values).astype(float)


def coarse_grained(counts: Floats, groups: Ints, shares: Floats) -> Floats:
    """The fit (8) to a model that gives only each group's share. A group with no observation is shared out evenly."""
    totals = sum_by(groups, counts)[groups]
    within = np.where(totals > 0, counts / np.where(totals > 0, totals, 1.0), 1 / np.bincount(groups)[groups])
    return counts.sum() * shares[groups] * within


def can_enumerate(n: int, categories: int, most: int = calibration.MOST_OUTCOMES) -> bool:
    # Enumeration passes over the outcomes once a category, so many categories lower the limit.
    return calibration.log_types(n, categories) + math.log(max(1, categories / 20)) <= math.log(most)


def enumerate_sums(n: int, model: Floats, term: Callable[[int, Ints], Floats]) -> tuple[Floats, Floats]:
    """For every way to share n among categories with model > 0: Σ term(category, count), and its log probability."""
    left, total, log_probability = np.array([n]), np.zeros(1), np.full(1, math.lgamma(n + 1))
    for index, share in enumerate(model):
        if index == len(model) - 1:
            parent, taken = np.arange(len(left)), left
        else:
            parent = np.repeat(np.arange(len(left)), left + 1)
            taken = np.arange(len(parent)) - (np.cumsum(left + 1) - left - 1)[parent]
        counts, place = (np.arange(n + 1), taken) if n < len(taken) else (taken, np.arange(len(taken)))
        total = total[parent] + term(index, counts)[place]
        logs = counts * math.log(share) - scipy.special.gammaln(counts + 1)
        log_probability = log_probability[parent] + logs[place]
        left = left[parent] - taken
    return total, log_probability


def enumerate_null(n: int, model: Floats) -> tuple[Floats, Floats]:
    """2nK and the log probability of every way to share n among categories with model > 0."""
    halves, logs = enumerate_sums(n, model, lambda index, counts: relative_entropy_terms(counts, n * model[index]))
    return np.maximum(2 * halves, 0), logs


def draw_null(n: int, model: Floats, size: int, rng: np.random.Generator) -> Floats:
    """2nK of `size` samples of n drawn from the model."""
    return deviances(rng.multinomial(n, model / model.sum(), size=size).T, n * model[:, None])
