import itertools

import numpy as np
import pytest

from relentgui.maths.maximum_entropy import ising


def spins(size):
    return np.array(list(itertools.product([-1.0, 1.0], repeat=size)))


def fit(counts):
    return ising.fit(counts / counts.sum(), np.ones(counts.shape, dtype=bool))


@pytest.mark.parametrize(("size", "cases"), [(2, 50), (3, 5), (5, 12), (6, 500), (9, 25), (12, 30), (16, 3000)])
def test_the_fit_has_the_moments_of_the_data(size, cases):
    rng = np.random.default_rng(size)
    states = spins(size)
    rows = rng.normal(size=(cases, size)) + rng.normal(size=(cases, 1)) > 0.4
    counts = np.bincount(rows @ (1 << np.arange(size)), minlength=2**size).reshape((2,) * size)
    result = fit(counts)
    ones = np.column_stack([np.ones(2**size), states])
    data, model = (ones.T * law.ravel() @ ones for law in (counts / cases, result.fitted))
    assert result.converged
    assert model == pytest.approx(data, abs=1e-9)
    assert ising.pair_moments(result.fitted).means == pytest.approx(data[0, 1:], abs=1e-9)


def test_known_parameters_come_back_and_pairs_explain_everything():
    rng = np.random.default_rng(1)
    states = spins(6)
    fields = rng.normal(size=6)
    couplings = np.triu(rng.normal(size=(6, 6)) / 2, 1)
    result = fit(np.exp(states @ fields + (states @ couplings * states).sum(axis=1)).reshape((2,) * 6))
    assert result.fields == pytest.approx(fields)
    assert np.triu(result.couplings) == pytest.approx(couplings)
    assert result.share == pytest.approx(1)
