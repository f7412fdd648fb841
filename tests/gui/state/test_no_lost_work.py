"""Ways in which work could be lost without a question."""

import os
import shutil
import subprocess
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from relentgui.files.project_file import load_project, save_project
from relentgui.files.snapshots import Snapshot
from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Pin, Project
from tests.support.paths import ROOT

DIE = Project().adding(one_way("Die", [5, 8, 9]))


@pytest.fixture
def opened(user, tmp_path):
    path = tmp_path / "die.relent"
    save_project(DIE, path)
    user.drop(path)
    user.wait()
    return path


def test_delete_removes_a_pin_only_from_the_list(user):
    user.window.document.reset(Project(pins=(Pin(note="Keep me"),)))
    pane = user.go("report")
    user.activate()
    pane.as_pdf.setFocus()
    user.press("Del")
    assert len(user.project.pins) == 1
    pane.pins.setFocus()
    user.press("Del")
    assert not user.project.pins


def test_quitting_asks_when_the_saved_file_is_damaged_or_gone(user, opened):
    opened.write_bytes(b"damaged")
    user.window.close()
    assert "again?" in user.answer("Cancel")
    opened.unlink()
    user.window.close()
    user.answer("Save")
    user.wait_until(user.window.isHidden)
    assert load_project(opened).dataset.total == 22


def test_a_save_passes_a_download_and_takes_back_its_failure(user, monkeypatch, tmp_path):
    user.window.document.reset(DIE, saved=False)
    path = tmp_path / "later" / "die.relent"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    user.press("Ctrl+S")
    user.wait()
    assert "was not saved" in user.reads(user.window.banner)
    path.parent.mkdir()
    download = threading.Event()
    user.window.workspace.jobs.submit("download", lambda task: download.wait(60), print, lane="files")
    user.press("Ctrl+S")
    user.wait_until(lambda: not user.window.isWindowModified())
    download.set()
    assert path.exists()
    assert user.window.banner.isHidden()


def test_saving_asks_before_it_drops_the_files_inside_a_project_of_format_1(user, tmp_path):
    path = shutil.copy(next((ROOT / "tests/files/saved").glob("*survey*.relent")), tmp_path / "old.relent")
    before = path.read_bytes()
    user.drop(path)
    user.wait()
    user.press("Ctrl+S")
    assert "holds the files" in user.answer("Cancel")
    assert path.read_bytes() == before


def test_escape_in_import_options_gives_back_what_was_typed(user):
    opener = user.window.opener
    opener.type_counts("a 5\nb 8")
    dialog = QApplication.activeModalWidget()
    dialog.previewed.emit("a 5\nb 8", "Typed")
    dialog.reject()
    user.wait()
    opener.preview.choose({"fill_cells": "B1=6"})
    user.wait()
    opener.preview.reject()
    assert "Discard the values" in user.answer("Discard")
    assert "2 categories, n = 13" in user.reads(QApplication.activeModalWidget())


def test_an_autosave_that_another_machine_locked_is_offered_and_recovered(user, home):
    Snapshot(home / "autosave" / "work-0123").write(DIE, None)
    (home / "autosave" / "work-0123.lock").write_text("4321\npython\nlecture-hall\nanother-id\nanother-boot\n")
    bar = user.window.recovery
    bar.offer()
    assert "from lecture-hall" in user.reads(bar)
    user.click(bar.recover)
    user.wait()
    assert user.project.dataset.total == 22
    assert not list(home.glob("autosave/work-0123*"))


_AUTOSAVE = """
from PySide6.QtCore import QCoreApplication
from relentgui.gui.state.autosave import Autosave
from relentgui.gui.state.workspace import Workspace
from relentgui.files.snapshots import Home
from relentgui.model.data.datasets import one_way
from relentgui.model.project.project import Project
from pathlib import Path
application = QCoreApplication([])
workspace = Workspace(application)
autosave = Autosave(workspace, lambda: Home.at(Path.home() / "die.relent"))
workspace.document.reset(Project().adding(one_way("Die", [5, 8, 9])), saved=False)
autosave.shut_down(keep=True)
assert [orphan.about for orphan in autosave.orphans()] == ["die.relent"]
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere file names do not follow the locale.")
def test_autosave_works_in_a_home_that_the_locale_cannot_spell(tmp_path):
    home = tmp_path / "Zoë"
    home.mkdir()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "RELENTGUI_HOME"))}
    ascii_locale = {"HOME": str(home), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-c", _AUTOSAVE], env=inherited | ascii_locale, check=True)
    assert list(home.glob(".local/share/relentgui/autosave/*/state.json"))
