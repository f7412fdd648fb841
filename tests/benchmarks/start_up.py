"""From a new process to a painted window, beside a bare pyqtgraph plot."""

import os
import subprocess
import sys
from collections.abc import Iterator

from tests.benchmarks.ratios import Ratio, seconds

_UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def run(application, loop=QApplication.exec):
    application.installEventFilter(watch := Watch())
    loop()

QApplication.exec = run
"""
_OURS = "from relentgui.cli.main import main; main([])"
_BARE = "import pyqtgraph; application = pyqtgraph.mkQApp(); plot = pyqtgraph.plot([1, 2, 3]); application.exec()"


def _time(script: str) -> float:
    environment = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ)
    command = [sys.executable, "-c", _UNTIL_PAINTED + script]
    return seconds(lambda: subprocess.run(command, env=environment, check=True, capture_output=True, timeout=60), 5)


def measure() -> Iterator[Ratio]:
    ours = _time(_OURS)
    bare = _time(_BARE)
    yield Ratio("Start-up, over a bare pyqtgraph window", ours / bare, most=2, detail=f"{ours:.2f} s, {bare:.2f} s")
