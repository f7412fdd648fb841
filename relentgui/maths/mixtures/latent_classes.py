"""A two-way table as a mixture of independent tables, f_jk = Σ_q ρ_q a_qj b_qk, by EM from several starts."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import relative_entropy

_CHECKS = 20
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
        return (self.rows.T * self.weights) @ self.columns


def fit_latent_classes(
    observed: Floats, classes: int, starts: int, steps: int, rng: np.random.Generator, progress: Progress = no_progress
) -> list[LatentClasses]:
    """One fit of a distribution (r, s) for each random start, the best first. Each takes up to `steps` steps."""
    batch = max(1, 200_000 // observed.size)
    fits = []
    for done in range(0, starts, batch):
        fits += _run(
            observed,
            classes,
            min(batch, starts - done),
            steps,
            rng,
            subprogress(progress, done / batch, -(-starts // batch)),
        )
    return sorted(fits, key=lambda fit: fit.k)


def _run(
    observed: Floats, classes: int, starts: int, steps: int, rng: np.random.Generator, progress: Progress
) -> list[LatentClasses]:
    """All the starts step together. `joint` (starts, r, c) is ρ_q a_qj, and `columns` (starts, c, s) is b_qk."""
    joint = rng.exponential(size=(starts, len(observed), classes)) * observed.sum(axis=1)[:, None]
    columns = rng.exponential(size=(starts, classes, observed.shape[1])) * observed.sum(axis=0)
    joint /= joint.sum(axis=(1, 2), keepdims=True)
    columns /= columns.sum(axis=2, keepdims=True)
    seen, traces, settled = observed > 0, [], np.zeros(starts, dtype=bool)
    for step in range(steps):
        progress(step / steps)
        ratios = observed / np.maximum(joint @ columns, 1e-300)
        traces.append(np.log(ratios[:, seen]) @ observed[seen])
        if step >= _CHECKS and step % _CHECKS == 0:
            settled = traces[-1 - _CHECKS] - traces[-1] <= 1e-9 * traces[-1] + 1e-15
            if settled.all():
                break
        joint, columns = joint * (ratios @ columns.mT), columns * (joint.mT @ ratios)
        # The floor keeps fading entries out of the subnormal range, where arithmetic is a hundred times slower.
        joint, columns = np.maximum(joint, 1e-100), np.maximum(columns, 1e-100)
        columns /= columns.sum(axis=2, keepdims=True)
    fits = []
    for own, across, trace, converged in zip(joint, columns, np.maximum(np.array(traces).T, 0), settled, strict=True):
        weights = own.sum(axis=0)
        order = np.argsort(-weights)
        down, across = (own / weights).T[order], across[order]
        down, across = np.where(down > 1e-30, down, 0.0), np.where(across > 1e-30, across, 0.0)
        k = relative_entropy(observed, (down.T * weights[order]) @ across)
        fits.append(LatentClasses(weights[order], down, across, k, trace, bool(converged)))
    return fits


def degrees_of_freedom(rows: int, columns: int, classes: int) -> int:
    """(r − c)(s − c): the cells, less the dimension of the tables of rank c."""
    return max(0, rows - classes) * max(0, columns - classes)
