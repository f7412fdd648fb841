"""Regions of a Dirichlet law, and the posterior of simple hypotheses."""

import numpy as np
import pytest
from scipy import stats

from relentgui.maths.information import belief


@pytest.mark.parametrize(
    "shape", [(14, 7, 0.5), (2, 2, 2), (1, 1), (0.2, 0.1, 0.2), (0.05, 30, 3), (0.5, 0.5, 0.5, 4), (3e9, 1e9, 2e9)]
)
def test_a_credible_ball_holds_its_mass(shape):
    divergence, level = belief.credible_ball(np.array(shape, dtype=float), 0.95)
    draws = stats.dirichlet.rvs(shape, 100_000, random_state=1)
    assert np.mean(divergence.at(draws) <= level) == pytest.approx(0.95, abs=0.003)


def test_a_credible_ball_leaves_out_what_is_impossible_and_is_a_point_if_all_else_is():
    assert belief.credible_ball(np.array([4.0, 0, 2]), 0.95)[1] == belief.credible_ball(np.array([4.0, 2]), 0.95)[1]
    assert belief.credible_ball(np.array([4.0, 0, 0]), 0.95)[1] == 0


def test_posteriors_are_in_the_ratio_of_the_likelihoods():
    models = np.array([[0.5, 0.5, 0], [0.8, 0.2, 0], [1, 0, 0]])
    posteriors = belief.hypothesis_posteriors(np.array([[3.0, 1, 0], [3, 1, 1]]), models)
    likelihoods = stats.binom.pmf(3, 4, models[:, 0])
    assert posteriors[0] == pytest.approx(likelihoods / likelihoods.sum())
    assert not posteriors[1].any()
