"""A scene and the Test pane give one answer to one question."""

import numpy as np
import pytest
from scipy import stats

from relentgui.files.migrations import with_own_prior_guess
from relentgui.model.project.project import Project
from relentgui.scenes import scenes
from tests.support.scenes import TABLES, shown
from tests.support.series import figures

COIN = ("--counts", "14,6")


@pytest.mark.parametrize("scene", ["scene-divergence", "scene-sampling"])
def test_fourteen_heads_in_twenty_get_the_exact_p(values, scene):
    named = values(scene, *COIN)
    assert named["p"] == pytest.approx(stats.binomtest(14, 20).pvalue)
    assert named["rejected"] is False


def test_two_hypotheses_judge_no_example_and_follow_the_level_until_a_threshold_is_set(values):
    assert values("scene-two-hypotheses", *COIN)["rejected"] is None
    assert values("scene-two-hypotheses", *COIN, "--rival", "7,3")["choice"] == "model"
    assert values("neyman-pearson", *COIN, "--alternative", "7,3")["choice"] == "model"
    assert values("scene-two-hypotheses", *COIN, "--rival", "7,3", "--threshold=0")["choice"] == "rival"
    assert values("neyman-pearson", *COIN, "--alternative", "7,3", "--tau=0")["choice"] == "rival"


def test_a_moved_point_is_tested_where_it_is(values):
    assert values("scene-divergence", *COIN, "--data", "9,1")["p"] == pytest.approx(stats.binomtest(18, 20).pvalue)


def test_a_family_gets_the_p_of_its_own_test(values):
    table = ("--counts", "3,1", "--counts", "0,4")
    assert values("scene-maximum-likelihood", *table)["p"] == values("independence", *table)["p"]
    binomial = ("--counts", "12,5,3", "--family", "binomial")
    assert values("scene-maximum-likelihood", *binomial)["p"] == values("goodness-of-fit", *binomial)["p"]
    coarse = values("scene-maximum-likelihood", "--counts", "12,5,3", "--family", "coarse")
    assert coarse["p"] == pytest.approx(
        values("goodness-of-fit", "--counts", "12,8", "--model", "1,2")["p"],
    )


@pytest.mark.parametrize("n", [4, 10, 30])
def test_the_region_of_sampling_is_that_of_the_exact_test(values, n):
    heads = np.arange(n + 1)
    rejected = [stats.binomtest(count, n).pvalue <= 0.05 for count in heads]
    size = stats.binom.pmf(heads, n, 0.5)[rejected].sum()
    assert values("scene-sampling", *COIN, "--n", str(n))["size"] == pytest.approx(size)


def test_sparse_samples_are_not_rejected_too_often(values):
    """Chi-square would reject a fifth of these."""
    assert values("scene-sampling", "--counts", ",".join(["2"] * 60))["rejected_share"] < 0.08


def test_the_faces_of_a_die_are_one_to_six():
    showing, _ = shown(scenes()["scene-maximum-likelihood"], Project().adding(TABLES["die"]))
    mean = np.average(range(1, 7), weights=TABLES["die"].counts)
    on_show = figures(showing.report)
    assert (on_show["Mean under f"], on_show["Mean under the fit"]) == pytest.approx((mean, mean))


def test_a_project_of_format_1_keeps_its_model_as_its_prior_guess():
    project = Project().adding(TABLES["coin"])
    project = with_own_prior_guess(project.storing(project.selected, {"model": "1,5"}))
    assert project.slots[project.selected]["model"] == "1,5"
    assert shown(scenes()["scene-bayes"], project)[0].report.values["mean"] == pytest.approx([15 / 26, 11 / 26])
