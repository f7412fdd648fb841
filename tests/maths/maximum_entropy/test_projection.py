"""The I-projection, against closed forms and linear programmes, and its theorems on random problems."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import optimize

from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.maximum_entropy.projection import Infeasible, project, project_on_groups, project_on_symmetry, tilt

DIE = np.full(6, 1 / 6)
FACES = np.arange(1.0, 7)
SEEDS = pytest.mark.parametrize("seed", range(12))


def problem(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(4, 12)
    return rng, rng.dirichlet(np.ones(size)), rng.normal(size=(rng.integers(1, 4), size)), rng.dirichlet(np.ones(size))


@SEEDS
def test_19_coarse_graining_is_a_projection_whose_k_is_that_of_the_groups(seed):
    rng, prior, _, _ = problem(seed)
    groups = rng.permutation(np.arange(len(prior)) % 3)
    shares = rng.dirichlet(np.ones(3))
    result = project(prior, groups == np.arange(3)[:, None], shares)
    assert result.distribution == pytest.approx(project_on_groups(prior, groups, shares))
    assert result.k == pytest.approx(relative_entropy(shares, np.bincount(groups, prior)))


@SEEDS
def test_23_is_an_equality_on_a_linear_family(seed):
    _, prior, features, member = problem(seed)
    result = project(prior, features, features @ member)
    assert relative_entropy(member, prior) == pytest.approx(relative_entropy(member, result.distribution) + result.k)


@SEEDS
def test_23_is_an_inequality_inside_half_spaces(seed):
    _, prior, features, member = problem(seed)
    features = features * np.sign(features @ (member - prior))[:, None]
    result = project(prior, features, features @ (member + prior) / 2, [">="] * len(features))
    assert relative_entropy(member, prior) > relative_entropy(member, result.distribution) + result.k + 1e-9


@SEEDS
def test_the_projection_on_the_datas_means_is_their_maximum_likelihood_fit(seed):
    _, prior, features, data = problem(seed)

    def distance(theta):
        return relative_entropy(data, tilt(prior, theta @ features, 1.0))

    fit = optimize.minimize(distance, np.zeros(len(features)), tol=1e-10)
    assert project(prior, features, features @ data).theta == pytest.approx(fit.x, abs=1e-4)


def test_on_awkward_problems_it_agrees_with_a_linear_programme():
    """Repeated, dependent and boundary constraints. No feasible f may lie downhill of the answer."""
    rng = np.random.default_rng(0)
    outcomes = set()
    for _ in range(80):
        size = rng.integers(1, 8)
        count = rng.integers(1, 5)
        prior = rng.dirichlet(np.full(size, 0.3)) + 1e-30
        features = rng.integers(-2, 3, (count, size))
        targets = rng.integers(-2, 3, count) / 2
        sides = rng.integers(-1, 2, count)
        equal = np.vstack([features[sides == 0], np.ones(size)]), np.append(targets[sides == 0], 1)
        family = -features * sides[:, None], -targets * sides, *equal
        try:
            result = project(prior, features, targets, [("=", ">=", "<=")[side] for side in sides])
        except Infeasible:
            outcomes.add("infeasible")
            assert not optimize.linprog(np.zeros(size), *family).success
            continue
        f = result.distribution
        gaps = features @ result.distribution - targets
        outcomes.add(result.boundary)
        assert np.where(sides, -sides * gaps, abs(gaps)).max() < 1e-9
        assert result.boundary == (f == 0).any()
        slopes = np.where(f > 0, np.log(np.maximum(f, 1e-300) / prior), -1e4)
        assert optimize.linprog(slopes, *family).fun > result.k - 1e-6
    assert outcomes == {"infeasible", True, False}


def test_a_target_just_inside_the_boundary_keeps_every_face():
    result = project(DIE, [FACES, FACES**2], [3.5, 12.5 + 1e-8])
    assert not result.boundary
    assert result.distribution[1] == pytest.approx(2.5e-9, rel=1e-4)


def test_years_and_their_squares_are_told_apart():
    years = FACES + 2000
    shifted = project(DIE, [years, years**2], [2004, 2004**2 + 2])
    assert shifted.distribution == pytest.approx(project(DIE, [FACES, FACES**2], [4, 18]).distribution, rel=1e-6)


def test_symmetry_is_the_projection_on_equal_pairs():
    prior = np.random.default_rng(1).dirichlet(np.ones(9)).reshape(3, 3)
    cells = np.eye(9).reshape(3, 3, 9)
    result = project(prior.ravel(), (cells - cells.transpose(1, 0, 2)).reshape(9, 9), np.zeros(9))
    assert result.distribution == pytest.approx(project_on_symmetry(prior).ravel())


def test_one_constraint_does_not_load_the_optimisers():
    script = """
import sys, numpy as np
from relentgui.maths.maximum_entropy.projection import project
for target in (0, 0.3, 2):
    project(np.ones(3), np.arange(3), target)
sys.exit("scipy.optimize" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
