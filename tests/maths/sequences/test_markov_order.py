import numpy as np
import pytest
import scipy

from relentgui.maths.sequences import markov_order, simulation
from relentgui.maths.sequences.grams import count_grams
from relentgui.maths.significance import shuffling

ONE_RECORD = np.array([0])


def two_way(table):
    row, column = np.nonzero(table)
    return shuffling.Strata(np.zeros_like(row), row, column, table[row, column])


@pytest.mark.parametrize("table", [[[3, 1], [1, 3]], [[22, 14], [12, 21]]], ids=["shuffled", "drawn by cell"])
def test_the_permutation_p_of_one_stratum_is_the_exact_conditional_p(table):
    table = np.array(table)
    (a, b), (c, d) = table
    law = scipy.stats.hypergeom(table.sum(), a + b, a + c)
    corners = np.arange(law.support()[0], law.support()[1] + 1)

    def g2(x):
        cells = np.array([[x, a + b - x], [a + c - x, d - a + x]])
        return 2 * scipy.special.rel_entr(cells, scipy.stats.contingency.expected_freq(cells)).sum()

    strata = two_way(table)
    exact = sum(law.pmf(x) for x in corners if g2(x) >= g2(a) - 1e-9)
    assert strata.g2 == pytest.approx(g2(a))
    null = strata.draw(20_000, np.random.default_rng(1))
    assert (null >= strata.g2 - 1e-9).mean() == pytest.approx(exact, abs=0.012)


def test_both_samplers_give_one_null_law_on_ragged_strata(monkeypatch):
    table = count_grams(np.random.default_rng(1).geometric(0.45, 1500), ONE_RECORD, 3)
    nulls = []
    for cost in (0, 10**6):
        monkeypatch.setattr(shuffling, "_CELL_COST", cost)
        nulls.append(markov_order.measure(table, 20, 1).strata.draw(1500, np.random.default_rng(cost)))
    assert scipy.stats.ks_2samp(*nulls).pvalue > 0.01


def test_the_permutation_test_holds_its_size_where_counts_are_sparse():
    rng = np.random.default_rng(2)
    matrix = rng.dirichlet([0.4] * 12, 12)
    tests = [
        markov_order.measure(count_grams(simulation.simulate(matrix, 300, rng), ONE_RECORD, 3), 12, 1)
        for _ in range(300)
    ]
    rejections = [(test.strata.draw(19, rng) < test.strata.g2 - 1e-9).all() for test in tests]
    assert 0.02 <= np.mean(rejections) <= 0.085


def test_order_s_within_r_is_the_difference_of_conditional_entropies():
    table = count_grams(np.random.default_rng(3).integers(3, size=500), ONE_RECORD, 4)
    test = markov_order.measure(table, 3, 1)
    entropies = [markov_order.conditional_entropy(table, order) for order in (1, 3)]
    assert test.strata.g2 == pytest.approx(2 * 497 * (entropies[0] - entropies[1]))
    assert test.df_nominal == 2 * (27 - 3)


@pytest.mark.parametrize("lower", [0, 1], ids=["thinned", "whole strata"])
def test_a_test_of_a_random_part_keeps_its_level(monkeypatch, lower):
    monkeypatch.setattr(shuffling, "MOST_SHUFFLED", 1000)
    monkeypatch.setattr(shuffling, "_FREE_COST", 0)
    monkeypatch.setattr(shuffling, "_MOST_COST", 0)
    rng = np.random.default_rng(1)
    rejected = 0
    for _ in range(200):
        table = count_grams(rng.integers(80, size=3000), np.array([0]), lower + 2)
        strata = markov_order.measure(table, 80, lower).strata
        assert strata.is_sampled
        assert 500 < strata.sample(rng).cost < 1700
        rejected += list(shuffling.permute(strata, 0.1, rng))[-1].rejects(0.1)
    assert 8 <= rejected <= 32


def test_strata_drawn_in_groups_have_the_same_null_law(monkeypatch):
    rng = np.random.default_rng(1)
    strata = markov_order.measure(count_grams(rng.integers(3, size=9000), np.array([0]), 4), 3, 2).strata
    monkeypatch.setattr(shuffling, "_MOST_PADDED", 6000)
    assert strata.draw(1000, rng).mean() == pytest.approx(strata.df, rel=0.04)


def test_counts_too_large_to_shuffle_get_chi_square():
    (result,) = shuffling.permute(
        two_way(np.array([[10**12, 10**12], [10**12, 10**12]])), 0.05, np.random.default_rng()
    )
    assert (result.method, result.p) == ("chi-square", 1)
