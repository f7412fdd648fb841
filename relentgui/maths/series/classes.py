"""Numbers cut into ordered classes. A value equal to a cut belongs to the class below it."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import entropy
from relentgui.maths.information.estimates import Estimate

_BLOCKS = 10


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


def conditional_entropy_estimate(values: Floats, cuts: Floats, level: float, *, at_quantiles: bool) -> Estimate | None:
    """H(class | the one before), by a jackknife that leaves out consecutive blocks, since neighbours are dependent.

    Cuts at quantiles are estimates too, so they are made again without each block.
    """
    if len(values) <= 2 * _BLOCKS:
        return None
    classes = len(cuts) + 1

    def without_block(start: int, end: int) -> float:
        rest = np.delete(values, slice(start, end))
        codes = np.searchsorted(quantile_cuts(rest, classes) if at_quantiles else cuts, values)
        return conditional_entropy(
            transition_counts(codes[: start + 1], classes) + transition_counts(codes[end:], classes)
        )

    edges = np.linspace(0, len(values) - 1, _BLOCKS + 1).astype(np.int64)
    without = np.array([without_block(start, end) for start, end in itertools.pairwise(edges)])
    plug_in = conditional_entropy(transition_counts(np.searchsorted(cuts, values), classes))
    bias = (_BLOCKS - 1) * (float(without.mean()) - plug_in)
    error = math.sqrt((_BLOCKS - 1) * without.var() + bias**2)
    half_width = float(scipy.special.stdtrit(_BLOCKS - 1, 1 - level / 2)) * error
    ends = np.clip(plug_in - bias + half_width * np.array([0, -1, 1]), 0, math.log(classes))
    corrected, lower, upper = ends.tolist()
    return Estimate(plug_in, corrected, lower, upper, level)


def crossed_counts(rows: Floats, cuts: Sequence[Floats]) -> Floats:
    """The k-way table of rows (n, k), with each column cut at its own cuts."""
    shape = [len(column_cuts) + 1 for column_cuts in cuts]
    codes = [np.searchsorted(column_cuts, values) for column_cuts, values in zip(cuts, rows.T, strict=True)]
    cells = np.ravel_multi_index(codes, shape)
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape).astype(float)
