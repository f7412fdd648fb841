"""What each scene draws, and the numbers beside it."""

import itertools
import math

import numpy as np
import pytest
from scipy import optimize, stats

from relentgui.maths.information.family_table import FAMILIES
from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Project
from relentgui.model.report.plots import Label, Line, Plot
from relentgui.scenes import scenes
from tests.support.scenes import TABLES, shown
from tests.support.series import figures, marks


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_opens_on_members_whose_mixtures_leave_it_when_table_1_says_they_can(family, values):
    result = values("scene-families", "--family", family)
    assert (result["k_additive"] > 0.005, result["k_multiplicative"] > 0.005) == (
        not FAMILIES[family].convex,
        not FAMILIES[family].exponential,
    )


@pytest.mark.parametrize("counts", [[14, 6], [12, 5, 3], [3, 1, 1, 3]])
def test_samples_that_would_hide_behind_the_model_are_magnified(counts):
    scene = scenes()["scene-sampling"]
    small, large = (Project().adding(one_way("Counts", np.array(counts) * times)) for times in (1, 10_000))
    assert shown(scene, small)[0].picture.aside.title != "Close-up"
    showing, handles = shown(scene, large)
    low, high = showing.picture.aside.x.limits
    assert low < handles[-1].x < high < low + 0.03


def test_the_feature_starts_on_labels_that_are_numbers():
    project = Project().adding(one_way("Kicks", [109, 65, 26], ("0", "1", "4")))
    assert shown(scenes()["scene-maximum-entropy"], project)[0].report.values["target"] == pytest.approx(169 / 200)


def test_alternating_minimisation_on_two_categories_ends_on_the_nearest_ends():
    result = shown(scenes()["scene-alternating"], Project().adding(TABLES["coin"]))[0].report.values
    assert result["k"] == pytest.approx(0.7 * math.log(0.7 / 0.45) + 0.3 * math.log(0.3 / 0.55))


@pytest.mark.parametrize(("relation", "equal"), [("equal", True), ("at-most", False)])
def test_the_pythagorean_sum_opens_as_an_equality_on_a_line_and_not_in_a_half_plane(relation, equal, values):
    result = values("scene-maximum-entropy", "--relation", relation)
    excess = result["k_third_prior"] - result["k_third_projection"] - result["k"]
    assert abs(excess) < 1e-9 if equal else excess > 0.05


@pytest.mark.parametrize("table", ["three", "2 x 2"])
def test_a_level_curve_is_labelled_with_its_level(table):
    project = Project().adding(TABLES[table])
    project = project.storing(project.selected, {"scene-divergence.field": "entropy"})
    drawn = shown(scenes()["scene-divergence"], project)[0].picture.view.marks
    levels = [mark for mark in drawn if isinstance(mark, Label)]
    assert levels and [float(mark.text) for mark in levels] == pytest.approx([mark.nats for mark in levels])


def test_the_numbers_of_level_curves_do_not_pile_up_when_the_model_is_near_an_edge():
    project = Project().adding(TABLES["three"])
    project = project.storing(project.selected, {"model": "1,0.001,1"})
    drawn = shown(scenes()["scene-divergence"], project)[0].picture.view.marks
    places = [(mark.x, mark.y) for mark in drawn if isinstance(mark, Label)]
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 0.05


def report_of(identifier, table, stored):
    project = Project().adding(TABLES[table])
    project = project.storing(project.selected, stored)
    return scenes()[identifier].show(project.request(scenes()[identifier].analysis)).report


def test_the_divergences_on_show():
    counts = np.array([12, 5, 3])
    model = np.array([0.5, 0.25, 0.25])
    test = stats.power_divergence(counts, 20 * model, lambda_="log-likelihood")
    assert figures(report_of("scene-divergence", "three", {"model": "2,1,1"})) == pytest.approx(
        {
            "H(f)": stats.entropy(counts),
            "K(f‖g)": stats.entropy(counts, model),
            "K(g‖f)": stats.entropy(model, counts),
            "χ²/2n": stats.chisquare(counts, 20 * model).statistic / 40,
            "2nK": test.statistic,
        }
    )


def test_the_exact_size_of_the_test_of_a_coin():
    heads = np.arange(21)
    statistics = 40 * stats.entropy([heads, 20 - heads], [[0.5], [0.5]])
    size = stats.binom.pmf(heads, 20, 0.5)[statistics > stats.chi2.ppf(0.95, 1)].sum()
    on_show = figures(report_of("scene-sampling", "coin", {}))
    assert on_show["Rejected, exact"] == pytest.approx(size)
    assert 10 ** on_show["P(type of f)"] == pytest.approx(stats.binom.pmf(14, 20, 0.5))


def test_the_two_errors_of_the_test_between_two_coins():
    on_show = figures(report_of("scene-two-hypotheses", "coin", {"model": "1,1", "rival": "4,1"}))
    # The rival is the more likely from 14 heads in 20.
    assert 10 ** on_show["α at n = 20"] == pytest.approx(stats.binom.sf(13, 20, 0.5))
    assert 10 ** on_show["β at n = 20"] == pytest.approx(stats.binom.cdf(13, 20, 0.8))
    least = optimize.minimize_scalar(lambda mu: math.log(0.5**mu * (0.8 ** (1 - mu) + 0.2 ** (1 - mu))))
    assert on_show["Chernoff C"] == pytest.approx(-least.fun)
    assert on_show["μ"] == pytest.approx(least.x, abs=1e-6)


def test_the_whiskers_of_a_posterior_hold_95_percent():
    report = report_of("scene-bayes", "coin", {"scene.view": "bars"})
    plot = next(block for block in report.blocks if isinstance(block, Plot))
    whiskers = next(mark for mark in plot.marks if isinstance(mark, Line))
    assert whiskers.y[:2] == pytest.approx(stats.beta.interval(0.95, 17, 9), abs=0.01)
    assert figures(report)["Weight of π, λ"] == pytest.approx(6 / 26)


def test_the_curve_of_a_posterior_is_the_beta_density():
    curve = marks(report_of("scene-bayes", "coin", {}), "Prior and posterior")["Posterior"]
    density = stats.beta.pdf(curve.x, 17, 9)
    assert curve.y == pytest.approx(density / density.max())


def test_groups_show_their_own_k_beside_that_of_the_cells():
    on_show = figures(report_of("scene-divergence", "die", {"scene.view": "groups"}))
    assert on_show["K(f‖g)"] == pytest.approx(stats.entropy([3, 5, 14], np.ones(3)))
    assert on_show["K, ungrouped"] == pytest.approx(stats.entropy([3, 0, 4, 1, 5, 9], np.ones(6)))
