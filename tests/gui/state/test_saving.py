import shutil
import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from relentgui.files.project_file import load_project, save_project
from relentgui.gui.state import saving as projects
from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Project
from tests.support.projects import contents, of_every_kind


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    """Set the name that the user will type in the Save dialog, where "" cancels it."""

    def name(typed):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (typed and str(tmp_path / typed), ""))
        return tmp_path / f"{typed.removesuffix('.relent')}.relent"

    return name


@pytest.fixture
def opened(user, tmp_path):
    path = tmp_path / "course.relent"
    save_project(of_every_kind(), path)
    user.drop(path)
    user.wait()
    return path


def retitle(user, title):
    user.window.document.edit("Change title", replace(user.project, title=title))


def test_work_is_saved_and_reopens_from_the_recent_files(user, save_as):
    user.type_counts("5 8 9 8 10 20")
    assert user.window.isWindowModified()
    path = save_as("R&D v1.2")
    before = user.project
    user.press("Ctrl+S")
    user.wait()
    assert user.window.windowTitle().startswith("R&D v1.2")
    assert not user.window.isWindowModified()
    user.press("Ctrl+N")
    assert not user.project.datasets
    assert user.window.windowTitle().startswith("Untitled")
    user.choose("File", "Open recent", "1")
    user.wait()
    assert "11.757" in user.reads()
    assert user.window.projects.home.path == path
    assert contents(user.project) == contents(before)


def test_the_title_shows_unsaved_work_and_undo_takes_the_mark_away(user, opened):
    user.go("data")
    assert not user.window.isWindowModified()
    user.choose("Edit", "Remove dataset")
    user.answer("Remove")
    assert user.window.isWindowModified()
    assert len(user.project.pins) == 1
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()
    assert len(user.project.pins) == 2


def test_what_is_still_being_typed_is_saved(user, opened):
    user.type_in(user.window.settings.level, "0.2")
    user.press("Ctrl+S")
    user.wait()
    assert load_project(opened).level == 0.2
    assert user.window.settings.level.hasFocus()


def test_closing_asks_and_stays_open_until_the_work_is_safe(user, save_as, home):
    user.type_counts("1 2 3")
    user.press("Ctrl+Q")
    assert "Save the changes" in user.answer("Cancel")
    for name in ("", "no such folder/a"):
        save_as(name)
        user.window.close()
        user.answer("Save")
        user.wait()
        assert user.window.isVisible()
        assert user.window.isWindowModified()
    assert "was not saved" in user.reads(user.window.banner)
    path = save_as("kept")
    user.window.close()
    user.answer("Save")
    user.wait_until(user.window.isHidden)
    assert load_project(path).dataset.total == 6
    assert not list(home.glob("autosave/*"))


def test_work_that_is_given_up_leaves_no_autosave(user, home):
    user.type_counts("1 2 3")
    user.wait_until(lambda: bool(list(home.glob("autosave/*/state.json"))))
    user.window.close()
    user.answer("Don't save")
    assert user.window.isHidden()
    assert not list(home.glob("autosave/*"))


def test_opening_asks_first_but_a_damaged_file_changes_nothing(user, opened, tmp_path):
    retitle(user, "edited")
    broken = tmp_path / "broken.relent"
    (broken).write_bytes(opened.read_bytes()[:900])
    user.drop(broken)
    user.wait()
    assert "broken.relent is damaged" in user.reads()
    assert not QApplication.activeModalWidget()
    user.drop(opened)
    user.wait()
    user.answer("Save")
    user.wait()
    assert user.project.title == load_project(opened).title == "edited"


def test_a_slow_save_outlasts_cancel_and_closing_and_later_edits_are_not_taken_for_saved(user, opened, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(projects, "save_project", lambda *given: (release.wait(60), save_project(*given)))
    retitle(user, "first")
    user.press("Ctrl+S")
    user.window.workspace.jobs.cancel()
    retitle(user, "second")
    user.window.close()
    assert user.window.isVisible()
    release.set()
    user.wait()
    assert load_project(opened).title == "first"
    user.answer("Save")
    user.wait_until(user.window.isHidden)
    assert load_project(opened).title == "second"


def test_a_file_that_another_window_wrote_is_not_replaced_unasked(user, opened, save_as):
    save_project(Project().adding(one_way("theirs", [1])), opened)
    taken = save_as("taken")
    shutil.copy(opened, taken)
    user.press("Ctrl+S")
    assert "has changed since" in user.answer("Save as")
    assert "taken.relent already exists" in user.answer("Replace")
    user.wait()
    assert (load_project(opened).dataset.name, load_project(taken).dataset.name) == ("theirs", "die")


def test_an_autosave_that_cannot_be_written_is_reported(user, home):
    home.mkdir(exist_ok=True)
    (home / "autosave").write_text("in the way")
    user.type_counts("1 2 3")
    user.wait_until(lambda: "Autosave is not working" in user.reads())
