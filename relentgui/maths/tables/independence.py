"""Independence of the two variables of a table, equation (9) of Bavaud (2009)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Numbers
from relentgui.maths.information.divergence import deviances, x_log_x
from relentgui.maths.significance import calibration, random_tables
from relentgui.maths.significance.calibration import Discrepancy, PValue, Sampling, SignificanceTest


def fit(counts: Floats) -> Floats:
    """The product of the margins, as counts."""
    return np.outer(counts.sum(axis=1), counts.sum(axis=0) / counts.sum())


def measure(counts: Floats) -> Discrepancy:
    """How far the counts lie from independence. Empty rows and columns take no degrees of freedom."""
    rows, columns = _margins(counts > 0)
    df = (len(rows) - 1) * (len(columns) - 1)
    df_nominal = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return calibration.discrepancy(counts, fit(counts), df, df_nominal)


def procedure(counts: Floats) -> SignificanceTest:
    """The test of independence, given both margins."""
    statistic = measure(counts)
    row_totals = counts.sum(axis=1)[counts.any(axis=1)]
    column_totals = counts.sum(axis=0)[counts.any(axis=0)]
    rows = _whole_margin(row_totals)
    columns = _whole_margin(column_totals)
    cells = len(row_totals) * len(column_totals)

    def exact() -> PValue:
        tables, log_probabilities = two_by_two_tables(rows, columns)
        null = deviances(np.moveaxis(tables, 0, -1), fit(tables[0])[..., None])
        return calibration.by_enumeration(statistic.g2, null, log_probabilities)

    def simulate(sampling: Sampling) -> PValue:
        if min(len(rows), len(columns)) < 2:
            return calibration.by_chi_square(statistic)
        return sampling.run(statistic.g2, lambda size: draw_null(rows, columns, size, sampling.rng), cells)

    n = statistic.n
    williams_excess = float((n * (1 / row_totals).sum() - 1) * (n * (1 / column_totals).sum() - 1)) / (6 * n)
    can_enumerate = statistic.df == 1 and min(row_totals.min(), column_totals.min()) < calibration.MOST_OUTCOMES
    return SignificanceTest(statistic, cells, williams_excess, simulate, exact if can_enumerate else None)


def _whole_margin(totals: Floats) -> Ints:
    whole = calibration.rounded(totals)
    return whole[whole > 0]


def _margins(counts: Numbers) -> tuple[Ints, Ints]:
    """The totals of the rows and of the columns that are not empty."""
    rows = counts.sum(axis=1).astype(np.int64)
    columns = counts.sum(axis=0).astype(np.int64)
    return rows[rows > 0], columns[columns > 0]


def two_by_two_tables(rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
    """Every 2×2 table with these margins, (k, 2, 2), and its log probability up to a constant."""
    corner = np.arange(max(0, rows[0] - columns[1]), min(rows[0], columns[0]) + 1, dtype=float)
    cells = np.stack([corner, rows[0] - corner, columns[0] - corner, rows[1] - columns[0] + corner], axis=1)
    steps = np.log(cells[:-1, 1] * cells[:-1, 2]) - np.log(cells[1:, 0] * cells[1:, 3])
    return cells.reshape(-1, 2, 2), np.concatenate([[0.0], np.cumsum(steps)])


def draw_null(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Floats:
    """2nK of `size` tables drawn under independence with these positive margins."""
    tables = random_tables.with_margins(rows, columns, size, rng)
    n = int(rows.sum())
    if n > min(tables.size, 1_000_000):
        return deviances(tables, np.outer(rows, columns / n)[..., None])
    terms = x_log_x(np.arange(n + 1.0))
    # einsum is quick over the few cells of each table, where sum is not.
    of_cells = np.einsum("jks->s", terms[tables])
    return np.maximum(2 * (of_cells - terms[rows].sum() - terms[columns].sum() + terms[n]), 0.0)


def cramers_v(counts: Floats) -> float:
    """Cramér's V = √(χ²/(n (min(r, c) − 1))), over the rows and columns that are not empty."""
    statistic = measure(counts)
    rows, columns = _margins(counts > 0)
    return math.sqrt(statistic.pearson / statistic.n / (min(len(rows), len(columns)) - 1))


def adjusted_residuals(counts: Floats) -> Floats:
    """Haberman's (n − e)/√(e (1 − f_j•)(1 − f_•k)), about standard normal under independence. 0 where e = 0."""
    fitted = fit(counts)
    shares = counts / counts.sum()
    variances = fitted * np.outer(1 - shares.sum(axis=1), 1 - shares.sum(axis=0))
    return (counts - fitted) / np.sqrt(np.where(variances > 0, variances, np.inf))


def fisher_exact(counts: Floats) -> float | None:
    """log10 p of Fisher's two-sided exact test of a 2×2 table: the tables no more probable than this one.

    None where there are too many tables to list.
    """
    rows, columns = _margins(counts)
    if min(rows.min(), columns.min()) > 4 * calibration.MOST_OUTCOMES:
        return None
    tables, log_probabilities = two_by_two_tables(rows, columns)
    observed = log_probabilities[round(counts[0, 0] - tables[0, 0, 0])]
    tail = log_probabilities[log_probabilities <= observed + 1e-7]
    log_p = float(scipy.special.logsumexp(tail) - scipy.special.logsumexp(log_probabilities))
    return min(0.0, log_p / math.log(10))


@dataclass(frozen=True)
class OddsRatio:
    """An odds ratio, and the ends of its confidence interval."""

    value: float
    lower: float
    upper: float


def odds_ratio(counts: Floats, level: float) -> OddsRatio:
    """ad/bc of a 2×2 table with no empty margin, and its interval of coverage 1 − level.

    The interval is Woolf's. With an empty cell it is open at one end, and the other comes from counts raised by ½.
    """
    (a, b), (c, d) = counts
    value = float(a / b * d / c) if b and c else math.inf
    cells = counts if counts.all() else counts + 0.5
    centre = float((np.log(cells) * [[1, -1], [-1, 1]]).sum())
    half_width = -float(scipy.special.ndtri(level / 2)) * math.sqrt((1 / cells).sum())
    lower = math.exp(centre - half_width) if value else 0.0
    upper = math.exp(min(centre + half_width, 700)) if math.isfinite(value) else math.inf
    return OddsRatio(value, lower, upper)
