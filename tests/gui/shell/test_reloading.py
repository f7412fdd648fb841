from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from relentgui.files.pins import request_of
from relentgui.files.project_file import save_project
from relentgui.model.data.cases import Cases

pytestmark = pytest.mark.usefixtures("few_draws")

EYES = "Hair,Blue,Brown\nFair,30,10\nDark,12,40\n"
FORMAT_1 = Path(__file__).parents[2] / "files" / "saved" / "format-1-survey.relent"


@pytest.fixture
def eyes(user, tmp_path):
    """The file of a table that is open and pinned, and whose first count has been corrected to 33."""
    path = tmp_path / "eyes.csv"
    path.write_text(EYES)
    user.drop(path)
    user.wait()
    user.analyse("independence")
    user.choose("Result", "Pin")
    user.type_cell(user.go("data").view.editor.grid, 0, 0, "33")
    user.wait()
    return path


def pinned_n(user):
    return request_of(user.project, user.project.pins[0]).run().values["n"]


def choose_file(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *arguments: ([str(path)], ""))


def test_a_changed_file_is_offered_and_reloads_in_one_step_with_its_edits_and_pins(user, eyes):
    bar = user.window.source_bar
    assert not bar.isVisible()
    eyes.write_text("Hair,Blue,Brown\nRed,5,5\nDark,12,40\nFair,30,10\n")
    user.wait_until(bar.isVisible)
    assert bar.text.text() == "eyes.csv has changed since it was read."
    assert pinned_n(user) == 95
    user.click(bar.reload)
    user.wait()
    assert user.project.dataset.values.tolist() == [[5, 5], [12, 40], [33, 10]]
    assert pinned_n(user) == 105
    assert not bar.isVisible()
    user.choose("Edit", "Undo")
    assert pinned_n(user) == 95


def test_another_file_takes_its_place_and_an_edit_that_does_not_fit_is_named(user, eyes, monkeypatch):
    other = eyes.with_name("other.csv")
    other.write_text(EYES.replace("Fair", "Red"))
    choose_file(monkeypatch, other)
    user.click(user.go("data").view.buttons["Replace file…"])
    user.wait()
    assert "A change of counts was not made again. The file has no category “Fair”." in user.reads()
    assert user.project.dataset.source.paths == (str(other),)
    assert pinned_n(user) == 92


def test_import_options_of_a_saved_project_ask_for_a_file_that_has_moved(user, eyes, monkeypatch):
    save_project(user.project, eyes.with_name("work.relent"))
    choose_file(monkeypatch, eyes.rename(eyes.with_name("moved.csv")))
    user.drop(eyes.with_name("work.relent"))
    user.wait()
    user.answer("Don't save")
    assert not user.project.dataset.source.has_content
    user.click(user.go("data").view.buttons["Import options…"])
    user.wait()
    user.click(user.window.opener.preview.open_button)
    user.wait()
    assert user.project.dataset.source.files[0][0] == "moved.csv"
    assert pinned_n(user) == 95


def test_save_as_neither_proposes_nor_replaces_the_source(user, eyes):
    user.click(user.go("data").view.buttons["Save as…"])
    dialog = QApplication.activeModalWidget()
    assert Path(dialog.selectedFiles()[0]).name == "eyes (copy).csv"
    dialog.fileSelected.emit(str(eyes))
    dialog.reject()
    user.wait()
    assert "eyes.csv is the file that your data was read from" in user.reads()
    assert eyes.read_text() == EYES


def test_removing_a_dataset_with_pins_asks_first(user, eyes):
    user.choose("Edit", "Remove dataset")
    assert "One pin of the report uses it." in user.answer("Cancel")
    assert pinned_n(user) == 95
    user.choose("Edit", "Remove dataset")
    user.answer("Remove")
    assert (user.project.datasets, user.project.pins) == ({}, ())


def test_a_collapsed_survey_is_offered_as_cases(user):
    user.drop(FORMAT_1)
    user.wait()
    bar = user.window.survey_bar
    assert "a file of 60 cases, 5 variables" in bar.text.text()
    user.click(bar.reopen)
    user.wait()
    assert isinstance(user.project.dataset, Cases)
    assert not bar.isVisible()
    assert request_of(user.project, user.project.pins[0]).run().values["g2"] == pytest.approx(11.636432605)
