"""The base measures whose I-projections on a mean are the binomial and the Poisson laws (Singh 2012, section 5.1.2)."""

import math

import numpy as np

from relentgui.maths.arrays import Floats

MOST_TRIALS = 1000
MOST_EVENTS = 170
"""Beyond these the least likely value of each base underflows."""


def _log_factorials(values: Floats) -> Floats:
    return np.array([math.lgamma(value + 1) for value in values])


def _normalised(logs: Floats) -> Floats:
    weights = np.exp(logs - logs.max())
    return weights / weights.sum()


def binomial_base(values: Floats, trials: int) -> Floats:
    """C(N, x), divided by its sum over the given x from 0 to N. Tilted by θ, it is the binomial with odds e^θ."""
    return _normalised(-_log_factorials(values) - _log_factorials(trials - values))


def poisson_base(values: Floats) -> Floats:
    """1/x!, divided by its sum over the given x. Tilted by θ, it is the Poisson law of rate e^θ on those x."""
    return _normalised(-_log_factorials(values))


def poisson_mass(values: Floats, log_rate: float) -> float:
    """The probability that the whole Poisson law gives to these x."""
    return float(np.exp(values * log_rate - math.exp(min(log_rate, 700)) - _log_factorials(values)).sum())
