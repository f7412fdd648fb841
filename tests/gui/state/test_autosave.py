"""The app is run in a process of its own, and really killed."""

import contextlib
import subprocess
import sys
import textwrap

import pytest

from relentgui.files.project_file import load_project, save_project
from tests.support.driver import User
from tests.support.projects import as_stored, contents, of_every_kind

_APP = """
import os, sys, time
from dataclasses import replace
from PySide6.QtCore import QTimer
from relentgui.cli import main as cli
from relentgui.files.snapshots import Snapshot
from relentgui.gui.shell import application
from relentgui.gui.state import saving as projects

def say(text):
    os.write(1, f"{text}\\n".encode())

write = Snapshot.write

def write_and_say(self, project, *arguments):
    write(self, project, *arguments)
    say(f"autosaved {project.title}")

Snapshot.write = write_and_say

def stall(share):
    if share > 0.5:
        say("saving")
        time.sleep(600)

save = projects.save_project
projects.save_project = lambda project, path, progress: save(project, path, stall)

class Used(application.Window):
    def showEvent(self, event):
        self.edits = 0
        self.startTimer(20)

    def edit(self):
        self.edits += 1
        self.document.edit("Edit", replace(self.document.project, title=str(self.edits)))

    def timerEvent(self, event):
        if self.projects.home:
ACT

application.Window = Used
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "course.relent"
    save_project(of_every_kind().viewing(pane="data"), path)
    return path


@contextlib.contextmanager
def running(path, act):
    """The app, opened on a project, doing `act` fifty times a second until it is killed."""
    script = _APP.replace("ACT", textwrap.indent(act, " " * 12))
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE, text=True) as app:
        try:
            yield app
        finally:
            app.kill()


def heard(app, word):
    return next(line for line in app.stdout if line.startswith(word)).split()[-1]


def recover(user):
    user.choose("File", "Recover")
    user.click(user.window.recovery.recover)
    user.wait()


def test_work_comes_back_after_a_kill_during_edits_and_not_while_its_window_lives(user, path, home):
    saved = path.read_bytes()
    with running(path, "self.edit()") as app:
        heard(app, "autosaved")
        user.choose("File", "Recover")
        assert user.window.recovery.isHidden()
        last = int(heard(app, "autosaved"))
    recover(user)
    assert int(user.project.title) >= last
    assert user.window.isWindowModified()
    assert contents(user.project.datasets) == contents(as_stored(of_every_kind()).datasets)
    assert path.read_bytes() == saved
    user.press("Ctrl+S")
    user.wait()
    assert load_project(path).title == user.project.title
    user.wait_until(lambda: not list(home.glob("autosave/*")))


def test_a_kill_during_a_save_leaves_the_old_file_and_the_new_work(user, path):
    saved = path.read_bytes()
    with running(path, "if not self.edits: self.edit(); self.projects.save()") as app:
        assert sorted(app.stdout.readline().split()[0] for _ in range(2)) == ["autosaved", "saving"]
        assert len(list(path.parent.glob(".*.part"))) == 1
    assert path.read_bytes() == saved
    recover(user)
    assert user.project.title == "1"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_request_to_terminate_keeps_the_last_edit(user, path):
    with running(path, "if not self.edits: self.edit(); say('edited')") as app:
        heard(app, "edited")
        app.terminate()
        assert app.wait(60) == 0
    recover(user)
    assert user.project.title == "1"


@pytest.fixture
def another(user, qtbot):
    """Opens further windows."""
    users = []

    def open_window():
        users.append(User(qtbot))
        return users[-1]

    yield open_window
    for other in users:
        other.leave()


def abandon(user, counts):
    user.type_counts(counts)
    user.window.shut_down(keep_work=True)


def test_two_windows_neither_take_nor_destroy_each_others_work(user, another):
    abandon(user, "1 2 3")
    first = another()
    second = another()
    for window in (first.window, second.window):
        user.wait_until(window.recovery.isVisible)
    assert "Typed counts" in first.reads(first.window.recovery)
    first.click(first.window.recovery.recover)
    first.wait()
    second.click(second.window.recovery.discard)
    second.answer("Discard")
    assert "Another window" in second.reads()
    second.window.close()
    first.window.shut_down(keep_work=True)
    third = another()
    recover(third)
    assert third.project.dataset.total == 6


def test_work_stays_until_it_is_recovered_or_discarded(user, another, home):
    abandon(user, "1 2 3")
    later = another()
    later.type_counts("4 5")
    recover(later)
    later.answer("Cancel")
    assert later.project.dataset.total == 9
    later.click(later.window.recovery.later)
    later.window.close()
    later.answer("Don't save")
    (part,) = home.glob("autosave/*/*.relent")
    part.write_bytes(part.read_bytes()[:50])
    last = another()
    recover(last)
    assert "could not be recovered" in last.reads()
    assert part.exists()
    last.click(last.window.recovery.discard)
    last.answer("Discard")
    last.wait_until(lambda: not list(home.glob("autosave/*")))
