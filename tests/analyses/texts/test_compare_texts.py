import math

import numpy as np
import pytest
import scipy

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.model.data.alphabets import harmonised
from tests.support.texts import columns, run, simulated, text


def test_kappa_and_the_test_by_hand():
    result = run("compare-texts", text("aaab"), second=[text("bbabab")], order=0).values
    f = np.array([3, 1]) / 4
    g = np.array([2, 4]) / 6
    assert result["kappa_plug_in"] == pytest.approx([f @ np.log(f / g), g @ np.log(g / f)])
    assert result["g2"] == pytest.approx(2 * (4 * f @ np.log(2 * f) + 6 * g @ np.log(2 * g)))


def test_two_draws_of_one_chain_are_alike_and_two_languages_are_not():
    assert not run("compare-texts", simulated(seed=1), second=[simulated(seed=2)], order=1).values["rejected"]
    english, french = (examples()[f"declaration-{name}"].read() for name in ("english", "french"))
    result = run("compare-texts", english, second=[french]).values
    assert result["rejected"]
    assert result["kappa_plug_in"] == [math.inf] * 2
    assert 10 < result["symbols_needed"] < 60
    assert result["chernoff_rate"] < min(result["kappa"])


def test_accents_kept_in_one_text_do_not_tell_it_from_one_that_lost_them():
    (kept, lost), note = harmonised([text("l été à"), text("l'ete - a", alphabet="latin29")], "second")
    assert kept.render(kept.codes) == lost.render(lost.codes) == "l ete a"
    assert note


@pytest.mark.parametrize("analysis", ["generate", "compare-texts"])
def test_words_and_letters_do_not_mix(analysis):
    with pytest.raises(Refusal, match="as words"):
        run(analysis, text("a b a b"), second=[text(["a", "b"] * 4, separator=" ", alphabet="words")], order=1)


def test_the_test_at_order_zero_is_scipys_test_of_independence():
    report = run("compare-texts", text("a" * 30 + "b" * 10 + "c" * 5), second=[text("a" * 8 + "b" * 22)], order=0)
    expected = scipy.stats.chi2_contingency([[30, 10, 5], [8, 22, 0]], lambda_="log-likelihood")
    assert report.values["g2"] == pytest.approx(expected.statistic)
    assert report.values["df"] == expected.dof
    assert 10 ** report.values["log10_p_chi2"] == pytest.approx(expected.pvalue)
    assert columns(report, "Relative entropy rate")["Unseen by the model"] == pytest.approx([5 / 45, 0])
    separating = columns(report, "The 1-grams that separate them")
    assert separating["1-gram"] == ["b", "a", "c"]


def test_texts_with_no_context_in_common_differ():
    report = run("compare-texts", text("ababab"), second=[text("xyxy")], order=1)
    assert report.verdict.brief == "Nothing in common"
    assert report.values["rejected"]


def _log(tmp_path, shares_by_group):
    """A behaviour log in which each animal rests for its share of 20 acts, and then feeds."""
    rows = ["animal,group,time,behaviour"]
    for group, shares in shares_by_group.items():
        for animal, rests in enumerate(shares):
            rows += [f"{group}{animal},{group},{time},{'rest' if time < rests else 'feed'}" for time in range(20)]
    (tmp_path / "log.csv").write_text("\n".join(rows))
    return tmp_path / "log.csv"


def test_groups_of_a_log_get_scipys_exact_permutation_p_with_the_animal_as_the_unit(tmp_path, values):
    rests = {"wild": [3, 9, 14, 6, 11], "tame": [12, 17, 8, 15]}
    result = values("compare-texts", _log(tmp_path, rests), "--order", 0)

    def g2(first, second):
        table = [[sum(side), 20 * len(side) - sum(side)] for side in (first, second)]
        return scipy.stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic

    expected = scipy.stats.permutation_test(list(rests.values()), g2, alternative="greater")
    assert (result["g2"], result["p"]) == pytest.approx((expected.statistic, expected.pvalue))
    assert (result["sources"], result["units"], result["rejected"]) == (["tame", "wild"], [4, 5], False)


def test_three_animals_a_group_are_too_few_for_a_verdict(tmp_path, values):
    result = values("compare-texts", _log(tmp_path, {"wild": [1, 2, 3], "tame": [17, 18, 19]}))
    assert (result["rejected"], result["unit"]) == (None, "individuals")


def test_the_yardstick_by_hand_and_a_least_p_that_says_so():
    report = run("compare-texts", text(*["aaab"] * 6), second=[text(*["abbb"] * 6)], order=0)
    assert report.values["k_within"] == pytest.approx([0, 0], abs=1e-12)
    assert report.values["k_between"] == pytest.approx(math.log(2) - scipy.stats.entropy([3, 1]))
    assert report.values["p"] == pytest.approx(2 / math.comb(12, 6))
    assert "the least that 12 records allow" in report.verdict.sentence


def test_the_length_that_tells_two_coins_apart_has_about_the_binomial_error():
    rng = np.random.default_rng(1)
    first, second = (text("".join(rng.choice(["h", "t"], 20_000, p=[p, 1 - p]))) for p in (0.4, 0.6))
    needed = run("compare-texts", first, second=[second], order=0).values["symbols_needed"]
    assert 0.02 < scipy.stats.binom.sf(needed // 2, needed | 1, 0.4) < 0.06
