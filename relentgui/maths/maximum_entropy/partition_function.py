"""The dual of an I-projection: minimising ln Z(θ) = ln Σ g exp(θ·gaps), with θ ≥ 0 for the inequalities."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Floats, Progress
from relentgui.maths.bounded_newton import bounded_step
from relentgui.maths.maximum_entropy.constraints import LinearConstraints
from relentgui.maths.newton import Iterate, Status

_MOST_STEPS = 2000
_MOST_TRIAL_STEPS = 60
"""The steps allowed while the targets may lie on the boundary, where θ would never settle."""

_LEAST_TRUST_RADIUS = 30.0


@dataclass(frozen=True, eq=False)
class Tilted:
    """The distribution g exp(θ·gaps)/Z, and its θ."""

    distribution: Floats
    theta: Floats


def minimise(prior: Floats, constraints: LinearConstraints, progress: Progress, *, is_interior: bool) -> Tilted | None:
    """The tilting of a positive `prior` that meets the constraints. None if that fails.

    Unless the targets are known to be interior, it also gives up when the distribution flattens against the boundary.
    """
    reduction = constraints.reduce()
    if reduction is None:
        return None
    reduced = reduction.constraints
    logs = np.log(prior) - math.log(prior.sum())
    start = _Estimate(np.zeros(len(reduced)), logs, prior / prior.sum(), 0.0, _LEAST_TRUST_RADIUS)
    # K = −min ln Z, and no distribution is further from the prior than its least likely cell.
    dual = _Dual(reduced, least_log_z=float(logs.min()) - 1, is_interior=is_interior)
    max_steps = _MOST_STEPS if is_interior else _MOST_TRIAL_STEPS
    solution = newton.solve(dual.step, start, max_steps=max_steps, progress=progress)
    if solution.status is Status.FAILED or not (solution.converged or is_interior):
        return None
    distribution = solution.state.distribution
    means = reduced.gaps @ distribution
    if (np.where(reduced.is_inequality, -means, np.abs(means)) > 1e-8).any():
        return None
    return Tilted(distribution / distribution.sum(), solution.state.theta @ reduction.basis)


@dataclass(frozen=True, eq=False)
class _Estimate:
    """`trust_radius` bounds the change of any of the `logs` of the distribution in the next step."""

    theta: Floats
    logs: Floats
    distribution: Floats
    log_z: float
    trust_radius: float


class _Dual:
    """Newton's step on ln Z. It fails once ln Z is below `least_log_z`, which shows the constraints infeasible."""

    def __init__(self, constraints: LinearConstraints, *, least_log_z: float, is_interior: bool) -> None:
        self.gaps = constraints.gaps
        self.gap_sizes = np.abs(constraints.gaps)
        self.is_inequality = constraints.is_inequality
        self.least_log_z = least_log_z
        self.is_interior = is_interior

    def step(self, estimate: _Estimate) -> Iterate[_Estimate]:
        """The next estimate."""
        means = self.gaps @ estimate.distribution
        noise = 1e-14 * (self.gap_sizes @ estimate.distribution)
        free = ~self.is_inequality | (estimate.theta > 0)
        centred = self.gaps - means[:, None]
        hessian = (centred * estimate.distribution) @ centred.T
        if not self.is_interior and (np.linalg.eigvalsh(hessian[free][:, free]) < 1e-11).any():
            return Iterate(estimate, Status.FAILED)
        if (np.where(free, np.abs(means), -means) <= noise).all():
            return Iterate(estimate, Status.CONVERGED)
        direction = bounded_step(estimate.theta, means, hessian, self.is_inequality, noise)
        return self._search_line(estimate, direction, slope=float(means @ direction))

    def _search_line(self, estimate: _Estimate, direction: Floats, slope: float) -> Iterate[_Estimate]:
        change = direction @ self.gaps
        largest = float(np.abs(change).max())

        @cache
        def log_z_change(length: float) -> float:
            logs = estimate.logs + length * change
            top = logs.max()
            return float(top + math.log(np.exp(logs - top).sum()))

        def is_acceptable(length: float) -> bool:
            return log_z_change(length) <= 1e-4 * length * slope + 1e-14

        longest = min(1.0, estimate.trust_radius / max(largest, 1e-300))
        length = newton.backtrack(is_acceptable, longest=longest, shortest=max(1e-18 * longest, 1e-300))
        logs = estimate.logs + length * change - log_z_change(length)
        following = _Estimate(
            theta=estimate.theta + length * direction,
            logs=logs,
            distribution=np.exp(logs),
            log_z=estimate.log_z + log_z_change(length),
            trust_radius=max(_LEAST_TRUST_RADIUS, 2 * length * largest),
        )
        if following.log_z < self.least_log_z:
            return Iterate(following, Status.FAILED)
        return Iterate(following, newton.converged_if(length * largest < 1e-9))
