import numpy as np
import pytest

from relentgui.maths.flows.gravity import fit_gravity
from relentgui.maths.flows.gravity_design import Design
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
