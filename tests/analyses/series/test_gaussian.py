"""The normal law of a covariance matrix, against R and scipy."""

import numpy as np
import pytest
from scipy import linalg, stats

from relentgui.errors import Refusal
from tests.support.series import example, figures, marks, measurements, run, table


def test_the_irises_agree_with_r():
    result = run("gaussian", example("iris")).values
    assert (result["entropy"], result["mutual_information"]) == pytest.approx((2.53276420082, 2.40735270042))


def test_three_laws_of_one_variance(values):
    result = values("gaussian", "--covariance", "4")
    laws = stats.norm(scale=2), stats.laplace(scale=2**0.5), stats.uniform(scale=48**0.5)
    assert [law.var() for law in laws] == pytest.approx([4] * 3)
    assert [result[key] for key in ("entropy", "entropy_laplace", "entropy_uniform")] == pytest.approx(
        [law.entropy() for law in laws]
    )


def test_a_matrix_may_be_typed_or_be_the_data():
    expected = stats.multivariate_normal(cov=[[4, 3], [3, 9]]).entropy(), -np.log(0.75) / 2
    for report in (run("gaussian", covariance=["4, 3", "3, 9"]), run("gaussian", measurements([[4, 3], [3, 9]]))):
        assert (report.values["entropy"], report.values["mutual_information"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["1, 2"], "square"),
        (["1, 0.5", "0.4, 1"], "symmetric"),
        (["1, 2", "2, 1"], "not positive definite: no variable"),
        (["1, 1", "1, 1"], "X2 is a linear combination"),
        (["0"], "variance of X1"),
    ],
)
def test_a_matrix_that_is_no_covariance_is_refused(rows, cause):
    with pytest.raises(Refusal, match=cause):
        run("gaussian", covariance=rows)


def test_the_informations_on_show_are_differences_of_entropies():
    iris = example("iris")
    covariance = np.cov(iris.values.T, bias=True)

    def entropy(*columns):
        return stats.multivariate_normal(cov=covariance[np.ix_(columns, columns)]).entropy()

    report = run("gaussian", iris)
    joint = entropy(0, 1, 2, 3)
    assert figures(report)["Entropy, normal"] == pytest.approx(joint)
    assert figures(report)["Mutual information"] == pytest.approx(sum(map(entropy, range(4))) - joint)
    with_rest = table(report, "Entropies")["Shared with the rest"]
    assert with_rest[0] == pytest.approx(entropy(0) + entropy(1, 2, 3) - joint)
    with_first = table(report, "Mutual information")[iris.columns[0]]
    assert with_first[2] == pytest.approx(entropy(0) + entropy(2) - entropy(0, 2))
    given_others = covariance[:2, :2] - covariance[:2, 2:] @ linalg.solve(covariance[2:, 2:], covariance[2:, :2])
    partial = given_others[0, 1] / np.sqrt(given_others[0, 0] * given_others[1, 1])
    assert table(report, "Partial correlation")[iris.columns[0]][1] == pytest.approx(partial)


def test_the_ellipses_hold_the_shares_that_they_name():
    line = marks(run("gaussian", covariance=["4, 3", "3, 9"]), "The pair")["Normal: 50%, 95%"]
    points = np.stack([line.x, line.y])[:, np.isfinite(line.x)]
    squared_distances = (points * linalg.solve([[4, 3], [3, 9]], points)).sum(axis=0)
    assert set(stats.chi2.cdf(squared_distances, 2).round(9)) == {0.5, 0.95}


def test_noise_shares_no_more_than_its_chance_level():
    samples = np.random.default_rng(1).normal(size=(500, 8, 30))
    mean = np.mean([-np.linalg.slogdet(np.corrcoef(sample))[1] / 2 for sample in samples])
    report = run("gaussian", measurements(samples[0]))
    assert figures(report)["Chance level"] == pytest.approx(mean, rel=0.03)
    assert (report.verdict.brief, report.values["information_lower"]) == ("No more than chance", 0)


def test_two_trends_are_not_related():
    values = run("gaussian", measurements(np.arange(80) / 5 + np.random.default_rng(1).normal(size=(2, 80)))).values
    assert values["mutual_information"] > 1 and not values["rejected"]
