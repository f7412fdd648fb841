"""Hierarchical log-linear models of a table with any number of axes, section 5.3.2 of Bavaud (2009)."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Bools, Floats, Progress, no_progress
from relentgui.maths.newton import Iterate
from relentgui.maths.significance.calibration import Discrepancy, Fit
from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.design import design_matrix, independent_columns, positive_cells, rank
from relentgui.maths.tables.hierarchy import Model
from relentgui.maths.tables.proportional_fitting import Scaling, margin

_FIRST_CYCLES = 60
_MOST_CYCLES = 3_000
_MOST_NEWTON_PARAMETERS = 1_500


def fit(counts: Floats, model: Model, included: Bools | None = None, progress: Progress = no_progress) -> Fit:
    """The maximum likelihood fit, which is 0 where `included` is False, and wherever the margins force it to be.

    df is the number of cells with a positive fit, less the parameters that they identify.
    """
    if included is None:
        included = np.ones(counts.shape, dtype=bool)
    solution = _maximise_likelihood(counts, model, included, progress)
    fitted = solution.state
    positive = fitted > 0
    df_nominal = int(included.sum()) - rank(model, included)
    df = df_nominal
    if (positive != included).any():
        df = int(positive.sum()) - _identified_parameters(model, fitted, included)
    return Fit(fitted, df, df_nominal, converged=solution.converged)


def _identified_parameters(model: Model, fitted: Floats, included: Bools) -> int:
    """For a decomposable model of a full table, they are counted from the positive cells of its margins."""
    junctions = hierarchy.junctions(model)
    if junctions is None or not included.all():
        return rank(model, fitted > 0)
    identified = 1
    for term, meeting in junctions:
        identified += int(np.count_nonzero(margin(fitted, term)) - np.count_nonzero(margin(fitted, meeting)))
    return identified


def _maximise_likelihood(counts: Floats, model: Model, included: Bools, progress: Progress) -> Iterate[Floats]:
    """Proportional fitting, then the same without the cells that sink to 0, then Newton's method if it still creeps."""
    solution = _scale(counts, model, included, _FIRST_CYCLES, progress)
    if solution.converged:
        return solution
    support = positive_cells(counts, model, solution.state > 0)
    if support is None:
        return solution
    solution = _scale(counts, model, support, _FIRST_CYCLES, progress)
    if solution.converged:
        return solution
    if hierarchy.parameters(model, counts.shape) <= _MOST_NEWTON_PARAMETERS:
        return _finish_by_newton(counts, model, solution.state, progress)
    return _scale(counts, model, support, _MOST_CYCLES, progress)


def _scale(counts: Floats, model: Model, start: Bools, cycles: int, progress: Progress) -> Iterate[Floats]:
    """Proportional fitting. It has converged when the margins agree and no empty cell is still sinking toward 0."""
    scaling = Scaling(counts, model, start)
    empty = np.flatnonzero(counts.ravel() == 0)
    tolerance = 1e-14 * min(1.0, float(counts.sum()))

    def cycle(fitted: Floats) -> Iterate[Floats]:
        before = fitted.ravel()[empty]
        margins_agree = scaling.cycle() < tolerance
        is_settled = margins_agree and (scaling.fitted.ravel()[empty] >= before * (1 - 1e-6)).all()
        return Iterate(scaling.fitted, newton.converged_if(is_settled))

    return newton.solve(cycle, scaling.fitted, max_steps=cycles, progress=progress, typical_steps=20)


def _finish_by_newton(counts: Floats, model: Model, start: Floats, progress: Progress) -> Iterate[Floats]:
    """Finish a fit on which proportional fitting creeps, as it does near the boundary."""
    support = start > 0
    matrix = design_matrix(model, support)
    matrix = matrix[:, independent_columns((matrix.T @ matrix).toarray())]

    def step(fitted: Floats) -> Iterate[Floats]:
        information = (matrix.T @ (matrix * fitted[support][:, None])).toarray()
        information[np.diag_indices_from(information)] *= 1 + 1e-14
        change = matrix @ np.linalg.solve(information, matrix.T @ (counts - fitted)[support])
        largest = float(np.abs(change).max()) + 1e-300
        fitted[support] *= np.exp(newton.damped(change, largest))
        is_settled = largest < 1e-7 or (largest < 1e-3 and change**2 @ fitted[support] < 1e-10)
        return Iterate(fitted, newton.converged_if(is_settled))

    return newton.solve(step, start.copy(), max_steps=200, progress=progress)


@dataclass(frozen=True)
class Decomposition:
    """Z ⊥ (X, Y) as a `whole`, whose K and textbook df add up those of `marginal` Y ⊥ Z and `conditional` X ⊥ Z | Y."""

    whole: Discrepancy
    marginal: Discrepancy
    conditional: Discrepancy


def decomposition(counts: Floats, given: int, target: int) -> Decomposition:
    """The information about the axis `target` (Z), split between the axis `given` (Y) and all the others (X)."""
    whole, marginal, conditional = (
        fit(table, model).measure(table) for table, model in decomposition_parts(counts, given, target)
    )
    return Decomposition(whole, marginal, conditional)


def decomposition_parts(counts: Floats, given: int, target: int) -> list[tuple[Floats, Model]]:
    """The table and the model of each part of a `decomposition`, in its order."""
    table = np.moveaxis(counts, (given, target), (-2, -1)).reshape(-1, counts.shape[given], counts.shape[target])
    independence = ((0,), (1,))
    return [
        (table.reshape(-1, counts.shape[target]), independence),
        (table.sum(axis=0), independence),
        (table, ((0, 1), (1, 2))),
    ]
