"""Numbers cut into ordered classes. A value equal to a cut belongs to the class below it."""

import math
from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import entropy


def quantile_cuts(values: Floats, classes: int) -> Floats:
    """The cuts between classes of about equal size.

    Ties can merge classes, but none is empty, and at least two remain unless the values are constant.
    """
    below_top = values[values < values.max()]
    if not len(below_top):
        return below_top
    cuts = np.quantile(values, np.arange(1, classes) / classes, method="inverted_cdf")
    return np.unique(np.minimum(cuts, below_top.max()))


def transition_counts(codes: Ints, classes: int) -> Ints:
    """How often each class (a row) is followed by each class."""
    pairs = codes[:-1] * classes + codes[1:]
    return np.bincount(pairs, minlength=classes**2).reshape(classes, classes)


def conditional_entropy(transitions: Ints) -> float:
    """H(pair) − H(first of the pair): the entropy of a class, given the one before."""
    shares = transitions / transitions.sum()
    return max(0.0, entropy(shares) - entropy(shares.sum(axis=1)))


def crossed_counts(rows: Floats, cuts: Sequence[Floats]) -> Floats:
    """The k-way table of rows (n, k), with each column cut at its own cuts."""
    shape = [len(column_cuts) + 1 for column_cuts in cuts]
    codes = [np.searchsorted(column_cuts, values) for column_cuts, values in zip(cuts, rows.T, strict=True)]
    cells = np.ravel_multi_index(codes, shape)
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape).astype(float)
