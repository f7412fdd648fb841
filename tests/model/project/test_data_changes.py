from dataclasses import replace

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.files.pins import every_analysis, pin_of, request_of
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


def test_a_pin_says_that_its_variables_are_gone_until_they_come_back():
    project = pinned(TABLE, "independence")
    without = with_new_reading(project, "d1", edits.summing(TABLE, 0).applied(TABLE), ANALYSES.values())
    with pytest.raises(Refusal, match="pinned on Admit × Sex × Dept"):
        g2(without)
    assert g2(with_new_reading(without, "d1", TABLE, ANALYSES.values())) == g2(project)
