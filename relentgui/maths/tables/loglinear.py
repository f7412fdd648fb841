"""Hierarchical log-linear models of a table with any number of axes, section 5.3.2 of Bavaud (2009)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress
from relentgui.maths.significance.calibration import Discrepancy, Fit
from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.hierarchy import Model
from relentgui.maths.tables.proportional_fitting import Scaling, margin

MOST_RANK = 5_000
"""The largest matrix whose rank is taken: it has a row for each parameter or for each cell fitted by 0."""

_MOST_NEWTON = 1_500
_FIRST_CYCLES, _MOST_CYCLES = 60, 3_000
_SECONDS_FOR_SUPPORT = 20.0


def fit(counts: Floats, model: Model, included: Bools | None = None, progress: Progress = no_progress) -> Fit:
    """The maximum likelihood fit, which is 0 where `included` is False, and wherever the margins force it to be.

    df is the number of cells with a positive fit, less the parameters that they identify.
    """
    included = np.ones(counts.shape, dtype=bool) if included is None else included
    closed_form = included.all() and (order := hierarchy.junctions(model)) is not None
    fitted, converged = _scale(counts, model, included, _FIRST_CYCLES, progress)
    if not converged:
        support = positive_cells(counts, model, fitted > 0)
        if support is not None:
            fitted, converged = _scale(counts, model, support, _FIRST_CYCLES, progress)
        if support is not None and not converged and hierarchy.parameters(model, counts.shape) <= _MOST_NEWTON:
            fitted, converged = _newton(counts, model, fitted, progress)
        elif support is not None and not converged:
            fitted, converged = _scale(counts, model, support, _MOST_CYCLES, progress)
    nominal, positive = int(included.sum()) - rank(model, included), fitted > 0
    if (positive == included).all():
        return Fit(fitted, nominal, nominal, converged)
    if closed_form and order:
        sizes = [[np.count_nonzero(margin(fitted, term)) for term in pair] for pair in order]
        identified = 1 + sum(own - shared for own, shared in sizes)
    else:
        identified = rank(model, positive)
    return Fit(fitted, int(positive.sum() - identified), nominal, converged)


def _scale(counts: Floats, model: Model, start: Bools, cycles: int, progress: Progress) -> tuple[Floats, bool]:
    """It has converged when the margins agree and no empty cell is still sinking toward 0."""
    scaling, empty = Scaling(counts, model, start), np.flatnonzero(counts.ravel() == 0)
    tolerance = 1e-14 * min(1.0, float(counts.sum()))
    for cycle in range(cycles):
        progress(cycle / (cycle + 20))
        before = scaling.fitted.ravel()[empty]
        if scaling.cycle() < tolerance and (scaling.fitted.ravel()[empty] >= before * (1 - 1e-6)).all():
            return scaling.fitted, True
    return scaling.fitted, False


def design(model: Model, cells: Bools) -> "scipy.sparse.csr_array":
    """The design matrix of the marked cells, with the first category of each variable as the baseline."""
    places, rows, columns, used = np.nonzero(cells), [], [], 0
    for term in hierarchy.terms_of(model):
        inside, column = np.ones(len(places[0]), dtype=bool), np.zeros(len(places[0]), dtype=np.int64)
        for axis in term:
            inside &= places[axis] > 0
            column = column * (cells.shape[axis] - 1) + places[axis] - 1
        rows.append(np.flatnonzero(inside))
        columns.append(used + column[inside])
        used += math.prod(cells.shape[axis] - 1 for axis in term)
    entries = np.concatenate(rows), np.concatenate(columns)
    return scipy.sparse.csr_array((np.ones(len(entries[0])), entries), shape=(len(places[0]), used))


def positive_cells(counts: Floats, model: Model, candidates: Bools) -> Bools | None:
    """The cells that are positive in some table with the observed margins. None if this takes too long.

    The others are those where some combination of the parameters is positive, while it is 0 on all observed cells and
    nowhere negative. A linear programme finds the combination with the most of them.
    """
    empty = candidates & (counts == 0)
    if not (zeros := int(empty.sum())):
        return candidates
    size = hierarchy.parameters(model, counts.shape)
    if size <= MOST_RANK and rank(model, counts > 0) == rank(model, candidates):
        return candidates
    sparse, seen = scipy.sparse, design(model, counts > 0)
    solution = scipy.optimize.linprog(
        np.concatenate([np.zeros(size), -np.ones(zeros)]),
        A_ub=sparse.hstack([-design(model, empty), sparse.eye_array(zeros)]),
        b_ub=np.zeros(zeros),
        A_eq=sparse.hstack([seen, sparse.csr_array((seen.shape[0], zeros))]),
        b_eq=np.zeros(seen.shape[0]),
        bounds=[(None, None)] * size + [(0, 1)] * zeros,
        options={"time_limit": _SECONDS_FOR_SUPPORT},
    )
    if not solution.success:
        return None
    support = candidates.copy()
    support[empty] = solution.x[size:] < 0.5
    return support


def _newton(counts: Floats, model: Model, start: Floats, progress: Progress) -> tuple[Floats, bool]:
    """Finish a fit on which proportional fitting creeps, as it does near the boundary."""
    support, fitted = start > 0, start.copy()
    matrix = design(model, support)
    matrix = matrix[:, _pivots((matrix.T @ matrix).toarray())]
    for step in range(200):
        progress(step / (step + 10))
        information = (matrix.T @ (matrix * fitted[support][:, None])).toarray()
        information[np.diag_indices_from(information)] *= 1 + 1e-14
        change = matrix @ np.linalg.solve(information, matrix.T @ (counts - fitted)[support])
        largest = float(np.abs(change).max()) + 1e-300
        fitted[support] *= np.exp(change * math.log1p(largest) / largest)
        if largest < 1e-7 or (largest < 1e-3 and change**2 @ fitted[support] < 1e-10):
            return fitted, True
    return fitted, False


def _pivots(gram: Floats) -> Ints:
    """A largest set of independent columns of a positive semidefinite matrix, by pivoted Cholesky factorisation."""
    if gram.diagonal().max() < 1e-9:
        return np.zeros(0, dtype=np.int64)
    _, order, found, _ = scipy.linalg.lapack.dpstrf(gram.T, tol=1e-9 * max(1.0, float(gram.diagonal().max()) / 100))
    return order[:found] - 1


def rank(model: Model, cells: Bools) -> int:
    """How many parameters the marked cells identify.

    Those lost are the functions of the model that vanish on them. With few cells unmarked, they are counted as the
    vectors on those cells that projection on the model leaves whole.
    """
    size, unmarked = hierarchy.parameters(model, cells.shape), int(cells.size - cells.sum())
    if not unmarked or size == cells.size:
        return min(size, cells.size - unmarked)
    if min(size, unmarked) > MOST_RANK:
        raise Refusal(
            f"This model has {size:,} parameters and {unmarked:,} cells fitted by 0. Its degrees of freedom can be "
            f"counted only if one of the two is at most {MOST_RANK:,}. Drop a term, or merge categories."
        )
    if size <= unmarked:
        matrix = design(model, cells)
        return len(_pivots((matrix.T @ matrix).toarray()))
    # An entry of the projection depends only on the axes on which its two cells agree.
    agree, patterns = np.zeros((unmarked, unmarked), dtype=np.int32), np.arange(2**cells.ndim)
    for axis, places in enumerate(np.nonzero(~cells)):
        agree += (places[:, None] == places) * np.int32(2**axis)
    factors = [length * (patterns >> axis & 1) - 1.0 for axis, length in enumerate(cells.shape)]
    entries = sum(
        math.prod([factors[axis] for axis in term], start=1 + 0 * factors[0]) for term in hierarchy.terms_of(model)
    )
    residual = np.asarray(-entries / cells.size)[agree]
    residual[np.diag_indices(unmarked)] += 1
    return size - unmarked + len(_pivots(residual))


@dataclass(frozen=True)
class Decomposition:
    """Z ⊥ (X, Y) as a `whole`, whose K and textbook df add up those of `marginal` Y ⊥ Z and `conditional` X ⊥ Z | Y."""

    whole: Discrepancy
    marginal: Discrepancy
    conditional: Discrepancy


def decomposition(counts: Floats, given: int, target: int) -> Decomposition:
    """The information about the axis `target` (Z), split between the axis `given` (Y) and all the others (X)."""
    table = np.moveaxis(counts, (given, target), (-2, -1)).reshape(-1, counts.shape[given], counts.shape[target])
    pair = table.sum(axis=0)
    return Decomposition(
        whole=fit(table, ((0, 1), (2,))).measure(table),
        marginal=fit(pair, ((0,), (1,))).measure(pair),
        conditional=fit(table, ((0, 1), (1, 2))).measure(table),
    )
