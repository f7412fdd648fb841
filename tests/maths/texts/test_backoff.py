"""Backed-off and cut laws, against laws that are worked out here from plain counts of substrings."""

import math
from collections import Counter

import numpy as np
import pytest

from relentgui.maths.sequences.context_tree import fit_tree
from relentgui.maths.sequences.grams import count_grams
from relentgui.maths.texts import smoothed_walks
from relentgui.maths.texts.backoff import BackoffModel, SmoothedLaw
from relentgui.maths.texts.cuts import Cuts
from relentgui.maths.texts.generation import Law, chains, entropy_rates
from relentgui.maths.texts.guessing import guessing_bounds
from relentgui.maths.texts.smoothed_walks import sampled_entropy_rates, start_walk
from relentgui.maths.texts.walks import TRAP

FIRST = "abacabaabbacadabacabbaacab"
SECOND = "dcdcbddcdadcbcddd"
START = np.array([0])


def codes_of(letters):
    return np.array([ord(letter) - 97 for letter in letters])


def table(letters, order):
    return count_grams(codes_of(letters), START, order + 1, circular=True)


def witten_bell(letters, context, smoothing):
    shorter = witten_bell(letters, context[1:], smoothing) if context else np.full(4, 0.25)
    circle = letters * 2
    counts = Counter(circle[at + len(context)] for at in range(len(letters)) if circle.startswith(context, at))
    if not counts:
        return shorter
    escapes = smoothing * len(counts)
    return (np.array([counts[letter] for letter in "abcd"]) + escapes * shorter) / (counts.total() + escapes)


def heated_and_cut(law, beta, cuts):
    law = law**beta
    head = sorted(range(4), key=lambda code: -law[code])[: cuts.top_k]
    kept = np.zeros(4)
    for code in head:
        if kept.sum() < cuts.top_p * law[head].sum():
            kept[code] = law[code]
    return kept / kept.sum()


def smoothed(*texts, smoothing, order=2, **settings):
    return SmoothedLaw(tuple(BackoffModel(table(text, order)) for text in texts), 4, smoothing, **settings)


def first(context, smoothing=1):
    return witten_bell(FIRST, context, smoothing)


def second(context):
    return witten_bell(SECOND, context, 1)


CASES = {
    "smoothed": (smoothed(FIRST, smoothing=1), first),
    "slightly, and hot": (smoothed(FIRST, smoothing=0.1, beta=0.2), lambda context: first(context, 0.1)),
    "top-k": (smoothed(FIRST, smoothing=1, cuts=Cuts(top_k=2)), first),
    "top-p after heat": (smoothed(FIRST, smoothing=1, beta=0.5, cuts=Cuts(top_p=0.8)), first),
    "both cuts": (smoothed(FIRST, smoothing=1, cuts=Cuts(3, 0.9)), first),
    "additive": (smoothed(FIRST, SECOND, smoothing=1, weight=0.3), lambda at: 0.3 * first(at) + 0.7 * second(at)),
    "multiplicative": (
        smoothed(FIRST, SECOND, smoothing=1, weight=0.3, multiplicative=True),
        lambda context: first(context) ** 0.3 * second(context) ** 0.7,
    ),
    "raw and cut": (Law(chains([table(FIRST, 2)]), cuts=Cuts(top_p=0.7)), lambda context: first(context, 0)),
}


@pytest.mark.parametrize("name", CASES)
def test_generated_frequencies_match_the_smoothed_and_truncated_law(name):
    law, before_heat = CASES[name]
    codes = start_walk(law, np.random.default_rng(1)).draw(60_000)
    counts = np.bincount(16 * codes[:-2] + 4 * codes[1:-1] + codes[2:], minlength=64).reshape(16, 4)
    common = np.flatnonzero(counts.sum(axis=1) > 200)
    assert len(common) >= 3
    for context in common:
        expected = heated_and_cut(before_heat("abcd"[context // 4] + "abcd"[context % 4]), law.beta, law.cuts)
        total = counts[context].sum()
        assert (np.abs(counts[context] / total - expected) <= 4 * np.sqrt(expected * (1 - expected) / total)).all()


def test_each_surprise_is_that_of_the_law_and_the_size_of_draws_changes_nothing(monkeypatch):
    law = smoothed(FIRST, smoothing=1)
    whole = start_walk(law, np.random.default_rng(3)).draw(300)
    monkeypatch.setattr(smoothed_walks, "_MOST_CACHED", 8)
    monkeypatch.setattr(smoothed_walks, "_LONGEST_LIST", 0)
    walk = start_walk(law, np.random.default_rng(3))
    passages = [walk.draw_passage(size) for size in [1, 2, 7] * 30]
    assert np.concatenate([passage.codes for passage in passages]).tolist() == whole.tolist()
    letters = "".join("abcd"[code] for code in whole)
    expected = [-math.log(first(letters[max(0, at - 2) : at])[code]) for at, code in enumerate(whole)]
    assert np.concatenate([passage.surprise for passage in passages]) == pytest.approx(expected)
    assert law.models[0].predictions(whole.tolist(), 1, 4)[0] == pytest.approx(expected)


def test_a_cut_keeps_the_earlier_of_equals_and_stops_where_the_share_is_just_met():
    assert Cuts(top_k=2).applied(np.array([0.2, 0.2, 0.4, 0.2])) == pytest.approx([1 / 3, 0, 2 / 3, 0])
    assert Cuts(top_p=0.8).applied(np.array([0.7, 0.1, 0.1, 0.1])) == pytest.approx([7 / 8, 1 / 8, 0, 0])
    assert Cuts(1, 0.5).applied(np.zeros(3)).tolist() == [0, 0, 0]


def test_a_tree_looks_back_only_as_far_as_its_leaf():
    rng = np.random.default_rng(1)
    codes = [0, 0]
    for uniform in rng.random(5000):
        codes.append(int(uniform < (0.5 if codes[-1] == 0 else (0.9, 0.1)[codes[-2]])))
    tree = fit_tree(np.array(codes), START, 2, 4).tree
    model = BackoffModel(count_grams(np.array(codes), START, 5, circular=True), tree)
    paths = [model.path(history) for history in ([1, 1, 1, 0], [0, 0, 0, 1], [0, 0, 1, 1], [1, 2])]
    assert [len(path) - 1 for path in paths] == [1, 2, 2, 0]
    assert [model.law(path, 0, 2)[1] for path in paths[:3]] == pytest.approx([0.5, 0.9, 0.1], abs=0.03)


def test_a_product_with_no_smoothing_marks_its_traps():
    law = smoothed("abc", "abd", smoothing=0, order=1, weight=0.5, multiplicative=True)
    assert start_walk(law, np.random.default_rng(1), [0]).draw(2).tolist() == [1, TRAP]


def test_the_sampled_rate_is_near_the_solved_one_and_heat_reaches_every_symbol():
    betas = np.array([0.01, 1])
    rng = np.random.default_rng(1)
    solved = entropy_rates(Law(chains([table(FIRST, 2)])), betas)
    assert sampled_entropy_rates(smoothed(FIRST, smoothing=0), betas, 3000, rng) == pytest.approx(solved, abs=0.03)
    assert sampled_entropy_rates(smoothed(FIRST, smoothing=1), betas, 500, rng)[0] == pytest.approx(math.log(4), 0.01)


def test_shannons_bounds():
    assert guessing_bounds(np.array([1, 1, 1])) == (0, 0)
    assert guessing_bounds(np.array([1, 2, 3, 4])) == pytest.approx((math.log(4), math.log(4)))
    assert guessing_bounds(np.array([1, 1, 2, 7])) == pytest.approx((0.75 * math.log(3), 1.5 * math.log(2)))


def test_the_bounds_of_a_perfect_guesser_hold_the_entropy():
    rng = np.random.default_rng(1)
    laws = -np.sort(-rng.dirichlet(np.full(6, 0.5), 4))
    guesses = np.concatenate([rng.choice(6, 5000, p=law) + 1 for law in laws])
    lower, upper = guessing_bounds(guesses)
    assert lower < -(laws * np.log(laws)).sum(axis=1).mean() < upper
