"""Tables drawn under independence, given their margins."""

import numpy as np
import scipy

from relentgui.maths.arrays import Ints

_MOST_HYPERGEOMETRIC = 10**9
"""numpy draws hypergeometric variates below this population only."""

_SHUFFLE_BELOW = 8
"""Below this many observations a free cell, shuffling the observations is quicker than drawing the cells."""

_LEAST_PATEFIELD = 150
_MOST_PATEFIELD = 50_000
"""The n between which Patefield's algorithm is worth its import of scipy.stats, and its table of log factorials."""

_AT_ONCE = 16_000
"""So many keys stay in the processor's cache, and a few times as many cells do not hold the GIL for long."""


def with_margins(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Ints:
    """`size` tables with the positive margins (r,) and (c,), as (r, c, size), by the quickest of three samplers."""
    n = int(rows.sum())
    free_cells = (len(rows) - 1) * (len(columns) - 1)
    most_shuffled = _SHUFFLE_BELOW * free_cells
    if n <= most_shuffled or n <= min(_LEAST_PATEFIELD, 2 * most_shuffled):
        return _by_shuffling(rows, columns, size, rng).transpose(1, 2, 0)
    if _LEAST_PATEFIELD < n <= _MOST_PATEFIELD:
        batch = 1 + 8 * _AT_ONCE // free_cells
        sampler = scipy.stats.random_table
        tables = [
            sampler.rvs(rows, columns, method="patefield", size=min(batch, size - done), random_state=rng)
            for done in range(0, size, batch)
        ]
        return np.concatenate(tables).transpose(1, 2, 0)
    return with_each_margins(np.repeat(rows[:, None], size, axis=1), np.repeat(columns[:, None], size, axis=1), rng)


def _by_shuffling(rows: Ints, columns: Ints, size: int, rng: np.random.Generator) -> Ints:
    """Tables (size, r, c). Sorting random keys, whose low bits hold the column, is quicker than `rng.permuted`.

    Equal keys would sort by column, so a shuffle with such a tie between two rows is thrown away.
    """
    n = int(rows.sum())
    height = len(rows)
    width = len(columns)
    cells = height * width
    column_bits = width.bit_length()
    key_type = np.dtype(np.uint32 if (n * height) << column_bits < 2**28 else np.uint64)
    column_mask = key_type.type(2**column_bits - 1)
    row_ends = np.cumsum(rows)[:-1]
    batch = min(size, 1 + _AT_ONCE // n)
    counts_fit_bytes = width <= key_type.itemsize and rows.max() < 256 and np.little_endian
    column_labels = np.repeat(np.arange(width, dtype=key_type), columns)
    row_offsets = np.repeat(np.arange(height) * width, rows) + cells * np.arange(batch)[:, None]
    tables = np.empty((size + batch, cells), dtype=np.int64)
    done = 0
    while done < size:
        random_words = rng.bit_generator.random_raw(batch * n * key_type.itemsize // 8 + 1)
        keys = random_words.view(key_type)[: batch * n].reshape(-1, n)
        keys &= ~column_mask
        keys |= column_labels
        keys.sort()
        untied = ((keys[:, row_ends - 1] ^ keys[:, row_ends]) > column_mask).all(axis=1)
        keys &= column_mask
        if counts_fit_bytes:
            # Each column is counted in a byte of its own, so one sum gives a whole row.
            keys <<= 3
            ones = np.left_shift(key_type.type(1), keys)
            sums = np.add.reduceat(ones, np.append(0, row_ends), axis=1, dtype=key_type)
            kept = sums.view(np.uint8).reshape(batch, height, -1)[untied, :, :width].reshape(-1, cells)
        else:
            indices = np.add(row_offsets, keys, dtype=np.int64, casting="unsafe")
            kept = np.bincount(indices.ravel(), minlength=batch * cells).reshape(batch, cells)[untied]
        tables[done : done + len(kept)] = kept
        done += len(kept)
    return tables[:size].reshape(size, height, width)


def with_each_margins(rows: Ints, columns: Ints, rng: np.random.Generator) -> Ints:
    """One table for each of k pairs of margins, (r, k) and (c, k), as (r, c, k).

    A cell is hypergeometric given those above it and to its left, so a whole antidiagonal is drawn at once.
    """
    if len(rows) > 32 + 2 * len(columns):
        return _by_halves(rows, columns, rng)
    if len(columns) > 32 + 2 * len(rows):
        return _by_halves(columns, rows, rng).swapaxes(0, 1)
    # The last row and the last column are not drawn, since the margins fix them.
    height = len(rows) - 1
    width = len(columns) - 1
    tables = np.empty((height + 1, width + 1, rows.shape[1]), dtype=np.int64)
    left_in_row = rows.copy()
    left_in_column = columns.copy()
    left_to_the_right = np.cumsum(rows[::-1], axis=0)[::-1]
    diagonals = height + width - 1 if height and width else 0
    for diagonal in range(diagonals):
        down = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        across = diagonal - down
        left_to_the_right[down] -= left_in_column[across]
        cells = hypergeometric(left_in_column[across], left_to_the_right[down], left_in_row[down], rng)
        tables[down, across] = cells
        left_in_row[down] -= cells
        left_in_column[across] -= cells
    tables[:-1, -1] = left_in_row[:-1]
    tables[-1] = columns - tables[:-1].sum(axis=0)
    return tables


def _by_halves(rows: Ints, columns: Ints, rng: np.random.Generator) -> Ints:
    """A tall table: share the columns between its upper and lower halves, then draw both halves as one batch."""
    half = (len(rows) + 1) // 2
    size = rows.shape[1]
    upper = rows[:half]
    lower = np.pad(rows[half:], ((0, len(rows) % 2), (0, 0)))
    shares = with_each_margins(np.stack([upper.sum(axis=0), lower.sum(axis=0)]), columns, rng)
    both = with_each_margins(np.hstack([upper, lower]), np.hstack([shares[0], shares[1]]), rng)
    return np.concatenate([both[..., :size], both[..., size:]])[: len(rows)]


def hypergeometric(good: Ints, bad: Ints, taken: Ints, rng: np.random.Generator) -> Ints:
    """How many good items are among those `taken` without replacement, for populations of any size."""
    if max(good.max(), bad.max()) < _MOST_HYPERGEOMETRIC:
        return rng.hypergeometric(good, bad, taken)
    # Beyond numpy's range: a binomial draw of the rarest of the four kinds, scaled to the hypergeometric variance.
    total = np.maximum(good + bad, 1)
    few_good = np.minimum(good, bad)
    few_taken = np.minimum(taken, total - taken)
    trials = np.minimum(few_good, few_taken)
    share = np.maximum(few_good, few_taken) / total
    mean = trials * share
    deviation = (rng.binomial(trials, share) - mean) * np.sqrt(1 - trials / total)
    both = np.clip(np.rint(mean + deviation).astype(np.int64), 0, trials)
    among_few = np.where(good <= bad, both, few_taken - both)
    drawn = np.where(taken <= total - taken, among_few, good - among_few)
    small = np.maximum(good, bad) < _MOST_HYPERGEOMETRIC
    drawn[small] = rng.hypergeometric(good[small], bad[small], taken[small])
    return drawn
