"""The crosstab: its percentages, marks and effects, a third variable, and the information diagram."""

from dataclasses import replace

import numpy as np
import pytest
import scipy

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.maths.significance.holm import holm
from relentgui.maths.tables import stratified
from relentgui.maths.tables.differences import two_by_two_p
from relentgui.maths.tables.sample import Sample
from relentgui.model.data.tabulation import tabulate
from relentgui.model.numbers import render
from relentgui.model.project.project import Project
from relentgui.model.report.plots import Label
from tests.support import shown
from tests.support.tables import report_of, table_of

VOTE = np.array([[104, 363, 362, 480], [83, 526, 226, 388]])
BERKELEY = examples()["ucb-admissions"].added_to(Project()).dataset
GIVEN_DEPARTMENT = {"first": "Gender", "second": "Admit", "given": "Dept"}


def test_the_sentence_and_the_crosstab_say_which_group_has_how_much():
    report = report_of("independence", table_of(VOTE))
    assert "B is “1” for 43.0% where A is “1”, against 27.7% for “0”" in render(report.verdict.sentence)
    assert shown.columns(report, "Crosstab")["1"] == ["27.7% (363) ▼", "43.0% (526) ▲", "35.1% (889)"]
    assert shown.columns(report, "Counts")["Total"].tolist() == [1309, 1223, 2532]
    assert shown.columns(report, "Row percentages")["0"] == pytest.approx([104 / 1309, 83 / 1223, 187 / 2532])
    assert shown.columns(report, "Column percentages")["0"] == pytest.approx([104 / 187, 83 / 187, 1])
    assert shown.columns(report, "Total percentages")["0"] == pytest.approx(np.array([104, 83, 187]) / 2532)
    assert report.values["differing_pairs"] == [["1", "0", "1"], ["0", "1", "2"], ["0", "1", "3"]]


def test_percentages_within_columns_are_those_of_the_transposed_table():
    turned = report_of("independence", table_of(VOTE.T), groups="columns")
    assert shown.columns(turned, "Crosstab")["1"][:2] == ["27.7% (363) ▼", "43.0% (526) ▲"]


def test_nothing_is_marked_while_independence_is_kept():
    values = report_of("independence", table_of([[20, 22, 19], [21, 20, 25], [18, 22, 20]])).values
    assert values["marked_cells"] == values["differing_pairs"] == []


def test_the_p_of_a_comparison_is_twice_the_hypergeometric_tail():
    a, b, c, d = np.random.default_rng(0).integers(0, 40, (4, 200))
    law = scipy.stats.hypergeom(a + b + c + d, a + b, a + c)
    expected = np.minimum(1, 2 * np.minimum(law.cdf(a), law.sf(a - 1)))
    assert two_by_two_p(a, a + b, a + c, a + b + c + d) == pytest.approx(expected)


def test_holm_is_as_in_p_adjust():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_the_risk_difference_is_newcombes_example_and_says_whose_it_is():
    effects = shown.columns(report_of("independence", table_of([[56, 14], [48, 32]])), "Effects")
    assert [effects[each][0] for each in ("Estimate", "95% from", "95% to")] == pytest.approx(
        [0.2, 0.0524, 0.3339], abs=5e-5
    )
    assert effects["Meaning"][1] == "The odds of “0” for “0”, divided by those for “1”."


def test_the_conditional_entropies_and_the_uncertainty_coefficient():
    values = report_of("independence", table_of(VOTE)).values
    within_rows = scipy.stats.entropy(VOTE, axis=1) @ VOTE.sum(axis=1) / VOTE.sum()
    within_columns = scipy.stats.entropy(VOTE, axis=0) @ VOTE.sum(axis=0) / VOTE.sum()
    assert (values["columns_given_rows"], values["rows_given_columns"]) == pytest.approx((within_rows, within_columns))
    assert values["column_uncertainty"] == pytest.approx(1 - within_rows / scipy.stats.entropy(VOTE.sum(axis=0)))


def test_the_diagram_of_exclusive_or_has_a_negative_centre_and_needs_no_n():
    law = np.array([[[1, 0], [0, 1]], [[0, 1], [1, 0]]]) / 4
    report = report_of("independence", table_of(law), given="C")
    plot = shown.plot(report, "Information diagram (not to scale)").in_unit("bits")
    texts = [mark.text for mark in plot.marks if isinstance(mark, Label)]
    amounts = dict(zip(texts[::2], texts[1::2], strict=True))
    assert (amounts["H(X | Y, Z)"], amounts["I(X; Y | Z)"], amounts["I(X; Y; Z)"]) == ("0", "1", "-1")


def test_berkeley_is_mantelhaen_test_and_reverses():
    report = report_of("independence", BERKELEY, **GIVEN_DEPARTMENT)
    ratios = shown.columns(report, "Odds ratios")
    common = [ratios[heading][0] for heading in ("Odds ratio", "95% from", "95% to")]
    assert common == pytest.approx([0.9046968, 0.7719074, 1.0603298])
    assert (report.values["g2"], report.values["homogeneity"]["g2"]) == pytest.approx((21.73551, 20.20428))
    assert "Where Dept is “A”, it is 62.1% against 82.4%." in shown.notes(report)[0]


def test_a_relation_that_only_vanishes_is_no_reversal():
    without_a = replace(BERKELEY, values=BERKELEY.values * (np.arange(6) > 0))
    assert report_of("independence", without_a, **GIVEN_DEPARTMENT).values["reversal"] is False


def test_the_given_variable_must_be_a_third():
    with pytest.raises(Refusal, match="neither the rows nor the columns"):
        report_of("independence", BERKELEY, given="Admit")


def test_each_case_copied_within_its_cluster_adds_no_precision():
    rng = np.random.default_rng(1)
    cells = rng.choice(24, 1200)
    weights = rng.lognormal(0, 0.5, 1200)
    once = tabulate("once", BERKELEY.axes, cells, survey_weights=weights)
    design = {"survey_weights": weights, "clusters": np.arange(1200), "frequencies": np.full(1200, 5.0)}
    copied = tabulate("copied", BERKELEY.axes, cells, **design)
    for analysis, stored, names in [
        ("independence", GIVEN_DEPARTMENT, ["p", "common_odds_ratio_lower"]),
        ("independence", {}, ["p", "odds_ratio_lower", "risk_difference_upper", "cramers_v_upper"]),
        ("ordinal", {"second": "Dept"}, ["p", "slope_lower", "gamma_upper"]),
    ]:
        first, second = (report_of(analysis, table, **stored).values for table in (once, copied))
        assert [first[name] for name in names] == pytest.approx([second[name] for name in names], rel=1e-3)


def test_the_linearised_interval_of_the_common_ratio_is_near_the_classical_one():
    counts = np.moveaxis(BERKELEY.values, 0, 1)
    design = tabulate("t", table_of(counts).axes, np.arange(24), frequencies=counts.ravel(), strata=np.zeros(24)).design
    assert stratified.common_odds_ratio(Sample(counts, design), 0.05).interval == pytest.approx(
        (0.772, 1.060), abs=0.01
    )


def test_each_label_of_a_mosaic_stands_under_its_own_tiles_only():
    plot = shown.plot(report_of("independence", table_of([[95, 5], [30, 70]])), "Mosaic: areas are counts")
    (tiles,) = plot.marks
    for column, (place, _) in enumerate(plot.x.ticks):
        assert np.flatnonzero((tiles.x <= place) & (place <= tiles.x_end)).tolist() == [column, column + 2]
    assert (tiles.x_end - tiles.x) * (tiles.y_end - tiles.y) == pytest.approx(np.array([95, 5, 30, 70]) / 200)
