import numpy as np
import pytest
from scipy import stats

from relentgui.model.numbers import render
from tests.support.tables import report_of, table_of

COINS = ("--null", "1,1", "--alternative", "7,3")


def best_test(n, level):
    """α and β of the test that rejects a fair coin for one of 0.7, from the fewest heads that the level allows."""
    most_kept = stats.binom.isf(level, n, 0.5)
    return stats.binom.sf(most_kept, n, 0.5), stats.binom.cdf(most_kept, n, 0.7)


def test_the_errors_and_the_sample_size_are_the_binomial_ones(values):
    named = values("neyman-pearson", *COINS, "--n", "50", "--alpha", "0.01", "--beta", "0.1")
    assert (named["alpha"], named["beta"]) == pytest.approx(best_test(50, 0.05))
    sizes = np.arange(1, 200)
    _, betas = best_test(sizes, 0.01)
    assert named["n_needed"] == sizes[betas <= 0.1][0]


@pytest.mark.parametrize(("counts", "rejected"), [("14,6", False), ("15,5", True)])
def test_the_data_are_judged_at_their_own_n(values, counts, rejected):
    """Of 20 tosses, 15 heads are the fewest with a one-sided p below 0.05."""
    assert values("neyman-pearson", "--counts", counts, *COINS, "--n", "500")["rejected"] is rejected


def test_a_statistic_equal_to_the_threshold_rejects(values):
    named = values("neyman-pearson", "--counts", "5,5", "--null", "3,7", "--alternative", "7,3", "--tau=0")
    assert named["rejected"]
    assert named["alpha"] == pytest.approx(stats.binom.sf(4, 10, 0.3))
    assert named["beta"] == pytest.approx(stats.binom.cdf(4, 10, 0.7))


@pytest.mark.parametrize("analysis", ["neyman-pearson", "bayes", "sanov"])
def test_without_a_hypothesis_there_is_no_verdict_in_either_order_of_rows(analysis):
    first, second = (report_of(analysis, table_of(counts)).verdict for counts in ([70, 30], [30, 70]))
    assert first == second
    assert first.outcome == "neutral"
    assert first.brief.startswith("Needs")


def judged(counts):
    return report_of("neyman-pearson", table_of(counts), null="1,1", alternative="7,3")


def test_neither_fits_5300_to_4700():
    report = judged([5300, 4700])
    exponent = (stats.binom.logpmf(5300, 10_000, 0.5) - stats.binom.logpmf(5300, 10_000, 0.7)) / np.log(10)
    assert round(exponent) == 268
    assert report.values["choice"] == "neither"
    assert render(report.verdict.sentence).endswith("the model is about 10²⁶⁸ times as likely as the rival.")


@pytest.mark.parametrize(
    ("counts", "choice"), [([5000, 5000], "model"), ([5090, 4910], "undecided"), ([7000, 3000], "rival")]
)
def test_a_rival_is_chosen_only_if_it_is_the_likelier(counts, choice):
    assert judged(counts).values["choice"] == choice


def test_a_threshold_is_shown_in_bits(command):
    _, output, _ = command("run", "neyman-pearson", "--counts", "14,6", *COINS, "--tau", "0.0693147", "--unit", "bits")
    assert "at τ = 0.1 bits" in output
