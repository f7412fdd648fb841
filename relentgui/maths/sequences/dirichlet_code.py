"""The Dirichlet(½) code, which learns a law as it goes and so pays for what it has to learn."""

import math

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Numbers

_MOST_TABULATED = 1 << 16


def log_rising(start: float, counts: Ints) -> Floats:
    """ln[start (start + 1) … (start + count − 1)] for each count, which is 0 for a count of 0."""
    size = min(int(counts.max(initial=0)) + 1, counts.size, _MOST_TABULATED)
    table = scipy.special.gammaln(start + np.arange(size + 1)) - math.lgamma(start)
    values: Floats = table.take(counts, mode="clip")
    is_beyond = counts > size
    if is_beyond.any():
        values[is_beyond] = scipy.special.gammaln(start + counts[is_beyond]) - math.lgamma(start)
    return values


def next_symbol_law(counts: Numbers) -> Floats:
    """The law that the code gives the next symbol, after these counts (…, m): each has ½ added."""
    weights = counts + 0.5
    law: Floats = weights / weights.sum(axis=-1, keepdims=True)
    return law
