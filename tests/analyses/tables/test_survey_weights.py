"""Tables of survey cases. The expected values are from R's survey 4.5: `svychisq`, with lonely units adjusted."""

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.maths.significance.rao_scott import log10_f_tail
from relentgui.model.data.datasets import Axis
from relentgui.model.data.tabulation import tabulate
from relentgui.model.report.blocks import Note
from tests.support.tables import report_of


def digits(text):
    return np.array([int(digit) for digit in text])


ROWS = digits("200002210001110022001121111102222001122020022000021101021002")
COLUMNS = digits("110011122011001202101221020221220210121121100220120011110120")
WEIGHTS = digits("721627358842375288858558573781531132626742134437588612658671").astype(float)
FREQUENCIES = digits("132212133312123112213232332231221113323213121232221112133233").astype(float)
STRATA = np.arange(60) // 20
CLUSTERS = np.arange(60) // 5 % 4
FULL = {"survey_weights": WEIGHTS, "strata": STRATA, "clusters": CLUSTERS}
LONELY = FULL | {"clusters": np.where(STRATA == 2, 0, CLUSTERS)}


def survey(left_out=False, **design):
    axes = (Axis("A", ("0", "1", "2")), Axis("B", ("0", "1", "2")))
    return tabulate("survey", axes, np.where(left_out, -1, 3 * ROWS + COLUMNS), **design)


def notes_of(report):
    return " ".join(block.text for block in report.blocks if isinstance(block, Note))


AGAINST_R = {
    "weights": (survey(survey_weights=WEIGHTS), 60, (0.809789286891, 3.99098430768, 235.468074153, 0.519748184482)),
    "strata": (survey(strata=STRATA), 60, (1.17683485264, 3.99288727888, 227.594574896, 0.321762096689)),
    "clusters": (survey(clusters=CLUSTERS), 60, (0.761920762893, 1.54623289268, 4.63869867803, 0.484636082995)),
    "all three": (survey(**FULL), 60, (0.725102981818, 2.84526707246, 25.6074036521, 0.5395475633)),
    "two clusters filtered out": (
        survey(np.arange(60) < 10, **FULL),
        50,
        (2.04767832056, 2.93237854656, 20.5266498259, 0.1396841487),
    ),
    "an empty cell": (
        survey(ROWS + COLUMNS == 0, **FULL),
        np.count_nonzero(ROWS + COLUMNS),
        (2.2485232353, 2.66642039761, 23.9977835785, 0.114368631818),
    ),
    "frequencies": (
        survey(survey_weights=WEIGHTS, strata=STRATA, frequencies=FREQUENCIES),
        120,
        (1.32446497213, 3.97449612683, 465.016046839, 0.260005614075),
    ),
    "frequencies in clusters": (
        survey(frequencies=FREQUENCIES, **FULL),
        120,
        (0.531527730745, 2.77911122479, 25.0120010231, 0.651623016021),
    ),
    "a lonely cluster": (survey(**LONELY), 60, (0.773361571828, 2.45285761797, 14.7171457078, 0.50364583516)),
}


@pytest.mark.parametrize("name", AGAINST_R)
def test_independence_agrees_with_r(name):
    table, cases, expected = AGAINST_R[name]
    values = report_of("independence", table).values
    assert [values[key] for key in ("f", "numerator_df", "denominator_df", "p")] == pytest.approx(expected)
    assert values["p_method"] == "rao-scott"
    assert values["n"] == pytest.approx(cases)
    assert "log10_p_chi2" not in values


def test_the_odds_ratio_has_the_interval_of_svyglm_and_no_exact_p():
    values = report_of("independence", survey((ROWS == 2) | (COLUMNS == 2), **FULL)).values
    assert (values["odds_ratio_lower"], values["odds_ratio_upper"]) == pytest.approx((0.040501259648, 2.55094106772))
    assert "fisher_exact_p" not in values


def test_a_tiny_p_does_not_underflow():
    assert log10_f_tail(2000, 1.7, 3400) == pytest.approx(-512.236753697)
    assert log10_f_tail(900, 30.5, 900) == pytest.approx(-647.758638911)


def test_the_unit_of_the_weights_and_a_summed_variable_change_nothing():
    axes = (Axis("C", ("0", "1")), Axis("B", ("0", "1", "2", "unused")), Axis("A", ("0", "1", "2")))
    cells = np.arange(60) % 2 * 12 + 3 * COLUMNS + ROWS
    table = tabulate("survey", axes, cells, **FULL | {"survey_weights": 1e6 * WEIGHTS})
    assert report_of("independence", table, first="A", second="B").values["p"] == pytest.approx(0.5395475633)


def test_lonely_clusters_and_many_empty_cells_are_named():
    assert "single cluster or case: 1." in notes_of(report_of("independence", survey(**LONELY)))
    hollow = survey((ROWS < 2) & (COLUMNS < 2), survey_weights=WEIGHTS)
    assert "at the fitted shares" in notes_of(report_of("independence", hollow))


def test_a_design_with_no_degree_of_freedom_is_refused():
    with pytest.raises(Refusal, match="No stratum has two clusters"):
        report_of("independence", survey(strata=STRATA, clusters=STRATA))


def test_a_negative_weight_is_refused():
    with pytest.raises(Refusal, match="survey weight"):
        survey(survey_weights=WEIGHTS - 2)


@pytest.mark.parametrize("analysis", ["loglinear", "square-table"])
def test_other_tests_use_kishs_n_and_give_no_verdict_on_clusters(analysis):
    weighted = report_of(analysis, survey(survey_weights=1000 * WEIGHTS))
    assert weighted.values["n"] == pytest.approx(WEIGHTS.sum() ** 2 / (WEIGHTS**2).sum())
    assert "Kish’s effective n" in notes_of(weighted)
    clustered = report_of(analysis, survey(**FULL))
    assert clustered.values["rejected"] is None
    assert "does not allow for its clusters" in notes_of(clustered)
