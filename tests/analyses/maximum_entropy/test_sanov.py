"""Reference values are from R 4.2, by the call beside each."""

import pytest
from scipy import stats

DIE = ",".join(["0.16666666666666666"] * 6)
MEAN = ("--feature", "1,2,3,4,5,6")


@pytest.mark.parametrize(
    "arguments", [(), ("--model", "0.5,0.5", "--feature", "0,1", "--at-least", "0.75", "--n", "100")]
)
def test_seventy_five_heads_in_a_hundred(values, arguments):
    result = values("sanov", *arguments)  # binom.test(alternative = "greater"); uniroot
    assert (result["rate"], result["log10_exact"]) == pytest.approx((0.13081203594113686, -6.5500372789991035))
    assert result["projection"] == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize("event", [("--at-least", "4"), ("--at-most", "3")])
def test_a_hundred_dice(values, event):
    result = values("sanov", "--model", DIE, *MEAN, *event, "--n", "100")  # direct convolution; uniroot
    assert (result["rate"], result["log10_exact"]) == pytest.approx((0.04325322035108779, -2.739207540451738))


def test_a_table_gives_sanov_its_n_and_its_threshold(values):
    assert 10 ** values("sanov", "--counts", "14,6")["log10_exact"] == pytest.approx(stats.binom.sf(13, 20, 0.5))


def test_a_mean_below_the_models_takes_the_lower_tail(values):
    result = values("sanov", "--counts", "5,15", "--model", "1,9")
    assert 10 ** result["log10_exact"] == pytest.approx(stats.binom.cdf(15, 20, 0.9))
