from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.files.pins import every_analysis, pin_of, reopening, request_of
from relentgui.files.project_file import load_project, save_project
from relentgui.model.data import steps
from relentgui.model.data import table_edits as edits
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.data.table_history import reshaped, setting_counts, setting_excluded
from relentgui.model.project.case_changes import with_edited_cases
from relentgui.model.project.data_changes import with_new_reading, with_table_edit
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Note
from tests.support.cases import cases_of

ANALYSES = every_analysis()
AXES = (Axis("Admit", ("yes", "no")), Axis("Sex", ("m", "f")), Axis("Dept", ("A", "B", "C")))
TABLE = Table(name="Berkeley", axes=AXES, values=np.arange(12.0).reshape(2, 2, 3) ** 2 + 30)


def pinned(dataset, analysis, **values):
    project = Project().adding(dataset).setting(ANALYSES[analysis], "d1", values)
    return replace(project, pins=(pin_of(project, project.request(ANALYSES[analysis])),))


def g2(project):
    return request_of(project, project.pins[0]).run().values["g2"]


def after(project, edit):
    return with_table_edit(project, "d1", edit, ANALYSES.values())


@pytest.mark.parametrize(
    ("edit", "name"),
    [
        (reshaped(TABLE, edits.summing(TABLE, 2, {0})), "Berkeley, Dept = A"),
        (reshaped(TABLE, edits.summing(TABLE, 0)), "Berkeley, summed over Admit"),
        (reshaped(TABLE, edits.transposing(TABLE)), "Berkeley, transposed"),
        (reshaped(TABLE, edits.ordering(TABLE, [0], [1, 0])), "Berkeley, reordered"),
        (reshaped(TABLE, edits.merging(TABLE, [2], {0, 1})), "Berkeley, categories merged"),
        (reshaped(TABLE, edits.dropping(TABLE, [2], {0})), "Berkeley, categories dropped"),
        (setting_excluded(TABLE, np.array([0]), excluded=True), "Berkeley, cells excluded"),
    ],
)
def test_an_edit_that_would_change_a_pins_question_makes_a_new_table(edit, name):
    project = pinned(TABLE, "independence")
    changed = after(project, edit)
    assert g2(changed) == g2(project)
    assert changed.dataset.name == name
    assert changed.dataset.counts.tolist() == edit.table.counts.tolist()
    assert list(after(replace(project, pins=()), edit).datasets) == ["d1"]


def test_a_slice_is_named_in_its_results_and_loses_the_sample_size_of_the_whole():
    project = Project().adding(TABLE).storing("d1", {"sample_size": "5000"})
    project = after(project, reshaped(TABLE, edits.summing(TABLE, 2, {0, 2})))
    report = project.request(ANALYSES["independence"]).run()
    assert Note("This is a slice of a larger table: only where Dept = A or C.") in report.blocks
    assert report.values["n"] == TABLE.values[:, :, [0, 2]].sum()


def test_a_pin_follows_a_corrected_count():
    project = pinned(TABLE, "independence")
    edit = setting_counts(TABLE, {0: 500})
    assert g2(after(project, edit)) == g2(pinned(edit.table, "independence")) != g2(project)


@pytest.mark.parametrize(
    "reshaping",
    [
        edits.renaming_axis(TABLE, 1, "Gender"),
        edits.renaming(TABLE, [1], 0, "male"),
        edits.renaming(TABLE, [2], 0, "Z"),
    ],
)
@pytest.mark.parametrize(
    ("analysis", "values"),
    [
        ("independence", {"first": "Dept", "second": "Sex"}),
        ("independence", {"where": [["Sex", "=", "m"]]}),
        ("loglinear", {"model": [["Admit", "Sex"], ["Dept"]]}),
        (
            "goodness-of-fit",
            {"model": {"A": "1", "B": "2", "C": "5"}, "where": [["Sex", "=", "m"], ["Admit", "=", "no"]]},
        ),
    ],
)
def test_a_pin_follows_a_new_label(reshaping, analysis, values):
    project = pinned(TABLE, analysis, **values)
    assert set(values) <= set(project.pins[0].stored)
    renamed = after(project, reshaped(TABLE, reshaping))
    assert list(renamed.datasets) == ["d1"]
    assert g2(renamed) == g2(project)


def test_a_model_of_cases_follows_a_new_label():
    cases = cases_of(answer=["1", "1", "1", "2"] * 20)
    project = pinned(cases, "goodness-of-fit", variable="answer", model={"1": "2", "2": "1"})
    edited = with_edited_cases(
        project, "d1", apply_step(cases, steps.LabelCategory("answer", "1", "Yes")), ANALYSES.values()
    )
    assert g2(edited) == g2(project)
    assert edited.request(ANALYSES["goodness-of-fit"]).stored["model"] == {"Yes": "2", "2": "1"}


def test_a_stated_sample_size_of_several_variables_outlasts_a_new_label():
    cases = cases_of(a=["1", "2"] * 20, b=["x", "x", "y", "y"] * 10, c=["u"] * 20 + ["v"] * 20)
    project = pinned(cases, "loglinear", variables=["a", "b", "c"], sample_size="25")
    labelled = apply_step(cases, steps.LabelCategory("a", "1", "Yes"))
    edited = with_edited_cases(project, "d1", labelled, ANALYSES.values())
    assert edited.request(ANALYSES["loglinear"]).stored["sample_size"] == "25"


def test_a_pin_says_that_its_variables_are_gone_until_they_come_back():
    project = pinned(TABLE, "independence")
    without = with_new_reading(project, "d1", edits.summing(TABLE, 0).applied(TABLE), ANALYSES.values())
    with pytest.raises(Refusal, match="pinned on Admit × Sex × Dept"):
        g2(without)
    assert g2(with_new_reading(without, "d1", TABLE, ANALYSES.values())) == g2(project)


TRIAL = cases_of(arm=list("a" * 30 + "b" * 30), cured=list("y" * 22 + "n" * 8 + "y" * 9 + "n" * 21))
PEAS = cases_of(pea=list("a" * 10 + "b" * 21 + "c" * 48))


def reordered(project, variable, keys):
    cases = apply_step(project.dataset, steps.OrderCategories(variable, tuple(keys)))
    return with_edited_cases(project, "d1", cases, ANALYSES.values())


def pinned_values(project):
    return request_of(project, project.pins[0]).run().values


@pytest.mark.parametrize(
    ("analysis", "values"),
    [("goodness-of-fit", {"model": "1,2,5"}), ("maxent", {"feature": ["1,2,7 = 3"]})],
)
def test_a_list_typed_by_position_stays_with_its_categories(analysis, values):
    project = pinned(PEAS, analysis, **values)
    changed = reordered(reordered(project, "pea", "cab"), "pea", "bca")
    assert request_of(changed, changed.pins[0]).run().blocks[0] == project.request(ANALYSES[analysis]).run().blocks[0]
    for shown in (changed, reopening(changed, changed.pins[0])):
        request = shown.request(ANALYSES[analysis])
        (name,) = values
        (typed,) = getattr(request.analysis.options, name).arguments(request.stored[name], request.resolved())
        assert typed in ("2,5,1", "2, 7, 1 = 3")


def test_a_pinned_constraint_on_the_places_of_categories_keeps_them():
    project = reordered(pinned(PEAS, "maxent", feature=["x = 2.5"]), "pea", "cab")
    assert request_of(project, project.pins[0]).resolved().categories == tuple("abc")


def test_a_pinned_odds_ratio_survives_reordering_saving_and_reloading_and_follows_a_correction(tmp_path):
    project = pinned(TRIAL, "independence", first="arm", second="cured")
    ratio = pinned_values(project)["odds_ratio"]
    changed = reordered(project, "arm", "ba")
    assert changed.request(ANALYSES["independence"]).run().values["odds_ratio"] == pytest.approx(1 / ratio)
    save_project(changed, tmp_path / "trial.relent")
    assert pinned_values(load_project(tmp_path / "trial.relent"))["odds_ratio"] == ratio
    assert pinned_values(with_new_reading(project, "d1", changed.dataset, ANALYSES.values()))["odds_ratio"] == ratio
    corrected = apply_step(changed.dataset, steps.EditCell("cured", 0, "n"))
    expected = (9 * 9) / (21 * 21)
    assert pinned_values(with_edited_cases(changed, "d1", corrected, ()))["odds_ratio"] == pytest.approx(expected)
    dropped = apply_step(changed.dataset, steps.DropVariable("arm"))
    assert not with_edited_cases(changed, "d1", dropped, ()).pins[0].orders
