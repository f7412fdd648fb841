"""The samplers of tables with given margins, against scipy's law of such tables."""

import math
from collections import Counter

import numpy as np
import pytest
import scipy.stats

from relentgui.maths.significance import random_tables


@pytest.mark.parametrize(
    ("rows", "columns"),
    [((3, 4, 2), (5, 1, 3)), ((90, 70, 2), (150, 11, 1)), ((70_000, 3, 2), (40_000, 30_000, 5))],
    ids=["shuffled", "Patefield", "cell by cell"],
)
def test_each_sampler_draws_tables_with_their_probabilities(rows, columns):
    tables = random_tables.with_margins(np.array(rows), np.array(columns), 20_000, np.random.default_rng(1))
    assert (rows == tables.sum(axis=1).T).all() and (columns == tables.sum(axis=0).T).all()
    law = scipy.stats.random_table(rows, columns)
    for cells, seen in Counter(map(tuple, tables.reshape(9, -1).T.tolist())).most_common(12):
        expected = 20_000 * law.pmf(np.reshape(cells, (3, 3)))
        assert abs(seen - expected) < 4.5 * math.sqrt(expected)


def test_a_hypergeometric_draw_beyond_numpys_range_has_the_right_mean_and_variance():
    good, bad, taken = (np.full(20_000, size * 10**9) for size in (3, 7, 6))
    draws = random_tables.hypergeometric(good, bad, taken, np.random.default_rng(1))
    variance = 6e9 * 0.3 * 0.7 * 0.4
    assert draws.mean() == pytest.approx(1.8e9, abs=4 * math.sqrt(variance / 20_000))
    assert draws.var() == pytest.approx(variance, rel=0.05)
