"""Exact and simulated p values, against laws that are listed here by brute force."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
import scipy.stats

from relentgui.maths.distributions import goodness_of_fit, neyman_pearson
from relentgui.maths.flows import square_tables, square_tests
from relentgui.maths.information.divergence import deviance
from relentgui.maths.significance import random_tables
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.tables import independence, loglinear, loglinear_tests
from relentgui.maths.tables.hierarchy import of_order


def sampling():
    return Sampling(np.random.default_rng(3))


def exact_p(counts, fitted, moves, span):
    """Over the tables `counts + Σ amount × move`, whose probabilities go as 1/Π n!."""
    amounts = np.array(list(itertools.product(range(-span, span + 1), repeat=len(moves))))
    tables = counts.ravel() + amounts @ np.reshape(moves, (len(moves), -1))
    tables = tables[(tables >= 0).all(axis=1)]
    weights = scipy.special.softmax(-scipy.special.gammaln(tables + 1).sum(axis=1))
    return weights[[deviance(each, fitted.ravel()) >= deviance(counts, fitted) - 1e-7 for each in tables]].sum()


def agrees(found, p):
    assert found.method == "monte-carlo" and 0.03 < p < 0.9
    return abs(found.p - p) < 4 * found.standard_error


@pytest.mark.parametrize(
    ("rows", "columns"),
    [((3, 4, 2), (5, 1, 3)), ((90, 70, 2), (150, 11, 1)), ((70_000, 3, 2), (40_000, 30_000, 5))],
    ids=["shuffled", "Patefield", "cell by cell"],
)
def test_each_sampler_draws_tables_with_their_probabilities(rows, columns):
    tables = random_tables.with_margins(np.array(rows), np.array(columns), 20_000, np.random.default_rng(1))
    assert (rows == tables.sum(axis=1).T).all() and (columns == tables.sum(axis=0).T).all()
    law = scipy.stats.random_table(rows, columns)
    for cells, seen in Counter(map(tuple, tables.reshape(9, -1).T.tolist())).most_common(12):
        expected = 20_000 * law.pmf(np.reshape(cells, (3, 3)))
        assert abs(seen - expected) < 4.5 * math.sqrt(expected)


def test_fourteen_heads_in_twenty():
    found = goodness_of_fit.procedure(np.array([14.0, 6]), np.full(2, 0.5)).calibrate(sampling())
    assert (found.method, found.p) == ("exact", pytest.approx(scipy.stats.binomtest(14, 20).pvalue))
    # 15 heads are rejected and 14 are not, so the region starts strictly between their statistics.
    assert 3.30 < found.threshold(0.05) < 5.23
    assert found.threshold(1e-7) == math.inf


def test_simulation_agrees_with_enumeration():
    procedure = goodness_of_fit.procedure(np.array([5.0, 0, 2, 4]), np.array([0.2, 0.2, 0.3, 0.3]))
    assert agrees(procedure.simulate(sampling()), procedure.exact().p)


def test_chi_square_does_not_decide_at_seven_expected_a_cell():
    # There it rejects about 7% of true models.
    counts = np.full((5, 5), 7.0) + np.eye(5)
    assert independence.procedure(counts).calibrate(sampling()).method == "monte-carlo"
    assert goodness_of_fit.procedure(np.arange(12.0) % 3 + 5, np.full(12, 1 / 12)).without_draws() is None
    assert independence.procedure(10 * counts).calibrate(sampling()).method == "chi-square"


def test_the_walk_for_no_three_way_interaction():
    counts, model = np.array([[[4.0, 1], [1, 3], [2, 2]], [[1, 2], [3, 1], [0, 3]]]), of_order(3, 2)
    fit, sign = loglinear.fit(counts, model), np.array([1, -1])
    moves = [np.einsum("i,j,k", sign, middle, sign) for middle in ([1, -1, 0], [1, 0, -1])]
    found = loglinear_tests.procedure(counts, model, fit, counts >= 0).calibrate(sampling())
    assert agrees(found, exact_p(counts, fit.fitted, moves, 6))


def test_the_walk_goes_round_a_long_ring_of_structural_zeros():
    ring, model = np.eye(6) - np.roll(np.eye(6), 1, axis=1), of_order(2, 1)
    counts = 3 * np.abs(ring) + ring * [1, 1, 1, 0, 1, 0]
    fit = loglinear.fit(counts, model, ring != 0)
    found = loglinear_tests.procedure(counts, model, fit, ring != 0).calibrate(sampling())
    assert agrees(found, exact_p(counts, fit.fitted, [ring], 6))


def test_the_draws_for_conditional_independence():
    counts, model = np.array([[[4.0, 1], [1, 3], [2, 2]], [[1, 2], [3, 1], [0, 3]]]), ((0, 1), (1, 2))
    fit, sign = loglinear.fit(counts, model), np.array([1, -1])
    moves = [np.einsum("i,j,k", sign, middle, sign) for middle in np.eye(3)]
    found = loglinear_tests.procedure(counts, model, fit, counts >= 0).calibrate(sampling())
    assert agrees(found, exact_p(counts, fit.fitted, moves, 5))


def test_the_walk_for_quasi_symmetry():
    counts = np.array([[0.0, 4, 1, 2], [1, 0, 3, 1], [3, 1, 0, 2], [1, 2, 1, 0]])
    fit, moves = square_tables.quasi_symmetry(counts), np.zeros((3, 4, 4))
    for move, (j, k) in zip(moves, itertools.combinations((1, 2, 3), 2), strict=True):
        move[[0, j, k], [j, k, 0]], move[[j, k, 0], [0, j, k]] = 1, -1
    found = square_tests.procedure(counts, counts >= 0, "quasi-symmetry", fit).calibrate(sampling())
    assert agrees(found, exact_p(counts, fit.fitted, moves, 5))


@pytest.mark.parametrize("tau", [-0.05, 0.0, 0.1])
def test_importance_sampling_finds_errors_far_too_rare_to_meet(tau):
    null, rival, rng = np.array([0.5, 0.3, 0.2]), np.array([0.2, 0.3, 0.5]), np.random.default_rng(1)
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
