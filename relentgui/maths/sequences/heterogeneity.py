"""Whether individuals differ from one another, beyond what one chain of a given order allows."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.sequences.grams import largest, ranks
from relentgui.maths.sequences.records import Records
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import PValue

_MOST_SYMBOLS = 8
_LEAST_SHARE = 0.04
"""A rarer symbol is left out, since its counts in a short record are far from normal."""


def heterogeneity_p(records: Records, order: int) -> PValue:
    """The p of a score test of one chain for all individuals.

    Each window has residuals: whether it ends in each common symbol, or in a repeat, less the mean in its context.
    Under one chain they are uncorrelated in time. So with U their sum over an individual's n windows, and V their
    covariance, Σ UᵀV⁻¹U/n is about chi-square on (individuals − 1) × rank V degrees of freedom.
    """
    table = records.grams_by_individual(order + 1)
    individual = ranks(table.grams[:, :1])
    context = ranks(table.grams[:, 1:-1])
    features = _features(table.grams[:, 1:], table.counts)
    means = _sums(features, context, table.counts) / np.bincount(context, table.counts)[:, None]
    residuals = features - means[context]
    covariance = (residuals.T * table.counts) @ residuals / table.total
    variances, directions = np.linalg.eigh(covariance)
    varies = variances > max(1e-9, variances.max(initial=0) / 20)
    scores = _sums(residuals, individual, table.counts) @ directions[:, varies] / np.sqrt(variances[varies])
    statistic = float((scores**2).sum(axis=1) @ (1 / np.bincount(individual, table.counts)))
    df = (len(scores) - 1) * int(varies.sum())
    return PValue("chi-square", chi_square.log10_tail(statistic, df) if df else 0.0)


def _features(grams: Ints, counts: Ints) -> Floats:
    last = grams[:, -1]
    shares = np.bincount(last, counts) / counts.sum()
    common = largest(shares, _MOST_SYMBOLS)
    columns = [last == symbol for symbol in common if shares[symbol] >= min(_LEAST_SHARE, shares.max())]
    if grams.shape[1] > 1:
        columns.append(last == grams[:, -2])
    return np.column_stack(columns).astype(float)


def _sums(values: Floats, place: Ints, counts: Ints) -> Floats:
    return np.column_stack([np.bincount(place, column * counts) for column in values.T])
