"""The families of table 1 of Bavaud (2009), each on the fewest cells that show its nature."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.flows import square_tables
from relentgui.maths.information import families, simplex
from relentgui.maths.information.families import Projector

COARSE_SHARE = 0.2
COMPONENTS = np.array([[0.8, 0.2], [0.3, 0.7]])
"""The fixed laws h^q of the mixture, one a row."""


@dataclass(frozen=True)
class Family:
    """A family of distributions, and the kinds of mixture under which it is closed.

    `fit` takes a distribution over cells of this `shape`, in one row, to the most likely member.
    """

    shape: tuple[int, ...]
    fit: Projector
    convex: bool
    exponential: bool


def _given_first(share: float) -> Projector:
    return lambda f: simplex.with_share(f, 0, share)


def _fixed_mixture(f: Floats) -> Floats:
    return (f.reshape(2, 2).sum(axis=1, keepdims=True) * COMPONENTS).ravel()


def _binomial_mixture(f: Floats) -> Floats:
    """Left wholly free the components would fill the simplex, so each is a binomial law."""
    return np.concatenate([row.sum() * families.fit_binomial(simplex.normalised(row)) for row in f.reshape(2, 3)])


def _homogeneous(f: Floats) -> Floats:
    return simplex.normalised(square_tables.marginal_homogeneity(f.reshape(3, 3)).fitted.ravel())


def _quasi_symmetric(f: Floats) -> Floats:
    return simplex.normalised(square_tables.quasi_symmetry(f.reshape(3, 3)).fitted.ravel())


FAMILIES = {
    "independent": Family((2, 2), lambda f: families.fit_independence(f, (2, 2)), convex=False, exponential=True),
    "deficient": Family((3,), _given_first(0), convex=True, exponential=True),
    "deterministic": Family((3,), _given_first(1), convex=True, exponential=True),
    "coarse": Family((3,), _given_first(COARSE_SHARE), convex=True, exponential=False),
    "fixed-mixture": Family((2, 2), _fixed_mixture, convex=True, exponential=True),
    "adjustable-mixture": Family((2, 3), _binomial_mixture, convex=False, exponential=True),
    "homogeneous": Family((3, 3), _homogeneous, convex=True, exponential=False),
    "symmetric": Family((2, 2), lambda f: (f + f[[0, 2, 1, 3]]) / 2, convex=True, exponential=True),
    "quasi-symmetric": Family((3, 3), _quasi_symmetric, convex=False, exponential=True),
}
