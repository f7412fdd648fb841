"""Raking a table, and the survey weight that raking gives to cases."""

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.files.export.offers import offers_of
from relentgui.files.project_file import load_project, save_project
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.replaying import replayed
from relentgui.model.data.steps import EditCell
from relentgui.model.project.project import Project
from tests.support import shown
from tests.support.cases import cases_of, labels_of
from tests.support.tables import report_of, table_of

TABLE = table_of([[40, 30, 20], [35, 50, 100]])
FROM_LOGLIN = [[212.5197230466, 168.1553870502, 119.3248899032], [87.4802769534, 131.8446129498, 280.6751100968]]


def survey(seed):
    rng = np.random.default_rng(seed)
    return cases_of(sex=rng.choice(["f", "f", "m"], 200), age=rng.choice(["old", "young", "NA"], 200))


def weighted(cases, **stored):
    stored = stored or {"first": "sex", "second": "age", "row_totals": "50,50", "column_totals": "0.3,0.7"}
    (offer,) = offers_of(report_of("rake", cases, **stored))
    assert offer.in_place_of is cases
    return offer.dataset


def share(cases, variable, label):
    weights = cases.variable(cases.roles.survey_weight).as_numbers()
    labels = np.array(labels_of(cases.variable(variable)))
    return weights[labels == label].sum() / weights[cases.variable(variable).is_present()].sum()


@pytest.mark.parametrize("row_totals", ["500,500", "0.5,0.5", "50,50"])
def test_the_raked_table_is_loglins(row_totals):
    report = report_of("rake", TABLE, row_totals=row_totals, column_totals="300,300,400")
    np.testing.assert_allclose(report.values["fitted"], FROM_LOGLIN)
    np.testing.assert_allclose(shown.columns(report, "Raked table")["2"], [119.3248899032, 280.6751100968])


@pytest.mark.parametrize(
    ("counts", "rows", "columns", "complaint"),
    [
        ([[1, 2], [3, 4]], "500,500", "300,300", "add up to 600, and the others to 1,000"),
        ([[1, 2], [0, 0]], "5,5", "5,5", "“1” has no case"),
        ([[4, 0], [0, 4]], "3,7", "5,5", "empty cells"),
        ([[1, 2], [3, 4]], "-1,2", "", "cannot be negative"),
    ],
)
def test_totals_that_cannot_be_met_are_refused(counts, rows, columns, complaint):
    with pytest.raises(Refusal, match=complaint):
        report_of("rake", table_of(counts), row_totals=rows, column_totals=columns)


def test_the_weight_meets_each_margin_and_loses_no_case():
    cases = weighted(survey(0))
    assert (share(cases, "sex", "f"), share(cases, "age", "old")) == pytest.approx((0.5, 0.3))
    assert cases.variable("raked weight").as_numbers().sum() == pytest.approx(200)


def test_the_weight_adds_up_to_totals_and_starts_from_the_weight_in_use():
    cases = weighted(weighted(survey(0), first="age", row_totals="1,9"), first="sex", row_totals="4000,6000")
    old, new = (cases.variable(name).as_numbers() for name in ("raked weight", "raked weight (2)"))
    assert (new.sum(), share(cases, "sex", "f")) == pytest.approx((10_000, 0.4))
    assert len(np.unique((new / old).round(8))) == 2


def test_the_weight_is_saved_follows_a_correction_and_is_replayed(tmp_path):
    save_project(Project().adding(weighted(survey(0))), tmp_path / "raked.relent")
    cases = load_project(tmp_path / "raked.relent").dataset
    corrected = apply_step(cases, EditCell("sex", labels_of(cases.variable("sex")).index("f"), "m"))
    again = replayed(cases, survey(1))
    assert not again.failures
    assert (share(corrected, "sex", "f"), share(again.dataset, "age", "old")) == pytest.approx((0.5, 0.3))
