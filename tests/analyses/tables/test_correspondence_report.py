"""The numbers that correspondence analysis shows, against published values and the definitions."""

import numpy as np
import pytest

from relentgui.errors import Refusal
from tests.support import shown
from tests.support.tables import report_of, table_of

# The smoking data and their analysis are from Greenacre (1984), Theory and Applications of Correspondence Analysis.
SMOKE = np.array([[4, 2, 3, 2], [4, 3, 7, 4], [25, 10, 12, 4], [18, 24, 33, 13], [10, 6, 7, 2]])


@pytest.fixture(scope="module")
def smoke():
    return report_of("correspondence", table_of(10 * SMOKE))


def test_the_factors_are_greenacres(smoke):
    factors = shown.columns(smoke, "Factors")
    assert factors["Inertia"] == pytest.approx([0.074759, 0.010017, 0.000414], abs=1e-6)
    assert factors["Cumulative"] == pytest.approx([0.878, 0.995, 1], abs=1e-3)
    assert smoke.verdict.brief == "Factors 1 and 2 hold 99.5%"


def test_the_rows_are_greenacres(smoke):
    rows = shown.columns(smoke, "A")
    assert rows["Mass"] == pytest.approx([0.057, 0.093, 0.264, 0.456, 0.130], abs=1e-3)
    assert rows["Factor 1"] == pytest.approx([0.066, -0.259, 0.381, -0.233, 0.201], abs=1e-3)
    assert rows["Contribution to 1"] == pytest.approx([0.003, 0.084, 0.512, 0.331, 0.070], abs=1e-3)
    assert rows["Quality"] == pytest.approx([0.893, 0.991, 1.000, 1.000, 0.999], abs=1e-3)


def test_each_row_of_the_biplot_lies_at_the_stretched_mean_of_its_columns(smoke):
    *_rules, rows, columns = shown.plot(smoke, "Biplot, in principal coordinates").marks
    profiles = SMOKE / SMOKE.sum(axis=1, keepdims=True)
    assert rows.x == pytest.approx(profiles @ columns.x / np.sqrt(0.074759), rel=1e-4)
    assert rows.y == pytest.approx(profiles @ columns.y / np.sqrt(0.010017), rel=1e-4)


def test_the_last_factor_is_mapped_against_the_first_and_a_further_one_is_refused():
    assert report_of("correspondence", table_of(10 * SMOKE), across="3").verdict.brief.startswith("Factors 3 and 1 ")
    with pytest.raises(Refusal, match="has 3 factors"):
        report_of("correspondence", table_of(SMOKE), up="4")


def test_the_smokers_themselves_are_too_few_to_show_a_dependence():
    report = report_of("correspondence", table_of(SMOKE))
    assert report.values["p"] == report_of("independence", table_of(SMOKE)).values["p"]
    assert report.verdict.brief.startswith("No dependence found")


MOVES = np.array([[900.0, 80, 20, 10], [70, 800, 60, 30], [15, 90, 700, 75], [12, 25, 85, 600]])


def test_a_diagonal_that_is_left_out_is_reconstituted_from_the_margins():
    completed = MOVES.copy()
    for _ in range(500):
        np.fill_diagonal(completed, completed.sum(axis=0) * completed.sum(axis=1) / completed.sum())
    expected = report_of("correspondence", table_of(completed)).values["singular_values"]
    named = report_of("correspondence", table_of(MOVES), diagonal="exclude").values
    assert named["singular_values"] == pytest.approx(expected)
    quasi = report_of("square-table", table_of(MOVES), model="quasi-independence").values
    assert named["log10_p"] == pytest.approx(quasi["log10_p"])
    assert report_of("correspondence", table_of(MOVES, np.eye(4))).values["singular_values"] == pytest.approx(expected)


def test_two_categories_leave_nothing_off_the_diagonal_to_map():
    with pytest.raises(Refusal, match="Too few cells"):
        report_of("correspondence", table_of(MOVES[:2, :2]), diagonal="exclude")


def test_rounding_does_not_turn_tied_factors():
    tied = 10 + 50 * np.eye(4)
    nudged = tied + 1e-12 * np.random.default_rng(1).random((4, 4))
    first, second = (report_of("correspondence", table_of(each)).values["row_coordinates"] for each in (tied, nudged))
    assert first == pytest.approx(second, abs=1e-8)
