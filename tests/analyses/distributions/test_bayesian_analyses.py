"""Bayesian selection and the Dirichlet prior, against scipy's laws."""

import numpy as np
import pytest
from scipy import stats

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Grid, Values, walk
from relentgui.model.request import Request
from tests.support.tables import table_of

COINS = ("--model", "0.5,0.5", "--model", "0.7,0.3", "--model", "0.9,0.1")


def test_the_posterior_is_the_prior_times_the_binomial_likelihood(values):
    joint = np.array([0.5, 0.3, 0.2]) * stats.binom.pmf(7, 10, [0.5, 0.7, 0.9])
    named = values("bayes", "--counts", "7,3", *COINS, "--prior", "5,3,2")
    assert named["posterior"] == pytest.approx(joint / joint.sum())
    assert named["best"] == 2


def test_a_hypothesis_with_no_prior_is_never_the_closest(command):
    _, output, _ = command("run", "bayes", "--counts", "0.7,0.3", *COINS, "--prior", "1,0,1")
    assert "H1 is the closest" in output


def test_a_near_certainty_is_not_shown_as_certain(command):
    _, output, _ = command("run", "bayes", "--counts", "700,300", *COINS)
    assert "H2 is the most probable, at over 99.9%" in output


@pytest.mark.parametrize(("level", "coverage"), [(0.05, "95%"), (0.2, "80%")])
def test_a_credible_interval_has_the_coverage_that_its_label_says(level, coverage):
    request = Request(CATALOGUE["dirichlet"], AvailableData(table_of([7, 0, 3])), {"alpha": "1,2,1"}, level)
    report = request.run()
    margins = stats.beta([8, 2, 4], [6, 12, 10])
    lower, upper = margins.interval(1 - level)

    (grid,) = (block for block in walk(report.blocks) if isinstance(block, Grid))
    columns = {column.heading: column.cells for column in grid.columns}
    assert columns["Posterior mean"] == pytest.approx(margins.mean())
    assert columns[f"Lower {coverage}"] == pytest.approx(lower)
    assert columns[f"Upper {coverage}"] == pytest.approx(upper)

    (figures,) = (block for block in walk(report.blocks) if isinstance(block, Values))
    shown = {item.label: item.value for item in figures.items}
    low, _, high = shown[f"Its {coverage} credible interval"]
    assert [low.value, high.value] == pytest.approx([lower[0], upper[0]])
    assert report.values["lower95"] == pytest.approx(margins.ppf(0.025))
    assert report.values["upper95"] == pytest.approx(margins.ppf(0.975))


def test_it_says_when_no_hypothesis_fits(values, command):
    assert values("bayes", "--counts", "600,400", *COINS)["none_fits"]
    assert "None of these 3 hypotheses fits" in command("run", "bayes", "--counts", "600,400", *COINS)[1]
    assert not values("bayes", "--counts", "700,300", *COINS)["none_fits"]
    assert values("bayes", "--counts", "700,300", *COINS, "--prior", "1,0,1")["none_fits"]


def test_with_no_prior_the_interval_of_a_common_category_holds_its_share(values):
    named = values("dirichlet", "--counts", ",".join(["71"] + ["1"] * 29))
    assert named["upper"][0] == pytest.approx(stats.beta.ppf(0.975, 72, 58))
    assert named["shown_upper"][0] == pytest.approx(stats.beta.ppf(0.975, 72, 30))
    assert named["shown_lower"][0] == named["lower"][0]
