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
    df = np.count_nonzero(model > 0) - 1
    return calibration.discrepancy(counts, counts.sum() * model, int(df), len(model) - 1)


def procedure(counts: Floats, model: Floats) -> SignificanceTest:
    """The test of counts (m,) under the multinomial law of the model (m,)."""
    statistic = measure(counts, model)
    possible = model[model > 0]
    n = round(statistic.n)

    def exact() -> PValue:
        return calibration.by_enumeration(statistic.g2, *enumerate_null(n, possible))

    def simulate(sampling: Sampling) -> PValue:
        return sampling.run(statistic.g2, lambda size: draw_null(n, possible, size, sampling.rng), len(possible))

    excess = calibration.excess_of(statistic.n * possible) - 1 / (6 * statistic.n)
    enumeration = exact if can_enumerate(n, len(possible)) else None
    return SignificanceTest(statistic, len(possible), excess, simulate, enumeration)


def sum_by(groups: Ints, values: Floats) -> Floats:
    """The sum of the values in each group, for groups numbered from 0."""
    return np.bincount(groups, values).astype(float)


def coarse_grained(counts: Floats, groups: Ints, shares: Floats) -> Floats:
    """The fit (8) to a model that gives only each group's share. A group with no observation is shared out evenly."""
    totals = sum_by(groups, counts)[groups]
    even = 1 / np.bincount(groups)[groups]
    within = np.divide(counts, totals, out=even, where=totals > 0)
    return counts.sum() * shares[groups] * within


def can_enumerate(n: int, categories: int, most: int = calibration.MOST_OUTCOMES) -> bool:
    """Whether there are few enough ways to share n among the categories to list them all."""
    # Enumeration passes over the outcomes once a category, so many categories lower the limit.
    return calibration.log_types(n, categories) + math.log(max(1, categories / 20)) <= math.log(most)


def enumerate_sums(n: int, model: Floats, term: Callable[[int, Ints], Floats]) -> tuple[Floats, Floats]:
    """For every way to share n among categories with model > 0: Σ term(category, count), and its log probability."""
    remaining = np.array([n])
    sums = np.zeros(1)
    log_probabilities = np.full(1, math.lgamma(n + 1))
    for category, share in enumerate(model):
        if category == len(model) - 1:
            parents = np.arange(len(remaining))
            taken = remaining
        else:
            parents = np.repeat(np.arange(len(remaining)), remaining + 1)
            first_children = np.cumsum(remaining + 1) - remaining - 1
            taken = np.arange(len(parents)) - first_children[parents]
        # Where the outcomes outnumber the possible counts, each count's term is computed once and looked up.
        if n < len(taken):
            counts = np.arange(n + 1)
            lookup = taken
        else:
            counts = taken
            lookup = np.arange(len(taken))
        logs = counts * math.log(share) - scipy.special.gammaln(counts + 1)
        sums = sums[parents] + term(category, counts)[lookup]
        log_probabilities = log_probabilities[parents] + logs[lookup]
        remaining = remaining[parents] - taken
    return sums, log_probabilities


def enumerate_null(n: int, model: Floats) -> tuple[Floats, Floats]:
    """2nK and the log probability of every way to share n among categories with model > 0."""
    halves, logs = enumerate_sums(n, model, lambda index, counts: relative_entropy_terms(counts, n * model[index]))
    return np.maximum(2 * halves, 0), logs


def draw_null(n: int, model: Floats, size: int, rng: np.random.Generator) -> Floats:
    """2nK of `size` samples of n drawn from the model."""
    samples = rng.multinomial(n, model / model.sum(), size=size)
    return deviances(samples.T, n * model[:, None])
