"""The trend between two ordered variables, and the tables for which it is suggested."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.model.analysis import Relevance
from relentgui.model.data.datasets import Axis
from relentgui.model.numbers import render
from relentgui.model.project.project import Project
from tests.support import shown
from tests.support.cases import cases_of
from tests.support.tables import report_of, table_of

JOBS = np.array([[1, 3, 10, 6], [2, 3, 10, 7], [1, 6, 14, 12], [0, 1, 9, 11]])
LIKERT = ("Disagree", "Neutral", "Agree")
AGREEMENT = np.array([[300, 100, 50], [120, 250, 100], [40, 110, 330]])


def items(counts, labels):
    return replace(table_of(counts), axes=(Axis("Q1", labels), Axis("Q2", labels)))


def most_relevant(table):
    fitting = [analysis for analysis in CATALOGUE.values() if not analysis.unmet_requirement(table)]
    return max(fitting, key=lambda analysis: analysis.relevance_to(table)).id


def test_job_satisfaction_is_as_in_glm():
    report = report_of("ordinal", table_of(JOBS))
    assert [report.values[name] for name in ("g2", "df", "slope")] == pytest.approx([3.0412107338, 1, 0.21381084322])
    assert shown.figures(report)["Slope"].value == report.values["slope"]


def test_gamma_counts_the_pairs():
    cases = np.repeat(np.argwhere(JOBS >= 0), JOBS.ravel(), axis=0)
    signs = np.array([np.sign(first - second).prod() for first, second in itertools.combinations(cases, 2)])
    gamma = shown.figures(report_of("ordinal", table_of(JOBS)))["Gamma"].value
    assert gamma == pytest.approx(signs.sum() / np.abs(signs).sum())


def test_two_by_two_is_the_test_of_independence_and_woolfs_interval():
    table = table_of([[12, 5], [6, 14]])
    trend = report_of("ordinal", table).values
    crosstab = report_of("independence", table).values
    assert (trend["p"], math.exp(trend["slope_lower"])) == pytest.approx((crosstab["p"], crosstab["odds_ratio_lower"]))


def test_the_sentence_gives_the_direction_and_a_perfect_order_has_an_infinite_slope():
    report = report_of("ordinal", items([[0, 0, 9], [0, 8, 3], [7, 2, 0]], LIKERT))
    assert "from “Disagree” to “Agree” in Q1, cases shift toward “Disagree” in Q2" in render(report.verdict.sentence)
    assert (report.values["slope"], report.values["gamma"]) == (-math.inf, -1)


def test_extreme_answers_that_go_either_way_have_no_direction():
    report = report_of("ordinal", items([[60, 5, 45], [5, 300, 5], [45, 5, 55]], LIKERT))
    assert (report.values["rejected"], report.values["trend"]) == (True, False)
    assert "the direction is not clear" in render(report.verdict.sentence)


def test_a_scale_in_alphabetical_order_is_put_in_its_own():
    order = [2, 0, 1]
    pivoted = items(AGREEMENT[np.ix_(order, order)], tuple(sorted(LIKERT)))
    assert report_of("ordinal", pivoted).values == report_of("ordinal", items(AGREEMENT, LIKERT)).values


def test_scales_open_on_the_trend_flows_on_symmetry_and_distances_on_neither():
    assert most_relevant(items(AGREEMENT, LIKERT)) == most_relevant(items(AGREEMENT, ("1", "2", "3"))) == "ordinal"
    assert most_relevant(items(AGREEMENT, ("North", "South", "West"))) == "square-table"
    assert most_relevant(items([[0, 5, 9], [5, 0, 7], [9, 7, 0]], ("North", "South", "West"))) == "describe"
    assert most_relevant(examples()["hair-eye"].added_to(Project()).dataset) == "independence"


def test_on_cases_it_starts_on_the_ordered_variables():
    cases = cases_of(sex=["f", "m"] * 9, q1=LIKERT * 6, q2=sorted(LIKERT * 6))
    assert CATALOGUE["ordinal"].relevance_to(cases) is Relevance.HIGH
    assert report_of("ordinal", cases).values["selection"]["variables"] == ["q1", "q2"]
