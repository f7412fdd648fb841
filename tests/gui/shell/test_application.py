import os
import subprocess
import sys
import textwrap
from types import SimpleNamespace

import pytest

from relentgui.gui.shell.application import qt_arguments, show_unexpected_errors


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
        from relentgui.gui.state import jobs

        class Busy(application.Window):
            def showEvent(self, event):
                self.workspace.jobs.submit("long", lambda task: {work}, print, title="Long")
                QTimer.singleShot(50, self.close)

        jobs._SHUT_DOWN_SECONDS = 0.2
        application.Window = Busy
        sys.exit(application.launch([]))
    """
    ended = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], env=os.environ, capture_output=True)
    assert ended.returncode == 0
    assert b"Traceback" not in ended.stderr


def test_the_first_screen_needs_neither_the_other_panes_nor_the_slow_libraries():
    script = """
        import sys
        from PySide6.QtWidgets import QApplication
        from relentgui.gui.shell.application import Window

        application = QApplication([])
        window = Window()
        window.show()
        application.processEvents()
        window.shut_down()
        print(*sys.modules)
    """
    ended = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True, text=True, check=True)
    imported = set(ended.stdout.split())
    assert "relentgui.gui.panes.data.pane" in imported
    assert not imported & {f"relentgui.gui.panes.{name}.pane" for name in ("explore", "test", "generate", "report")}
    # The top of scipy is light, and loads each of its packages when it is first used.
    slow = {"scipy.special", "scipy.linalg", "scipy.stats", "matplotlib", "pyqtgraph", "relentgui.analyses.catalogue"}
    assert imported & slow == set()


def test_on_macos_qt_is_told_the_launcher_and_the_files_so_that_it_opens_neither(monkeypatch):
    system = SimpleNamespace(platform="darwin", orig_argv=["python", "bin/relentgui", "a.csv"], argv=["", "a.csv"])
    monkeypatch.setattr("relentgui.gui.shell.application.sys", system)
    assert {"bin/relentgui", "a.csv"} <= set(qt_arguments())
