"""A project holds only what is on show. Each test searches the saved bytes."""

import zipfile
from dataclasses import replace

import openpyxl
import pytest

from relentgui.cli.copied_command import command_for
from relentgui.errors import Refusal
from relentgui.files.export.particulars import particulars
from relentgui.files.pins import every_analysis, pin_of, request_of
from relentgui.files.project_file import load_project, save_project
from relentgui.files.reading import read_file
from relentgui.files.snapshots import Snapshot
from relentgui.model.data import steps
from relentgui.model.data import table_edits as edits
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.datasets import one_way
from relentgui.model.data.derivations import Recoding
from relentgui.model.data.table_history import reshaped
from relentgui.model.project.case_changes import with_edited_cases
from relentgui.model.project.project import Project

FIT = every_analysis()["goodness-of-fit"]

SURVEY = """Surname,Telephone,Smoker,Cough
Quixote,555-0101,yes,often
Panza,555-0102,no,rarely
Toboso,555-0103,yes,rarely
Carrasco,555-0104,no,Rocinante
Perez,555-0105,no,often
"""


def stored(project, folder):
    """Every byte of the project's file and of its autosave, unpacked."""
    folder = folder / "stored"
    Snapshot(folder).write(project, None)
    save_project(project, folder / "work.relent")
    parts = [(folder / "state.json").read_bytes()]
    for path in folder.glob("*.relent"):
        with zipfile.ZipFile(path) as archive:
            parts += map(archive.read, archive.namelist())
    return b"\n".join(parts).decode("utf-8", "replace")


def edited(project, *history):
    for step in history:
        project = with_edited_cases(project, "d1", apply_step(project.dataset, step), every_analysis().values())
    return project


@pytest.fixture
def survey(tmp_path):
    (tmp_path / "survey.csv").write_text(SURVEY)
    choices = {"use_columns": "Surname,Telephone,Smoker,Cough"}
    return Project().adding(read_file(tmp_path / "survey.csv", choices=choices))


def test_a_dropped_variable_leaves_no_trace(survey, tmp_path):
    notices = ("“Surname” has two spellings of “Quixote”.", "“Smoker” is fine.")
    project = survey.replacing("d1", replace(survey.dataset, notices=notices))
    project = project.setting(FIT, "d1", {"variable": "Surname", "model": {"Quixote": "2", "Panza": "1"}})
    project = project.storing("d1", {"independence.where": [["Telephone", "!=", "555-0101"]], "seed": "7"})
    project = edited(
        project,
        steps.LabelCategory("Surname", "Quixote", "The Knight"),
        steps.OrderCategories("Surname", ("Quixote", "Panza")),
        steps.EditCell("Telephone", 1, "555-0199"),
        steps.Derive("Group", Recoding("Surname", dict.fromkeys(project.dataset.variables[0].words.tolist(), "A"))),
    )
    secrets = ["Surname", "Telephone", "Quixote", "Panza", "Knight", "555-01"]
    assert all(secret in stored(project, tmp_path) for secret in secrets)
    project = edited(project, steps.DropVariable("Surname"), steps.DropVariable("Telephone"))
    assert [secret for secret in secrets if secret in stored(project, tmp_path)] == []
    reopened = load_project(tmp_path / "stored" / "work.relent")
    assert list(reopened.dataset.by_name) == ["Smoker", "Cough", "Group"]
    assert reopened.dataset.notices == notices[1:]
    assert reopened.slots["d1"]["seed"] == "7"


def test_a_pin_names_a_dropped_variable_and_none_of_its_values(survey, tmp_path):
    project = survey.setting(FIT, "d1", {"variable": "Smoker", "where": [["Surname", "!=", "Quixote"]]})
    project = replace(project, pins=(pin_of(project, project.request(FIT)),))
    project = edited(project, steps.DropVariable("Surname"))
    assert "Quixote" not in stored(project, tmp_path)
    with pytest.raises(Refusal, match="pinned on Surname"):
        request_of(project, project.pins[0])


def test_an_overwritten_value_is_not_kept(survey, tmp_path):
    project = edited(
        survey,
        steps.OrderCategories("Cough", ("Rocinante", "rarely", "often")),
        steps.Derive("Coughs", Recoding("Cough", {"often": "yes", "rarely": "no", "Rocinante": "no"})),
        steps.SetMissing("Cough", "Rocinante", is_missing=True),
        steps.EditCell("Cough", 3, "Dapple"),
        steps.EditCell("Cough", 3, "often"),
    )
    text = stored(project, tmp_path)
    assert "Rocinante" not in text
    assert "Dapple" not in text


def test_cases_keep_no_row_and_no_column_that_was_left_out(tmp_path):
    (tmp_path / "survey.csv").write_text(SURVEY)
    cases = read_file(tmp_path / "survey.csv", choices={"skip_rows": "5", "skip_columns": "B"})
    text = stored(Project().adding(cases), tmp_path)
    assert [secret for secret in ("Panza", "Carrasco", "Rocinante", "555-01") if secret in text] == ["Panza"]


def test_a_table_keeps_no_other_sheet_and_no_label_that_was_removed(tmp_path):
    book = openpyxl.Workbook()
    for row in (["", "yes", "no"], ["Quixote", 3, 4], ["Panza", 5, 6], ["Others", 7, 8]):
        book.active.append(row)
    book.create_sheet("People").append(["Toboso", "555-0103"])
    book.save(tmp_path / "book.xlsx")
    table = read_file(tmp_path / "book.xlsx")
    table = reshaped(table, edits.renaming(table, [0], 0, "P1")).table
    table = reshaped(table, edits.dropping(table, [0], {1})).table
    text = stored(Project().adding(table), tmp_path)
    assert [secret for secret in ("Quixote", "Panza", "xl/worksheets") if secret in text] == []
    assert "P1" in text


def test_a_series_keeps_no_column_that_was_left_out(tmp_path):
    rows = [f"{1990 + year},{year * 7 % 5 + 0.5},555-01{year:02}" for year in range(20)]
    (tmp_path / "rain.csv").write_text("\n".join(["Year,Rain,Observer", *rows]))
    series = read_file(tmp_path / "rain.csv", choices={"skip_columns": "C"})
    assert series.kind == "series"
    assert "555-01" not in stored(Project().adding(series), tmp_path)


def test_an_address_is_stored_and_printed_without_its_secrets(tmp_path):
    origin = "Fetched from https://ann:p@ss@example.org/d/counts.csv?token=s3cret#key"
    project = Project().adding(replace(one_way("counts", [1, 2]), origin=origin))
    assert dict(particulars(project.request(FIT)))["Origin"] == "Fetched from https://example.org/d/counts.csv"
    assert '"Fetched from https://example.org/d/counts.csv"' in stored(project, tmp_path)


def test_a_command_can_still_be_copied_from_a_project_that_left_out_the_file(survey, tmp_path):
    save_project(survey, tmp_path / "work.relent")
    assert command_for(load_project(tmp_path / "work.relent").request(FIT)).files == ("survey.csv",)
