"""Geometry in the simplex, against scipy."""

import numpy as np
import pytest
from scipy import optimize

from relentgui.maths.information import simplex


def test_the_nearest_point_with_a_mean():
    rng = np.random.default_rng(7)
    for point, feature in zip(rng.dirichlet(np.ones(4), 5), rng.normal(size=(5, 4)), strict=True):
        target = np.quantile(feature, 0.85)
        met = optimize.LinearConstraint([np.ones(4), feature], [1, target], [1, target])
        best = optimize.minimize(
            lambda f, p=point: ((f - p) ** 2).sum(), point, bounds=[(0, 1)] * 4, constraints=met, tol=1e-12
        )
        assert simplex.nearest_with_mean(point, feature, target) == pytest.approx(best.x, abs=1e-5)


@pytest.mark.parametrize(("target", "expected"), [(1, [1, 0, 0]), (3, [0, 0.55, 0.45])])
def test_a_mean_at_an_end_of_its_range_leaves_exact_zeros(target, expected):
    nearest = simplex.nearest_with_mean(np.array([0.5, 0.3, 0.2]), np.array([1.0, 3, 3]), target)
    assert nearest == pytest.approx(expected, abs=0, rel=1e-9)
