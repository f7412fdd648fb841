"""Fits within families, against the theorems that the scenes show."""

import math

import numpy as np
import pytest
from scipy import stats

from relentgui.maths.information import chernoff, families
from relentgui.maths.information.family_table import FAMILIES

K = stats.entropy


def test_alternating_between_segments_never_raises_k_and_finds_the_minimum():
    rng = np.random.default_rng(7)
    for data, models in rng.dirichlet(np.full(4, 2), (4, 2, 2)):
        points = families.alternate(
            models[0],
            lambda g, ends=data: families.project_on_segment(ends, g),
            lambda f, ends=models: families.fit_on_segment(ends, f),
            120,
        )
        trace = [K(points[step - 1 + step % 2], points[step - step % 2]) for step in range(1, 121)]
        assert (np.diff(trace) < 1e-9).all()
        shares = np.linspace(0, 1, 101)[:, None]
        every = K(
            (data[0] + shares * (data[1] - data[0]))[:, None], models[0] + shares * (models[1] - models[0]), axis=2
        )
        assert trace[-1] == pytest.approx(every.min(), abs=3e-4)


def test_decomposition_24_holds_in_exponential_families():
    rng = np.random.default_rng(7)
    for f, base, other in rng.dirichlet(np.ones(6), (10, 3)):
        for fit in (
            families.fit_binomial,
            lambda p: families.fit_independence(p, (2, 3)),
            lambda p, base=base: families.fit_curve(p, base, np.arange(6.0) ** 2),
        ):
            assert K(f, fit(other)) == pytest.approx(K(f, fit(f)) + K(fit(f), fit(other)))


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_table_1(family):
    rng = np.random.default_rng(7)
    pairs = [[family.fit(p) for p in pair] for pair in rng.dirichlet(np.ones(math.prod(family.shape)), (6, 2))]

    def closed(mix):
        return all(K(mix(f, g), family.fit(mix(f, g))) < 1e-9 for f, g in pairs)

    assert closed(lambda f, g: 0.3 * f + 0.7 * g) == family.convex
    assert closed(lambda f, g: chernoff.multiplicative_mixture(f, g, 0.3)) == family.exponential
