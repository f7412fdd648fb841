"""Reference values are from R 4.2, by the call beside each."""

import math

import numpy as np
import pytest
from scipy import stats

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.options import AvailableData
from relentgui.model.request import Request

DIE = ",".join(["0.16666666666666666"] * 6)
MEAN = ("--feature", "1,2,3,4,5,6")
SQUARES = ("--feature", "1,4,9,16,25,36")
MEAN_FOUR = [0.103065245224, 0.122730533516, 0.146148042675, 0.174033712440, 0.207240086911, 0.246782379234]


@pytest.mark.parametrize("arguments", [(), ("--prior", DIE, *MEAN, "--targets", "4"), ("--feature", "x >= 4")])
def test_the_die_with_mean_four(values, arguments):
    result = values("maxent", *arguments)  # glm(y ~ features + offset(log(prior)), quasipoisson)
    assert result["distribution"] == pytest.approx(MEAN_FOUR)
    assert [*result["theta"], result["k"]] == pytest.approx([0.17462893121548856, 0.043253220351088265])


def test_the_die_with_two_moments(values):
    result = values("maxent", "--prior", DIE, *MEAN, *SQUARES, "--targets", "4,18")  # the same glm
    assert [*result["theta"], result["k"]] == pytest.approx([1.241752648264975, -0.14293780013167173, 0.0952237074745])
    assert values("maxent", "--feature", "mean = 4", "--feature", "(x-4)² = 2")["k"] == pytest.approx(result["k"])


def test_a_boundary_target_is_solved_exactly(values):
    result = values("maxent", "--prior", DIE, *MEAN, *SQUARES, "--targets", "3.5,12.5")
    assert result["distribution"] == pytest.approx([0, 0, 0.5, 0.5, 0, 0], abs=0)
    assert (result["k"], result["theta"]) == (pytest.approx(math.log(3)), ["inf", "-inf"])


def test_an_infeasible_target_is_refused_with_its_range(refusal):
    assert "from 12.5 to 18.5" in refusal("maxent", "--prior", DIE, *MEAN, *SQUARES, "--targets", "3.5,12.3")
    assert "from 1 to 5" in refusal("maxent", "--prior", "1,1,1,1,1,0", "--feature", "x = 5.5")


def test_an_inequality_that_the_prior_meets_changes_nothing(values):
    result = values("maxent", "--feature", "x", "--feature", "share of 5..6", "--targets", "<=4,>=1/4")
    assert (result["k"], result["theta"]) == (0, [0, 0])


def test_the_three_closed_forms(values):
    assert values("maxent", "--known", "unobserved", "--prior", "2,1,1")["k"] == pytest.approx(math.log(2))
    groups = values("maxent", "--known", "groups", "--prior", "1,3,4", "--groups", "a,a,b", "--shares", "4,1")
    assert groups["distribution"] == pytest.approx([0.2, 0.6, 0.2])
    symmetric = values("maxent", "--known", "symmetry", "--row", "1,1", "--row", "4,3")
    assert symmetric["distribution"] == pytest.approx(np.array([1, 2, 2, 3]) / 8)


def test_the_binomial_and_the_poisson_are_projections(values):
    binomial = values("maxent", "--base", "binomial", "--largest", "12", "--feature", "x = 3")
    assert binomial["distribution"] == pytest.approx(stats.binom.pmf(range(13), 12, 0.25))
    poisson = values("maxent", "--base", "poisson", "--feature", "x = 2.5")
    assert poisson["distribution"] == pytest.approx(stats.poisson.pmf(range(171), 2.5))
    assert (binomial["binomial_p"], poisson["poisson_rate"]) == pytest.approx((0.25, 2.5))


def test_a_poisson_that_is_cut_short_says_so(command):
    assert "kept to the listed values" in command("run", "maxent", "--base", "poisson", "--largest", "6")[1]
    assert "kept to" not in command("run", "maxent", "--base", "poisson")[1]


def test_a_blank_target_is_the_datas_mean_and_k_adds_up(values):
    result = values("maxent", "--counts", "5,0,10,25")
    assert result["means"] == pytest.approx([135 / 40])
    assert result["k_data_prior"] == pytest.approx(result["k_data_projection"] + result["k"])


def test_the_category_never_seen_starts_on_the_rarest(values):
    assert values("maxent", "--counts", "5,0,2", "--known", "unobserved")["distribution"] == [0.5, 0, 0.5]


def test_a_symmetric_projection_keeps_the_order_of_the_tables_columns():
    axes = (Axis("from", ("a", "b")), Axis("to", ("b", "a")))
    table = Table(name="x", axes=axes, values=np.array([[1.0, 1.0], [3.0, 4.0]]))
    report = Request(CATALOGUE["maxent"], AvailableData(table)).run()
    assert report.values["distribution"] == pytest.approx(np.array([2, 1, 3, 2]) / 8)


def test_a_binomial_that_lacks_one_value_says_so(command):
    output = command("run", "maxent", "--base", "binomial", "--counts", "4,9,6", "--feature", "x")[1]
    assert "kept to the listed values" in " ".join(output.split())
