"""The geometry behind the scenes, against scipy and against the theorems that it is meant to show."""

import math

import numpy as np
import pytest
from scipy import optimize, stats

from relentgui.maths.distributions.arrivals import running_counts
from relentgui.maths.information import chernoff, families, lattice, simplex, triangle
from relentgui.maths.information.family_table import FAMILIES
from relentgui.maths.information.simplex import DivergenceFrom

K = stats.entropy
BY_HAND = {
    "forward": K,
    "reverse": lambda p, c: K(c, p),
    "chi-square": lambda p, c: ((p - c) ** 2 / c).sum() / 2,
}


@pytest.fixture
def rng():
    return np.random.default_rng(7)


@pytest.mark.parametrize("kind", BY_HAND)
def test_level_curves_and_pixels_have_the_value_that_they_claim(kind, rng):
    levels = np.array([1e-9, 0.02, 0.25])
    for centre in rng.dirichlet([3, 3, 3], 4):
        curves, inside = triangle.level_curves(DivergenceFrom(kind, centre), levels)
        for level, curve, whole in zip(levels, curves, inside, strict=True):
            clear = curve[whole & (curve.min(axis=1) > 0.01)][::9]
            assert [BY_HAND[kind](point, centre) for point in clear] == pytest.approx([level] * len(clear), rel=0.03)
            assert curve[~whole].min(axis=1) == pytest.approx(0, abs=1e-9)
        field = triangle.field(DivergenceFrom(kind, centre), 200)
        top, x = 40.5 / len(field), 120.5 / 200
        assert field[40, 120] == pytest.approx(
            BY_HAND[kind](np.array([top, 1 - x - top / 2, x - top / 2]), centre), 1e-4
        )
        assert np.isnan(field[-1, 0])


def test_the_nearest_point_with_a_mean(rng):
    for point, feature in zip(rng.dirichlet(np.ones(4), 5), rng.normal(size=(5, 4)), strict=True):
        target = np.quantile(feature, 0.85)
        met = optimize.LinearConstraint([np.ones(4), feature], [1, target], [1, target])
        best = optimize.minimize(
            lambda f, p=point: ((f - p) ** 2).sum(), point, bounds=[(0, 1)] * 4, constraints=met, tol=1e-12
        )
        assert simplex.nearest_with_mean(point, feature, target) == pytest.approx(best.x, abs=1e-5)


def test_the_probabilities_of_types():
    model, types = np.array([0.5, 0.2, 0.2, 0.1]), lattice.all_types(9, 4, 10_000)
    assert len(np.unique(types, axis=0)) == math.comb(12, 3)
    assert lattice.log_probability(types, model) == pytest.approx(stats.multinomial.logpmf(types, 9, model))
    assert lattice.all_types(10**15, 3, 10_000) is None
    heads = 5e13 + 1e7
    found = lattice.log_probability(np.array([heads, 1e14 - heads]), np.array([0.5, 0.5]))
    assert found == pytest.approx(stats.norm.logpdf(heads, 5e13, 5e6), abs=1e-6)


@pytest.mark.parametrize("counts", [[12, 5, 3], [4e14, 0, 7e11]])
def test_observations_only_accumulate_and_end_on_the_counts(counts, rng):
    times = np.unique(np.geomspace(1, sum(counts), 30).round().astype(int))
    running = running_counts(np.array(counts, dtype=float), times, rng)
    assert (np.diff(running, axis=0) >= 0).all() and running[-1].tolist() == counts
    assert running.sum(axis=1) == pytest.approx(times)


def test_alternating_between_segments_never_raises_k_and_finds_the_minimum(rng):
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


def test_decomposition_24_holds_in_exponential_families(rng):
    for f, base, other in rng.dirichlet(np.ones(6), (10, 3)):
        for fit in (
            families.fit_binomial,
            lambda p: families.fit_independence(p, (2, 3)),
            lambda p, base=base: families.fit_curve(p, base, np.arange(6.0) ** 2),
        ):
            assert K(f, fit(other)) == pytest.approx(K(f, fit(f)) + K(fit(f), fit(other)))


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_table_1(family, rng):
    pairs = [[family.fit(p) for p in pair] for pair in rng.dirichlet(np.ones(math.prod(family.shape)), (6, 2))]

    def closed(mix):
        return all(K(mix(f, g), family.fit(mix(f, g))) < 1e-9 for f, g in pairs)

    assert closed(lambda f, g: 0.3 * f + 0.7 * g) == family.convex
    assert closed(lambda f, g: chernoff.multiplicative_mixture(f, g, 0.3)) == family.exponential
