"""The numbers that the test of independence shows, against scipy and textbook formulas."""

import math

import numpy as np
import pytest
import scipy.stats

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.model.options import AvailableData
from relentgui.model.request import Request
from tests.support import shown
from tests.support.tables import report_of, table_of

# Party identification by gender, from Agresti (2007), An Introduction to Categorical Data Analysis, table 2.5.
PARTY = np.array([[762, 327, 468], [484, 239, 477]])
TWO_BY_TWO = np.array([[30, 12], [14, 25]])


@pytest.fixture(scope="module")
def party():
    return report_of("independence", table_of(PARTY))


def cells(report, title):
    _labels, *columns = shown.columns(report, title).values()
    return np.column_stack(columns)


def test_the_figures_are_scipys(party):
    figures = shown.figures(party)
    g_test = scipy.stats.chi2_contingency(PARTY, lambda_="log-likelihood")
    assert figures["2nK"].value == pytest.approx(g_test.statistic)
    assert figures["df"].value == 2
    assert 10 ** figures["p, chi-square"].value == pytest.approx(g_test.pvalue)
    assert figures["Pearson’s χ²"].value == pytest.approx(scipy.stats.chi2_contingency(PARTY).statistic)
    assert shown.columns(party, "Effects")["Estimate"][0] == pytest.approx(scipy.stats.contingency.association(PARTY))
    assert figures["H(A)"].value == pytest.approx(scipy.stats.entropy(PARTY.sum(axis=1)))
    assert figures["H(B)"].value == pytest.approx(scipy.stats.entropy(PARTY.sum(axis=0)))
    assert figures["H(both)"].value == pytest.approx(scipy.stats.entropy(PARTY.ravel()))
    assert cells(party, "Fitted") == pytest.approx(g_test.expected_freq)


def test_the_adjusted_residuals_are_agrestis(party):
    published = np.array([[4.50, 0.70, -5.32], [-4.50, -0.70, 5.32]])
    assert cells(party, "Adjusted residuals") == pytest.approx(published, abs=0.005)


def test_the_working_arrives_at_2nk_and_not_at_pearsons_statistic(party):
    g2 = scipy.stats.chi2_contingency(PARTY, lambda_="log-likelihood").statistic
    pearson = scipy.stats.chi2_contingency(PARTY).statistic
    assert rf"\right) = {g2:.3f}" in shown.formulas(party)
    assert f"{pearson:.3f}" not in shown.formulas(party)


def test_the_mosaic_has_the_counts_as_areas_and_is_shaded_by_the_residuals(party):
    (tiles,) = shown.plot(party, "Mosaic: areas are counts").marks
    expected = scipy.stats.contingency.expected_freq(PARTY)
    assert (tiles.x_end - tiles.x) * (tiles.y_end - tiles.y) == pytest.approx(PARTY.ravel() / PARTY.sum())
    assert tiles.values == pytest.approx(((PARTY - expected) / np.sqrt(expected)).ravel())
    assert tiles.shading.shares(np.array([-4, 0, 4])).tolist() == [0, 0.5, 1]


@pytest.mark.parametrize(("level", "label"), [(0.05, "95%"), (0.1, "90%")])
def test_the_interval_of_the_odds_ratio_has_the_coverage_of_its_label(level, label):
    report = Request(CATALOGUE["independence"], AvailableData(table_of(TWO_BY_TWO)), level=level).run()
    odds = scipy.stats.contingency.odds_ratio(TWO_BY_TWO, kind="sample")
    figures = shown.figures(report)
    effects = shown.columns(report, "Effects")
    assert effects["Estimate"][1] == pytest.approx(odds.statistic)
    assert (effects[f"{label} from"][1], effects[f"{label} to"][1]) == pytest.approx(
        tuple(odds.confidence_interval(1 - level))
    )
    assert 10 ** figures["p, Fisher’s exact test"].value == pytest.approx(scipy.stats.fisher_exact(TWO_BY_TWO).pvalue)


def test_an_empty_cell_opens_one_end_of_the_interval():
    effects = shown.columns(report_of("independence", table_of([[9, 2], [0, 7]])), "Effects")
    raised = 9.5 * 7.5 / (2.5 * 0.5)
    error = math.sqrt(1 / 9.5 + 1 / 7.5 + 1 / 2.5 + 1 / 0.5)
    assert effects["95% from"][1] == pytest.approx(raised * math.exp(-1.959964 * error))
    assert effects["95% to"][1] == math.inf


def test_a_simulated_p_counts_the_observed_table_among_the_draws():
    report = report_of("independence", table_of(8 * np.eye(4)))
    assert report.values["p"] == pytest.approx(1 / 10_000)
    assert r"p = \dfrac{1 + 0}{1 + 9{,}999}" in shown.formulas(report)
    assert "Monte Carlo p ≤" in report.verdict.sentence


def test_the_chosen_variables_become_the_rows_and_the_columns():
    counts = 10.0 * np.arange(1, 25).reshape(2, 3, 4)
    report = report_of("independence", table_of(counts), first="C", second="A")
    assert cells(report, "Counts")[:-1, :-1].tolist() == counts.sum(axis=1).T.tolist()
    assert shown.notes(report)[0].startswith("Summed over B.")
    with pytest.raises(Refusal, match="two different variables"):
        report_of("independence", table_of(counts), first="B", second="B")
