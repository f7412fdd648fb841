"""The relative entropy that a sample shows by chance alone, when the model is true."""

from collections.abc import Callable

import numpy as np
import scipy

from relentgui.maths.arrays import Floats

_RARE = 10.0
"""Below this mean, the law of a count is summed. Above it, an expansion is right to a thousandth."""

_TERMS = 40


def expected_relative_entropy(model: Floats, n: float) -> float:
    """The mean of K(f‖g) over samples f of n cases from g. It tends to (m − 1)/2n for m categories."""
    shares, repeats = np.unique(model[(model > 0) & (model < 1)], return_counts=True)
    size = max(1, round(n))
    means = size * shares
    terms = _expansion(means, means * (1 - shares))
    is_rare = means < _RARE
    rare = shares[is_rare]
    terms[is_rare] = _summed(
        means[is_rare],
        least=np.zeros(len(rare)),
        log_first=size * np.log1p(-rare),
        ratio=lambda count: (size - count) / (count + 1) * rare / (1 - rare),
    )
    return float(terms @ repeats) / size


def expected_information(row_totals: Floats, column_totals: Floats) -> float:
    """The mean mutual information of the tables with these margins, under independence. It tends to df/2n."""
    row_sizes, row_repeats = _whole_totals(row_totals)
    column_sizes, column_repeats = _whole_totals(column_totals)
    n = max(round(float(row_totals.sum())), row_sizes[-1], column_sizes[-1], 2)
    rows = np.repeat(row_sizes, len(column_sizes))
    columns = np.tile(column_sizes, len(row_sizes))
    means = rows * columns / n
    terms = _expansion(means, means * (n - rows) * (n - columns) / (n * (n - 1.0)))
    is_rare = means < _RARE
    terms[is_rare] = _hypergeometric_terms(rows[is_rare], columns[is_rare], n)
    return float(terms @ np.outer(row_repeats, column_repeats).ravel()) / float(n)


def expected_cell_terms(row_totals: Floats, column_totals: Floats, sizes: Floats) -> Floats:
    """The mean of x ln(x/e) in each cell of many tables, given margins and totals that broadcast against each other.

    As in `expected_information`, a fractional total is rounded, and one below 1 counts as that part of a category.
    """
    whole_rows = np.maximum(np.rint(row_totals), 1.0)
    whole_columns = np.maximum(np.rint(column_totals), 1.0)
    whole_sizes = np.maximum(np.rint(sizes), 2.0)
    rows, columns, n = np.broadcast_arrays(whole_rows, whole_columns, whole_sizes)
    parts = np.minimum(row_totals, 1.0) * np.minimum(column_totals, 1.0)
    means = rows * columns / n
    terms = _expansion(means, means * (n - rows) * (n - columns) / (n * (n - 1.0)))
    is_rare = (means < _RARE) & (parts > 0)
    if is_rare.any():
        terms[is_rare] = _hypergeometric_terms(rows[is_rare], columns[is_rare], n[is_rare])
    return terms * parts


def _whole_totals(totals: Floats) -> tuple[Floats, Floats]:
    """The distinct positive totals, rounded, and how many categories each stands for."""
    positive = totals[totals > 0]
    rounded = np.maximum(np.rint(positive), 1.0)
    sizes, places = np.unique(rounded, return_inverse=True)
    return sizes, np.bincount(places, np.minimum(positive, 1.0)).astype(float)


def _hypergeometric_terms(rows: Floats, columns: Floats, n: Floats | float) -> Floats:
    least = np.maximum(rows + columns - n, 0.0)
    log_first = _log_choose(rows, least) + _log_choose(n - rows, columns - least) - _log_choose(n, columns)

    def ratio(count: Floats) -> Floats:
        return (rows - count) * (columns - count) / ((count + 1) * (n - rows - columns + count + 1))

    return _summed(rows * columns / n, least=least, log_first=log_first, ratio=ratio)


def _log_choose(size: Floats | float, chosen: Floats) -> Floats:
    logarithms: Floats = -np.log1p(size) - scipy.special.betaln(size - chosen + 1, chosen + 1)
    return logarithms


def _expansion(means: Floats, variances: Floats) -> Floats:
    """The mean of x ln(x/e), for large counts x of mean e."""
    return variances / (2 * means) * (1 + 1 / (6 * np.maximum(means, _RARE)))


def _summed(means: Floats, *, least: Floats, log_first: Floats, ratio: Callable[[Floats], Floats]) -> Floats:
    """The mean of x ln(x/e), given ln P(x = least) and the ratio P(x + 1)/P(x)."""
    probabilities = np.exp(log_first)
    log_means = np.log(means)
    total = np.zeros(len(means))
    for step in range(_TERMS):
        count = least + step
        total += probabilities * count * (np.log(np.maximum(count, 1.0)) - log_means)
        probabilities = probabilities * np.maximum(ratio(count), 0.0)
    return total
