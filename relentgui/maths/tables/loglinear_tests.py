"""Tests of a log-linear model, alone or within a larger one, given its sufficient margins."""

import itertools
import math

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Numbers
from relentgui.maths.information.divergence import deviances
from relentgui.maths.significance import calibration, random_tables, table_walks
from relentgui.maths.significance.calibration import Fit, PValue, Sampling, SignificanceTest
from relentgui.maths.tables import hierarchy, independence
from relentgui.maths.tables.design import design_matrix
from relentgui.maths.tables.hierarchy import Model, Term
from relentgui.maths.tables.proportional_fitting import Scaling, margin

_REFIT_CYCLES = 12

_MOST_DESIGN = 2_000_000
"""The most cells × parameters for which long circuits are sought."""


def procedure(
    counts: Floats, model: Model, fit: Fit, included: Bools, within: tuple[Model, Fit] | None = None
) -> SignificanceTest:
    """The test of a `model` with this `fit`, `within` a larger model and its fit, by default the saturated one."""
    if within is None and model == hierarchy.of_order(2, 1) and counts.ndim == 2 and included.all():
        return independence.procedure(counts)
    support = fit.fitted > 0
    if within is None:
        discrepancy = fit.measure(counts)
        excess = calibration.excess_of(fit.fitted)
        cost = 1

        def statistic(tables: Numbers) -> Floats:
            return deviances(tables, fit.fitted.reshape(-1, 1))

    else:
        larger, larger_fit = within
        discrepancy = calibration.nested(counts, fit, larger_fit)
        excess = _nested_excess(model, fit, larger, discrepancy.df)
        cycles = 1 if len(larger) < 3 and included.all() else _REFIT_CYCLES
        cost = 1 + cycles * len(larger) // 4

        def statistic(tables: Numbers) -> Floats:
            refitted = _refit(tables.reshape(*counts.shape, -1), larger, support, cycles)
            return deviances(refitted, fit.fitted[..., None])

    def simulate(sampling: Sampling) -> PValue:
        junctions = hierarchy.junctions(model)
        if junctions and included.all():
            # The observed table is refitted as the draws are, so that a refit cut short cannot bias the p.
            observed = float(statistic(counts.reshape(-1, 1))[0])
            whole = calibration.rounded(counts)
            work = counts.size * (1 + cost)
            return sampling.run(observed, lambda size: statistic(draw(whole, junctions, size, sampling.rng)), work)
        walk = moves(model, support, sampling.rng)
        if not walk:
            return calibration.by_chi_square(discrepancy)
        return table_walks.calibrate(counts.ravel(), fit.fitted.ravel(), walk, statistic, sampling, cost)

    return SignificanceTest(discrepancy, int(support.sum()), excess, simulate)


def _nested_excess(model: Model, fit: Fit, larger: Model, df: int) -> float:
    """The excess of a nested statistic, which depends on the table through the margins that the larger model adds."""
    excesses = {term: calibration.excess_of(margin(fit.fitted, term)) for term in larger}
    added = [excesses[term] for term in larger if not hierarchy.holds(model, term)]
    excess = max(added, default=0.0) * len(added)
    if hierarchy.junctions(larger) is None or hierarchy.junctions(model) is None:
        # Unless both fits have closed forms, the thin margins that they share inflate it too.
        shared = sum(excesses[term] for term in larger if hierarchy.holds(model, term))
        excess += 6 * df * shared / max(1, fit.df)
    return excess


def _refit(tables: Numbers, model: Model, support: Bools, cycles: int) -> Floats:
    """Some cycles of proportional fitting, for each of the tables that are stacked along the last axis."""
    stacked_model = tuple((*term, support.ndim) for term in model)
    scaling = Scaling(tables, stacked_model, support[..., None])
    for _ in range(cycles):
        scaling.cycle()
    return scaling.fitted


def draw(counts: Numbers, junctions: list[tuple[Term, Term]], size: int, rng: np.random.Generator) -> Ints:
    """Tables (cells, size) with the margins of the decomposable model that has these `junctions`.

    Each term's new variables are independent of those placed so far, within each cell of their meeting.
    """

    def repeated_margin(term: Term) -> Ints:
        return np.repeat(margin(counts, term).astype(np.int64)[..., None], size, axis=-1)

    shape = (*counts.shape, size)
    first_term, _ = junctions[0]
    placed = list(first_term)
    tables = repeated_margin(first_term)
    for term, meeting in junctions[1:]:
        old = [axis for axis in placed if axis not in meeting]
        new = [axis for axis in term if axis not in meeting]
        placed += new
        absent = [axis for axis in range(counts.ndim) if axis not in placed]
        axis_order = [*old, *new, *absent, *meeting, counts.ndim]
        strata = size * math.prod(shape[axis] for axis in meeting)
        rows = tables.transpose(axis_order).reshape(-1, strata)
        columns = repeated_margin(term).transpose(axis_order).reshape(-1, strata)
        drawn = random_tables.with_each_margins(rows, columns, rng)
        lengths = [1 if axis in absent else shape[axis] for axis in axis_order]
        tables = drawn.reshape(lengths).transpose(np.argsort(axis_order).tolist())
    for axis in set(range(counts.ndim)) - set(placed):
        even = rng.multinomial(tables.squeeze(axis), np.full(shape[axis], 1 / shape[axis]))
        tables = np.moveaxis(even, -1, axis)
    return tables.reshape(-1, size)


def moves(model: Model, support: Bools, rng: np.random.Generator) -> table_walks.Moves:
    """Random moves inside the support that keep the model's margins.

    For a term that the model just lacks, a move alternates its sign over two categories of each variable of the
    term. To get round empty cells, others run in a cycle over three categories of two of its variables. If these
    leave some cell untouched, longer circuits are added.
    """
    shape = support.shape
    terms = hierarchy.next_terms(model, support.ndim)
    supported = np.flatnonzero(support)
    per_term = int(np.clip(30 * len(supported), 3_000, 600_000)) // max(1, len(terms)) + 20
    by_length: dict[int, list[Ints]] = {}
    for term in terms:
        if min(shape[axis] for axis in term) < 2:
            continue
        wide_axes = [axis for axis in term if shape[axis] > 2]
        pairs = list(itertools.combinations(wide_axes, 2))
        for cycled in [(), *pairs[:3]]:
            count = 4 * per_term // 2 ** len(term)
            if cycled:
                count //= 8
            origins = rng.choice(supported, max(20, count))
            cells = _moves_from(origins, term, cycled, shape, rng)
            cells = cells[support.ravel()[cells].all(axis=1)]
            if len(cells):
                by_length.setdefault(cells.shape[1], []).append(cells)
    untouched = support.flatten()
    for cells in itertools.chain(*by_length.values()):
        untouched[cells] = False
    if untouched.any() and len(supported) * hierarchy.parameters(model, shape) <= _MOST_DESIGN:
        for cells in _circuits(model, support):
            if untouched[cells].any():
                by_length.setdefault(len(cells), []).append(cells[None])
    return [np.concatenate(group) for group in by_length.values()]


def _moves_from(origins: Ints, term: Term, cycled: Term, shape: tuple[int, ...], rng: np.random.Generator) -> Ints:
    """One move for the term from each flat cell of `origins`. It runs in a cycle over the `cycled` axes, if any."""
    shifts = {}
    for axis in term:
        stride = math.prod(shape[axis + 1 :])
        shifts[axis] = stride * _shifts(origins // stride % shape[axis], shape[axis], rng)
    if cycled:
        down = shifts[cycled[0]]
        across = shifts[cycled[1]]
        plus = origins[:, None] + down + across
        minus = origins[:, None] + down + np.roll(across, 1, axis=1)
    else:
        plus = origins[:, None]
        minus = np.empty((len(origins), 0), dtype=np.int64)
    for axis in term:
        if axis not in cycled:
            shifted_plus = plus + shifts[axis][:, 1:2]
            shifted_minus = minus + shifts[axis][:, 1:2]
            plus = np.hstack([plus, shifted_minus])
            minus = np.hstack([minus, shifted_plus])
    return np.hstack([plus, minus])


def _circuits(model: Model, support: Bools) -> list[Ints]:
    """Each cell, written as a combination of a basis of cells. Those with no coefficient but ±1 are moves.

    In a two-way table all are.
    """
    triangle, order = scipy.linalg.qr(design_matrix(model, support).T.toarray(), mode="r", pivoting=True)
    rank = int((np.abs(triangle.diagonal()) > 1e-8).sum())
    cells = np.flatnonzero(support)[order]
    basis = cells[:rank]
    weights = scipy.linalg.solve_triangular(triangle[:rank, :rank], triangle[:rank, rank:]).T
    signs = np.clip(np.rint(weights), -1, 1)
    is_move = np.abs(weights - signs).max(axis=1) < 1e-6
    return [
        np.r_[cell, basis[cell_signs < 0], basis[cell_signs > 0]]
        for cell, cell_signs in zip(cells[rank:][is_move], signs[is_move], strict=True)
    ]


def _shifts(categories: Ints, length: int, rng: np.random.Generator) -> Ints:
    """Steps (k, 3): 0, and those from each category to two others, which differ if the axis has three."""
    first = rng.integers(1, length, len(categories))
    second = 1 + (first - 1 + rng.integers(1, max(2, length - 1), len(categories))) % (length - 1)
    steps = np.stack([np.zeros_like(first), first, second], axis=1)
    return (categories[:, None] + steps) % length - categories[:, None]
