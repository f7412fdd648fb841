import itertools
import math

import numpy as np
import pytest
from scipy import special, stats

from relentgui.maths.distributions.large_deviations import upper_tail


def tail(model, feature, threshold, n):
    return upper_tail(np.array(model, float), np.array(feature, float), threshold, n, np.random.default_rng(1))


@pytest.mark.parametrize("feature", [(0, 1, 2), (0.1, 0.3, 0.7), (-5, 0, 1000), (0, 1, math.pi), (2, 2, 7)])
@pytest.mark.parametrize("model", [(0.5, 0.3, 0.2), (1 - 1e-9, 1e-9, 1e-30)])
def test_it_equals_the_sum_over_all_sequences(model, feature):
    draws = np.array(list(itertools.product(range(3), repeat=6)))
    means = np.array(feature)[draws].mean(axis=1)
    chances = np.array(model)[draws].prod(axis=1)
    for threshold in (*np.unique(means)[::3], *np.linspace(min(feature), max(feature), 8)):
        result = tail(model, feature, threshold, 6)
        expected = math.log(chances[means >= threshold - 1e-10].sum())
        assert result.method == "exact"
        assert result.log_p == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("n", "heads"), [(10**6, 750_000), (10**9, 300_050_000), (1000, 290)])
def test_a_coin_follows_the_binomial_far_past_underflow(n, heads):
    expected = special.logsumexp(stats.binom.logpmf(np.arange(heads, min(n, heads + 200_000) + 1), n, 0.3))
    assert tail([0.7, 0.3], [0, 1], heads / n, n).log_p == pytest.approx(expected, abs=1e-4)


def test_values_off_any_grid_are_simulated_to_within_the_stated_error():
    model = np.full(6, 1 / 6)
    faces = np.arange(1.0, 7)
    exact = tail(model, faces, 4.5025, 200)
    near = tail(model, faces + np.sqrt(faces) * 1e-5, 4.5025, 200)
    assert 0 < near.error < 0.05
    assert near.log_p == pytest.approx(exact.log_p, abs=4 * near.error)


@pytest.mark.parametrize("n", [5_000, 10**7])
def test_where_sampling_would_fail_the_approximation_is_close(n, monkeypatch):
    model = np.full(6, 1 / 6)
    faces = np.arange(1.0, 7)
    exact = tail(model, faces, 4.5, n)
    monkeypatch.setattr("relentgui.maths.distributions.large_deviations.MOST_SUMS", 1)
    near = tail(model, faces, 4.5, n)
    assert (exact.method, near.method) == ("exact", "approximate")
    assert near.log_p == pytest.approx(exact.log_p, abs=0.005)
