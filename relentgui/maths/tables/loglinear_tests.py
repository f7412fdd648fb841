"""Tests of a log-linear model, alone or within a larger one, given its sufficient margins."""

import itertools
import math

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.information.divergence import deviances
from relentgui.maths.significance import calibration, random_tables, table_walks
from relentgui.maths.significance.calibration import Fit, PValue, Sampling, SignificanceTest
from relentgui.maths.tables import hierarchy, loglinear
from relentgui.maths.tables.hierarchy import Model, Term
from relentgui.maths.tables.proportional_fitting import Scaling, margin

_REFIT_CYCLES = 12

_MOST_DESIGN = 2_000_000
"""The most cells × parameters for which long circuits are sought."""


def procedure(
    counts: Floats, model: Model, own: Fit, included: Bools, within: tuple[Model, Fit] | None = None
) -> SignificanceTest:
    """`own` is the fit of `model`, and `within` a larger model with its fit. The default is the saturated one."""
    support = own.fitted > 0
    if within is None:
        found, excess, cost = own.measure(counts), calibration.excess_of(own.fitted), 1
    else:
        # The difference depends on the table only through the margins that the larger model adds.
        added = [term for term in within[0] if not hierarchy.holds(model, term)]
        found = calibration.nested(counts, own, within[1])
        excess = max((calibration.excess_of(margin(own.fitted, term)) for term in added), default=0.0) * len(added)
        if hierarchy.junctions(within[0]) is None or hierarchy.junctions(model) is None:
            # Unless both fits have closed forms, the thin margins that they share inflate it too.
            shared = sum(calibration.excess_of(margin(own.fitted, term)) for term in within[0] if term not in added)
            excess += 6 * found.df * shared / max(1, own.df)
        cycles = 1 if len(within[0]) < 3 and included.all() else _REFIT_CYCLES
        cost = 1 + cycles * len(within[0]) // 4

    def statistic(tables: Ints) -> Floats:
        if within is None:
            return deviances(tables, own.fitted.reshape(-1, 1))
        tables = tables.reshape(*counts.shape, -1)
        scaling = Scaling(tables, tuple((*term, counts.ndim) for term in within[0]), support[..., None])
        for _ in range(cycles):
            scaling.cycle()
        return deviances(scaling.fitted, own.fitted[..., None])

    def simulate(sampling: Sampling) -> PValue:
        if included.all() and (order := hierarchy.junctions(model)):
            # The observed table is refitted as the draws are, so that a refit cut short cannot bias the p.
            observed = float(statistic(counts.astype(np.int64).reshape(-1, 1))[0])
            work = counts.size * (1 + cost)
            return sampling.run(observed, lambda size: statistic(draw(counts, order, size, sampling.rng)), work)
        if found_moves := moves(model, support, sampling.rng):
            return table_walks.calibrate(counts.ravel(), own.fitted.ravel(), found_moves, statistic, sampling, cost)
        return calibration.by_chi_square(found)

    return SignificanceTest(found, int(support.sum()), excess, simulate)


def draw(counts: Floats, order: list[tuple[Term, Term]], size: int, rng: np.random.Generator) -> Ints:
    """(cells, size): tables with the margins of a decomposable model, whose `junctions` are `order`.

    Each term's new variables are independent of those placed so far, within each cell of their meeting.
    """
    shape, last = counts.shape, counts.ndim
    placed = list(order[0][0])
    tables: Ints = np.repeat(margin(counts, order[0][0]).astype(np.int64)[..., None], size, axis=-1)
    for term, meeting in order[1:]:
        old, new = [a for a in placed if a not in meeting], [a for a in term if a not in meeting]
        absent = [axis for axis in range(last) if axis not in (*placed, *new)]
        turn = [*old, *new, *absent, *meeting, last]
        strata = size * math.prod(shape[axis] for axis in meeting)
        columns: Ints = np.repeat(margin(counts, term).astype(np.int64)[..., None], size, axis=-1)
        rows, columns = (side.transpose(turn).reshape(-1, strata) for side in (tables, columns))
        drawn = random_tables.with_each_margins(rows, columns, rng)
        sizes = [size if axis == last else 1 if axis in absent else shape[axis] for axis in turn]
        tables, placed = drawn.reshape(sizes).transpose(np.argsort(turn).tolist()), placed + new
    for axis in set(range(last)) - set(placed):
        even = rng.multinomial(tables.squeeze(axis), np.full(shape[axis], 1 / shape[axis]))
        tables = np.moveaxis(even, -1, axis)
    return tables.reshape(-1, size)


def moves(model: Model, support: Bools, rng: np.random.Generator) -> table_walks.Moves:
    """Random moves inside the support that keep the model's margins.

    For a term that the model just lacks, a move alternates its sign over two categories of each variable of the
    term. To get round empty cells, others run in a cycle over three categories of two of its variables. If these
    leave some cell untouched, longer circuits are added.
    """
    shape, terms = support.shape, hierarchy.next_terms(model, support.ndim)
    strides = [math.prod(shape[axis + 1 :]) for axis in range(support.ndim)]
    starts, groups = np.flatnonzero(support), dict[int, list[Ints]]()
    wanted = int(np.clip(30 * len(starts), 3_000, 600_000)) // max(1, len(terms)) + 20
    for term in terms:
        if min(shape[axis] for axis in term) < 2:
            continue
        wide = [axis for axis in term if shape[axis] > 2]
        pairs = list(itertools.combinations(wide, 2))
        for cycled in [(), *pairs[:3]]:
            size = max(20, 4 * wanted // 2 ** len(term) // (8 if cycled else 1))
            origin = rng.choice(starts, size)
            plus, minus = origin[:, None], np.empty((size, 0), dtype=np.int64)
            shifts = {
                axis: _shifts(origin // strides[axis] % shape[axis], shape[axis], rng) * strides[axis] for axis in term
            }
            if cycled:
                down, across = (shifts[axis] for axis in cycled)
                plus, minus = plus + down + across, plus + down + np.roll(across, 1, axis=1)
            for axis in term:
                if axis not in cycled:
                    shift = shifts[axis][:, 1:2]
                    plus, minus = np.hstack([plus, minus + shift]), np.hstack([minus, plus + shift])
            cells = np.hstack([plus, minus])
            if len(cells := cells[support.ravel()[cells].all(axis=1)]):
                groups.setdefault(cells.shape[1], []).append(cells)
    untouched = support.flatten()
    for cells in itertools.chain(*groups.values()):
        untouched[cells] = False
    if untouched.any() and len(starts) * hierarchy.parameters(model, shape) <= _MOST_DESIGN:
        for cells in _circuits(model, support):
            if untouched[cells].any():
                groups.setdefault(len(cells), []).append(cells[None])
    return [np.concatenate(group) for group in groups.values()]


def _circuits(model: Model, support: Bools) -> list[Ints]:
    """Each cell, written as a combination of a basis of cells. Those with no coefficient but ±1 are moves.

    In a two-way table all are.
    """
    triangle, order = scipy.linalg.qr(loglinear.design(model, support).T.toarray(), mode="r", pivoting=True)
    rank, cells = int((np.abs(triangle.diagonal()) > 1e-8).sum()), np.flatnonzero(support)[order]
    weights, basis = scipy.linalg.solve_triangular(triangle[:rank, :rank], triangle[:rank, rank:]).T, cells[:rank]
    signs = np.clip(np.rint(weights), -1, 1)
    plain = np.abs(weights - signs).max(axis=1) < 1e-6
    return [
        np.r_[cell, basis[own < 0], basis[own > 0]] for cell, own in zip(cells[rank:][plain], signs[plain], strict=True)
    ]


def _shifts(places: Ints, length: int, rng: np.random.Generator) -> Ints:
    """(k, 3): 0, and the steps from each place to two others. They differ if the axis has three categories."""
    first = rng.integers(1, length, len(places))
    second = 1 + (first - 1 + rng.integers(1, max(2, length - 1), len(places))) % (length - 1)
    return (places[:, None] + np.stack([0 * first, first, second], axis=1)) % length - places[:, None]
