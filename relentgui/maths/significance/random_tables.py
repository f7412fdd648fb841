"""Tables drawn under independence, given their margins."""

from functools import partial

import numpy as np
import scipy

from relentgui.maths.arrays import Ints

_MOST_HYPERGEOMETRIC = 10**9
"""numpy draws hypergeometric variates below this population only."""

_SHUFFLE_BELOW = 8
"""Below this many observations a free cell, shuffling the observations is quicker than drawing the cells."""

_FEW, _MOST_PATEFIELD = 150, 50_000
"""The n between which Patefield's algorithm is worth its import of scipy.stats, and its table of log factorials."""

_AT_ONCE = 16_000
"""So many keys stay in the processor's cache, and a few times as many cells do not hold the GIL for long."""


def with_margins(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Ints:
    """`size` tables with the positive margins (r,) and (c,), as (r, c, size)."""
    n, free = int(rows.sum()), (len(rows) - 1) * (len(columns) - 1)
    if n <= _SHUFFLE_BELOW * free or (n <= _FEW and n <= 2 * _SHUFFLE_BELOW * free):
        return _by_shuffling(rows, columns, size, rng).transpose(1, 2, 0)
    if _FEW < n <= _MOST_PATEFIELD:
        draw, batch = partial(scipy.stats.random_table.rvs, rows, columns, method="patefield"), 1 + 8 * _AT_ONCE // free
        tables = [draw(size=min(batch, size - done), random_state=rng) for done in range(0, size, batch)]
        return np.concatenate(tables).transpose(1, 2, 0)
    return with_each_margins(np.repeat(rows[:, None], size, 1), np.repeat(columns[:, None], size, 1), rng)


def _by_shuffling(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Ints:
    """(size, r, c). Sorting random keys, whose low bits hold the column, is quicker than `rng.permuted`.

    Equal keys would sort by column, so a shuffle with such a tie between two rows is thrown away.
    """
    n, cells, bits = int(rows.sum()), len(rows) * len(columns), len(columns).bit_length()
    kind = np.dtype(np.uint32 if n * len(rows) << bits < 2**28 else np.uint64)
    low, ends, batch = kind.type(2**bits - 1), np.cumsum(rows)[:-1], min(size, 1 + _AT_ONCE // n)
    bytewise = len(columns) <= kind.itemsize and rows.max() < 256 and np.little_endian
    labels = np.repeat(np.arange(len(columns), dtype=kind), columns)
    starts = np.repeat(np.arange(len(rows)) * len(columns), rows) + cells * np.arange(batch)[:, None]
    tables, done = np.empty((size + batch, cells), dtype=np.int64), 0
    while done < size:
        keys = rng.bit_generator.random_raw(batch * n * kind.itemsize // 8 + 1).view(kind)[: batch * n].reshape(-1, n)
        keys &= ~low
        keys |= labels
        keys.sort()
        untied = ((keys[:, ends - 1] ^ keys[:, ends]) > low).all(axis=1)
        keys &= low
        if bytewise:
            # Each column is counted in a byte of its own, so one sum gives a whole row.
            keys <<= 3
            sums = np.add.reduceat(np.left_shift(kind.type(1), keys), np.append(0, ends), axis=1, dtype=kind)
            kept = sums.view(np.uint8).reshape(batch, len(rows), -1)[untied, :, : len(columns)].reshape(-1, cells)
        else:
            places = np.add(starts, keys, dtype=np.int64, casting="unsafe")
            kept = np.bincount(places.ravel(), minlength=batch * cells).reshape(batch, cells)[untied]
        tables[done : done + len(kept)] = kept
        done += len(kept)
    return tables[:size].reshape(size, len(rows), len(columns))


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
