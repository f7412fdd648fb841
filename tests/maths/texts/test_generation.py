import itertools
import math
from collections import Counter

import numpy as np
import pytest

from relentgui.maths.sequences.grams import GramCounts, count_grams
from relentgui.maths.texts import generation, walks
from relentgui.maths.texts.generation import Law, chains, entropy_rates
from relentgui.maths.texts.walks import TRAP, Walk

F = np.array([[6, 3, 1], [2, 0, 8], [5, 4, 1]])
G = np.array([[1, 1, 8], [3, 3, 4], [0, 9, 1]])


def table(matrix):
    return GramCounts(np.argwhere(matrix), matrix[matrix > 0])


def rows(matrix):
    return matrix / matrix.sum(axis=1, keepdims=True)


def law(*matrices, **settings):
    return Law(chains([*map(table, matrices)]), **settings)


def walk(law, seed=1, history=()):
    return Walk(law, np.random.default_rng(seed), history)


def text(letters, length):
    return count_grams(np.array([ord(letter) - 97 for letter in letters]), np.array([0]), length, circular=True)


LAWS = {
    "plain": (law(F), rows(F)),
    "hot": (law(F, beta=0.2), rows(rows(F) ** 0.2)),
    "cold": (law(F, beta=3), rows(rows(F) ** 3)),
    "additive": (law(F, G, weight=0.3), 0.3 * rows(F) + 0.7 * rows(G)),
    "multiplicative": (law(F, G, weight=0.3, multiplicative=True), rows(rows(F) ** 0.3 * rows(G) ** 0.7)),
    "mixed, then annealed": (law(F, G, weight=0.8, beta=2), rows((0.8 * rows(F) + 0.2 * rows(G)) ** 2)),
    "all weight on one": (law(F, G, weight=0, multiplicative=True), rows(G)),
}


@pytest.mark.parametrize("name", LAWS)
@pytest.mark.parametrize("at_once", [0, 100])
def test_generated_frequencies_match_the_law(name, at_once, monkeypatch):
    monkeypatch.setattr(generation, "_MOST_AT_ONCE", at_once)
    used, expected = LAWS[name]
    codes = walk(used).draw(40_000)
    counts = np.bincount(3 * codes[:-1] + codes[1:], minlength=9).reshape(3, 3)
    totals = counts.sum(axis=1, keepdims=True)
    assert (np.abs(counts / totals - expected) <= 4 * np.sqrt(expected * (1 - expected) / totals)).all()


@pytest.mark.parametrize("name", LAWS)
def test_the_entropy_rate_is_that_of_the_stationary_law_and_of_the_text(name):
    used, expected = LAWS[name]
    law_of_states = np.linalg.matrix_power(expected, 500)[0]
    rate = -law_of_states @ (expected * np.log(np.where(expected > 0, expected, 1))).sum(axis=1)
    assert entropy_rates(used, np.array([0.01, used.beta, 50]))[1] == pytest.approx(rate, abs=1e-4)
    assert np.nanmean(walk(used).draw_passage(4000).surprise) == pytest.approx(rate, abs=0.05)


def test_the_coldest_text_is_a_crystal_and_the_hottest_keeps_its_zeros():
    assert set(walk(law(F, beta=1000)).draw(200)[5:]) == {0}
    assert law(F, beta=0.01).row(1)[1] == pytest.approx([0.5, 0.5], abs=0.005)
    assert entropy_rates(law(np.array([[1, 1], [1, 1]])), np.array([1000.0])) == pytest.approx([math.log(2)])


def test_a_context_that_one_text_lacks_takes_the_others_row():
    mixed = Law(chains([text("aab", 2), text("acca", 2)]), weight=0.9)
    assert mixed.row(2)[1] == pytest.approx([0.5, 0.5])
    assert mixed.row(0)[1] == pytest.approx([0.5, 0.45, 0.05])


def test_a_trap_is_marked_and_the_text_does_not_depend_on_the_size_of_draws():
    # Both texts have ab, but they go on from b differently.
    mixed = Law(chains([text("aabc", 2), text("aabd", 2)]), weight=0.5, multiplicative=True)
    whole = walk(mixed).draw(3000).tolist()
    stepping = walk(mixed)
    assert whole == [code for size in [1, 2, 7] * 300 for code in stepping.draw(size)]
    assert set(Counter(itertools.pairwise(whole))) == {(0, 0), (0, 1), (1, TRAP), (TRAP, 0)}


def test_a_change_of_order_goes_on_from_the_longest_known_ending():
    going = walk(Law(chains([text("abcde", 1)])))
    going.follow(Law(chains([text("abcde", 5)])), [4, 4, 1, 2])
    assert going.matched == 2
    assert going.draw(6).tolist() == [3, 4, 0, 1, 2, 3]


def test_the_rows_kept_are_bounded(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_CACHED", 100)
    going = walk(Law(chains([count_grams(np.arange(1000), np.array([0]), 2, circular=True)])))
    assert (np.diff(going.draw(3000)) % 1000 == 1).all()
    assert len(going._rows) < 20
