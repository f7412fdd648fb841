"""Models of a square table, section 3.4.1 of Bavaud (2009): symmetry, quasi-symmetry and marginal homogeneity.

Tables are (m, m), with the same categories in the same order both ways. `included` is False at structural zeros,
whose counts are 0. Every model fits the diagonal exactly.
"""

from dataclasses import dataclass

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress
from relentgui.maths.flows.graphs import components, count_components
from relentgui.maths.newton import Iterate
from relentgui.maths.significance.calibration import Fit

_MOST_STEPS = 200
_CELLS = (-2, -1)
"""The axes of one table in a stack of tables."""


@dataclass(frozen=True, eq=False, kw_only=True)
class QuasiSymmetry(Fit):
    """A fit of quasi-symmetry. `log_odds` is θ = ln(push/pull), so that it has f_jk/f_kj = exp(θ_j − θ_k).

    θ has mean 0 in each of `groups`: the sets of categories that flows join in both directions.
    """

    log_odds: Floats
    groups: Ints


@dataclass(frozen=True, eq=False)
class PushAndPull:
    """Each category's moves, and its push and pull under quasi-symmetry, whose product is 1.

    `attraction` is ln(pull/push), which is comparable within `groups`. A category alone in its group has NaN.
    """

    outflow: Floats
    inflow: Floats
    push: Floats
    pull: Floats
    attraction: Floats
    groups: Ints


@dataclass(frozen=True, eq=False)
class BradleyTerry:
    """Fitted flows (…, m, m), and the log odds θ (…, m) that share each pair's total between its directions."""

    fitted: Floats
    log_odds: Floats
    converged: bool


@dataclass(frozen=True, eq=False)
class BalancedFlows:
    """Fitted flows (…, m, m) whose rows and columns have the same sums."""

    fitted: Floats
    converged: bool


def off_diagonal(counts: Floats, included: Bools | None = None) -> Bools:
    """The cells off the diagonal that are included."""
    cells = ~np.eye(len(counts), dtype=bool)
    return cells if included is None else cells & included


def paired(counts: Floats, included: Bools | None = None) -> Bools:
    """The cells off the diagonal that are included, and whose mirror is too."""
    cells = off_diagonal(counts, included)
    return cells & cells.T


def _count_pairs(cells: Bools) -> int:
    return int(cells.sum()) // 2


def symmetry(counts: Floats, included: Bools | None = None) -> Fit:
    """The fit of f_jk = f_kj, with a degree of freedom for each pair that is not empty."""
    pairs = paired(counts, included)
    totals = counts + counts.T
    fitted = np.where(pairs, totals / 2, counts)
    return Fit(fitted, df=_count_pairs(pairs & (totals > 0)), df_nominal=_count_pairs(pairs))


def quasi_symmetry(counts: Floats, included: Bools | None = None, progress: Progress = no_progress) -> QuasiSymmetry:
    """The fit of f_jk = α_j β_k γ_jk with γ symmetric.

    df = pairs − nodes + components, within strongly connected components. Flows between two components all run one
    way, and are fitted exactly.
    """
    pairs = paired(counts, included)
    groups = components(pairs & (counts > 0))
    free = pairs & (groups[:, None] == groups) & (counts + counts.T > 0)
    fit = bradley_terry(np.where(free, counts, 0.0), progress)
    group_means = np.bincount(groups, fit.log_odds) / np.bincount(groups)
    return QuasiSymmetry(
        fitted=np.where(free, fit.fitted, counts),
        df=_count_pairs(free) - len(counts) + len(group_means),
        df_nominal=_count_pairs(pairs) - len(counts) + count_components(pairs),
        converged=fit.converged,
        log_odds=fit.log_odds - group_means[groups],
        groups=groups,
    )


def push_and_pull(counts: Floats, fit: QuasiSymmetry, *, is_transposed: bool) -> PushAndPull:
    """The effects of the categories in a fit to `counts`. In a transposed table, rows are destinations."""
    flows = counts.T if is_transposed else counts
    attraction = fit.log_odds if is_transposed else -fit.log_odds
    attraction = np.where(np.bincount(fit.groups)[fit.groups] > 1, attraction, np.nan)
    log_pull = np.clip(attraction / 2, -700, 700)
    return PushAndPull(
        outflow=flows.sum(axis=1) - flows.diagonal(),
        inflow=flows.sum(axis=0) - flows.diagonal(),
        push=np.exp(-log_pull),
        pull=np.exp(log_pull),
        attraction=attraction,
        groups=fit.groups,
    )


@dataclass(frozen=True, eq=False)
class _Odds:
    log_odds: Floats
    shares: Floats


def bradley_terry(flows: Floats, progress: Progress = no_progress, steps: int = _MOST_STEPS) -> BradleyTerry:
    """The most likely sharing of each n_jk + n_kj with odds exp(θ_j − θ_k).

    `flows` is (…, m, m) with an empty diagonal.
    """
    totals = flows + flows.mT
    linked = totals > 0

    def step(odds: _Odds) -> Iterate[_Odds]:
        surplus = flows * odds.shares.mT
        change = _solve_laplacian(totals * odds.shares * odds.shares.mT, (surplus - surplus.mT).sum(axis=-1))
        largest = np.where(linked, _differences(change), 0.0).max(axis=_CELLS)[..., None] + 1e-300
        log_odds = odds.log_odds + newton.damped(change, largest)
        shares = 1 / (1 + np.exp(np.minimum(-_differences(log_odds), 700)))
        return Iterate(_Odds(log_odds, shares), newton.converged_if(largest.max() < 1e-7))

    even = _Odds(np.zeros(flows.shape[:-1]), np.full(flows.shape, 0.5))
    solution = newton.solve(step, even, max_steps=steps, progress=progress, typical_steps=5)
    return BradleyTerry(totals * solution.state.shares, solution.state.log_odds, solution.converged)


def marginal_homogeneity(counts: Floats, included: Bools | None = None, progress: Progress = no_progress) -> Fit:
    """The fit of f_j• = f_•j by maximum likelihood, which may put mass in empty cells.

    A flow that no path of included cells could return is fitted by 0.
    """
    cells = off_diagonal(counts, included)
    groups = components(cells)
    free = cells & (groups[:, None] == groups)
    fit = balance(np.where(free, counts, 0.0), free, progress)
    return Fit(
        fitted=np.where(cells, fit.fitted, counts),
        df=len(counts) - count_components(cells & (counts > 0), "weak"),
        df_nominal=len(counts) - count_components(cells, "weak"),
        converged=fit.converged,
    )


@dataclass(frozen=True, eq=False)
class _PrimalDual:
    fitted: Floats
    slack: Floats


def balance(flows: Floats, free: Bools, progress: Progress = no_progress, steps: int = _MOST_STEPS) -> BalancedFlows:
    """The most likely flows e on the `free` cells with equal margins, for `flows` (…, m, m).

    The dual maximises Σ n_jk ln s_jk with s_jk = 1 + l_j − l_k ≥ 0, and at the optimum e s = n. This is a
    primal-dual interior-point method: empty cells are given a count that shrinks to nothing.
    """
    seen = flows > 0
    empty = free & ~seen
    empty_count = np.maximum(empty.sum(axis=_CELLS, keepdims=True), 1)
    least = np.min(flows, axis=_CELLS, keepdims=True, where=seen, initial=1.0)

    def step(point: _PrimalDual) -> Iterate[_PrimalDual]:
        gap = np.where(empty, point.fitted * point.slack, 0.0).sum(axis=_CELLS, keepdims=True) / empty_count
        aim = np.where(empty, np.maximum(0.1 * gap, 1e-11 * least), flows) / point.slack
        weights = point.fitted / point.slack
        multipliers = _solve_laplacian(weights + weights.mT, (aim - aim.mT).sum(axis=-1))
        slack_change = np.where(free, _differences(multipliers), 0.0)
        change = aim - point.fitted - weights * slack_change
        relative = change / np.where(free, point.fitted, 1.0)
        steepest_fall = np.maximum(-relative, -slack_change / point.slack).max(axis=_CELLS, keepdims=True)
        length = 0.95 / np.maximum(steepest_fall, 0.95)
        following = _PrimalDual(point.fitted + length * change, point.slack + length * slack_change)
        is_settled = (gap < 1e-10 * least).all() and np.abs(relative).max(where=seen, initial=0) < 1e-8
        return Iterate(following, newton.converged_if(is_settled))

    typical = np.maximum(flows.mean(axis=_CELLS, keepdims=True), least)
    inside = (flows + flows.mT) / 2 + np.where(empty | empty.mT, 0.1 * typical, 0.0)
    start = _PrimalDual(np.where(free, inside, 0.0), np.ones(flows.shape))
    solution = newton.solve(step, start, max_steps=steps, progress=progress)
    fitted = solution.state.fitted
    return BalancedFlows(np.where(empty & (fitted < 1e-7 * least), 0.0, fitted), solution.converged)


def _differences(values: Floats) -> Floats:
    return values[..., :, None] - values[..., None, :]


def _solve_laplacian(weights: Floats, right: Floats) -> Floats:
    """x with Σ_k w_jk (x_j − x_k) = right_j. A slight ridge settles the constant that each component leaves free."""
    degrees = weights.sum(axis=-1)
    nodes = np.arange(weights.shape[-1])
    matrix = -weights
    matrix[..., nodes, nodes] = np.where(degrees > 1e-200, degrees * (1 + 1e-14 * len(nodes) ** 0.5), 1.0)
    return np.linalg.solve(matrix, right[..., None])[..., 0]
