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
    """Empty rows and columns take no degrees of freedom."""
    rows, columns = (len(margin) for margin in _margins(counts > 0))
    nominal = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return calibration.discrepancy(counts, fit(counts), (rows - 1) * (columns - 1), nominal)


def procedure(counts: Floats) -> SignificanceTest:
    """The test given both margins."""
    found, (rows, columns) = measure(counts), _margins(np.ceil(counts))
    cells = len(rows) * len(columns)

    def exact() -> PValue:
        tables, log_probabilities = two_by_two_tables(rows, columns)
        null = deviances(np.moveaxis(tables, 0, -1), fit(tables[0])[..., None])
        return calibration.by_enumeration(found.g2, null, log_probabilities)

    def simulate(sampling: Sampling) -> PValue:
        return sampling.run(found.g2, lambda size: draw_null(rows, columns, size, sampling.rng), cells)

    excess = float((found.n * (1 / rows).sum() - 1) * (found.n * (1 / columns).sum() - 1)) / (6 * found.n)
    few = found.df == 1 and min(rows.min(), columns.min()) < calibration.MOST_OUTCOMES
    return SignificanceTest(found, cells, excess, simulate, exact if few else None)


def _margins(counts: Numbers) -> tuple[Ints, Ints]:
    rows, columns = counts.sum(axis=1).astype(np.int64), counts.sum(axis=0).astype(np.int64)
    return rows[rows > 0], columns[columns > 0]


def two_by_two_tables(rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
    """Every 2×2 table with these margins, (k, 2, 2), and its log probability up to a constant."""
    corner = np.arange(max(0, rows[0] - columns[1]), min(rows[0], columns[0]) + 1, dtype=float)
    cells = np.stack([corner, rows[0] - corner, columns[0] - corner, rows[1] - columns[0] + corner], axis=1)
    steps = np.log(cells[:-1, 1] * cells[:-1, 2]) - np.log(cells[1:, 0] * cells[1:, 3])
    return cells.reshape(-1, 2, 2), np.concatenate([[0.0], np.cumsum(steps)])


def draw_null(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Floats:
    """2nK of `size` tables drawn under independence with these positive margins."""
    tables, n = random_tables.with_margins(rows, columns, size, rng), int(rows.sum())
    if n > min(tables.size, 1_000_000):
        return deviances(tables, np.outer(rows, columns / n)[..., None])
    terms = x_log_x(np.arange(n + 1.0))
    # einsum is quick over the few cells of each table, where sum is not.
    return np.maximum(
        2 * (np.einsum("jks->s", terms[tables]) - terms[rows].sum() - terms[columns].sum() + terms[n]), 0.0
    )


def cramers_v(counts: Floats) -> float:
    """√(χ²/(n (min(r, c) − 1))), over the rows and columns that are not empty."""
    found = measure(counts)
    return math.sqrt(found.pearson / found.n / (min(map(len, _margins(counts > 0))) - 1))


def adjusted_residuals(counts: Floats) -> Floats:
    """Haberman's (n − e)/√(e (1 − f_j•)(1 − f_•k)), about standard normal under independence. 0 where e = 0."""
    fitted, shares = fit(counts), counts / counts.sum()
    variances = fitted * np.outer(1 - shares.sum(axis=1), 1 - shares.sum(axis=0))
    return (counts - fitted) / np.sqrt(np.where(variances > 0, variances, np.inf))


def fisher_exact(counts: Floats) -> float | None:
    """log10 p of Fisher's two-sided exact test of a 2×2 table: the tables no more probable than this one.

    None where there are too many tables to list.
    """
    rows, columns = _margins(counts)
    if min(rows.min(), columns.min()) > 4 * calibration.MOST_OUTCOMES:
        return None
    tables, logs = two_by_two_tables(rows, columns)
    own = logs[round(counts[0, 0] - tables[0, 0, 0])]
    return min(
        0.0, float(scipy.special.logsumexp(logs[logs <= own + 1e-7]) - scipy.special.logsumexp(logs)) / math.log(10)
    )


@dataclass(frozen=True)
class OddsRatio:
    value: float
    lower: float
    upper: float


def odds_ratio(counts: Floats, level: float) -> OddsRatio:
    """ad/bc of a 2×2 table with no empty margin, and its interval of coverage 1 − level.

    The interval is Woolf's. With an empty cell it is open at one end, and the other comes from counts raised by ½.
    """
    (a, b), (c, d) = counts
    value = float(a / b * d / c) if b and c else math.inf
    cells = counts + 0.5 * (not counts.all())
    centre = float((np.log(cells) * [[1, -1], [-1, 1]]).sum())
    reach = -float(scipy.special.ndtri(level / 2)) * math.sqrt((1 / cells).sum())
    lower, upper = math.exp(centre - reach), math.exp(min(centre + reach, 700))
    return OddsRatio(value, lower if value else 0.0, upper if math.isfinite(value) else math.inf)
