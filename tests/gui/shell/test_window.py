import gc
import os
import subprocess
import sys
import textwrap
import weakref

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from relentgui.gui.shell.application import show_unexpected_errors


def test_the_first_screen_offers_examples_that_open(user):
    user.click(user.window.pane("data").welcome.cards["Hair and eye colour"])
    user.wait()
    assert "146.44" in user.reads()
    assert "not independent" in user.reads()


def test_a_dropped_table_is_tested_at_once(user, tmp_path):
    (path := tmp_path / "votes.csv").write_text(",yes,no\nnorth,30,10\nsouth,10,30\n")
    user.drop(path)
    user.wait()
    assert user.project.dataset.name == "votes"
    assert "20.930" in user.reads()  # R: 2 * sum(o * log(o / 20))


def test_files_that_cannot_be_read_each_get_a_message(user, tmp_path):
    (tmp_path / "nothing.csv").touch()
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    image.save(str(tmp_path / "photo.png"))
    for name, cause in (("nothing.csv", "empty"), ("photo.png", "picture"), ("gone.csv", "No such file")):
        user.drop(tmp_path / name)
        user.wait()
        message = user.window.banner.text.text().splitlines()[-1]
        assert name in message and cause in message
    assert not user.project.datasets


def test_a_dataset_is_renamed_and_removed_and_undo_brings_it_back(user):
    user.type_counts("12, 5, 3")
    user.window.datasets.list.setFocus()
    user.press("F2")
    user.type_in(QApplication.focusWidget(), "<5 & more")
    user.press("Return")
    user.qtbot.waitUntil(lambda: user.project.dataset.name == "<5 & more")
    user.window.datasets.list.setFocus()
    user.press("Delete")
    assert not user.project.datasets
    user.press("Ctrl+Z")
    assert user.project.dataset.name == "<5 & more"


def test_unit_and_level_hold_for_every_result(user):
    user.type_counts("12, 5, 3")
    assert "0.161 nats" in user.reads()
    user.qtbot.keyClick(user.window.settings.unit, Qt.Key.Key_Down)
    assert "0.2322 bits" in user.reads()
    user.type_in(user.window.settings.level, "0,001")
    user.press("Return")
    user.wait()
    assert "level 0.001" in user.reads()


def test_an_error_appears_beside_its_field_and_goes_when_corrected(user):
    user.type_counts("12, 5, 3")
    form = user.analyse("goodness-of-fit").form
    grid = form.editors["model"].grid
    for text, message in (("-1", "A probability cannot be negative."), ("1/6", "")):
        grid.setFocus()
        grid.setCurrentIndex(grid.model().index(0, 0))
        user.press("F2")
        user.type_in(QApplication.focusWidget(), text)
        user.press("Return")
        user.qtbot.waitUntil(lambda text=text: grid.model().index(0, 0).data() == text)
        user.wait()
        assert form.errors["model"].text() == message


def test_an_unexpected_exception_is_shown_and_leaves_the_document(user, monkeypatch):
    user.type_counts("12, 5, 3")
    before = user.project
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    show_unexpected_errors(user.window)
    user.window.workspace.jobs.submit("faulty", lambda task: 1 / 0, print)
    user.wait()
    assert "ZeroDivisionError" in user.reads(user.window.banner)
    assert user.project is before


@pytest.mark.parametrize("work", ["[task.progress(0) for _ in iter(int, 1)]", "time.sleep(600)"])
def test_quitting_in_mid_job_exits_cleanly(work):
    script = f"""
        import sys, time
        from PySide6.QtCore import QTimer
        from relentgui.gui.shell import application

        class Busy(application.Window):
            def showEvent(self, event):
                self.workspace.jobs.submit("long", lambda task: {work}, print, title="Long")
                QTimer.singleShot(50, self.close)

        application.Window = Busy
        sys.exit(application.launch([]))
    """
    ended = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], env=os.environ, capture_output=True)
    assert ended.returncode == 0
    assert b"Traceback" not in ended.stderr


def test_an_exception_in_an_overridden_method_is_reported_and_does_not_crash(user, monkeypatch):
    pane = user.go("test")
    user.go("data")
    monkeypatch.setattr(pane, "refresh", lambda: [][0])
    with user.qtbot.captureExceptions() as caught:
        user.go("test")
    assert {kind for kind, *_ in caught} == {IndexError}


def test_a_dataset_is_freed_with_its_project_even_after_a_gesture(user):
    user.type_counts("12, 5, 3")
    freed = weakref.ref(user.project.dataset)
    document, gesture = user.window.document, object()
    for model in ("1,2,3", "1,2,4", "1,2,5"):
        document.store("Drag", "d1", {"model": model}, gesture)
    user.wait()
    user.choose("File", "New project")
    user.answer("Don't save")
    user.type_counts("4, 4")
    user.qtbot.waitUntil(lambda: gc.collect() >= 0 and freed() is None)
