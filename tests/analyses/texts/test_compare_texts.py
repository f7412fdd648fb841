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
