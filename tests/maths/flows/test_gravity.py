import numpy as np
import pytest
import scipy

from relentgui.maths.flows.gravity import fit_gravity
from relentgui.maths.flows.gravity_design import Design
from relentgui.maths.flows.gravity_inference import theta_interval
from relentgui.maths.maximum_entropy.projection import project


@pytest.mark.parametrize("seed", range(25))
def test_the_fit_is_the_projection_even_on_a_face(seed):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(0.6, (4, 4)) * 1e10
    costs = rng.integers(0, 4, (1, 4, 4)) * 1.0
    places = np.eye(4)
    features = np.vstack([costs.ravel(), np.repeat(places, 4, axis=1), np.tile(places, 4)])
    expected = project(np.ones(16), features, features @ counts.ravel() / counts.sum()).distribution
    fit = fit_gravity(counts, Design(np.ones((4, 4)), costs))
    assert fit.fitted.ravel() / counts.sum() == pytest.approx(expected, abs=1e-8)
    assert fit.df == (expected > 0).sum() - np.linalg.matrix_rank(features[:, expected > 0])


def test_the_interval_of_scattered_flows_is_the_sandwich_of_the_whole_design_matrix():
    rng = np.random.default_rng(3)
    costs = rng.random((1, 6, 6))
    counts = np.rint(1000 * rng.lognormal(0, 1.5, (6, 6)))
    design = Design(np.ones((6, 6)), costs)
    fit = fit_gravity(counts, design)
    matrix = np.vstack([costs.ravel(), np.repeat(np.eye(6), 6, axis=1), np.tile(np.eye(6), 6)[1:]]).T
    means = fit.fitted.ravel()
    slopes = np.linalg.solve(matrix.T * means @ matrix, matrix.T)
    leverages = means * np.einsum("ia,ai->i", matrix, slopes)
    error = np.linalg.norm(slopes[0] * (counts.ravel() - means) / (1 - leverages))
    interval = theta_interval(counts, design, fit, 0, 0.05, has_sample_size=True, is_square=False)
    assert interval.upper - fit.theta[0] == pytest.approx(scipy.stats.t.isf(0.025, 24) * error, rel=1e-5)
