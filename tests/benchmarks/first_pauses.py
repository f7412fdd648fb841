"""The longest pause of the window while it gets ready after start-up, and while it shows its first result."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QApplication

from tests.benchmarks.ratios import Ratio


def _longest_pause(title: str, act: Callable[[], object], is_busy: Callable[[], object]) -> Ratio:
    """In frames of the whole process's processor time, which counts a worker that keeps the interpreter."""
    last = time.process_time()
    act()
    pauses = []
    idle_rounds = 0
    while idle_rounds < 20:
        idle_rounds = 0 if is_busy() else idle_rounds + 1
        now = time.process_time()
        pauses.append(60 * (now - last))
        last = now
        time.sleep(0.001)
        QApplication.processEvents()
    detail = f"{sum(each > 3 for each in pauses)} over three frames"
    return Ratio(f"Longest pause, {title}", max(pauses), most=3, detail=detail)


def measure() -> Iterator[Ratio]:
    from relentgui.files.examples import examples
    from relentgui.gui.shell.application import share_the_interpreter
    from relentgui.gui.shell.warm_up import WarmUp
    from relentgui.gui.shell.window import Window

    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["RELENTGUI_HOME"] = folder
        share_the_interpreter(QApplication([]))
        window = Window()
        window.resize(1366, 740)
        window.show()
        QApplication.processEvents()
        jobs = window.workspace.jobs
        warm_up = WarmUp(jobs, window.tabs)
        yield _longest_pause("just after start-up", warm_up.start, lambda: jobs.active or warm_up.is_stepping)
        example = examples()["english-sample"]
        yield _longest_pause("the first result", lambda: window.opener.open_example(example), lambda: jobs.active)
        window.shut_down()
