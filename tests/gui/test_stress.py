"""A random user. For a long run: RELENTGUI_ACTIONS=20000 RELENTGUI_SEED=2 pytest -s tests/gui/test_stress.py"""

import ctypes
import gc
import itertools
import mmap
import os
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from relentgui.errors import Refusal
from relentgui.files.reading.formats import downloads
from relentgui.gui.shell.memory import IS_GLIBC, release_free_memory, use_one_heap
from relentgui.model.project.project import Project
from tests.support.random_user import RandomUser

ACTIONS = int(os.environ.get("RELENTGUI_ACTIONS", 100))
SEED = int(os.environ.get("RELENTGUI_SEED", 1))


def offline(url, *_):
    raise Refusal(f"Cannot open {url}: there is no network.")


def footprint():
    gc.collect()
    counts = f"{len(gc.get_objects()):,} objects, {len(QApplication.allWidgets()):,} widgets"
    if not IS_GLIBC:
        return counts
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
    return f"{resident >> 20} MB resident, {allocated_bytes() >> 20} MB allocated, {counts}"


def allocated_bytes():
    """What Qt, numpy and Python hold from the C library. Resident memory also has what was freed and is kept."""
    names = ["arena", "ordblks", "smblks", "hblks", "hblkhd", "usmblks", "fsmblks", "uordblks", "fordblks", "keepcost"]

    class Statistics(ctypes.Structure):
        _fields_ = [(name, ctypes.c_size_t) for name in names]

    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Statistics
    statistics = mallinfo()
    return statistics.uordblks + statistics.hblkhd


def alive():
    """Our widgets, and the projects that hold users' data."""
    gc.collect()
    ours = sum(type(widget).__module__.startswith("relentgui") for widget in QApplication.allWidgets())
    return ours + sum(type(each) is Project for each in gc.get_objects())


def test_a_random_user_meets_no_fault(qtbot, tmp_path, monkeypatch):
    numbers = itertools.count()
    monkeypatch.setattr(downloads, "fetch", offline)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "cases.csv")], ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "survey.csv"), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "corpus"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / f"saved {next(numbers)}"), ""))
    use_one_heap()
    gc.disable()
    before = alive()
    visitor = RandomUser(qtbot, tmp_path, SEED)
    try:
        for number in range(1, ACTIONS + 1):
            with qtbot.captureExceptions() as errors:
                visitor.act()
            if errors:
                raise errors[0][1]
            # In the app, timers do these two things about as often.
            if number % 50 == 0:
                gc.collect(1)
            if number % 500 == 0:
                release_free_memory()
            if number % 1000 == 0:
                print(f"{number:,} actions: {footprint()}", flush=True)
    finally:
        print("Last actions:", *visitor.trail, dict(visitor.done), sep="\n  ")
        visitor.user.leave()
    del visitor
    qtbot.waitUntil(lambda: alive() <= before, timeout=30_000)
