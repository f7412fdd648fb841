"""Linear constraints on a distribution in a standard form, and the cells that they leave possible."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats

STORED_PRECISION = 1e-12
"""Numbers are stored to twelve digits, so those that agree this closely are the same."""


@dataclass(frozen=True, eq=False)
class Face:
    """The cells that a feasible distribution may use.

    `escape` (q,) has the sign of each θ that runs to infinity to empty the others, and is 0 where θ is finite.
    """

    cells: Bools
    escape: Floats


@dataclass(frozen=True, eq=False)
class LinearConstraints:
    """Constraints that the mean of each row of `gaps` (q, m) is 0, or at least 0 where `is_inequality`."""

    gaps: Floats
    is_inequality: Bools

    def __len__(self) -> int:
        return len(self.gaps)

    def on_cells(self, cells: Bools) -> "LinearConstraints":
        """The same constraints on a distribution over the marked cells."""
        return LinearConstraints(self.gaps[:, cells], self.is_inequality)

    def first(self, count: int) -> "LinearConstraints":
        """The first `count` constraints."""
        return LinearConstraints(self.gaps[:count], self.is_inequality[:count])

    def narrow(self, cells: Bools) -> Face:
        """The `cells` that are left by targets at an end of their feature's range. It needs no linear programme."""
        escape = np.zeros(len(self))
        while cells.any():
            above = (self.gaps[:, cells] > 0).any(axis=1)
            below = (self.gaps[:, cells] < 0).any(axis=1)
            at_end = np.asarray((below & ~above) | (above & ~below & ~self.is_inequality))
            if not at_end.any():
                break
            escape[at_end] = np.where(below, 1.0, -1.0)[at_end]
            cells = cells & (self.gaps[at_end] == 0).all(axis=0)
        return Face(cells, escape)

    def reduce(self) -> "Reduction | None":
        """Constraints that say the same and are well conditioned. None for a contradiction.

        Equalities are made orthonormal, which drops those that repeat others and parts near twins such as the years
        and their squares. Inequalities that every cell meets are dropped.
        """
        identity = np.eye(len(self))
        equalities = identity[~self.is_inequality]
        inequalities = identity[self.is_inequality & (self.gaps.min(axis=1) < -STORED_PRECISION)]
        if len(equalities):
            gaps = self.gaps[~self.is_inequality]
            means = gaps.mean(axis=1)
            vectors, singular_values, _ = np.linalg.svd(gaps - means[:, None], full_matrices=False)
            kept = singular_values > 1e-11
            vectors = vectors[:, kept]
            if np.abs(means - vectors @ (vectors.T @ means)).max() > 1e-9:
                return None
            equalities = (vectors / singular_values[kept]).T @ equalities
        basis = np.concatenate([equalities, inequalities])
        is_inequality = np.arange(len(basis)) >= len(equalities)
        return Reduction(LinearConstraints(basis @ self.gaps, is_inequality), basis)

    def face(self) -> Face:
        """The cells that some feasible distribution uses, by a linear programme.

        Feasible measures form a cone, so one of them gives each such cell a mass of 1 or more.
        """
        count = self.gaps.shape[1]
        nothing = Face(np.zeros(count, dtype=bool), np.zeros(len(self)))
        reduction = self.reduce()
        if reduction is None:
            return nothing
        # Each mass is a part of at most 1, whose sum is maximised, and a remainder.
        parts = LinearConstraints(np.tile(reduction.constraints.gaps, 2), reduction.constraints.is_inequality)
        bounds = np.repeat([[0.0, 1.0], [0.0, np.inf]], count, axis=0)
        result = parts._minimise(np.repeat([-1.0, 0.0], count), bounds, sums_to_one=False)
        if result.x is None:
            return nothing
        cells = result.x[:count] > 0.5
        if cells.all():
            return Face(cells, np.zeros(len(self)))
        direction = np.concatenate([result.eqlin.marginals, -result.ineqlin.marginals]) @ reduction.basis
        escapes = np.abs(direction) > 1e-8 * np.abs(direction).max(initial=0)
        return Face(cells, np.where(escapes, direction, 0.0))

    def cheapest_distribution(self, costs: Floats) -> Floats | None:
        """The feasible distribution with the least mean cost, or None if none is found."""
        return self._minimise(costs, (0, None), sums_to_one=True).x

    def _minimise(self, costs: Floats, bounds: Any, *, sums_to_one: bool) -> Any:
        equalities = self.gaps[~self.is_inequality]
        inequalities = self.gaps[self.is_inequality]
        sides = np.zeros(len(equalities))
        if sums_to_one:
            equalities = np.vstack([equalities, np.ones(len(costs))])
            sides = np.append(sides, 1.0)
        return scipy.optimize.linprog(costs, -inequalities, np.zeros(len(inequalities)), equalities, sides, bounds)


@dataclass(frozen=True, eq=False)
class Reduction:
    """Constraints that are the combinations `basis` (r, q) of others."""

    constraints: LinearConstraints
    basis: Floats
