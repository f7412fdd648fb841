"""The EM algorithm for the weights ρ of a mixture G = Σ_q ρ_q h^q of fixed components (Bavaud 2009, section 5.4.2)."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.bounded_newton import bounded_step
from relentgui.maths.information.divergence import relative_entropy


@dataclass(frozen=True, eq=False)
class Mixture:
    """The best weights (c,), their mixture (m,) and K(observed‖fitted).

    `path` (steps + 1, c) holds EM's weights from the start, and `trace` their K. Cells that no component allows
    make `k` infinite. The weights and the trace are then those of the other cells. `converged` says whether Newton's
    method reached the minimum to within rounding.
    """

    weights: Floats
    fitted: Floats
    k: float
    path: Floats
    trace: Floats
    converged: bool


def expectation(observed: Floats, components: Floats, weights: Floats) -> Floats:
    """The E step, (26): each cell's observed share split among the components (c, m), in proportion to ρ_q h^q."""
    joint = weights[:, None] * components
    mixed = joint.sum(axis=0)
    return joint / np.where(mixed > 0, mixed, 1.0) * observed


def em_step(observed: Floats, components: Floats, weights: Floats) -> Floats:
    """One E step and one M step, (27): the next weights. They stay as they are if they explain no observation."""
    shares = expectation(observed, components, weights).sum(axis=1)
    return shares / shares.sum() if shares.any() else weights


def fit_mixture(
    observed: Floats,
    components: Floats,
    start: Floats | None = None,
    *,
    steps: int = 500,
    progress: Progress = no_progress,
) -> Mixture:
    """Minimise K(F‖G) for a distribution F (m,) and components (c, m), from equal weights unless `start` is given.

    EM takes up to `steps` steps. It crawls when components are alike or a weight tends to 0, so Newton's method
    finishes from where it stops.
    """
    equal = np.full(len(components), 1 / len(components))
    weights = equal if start is None else start
    used = (observed > 0) & components.any(axis=0)
    if not used.any():
        return Mixture(weights, weights @ components, np.inf, weights[None], np.array([np.inf]), converged=True)
    shares = observed[used] / observed[used].sum()
    used_components = components[:, used]
    path = _em_path(shares, used_components, weights, steps, progress)
    entropy = -float(shares @ np.log(shares))
    with np.errstate(divide="ignore"):
        cross_entropies = np.array([-float(shares @ np.log(each @ used_components)) for each in path])
    trace = np.maximum(0.0, cross_entropies - entropy)

    newton_start = path[-1] if np.isfinite(trace[-1]) else equal
    solution = newton.solve(partial(_newton_step, shares, used_components), newton_start, max_steps=100)
    weights = _without_negligible(solution.state, used_components)
    fitted = weights @ components
    return Mixture(weights, fitted, relative_entropy(observed, fitted), path, trace, solution.converged)


def _em_path(observed: Floats, components: Floats, start: Floats, steps: int, progress: Progress) -> Floats:
    """The weights (steps + 1, c) from the start, until they barely move."""
    path = [start]
    for step in range(steps):
        progress(step / steps)
        path.append(em_step(observed, components, path[-1]))
        if np.abs(path[-1] - path[-2]).max() < 1e-7:
            break
    return np.array(path)


def _newton_step(observed: Floats, components: Floats, weights: Floats) -> newton.Iterate[Floats]:
    """One step toward the minimum of Σρ − Σ F ln G over ρ ≥ 0, which has Σρ = 1."""
    ratios = components / (weights @ components)
    gradient = 1 - ratios @ observed
    if np.where(weights > 0, np.abs(gradient), -gradient).max() < 1e-13:
        return newton.Iterate(weights, newton.Status.CONVERGED)
    hessian = (ratios * observed) @ ratios.T
    step = bounded_step(weights, gradient, hessian, bounded=np.ones(len(weights), dtype=bool), noise=1e-14)
    relative_change = step @ ratios

    def descends(length: float) -> bool:
        if length * relative_change.min() < -0.999:
            return False
        return bool(length * step.sum() - observed @ np.log1p(length * relative_change) <= 1e-16)

    return newton.Iterate(weights + newton.backtrack(descends) * step)


def _without_negligible(weights: Floats, components: Floats) -> Floats:
    """The weights, with 0 for a component that accounts for next to nothing of any cell."""
    largest_shares = (components / (weights @ components)).max(axis=1) * weights
    weights = np.where(largest_shares < 1e-12, 0.0, weights)
    return weights / weights.sum()
