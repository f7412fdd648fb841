"""The p of 2nK far into its tail, also in sparse tables, with no simulation.

Among thousands of pairs a p of 10⁻⁶ decides, and there the chi-square law is wrong by orders of magnitude unless every
cell is full. So each cell's deviance is given its own law: that of a Poisson count less what the margins fix, or a
chi-square if the cell is full. The cumulants are added up, each weighted by its cell's share of the degrees of freedom,
around the exact mean. Barndorff-Nielsen's saddlepoint formula then gives the tail. For full tables this is chi-square.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.surveys.stacks import CELLS, Stack, ratio

_FULL = 10.0
"""The expected count from which a cell's deviance is a chi-square."""

_MARGIN = 1.08
"""The law of a sparse table is widened by this. Without it, simulation found a p of 10⁻⁴ up to twice too often."""

_COUNTS = np.arange(48.0)
_HALVINGS = 11
_LARGEST_LOG_STRETCH = 8.0
_LEAST_P = 1e-300


def log10_p(stack: Stack) -> Floats:
    """For each table, log10 of the probability that independence with its margins gives as large a 2nK."""
    is_rare = (stack.expected < _FULL) & (stack.freedom > 0)
    has_rare = is_rare.any(axis=CELLS)
    means = np.maximum(stack.chance_g2, 1e-12)
    logs = _log10_gamma_tail(stack.g2, means, 2 * means**2 / np.maximum(stack.df, 1))
    if has_rare.any():
        logs[has_rare] = _sparse_log10_p(Stack(stack.counts[has_rare]), means[has_rare])
    return np.where(stack.df > 0, np.minimum(logs, 0.0), 0.0)


def _log10_gamma_tail(statistics: Floats, means: Floats, variances: Floats) -> Floats:
    tails = scipy.special.gammaincc(means**2 / variances, statistics * means / variances)
    return np.asarray(np.log10(np.maximum(tails, _LEAST_P)))


def _sparse_log10_p(stack: Stack, means: Floats) -> Floats:
    slopes, curved_variances = _cell_moments(stack.expected)
    fixed_slopes = _additive_part(stack, slopes)
    cell_variances = curved_variances + stack.expected * (slopes - fixed_slopes) ** 2
    variances = np.maximum((stack.freedom * cell_variances).sum(axis=CELLS), 1e-12)
    logs = _log10_gamma_tail(stack.g2, means, variances * _MARGIN**2)

    # Two moments do for the middle of the law, and for a p far below any level.
    excess = (stack.g2 - means) / _MARGIN
    spread = np.sqrt(variances)
    in_tail = (excess > spread) & (excess < 200 + 15 * spread)
    if in_tail.any():
        law = _law(stack.expected[in_tail], stack.freedom[in_tail], fixed_slopes[in_tail])
        logs[in_tail] = _saddlepoint_tail(law, excess[in_tail])

    # A smooth tail can fall below the probability of the very table that was seen.
    return np.maximum(logs, _log10_probability(stack))


def _poisson_deviances(expected: Floats) -> tuple[Floats, Floats]:
    """The deviance and the log probability of each of `_COUNTS`, for each mean: (means, counts) twice."""
    means = expected[:, None]
    log_means = np.log(means)
    deviances = 2 * (scipy.special.xlogy(_COUNTS, _COUNTS) - _COUNTS * (log_means + 1) + means)
    return deviances, _COUNTS * log_means - means - scipy.special.gammaln(_COUNTS + 1)


@functools.cache
def _moment_table() -> tuple[Floats, Floats, Floats]:
    log_means = np.linspace(-25, math.log(_FULL), 1000)
    means = np.exp(log_means)
    deviances, log_chances = _poisson_deviances(means)
    chances = np.exp(log_chances)
    deviances -= (chances * deviances).sum(axis=1, keepdims=True)
    departures = _COUNTS - means[:, None]
    slopes = (chances * deviances * departures).sum(axis=1) / means
    return log_means, slopes, (chances * (deviances - slopes[:, None] * departures) ** 2).sum(axis=1)


def _cell_moments(expected: Floats) -> tuple[Floats, Floats]:
    """The slope of a cell's deviance on its count, and the variance that the slope leaves."""
    log_means, slopes, variances = _moment_table()
    logs = np.log(np.maximum(expected, _LEAST_P))
    return np.interp(logs, log_means, slopes, right=0.0), np.interp(logs, log_means, variances, right=2.0)


def _additive_part(stack: Stack, slopes: Floats) -> Floats:
    """The sum of a row's effect and a column's that is nearest the slopes. The margins fix what it adds to 2nK."""
    of_rows = (slopes * stack.column_shares).sum(axis=3, keepdims=True)
    of_columns = (slopes * stack.row_shares).sum(axis=2, keepdims=True)
    return np.asarray(of_rows + of_columns - (of_rows * stack.row_shares).sum(axis=2, keepdims=True))


@dataclass(frozen=True, eq=False)
class _Law:
    """The law of 2nK less its mean, for several tables. Their rare cells are in one list, with their `owners`."""

    full_df: Floats
    owners: Ints
    freedom: Floats
    terms: Floats
    log_chances: Floats

    def cumulants(self, tilts: Floats) -> tuple[Floats, Floats, Floats]:
        """The cumulant generating function of each table at its tilt, which is below ½, and two derivatives."""
        logs = self.log_chances + tilts[self.owners, None] * self.terms
        peaks = logs.max(axis=1)
        masses = np.exp(logs - peaks[:, None])
        totals = masses.sum(axis=1)
        masses *= self.terms
        means = masses.sum(axis=1) / totals
        variances = (masses * self.terms).sum(axis=1) / totals - means**2
        stretch = 1 / (1 - 2 * tilts)
        return (
            self._summed(peaks + np.log(totals)) + self.full_df * (np.log(stretch) / 2 - tilts),
            self._summed(means) + self.full_df * (stretch - 1),
            self._summed(variances) + self.full_df * 2 * stretch**2,
        )

    def _summed(self, of_cells: Floats) -> Floats:
        return np.bincount(self.owners, self.freedom * of_cells, len(self.full_df)).astype(float)


def _law(expected: Floats, freedom: Floats, fixed_slopes: Floats) -> _Law:
    is_rare = (expected < _FULL) & (freedom > 0)
    terms, log_chances = _poisson_deviances(expected[is_rare])
    terms -= fixed_slopes[is_rare][:, None] * _COUNTS
    terms -= (np.exp(log_chances) * terms).sum(axis=1, keepdims=True)
    full_df = np.where(is_rare, 0.0, freedom).sum(axis=CELLS)
    return _Law(full_df, np.nonzero(is_rare)[0], freedom[is_rare], terms, log_chances)


def _saddlepoint_tail(law: _Law, excess: Floats) -> Floats:
    """log10 of the chance of so large an excess. The tilt is found by halving, on the scale of −ln(1 − 2t)."""
    step = _LARGEST_LOG_STRETCH / 2
    log_stretches = np.full(len(excess), step)
    for _ in range(_HALVINGS):
        step /= 2
        _, tilted_means, _ = law.cumulants(-np.expm1(-log_stretches) / 2)
        log_stretches += np.where(tilted_means < excess, step, -step)
    tilts = -np.expm1(-log_stretches) / 2
    generating, _, variances = law.cumulants(tilts)
    roots = np.sqrt(np.maximum(2 * (tilts * excess - generating), 1e-12))
    standardised = np.maximum(tilts * np.sqrt(np.maximum(variances, 0.0)), 1e-6)
    scores = roots + ratio(np.log(standardised / roots), roots)
    return np.asarray(scipy.special.log_ndtr(-scores) / math.log(10))


def _log10_probability(stack: Stack) -> Floats:
    """log10 of the hypergeometric probability of each table, given its margins."""

    def log_factorials(counts: Floats) -> Floats:
        return np.asarray(scipy.special.gammaln(counts + 1).sum(axis=CELLS))

    margins = log_factorials(stack.rows) + log_factorials(stack.columns)
    return (margins - log_factorials(stack.sizes) - log_factorials(stack.counts)) / math.log(10)
