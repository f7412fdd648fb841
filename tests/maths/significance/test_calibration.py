"""Simulated p's, their errors and their critical values, on draws that can be counted by eye."""

import math

import numpy as np
import pytest

from relentgui.maths.significance import calibration


def test_a_simulated_p_adds_one_to_the_hits_and_to_the_draws_and_counts_a_tie():
    p_value = calibration.from_draws(7.0, np.arange(1.0, 10))
    assert (p_value.hits, p_value.draws) == (3, 9)
    assert p_value.p == pytest.approx(0.4)
    assert p_value.standard_error == pytest.approx(math.sqrt(0.4 * 0.6 / 9))


def test_a_p_equal_to_the_level_rejects():
    p_value = calibration.from_draws(20.0, np.arange(1.0, 20))
    assert p_value.is_bound
    assert p_value.rejects(0.05)
    assert not p_value.rejects(0.049)


def test_the_critical_value_parts_the_statistics_that_are_rejected_from_those_that_are_kept():
    null = np.arange(1.0, 100)
    assert calibration.from_draws(96.0, null).rejects(0.05)
    assert not calibration.from_draws(95.0, null).rejects(0.05)
    assert calibration.from_draws(0.0, null).threshold(0.05) == 95.5


def test_the_bound_is_the_number_of_tables_times_the_chance_of_each():
    statistic = calibration.Discrepancy(n=10, g2=30.0, pearson=0.0, df=2, df_nominal=2)
    assert calibration.by_counting_types(statistic, 3).p == pytest.approx(math.comb(12, 2) * math.exp(-15))


def test_there_are_always_enough_draws_to_reject():
    sampling = calibration.Sampling(np.random.default_rng(1), level=0.001)
    assert sampling.draws(cost=1e9) == 1_999


def test_dependence_among_the_draws_widens_the_standard_error():
    p_value = calibration.PValue("monte-carlo", math.log10(0.5), draws=100, hits=50, inflation=4.0)
    assert p_value.standard_error == pytest.approx(0.1)
