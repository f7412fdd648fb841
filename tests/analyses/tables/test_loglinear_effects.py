"""The parameters, odds ratios, graph and search of a log-linear model."""

import math

import numpy as np
import pytest

from relentgui.files.examples import examples
from relentgui.model.numbers import render
from relentgui.model.project.project import Project
from relentgui.model.report.plots import Line
from tests.support import shown
from tests.support.tables import report_of, table_of

BERKELEY = examples()["ucb-admissions"].added_to(Project()).dataset


def test_the_saturated_parameters_are_log_ratios_with_woolfs_errors():
    parameters = shown.columns(report_of("loglinear", table_of([[10, 20], [30, 90]]), model="A:B"), "Parameters")
    assert parameters["Parameter"] == ["Constant", "A: 1", "B: 1", "A: 1 × B: 1"]
    assert parameters["Estimate"] == pytest.approx(np.log([10, 3, 2, 1.5]))
    variances = [1 / 10, 1 / 10 + 1 / 30, 1 / 10 + 1 / 20, 1 / 10 + 1 / 20 + 1 / 30 + 1 / 90]
    assert parameters["Standard error"] == pytest.approx(np.sqrt(variances))


def test_a_parameter_that_an_empty_cell_makes_infinite_is_left_blank():
    parameters = shown.columns(report_of("loglinear", table_of([[10, 20], [30, 0]]), model="A:B"), "Parameters")
    assert np.isnan(parameters["Estimate"]).tolist() == [False, False, False, True]


def test_the_adjusted_odds_ratio_of_berkeley_is_that_of_the_logistic_regression():
    ratios = shown.columns(report_of("loglinear", BERKELEY, outcome="Admit"), "Adjusted odds ratios")
    assert (ratios["Groups"][0], ratios["Odds of"][0]) == ("Gender: Female against Male", "Rejected to Admitted")
    assert math.log(ratios["Odds ratio"][0]) == pytest.approx(-0.09987, abs=1e-5)
    assert math.log(ratios["95% to"][0] / ratios["Odds ratio"][0]) == pytest.approx(1.959964 * 0.08085, abs=1e-5)


def test_the_odds_ratios_of_three_answers_are_the_parameters_of_their_model():
    table = table_of(np.random.default_rng(0).integers(5, 60, (2, 3, 3)))
    report = report_of("loglinear", table, model="A:B,A:C,B:C", outcome="B")
    parameters = shown.columns(report, "Parameters")
    of_outcome = ["B:" in name and "×" in name for name in parameters["Parameter"]]
    assert shown.columns(report, "Adjusted odds ratios")["95% to"] == pytest.approx(
        np.exp(parameters["95% to"][of_outcome])
    )


def test_a_search_leads_with_its_winner_and_draws_its_two_edges():
    report = report_of("loglinear", BERKELEY, search="bic")
    assert render(report.verdict.sentence).endswith("Admit and Gender are independent given Dept.")
    assert report.blocks[1].items[1].value.value == pytest.approx(21.73551)
    (edges,) = [mark for mark in shown.plot(report, "The best model as a graph").marks if isinstance(mark, Line)]
    assert np.isnan(edges.x).sum() == 2
    assert "Admit: Rejected × Dept: B" in shown.columns(report, "Parameters")["Parameter"]
