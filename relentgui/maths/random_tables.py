"""Tables drawn under independence, given their margins."""

import numpy as np

from relentgui.maths.arrays import Ints

_MOST_HYPERGEOMETRIC = 10**9
"""numpy draws hypergeometric variates below this population only."""

_SHUFFLE_BELOW = 4
"""Below this mean count a cell, shuffling the observations is quicker than drawing the cells."""


def with_margins(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Ints:
    """`size` tables with the margins (r,) and (c,), as (r, c, size)."""
    n, shape = int(rows.sum()), (len(rows), len(columns), size)
    if n > _SHUFFLE_BELOW * len(rows) * len(columns):
        return with_each_margins(np.repeat(rows[:, None], size, 1), np.repeat(columns[:, None], size, 1), rng)
    cells = np.tile(np.repeat(np.arange(len(columns)) * size, columns), (size, 1))
    rng.permuted(cells, axis=1, out=cells)
    cells += np.repeat(np.arange(len(rows)) * len(columns) * size, rows)
    cells += np.arange(size)[:, None]
    return np.bincount(cells.ravel(), minlength=int(np.prod(shape))).reshape(shape)


def with_each_margins(rows: Ints, columns: Ints, rng: np.random.Generator) -> Ints:
    """One table for each of k pairs of margins, (r, k) and (c, k), as (r, c, k).

    A cell is hypergeometric given those above it and to its left, so a whole antidiagonal is drawn at once.
    """
    if len(rows) > 32 + 2 * len(columns):
        return _by_halves(rows, columns, rng)
    if len(columns) > 32 + 2 * len(rows):
        return _by_halves(columns, rows, rng).swapaxes(0, 1)
    height, width = len(rows) - 1, len(columns) - 1
    tables = np.empty((height + 1, width + 1, rows.shape[1]), dtype=np.int64)
    in_row, in_column = rows.copy(), columns.copy()
    further = np.cumsum(rows[::-1], axis=0)[::-1]
    for diagonal in range(height + width - 1 if height and width else 0):
        down = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        across = diagonal - down
        further[down] -= in_column[across]
        tables[down, across] = cells = hypergeometric(in_column[across], further[down], in_row[down], rng)
        in_row[down] -= cells
        in_column[across] -= cells
    tables[:-1, -1] = in_row[:-1]
    tables[-1] = columns - tables[:-1].sum(axis=0)
    return tables


def _by_halves(rows: Ints, columns: Ints, rng: np.random.Generator) -> Ints:
    """A tall table: share the columns between its upper and lower halves, then draw both halves as one batch."""
    half, size = (len(rows) + 1) // 2, rows.shape[1]
    upper, lower = rows[:half], np.pad(rows[half:], ((0, len(rows) % 2), (0, 0)))
    shares = with_each_margins(np.stack([upper.sum(axis=0), lower.sum(axis=0)]), columns, rng)
    both = with_each_margins(np.hstack([upper, lower]), np.hstack([shares[0], shares[1]]), rng)
    return np.concatenate([both[..., :size], both[..., size:]])[: len(rows)]


def hypergeometric(good: Ints, bad: Ints, taken: Ints, rng: np.random.Generator) -> Ints:
    if max(good.max(), bad.max()) < _MOST_HYPERGEOMETRIC:
        return rng.hypergeometric(good, bad, taken)
    # Beyond numpy's range: a binomial draw of the rarest of the four kinds, scaled to the hypergeometric variance.
    total = np.maximum(good + bad, 1)
    few_good, few_taken = np.minimum(good, bad), np.minimum(taken, total - taken)
    trials, share = np.minimum(few_good, few_taken), np.maximum(few_good, few_taken) / total
    both = np.rint(trials * share + (rng.binomial(trials, share) - trials * share) * np.sqrt(1 - trials / total))
    both = np.clip(both.astype(np.int64), 0, trials)
    among_few = np.where(good <= bad, both, few_taken - both)
    drawn = np.where(taken <= total - taken, among_few, good - among_few)
    small = np.maximum(good, bad) < _MOST_HYPERGEOMETRIC
    drawn[small] = rng.hypergeometric(good[small], bad[small], taken[small])
    return drawn
