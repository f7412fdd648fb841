"""Whether columns of numbers depend on one another, by shuffling each column apart. Samples are (n, k).

`lost_df` is the number of coefficients that were fitted to a column. Residuals are as variable as that many fewer rows.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import scipy

from relentgui.maths.arrays import Floats
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import PValue, Sampling

_MOST_DRAWS = 999
_MOST_SHUFFLED_ROWS = 5_000
"""With more rows than this, chi-square is accurate even for heavy tails, and shuffling is slow."""


def _unit_columns(rows: Floats) -> Floats:
    """Columns with mean 0 and length 1. One that is constant becomes 0."""
    centred = rows - rows.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / np.where(lengths > 1e-12 * np.abs(rows).max(axis=0), lengths, np.inf)


def _normal_information(units: Floats) -> Floats:
    """−½ ln det R for each stack (…, k, n) of unit rows."""
    correlation = units @ units.swapaxes(-1, -2)
    places = np.arange(correlation.shape[-1])
    correlation[..., places, places] = 1 + 1e-14
    return np.maximum(0.0, -np.linalg.slogdet(correlation)[1] / 2)


def chance_information(count: int, size: int) -> float:
    """The bias of −½ ln det R in `count` rows of `size` normal variables, which is the same for every R."""
    digammas = scipy.special.digamma((count - 1 - np.arange(size)) / 2)
    return float((digammas[0] - digammas).sum() / 2)


def correlation_test(rows: Floats, lost_df: int, sampling: Sampling) -> PValue:
    """The p of −½ ln det R if the columns are independent: by permutation, or Bartlett's chi-square for many rows."""
    count, size = rows.shape
    units = np.ascontiguousarray(_unit_columns(rows).T)
    factor = 2 * (count - 1) - (2 * size + 5) / 3
    statistic = (1 - lost_df / count) * factor * float(_normal_information(units))
    if count > _MOST_SHUFFLED_ROWS:
        return PValue("chi-square", chi_square.log10_tail(statistic, math.comb(size, 2)))

    def draw(draws: int) -> Floats:
        shuffled = sampling.rng.permuted(np.broadcast_to(units, (draws, size, count)), axis=2)
        return factor * _normal_information(shuffled)

    return _by_permutation(statistic, draw, rows.size, sampling)


def shape_test(rows: Floats, lost_df: int, sampling: Sampling) -> PValue:
    """The p of a statistic that also sees dependence without correlation.

    It is n times the sum of squared correlations, between columns, of their ranks and of their squared centred ranks.
    """
    count, size = rows.shape
    ranks = _unit_columns(scipy.stats.rankdata(rows, axis=0))
    squares = _unit_columns(ranks**2)
    squares = _unit_columns(squares - ranks * (ranks * squares).sum(axis=0))
    features = np.stack([ranks.T, squares.T], axis=1)
    between = np.triu(np.ones((size, size)), 1).repeat(2, axis=0).repeat(2, axis=1)

    def score(stacks: Floats) -> Floats:
        flat = stacks.reshape(-1, 2 * size, count)
        return count * (np.square(flat @ flat.swapaxes(1, 2)) * between).sum(axis=(1, 2))

    statistic = (1 - lost_df / count) * float(score(features)[0])
    if count > _MOST_SHUFFLED_ROWS:
        return PValue("chi-square", chi_square.log10_tail(statistic, int(between.sum())))

    def draw(draws: int) -> Floats:
        orders = sampling.rng.permuted(np.broadcast_to(np.arange(count), (draws, size, 1, count)), axis=3)
        return score(np.take_along_axis(features[None], orders, axis=3))

    return _by_permutation(statistic, draw, 2 * rows.size, sampling)


def _by_permutation(statistic: float, draw: Callable[[int], Floats], cost: int, sampling: Sampling) -> PValue:
    return replace(sampling.run(statistic, draw, cost, _MOST_DRAWS), method="permutation")


def information_estimate(rows: Floats, lost_df: int, level: float) -> Estimate:
    """−½ ln det R of the population. Its variance is that of each row's influence, so it allows for heavy tails."""
    count, size = rows.shape
    units = _unit_columns(rows)
    plug_in = float(_normal_information(units.T))
    chance = chance_information(count - lost_df, size)
    df = count - lost_df - size
    influence = count * ((units @ np.linalg.pinv(units.T @ units) * units).sum(axis=1) - (units**2).sum(axis=1)) / 2
    variance = float(influence.var()) / df + chance / count
    half_width = float(scipy.special.stdtrit(df, 1 - level / 2)) * math.sqrt(variance)
    corrected = max(0.0, plug_in - chance)
    # A sample that understates the information understates its variance too, so the interval leans upward.
    upper = corrected + half_width * (1 + half_width / (4 * corrected + 2 * half_width))
    return Estimate(plug_in, corrected, max(0.0, corrected - half_width), upper, level)


def run_in_order(rows: Floats) -> bool:
    """Whether two or more columns plainly follow their own last row, as in a series, and none was used to sort them."""
    steps = np.diff(rows, axis=0)
    if ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)).any():
        return False
    units = _unit_columns(rows)
    lag_one = (units[1:] * units[:-1]).sum(axis=0)
    return int((np.abs(lag_one) > 3 / math.sqrt(len(rows))).sum()) >= 2
