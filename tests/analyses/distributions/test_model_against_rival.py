import numpy as np
import pytest
from scipy import stats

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
