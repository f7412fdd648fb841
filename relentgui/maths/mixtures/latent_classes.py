"""A two-way table as a mixture of independent tables, f_jk = Σ_q ρ_q a_qj b_qk, by EM from several starts."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import relative_entropy

_CHECK_EVERY = 20
"""The steps between two looks at convergence."""


@dataclass(frozen=True, eq=False)
class LatentClasses:
    """Weights (c,) in falling order, each class's rows (c, r) and columns (c, s), and K after each EM step."""

    weights: Floats
    rows: Floats
    columns: Floats
    k: float
    trace: Floats
    converged: bool

    @property
    def fitted(self) -> Floats:
        """The fitted distribution (r, s)."""
        return (self.rows.T * self.weights) @ self.columns


def fit_latent_classes(
    observed: Floats, classes: int, starts: int, steps: int, rng: np.random.Generator, progress: Progress = no_progress
) -> list[LatentClasses]:
    """One fit of a distribution (r, s) for each random start, the best first. Each takes up to `steps` steps."""
    batch_size = max(1, 200_000 // observed.size)
    batches = math.ceil(starts / batch_size)
    fits = []
    for batch in range(batches):
        size = min(batch_size, starts - batch * batch_size)
        fits += _fit_batch(observed, classes, size, steps, rng, subprogress(progress, batch, batches))
    return sorted(fits, key=lambda fit: fit.k)


def _fit_batch(
    observed: Floats, classes: int, starts: int, steps: int, rng: np.random.Generator, progress: Progress
) -> list[LatentClasses]:
    """All the starts step together. `joint` (starts, r, c) is ρ_q a_qj, and `columns` (starts, c, s) is b_qk."""
    joint = rng.exponential(size=(starts, len(observed), classes)) * observed.sum(axis=1)[:, None]
    columns = rng.exponential(size=(starts, classes, observed.shape[1])) * observed.sum(axis=0)
    joint /= joint.sum(axis=(1, 2), keepdims=True)
    columns /= columns.sum(axis=2, keepdims=True)
    seen = observed > 0
    history = []
    converged = np.zeros(starts, dtype=bool)
    for step in range(steps):
        progress(step / steps)
        ratios = observed / np.maximum(joint @ columns, 1e-300)
        history.append(np.log(ratios[:, seen]) @ observed[seen])
        if step > 0 and step % _CHECK_EVERY == 0:
            fall = history[-1 - _CHECK_EVERY] - history[-1]
            converged = fall <= 1e-9 * history[-1] + 1e-15
            if converged.all():
                break
        joint_factors = ratios @ columns.mT
        column_factors = joint.mT @ ratios
        # The floor keeps fading entries out of the subnormal range, where arithmetic is a hundred times slower.
        joint = np.maximum(joint * joint_factors, 1e-100)
        columns = np.maximum(columns * column_factors, 1e-100)
        columns /= columns.sum(axis=2, keepdims=True)
    traces = np.maximum(np.array(history).T, 0)
    return [
        _classes_by_weight(observed, joint[start], columns[start], traces[start], converged=bool(converged[start]))
        for start in range(starts)
    ]


def _classes_by_weight(
    observed: Floats, joint: Floats, columns: Floats, trace: Floats, *, converged: bool
) -> LatentClasses:
    """The fit at which one start ended, with the heaviest class first and faded shares set to 0."""
    weights = joint.sum(axis=0)
    order = np.argsort(-weights)
    rows = (joint / weights).T[order]
    rows = np.where(rows > 1e-30, rows, 0.0)
    columns = np.where(columns > 1e-30, columns, 0.0)[order]
    weights = weights[order]
    k = relative_entropy(observed, (rows.T * weights) @ columns)
    return LatentClasses(weights, rows, columns, k, trace, converged)


def rank_minima(fits: list[LatentClasses], mutual_information: float) -> Ints:
    """For each fit, best first, the rank of its K. Values that differ by less than EM's slack share a rank."""
    ends = np.array([fit.k for fit in fits])
    slack = 1e-3 * ends + 1e-6 * mutual_information + 1e-14
    return np.cumsum(np.diff(ends, prepend=ends[0]) > slack)


def explained_share(k: float, mutual_information: float) -> float:
    """The share of the dependence that a fit at K accounts for. It is 1 where there is no dependence."""
    if mutual_information <= 1e-15:
        return 1.0
    return float(np.clip(1 - k / mutual_information, 0, 1))


def degrees_of_freedom(rows: int, columns: int, classes: int) -> int:
    """(r − c)(s − c): the cells, less the dimension of the tables of rank c."""
    return max(0, rows - classes) * max(0, columns - classes)
