"""Independence of the two variables of a table, equation (9) of Bavaud (2009)."""

import numpy as np
import scipy

from relentgui.maths import calibration
from relentgui.maths.arrays import Floats, Ints, Progress, silent
from relentgui.maths.calibration import Calibration, Discrepancy
from relentgui.maths.divergence import relative_entropy_terms

_MOST_HYPERGEOMETRIC = 10**9
"""numpy draws hypergeometric variates below this population only."""


def fit(counts: Floats) -> Floats:
    """The product of the margins, as counts."""
    fitted: Floats = np.outer(counts.sum(axis=1), counts.sum(axis=0) / counts.sum())
    return fitted


def measure(counts: Floats) -> Discrepancy:
    """Empty rows and columns take no degrees of freedom."""
    rows, columns = (len(margin) for margin in _margins(counts > 0))
    nominal = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return calibration.discrepancy(counts, fit(counts), (rows - 1) * (columns - 1), nominal)


def calibrate(counts: Floats, rng: np.random.Generator, progress: Progress = silent) -> Calibration:
    """The p of whole counts, given both margins."""
    found = measure(counts)
    rows, columns = _margins(counts)
    if found.df == 1 and min(rows.min(), columns.min()) < calibration.MOST_OUTCOMES:
        tables, log_probabilities = two_by_two_tables(rows, columns)
        null = 2 * relative_entropy_terms(tables, fit(tables[0])).sum(axis=(1, 2))
        return calibration.by_enumeration(found.g2, np.maximum(null, 0), log_probabilities)
    spread = (found.n * (1 / rows).sum() - 1) * (found.n * (1 / columns).sum() - 1)
    if found.df == 0 or not calibration.is_sparse(1 + spread / (6 * found.n * found.df), found.df):
        return calibration.by_chi_square(found)
    cells = len(rows) * len(columns)
    return calibration.by_simulation(found.g2, lambda size: draw_null(rows, columns, size, rng), cells, progress)


def _margins(counts: Floats | np.typing.NDArray[np.bool_]) -> tuple[Ints, Ints]:
    rows, columns = counts.sum(axis=1).astype(np.int64), counts.sum(axis=0).astype(np.int64)
    return rows[rows > 0], columns[columns > 0]


def two_by_two_tables(rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
    """Every 2×2 table with these margins, (k, 2, 2), and its log probability up to a constant."""
    corner = np.arange(max(0, rows[0] - columns[1]), min(rows[0], columns[0]) + 1, dtype=float)
    cells = np.stack([corner, rows[0] - corner, columns[0] - corner, rows[1] - columns[0] + corner], axis=1)
    steps = np.log(cells[:-1, 1] * cells[:-1, 2]) - np.log(cells[1:, 0] * cells[1:, 3])
    return cells.reshape(-1, 2, 2), np.concatenate([[0.0], np.cumsum(steps)])


def draw_null(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Floats:
    """2nK of `size` tables drawn under independence with these positive margins, one cell of all at a time."""
    n = int(rows.sum())
    in_column = np.repeat(columns[:, None], size, axis=1)
    total = np.zeros(size)
    for row in rows:
        in_row, rest = np.full(size, row), in_column.sum(axis=0)
        for k, column in enumerate(columns):
            rest = rest - in_column[k]
            cell = _hypergeometric(in_column[k], rest, in_row, rng)
            in_column[k] -= cell
            in_row -= cell
            total += scipy.special.rel_entr(cell, float(row) * float(column) / n)
    return 2 * total


def _hypergeometric(good: Ints, bad: Ints, taken: Ints, rng: np.random.Generator) -> Ints:
    if max(good.max(), bad.max()) < _MOST_HYPERGEOMETRIC:
        return rng.hypergeometric(good, bad, taken)
    # Beyond numpy's range: a binomial draw of the rarest of the four kinds, scaled to the hypergeometric variance.
    total = np.maximum(good + bad, 1)
    few_good, few_taken = np.minimum(good, bad), np.minimum(taken, total - taken)
    trials, share = np.minimum(few_good, few_taken), np.maximum(few_good, few_taken) / total
    both = np.rint(trials * share + (rng.binomial(trials, share) - trials * share) * np.sqrt(1 - trials / total))
    both = np.clip(both.astype(np.int64), 0, trials)
    among_few = np.where(good <= bad, both, few_taken - both)
    return np.where(taken <= total - taken, among_few, good - among_few)
