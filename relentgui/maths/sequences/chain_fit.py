"""The test of observed transitions against a given matrix: 2nκ, from equation (28) of Bavaud (2009)."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import deviances
from relentgui.maths.significance.calibration import PValue, Sampling, SignificanceTest, discrepancy, excess_of


def expected_counts(counts: Ints, matrix: Floats) -> Floats:
    """The counts (from, to) that the matrix expects, given how often each state was left."""
    expected: Floats = counts.sum(axis=1, keepdims=True) * matrix
    return expected


def chain_test(counts: Ints, matrix: Floats) -> SignificanceTest:
    """Each state that was left adds a df for each state that it may lead to, less one.

    The exits from a state are independent draws from its row, so a simulation draws as many from each row.
    """
    exits = counts.sum(axis=1)
    expected = expected_counts(counts, matrix)
    df = int(np.count_nonzero(expected) - np.count_nonzero(exits))
    statistic = discrepancy(counts.astype(float), expected, df, counts.size - len(counts))

    def simulate(sampling: Sampling) -> PValue:
        def draw(size: int) -> Floats:
            tables = sampling.rng.multinomial(exits, matrix, size=(size, len(matrix)))
            return deviances(np.moveaxis(tables, 0, -1), expected[..., None])

        return sampling.run(statistic.g2, draw, counts.size)

    return SignificanceTest(statistic, counts.size, excess_of(expected) - excess_of(exits.astype(float)), simulate)
