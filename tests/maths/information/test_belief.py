"""Regions of a Dirichlet law, and the posterior of simple hypotheses."""

import numpy as np
import pytest
from scipy import stats

from relentgui.maths.information import belief


def test_a_credible_ball_holds_its_mass():
    shape = np.array([14.0, 7.0, 0.5])
    divergence, level = belief.credible_ball(shape, 0.95, np.random.default_rng(0))
    draws = stats.dirichlet.rvs(shape, 20_000, random_state=1)
    assert np.mean(divergence.at(draws) <= level) == pytest.approx(0.95, abs=0.01)


def test_posteriors_are_in_the_ratio_of_the_likelihoods():
    models = np.array([[0.5, 0.5, 0], [0.8, 0.2, 0], [1, 0, 0]])
    posteriors = belief.hypothesis_posteriors(np.array([[3.0, 1, 0], [3, 1, 1]]), models)
    likelihoods = stats.binom.pmf(3, 4, models[:, 0])
    assert posteriors[0] == pytest.approx(likelihoods / likelihoods.sum())
    assert not posteriors[1].any()
