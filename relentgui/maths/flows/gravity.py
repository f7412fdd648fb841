"""Gravity models: flows of greatest entropy under linear constraints (Bavaud 2009, the end of section 4.3).

The fit is e_jk = g_jk exp(u_j + v_k + Σ θ a_jk), for a prior g and features a.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Bools, Floats, Progress, no_progress
from relentgui.maths.flows.gravity_design import Design, identify, information, margins, moments, solve_ridged
from relentgui.maths.newton import Iterate, Status
from relentgui.maths.significance.calibration import Fit

_MOST_STEPS = 300
_MOST_LOG_RISE = 5
"""No step multiplies a cell by more than e to this power."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Gravity(Fit):
    """A fitted gravity model. `log_push` and `log_pull` are u and v, up to constants.

    `theta` and its `errors` (q,) are NaN for a feature that the other constraints already fix. θ is infinite where
    the data are as extreme as the margins allow.
    """

    theta: Floats
    errors: Floats
    log_push: Floats
    log_pull: Floats

    @property
    def push(self) -> Floats:
        """The factor of each origin, scaled to a geometric mean of 1."""
        return _factors(self.log_push)

    @property
    def pull(self) -> Floats:
        """The factor of each destination, scaled to a geometric mean of 1."""
        return _factors(self.log_pull)


def _factors(logs: Floats) -> Floats:
    return np.exp(np.minimum(logs - logs[np.isfinite(logs)].mean(), 700))


def fit_gravity(counts: Floats, design: Design, progress: Progress = no_progress) -> Gravity:
    """The I-projection of the prior, as counts. Unless `balanced`, it is also the maximum-likelihood fit."""
    allowed = design.prior > 0
    ranges = np.array([np.ptp(feature[allowed]) or 1.0 for feature in design.features])
    centres = design.features[:, allowed].mean(axis=1)
    features = np.where(allowed, (design.features - centres[:, None, None]) / ranges[:, None, None], 0.0)
    dual = _Dual(counts, replace(design, features=features))
    solution = dual.solve(progress)
    support = solution.state.support
    identified = identify(support, features, dual.basis)
    nominal = identified if (support == allowed).all() else identify(allowed, features, dual.basis)

    free = dual.basis.shape[1]
    place_parameters, coefficients = np.split(solution.state.parameters, [free])
    theta = np.where(identified.has_theta, coefficients, np.nan)
    if (support != dual.open_cells).any():
        infinite = identify(dual.open_cells, features, dual.basis).has_theta & ~identified.has_theta
        theta[infinite] = np.copysign(np.inf, coefficients[infinite])
    errors = np.full(len(features), np.nan)
    if solution.converged and identified.has_theta.any():
        errors = np.where(identified.has_theta, dual.theta_errors(solution.state), np.nan)
    log_push, log_pull = np.split(dual.basis @ place_parameters, [len(counts)])
    return Gravity(
        fitted=solution.state.fitted,
        df=int(support.sum()) - identified.rank,
        df_nominal=int(allowed.sum()) - nominal.rank,
        converged=solution.converged,
        theta=theta / ranges,
        errors=errors / ranges,
        log_push=np.where(support.any(axis=1), log_push, -np.inf),
        log_pull=np.where(support.any(axis=0), log_pull, -np.inf),
    )


@dataclass(frozen=True, eq=False)
class _Estimate:
    """`parameters` are those of the places, then θ. `support` marks the cells that the fit fills."""

    parameters: Floats
    logs: Floats
    fitted: Floats
    support: Bools


class _Dual:
    """The problem of minimising Σe − parameters·targets."""

    def __init__(self, counts: Floats, design: Design) -> None:
        self.counts = counts
        self.total = float(counts.sum())
        self.prior = design.prior
        self.features = design.features
        self.basis = design.place_basis()
        self.open_cells = design.open_cells(counts)
        self.must_fill = np.zeros(counts.shape, dtype=bool) if design.balanced else counts > 0
        imbalance = (margins(counts) - design.target_margins(counts)) @ self.basis
        self.imbalance = np.concatenate([imbalance, np.zeros(len(design.features))])

    def solve(self, progress: Progress) -> Iterate[_Estimate]:
        """The last estimate. It has converged if it meets the constraints, however the steps ended."""
        parameters = np.zeros(len(self.imbalance))
        support = self.open_cells
        if not support.any():
            nothing = np.zeros(self.counts.shape)
            return Iterate(_Estimate(parameters, nothing, nothing, support), Status.FAILED)
        logs = np.log(np.where(support, self.prior, 1.0)) + math.log(self.total / self.prior[support].sum())
        start = _Estimate(parameters, logs, np.where(support, np.exp(logs), 0.0), support)
        estimate = newton.solve(self._step, start, max_steps=_MOST_STEPS, progress=progress).state
        error = np.abs(self._gradient(estimate.fitted)).max()
        return Iterate(estimate, Status.CONVERGED if error < 1e-9 * self.total else Status.FAILED)

    def theta_errors(self, estimate: _Estimate) -> Floats:
        """The Poisson standard error of each θ."""
        free = self.basis.shape[1]
        matrix = information(estimate.fitted, self.features, self.basis)
        inverse = solve_ridged(matrix, np.eye(len(matrix))[:, free:])
        return np.sqrt(np.abs(inverse[free:].diagonal()))

    def _gradient(self, fitted: Floats) -> Floats:
        # Differences taken cell by cell keep the digits that a large diagonal would take from the margins.
        return moments(fitted - self.counts, self.features, self.basis) + self.imbalance

    def _log_change(self, direction: Floats) -> Floats:
        free = self.basis.shape[1]
        rows = len(self.counts)
        shifts = self.basis @ direction[:free]
        return shifts[:rows, None] + shifts[rows:] + np.einsum("a,ajk->jk", direction[free:], self.features)

    def _step(self, estimate: _Estimate) -> Iterate[_Estimate]:
        support = estimate.support
        gradient = self._gradient(estimate.fitted)
        direction = solve_ridged(information(estimate.fitted, self.features, self.basis), -gradient)
        change = np.where(support, self._log_change(direction), 0.0)
        slope = float(gradient @ direction)
        largest = float(np.abs(change).max())

        def is_acceptable(length: float) -> bool:
            if not length * largest > 1e-3:
                return True
            moved = length * change
            return bool((estimate.fitted * (np.expm1(moved) - moved)).sum() <= -0.9 * length * slope)

        longest = _MOST_LOG_RISE / max(float(change.max()), _MOST_LOG_RISE)
        length = newton.backtrack(is_acceptable, longest=longest, shortest=0.0)
        logs = estimate.logs + length * change
        # When the targets lie on a face, steps come to move nothing but cells that are fading out.
        is_settled = change.max() < 1e-6 and np.abs(change[self.must_fill]).max(initial=0) < 1e-6
        if is_settled and abs(slope) < 1e-6 * self.total:
            support = support & (change > -0.3)
        fitted = np.where(support, np.exp(np.clip(logs, -700, 100)), 0.0)
        following = _Estimate(estimate.parameters + length * direction, logs, fitted, support)
        return Iterate(following, newton.converged_if(largest < 1e-7))
