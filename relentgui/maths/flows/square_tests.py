"""The four models of a square table by name, and their tests, alone or one within another."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.distributions.goodness_of_fit import enumerate_null
from relentgui.maths.flows import square_tables
from relentgui.maths.flows.graphs import circuits
from relentgui.maths.flows.square_tables import off_diagonal, paired
from relentgui.maths.information.divergence import deviances, x_log_x
from relentgui.maths.significance import calibration, table_walks
from relentgui.maths.significance.calibration import Discrepancy, Fit, PValue, Sampling, SignificanceTest, excess_of
from relentgui.maths.tables import design, loglinear, loglinear_tests

SYMMETRY = "symmetry"
QUASI_SYMMETRY = "quasi-symmetry"
MARGINAL_HOMOGENEITY = "marginal-homogeneity"
QUASI_INDEPENDENCE = "quasi-independence"

NESTED = ((SYMMETRY, QUASI_SYMMETRY), (SYMMETRY, MARGINAL_HOMOGENEITY), (QUASI_INDEPENDENCE, QUASI_SYMMETRY))
"""Each model that lies within another, with that other."""

_ROWS_AND_COLUMNS = ((0,), (1,))
_REFIT_STEPS = 14
_REFIT_COST = 30
"""The cost of refitting a table, in passes over it."""


def quasi_independence(counts: Floats, included: Bools | None = None, progress: Progress = no_progress) -> Fit:
    """The fit of f_jk = α_j β_k off the diagonal."""
    cells = off_diagonal(counts, included)
    flows = np.where(cells, counts, 0.0)
    if not flows.any():
        return Fit(counts, 0, int(cells.sum()) - design.rank(_ROWS_AND_COLUMNS, cells))
    fit = loglinear.fit(flows, _ROWS_AND_COLUMNS, cells, progress)
    return replace(fit, fitted=np.where(cells, fit.fitted, counts))


FITS = {
    SYMMETRY: lambda counts, included, progress: square_tables.symmetry(counts, included),
    QUASI_SYMMETRY: square_tables.quasi_symmetry,
    MARGINAL_HOMOGENEITY: square_tables.marginal_homogeneity,
    QUASI_INDEPENDENCE: quasi_independence,
}


def procedure(
    counts: Floats, included: Bools, model: str, fit: Fit, within: tuple[str, Fit] | None = None
) -> SignificanceTest:
    """The test of `model`, given its `fit`. `within` is a larger model with its fit, or else the saturated one."""
    if within:
        larger = within[0]
        statistic = calibration.nested(counts, fit, within[1])
    else:
        larger = None
        statistic = fit.measure(counts)
    cells = paired(counts, included) if model in (SYMMETRY, QUASI_SYMMETRY) else off_diagonal(counts, included)
    flows = np.where(cells, counts, 0.0)
    fitted = np.where(cells, fit.fitted, 0.0)
    if model == QUASI_SYMMETRY:
        return _by_circuits(statistic, flows, fitted)
    if model == QUASI_INDEPENDENCE:
        return _by_swaps(statistic, flows, fitted, is_nested=larger is not None)

    totals = (flows + flows.T)[np.triu(flows + flows.T) > 0]
    # With one pair, every test is McNemar's.
    is_one_pair = len(totals) == 1 and (cells == cells.T).all()
    if is_one_pair or (model == SYMMETRY and larger is None):
        return _by_pairs(statistic, totals)
    if larger == MARGINAL_HOMOGENEITY:
        excess = 3 * excess_of(totals)
    else:
        excess = 6 * excess_of(flows.sum(axis=0) + flows.sum(axis=1))
    return SignificanceTest(statistic, max(1, int(cells.sum())), excess, partial(_by_reversal, flows, cells, larger))


def _by_pairs(statistic: Discrepancy, totals: Floats) -> SignificanceTest:
    """Under symmetry each pair's total splits as so many tosses of a fair coin."""
    tosses = calibration.rounded(totals)

    def exact() -> PValue:
        null = np.zeros(1)
        log_probabilities = np.zeros(1)
        for total in tosses:
            pair_null, pair_logs = enumerate_null(int(total), np.full(2, 0.5))
            null = np.add.outer(null, pair_null).ravel()
            log_probabilities = np.add.outer(log_probabilities, pair_logs).ravel()
        return calibration.by_enumeration(statistic.g2, null, log_probabilities)

    def simulate(sampling: Sampling) -> PValue:
        return sampling.run(statistic.g2, partial(_draw_pair_deviances, tosses, sampling.rng), len(tosses))

    has_few_outcomes = np.log1p(totals).sum() <= math.log(calibration.MOST_OUTCOMES)
    cells = max(1, 2 * len(totals))
    return SignificanceTest(statistic, cells, 3 * excess_of(totals), simulate, exact if has_few_outcomes else None)


def _draw_pair_deviances(totals: Ints, rng: np.random.Generator, size: int) -> Floats:
    forth, back = _split(totals, size, rng)
    if totals.max() > 100_000:
        return deviances(np.stack([forth, back]), totals[:, None] / 2)
    terms = x_log_x(np.arange(totals.max() + 1.0))
    return np.maximum(2 * ((terms[forth] + terms[back]).sum(axis=0) - 2 * x_log_x(totals / 2).sum()), 0.0)


def _split(totals: Ints, size: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Each total shared between two directions by a fair coin, `size` times. Up to 64 tosses are random bits."""
    forth = np.empty((len(totals), size), dtype=np.int64)
    few = totals <= 64
    bits = rng.integers(0, 2**64, (int(few.sum()), size), dtype=np.uint64)
    forth[few] = np.bitwise_count(bits >> (64 - totals[few, None]).astype(np.uint64))
    forth[~few] = rng.binomial(totals[~few, None], 0.5, (int((~few).sum()), size))
    return forth, totals[:, None] - forth


def _by_reversal(flows: Floats, cells: Bools, larger: str | None, sampling: Sampling) -> PValue:
    """Reverse each move with probability ½, and refit.

    This is exact for symmetry within a `larger` model. With none it tests marginal homogeneity, and is right for
    large counts, because the covariance of the margins' differences depends on the pairs' totals alone.
    """
    used = np.flatnonzero(flows.any(axis=0) | flows.any(axis=1))
    flows = flows[np.ix_(used, used)]
    cells = cells[np.ix_(used, used)]
    even = (flows + flows.T) / 2
    rows, columns = np.nonzero(np.triu(even > 0) & cells & cells.T)
    totals = calibration.rounded(2 * even[rows, columns])
    # A flow whose mirror is excluded cannot be reversed. If there is one, whole tables are drawn from the fit.
    is_reversible = (cells == cells.T).all()
    means = even if is_reversible else square_tables.balance(flows, cells).fitted

    def draw(size: int) -> Floats:
        if is_reversible:
            tables = np.zeros((size, *flows.shape))
            forth, back = _split(totals, size, sampling.rng)
            tables[:, rows, columns] = forth.T
            tables[:, columns, rows] = back.T
        else:
            tables = sampling.rng.poisson(means, (size, *flows.shape)).astype(float)
        return _refitted_deviances(tables, even, cells, larger)

    observed = float(_refitted_deviances(flows[None], even, cells, larger)[0])
    return sampling.run(observed, draw, _REFIT_COST * flows.size, most=999)


def _refitted_deviances(tables: Floats, even: Floats, cells: Bools, larger: str | None) -> Floats:
    """2nK of each of `tables` (k, m, m): of the symmetric fit `even` within `larger`, or of marginal homogeneity."""
    if larger == QUASI_SYMMETRY:
        fitted = square_tables.bradley_terry(tables, steps=_REFIT_STEPS).fitted
        return deviances(np.moveaxis(fitted, 0, -1), even[..., None])
    fitted = square_tables.balance(tables, cells, steps=2 * _REFIT_STEPS).fitted
    observed = np.moveaxis(tables, 0, -1)
    from_homogeneity = deviances(observed, np.moveaxis(fitted, 0, -1))
    if larger is None:
        return from_homogeneity
    return np.maximum(deviances(observed, even[..., None]) - from_homogeneity, 0.0)


def _by_swaps(statistic: Discrepancy, flows: Floats, fitted: Floats, *, is_nested: bool) -> SignificanceTest:
    """Quasi-independence, given both margins off the diagonal. A nested test is within quasi-symmetry."""

    def deviances_of(tables: Numbers) -> Floats:
        if not is_nested:
            return deviances(tables, fitted.reshape(-1, 1))
        squares = tables.T.reshape(-1, *flows.shape).astype(float)
        pairs = (fitted > 0) & (fitted.T > 0)
        refit = square_tables.bradley_terry(np.where(pairs, squares, 0.0), steps=_REFIT_STEPS)
        larger = np.where(pairs, refit.fitted, squares)
        return deviances(np.moveaxis(larger, 0, -1), fitted[..., None])

    def simulate(sampling: Sampling) -> PValue:
        moves = loglinear_tests.moves(_ROWS_AND_COLUMNS, fitted > 0, sampling.rng)
        if not moves:
            return calibration.by_chi_square(statistic)
        cost = _REFIT_COST if is_nested else 1
        return table_walks.calibrate(flows.ravel(), fitted.ravel(), moves, deviances_of, sampling, cost)

    excess = excess_of(np.triu(fitted + fitted.T) if is_nested else fitted)
    return SignificanceTest(statistic, max(1, int(np.count_nonzero(fitted))), excess, simulate)


def _by_circuits(statistic: Discrepancy, flows: Floats, fitted: Floats) -> SignificanceTest:
    """Quasi-symmetry, given the margins and each pair's total. A move turns flows round along a circuit."""
    links = (fitted > 0) & (fitted.T > 0)
    cell_numbers = np.cumsum(links).reshape(links.shape) - 1
    counts = flows[links]
    means = fitted[links]

    def simulate(sampling: Sampling) -> PValue:
        moves = []
        for stops in circuits(links, sampling.rng):
            previous = np.roll(stops, 1, axis=1)
            moves.append(np.hstack([cell_numbers[stops, previous], cell_numbers[previous, stops]]))
        return table_walks.calibrate(counts, means, moves, lambda tables: deviances(tables, means[:, None]), sampling)

    excess = excess_of(means) - excess_of((fitted + fitted.T)[np.triu(links)])
    return SignificanceTest(statistic, max(1, len(counts)), excess, simulate)
