"""The longest pause of the window while a 100 MB text is autosaved, saved and opened, in frames of 1/60 s."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from ratios import Ratio

_SYMBOLS = 100_000_000


def measure() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["RELENTGUI_HOME"] = folder
        yield from _measure(Path(folder, "large.relent"))


def _measure(path: Path) -> Iterator[Ratio]:
    from PySide6.QtWidgets import QApplication

    from relentgui.files.snapshots import Home
    from relentgui.gui.application import share_the_interpreter
    from relentgui.gui.window import Window
    from relentgui.model.datasets import Source
    from relentgui.model.texts import Text

    application = QApplication([])
    share_the_interpreter(application)
    # The window stays hidden, so that no pane analyses the text and only the work on files is measured.
    window = Window()
    document, projects = window.document, window.projects

    def pause(title: str, act: Callable[[], object]) -> Ratio:
        start = last = time.perf_counter()
        longest = 0.0
        act()
        while window.workspace.jobs.active or not projects.autosave.is_idle:
            application.processEvents()
            time.sleep(0.001)
            longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
        return Ratio(f"Longest pause in frames, {title}", 60 * longest, most=3, detail=f"done in {last - start:.1f} s")

    codes = np.random.default_rng(1).integers(0, 27, _SYMBOLS, dtype=np.uint8)
    source = Source((("large.txt", (codes + 96).tobytes()),))
    text = Text(name="large", symbols=tuple(" abcdefghijklmnopqrstuvwxyz"), codes=codes, source=source)
    projects.home = Home.at(path)
    yield pause("first autosave of 100 MB", lambda: document.edit("Add", document.project.adding(text)))
    yield pause("autosave of a later edit", lambda: document.edit("Title", replace(document.project, title="Large")))
    yield pause("saving it", projects.save)
    yield pause("opening it", lambda: projects.open(path))
    window.shut_down()
