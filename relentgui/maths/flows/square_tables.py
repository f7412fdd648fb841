"""Models of a square table, section 3.4.1 of Bavaud (2009): symmetry, quasi-symmetry and marginal homogeneity.

Tables are (m, m), with the same categories in the same order both ways. `included` is False at structural zeros,
whose counts are 0. Every model fits the diagonal exactly.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress
from relentgui.maths.significance.calibration import Fit

_MOST_STEPS = 200


@dataclass(frozen=True, eq=False, kw_only=True)
class QuasiSymmetry(Fit):
    """`log_odds` is θ = ln(push/pull), so that the fit has f_jk/f_kj = exp(θ_j − θ_k).

    It has mean 0 in each of `groups`: the sets of categories that flows join in both directions.
    """

    log_odds: Floats
    groups: Ints


def off_diagonal(counts: Floats, included: Bools | None = None) -> Bools:
    return ~np.eye(len(counts), dtype=bool) & (True if included is None else included)


def paired(counts: Floats, included: Bools | None = None) -> Bools:
    """The cells off the diagonal that are included, and whose mirror is too."""
    cells = off_diagonal(counts, included)
    return cells & cells.T


def components(links: Bools, connection: str = "strong") -> Ints:
    """The number of each node's component, in the directed graph of `links`."""
    return scipy.sparse.csgraph.connected_components(scipy.sparse.csr_array(links), connection=connection)[1]


def symmetry(counts: Floats, included: Bools | None = None) -> Fit:
    """f_jk = f_kj, with a degree of freedom for each pair that is not empty."""
    pairs, totals = paired(counts, included), counts + counts.T
    return Fit(np.where(pairs, totals / 2, counts), int((pairs & (totals > 0)).sum()) // 2, int(pairs.sum()) // 2)


def quasi_symmetry(counts: Floats, included: Bools | None = None, progress: Progress = no_progress) -> QuasiSymmetry:
    """f_jk = α_j β_k γ_jk with γ symmetric. df = pairs − nodes + components, within strongly connected components.

    Flows between two components all run one way, and are fitted exactly.
    """
    pairs = paired(counts, included)
    groups = components(pairs & (counts > 0))
    free = pairs & (groups[:, None] == groups) & (counts + counts.T > 0)
    fitted, log_odds, converged = bradley_terry(np.where(free, counts, 0.0), progress)
    log_odds -= (np.bincount(groups, log_odds) / np.bincount(groups))[groups]
    df = int(free.sum()) // 2 - len(counts) + int(groups.max()) + 1
    nominal = int(pairs.sum()) // 2 - len(counts) + int(components(pairs).max()) + 1
    return QuasiSymmetry(np.where(free, fitted, counts), df, nominal, converged, log_odds=log_odds, groups=groups)


def bradley_terry(
    flows: Floats, progress: Progress = no_progress, steps: int = _MOST_STEPS
) -> tuple[Floats, Floats, bool]:
    """Share each n_jk + n_kj with odds exp(θ_j − θ_k), by Newton's method: the fit, θ, and whether it converged.

    `flows` is (…, m, m) with an empty diagonal.
    """
    totals = flows + flows.mT
    linked, log_odds = totals > 0, np.zeros(flows.shape[:-1])
    shares, converged = np.full(flows.shape, 0.5), False
    for step in range(steps):
        progress(step / (step + 5))
        surplus = flows * shares.mT
        change = _solve_laplacian(totals * shares * shares.mT, (surplus - surplus.mT).sum(axis=-1))
        largest = (_differences(change) * linked).max(axis=(-2, -1))[..., None] + 1e-300
        # This length of step always raises a logistic likelihood, and tends to 1.
        log_odds += change * np.log1p(largest) / largest
        shares = 1 / (1 + np.exp(np.minimum(-_differences(log_odds), 700)))
        if converged := bool(largest.max() < 1e-7):
            break
    return totals * shares, log_odds, converged


def marginal_homogeneity(counts: Floats, included: Bools | None = None, progress: Progress = no_progress) -> Fit:
    """f_j• = f_•j by maximum likelihood, which may put mass in empty cells.

    A flow that no path of included cells could return is fitted by 0.
    """
    cells = off_diagonal(counts, included)
    groups = components(cells)
    free = cells & (groups[:, None] == groups)
    fitted, converged = balance(np.where(free, counts, 0.0), free, progress)
    df, nominal = (len(counts) - int(components(links, "weak").max()) - 1 for links in (cells & (counts > 0), cells))
    return Fit(np.where(cells, fitted, counts), df, nominal, converged)


def balance(
    flows: Floats, free: Bools, progress: Progress = no_progress, steps: int = _MOST_STEPS
) -> tuple[Floats, bool]:
    """The most likely flows e on the `free` cells with equal margins, for `flows` (…, m, m), and if it converged.

    The dual maximises Σ n_jk ln s_jk with s_jk = 1 + l_j − l_k ≥ 0, and at the optimum e s = n. This is a
    primal-dual interior-point method: empty cells are given a count that shrinks to nothing.
    """
    seen, every = flows > 0, (-2, -1)
    empty = free & ~seen
    least = np.min(flows, axis=every, keepdims=True, where=seen, initial=1.0)
    start = np.maximum(flows.mean(axis=every, keepdims=True), least)
    fitted, slack = np.where(free, (flows + flows.mT) / 2 + 0.1 * start * (empty | empty.mT), 0.0), np.ones(flows.shape)
    empties, converged = np.maximum(empty.sum(axis=every, keepdims=True), 1), False
    for step in range(steps):
        progress(step / (step + 10))
        gap = (fitted * slack * empty).sum(axis=every, keepdims=True) / empties
        aim = (flows + empty * np.maximum(0.1 * gap, 1e-11 * least)) / slack
        weights = fitted / slack
        slack_change = _differences(_solve_laplacian(weights + weights.mT, (aim - aim.mT).sum(axis=-1))) * free
        change = aim - fitted - weights * slack_change
        relative = change / np.where(free, fitted, 1.0)
        fall = np.maximum(-relative, -slack_change / slack).max(axis=every, keepdims=True)
        length = 0.95 / np.maximum(fall, 0.95)
        fitted += length * change
        slack += length * slack_change
        if converged := bool((gap < 1e-10 * least).all() and np.abs(relative * seen).max() < 1e-8):
            break
    return np.where(empty & (fitted < 1e-7 * least), 0.0, fitted), converged


def _differences(values: Floats) -> Floats:
    return values[..., :, None] - values[..., None, :]


def _solve_laplacian(weights: Floats, right: Floats) -> Floats:
    """x with Σ_k w_jk (x_j − x_k) = right_j. A slight ridge settles the constant that each component leaves free."""
    degrees, nodes = weights.sum(axis=-1), np.arange(weights.shape[-1])
    matrix = -weights
    matrix[..., nodes, nodes] = np.where(degrees > 1e-200, degrees * (1 + 1e-14 * len(nodes) ** 0.5), 1.0)
    return np.linalg.solve(matrix, right[..., None])[..., 0]
