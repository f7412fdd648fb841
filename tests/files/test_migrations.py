import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from relentgui.files.collapsed_surveys import cases_behind, reopened_as_cases
from relentgui.files.examples import examples
from relentgui.files.migrations import plain_options
from relentgui.files.pins import request_of
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_typed
from relentgui.files.snapshots import Snapshot
from relentgui.model.data.datasets import Provenance, as_edited
from relentgui.model.data.table_edits import with_counts
from relentgui.model.options import IntegerOption, OptionSet, RealOption, TextOption, Vector
from relentgui.model.options.constraints import Constraints
from relentgui.model.project.project import Project


class Options(OptionSet, prefix="made-up"):
    real = RealOption("Real", 1.0, help="")
    whole = IntegerOption("Whole", 1, help="")
    vector = Vector("Vector", help="")
    constraint = Constraints("Constraint", help="")
    phrase = TextOption("Phrase", help="")


@pytest.mark.parametrize(
    ("name", "stored", "respelt"),
    [
        ("real", "1,500", "1.500"),
        ("real", "0,125", "0,125"),
        ("whole", "1,500", "1,500"),
        ("whole", "10.000", "10"),
        ("vector", "1,500", "1,500"),
        ("vector", "1,500 2", "1.500; 2"),
        ("vector", {"1,500": "1,500"}, {"1,500": "1.500"}),
        ("constraint", ["x >= 1,500"], ["x >= 1.500"]),
        ("constraint", ["share of 1,500 = 0.5"], ["share of 1,500 = 0.5"]),
        ("phrase", "1,500", "1,500"),
    ],
)
def test_a_stored_number_keeps_its_meaning(name, stored, respelt):
    assert plain_options({name: stored}, Options) == {name: respelt}


def description(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))


def test_an_ambiguous_number_is_respelt_only_in_a_file_of_the_first_release(tmp_path):
    path = tmp_path / "work.relent"
    save_project(Project().storing("", {"model": "1,500; 2"}), path)
    assert load_project(path).slots[""] == {"model": "1,500; 2"}

    entry = description(path)
    entry["version"] = 1
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps(entry))
    assert load_project(path).slots[""] == {"model": "1.500; 2", "guess": "1.500; 2"}


def test_provenance_is_stored_as_fields_and_never_read_out_of_a_credit(tmp_path):
    path = tmp_path / "work.relent"
    novel = next(example for example in examples().values() if example.full_text_address)
    lookalike = replace(read_typed("1, 2"), origin="Edited in relentgui.")
    save_project(Project().adding(as_edited(read_typed("a 1, b 2"))).adding(novel.read()).adding(lookalike), path)

    table, counts, unedited = load_project(path).datasets.values()
    assert table.provenance.is_edited
    assert table.source.is_typed
    assert counts.provenance.full_text_address == novel.full_text_address
    assert not unedited.provenance.is_edited


SAVED = Path(__file__).parent / "saved"

K_IN_THE_FIRST_RELEASE = [0.09697027171039739, 0.027066932293964063, 0.14454048923201857, 0.15058655231863202]
"""What release 0.1.0 gave for the pins of tables in the project and the autosave that it wrote."""


def pinned_k(project):
    return [request_of(project, pin).run().values["k"] for pin in project.pins[:4]]


@pytest.mark.parametrize(
    "read",
    [lambda: load_project(SAVED / "format-1-survey.relent"), lambda: Snapshot(SAVED / "format-1-autosave").read()[0]],
)
def test_work_of_the_first_release_opens_whole_and_saves_with_the_same_results(read, tmp_path):
    project = read()
    survey, eyes, story = project.datasets.values()
    assert survey.axes[2].labels == ("West", "North", "East")
    assert b"555-0159" in survey.source.files[0][1]
    assert (eyes.origin, eyes.values[0, 0]) == ("", 33)
    assert eyes.provenance == Provenance(is_edited=True, has_unrecorded_edits=True)
    assert story.source.is_from_format_1
    save_project(project, tmp_path / "work.relent")
    for each in (project, load_project(tmp_path / "work.relent")):
        assert pinned_k(each) == pytest.approx(K_IN_THE_FIRST_RELEASE)
        assert request_of(each, each.pins[4]).run().values["first_order_rate"] == pytest.approx(0.7833176126163534)


def test_a_collapsed_survey_reopens_as_cases_with_the_results_of_its_pins():
    project = load_project(SAVED / "format-1-survey.relent")
    assert cases_behind(project.datasets["d2"]) is None
    reopened = reopened_as_cases(project, "d1", cases_behind(project.datasets["d1"]))
    assert "d1" not in reopened.datasets
    assert (reopened.dataset.name, reopened.dataset.summary) == ("survey", "60 cases, 5 variables")
    assert [pin.dataset for pin in reopened.pins] == ["d4", "d4", "d4", "d2", "d3"]
    assert pinned_k(reopened) == pytest.approx(K_IN_THE_FIRST_RELEASE)
    assert [pin.note for pin in reopened.pins] == [pin.note for pin in project.pins]


def test_a_pin_that_would_differ_on_the_cases_stays_with_its_table():
    project = load_project(SAVED / "format-1-survey.relent")
    project = project.replacing("d1", with_counts(project.datasets["d1"], {0: 40}))
    reopened = reopened_as_cases(project, "d1", cases_behind(project.datasets["d1"]))
    assert reopened.pins == project.pins
    assert list(reopened.datasets) == ["d1", "d2", "d3", "d4"]
