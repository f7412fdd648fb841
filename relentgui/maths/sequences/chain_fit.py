"""The test of observed transitions against a given matrix: 2nκ, from equation (28) of Bavaud (2009)."""

from dataclasses import replace

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import deviances
from relentgui.maths.sequences.records import Records
from relentgui.maths.significance.calibration import PValue, Sampling, SignificanceTest, discrepancy, excess_of

MOST_WALKED = 100_000

_LONGEST_WALK = 500


def expected_counts(counts: Ints, matrix: Floats) -> Floats:
    """The counts (…, from, to) that the matrix expects, given how often each state was left."""
    expected: Floats = counts.sum(axis=-1, keepdims=True) * matrix
    return expected


def chain_test(counts: Ints, matrix: Floats, records: Records | None = None) -> SignificanceTest:
    """Each state that was left adds a df for each state that it may lead to, less one.

    A simulation walks the chain as far as each of the `records` goes, from the same first state. Without them it
    draws as many exits from each state as there were, which is as good beyond `MOST_WALKED` transitions.
    """
    exits = counts.sum(axis=1)
    expected = expected_counts(counts, matrix)
    df = int(np.count_nonzero(expected) - np.count_nonzero(exits))
    statistic = discrepancy(counts.astype(float), expected, df, counts.size - len(counts))

    def simulate(sampling: Sampling) -> PValue:
        def draw(size: int) -> Floats:
            tables: Ints
            if records is None:
                tables = sampling.rng.multinomial(exits, matrix, size=(size, len(matrix)))
            else:
                tables = _walks(matrix, records, size, sampling.rng)
            return deviances(np.moveaxis(tables, 0, -1), np.moveaxis(expected_counts(tables, matrix), 0, -1))

        cost = counts.size if records is None else counts.size + int(exits.sum())
        return sampling.run(statistic.g2, draw, cost)

    return SignificanceTest(statistic, counts.size, excess_of(expected) - excess_of(exits.astype(float)), simulate)


def _walks(matrix: Floats, records: Records, count: int, rng: np.random.Generator) -> Ints:
    """The counts (count, from, to) of simulated records. A long one is walked in pieces, side by side."""
    size = len(matrix)
    pieces = replace(records, sizes=records.window_counts(2)).in_pieces(_LONGEST_WALK)
    pieces = pieces.chosen(np.argsort(-pieces.sizes))
    cumulative = np.cumsum(matrix, axis=1)
    # Row j lies between j and j + 1, so one search serves every row.
    thresholds = (cumulative / cumulative[:, -1:] + np.arange(size)[:, None]).ravel()
    states = np.tile(pieces.codes[pieces.starts].astype(np.int64), (count, 1))
    offsets = np.arange(count)[:, None] * size**2
    steps = []
    for time in range(int(pieces.sizes[0])):
        states = states[:, : np.count_nonzero(pieces.sizes > time)]
        cells = np.searchsorted(thresholds, states + rng.random(states.shape), side="right")
        steps.append((cells + offsets).ravel())
        states = cells % size
    return np.bincount(np.concatenate(steps), minlength=count * size**2).reshape(count, size, size)
