"""The design matrix of a log-linear model, and what a set of cells identifies of it."""

import math

import numpy as np
import scipy

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.tables import hierarchy
from relentgui.maths.tables.hierarchy import Model

MOST_RANK = 5_000
"""The largest matrix whose rank is taken: it has a row for each parameter or for each cell fitted by 0."""

_SECONDS_FOR_SUPPORT = 20.0


def design_matrix(model: Model, cells: Bools) -> "scipy.sparse.csr_array":
    """The design matrix of the marked cells, with the first category of each variable as the baseline."""
    categories = np.nonzero(cells)
    height = len(categories[0])
    width = 0
    rows = []
    columns = []
    for term in hierarchy.terms_of(model):
        off_baseline = np.ones(height, dtype=bool)
        column = np.zeros(height, dtype=np.int64)
        for axis in term:
            off_baseline &= categories[axis] > 0
            column = column * (cells.shape[axis] - 1) + categories[axis] - 1
        rows.append(np.flatnonzero(off_baseline))
        columns.append(width + column[off_baseline])
        width += math.prod(cells.shape[axis] - 1 for axis in term)
    entries = (np.concatenate(rows), np.concatenate(columns))
    return scipy.sparse.csr_array((np.ones(len(entries[0])), entries), shape=(height, width))


def independent_columns(gram: Floats) -> Ints:
    """A largest set of independent columns of a positive semidefinite matrix, by pivoted Cholesky factorisation."""
    largest = float(gram.diagonal().max())
    if largest < 1e-9:
        return np.zeros(0, dtype=np.int64)
    _, pivots, count, _ = scipy.linalg.lapack.dpstrf(gram.T, tol=1e-9 * max(1.0, largest / 100))
    return pivots[:count] - 1


def rank(model: Model, cells: Bools) -> int:
    """How many parameters the marked cells identify."""
    parameters = hierarchy.parameters(model, cells.shape)
    unmarked = int(cells.size - cells.sum())
    if not unmarked or parameters == cells.size:
        return min(parameters, cells.size - unmarked)
    if min(parameters, unmarked) > MOST_RANK:
        raise Refusal(
            f"This model has {parameters:,} parameters and {unmarked:,} cells fitted by 0. Its degrees of freedom can "
            f"be counted only if one of the two is at most {MOST_RANK:,}. Drop a term, or merge categories."
        )
    if parameters > unmarked:
        return parameters - _lost_parameters(model, ~cells)
    matrix = design_matrix(model, cells)
    return len(independent_columns((matrix.T @ matrix).toarray()))


def _lost_parameters(model: Model, missing: Bools) -> int:
    """How many independent functions of the model vanish outside a few `missing` cells.

    They are the vectors on those cells that projection on the model leaves whole.
    """
    size = int(missing.sum())
    # An entry of the projection depends only on the axes on which its two cells agree, a bit for each.
    agreement = np.zeros((size, size), dtype=np.int32)
    for axis, categories in enumerate(np.nonzero(missing)):
        agreement += (categories[:, None] == categories) * np.int32(2**axis)
    patterns = np.arange(2**missing.ndim)
    factors = [np.where(patterns & 2**axis, length - 1.0, -1.0) for axis, length in enumerate(missing.shape)]
    entries = np.zeros(len(patterns))
    for term in hierarchy.terms_of(model):
        entries += np.prod([factors[axis] for axis in term], axis=0)
    residual = (-entries / missing.size)[agreement]
    residual[np.diag_indices(size)] += 1
    return size - len(independent_columns(residual))


def positive_cells(counts: Floats, model: Model, candidates: Bools) -> Bools | None:
    """The cells that are positive in some table with the observed margins. None if this takes too long.

    The others are those where some combination of the parameters is positive, while it is 0 on all observed cells and
    nowhere negative. A linear programme finds the combination with the most of them.
    """
    empty = candidates & (counts == 0)
    zeros = int(empty.sum())
    if not zeros:
        return candidates
    parameters = hierarchy.parameters(model, counts.shape)
    if parameters <= MOST_RANK and rank(model, counts > 0) == rank(model, candidates):
        return candidates
    observed = design_matrix(model, counts > 0)
    solution = scipy.optimize.linprog(
        np.concatenate([np.zeros(parameters), -np.ones(zeros)]),
        A_ub=scipy.sparse.hstack([-design_matrix(model, empty), scipy.sparse.eye_array(zeros)]),
        b_ub=np.zeros(zeros),
        A_eq=scipy.sparse.hstack([observed, scipy.sparse.csr_array((observed.shape[0], zeros))]),
        b_eq=np.zeros(observed.shape[0]),
        bounds=[(None, None)] * parameters + [(0, 1)] * zeros,
        options={"time_limit": _SECONDS_FOR_SUPPORT},
    )
    if not solution.success:
        return None
    support = candidates.copy()
    support[empty] = solution.x[parameters:] < 0.5
    return support
