"""The types of samples, and the order in which observations arrive."""

import math

import numpy as np
import pytest
from scipy import stats

from relentgui.maths.distributions.arrivals import running_counts
from relentgui.maths.information import lattice


def test_the_probabilities_of_types():
    model = np.array([0.5, 0.2, 0.2, 0.1])
    types = lattice.all_types(9, 4, 10_000)
    assert len(np.unique(types, axis=0)) == math.comb(12, 3)
    log_probabilities = lattice.outcomes(types, model).log_probabilities
    assert log_probabilities == pytest.approx(stats.multinomial.logpmf(types, 9, model))
    assert lattice.all_types(10**15, 3, 10_000) is None
    heads = 5e13 + 1e7
    result = lattice.outcomes(np.array([heads, 1e14 - heads]), np.array([0.5, 0.5])).log_probabilities
    assert result == pytest.approx(stats.norm.logpdf(heads, 5e13, 5e6), abs=1e-6)


@pytest.mark.parametrize("counts", [[12, 5, 3], [4e14, 0, 7e11]])
def test_observations_only_accumulate_and_end_on_the_counts(counts):
    rng = np.random.default_rng(7)
    times = np.unique(np.geomspace(1, sum(counts), 30).round().astype(int))
    running = running_counts(np.array(counts, dtype=float), times, rng)
    assert (np.diff(running, axis=0) >= 0).all() and running[-1].tolist() == counts
    assert running.sum(axis=1) == pytest.approx(times)
