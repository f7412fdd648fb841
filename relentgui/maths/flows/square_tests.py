"""The four models of a square table by name, and their tests, alone or one within another."""

import math
from dataclasses import replace

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress
from relentgui.maths.distributions.goodness_of_fit import enumerate_null
from relentgui.maths.flows import square_tables
from relentgui.maths.flows.square_tables import off_diagonal, paired
from relentgui.maths.information.divergence import deviances, x_log_x
from relentgui.maths.significance import calibration, table_walks
from relentgui.maths.significance.calibration import Fit, PValue, Sampling, SignificanceTest
from relentgui.maths.tables import design, loglinear, loglinear_tests

SYMMETRY, QUASI_SYMMETRY = "symmetry", "quasi-symmetry"
MARGINAL_HOMOGENEITY, QUASI_INDEPENDENCE = "marginal-homogeneity", "quasi-independence"

NESTED = ((SYMMETRY, QUASI_SYMMETRY), (SYMMETRY, MARGINAL_HOMOGENEITY), (QUASI_INDEPENDENCE, QUASI_SYMMETRY))
"""Each model that lies within another, with that other."""

_ROWS_AND_COLUMNS = ((0,), (1,))
_REFIT_STEPS = 14


def quasi_independence(counts: Floats, included: Bools | None = None, progress: Progress = no_progress) -> Fit:
    """f_jk = α_j β_k off the diagonal."""
    cells = off_diagonal(counts, included)
    flows = np.where(cells, counts, 0.0)
    if not flows.any():
        return Fit(counts, 0, int(cells.sum()) - design.rank(_ROWS_AND_COLUMNS, cells))
    found = loglinear.fit(flows, _ROWS_AND_COLUMNS, cells, progress)
    return replace(found, fitted=np.where(cells, found.fitted, counts))


FITS = {
    SYMMETRY: lambda counts, included, progress: square_tables.symmetry(counts, included),
    QUASI_SYMMETRY: square_tables.quasi_symmetry,
    MARGINAL_HOMOGENEITY: square_tables.marginal_homogeneity,
    QUASI_INDEPENDENCE: quasi_independence,
}


def procedure(
    counts: Floats, included: Bools, model: str, own: Fit, within: tuple[str, Fit] | None = None
) -> SignificanceTest:
    """`own` is the fit of `model`, and `within` a larger model with its fit. The default is the saturated one."""
    found = calibration.nested(counts, own, within[1]) if within else own.measure(counts)
    cells = (paired if model in (SYMMETRY, QUASI_SYMMETRY) else off_diagonal)(counts, included)
    flows, fitted = np.where(cells, counts, 0.0), np.where(cells, own.fitted, 0.0)
    if model == QUASI_SYMMETRY:
        return _by_circuits(found, flows, fitted)
    if model == QUASI_INDEPENDENCE:
        return _by_swaps(found, flows, fitted, within is not None)
    totals, larger = (flows + flows.T)[np.triu(flows + flows.T) > 0], within[0] if within else None
    # With one pair, every test is McNemar's.
    if (model == SYMMETRY and within is None) or (len(totals) == 1 and (cells == cells.T).all()):
        return _by_pairs(found, totals)
    if larger == MARGINAL_HOMOGENEITY:
        excess = 3 * calibration.excess_of(totals)
    else:
        excess = 6 * calibration.excess_of(flows.sum(axis=0) + flows.sum(axis=1))

    def simulate(sampling: Sampling) -> PValue:
        return _by_reversal(flows, cells, larger, sampling)

    return SignificanceTest(found, max(1, int(cells.sum())), excess, simulate)


def _by_pairs(found: calibration.Discrepancy, totals: Floats) -> SignificanceTest:
    """Under symmetry each pair's total splits as so many tosses of a fair coin."""
    whole = totals.astype(np.int64)

    def exact() -> PValue:
        null, logs = np.zeros(1), np.zeros(1)
        for total in whole:
            own, own_logs = enumerate_null(int(total), np.full(2, 0.5))
            null, logs = np.add.outer(null, own).ravel(), np.add.outer(logs, own_logs).ravel()
        return calibration.by_enumeration(found.g2, null, logs)

    def simulate(sampling: Sampling) -> PValue:
        def draw(size: int) -> Floats:
            forth, back = _split(whole, size, sampling.rng)
            if whole.max() > 100_000:
                return deviances(np.stack([forth, back]), whole[:, None] / 2)
            terms = x_log_x(np.arange(whole.max() + 1.0))
            return np.maximum(2 * ((terms[forth] + terms[back]).sum(axis=0) - 2 * x_log_x(whole / 2).sum()), 0.0)

        return sampling.run(found.g2, draw, len(whole))

    few = np.log1p(totals).sum() <= math.log(calibration.MOST_OUTCOMES)
    return SignificanceTest(
        found, max(1, 2 * len(totals)), 3 * calibration.excess_of(totals), simulate, exact if few else None
    )


def _split(totals: Ints, size: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Each total shared between two directions by a fair coin, `size` times. Up to 64 tosses are random bits."""
    forth, few = np.empty((len(totals), size), dtype=np.int64), totals <= 64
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
    flows, cells = flows[np.ix_(used, used)], cells[np.ix_(used, used)]
    even = (flows + flows.T) / 2
    rows, columns = np.nonzero(np.triu(even > 0) & cells & cells.T)
    totals = (2 * even[rows, columns]).astype(np.int64)
    # A flow whose mirror is excluded cannot be reversed. If there is one, whole tables are drawn from the fit.
    lone = cells & ~cells.T
    centre = square_tables.balance(flows, cells)[0] if lone.any() else even

    def statistic(tables: Floats) -> Floats:
        if larger == QUASI_SYMMETRY:
            fitted = square_tables.bradley_terry(tables, steps=_REFIT_STEPS)[0]
            return deviances(np.moveaxis(fitted, 0, -1), even[..., None])
        fitted = square_tables.balance(tables, cells, steps=2 * _REFIT_STEPS)[0]
        own = deviances(np.moveaxis(tables, 0, -1), np.moveaxis(fitted, 0, -1))
        return own if larger is None else np.maximum(deviances(np.moveaxis(tables, 0, -1), even[..., None]) - own, 0.0)

    def draw(size: int) -> Floats:
        if lone.any():
            return statistic(sampling.rng.poisson(centre, (size, *flows.shape)).astype(float))
        tables = np.zeros((size, *flows.shape))
        forth, back = _split(totals, size, sampling.rng)
        tables[:, rows, columns], tables[:, columns, rows] = forth.T, back.T
        return statistic(tables)

    return sampling.run(float(statistic(flows[None])[0]), draw, 30 * flows.size, most=999)


def _by_swaps(found: calibration.Discrepancy, flows: Floats, fitted: Floats, nested: bool) -> SignificanceTest:
    """Quasi-independence, given both margins off the diagonal. If `nested`, it is tested within quasi-symmetry."""

    def statistic(tables: Ints) -> Floats:
        if not nested:
            return deviances(tables, fitted.reshape(-1, 1))
        square, pairs = tables.T.reshape(-1, *flows.shape).astype(float), (fitted > 0) & (fitted.T > 0)
        larger = np.where(pairs, square_tables.bradley_terry(square * pairs, steps=_REFIT_STEPS)[0], square)
        return deviances(np.moveaxis(larger, 0, -1), fitted[..., None])

    def simulate(sampling: Sampling) -> PValue:
        if moves := loglinear_tests.moves(_ROWS_AND_COLUMNS, fitted > 0, sampling.rng):
            return table_walks.calibrate(flows.ravel(), fitted.ravel(), moves, statistic, sampling, 30 if nested else 1)
        return calibration.by_chi_square(found)

    excess = calibration.excess_of(np.triu(fitted + fitted.T) if nested else fitted)
    return SignificanceTest(found, max(1, int(np.count_nonzero(fitted))), excess, simulate)


def _by_circuits(found: calibration.Discrepancy, flows: Floats, fitted: Floats) -> SignificanceTest:
    """Quasi-symmetry, given the margins and each pair's total. A move turns flows round along a circuit."""
    links = (fitted > 0) & (fitted.T > 0)
    cells, places = np.flatnonzero(links), np.cumsum(links).reshape(links.shape) - 1
    counts, means = flows.ravel()[cells], fitted.ravel()[cells]

    def simulate(sampling: Sampling) -> PValue:
        steps = [(stops, np.roll(stops, 1, axis=1)) for stops in circuits(links, sampling.rng)]
        moves = [np.hstack([places[start, end], places[end, start]]) for start, end in steps]
        return table_walks.calibrate(counts, means, moves, lambda tables: deviances(tables, means[:, None]), sampling)

    excess = calibration.excess_of(means) - calibration.excess_of(np.triu((fitted + fitted.T) * links))
    return SignificanceTest(found, max(1, len(cells)), excess, simulate)


def circuits(links: Bools, rng: np.random.Generator) -> list[Ints]:
    """Circuits of a symmetric graph, as an array (k, length) of nodes for each length.

    They are triangles met by short random walks. Where those are scarce, the circuits that close breadth-first trees
    are added, which generate all others.
    """
    graph, (starts, ends) = scipy.sparse.csr_array(links), np.nonzero(links)
    edges = rng.integers(len(starts), size=min(20 * len(starts), 600_000))
    first, second = starts[edges], ends[edges]
    third = graph.indices[rng.integers(graph.indptr[second], graph.indptr[second + 1])]
    triangles = np.stack([first, second, third], axis=1)[links[third, first]]
    if len(starts) > 2_000 and len(triangles) > len(edges) / 8:
        return [triangles]
    found: dict[int, list[list[int]]] = {3: triangles.tolist()}
    groups = square_tables.components(links)
    for group in np.unique(groups[starts]):
        for root in rng.permutation(np.flatnonzero(groups == group))[: max(1, 20_000 // len(starts))]:
            parents = scipy.sparse.csgraph.breadth_first_order(graph, root)[1].tolist()
            inside = (starts < ends) & (groups[starts] == group)
            for start, end in zip(starts[inside].tolist(), ends[inside].tolist(), strict=True):
                up, down = _to_root(start, parents), _to_root(end, parents)
                shared = len(set(up).intersection(down))
                stops = up[: len(up) - shared + 1] + down[: len(down) - shared][::-1]
                found.setdefault(len(stops), []).append(stops)
    return [np.array(group) for length, group in found.items() if length > 2 and group]


def _to_root(node: int, parents: list[int]) -> list[int]:
    path = [node]
    while parents[path[-1]] >= 0:
        path.append(parents[path[-1]])
    return path
