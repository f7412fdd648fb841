"""Independence of rows and columns within each of many strata, and its permutation test.

The order of a chain and the sameness of two chains are both questions of this form.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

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
_MOST_PADDED = 2_000_000
_MOST_IN_A_STRATUM = 10**9 - 1
_BATCH_COST = 6_000_000
_FREE_COST = 15_000_000
_MOST_COST = 400_000_000


class Strata:
    """The non-empty cells, each with the dense rank of its stratum, its row and its column, and its count.

    Rows and columns are ranked over all strata, in the order of their strata.
    """

    def __init__(self, stratum: Ints, row: Ints, column: Ints, counts: Ints) -> None:
        self._stratum, self._row, self._column, self._counts = stratum, row, column, counts
        self._margins = [(stratum[representatives(p)], np.bincount(p, counts).astype(np.int64)) for p in (row, column)]
        self._sizes = np.bincount(stratum, counts)
        self._heights, self._widths = (np.bincount(owner) for owner, _ in self._margins)
        fitted = self._margins[0][1][row] * (self._margins[1][1][column] / self._sizes[stratum])
        # The fit of the empty cells goes in as one last cell, so that both add up to n.
        rest = max(0.0, float(counts.sum() - fitted.sum()))
        self.df = int((self._heights - 1) @ (self._widths - 1))
        self.g2 = deviance(np.append(counts, 0), np.append(fitted, rest)) if self.df else 0.0
        free = (self._heights > 1) & (self._widths > 1)
        cells = self._heights * self._widths
        self._dense = free & (cells * _CELL_COST < self._sizes) & (np.maximum(self._heights, self._widths) <= _WIDEST)
        self._sparse = free & ~self._dense
        self.cost = int(cells[self._dense].sum() * _CELL_COST + self._sizes[self._sparse].sum())

    @property
    def can_shuffle(self) -> bool:
        return bool(self._sizes.max() <= _MOST_IN_A_STRATUM)

    @property
    def is_sampled(self) -> bool:
        return self.can_shuffle and bool(self._sizes[self._sparse].sum() > MOST_SHUFFLED)

    def sample(self, rng: np.random.Generator) -> "Strata":
        """What is shuffled. The choice rests on the margins alone, so that a test of it keeps its level.

        Thinning parts the few observations that share a cell, so a small stratum is kept whole or not at all.
        """
        if not self.is_sampled:
            return self
        share = MOST_SHUFFLED / self._sizes[self._sparse].sum()
        kept = np.where(self._sizes > MOST_SHUFFLED / 20, share, rng.random(len(self._sizes)) < share)
        counts = rng.binomial(self._counts, np.where(self._sparse, kept, 1)[self._stratum])
        left = counts > 0
        stratum, row, column = (windows.dense_ranks(p[left], len(p)) for p in (self._stratum, self._row, self._column))
        return Strata(stratum, row, column, counts[left])

    def draw(self, count: int, rng: np.random.Generator, progress: Progress = no_progress) -> Floats:
        """2nK of `count` tables with the margins of every stratum kept. Only Σ n ln n varies among them."""
        observed = x_log_x(self._counts[(self._dense | self._sparse)[self._stratum]]).sum()
        drawn = self._by_cells(count, rng, progress) + self._by_shuffling(count, rng, progress)
        return np.maximum(0.0, self.g2 + 2 * (drawn - observed))

    def _by_cells(self, count: int, rng: np.random.Generator, progress: Progress) -> Floats:
        """Where counts are large: each cell is hypergeometric given those before it, whatever n is."""
        spreads, dense = np.zeros(count), np.flatnonzero(self._dense)
        # Strata are padded to one shape, so those of like width go together, as many as the memory allows.
        dense = dense[np.argsort(self._widths[dense])]
        step = max(1, _MOST_PADDED // (count * int(self._widths[dense].max(initial=1))))
        for span in windows.spans(len(dense), step=step):
            chosen = np.zeros_like(self._dense)
            chosen[dense[span]] = True
            spreads += self._cell_by_cell(chosen, count, rng, progress)
        return spreads

    def _cell_by_cell(self, chosen: Bools, count: int, rng: np.random.Generator, progress: Progress) -> Floats:
        rows, columns = (_padded(chosen, *margin) for margin in self._margins)
        heights, widths = self._heights[chosen], self._widths[chosen]
        spreads, left = np.zeros(count), np.repeat(columns[:, :, None], count, axis=2)
        for i, row in enumerate(rows):
            progress(0.0)
            wanted, pool = np.repeat(row[:, None], count, axis=1), left.sum(axis=0)
            for j, column in enumerate(left):
                live = np.flatnonzero((heights > i) & (widths > j))
                pool[live] -= column[live]
                cell = rng.hypergeometric(column[live], pool[live], wanted[live])
                column[live] -= cell
                wanted[live] -= cell
                spreads += x_log_x(cell).sum(axis=0)
        return spreads

    def _by_shuffling(self, count: int, rng: np.random.Generator, progress: Progress) -> Floats:
        """Where cells outnumber observations: sort the columns by random keys that stay within their stratum."""
        spreads = np.zeros(count)
        if not self._sparse.any():
            return spreads
        (_, row_totals), (owner, column_totals) = ((o[self._sparse[o]], t[self._sparse[o]]) for o, t in self._margins)
        local = np.arange(len(owner)) - np.searchsorted(owner, owner)
        bits, size = int(local.max()).bit_length(), int(row_totals.sum())
        sizes = np.where(self._sparse, self._sizes, 0).astype(np.int64)
        fine = min(62 - bits, 52) - size.bit_length()
        floors = _repeat((np.cumsum(sizes) - sizes)[owner] << fine + bits | local, column_totals)
        ranges = _repeat((sizes[owner] << fine).astype(float), column_totals)
        cell_type = np.min_scalar_type(max(len(row_totals) << bits, 1 << 16))
        rows = _repeat((np.arange(len(row_totals)) << bits).astype(cell_type), row_totals)
        for span in windows.spans(count, progress, max(1, windows.CHUNK // size)):
            keys = (rng.random((span.stop - span.start, size)) * ranges).astype(np.int64)
            keys <<= bits
            keys += floors
            keys.sort()
            cells = keys.astype(cell_type) & (1 << bits) - 1 | rows
            cells.sort()
            # There are two rows at least, so no run goes on from one draw into the next.
            ends = windows.run_ends(cells.ravel())
            firsts = np.searchsorted(ends, np.arange(len(cells)) * size, side="right")
            runs = windows.run_lengths(ends)
            spreads[span] = np.add.reduceat(runs * np.log(runs), firsts)
        return spreads


def _padded(chosen: Bools, owner: Ints, totals: Ints) -> Ints:
    """A margin of the chosen strata, as (most entries, strata)."""
    kept = chosen[owner]
    stratum = (np.cumsum(chosen) - 1)[owner[kept]]
    place = np.arange(len(stratum)) - np.searchsorted(stratum, stratum)
    padded = np.zeros((place.max() + 1, stratum[-1] + 1), dtype=np.int64)
    padded[place, stratum] = totals[kept]
    return padded


def _repeat(values: np.ndarray, counts: Ints) -> np.ndarray:
    """`np.repeat`, which holds the GIL, in pieces."""
    return np.concatenate([np.repeat(values[s], counts[s]) for s in windows.spans(len(values), step=4096)])


def permute(
    strata: Strata, level: float, rng: np.random.Generator, progress: Progress = no_progress
) -> Iterator[PValue]:
    """Ever sharper p's. The last settles the verdict at `level`, or has used all the draws allowed.

    A stratum of 10⁹ or more cannot be drawn. It gets chi-square, on the df of the rows and columns that occur.
    """
    if not strata.df:
        yield PValue("exact", 0.0)
        return
    if not strata.can_shuffle:
        yield PValue("chi-square", chi_square.log10_tail(strata.g2, strata.df))
        return
    whole, strata = strata, strata.sample(rng)
    needed = math.ceil(1 / level)
    least = min(999, _FREE_COST // strata.cost)
    most = max(2 * needed, min(9_999, _MOST_COST // strata.cost))
    null = np.empty(0)
    while True:
        goal = max(least, needed) if len(null) < max(least, needed) else most
        count = min(goal - len(null), max(20, min(len(null) + 199, _BATCH_COST // strata.cost)))
        null = np.append(null, strata.draw(count, rng, subprogress(progress, len(null) / count, goal / count)))
        found = calibration.from_draws(strata.g2, null, "permutation")
        yield found if strata is whole else replace(found, null=None)
        if len(null) >= most or (len(null) >= least and _is_settled(found, strata.g2, level)):
            return


def _is_settled(found: PValue, statistic: float, level: float) -> bool:
    """So few or so many hits would be a 1 in 100 chance if p were `level`, or no draw came anywhere near."""
    if not found.rejects(level):
        return found.hits > 0 and bool(scipy.special.bdtrc(found.hits - 1, found.draws, level) < 0.01)
    assert found.null is not None
    if found.is_bound and statistic > found.null.mean() + 10 * found.null.std():
        return True
    return bool(scipy.special.bdtr(found.hits, found.draws, level) < 0.01)
