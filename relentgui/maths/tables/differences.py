"""Which cells of a two-way table, and which pairs of its rows, differ by more than chance."""

from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.significance.holm import holm
from relentgui.maths.tables import independence
from relentgui.maths.tables.sample import Sample

_LEAST_EXPECTED_FOR_NORMAL = 50
_LONGEST_SUPPORT = 250
"""Above this, a count whose mean is under 50 has a probability below 10⁻⁸⁰."""


@dataclass(frozen=True)
class Contrast:
    """Two rows, compared on their shares of one column."""

    group: int
    other: int
    outcome: int

    def cells(self, shape: tuple[int, ...]) -> Ints:
        """For each cell, its flat place in the 2×2 table of the two rows by this column and the rest, or −1."""
        places = np.full(shape[:2], -1)
        is_rest = np.arange(shape[1]) != self.outcome
        places[self.group] = np.where(is_rest, 1, 0)
        places[self.other] = np.where(is_rest, 3, 2)
        return places


def leading_contrast(counts: Floats) -> Contrast:
    """The cell furthest above independence, against the one furthest below it in its column. Ties go to the first."""
    residuals = independence.adjusted_residuals(counts / counts.sum()).round(10)
    outcome = int(residuals.max(axis=0).argmax()) if counts.shape[1] > 2 else 0
    group = int(residuals[:, outcome].argmax())
    residuals[group] = np.inf
    return Contrast(group, int(residuals[:, outcome].argmin()), outcome)


def two_by_two_p(corner: Floats, row: Floats, column: Floats, n: Floats) -> Floats:
    """The p of each 2×2 table, given one cell, the totals of its row and column, and n. All have one shape.

    It is twice the smaller hypergeometric tail, of the counts rounded. Where every cell expects 50, that is normal.
    """
    cells = np.rint([corner, row - corner, column - corner, n - row - column + corner]).clip(0).reshape(2, 2, -1)
    rows = cells.sum(axis=1)
    columns = cells.sum(axis=0)
    total = np.maximum(rows.sum(axis=0), 2)
    seen = cells[rows.argmin(axis=0), columns.argmin(axis=0), np.arange(len(total))]
    few_rows = rows.min(axis=0)
    few_columns = columns.min(axis=0)
    expected = few_rows * few_columns / total
    variance = expected * (1 - few_rows / total) * (total - few_columns) / (total - 1)
    excess = np.maximum(np.abs(seen - expected) - 0.5, 0)
    tails = scipy.special.ndtr(-excess / np.sqrt(np.maximum(variance, 1e-12)))
    small = expected < _LEAST_EXPECTED_FOR_NORMAL
    tails[small] = _smaller_tail(seen[small], few_rows[small], few_columns[small], total[small])
    p_values: Floats = np.minimum(2 * tails, 1.0).reshape(corner.shape)
    return p_values


def _smaller_tail(seen: Floats, row: Floats, column: Floats, n: Floats) -> Floats:
    """The hypergeometric tail, where neither total is above n/2, so that the count starts from 0."""
    x = np.arange(_LONGEST_SUPPORT + 1.0)[:, None]
    ratios = np.maximum(row - x, 0) * np.maximum(column - x, 0) / ((x + 1) * (n - row - column + x + 1))
    masses = np.cumprod(np.vstack([np.ones(len(n)), ratios[:-1]]), axis=0)
    seen = np.minimum(seen, _LONGEST_SUPPORT)
    below = np.where(x <= seen, masses, 0).sum(axis=0)
    above = np.where(x >= seen, masses, 0).sum(axis=0)
    tails: Floats = np.minimum(below, above) / masses.sum(axis=0)
    return tails


def cell_p_values(sample: Sample) -> Floats:
    """Holm's adjusted p that each cell is as under independence. Two rows, or two columns, mirror each other.

    In a survey each p is the larger of the design's own and that of the effective counts.
    """
    counts = sample.effective_counts
    rows, columns = np.meshgrid(counts.sum(axis=1), counts.sum(axis=0), indexing="ij")
    p_values = two_by_two_p(counts, rows, columns, np.full(counts.shape, counts.sum()))
    height, width = counts.shape
    if sample.design is not None:
        shares = sample.shares
        of_rows = np.eye(height) - shares.sum(axis=1)[:, None]
        of_columns = np.eye(width) - shares.sum(axis=0)[:, None]
        errors = sample.errors(np.kron(of_rows, of_columns))
        excess = (shares - independence.fit(shares)).ravel()
        p_values = np.maximum(p_values, sample.p_values(excess, errors).reshape(counts.shape))
    distinct = p_values[: height if height > 2 else 1, : width if width > 2 else 1]
    return np.array(np.broadcast_to(holm(distinct), counts.shape))


@dataclass(frozen=True, eq=False)
class GroupPairs:
    """Every two rows, compared on each column: an entry a comparison, the clearest first, the higher group first.

    The intervals of the difference hold all together, by Bonferroni's rule. `p_values` are Holm's.
    """

    group: Ints
    other: Ints
    outcome: Ints
    share: Floats
    other_share: Floats
    lower: Floats
    upper: Floats
    p_values: Floats

    @property
    def difference(self) -> Floats:
        """The group's share less the other's."""
        return self.share - self.other_share


def pair_count(shape: tuple[int, ...]) -> int:
    """How many comparisons `group_pairs` makes. The second of two columns mirrors the first."""
    return shape[0] * (shape[0] - 1) // 2 * (shape[1] if shape[1] > 2 else 1)


def group_pairs(sample: Sample, level: float) -> GroupPairs:
    """Compare every two rows of a table that has no empty row."""
    counts = sample.effective_counts
    height, width = counts.shape
    totals = counts.sum(axis=1)
    profiles = counts / totals[:, None]
    outcomes = width if width > 2 else 1
    first, second = np.repeat(np.triu_indices(height, 1), outcomes, axis=1)
    outcome = np.tile(np.arange(outcomes), len(first) // outcomes)
    is_higher = profiles[first, outcome] >= profiles[second, outcome]
    group = np.where(is_higher, first, second)
    other = np.where(is_higher, second, first)
    corner = counts[group, outcome]
    p_values = two_by_two_p(corner, totals[group], corner + counts[other, outcome], totals[group] + totals[other])
    share = profiles[group, outcome]
    other_share = profiles[other, outcome]
    if sample.design is not None:
        errors = _difference_errors(sample, group, other, outcome)
        p_values = np.maximum(p_values, sample.p_values(share - other_share, errors))
    lower, upper = difference_intervals(sample, group, other, outcome, level / len(group))
    order = np.argsort(p_values, kind="stable")
    return GroupPairs(
        group=group[order],
        other=other[order],
        outcome=outcome[order],
        share=share[order],
        other_share=other_share[order],
        lower=lower[order],
        upper=upper[order],
        p_values=holm(p_values)[order],
    )


def _difference_errors(sample: Sample, group: Ints, other: Ints, outcome: Ints) -> Floats:
    totals = sample.shares.sum(axis=1)
    gradients = np.zeros((len(group), *sample.counts.shape))
    indicators = np.eye(sample.counts.shape[1])[outcome]
    for rows, sign in ((group, 1), (other, -1)):
        share = sample.shares[rows, outcome] / totals[rows]
        gradients[np.arange(len(group)), rows] = sign * (indicators - share[:, None]) / totals[rows, None]
    return sample.errors(gradients)


def difference_intervals(
    sample: Sample, group: Ints, other: Ints, outcome: Ints, level: float
) -> tuple[Floats, Floats]:
    """Newcombe's interval for each difference of two rows' shares. A survey's sizes are cut by its design effect."""
    totals = sample.counts.sum(axis=1)
    share = sample.counts[group, outcome] / totals[group]
    other_share = sample.counts[other, outcome] / totals[other]
    effect = np.ones(len(group))
    if sample.design is not None:
        if_simple = share * (1 - share) / totals[group] + other_share * (1 - other_share) / totals[other]
        effect *= sample.n / sample.design.kish_size
        np.divide(_difference_errors(sample, group, other, outcome) ** 2, if_simple, out=effect, where=if_simple > 0)
        effect = np.maximum(effect, 1.0)
    quantile = sample.quantile(level)
    low, high = _wilson(share, totals[group] / effect, quantile)
    other_low, other_high = _wilson(other_share, totals[other] / effect, quantile)
    difference = share - other_share
    lower = difference - np.hypot(share - low, other_high - other_share)
    return lower, difference + np.hypot(high - share, other_share - other_low)


def _wilson(share: Floats, size: Floats, quantile: float) -> tuple[Floats, Floats]:
    weight = quantile**2 / (size + quantile**2)
    centre = share + weight * (0.5 - share)
    reach = np.sqrt(weight * (1 - weight) * share * (1 - share) + weight**2 / 4)
    return centre - reach, centre + reach
