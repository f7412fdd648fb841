import zipfile
from dataclasses import replace

import pytest

from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.pins import request_of
from relentgui.files.project_file import load_project, save_project
from relentgui.files.shared_copy import shared_copy
from relentgui.model.data.datasets import Table
from relentgui.model.project.project import Pin, Project
from tests.support.exports import study

STUDY = examples()["mendel"].added_to(Project().adding(study()))
CROSSTAB = Pin("independence", "d1", {"first": "sex", "second": "vote", "where": ["region!=W"]}, "A note")


def sentences(project):
    return [request_of(project, pin).run().verdict.sentence for pin in project.pins]


def test_a_copy_has_counts_alone_and_gives_the_same_results(tmp_path):
    given = Pin("independence", "d1", {"first": "sex", "second": "vote", "given": "region"})
    project = replace(STUDY, pins=(CROSSTAB, replace(CROSSTAB, analysis="loglinear", stored={}), given))
    copy = shared_copy(project)
    save_project(copy.project, tmp_path / "copy.relent")
    loaded = load_project(tmp_path / "copy.relent")
    assert all(isinstance(dataset, Table) for dataset in loaded.datasets.values())
    assert sentences(loaded) == sentences(project)
    assert copy.holdings[0].startswith("study: counts alone, of sex × vote (")
    assert "15 by the filter" in loaded.datasets["d1"].credit and loaded.pins[0].note == "A note"
    with zipfile.ZipFile(tmp_path / "copy.relent") as archive:
        assert not any(word in archive.read(name) for name in archive.namelist() for word in (b"secret", b"Mendel"))


def test_a_table_is_summed_over_the_variables_that_no_pin_uses():
    project = examples()["ucb-admissions"].added_to(Project())
    pin = Pin("independence", "d1", {"first": "Admit", "second": "Gender"})
    (table,) = shared_copy(replace(project, pins=(pin, pin))).project.datasets.values()
    assert ({axis.name for axis in table.axes}, table.total) == ({"Admit", "Gender"}, 4526)


def test_a_pin_that_needs_every_case_is_said_to():
    copy = shared_copy(replace(STUDY, pins=(Pin("describe", "d1"),)))
    assert copy.holdings == ["study: a row for each of 60 cases, with sex, vote, region and name."]
    assert not copy.project.sources


def test_a_pin_keeps_the_other_dataset_that_it_refers_to():
    project = examples()["us-region-distances"].added_to(examples()["us-migration"].added_to(STUDY))
    project = replace(project, pins=(Pin("gravity", "d3", {"costs": ["d4"]}),))
    copy = shared_copy(project).project
    assert len(copy.datasets) == 2 and sentences(copy) == sentences(project)


def test_a_pin_with_no_result_is_left_out_with_its_data():
    broken = Pin("goodness-of-fit", "d2", {"model": "1,2"})
    copy = shared_copy(replace(STUDY, pins=(broken, CROSSTAB)))
    assert len(copy.project.datasets) == 1 and copy.left_out[0].startswith("Entry 1 is left out")
    with pytest.raises(Refusal, match="no pinned result"):
        shared_copy(replace(STUDY, pins=(broken,)))
