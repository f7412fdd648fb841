import math

import numpy as np
import pytest
import scipy

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.maths.sequences import held_out_rate, windows
from relentgui.model.data import texts
from relentgui.model.data.texts import Text
from tests.support.texts import columns, run, simulated, text


def test_the_entropy_rate_of_a_simulated_chain_is_near_the_true_one():
    true = 0.75 * -(0.9 * math.log(0.9) + 0.1 * math.log(0.1)) + 0.25 * -(0.3 * math.log(0.3) + 0.7 * math.log(0.7))
    assert run("simulate-sequence", None).values["entropy_rate"] == pytest.approx(true)
    result = run("entropy-rate", simulated(length=100_000)).values
    assert [result["entropy_rate"], result["first_order_rate"]] == pytest.approx([true, true], abs=0.006)
    assert sorted(result["stationary"]) == pytest.approx([0.25, 0.75], abs=0.01)


def test_a_state_that_is_never_left_has_a_row_of_zeros():
    result = run("entropy-rate", text("aabz", "abz")).values
    assert result["transition_matrix"] == pytest.approx(np.array([[1 / 3, 2 / 3, 0], [0, 0, 1], [0, 0, 0]]))


def test_a_long_text_of_a_large_alphabet_keeps_to_the_orders_that_pack(monkeypatch):
    monkeypatch.setattr(texts, "_LONG", 100)
    monkeypatch.setattr(windows, "MOST_RANKED", 100)
    chinese = Text(name="long", symbols=tuple(chr(0x4E00 + code) for code in range(9000)), codes=np.arange(9000))
    assert len(run("entropy-rate", chinese).values["block_entropies"]) == 4
    with pytest.raises(Refusal, match="Lower the order"):
        run("entropy-rate", chinese, max_order=4)


def test_the_entropies_of_rain_agree_with_r():
    """R 4.2, on the tables of r-grams."""
    entropies = np.array([1.0382508178584882, 1.9881532019005828, 2.9257079649775353, 3.8454585790437767])
    rates = np.diff(entropies, prepend=0)
    shown = columns(run("entropy-rate", examples()["alofi-rain"].read(), max_order=3), "Entropies")
    assert shown["H_r"] == pytest.approx(entropies)
    assert shown["h_r"] == pytest.approx(rates)
    assert shown["Redundancy"] == pytest.approx(1 - rates / math.log(3))


def test_the_table_of_grams_by_hand():
    shown = columns(run("entropy-rate", text("aaaabab"), gram_length=2), "All 3 different 2-grams")
    assert shown["2-gram"] == ["aa", "ab", "ba"]
    assert shown["Share"] == pytest.approx([3 / 6, 2 / 6, 1 / 6])
    assert shown["Last symbol, given the others"] == pytest.approx([3 / 5, 2 / 5, 1])


def test_a_code_longer_than_the_uniform_one_gives_ln_m_and_no_redundancy():
    result = run("entropy-rate", text("abcdefghij"), max_order=0).values
    assert result["held_out"][0] > math.log(10)
    assert result["entropy_rate"] == math.log(10)
    assert result["redundancy"] == 0


def test_the_frequencies_stand_in_for_the_stationary_law_of_a_reducible_chain():
    shown = columns(run("entropy-rate", text("aabz", "abz")), "Transition matrix")
    assert shown["Stationary π"] == pytest.approx([3 / 7, 2 / 7, 2 / 7])


def test_the_estimate_its_interval_and_the_perplexity_by_hand():
    sample = text("aaab" + "aabb" + "aaaa" + "abab" + "aaba")
    report = run("entropy-rate", sample, max_order=0)
    result = report.values
    fifths = np.array([[3, 1], [2, 2], [4, 0], [2, 2], [3, 1]])
    lengths = -(fifths * np.log(([14, 6] - fifths + 1) / 18)).sum(axis=1) / 4
    plug_in = scipy.stats.entropy([14, 6])
    assert result["entropy_rate_plug_in"] == pytest.approx(plug_in)
    assert result["entropy_rate_corrected"] == pytest.approx((5 * plug_in + 4 * lengths.mean()) / 9)
    margin = scipy.stats.t.ppf(0.975, 4) * scipy.stats.sem(lengths)
    assert result["entropy_rate_lower"] == pytest.approx(plug_in - margin)
    assert result["entropy_rate_upper"] == math.log(2)
    assert result["perplexity"] == pytest.approx(math.exp(lengths.mean()))
    shown = columns(run("entropy-rate", sample, max_order=1), "Entropies")
    assert shown["H_r / r"] == pytest.approx(np.array(shown["H_r"]) / [1, 2])


def test_the_rate_of_a_long_text_draws_on_all_of_it(monkeypatch):
    uneven = text("a" * 2000 + "".join(np.random.default_rng(1).choice(list("abcd"), 8000)))
    whole = run("entropy-rate", uneven, max_order=5).values["held_out"]
    monkeypatch.setattr(held_out_rate, "MOST_HELD_OUT", 1000)
    counted = run("entropy-rate", uneven, max_order=5).values["held_out"]
    assert counted[:4] == pytest.approx(whole[:4], abs=0.005)
    assert min(counted[4:]) > 1
