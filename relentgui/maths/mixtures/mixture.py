"""The EM algorithm for the weights ρ of a mixture G = Σ_q ρ_q h^q of fixed components (Bavaud 2009, section 5.4.2)."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.bounded_newton import bounded_step
from relentgui.maths.information.divergence import relative_entropy


@dataclass(frozen=True, eq=False)
class Mixture:
    """The best weights (c,), their mixture (m,) and K(observed‖fitted).

    `path` (steps + 1, c) holds EM's weights from the start, and `trace` their K. Cells that no component allows
    make `k` infinite. The weights and the trace are then those of the other cells.
    """

    weights: Floats
    fitted: Floats
    k: float
    path: Floats
    trace: Floats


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
        return Mixture(weights, weights @ components, np.inf, weights[None], np.array([np.inf]))
    shares, parts = observed[used] / observed[used].sum(), components[:, used]
    own = float(shares @ np.log(shares))
    path = [weights]
    for step in range(steps):
        progress(step / steps)
        path.append(em_step(shares, parts, path[-1]))
        if np.abs(path[-1] - path[-2]).max() < 1e-7:
            break
    with np.errstate(divide="ignore"):
        trace = np.array([max(0.0, own - float(shares @ np.log(each @ parts))) for each in path])
    weights = _finish(shares, parts, path[-1] if np.isfinite(trace[-1]) else equal)
    fitted = weights @ components
    return Mixture(weights, fitted, relative_entropy(observed, fitted), np.array(path), trace)


def _finish(shares: Floats, parts: Floats, weights: Floats) -> Floats:
    """Minimise Σρ − Σ F ln G over ρ ≥ 0, whose minimum has Σρ = 1."""
    bounded = np.ones(len(weights), dtype=bool)
    for _ in range(100):
        ratios = parts / (weights @ parts)
        gradient = 1 - ratios @ shares
        if np.where(weights > 0, np.abs(gradient), -gradient).max() < 1e-13:
            break
        step = bounded_step(weights, gradient, (ratios * shares) @ ratios.T, bounded, 1e-14)
        change, share = step @ ratios, 1.0
        while share > 1e-12 and (
            share * change.min() < -0.999 or share * step.sum() - shares @ np.log1p(share * change) > 1e-16
        ):
            share /= 2
        weights = weights + share * step
    weights = np.where((parts / (weights @ parts)).max(axis=1) * weights < 1e-12, 0.0, weights)
    return weights / weights.sum()


def weight_ranges(observed: Floats, components: Floats, weights: Floats) -> Floats:
    """The least and greatest value (c, 2) of each weight among all that fit as well as the best `weights`.

    The best mixture is unique on the observed cells, so the ranges are points unless the components are linearly
    dependent there.
    """
    mixed = weights @ components
    used = (observed > 0) & (mixed > 0)
    scaled = components[:, used] / components[:, used].max(axis=0)
    system = np.concatenate([scaled.T, np.ones((1, len(weights)))])
    _, sizes, right = np.linalg.svd(system, full_matrices=False)
    binding = right[sizes > 1e-10 * sizes[0]]
    ranges = np.stack([weights, weights], axis=1)
    if len(binding) < len(weights):
        for index, unit in enumerate(np.eye(len(weights))):
            for end, sign in enumerate((1, -1)):
                found = scipy.optimize.linprog(sign * unit, A_eq=binding, b_eq=binding @ weights).x
                if found is not None and abs(found[index] - weights[index]) > 1e-6:
                    ranges[index, end] = np.clip(found[index], 0, 1)
    return ranges


def standard_errors(counts: Floats, components: Floats, weights: Floats) -> Floats:
    """Of unique weights, from the observed information of independent draws. NaN for a weight of 0 or 1."""
    errors, inside = np.full(len(weights), np.nan), weights > 0
    if inside.sum() > 1:
        mixed = weights @ components
        used = (counts > 0) & (mixed > 0)
        contrasts = np.concatenate([np.eye(inside.sum() - 1), -np.ones((1, inside.sum() - 1))])
        scores = contrasts.T @ components[inside][:, used] / mixed[used]
        covariance = contrasts @ np.linalg.pinv((scores * counts[used]) @ scores.T, hermitian=True) @ contrasts.T
        errors[inside] = np.sqrt(np.maximum(covariance.diagonal(), 0))
    return errors
