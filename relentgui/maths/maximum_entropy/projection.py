"""The I-projection: the f nearest a prior g in K(f‖g), among those that meet linear constraints.

Bavaud (2009), section 4. The answer is f ∝ g exp(θ·a), on the cells that the constraints leave possible.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.maximum_entropy import partition_function
from relentgui.maths.maximum_entropy.constraints import STORED_PRECISION, LinearConstraints
from relentgui.maths.maximum_entropy.partition_function import Tilted

Relation: TypeAlias = Literal["=", ">=", "<="]


@dataclass(frozen=True, eq=False)
class Projection:
    """An I-projection. `k` is K(distribution‖prior), and `theta` is 0 for an inequality met with room to spare.

    On the `boundary` the constraints empty cells that the prior allows, and those that do it have an infinite θ.
    """

    distribution: Floats
    theta: Floats
    k: float
    boundary: bool = False


class Infeasible(Refusal):
    """A constraint that cannot be met.

    The mean of feature `index` lies from `low` to `high`: always, or if `jointly` once those before it are met.
    """

    def __init__(self, index: int, low: float, high: float, *, jointly: bool) -> None:
        super().__init__("No distribution that the prior allows meets the constraints.")
        self.index = index
        self.low = low
        self.high = high
        self.jointly = jointly


def tilt(prior: Floats, feature: Numbers, theta: float | Floats) -> Floats:
    """g exp(θa)/Z(θ), equation (21), for one feature (m,). Several θ (t,) give (t, m)."""
    possible = prior > 0
    logs = np.log(np.where(possible, prior, 1.0)) + np.multiply.outer(theta, feature - feature[possible][0])
    logs = np.where(possible, logs, -np.inf)
    weights = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def project(
    prior: Floats,
    features: Numbers,
    targets: Numbers | Sequence[float] | float,
    relations: Sequence[Relation] | None = None,
    progress: Progress = no_progress,
) -> Projection:
    """The projection of a prior (m,) on Σ_j f_j a_ij = target_i, for features a of (q, m), or (m,) for one.

    `relations` turns any of these into an inequality. It raises `Infeasible` when nothing meets them all.
    One constraint never needs scipy. Several need its linear programmes only on or past the boundary.
    """
    prior = prior / prior.sum()
    targets = np.atleast_1d(np.asarray(targets, dtype=float))
    features = np.asarray(features, dtype=float).reshape(len(targets), len(prior))
    symbols = np.array(relations or ["="] * len(targets), dtype=str)
    signs = np.where(symbols == "<=", -1.0, 1.0)
    gaps = (features - targets[:, None]) * signs[:, None]
    gaps[np.abs(gaps) <= STORED_PRECISION * np.abs(targets[:, None])] = 0.0
    gaps[:, prior == 0] = 0.0
    scales = np.abs(gaps).max(axis=1)
    scales[scales == 0] = 1.0
    constraints = LinearConstraints(gaps / scales[:, None], is_inequality=symbols != "=")

    tilted = _solve(prior, constraints, progress)
    if tilted is None:
        possible = prior > 0
        raise _first_unmet(features[:, possible], constraints.on_cells(possible), progress)
    with np.errstate(over="ignore"):
        theta = tilted.theta * signs / scales + 0.0
    k = relative_entropy(tilted.distribution, prior)
    return Projection(tilted.distribution, theta, k, boundary=bool(np.isinf(theta).any()))


def project_on_groups(prior: Floats, groups: Ints, shares: Floats) -> Floats:
    """g_j F_J/G_J, equation (19), where `groups` numbers each cell's group. A share needs a group with G_J > 0."""
    totals = np.bincount(groups, prior, len(shares))
    return prior / np.where(totals > 0, totals, 1.0)[groups] * shares[groups]


def project_on_symmetry(prior: Floats) -> Floats:
    """√(g_jk g_kj)/Z for a square prior (section 4.2.3). Some cell and its mirror image must both be possible."""
    roots = np.sqrt(prior) * np.sqrt(prior.T)
    return roots / roots.sum()


def _solve(prior: Floats, constraints: LinearConstraints, progress: Progress) -> Tilted | None:
    narrowed = constraints.narrow(prior > 0)
    support = narrowed.cells
    escape = narrowed.escape

    def minimise(*, is_interior: bool) -> Tilted | None:
        if not support.any():
            return None
        remaining = constraints.on_cells(support)
        return partition_function.minimise(prior[support], remaining, progress, is_interior=is_interior)

    tilted = minimise(is_interior=len(constraints) <= 1)
    if tilted is None and support.any():
        face = constraints.on_cells(support).face()
        support[support] = face.cells
        escape = np.where(escape == 0, face.escape, escape)
        tilted = minimise(is_interior=True)
    if tilted is None:
        return None
    distribution = np.zeros(len(prior))
    distribution[support] = tilted.distribution
    return Tilted(distribution, np.where(escape == 0, tilted.theta, np.copysign(np.inf, escape)))


def _first_unmet(features: Floats, constraints: LinearConstraints, progress: Progress) -> Infeasible:
    """The first constraint that cannot be met, with the range that its target may take."""
    gaps = constraints.gaps
    fails_alone = (gaps < 0).all(axis=1) | ((gaps > 0).all(axis=1) & ~constraints.is_inequality)
    if fails_alone.any():
        index = int(fails_alone.argmax())
        return Infeasible(index, float(features[index].min()), float(features[index].max()), jointly=False)

    uniform = np.full(gaps.shape[1], 1 / gaps.shape[1])
    last = len(constraints) - 1
    failing = (index for index in range(1, last) if _solve(uniform, constraints.first(index + 1), progress) is None)
    index = next(failing, last)
    earlier = constraints.first(index)
    extremes = [earlier.cheapest_distribution(gaps[index]), earlier.cheapest_distribution(-gaps[index])]
    are_found = all(extreme is not None for extreme in extremes)
    means = np.array(extremes) @ features[index] if are_found else features[index]
    return Infeasible(index, float(means.min()), float(means.max()), jointly=True)
