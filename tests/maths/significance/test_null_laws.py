"""Exact and simulated p values, against laws that are listed here by brute force."""

import itertools
import math

import numpy as np
import pytest
import scipy.stats

from relentgui.maths.distributions import goodness_of_fit
from relentgui.maths.flows import square_tables, square_tests
from relentgui.maths.information.divergence import deviance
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


def agrees(p_value, p):
    assert p_value.method == "monte-carlo" and 0.03 < p < 0.9
    return abs(p_value.p - p) < 4 * p_value.standard_error


def test_fourteen_heads_in_twenty():
    p_value = goodness_of_fit.procedure(np.array([14.0, 6]), np.full(2, 0.5)).calibrate(sampling())
    assert (p_value.method, p_value.p) == ("exact", pytest.approx(scipy.stats.binomtest(14, 20).pvalue))
    # 15 heads are rejected and 14 are not, so the region starts strictly between their statistics.
    assert 3.30 < p_value.threshold(0.05) < 5.23
    assert p_value.threshold(1e-7) == math.inf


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
    counts = np.array([[[4.0, 1], [1, 3], [2, 2]], [[1, 2], [3, 1], [0, 3]]])
    model = of_order(3, 2)
    fit = loglinear.fit(counts, model)
    sign = np.array([1, -1])
    moves = [np.einsum("i,j,k", sign, middle, sign) for middle in ([1, -1, 0], [1, 0, -1])]
    p_value = loglinear_tests.procedure(counts, model, fit, counts >= 0).calibrate(sampling())
    assert agrees(p_value, exact_p(counts, fit.fitted, moves, 6))


def test_the_walk_goes_round_a_long_ring_of_structural_zeros():
    ring = np.eye(6) - np.roll(np.eye(6), 1, axis=1)
    model = of_order(2, 1)
    counts = 3 * np.abs(ring) + ring * [1, 1, 1, 0, 1, 0]
    fit = loglinear.fit(counts, model, ring != 0)
    p_value = loglinear_tests.procedure(counts, model, fit, ring != 0).calibrate(sampling())
    assert agrees(p_value, exact_p(counts, fit.fitted, [ring], 6))


def test_the_draws_for_conditional_independence():
    counts = np.array([[[4.0, 1], [1, 3], [2, 2]], [[1, 2], [3, 1], [0, 3]]])
    model = ((0, 1), (1, 2))
    fit = loglinear.fit(counts, model)
    sign = np.array([1, -1])
    moves = [np.einsum("i,j,k", sign, middle, sign) for middle in np.eye(3)]
    p_value = loglinear_tests.procedure(counts, model, fit, counts >= 0).calibrate(sampling())
    assert agrees(p_value, exact_p(counts, fit.fitted, moves, 5))


def test_the_walk_for_quasi_symmetry():
    counts = np.array([[0.0, 4, 1, 2], [1, 0, 3, 1], [3, 1, 0, 2], [1, 2, 1, 0]])
    fit = square_tables.quasi_symmetry(counts)
    moves = np.zeros((3, 4, 4))
    for move, (j, k) in zip(moves, itertools.combinations((1, 2, 3), 2), strict=True):
        move[[0, j, k], [j, k, 0]] = 1
        move[[j, k, 0], [0, j, k]] = -1
    p_value = square_tests.procedure(counts, counts >= 0, "quasi-symmetry", fit).calibrate(sampling())
    assert agrees(p_value, exact_p(counts, fit.fitted, moves, 5))
