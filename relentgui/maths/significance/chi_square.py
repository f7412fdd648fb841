"""The chi-square law, with a tail that does not underflow."""

import math

import numpy as np
import scipy

from relentgui.maths.arrays import Floats


def log10_tail(statistic: float, df: int) -> float:
    """log10 P(χ²[df] ≥ statistic). It is −∞ only for an infinite statistic, and 0 when df = 0."""
    if math.isinf(statistic):
        return -math.inf
    if df <= 0 or statistic <= 0:
        return 0.0
    a = df / 2
    x = statistic / 2
    tail = float(scipy.special.gammaincc(a, x))
    if tail > 1e-290:
        return math.log10(tail)
    # Legendre's continued fraction for Γ(a, x), from the inside out. This far into the tail 60 terms are ample.
    fraction = 0.0
    for k in range(60, 0, -1):
        fraction = k * (a - k) / (x + 2 * k + 1 - a + fraction)
    return (a * math.log(x) - x - math.lgamma(a) - math.log(x + 1 - a + fraction)) / math.log(10)


def threshold(level: float, df: int) -> float:
    """The value that χ²[df] exceeds with probability `level`."""
    return float(scipy.special.chdtri(df, level)) if df > 0 else 0.0


def density(values: Floats, df: int) -> Floats:
    """The density of χ²[df] at positive values."""
    a = df / 2
    heights: Floats = np.exp((a - 1) * np.log(values / 2) - values / 2 - math.lgamma(a)) / 2
    return heights
