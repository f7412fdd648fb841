"""The numbers that a log-linear model shows, against closed forms."""

import math

import numpy as np
import pytest
import scipy.stats

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.analyses.tables import loglinear_report
from relentgui.errors import Refusal
from relentgui.maths.tables import loglinear
from relentgui.model.analysis import Relevance
from tests.support import shown
from tests.support.tables import report_of, table_of

COUNTS = np.array([[[60, 25], [31, 44], [52, 38]], [[22, 47], [58, 36], [29, 71]]], dtype=float)
N = COUNTS.sum()


def margin(*summed_axes):
    return COUNTS.sum(axis=summed_axes, keepdims=True)


def g2(fitted):
    return scipy.stats.power_divergence(COUNTS.ravel(), fitted.ravel(), lambda_="log-likelihood").statistic


INDEPENDENT = margin(1, 2) * margin(0, 2) * margin(0, 1) / N**2
GIVEN_B = margin(2) * margin(0) / margin(0, 2)


def test_the_table_of_models():
    models = shown.columns(report_of("loglinear", table_of(COUNTS), model="A:B,B:C"), "Models")
    statistics = np.array([g2(INDEPENDENT), g2(GIVEN_B)])
    df = np.array([7, 3])
    assert models["2nK"] == pytest.approx(statistics)
    assert models["df"].tolist() == df.tolist()
    assert models["p"] == pytest.approx(np.log10(scipy.stats.chi2.sf(statistics, df)))
    assert models["AIC"] == pytest.approx(statistics - 2 * df)
    assert models["BIC"] == pytest.approx(statistics - math.log(N) * df)
    assert models["Explains"] == pytest.approx(1 - statistics / statistics[0])


def test_the_cells_and_their_map():
    report = report_of("loglinear", table_of(COUNTS), model="A:B,B:C")
    cells = shown.columns(report, "Observed, fitted and residuals")
    residuals = ((COUNTS - GIVEN_B) / np.sqrt(GIVEN_B)).ravel()
    assert cells["B"] == list("001122001122")
    assert cells["Fitted"] == pytest.approx(GIVEN_B.ravel())
    assert cells["Pearson residual"] == pytest.approx(residuals)
    assert shown.plot(report, "Departures from the model").marks[0].values == pytest.approx(residuals)


def test_a_nested_test_shows_the_difference_and_draws_it_in_either_unit():
    report = report_of("loglinear", table_of(COUNTS), within="A:B,B:C")
    figures = shown.figures(report)
    assert figures["2nK"].value == pytest.approx(g2(INDEPENDENT) - g2(GIVEN_B))
    assert figures["df"].value == 4
    parts = shown.plot(report, "K of the two models, in parts")
    k = g2(INDEPENDENT) / (2 * N)
    assert parts.in_unit("nats").marks[1].x_end == pytest.approx([k])
    assert parts.in_unit("bits").marks[1].x_end == pytest.approx([k / math.log(2)])


@pytest.mark.parametrize("criterion", ["AIC", "BIC"])
def test_a_search_ranks_all_nine_models_by_its_criterion(criterion):
    report = report_of("loglinear", table_of(COUNTS), search=criterion.lower())
    scores = shown.columns(report, f"Models, ranked by {criterion}")[criterion].tolist()
    assert len(scores) == 9
    assert scores == sorted(scores)


def test_a_stepwise_search_finds_the_two_pairs_among_five_variables():
    pair = np.array([[3.0, 1], [1, 3]])
    counts = np.einsum("ab,cd,e->abcde", pair, pair, [20, 30])
    assert report_of("loglinear", table_of(counts), search="bic").values["ranking"][0] == "A:B, C:D, E"


@pytest.mark.parametrize(
    ("model", "within", "message"),
    [("A:B,C", "A:B,C", "are the same"), ("A:B,C", "A,B,C", "Exchange the two"), ("A:B,C", "A,B:C", "Add that term")],
)
def test_models_that_are_not_nested_are_refused(model, within, message):
    with pytest.raises(Refusal, match=message):
        report_of("loglinear", table_of(COUNTS), model=model, within=within)


def test_a_fit_that_does_not_converge_gives_no_verdict(monkeypatch):
    monkeypatch.setattr(loglinear, "_FIRST_CYCLES", 2)
    monkeypatch.setattr(loglinear, "_MOST_CYCLES", 2)
    monkeypatch.setattr(loglinear, "_MOST_NEWTON_PARAMETERS", 0)
    assert report_of("loglinear", table_of(COUNTS), model="A:B,A:C,B:C").values == {"converged": False}


def test_newtons_method_finishes_a_fit_that_proportional_fitting_left(monkeypatch):
    by_scaling = report_of("loglinear", table_of(COUNTS), model="A:B,A:C,B:C")
    monkeypatch.setattr(loglinear, "_FIRST_CYCLES", 2)
    by_newton = report_of("loglinear", table_of(COUNTS), model="A:B,A:C,B:C")
    assert by_newton.values["g2"] == pytest.approx(by_scaling.values["g2"], rel=1e-9)


def test_it_heads_the_list_only_where_independence_cannot_serve():
    relevance = CATALOGUE["loglinear"].relevance
    assert relevance(table_of(COUNTS)) is Relevance.HIGH
    assert relevance(table_of(np.ones((3, 3)), np.eye(3))) is Relevance.HIGH
    assert relevance(table_of(np.ones((3, 3)))) is Relevance.ORDINARY


def test_a_table_too_long_to_list_shows_its_largest_residuals(monkeypatch):
    monkeypatch.setattr(loglinear_report, "_MOST_ROWS", 3)
    cells = shown.columns(report_of("loglinear", table_of(COUNTS)), "The 3 largest residuals")
    residuals = ((COUNTS - INDEPENDENT) / np.sqrt(INDEPENDENT)).ravel()
    assert cells["Pearson residual"] == pytest.approx(sorted(residuals, key=abs, reverse=True)[:3])
