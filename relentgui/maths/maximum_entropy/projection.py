"""The I-projection: the f nearest a prior g in K(f‖g), among those that meet linear constraints.

Bavaud (2009), section 4. The answer is f ∝ g exp(θ·a), on the cells that the constraints leave possible.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import scipy

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.bounded_newton import bounded_step
from relentgui.maths.information.divergence import relative_entropy

Relation: TypeAlias = Literal["=", ">=", "<="]

_TYPED = 1e-12
"""Numbers are stored to twelve digits, so those that agree this closely are the same."""


@dataclass(frozen=True, eq=False)
class Projection:
    """`k` is K(distribution‖prior). `theta` is 0 for an inequality that the answer meets with room to spare.

    On the `boundary` the constraints empty cells that the prior allows, and those that do it have an infinite θ.
    """

    distribution: Floats
    theta: Floats
    k: float
    boundary: bool = False


class Infeasible(Refusal):
    """The mean of feature `index` lies from `low` to `high`: always, or if `jointly` once those before it are met."""

    def __init__(self, index: int, low: float, high: float, jointly: bool) -> None:
        super().__init__("No distribution that the prior allows meets the constraints.")
        self.index, self.low, self.high, self.jointly = index, low, high, jointly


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
    """Project a prior (m,) on Σ_j f_j a_ij = target_i, for features a of (q, m), or (m,) for one.

    `relations` turns any of these into an inequality. It raises `Infeasible` when nothing meets them all.
    One constraint never needs scipy. Several need its linear programmes only on or past the boundary.
    """
    prior = prior / prior.sum()
    targets = np.atleast_1d(np.asarray(targets, dtype=float))
    features = np.asarray(features, dtype=float).reshape(len(targets), len(prior))
    signs = np.array([-1.0 if relation == "<=" else 1.0 for relation in relations or ["="] * len(targets)])
    bounded = np.array([relation != "=" for relation in relations or ["="] * len(targets)], dtype=bool)
    # From here on each constraint says that a mean gap is 0, or if `bounded` at least 0.
    gaps = (features - targets[:, None]) * signs[:, None]
    gaps[np.abs(gaps) <= _TYPED * np.abs(targets[:, None])] = 0.0
    gaps[:, prior == 0] = 0.0
    scales = np.abs(gaps).max(axis=1)
    scales[scales == 0] = 1.0
    gaps /= scales[:, None]
    solved = _solve(prior, gaps, bounded, progress)
    if solved is None:
        raise _fault(prior > 0, features, gaps, bounded, progress)
    distribution, theta = solved
    with np.errstate(over="ignore"):
        theta = theta * signs / scales + 0.0
    return Projection(distribution, theta, relative_entropy(distribution, prior), bool(np.isinf(theta).any()))


def project_on_groups(prior: Floats, groups: Ints, shares: Floats) -> Floats:
    """g_j F_J/G_J, equation (19), where `groups` numbers each cell's group. A share needs a group with G_J > 0."""
    totals = np.bincount(groups, prior, len(shares))
    return prior / np.where(totals > 0, totals, 1.0)[groups] * shares[groups]


def project_on_symmetry(prior: Floats) -> Floats:
    """√(g_jk g_kj)/Z for a square prior (section 4.2.3). Some cell and its mirror image must both be possible."""
    roots = np.sqrt(prior) * np.sqrt(prior.T)
    return roots / roots.sum()


def _solve(prior: Floats, gaps: Floats, bounded: Bools, progress: Progress) -> tuple[Floats, Floats] | None:
    support, escape = _narrow(prior > 0, gaps, bounded)
    if not support.any():
        return None
    found = _newton(prior[support], gaps[:, support], bounded, len(gaps) <= 1, progress)
    if found is None:
        face, direction = _face(gaps[:, support], bounded)
        support[support] = face
        escape = np.where(escape == 0, direction, escape)
        found = _newton(prior[support], gaps[:, support], bounded, True, progress) if face.any() else None
    if found is None:
        return None
    distribution = np.zeros(len(prior))
    distribution[support] = found[0]
    return distribution, np.where(escape == 0, found[1], np.copysign(np.inf, escape))


def _narrow(support: Bools, gaps: Floats, bounded: Bools) -> tuple[Bools, Floats]:
    """The cells left by targets at an end of their feature's range, and the sign of each θ that this makes infinite."""
    escape = np.zeros(len(gaps))
    while support.any():
        above, below = (gaps[:, support] > 0).any(axis=1), (gaps[:, support] < 0).any(axis=1)
        ends = np.asarray((below & ~above) | (above & ~below & ~bounded))
        if not ends.any():
            break
        escape[ends] = np.where(below, 1.0, -1.0)[ends]
        support = support & (gaps[ends] == 0).all(axis=0)
    return support, escape


def _basis(gaps: Floats, bounded: Bools) -> tuple[Floats, Bools] | None:
    """Combinations (r, q) of the constraints that say the same, and which are inequalities. None for a contradiction.

    Equalities are made orthonormal, which drops those that repeat others and parts near twins such as the years
    and their squares. Inequalities that every cell meets are dropped.
    """
    identity = np.eye(len(gaps))
    equal, unequal = identity[~bounded], identity[bounded & (gaps.min(axis=1) < -_TYPED)]
    if len(equal):
        means = gaps[~bounded].mean(axis=1)
        left, sizes, _ = np.linalg.svd(gaps[~bounded] - means[:, None], full_matrices=False)
        left, sizes = left[:, sizes > 1e-11], sizes[sizes > 1e-11]
        if np.abs(means - left @ (left.T @ means)).max() > 1e-9:
            return None
        equal = (left / sizes).T @ equal
    return np.concatenate([equal, unequal]), np.arange(len(equal) + len(unequal)) >= len(equal)


def _newton(
    prior: Floats, gaps: Floats, bounded: Bools, interior: bool, progress: Progress
) -> tuple[Floats, Floats] | None:
    """Minimise ln Z(θ), and give f and θ. None if that fails.

    Unless the targets are known to be `interior`, it also gives up when f flattens against the boundary.
    """
    if (reduced := _basis(gaps, bounded)) is None:
        return None
    basis, bounded = reduced
    gaps, logs = basis @ gaps, np.log(prior) - math.log(prior.sum())
    theta, f, sizes = np.zeros(len(gaps)), prior / prior.sum(), np.abs(gaps)
    log_z, floor, reach = 0.0, logs.min() - 1, 30.0
    for _ in range(2000 if interior else 60):
        progress(0.0)
        means, noise = gaps @ f, 1e-14 * (sizes @ f)
        free = ~bounded | (theta > 0)
        error = np.where(free, np.abs(means), -means)
        centred = gaps - means[:, None]
        hessian = (centred * f) @ centred.T
        if not interior and (np.linalg.eigvalsh(hessian[free][:, free]) < 1e-11).any():
            return None
        if (error <= noise).all():
            break
        step = bounded_step(theta, means, hessian, bounded, noise)
        change = step @ gaps
        share = min(1.0, reach / max(float(np.abs(change).max()), 1e-300))
        slope = float(means @ step)
        for _ in range(60):
            trial = logs + share * change
            top = trial.max()
            fall = float(top + math.log(np.exp(trial - top).sum()))
            if fall <= 1e-4 * share * slope + 1e-14:
                break
            share /= 2
        theta, logs, log_z = theta + share * step, trial - fall, log_z + fall
        f, moved = np.exp(logs), share * float(np.abs(change).max())
        reach = max(30.0, 2 * moved)
        if log_z < floor:
            # K = −min ln Z, and no distribution is further from the prior than its least likely cell.
            return None
        if moved < 1e-9:
            break
    else:
        if not interior:
            return None
    means = gaps @ f
    if (np.where(bounded, -means, np.abs(means)) > 1e-8).any():
        return None
    return f / f.sum(), theta @ basis


def _programme(costs: Floats, gaps: Floats, bounded: Bools, bounds: Any, total: bool = False) -> Any:
    """Minimise costs·x over the x that meet the constraints, and with `total` add up to 1."""
    equal = np.concatenate([gaps[~bounded], np.ones((int(total), gaps.shape[1]))])
    sides = np.arange(len(equal)) >= (~bounded).sum()
    return scipy.optimize.linprog(costs, -gaps[bounded], np.zeros(bounded.sum()), equal, sides.astype(float), bounds)


def _face(gaps: Floats, bounded: Bools) -> tuple[Bools, Floats]:
    """The cells that some feasible distribution uses, and the direction in which θ escapes to empty the others.

    Feasible measures form a cone, so one of them gives each such cell a mass of 1 or more.
    """
    count = gaps.shape[1]
    nothing = np.zeros(count, dtype=bool), np.zeros(len(gaps))
    if (reduced := _basis(gaps, bounded)) is None:
        return nothing
    basis, bounded = reduced
    bounds = np.repeat([[0.0, 1.0], [0.0, np.inf]], count, axis=0)
    result = _programme(np.repeat([-1.0, 0.0], count), np.tile(basis @ gaps, 2), bounded, bounds)
    if result.x is None:
        return nothing
    face = result.x[:count] > 0.5
    direction = np.concatenate([result.eqlin.marginals, -result.ineqlin.marginals]) @ basis
    return face, np.where(~face.all() & (np.abs(direction) > 1e-8 * np.abs(direction).max(initial=0)), direction, 0.0)


def _fault(support: Bools, features: Floats, gaps: Floats, bounded: Bools, progress: Progress) -> Infeasible:
    """The first constraint that cannot be met, with the range that its target may take."""
    features, gaps = features[:, support], gaps[:, support]
    alone = (gaps < 0).all(axis=1) | ((gaps > 0).all(axis=1) & ~bounded)
    if alone.any():
        index = int(alone.argmax())
        return Infeasible(index, float(features[index].min()), float(features[index].max()), False)
    flat = np.full(gaps.shape[1], 1 / gaps.shape[1])
    failing = (i for i in range(1, len(gaps) - 1) if _solve(flat, gaps[: i + 1], bounded[: i + 1], progress) is None)
    index = next(failing, len(gaps) - 1)
    ends = [
        _programme(sign * gaps[index], gaps[:index], bounded[:index], (0, None), total=True).x for sign in (1.0, -1.0)
    ]
    means = features[index] if any(end is None for end in ends) else np.array(ends) @ features[index]
    return Infeasible(index, float(means.min()), float(means.max()), True)
