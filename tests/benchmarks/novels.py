"""What the benchmarks of texts share: the two novels, and a window that writes from them."""

import os
import sys
import time
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from relentgui.files.reading import read_file
from relentgui.gui.panes.generate.pane import GeneratePane
from relentgui.gui.shell.application import share_the_interpreter
from relentgui.gui.shell.window import Window
from relentgui.model.data.texts import Text
from relentgui.model.project.project import Project

FRAME = 1 / 60


def novel(name: str) -> Path:
    if "RELENTGUI_CORPORA" not in os.environ:
        sys.exit("Set RELENTGUI_CORPORA to a folder with emma.txt and bete-humaine.txt.")
    return Path(os.environ["RELENTGUI_CORPORA"], f"{name}.txt")


def read(path: Path, alphabet: str = "letters") -> Text:
    text = read_file(path, Text, {"alphabet": alphabet})
    assert isinstance(text, Text)
    return text


def open_window(home: Path) -> Window:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["RELENTGUI_HOME"] = str(home)
    share_the_interpreter(QApplication([]))
    window = Window()
    window.resize(1366, 740)
    window.show()
    return window


def settle(window: Window) -> None:
    """Run the window until its work is done."""
    while window.workspace.jobs.active:
        QApplication.processEvents()
        time.sleep(0.001)


def generating(window: Window, first: Text, second: Text) -> GeneratePane:
    project = Project().adding(second).adding(first)
    window.document.reset(project.storing("d2", {"generate.second": ["d1"]}).viewing(pane="generate"))
    settle(window)
    pane = window.pane("generate")
    assert isinstance(pane, GeneratePane)
    return pane


def hundred_megabytes(folder: Path) -> Text:
    """The words of Emma, shuffled again and again, because a text that only repeats has few different grams."""
    emma = read(novel("emma"))
    words = np.array(emma.render(emma.codes).split(), dtype=object)
    rng = np.random.default_rng(1)
    path = folder / "100.txt"
    path.write_text(" ".join(" ".join(rng.permutation(words)) for _ in range(119)), "utf-8")
    return read(path)
