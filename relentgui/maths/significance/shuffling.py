"""Independence of rows and columns within each of many strata, and its permutation test.

The order of a chain and the sameness of two chains are both questions of this form.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import deviance, x_log_x
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.grams import representatives
from relentgui.maths.significance import calibration, chi_square
from relentgui.maths.significance.calibration import PValue

MOST_SHUFFLED = 5_000_000
"""Where sparse strata hold more observations than this, a random part of them is tested."""

_CELL_COST = 6
"""Drawing one cell of a table takes about as long as shuffling this many observations."""

_WIDEST = 128
"""The most rows or columns of a stratum that is drawn cell by cell."""

_MOST_PADDED = 2_000_000
_MOST_IN_A_STRATUM = 10**9 - 1

# Costs, in observations shuffled: between two p's, before a test may stop, and in all.
_BATCH_COST = 6_000_000
_FREE_COST = 15_000_000
_MOST_COST = 400_000_000

_SMALL_COST = 200_000
"""The cost of the part of a large test that is tried first."""


class Shuffler(Protocol):
    """A statistic `g2` of so many `windows`, and a way to draw it under the null hypothesis, each draw at a `cost`."""

    g2: float
    cost: int
    windows: int
    can_vary: bool

    @property
    def is_sampled(self) -> bool:
        """Whether only a random part of the observations is shuffled."""

    def sample(self, rng: np.random.Generator) -> "Shuffler":
        """The part that is shuffled."""

    def small_part(self, rng: np.random.Generator) -> "Shuffler | None":
        """A part that is quick to shuffle, or None if the whole is."""

    def draw(self, count: int, rng: np.random.Generator, progress: Progress = no_progress) -> Floats:
        """The statistic of `count` shuffles."""


@dataclass(frozen=True, eq=False)
class _Margin:
    """The rows, or the columns, of all strata: the stratum of each, and its total."""

    stratum: Ints
    totals: Ints

    @classmethod
    def of(cls, stratum: Ints, rank: Ints, counts: Ints) -> "_Margin":
        return cls(stratum[representatives(rank)], np.bincount(rank, counts).astype(np.int64))

    def within(self, chosen: Bools) -> "_Margin":
        """The part that lies in the chosen strata."""
        kept = chosen[self.stratum]
        return _Margin(self.stratum[kept], self.totals[kept])

    def positions(self) -> Ints:
        """The position of each entry within its stratum."""
        return np.arange(len(self.stratum)) - np.searchsorted(self.stratum, self.stratum)

    def padded(self, chosen: Bools) -> Ints:
        """The totals of the chosen strata, padded with 0 to (most entries, strata)."""
        part = self.within(chosen)
        stratum = (np.cumsum(chosen) - 1)[part.stratum]
        positions = part.positions()
        padded = np.zeros((positions.max() + 1, stratum[-1] + 1), dtype=np.int64)
        padded[positions, stratum] = part.totals
        return padded


class Strata:
    """The non-empty cells, each with the dense rank of its stratum, its row and its column, and its count.

    Rows and columns are ranked over all strata, in the order of their strata.
    """

    def __init__(self, stratum: Ints, row: Ints, column: Ints, counts: Ints) -> None:
        self._stratum = stratum
        self._row = row
        self._column = column
        self._counts = counts
        self._rows = _Margin.of(stratum, row, counts)
        self._columns = _Margin.of(stratum, column, counts)
        self._sizes = np.bincount(stratum, counts)
        self._heights = np.bincount(self._rows.stratum)
        self._widths = np.bincount(self._columns.stratum)

        fitted = self._rows.totals[row] * (self._columns.totals[column] / self._sizes[stratum])
        # The fit of the empty cells goes in as one last cell, so that both add up to n.
        fitted_to_empty = max(0.0, float(counts.sum() - fitted.sum()))
        self.df = int((self._heights - 1) @ (self._widths - 1))
        self.windows = int(counts.sum())
        self.can_vary = self.df > 0
        self.g2 = deviance(np.append(counts, 0), np.append(fitted, fitted_to_empty)) if self.df else 0.0

        can_vary = (self._heights > 1) & (self._widths > 1)
        is_narrow = np.maximum(self._heights, self._widths) <= _WIDEST
        cells = self._heights * self._widths
        self._dense = can_vary & is_narrow & (cells * _CELL_COST < self._sizes)
        self._sparse = can_vary & ~self._dense
        self.cost = int(cells[self._dense].sum() * _CELL_COST + self._sizes[self._sparse].sum())

    @property
    def can_shuffle(self) -> bool:
        """Whether every stratum is small enough for numpy's hypergeometric draws."""
        return bool(self._sizes.max() <= _MOST_IN_A_STRATUM)

    @property
    def is_sampled(self) -> bool:
        """Whether only a random part of the observations is shuffled."""
        return self.can_shuffle and bool(self._sizes[self._sparse].sum() > MOST_SHUFFLED)

    def sample(self, rng: np.random.Generator) -> "Strata":
        """The part that is shuffled. The choice rests on the margins alone, so that a test of it keeps its level.

        Thinning parts the few observations that share a cell, so a small stratum is kept whole or not at all.
        """
        if not self.is_sampled:
            return self
        share = MOST_SHUFFLED / self._sizes[self._sparse].sum()
        kept = np.where(self._sizes > MOST_SHUFFLED / 20, share, rng.random(len(self._sizes)) < share)
        return self._thinned(np.where(self._sparse, kept, 1), rng)

    def small_part(self, rng: np.random.Generator) -> "Strata | None":
        """A part that is quick to shuffle, chosen by the margins alone, or None if the whole is quick."""
        share = _SMALL_COST / max(1, self.cost)
        is_large = self._sparse & (self._sizes > _SMALL_COST / 20)
        if share > 0.25 or not self.can_shuffle:
            return None
        kept = np.where(is_large, share, rng.random(len(self._sizes)) < share)
        part = self._thinned(kept, rng) if kept.any() else None
        return part if part and part.can_vary else None

    def _thinned(self, kept: Floats, rng: np.random.Generator) -> "Strata":
        """Each observation stays with the probability that its stratum has in `kept`."""
        counts = rng.binomial(self._counts, kept[self._stratum])
        occupied = counts > 0

        def reranked(ranks: Ints) -> Ints:
            return windows.dense_ranks(ranks[occupied], len(ranks))

        return Strata(reranked(self._stratum), reranked(self._row), reranked(self._column), counts[occupied])

    def draw(self, count: int, rng: np.random.Generator, progress: Progress = no_progress) -> Floats:
        """2nK of `count` tables with the margins of every stratum kept. Only Σ n ln n varies among them."""
        observed = x_log_x(self._counts[(self._dense | self._sparse)[self._stratum]]).sum()
        drawn = self._by_cells(count, rng, progress) + self._by_shuffling(count, rng, progress)
        return np.maximum(0.0, self.g2 + 2 * (drawn - observed))

    def _by_cells(self, count: int, rng: np.random.Generator, progress: Progress) -> Floats:
        """Where counts are large: each cell is hypergeometric given those before it, whatever n is."""
        sums_x_log_x = np.zeros(count)
        dense = np.flatnonzero(self._dense)
        # Strata are padded to one shape, so those of like width go together, as many as the memory allows.
        dense = dense[np.argsort(self._widths[dense])]
        step = max(1, _MOST_PADDED // (count * int(self._widths[dense].max(initial=1))))
        for span in windows.spans(len(dense), step=step):
            chosen = np.zeros_like(self._dense)
            chosen[dense[span]] = True
            sums_x_log_x += self._cell_by_cell(chosen, count, rng, progress)
        return sums_x_log_x

    def _cell_by_cell(self, chosen: Bools, count: int, rng: np.random.Generator, progress: Progress) -> Floats:
        heights = self._heights[chosen]
        widths = self._widths[chosen]
        sums_x_log_x = np.zeros(count)
        left_in_columns = np.repeat(self._columns.padded(chosen)[:, :, None], count, axis=2)
        for row, row_totals in enumerate(self._rows.padded(chosen)):
            progress(0.0)
            left_in_row = np.repeat(row_totals[:, None], count, axis=1)
            left_to_the_right = left_in_columns.sum(axis=0)
            for column, left_in_column in enumerate(left_in_columns):
                active = np.flatnonzero((heights > row) & (widths > column))
                left_to_the_right[active] -= left_in_column[active]
                cell = rng.hypergeometric(left_in_column[active], left_to_the_right[active], left_in_row[active])
                left_in_column[active] -= cell
                left_in_row[active] -= cell
                sums_x_log_x += x_log_x(cell).sum(axis=0)
        return sums_x_log_x

    def _by_shuffling(self, count: int, rng: np.random.Generator, progress: Progress) -> Floats:
        """Where cells outnumber observations: sort the columns by random keys that stay within their stratum."""
        sums_x_log_x = np.zeros(count)
        if not self._sparse.any():
            return sums_x_log_x
        row_totals = self._rows.within(self._sparse).totals
        columns = self._columns.within(self._sparse)
        positions = columns.positions()
        size = int(row_totals.sum())
        sizes = np.where(self._sparse, self._sizes, 0).astype(np.int64)
        starts = np.cumsum(sizes) - sizes
        # From its high bits down, a key holds a random place in its stratum, bits that break ties, and its column.
        bits = int(positions.max()).bit_length()
        tie_bits = min(62 - bits, 52) - size.bit_length()
        floors = _repeat((starts[columns.stratum] << (tie_bits + bits)) | positions, columns.totals)
        ranges = _repeat((sizes[columns.stratum] << tie_bits).astype(float), columns.totals)
        cell_type = np.min_scalar_type(max(len(row_totals) << bits, 1 << 16))
        rows = _repeat((np.arange(len(row_totals)) << bits).astype(cell_type), row_totals)
        column_mask = (1 << bits) - 1
        for span in windows.spans(count, progress, max(1, windows.CHUNK // size)):
            keys = (rng.random((span.stop - span.start, size)) * ranges).astype(np.int64)
            keys <<= bits
            keys += floors
            keys.sort()
            cells = (keys.astype(cell_type) & column_mask) | rows
            cells.sort()
            # There are two rows at least, so no run goes on from one draw into the next.
            ends = windows.run_ends(cells.ravel())
            firsts = np.searchsorted(ends, np.arange(len(cells)) * size, side="right")
            runs = windows.run_lengths(ends)
            sums_x_log_x[span] = np.add.reduceat(runs * np.log(runs), firsts)
        return sums_x_log_x


def _repeat(values: np.ndarray, counts: Ints) -> np.ndarray:
    """`np.repeat`, which holds the GIL, in pieces."""
    return np.concatenate([np.repeat(values[span], counts[span]) for span in windows.spans(len(values), step=4096)])


def permute(
    strata: Shuffler, level: float, rng: np.random.Generator, progress: Progress = no_progress
) -> Iterator[PValue]:
    """Permutation p's from ever more draws. The last settles the verdict at `level`, or has used all the draws allowed.

    A stratum of 10⁹ or more cannot be drawn. It gets chi-square, on the df of the rows and columns that occur.
    """
    if not strata.can_vary:
        yield PValue("exact", 0.0)
        return
    if isinstance(strata, Strata) and not strata.can_shuffle:
        yield PValue("chi-square", chi_square.log10_tail(strata.g2, strata.df))
        return
    enough_to_reject = math.ceil(1 / level)
    if part := strata.small_part(rng):
        p_value = calibration.from_draws(part.g2, part.draw(enough_to_reject, rng, progress), "permutation")
        if _is_far_beyond(p_value, part.g2):
            yield replace(p_value, null=None)
            return
    shuffled = strata.sample(rng)
    least = min(999, _FREE_COST // shuffled.cost)
    most = max(2 * enough_to_reject, min(9_999, _MOST_COST // shuffled.cost))
    first_goal = max(least, enough_to_reject)
    null = np.empty(0)
    while True:
        goal = first_goal if len(null) < first_goal else most
        batch = max(20, min(len(null) + 199, _BATCH_COST // shuffled.cost))
        count = min(goal - len(null), batch)
        null = np.append(null, shuffled.draw(count, rng, subprogress(progress, len(null) / count, goal / count)))
        p_value = calibration.from_draws(shuffled.g2, null, "permutation")
        # The draws of a sample are not on the scale of the whole statistic, so they are not passed on.
        yield p_value if shuffled is strata else replace(p_value, null=None)
        if len(null) >= most or (len(null) >= least and _is_settled(p_value, shuffled.g2, level)):
            return


def _is_settled(p_value: PValue, statistic: float, level: float) -> bool:
    """So few or so many hits would be a 1 in 100 chance if p were `level`, or no draw came anywhere near."""
    if not p_value.rejects(level):
        return p_value.hits > 0 and bool(scipy.special.bdtrc(p_value.hits - 1, p_value.draws, level) < 0.01)
    return _is_far_beyond(p_value, statistic) or bool(scipy.special.bdtr(p_value.hits, p_value.draws, level) < 0.01)


def _is_far_beyond(p_value: PValue, statistic: float) -> bool:
    assert p_value.null is not None
    return p_value.is_bound and bool(statistic > p_value.null.mean() + 10 * p_value.null.std())
