"""Level curves and fields over the triangle, against scipy."""

import numpy as np
import pytest
from scipy import stats

from relentgui.maths.information import triangle
from relentgui.maths.information.simplex import DivergenceFrom

K = stats.entropy


BY_HAND = {
    "forward": K,
    "reverse": lambda p, c: K(c, p),
    "chi-square": lambda p, c: ((p - c) ** 2 / c).sum() / 2,
}


@pytest.mark.parametrize("kind", BY_HAND)
def test_level_curves_and_pixels_have_the_value_that_they_claim(kind):
    rng = np.random.default_rng(7)
    levels = np.array([1e-9, 0.02, 0.25])
    for centre in rng.dirichlet([3, 3, 3], 4):
        curves, inside = triangle.level_curves(DivergenceFrom(kind, centre), levels)
        for level, curve, whole in zip(levels, curves, inside, strict=True):
            clear = curve[whole & (curve.min(axis=1) > 0.01)][::9]
            assert [BY_HAND[kind](point, centre) for point in clear] == pytest.approx([level] * len(clear), rel=0.03)
            assert curve[~whole].min(axis=1) == pytest.approx(0, abs=1e-9)
        field = triangle.field(DivergenceFrom(kind, centre), 200)
        top = 40.5 / len(field)
        x = 120.5 / 200
        assert field[40, 120] == pytest.approx(
            BY_HAND[kind](np.array([top, 1 - x - top / 2, x - top / 2]), centre), 1e-4
        )
        assert np.isnan(field[-1, 0])
