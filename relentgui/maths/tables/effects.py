"""The strength of the relation in a two-way table, with intervals. A level of None asks for no interval."""

import math

import numpy as np
import scipy

from relentgui.maths.information.estimates import Estimate
from relentgui.maths.tables import independence
from relentgui.maths.tables.differences import difference_intervals
from relentgui.maths.tables.sample import Effect, Sample

_LARGEST_NONCENTRAL = 1e5
"""Beyond this statistic the noncentral chi-square law is normal, and slow to invert."""


def risk_difference(sample: Sample, level: float | None) -> Effect:
    """The first column's share of the first row of a 2×2 table, less its share of the second."""
    first, second = sample.counts[:, 0] / sample.counts.sum(axis=1)
    if level is None:
        return Effect(float(first - second))
    lower, upper = difference_intervals(sample, np.array([0]), np.array([1]), np.array([0]), level)
    return Effect(float(first - second), (float(lower[0]), float(upper[0])))


def odds_ratio(sample: Sample, level: float | None) -> Effect:
    """ad/bc of a 2×2 table with no empty margin. Its interval is Woolf's, or is linearised in a survey."""
    if level is None:
        return Effect(independence.odds_ratio(sample.counts, 0.05).value)
    woolf = independence.odds_ratio(sample.counts, level)
    if sample.design is None:
        return Effect(woolf.value, (woolf.lower, woolf.upper))
    if not sample.counts.all():
        return Effect(woolf.value)
    error = sample.error(np.array([[1, -1], [-1, 1]]) / sample.shares)
    return Effect(woolf.value, sample.wald(math.log(woolf.value), error, level).exponential().interval)


def cramers_v(sample: Sample, level: float | None, *, design_effect: float = 1.0, may_be_zero: bool = True) -> Effect:
    """Cramér's V. Its interval spans the noncentral chi-square one, right for a weak relation, and Wald's."""
    value = independence.cramers_v(sample.counts)
    if level is None:
        return Effect(value)
    shares = sample.shares
    height, width = shares.shape
    df = (height - 1) * (width - 1)
    most = min(height, width) - 1
    size = sample.n / max(1.0, design_effect)
    statistic = size * most * value**2
    ends = [value]
    if statistic < _LARGEST_NONCENTRAL:
        ends += [math.sqrt(_noncentrality(statistic, df, tail) / size / most) for tail in (level / 2, 1 - level / 2)]
    if statistic > df:
        ratios = shares / independence.fit(shares)
        terms = shares * ratios
        of_rows = terms.sum(axis=1) / shares.sum(axis=1)
        of_columns = terms.sum(axis=0) / shares.sum(axis=0)
        error = sample.error(2 * ratios - of_rows[:, None] - of_columns) / (2 * most * value)
        centre = math.sqrt((statistic - df) / size / most)
        reach = sample.quantile(level) * error
        ends += [centre - reach, centre + reach]
    return Effect(value, (0.0 if may_be_zero else max(0.0, min(ends)), min(1.0, max(ends))))


def _noncentrality(statistic: float, df: int, probability: float) -> float:
    """The noncentrality under which a chi-square is at most the statistic with this probability, or 0."""
    if scipy.special.chdtr(df, statistic) <= probability:
        return 0.0
    return float(scipy.special.chndtrinc(statistic, df, probability))


def uncertainty_coefficient(information: float, entropy: float, estimate: Estimate | None) -> Effect:
    """Theil's U: the mutual information as a share of one variable's entropy, and its interval likewise."""
    if entropy <= 0:
        return Effect(0.0)
    value = min(1.0, information / entropy)
    if estimate is None:
        return Effect(value)
    return Effect(value, (min(value, estimate.lower / entropy), min(1.0, max(value, estimate.upper / entropy))))
