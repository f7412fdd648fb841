import numpy as np
import pytest
from scipy import optimize, stats

from tests.studies.harness import run
from tests.support.tables import table_of


@pytest.fixture
def table_file(tmp_path):
    """Write a one-way table with these labels, whose counts are 20, 31, 24 and 25."""

    def write(*labels):
        rows = [f"{label},{count}" for label, count in zip(labels, (20, 31, 24, 25), strict=True)]
        path = tmp_path / "calls.csv"
        path.write_text("\n".join(["Calls,Count", *rows]), "utf-8")
        return path

    return write


def test_a_coin_gets_the_exact_binomial_p(values):
    assert values("goodness-of-fit", "--counts", "14,6")["p"] == pytest.approx(stats.binomtest(14, 20).pvalue)


def test_shares_of_groups_are_tested_on_the_totals(values):
    groups = ("--family", "groups", "--groups", "a,a,b,b,c", "--shares", "6,1,3")
    named = values("goodness-of-fit", "--counts", "12,8,0,0,5", *groups)
    assert named["g2"] == pytest.approx(2 * 25 * stats.entropy([20, 0, 5], [6, 1, 3]))
    assert named["df"] == 2
    assert named["fitted"] == pytest.approx([9, 6, 1.25, 1.25, 7.5])


def test_values_that_are_not_listed_count_as_never_seen(values):
    named = values("goodness-of-fit", "--counts", "8,12,5", "--family", "binomial", "--trials", "5", "--start", "1")
    assert named["fitted"] == pytest.approx(25 * stats.binom.pmf(range(6), 5, 47 / 125))
    assert named["df"] == 4


@pytest.mark.parametrize(
    ("label", "family", "law"),
    [
        ("3+", ["poisson"], stats.poisson),
        (">2", ["poisson"], stats.poisson),
        ("3 or more", ["binomial", "--trials", "6"], lambda mean: stats.binom(6, mean / 6)),
    ],
)
def test_an_open_class_is_fitted_by_censored_likelihood(values, table_file, label, family, law):
    counts = np.array([20, 31, 24, 25])

    def shares(mean):
        return np.append(law(mean).pmf([0, 1, 2]), law(mean).sf(2))

    best = optimize.minimize_scalar(lambda mean: -counts @ np.log(shares(mean)), bounds=(1, 3)).x
    test = stats.power_divergence(counts, 100 * shares(best), ddof=1, lambda_=0)
    named = values("goodness-of-fit", table_file("0", "1", "2", label), "--family", *family)
    assert named["mean"] == pytest.approx(best, abs=1e-5)
    assert named["g2"] == pytest.approx(test.statistic)
    assert 10 ** named["log10_p_chi2"] == pytest.approx(test.pvalue)


@pytest.mark.parametrize(
    ("labels", "family", "message"),
    [
        (("0", "1", "2", "many"), ["poisson"], "“many” is not a count"),
        (("0", "1+", "2", "3"), ["poisson"], "Only the largest class can be open"),
        (("0", "1", "2", "3+"), ["binomial"], "give the number of trials"),
        (("0", "1", "2", "3+"), ["binomial", "--trials", "2"], "lists 3 successes"),
    ],
)
def test_labels_that_the_family_cannot_take_are_refused(refusal, table_file, labels, family, message):
    assert message in refusal("goodness-of-fit", table_file(*labels), "--family", *family)


def against(counts, other, **stored):
    others = {"other": table_of(other)}
    return run("goodness-of-fit", table_of(counts), others, family="dataset", other="other", **stored)


def test_another_sample_gets_the_two_sample_test_whichever_comes_first():
    first = [520, 300, 180]
    second = [90, 64, 46]
    test = stats.chi2_contingency([first, second], lambda_=0)
    named = against(first, second)
    assert (named["g2"], named["p"]) == pytest.approx((test.statistic, test.pvalue))
    assert against(second, first)["p"] == pytest.approx(test.pvalue)
    assert named["k"] == pytest.approx(stats.entropy(first, second))
    assert named["k_lower"] == 0 < named["k"] < named["k_upper"]


def test_a_category_that_the_other_sample_happens_to_lack_refutes_nothing():
    named = against([20, 20, 1], [20, 20, 0])
    assert not named["rejected"]
    assert named["information_lower"] == 0 < named["information_upper"]


@pytest.mark.parametrize(("other", "stored"), [([50, 50], {"population": "yes"}), ([0.5, 0.5], {})])
def test_a_population_and_proportions_are_exact(other, stored):
    assert against([14, 6], other, **stored)["p"] == pytest.approx(stats.binomtest(14, 20).pvalue)
