"""A Dirichlet prior on the probabilities of categories, and its posterior: section 3.5 of Bavaud (2009)."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats


@dataclass(frozen=True, eq=False)
class Posterior:
    """The parameters (m,) of the Dirichlet law before and after the counts, and the weight λ of the prior (17)."""

    prior_parameters: Floats
    parameters: Floats
    mean: Floats
    shrinkage: float


@dataclass(frozen=True, eq=False)
class Intervals:
    """The ends (m,) of each category's credible interval."""

    lower: Floats
    upper: Floats


def update(guess: Floats, strength: float, counts: Floats) -> Posterior:
    """The posterior of a prior whose mean is `guess` (m,), and which is worth `strength` observations."""
    prior = strength * guess
    parameters = prior + counts
    total = strength + float(counts.sum())
    return Posterior(prior, parameters, mean=parameters / total, shrinkage=strength / total)


def credible_intervals(parameters: Floats, level: float) -> Intervals:
    """The intervals of probability 1 − level that leave equal tails."""
    return Intervals(quantile(parameters, level / 2), quantile(parameters, 1 - level / 2))


def margin(parameters: Floats, category: int) -> Floats:
    """The two parameters of the beta law of one category's probability."""
    return np.array([parameters[category], np.delete(parameters, category).sum()])


def quantile(parameters: Floats, share: float) -> Floats:
    """That quantile of each category's probability under a Dirichlet law, whose margins are beta laws."""
    return _beta_quantile(parameters, _sums_of_others(parameters), share)


def _beta_quantile(parameters: Floats, others: Floats, share: float) -> Floats:
    total = parameters + others
    normal = parameters / total + scipy.special.ndtri(share) * np.sqrt(parameters * others / total**3)
    # betaincinv loses its accuracy at sizes where the normal law has long been as good.
    is_vast = np.minimum(parameters, others) > 1e10
    exact = scipy.special.betaincinv(np.where(is_vast, 1, parameters), np.where(is_vast, 1, others), share)
    return np.where(is_vast, normal, exact)


def beta_density(parameters: Floats, places: Floats) -> Floats:
    """The density of the beta law with the two parameters a and b, at places strictly between 0 and 1."""
    a, b = parameters
    if min(a, b) > 1e8:
        variance = a * b / (a + b) ** 3
        return np.exp(-((places - a / (a + b)) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    logs = (a - 1) * np.log(places) + (b - 1) * np.log1p(-places) - scipy.special.betaln(a, b)
    return np.exp(np.minimum(logs, 700))


def _sums_of_others(parameters: Floats) -> Floats:
    """For each parameter the sum of the others, without the cancellation of a total less one."""
    up_to = np.cumsum(parameters)
    onward = np.cumsum(parameters[::-1])[::-1]
    return np.append(0, up_to[:-1]) + np.append(onward[1:], 0)


def widened(intervals: Intervals, counts: Floats, level: float) -> Intervals:
    """The intervals, stretched to hold those of a flat prior on each category against all the rest.

    A flat prior on m categories is worth m observations, and pulls a common category well below its true share.
    """
    inside = counts + 1
    outside = counts.sum() - counts + 1
    lower = _beta_quantile(inside, outside, level / 2)
    upper = _beta_quantile(inside, outside, 1 - level / 2)
    return Intervals(np.minimum(intervals.lower, lower), np.maximum(intervals.upper, upper))
