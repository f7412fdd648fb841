"""The errors of a test between two distributions, against exact laws."""

import numpy as np
import pytest
import scipy.stats

from relentgui.maths.distributions import neyman_pearson


@pytest.mark.parametrize("tau", [-0.05, 0.0, 0.1])
def test_importance_sampling_finds_errors_far_too_rare_to_meet(tau):
    null = np.array([0.5, 0.3, 0.2])
    rival = np.array([0.2, 0.3, 0.5])
    rng = np.random.default_rng(1)
    exact = neyman_pearson.law(null, rival, 900, rng, tau)
    sampled = neyman_pearson.law(null, rival, 900, rng, tau, neyman_pearson.Effort(10, 40_000))
    assert sampled.draws and not exact.draws and exact.at(tau).log_alpha < -30
    assert sampled.at(tau).log_alpha == pytest.approx(exact.at(tau).log_alpha, abs=0.15)
    assert sampled.at(tau).log_beta == pytest.approx(exact.at(tau).log_beta, abs=0.15)


def test_the_n_needed_is_the_first_that_a_binomial_test_allows():
    sizes = np.arange(1, 200)
    betas = scipy.stats.binom.cdf(scipy.stats.binom.isf(0.05, sizes, 0.5), sizes, 0.7)
    needed = neyman_pearson.sample_size(np.full(2, 0.5), np.array([0.7, 0.3]), 0.05, 0.1, seed=1)
    assert needed == (sizes[np.argmax(betas <= 0.1)], True)
