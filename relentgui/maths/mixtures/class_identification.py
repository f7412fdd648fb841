"""What a table fixes of its latent classes: the number of their parameters, and the ranges of those left open."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.mixtures.latent_classes import LatentClasses

_MOST_JACOBIAN = 2_000_000
"""The most cells × parameters whose rank is computed. The parameters of a larger model are taken as identified."""

_LEAST_RANGE = 0.01
"""A narrower range may come from where EM stopped."""


@dataclass(frozen=True, eq=False)
class ClassRanges:
    """The least and greatest weights (2, c) and profiles (2, c, categories) among fits that are equally good."""

    weights: Floats
    profiles: tuple[Floats, ...]

    @property
    def is_unique(self) -> bool:
        """Whether all those fits have the same classes."""
        return all(np.ptp(ends, axis=0).max() < _LEAST_RANGE for ends in (self.weights, *self.profiles))


def nominal_parameters(sizes: Sequence[int], classes: int) -> int:
    """The free weights and shares of a model of variables with these numbers of categories."""
    return classes * (1 + sum(size - 1 for size in sizes)) - 1


def identified_parameters(sizes: Sequence[int], classes: int) -> int:
    """The dimension of the model: the rank of its Jacobian at a point in general position."""
    sizes = [size for size in sizes if size > 1]
    cells = math.prod(sizes)
    if len(sizes) == 2:
        return cells - 1 - max(0, sizes[0] - classes) * max(0, sizes[1] - classes)
    if classes == 1 or len(sizes) < 2 or cells * classes * sum(sizes) > _MOST_JACOBIAN:
        return min(cells - 1, nominal_parameters(sizes, classes))
    # Almost any point gives the same rank, so this seed is no part of the result.
    rng = np.random.default_rng(0)
    codes = np.indices(sizes).reshape(len(sizes), -1)
    indicators = np.hstack([np.eye(size)[each] for size, each in zip(sizes, codes, strict=True)])
    products = np.exp(indicators @ rng.normal(size=(sum(sizes), classes)))
    products /= np.linalg.norm(products, axis=1, keepdims=True)
    jacobian = (products[:, :, None] * indicators[:, None, :]).reshape(cells, -1)
    return int(np.linalg.matrix_rank(jacobian)) - 1


def class_ranges(tied: list[LatentClasses]) -> ClassRanges:
    """The ranges over tied fits, in the classes of the first.

    Those of two classes of two variables are exact. Otherwise they are the widest that were found.
    """
    fits = [_matched(fit, tied[0]) for fit in tied]
    if len(tied[0].profiles) == 2:
        fits += _extremes(tied[0])

    def ends(values: Sequence[Floats]) -> Floats:
        return np.stack([np.min(values, axis=0), np.max(values, axis=0)])

    profiles = tuple(ends(each) for each in zip(*(fit.profiles for fit in fits), strict=True))
    return ClassRanges(ends([fit.weights for fit in fits]), profiles)


def _matched(fit: LatentClasses, reference: LatentClasses) -> LatentClasses:
    """The fit with its classes in the order of those of the reference that they are most like."""
    distances = scipy.spatial.distance.cdist(np.hstack(reference.profiles), np.hstack(fit.profiles), "sqeuclidean")
    _, order = scipy.optimize.linear_sum_assignment(distances.round(9))
    return replace(fit, weights=fit.weights[order], profiles=tuple(each[order] for each in fit.profiles))


def _extremes(fit: LatentClasses) -> Iterator[LatentClasses]:
    """For each pair of classes of two variables, the two most lopsided other pairs that add up to the same table.

    The rows of the pair lie on a line, a(t) = a₂ + t (a₁ − a₂), as does the distribution of the rows in each column.
    Any two points of the line serve if they are distributions and have all the columns between them.
    """
    rows, columns = fit.profiles
    for pair in map(list, itertools.combinations(range(len(fit.weights)), 2)):
        masses = fit.weights[pair, None] * columns[pair]
        totals = masses.sum(axis=0)
        places = masses[0] / np.where(totals > 0, totals, 1.0)
        used = places[totals > 1e-12]
        base = rows[pair[1]]
        direction = rows[pair[0]] - base
        falls = direction < -1e-9
        rises = direction > 1e-9
        if not (falls.any() and rises.any() and len(used) and np.ptp(used) > 1e-9):
            continue
        furthest = (base[falls] / -direction[falls]).min()
        nearest = (base[rises] / -direction[rises]).max()
        for high, low in ((used.max(), nearest), (furthest, used.min())):
            first = totals * np.clip((places - low) / (high - low), 0, 1)
            parts = np.stack([first, totals - first])
            weights = fit.weights.copy()
            weights[pair] = parts.sum(axis=1)
            new_rows = rows.copy()
            new_rows[pair] = np.maximum(base + np.outer([high, low], direction), 0)
            new_columns = columns.copy()
            new_columns[pair] = parts / weights[pair, None]
            yield replace(fit, weights=weights, profiles=(new_rows, new_columns))
