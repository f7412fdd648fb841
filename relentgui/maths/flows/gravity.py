"""Gravity models: flows of greatest entropy under linear constraints (Bavaud 2009, the end of section 4.3).

The fit is e_jk = g_jk exp(u_j + v_k + Σ θ a_jk). Newton's method takes its Hessian from the table's margins, so
that a step costs one pass over the cells and one solve in the places.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Progress, no_progress
from relentgui.maths.significance.calibration import Fit

_MOST_STEPS = 300


@dataclass(frozen=True, eq=False)
class Design:
    """What is held at the data's value, over the cells (r, c) where `prior` > 0.

    `features` (q, r, c) are costs or marks of stayers. `net` holds each place's outflow less its inflow, and
    `balanced` holds it at 0. Both need a square table.
    """

    prior: Floats
    features: Floats
    origins: bool = True
    destinations: bool = True
    net: bool = False
    balanced: bool = False

    @property
    def held(self) -> tuple[bool, bool]:
        """Whether outflows are fixed, and inflows. Net flows and either one fix the other."""
        linked = self.net or self.balanced
        return self.origins or (self.destinations and linked), self.destinations or (self.origins and linked)

    def places(self) -> Floats:
        """The matrix (r + c, p) from free parameters to (u, v). With both margins held it is the identity."""
        rows, columns = self.prior.shape
        out, into = np.hsplit(np.eye(rows + columns), [rows])
        if any(self.held):
            return np.hstack([part for part, held in zip((out, into), self.held, strict=True) if held])
        constant = out.sum(axis=1, keepdims=True)
        return np.hstack([constant, out - into]) if self.net or self.balanced else constant

    def margins(self, counts: Floats) -> Floats:
        """Outflows, then inflows, that meet the constraints."""
        out, into = counts.sum(axis=1), counts.sum(axis=0)
        if self.balanced:
            out = into = into if self.destinations else out
        return np.concatenate([out, into])


@dataclass(frozen=True, eq=False, kw_only=True)
class Gravity(Fit):
    """`theta` and its `errors` (q,) are NaN for a feature that the other constraints already fix.

    θ is infinite where the data are as extreme as the margins allow. `push` and `pull` are u and v, up to constants.
    """

    theta: Floats
    errors: Floats
    push: Floats
    pull: Floats


def fit_gravity(counts: Floats, design: Design, progress: Progress = no_progress) -> Gravity:
    """The I-projection of the prior, as counts. Unless `balanced`, it is also the maximum-likelihood fit."""
    allowed = design.prior > 0
    sizes = np.array([np.ptp(feature[allowed]) or 1.0 for feature in design.features]).reshape(-1, 1, 1)
    centres = design.features[:, allowed].mean(axis=1).reshape(-1, 1, 1)
    design = replace(design, features=np.where(allowed, (design.features - centres) / sizes, 0.0))
    places, start = design.places(), _occupied(counts, design)
    fitted, solution, support, converged = _solve(counts, design, places, start, progress)
    rank, known = _identified(support, design.features, places)
    nominal = rank if (support == allowed).all() else _identified(allowed, design.features, places)[0]
    count, free = len(design.features), places.shape[1]
    theta, errors = np.where(known, solution[free:], np.nan), np.full(count, np.nan)
    if (support != start).any():
        lost = _identified(start, design.features, places)[1] & ~known
        theta[lost] = np.copysign(np.inf, solution[free:][lost])
    if converged and known.any():
        inverse = _solve_ridged(_information(fitted, design.features, places), np.eye(free + count)[:, free:])
        errors[known] = np.sqrt(np.abs(inverse[free:].diagonal()[known]))
    push, pull = np.split(places @ solution[:free], [len(counts)])
    return Gravity(
        fitted,
        int(support.sum()) - rank,
        int(allowed.sum()) - nominal,
        converged,
        theta=theta / sizes.ravel(),
        errors=errors / sizes.ravel(),
        push=np.where(support.any(axis=1), push, -np.inf),
        pull=np.where(support.any(axis=0), pull, -np.inf),
    )


def refit(counts: Floats, design: Design, near: Floats) -> Floats:
    """The fitted counts alone, for counts drawn from the fit `near`."""
    design = replace(design, prior=near, features=design.features / np.abs(design.features).max(initial=1e-300))
    return _solve(counts, design, design.places(), _occupied(counts, design), no_progress)[0]


def _occupied(counts: Floats, design: Design) -> Bools:
    """The allowed cells, less those of a margin that is held at 0."""
    out, into = np.split(design.margins(counts) > 0, [len(counts)])
    rows, columns = design.held
    return (design.prior > 0) & (out[:, None] | (not rows)) & (into | (not columns))


def _moments(cells: Floats, features: Floats, places: Floats) -> Floats:
    margins = np.concatenate([cells.sum(axis=1), cells.sum(axis=0)])
    return np.concatenate([margins @ places, (features * cells).sum(axis=(1, 2))])


def _information(weights: Floats, features: Floats, places: Floats) -> Floats:
    """XᵀWX, for the design matrix X that is never formed."""
    free, weighted = places.shape[1], features * weights
    by_place = np.block([[np.diag(weights.sum(axis=1)), weights], [weights.T, np.diag(weights.sum(axis=0))]])
    matrix = np.empty((free + len(features),) * 2)
    matrix[:free, :free] = by_place if free == len(places) else places.T @ by_place @ places
    matrix[free:, :free] = np.concatenate([weighted.sum(axis=2), weighted.sum(axis=1)], axis=1) @ places
    matrix[:free, free:] = matrix[free:, :free].T
    matrix[free:, free:] = np.einsum("ajk,bjk->ab", weighted, features)
    return matrix


def _solve_ridged(matrix: Floats, right: Floats) -> Floats:
    """A slight ridge settles the parameters that repeat others."""
    diagonal = matrix.diagonal()
    return np.linalg.solve(matrix + np.diag(np.where(diagonal > 1e-200, 1e-13 * diagonal, 1.0)), right)


def _identified(support: Bools, features: Floats, places: Floats) -> tuple[int, Bools]:
    """How many parameters these cells identify, and whether each feature's θ is one of them."""
    matrix, free = _information(support.astype(float), features, places), places.shape[1]
    sizes, axes = np.linalg.eigh(matrix[:free, :free])
    kept = sizes > 1e-11 * sizes.max()
    explained = matrix[free:, :free] @ axes[:, kept] / np.sqrt(sizes[kept])
    left = matrix[free:, free:] - explained @ explained.T

    def rank(chosen: Bools) -> int:
        return int((np.linalg.eigvalsh(left[chosen][:, chosen]) > 1e-11 * max(1, int(support.sum()))).sum())

    whole = rank(np.ones(len(features), dtype=bool))
    known = [rank(~own) < whole for own in np.eye(len(features), dtype=bool)]
    return int(kept.sum()) + whole, np.array(known, dtype=bool)


def _solve(
    counts: Floats, design: Design, places: Floats, support: Bools, progress: Progress
) -> tuple[Floats, Floats, Bools, bool]:
    """Minimise Σe − parameters·targets: the fit, its parameters, the cells that it fills, and whether it converged.

    When the targets lie on a face, steps come to move nothing but cells that are fading out. Those are set to 0.
    """
    features, free, total = design.features, places.shape[1], float(counts.sum())
    solution = np.zeros(free + len(features))
    if not support.any():
        return np.zeros(counts.shape), solution, support, False
    own = replace(design, balanced=False).margins(counts)
    imbalance = np.concatenate([(own - design.margins(counts)) @ places, np.zeros(len(features))])
    logs = np.log(np.where(support, design.prior, 1.0)) + math.log(total / design.prior[support].sum())
    fitted = np.where(support, np.exp(logs), 0.0)
    needed = np.zeros(counts.shape, dtype=bool) if design.balanced else counts > 0
    for index in range(_MOST_STEPS):
        progress(index / (index + 10))
        # Differences taken cell by cell keep the digits that a large diagonal would take from the margins.
        gradient = _moments(fitted - counts, features, places) + imbalance
        step = _solve_ridged(_information(fitted, features, places), -gradient)
        shifts = places @ step[:free]
        change = shifts[: len(counts), None] + shifts[len(counts) :] + np.einsum("a,ajk->jk", step[free:], features)
        change = np.where(support, change, 0.0)
        share, slope = 5 / max(float(change.max()), 5), float(gradient @ step)
        while np.abs(moved := share * change).max() > 1e-3:
            if (fitted * (np.expm1(moved) - moved)).sum() <= -0.9 * share * slope:
                break
            share /= 2
        logs, solution = logs + moved, solution + share * step
        if change.max() < 1e-6 and np.abs(change[needed]).max(initial=0) < 1e-6 and abs(slope) < 1e-6 * total:
            support = support & (change > -0.3)
        fitted = np.where(support, np.exp(np.clip(logs, -700, 100)), 0.0)
        if np.abs(change).max() < 1e-7:
            break
    error = np.abs(_moments(fitted - counts, features, places) + imbalance).max()
    return fitted, solution, support, bool(error < 1e-9 * total)
