"""Take the manual's screenshots again, into `docs/images`. It needs no display.

.venv/bin/python packaging/screenshots.py
"""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from relentgui.files.examples import examples
from relentgui.files.lessons import course
from relentgui.gui.shell.application import share_the_interpreter
from relentgui.gui.shell.result_menu import ResultActions
from relentgui.gui.shell.window import Window
from relentgui.gui.widgets.theme import appearance

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
_MADE_UP = """\
Table 3. Pets by region (made-up figures)

Region;Cats;Dogs;Birds;Total
North;1 204;980;113;2 297
East;860;1 115;<5;1 979
South;1 432;1 260;208;2 900
West;655;702;97;1 454
Total;4 151;4 057;422;8 630

Source: none
"""


class Tour:
    """A window that is taken through the screens of the manual."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.window = Window()
        self.window.resize(1366, 768)
        self.window.show()

    def wait(self, seconds: float = 0.4) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end or any(job.lane != "live" for job in self.window.workspace.jobs.active.values()):
            QApplication.processEvents()
            time.sleep(0.005)

    def open(self, example: str, **view: str) -> None:
        self.window.opener.open_example(examples()[example])
        self.wait()
        self.window.document.navigate(**view)

    def shoot(self, name: str, widget: QWidget | None = None, seconds: float = 0.6) -> None:
        self.wait(seconds)
        self.wait()
        self.window.statusBar().clearMessage()
        assert (widget or self.window).grab().save(str(IMAGES / f"{name}.png"))
        print(name)

    def store(self, **slots: str | list[str]) -> None:
        document = self.window.document
        document.store("Set up", document.project.selected, {f"generate.{name}": v for name, v in slots.items()})

    def take(self) -> None:
        window = self.window
        pin = window.findChildren(ResultActions)[0].pin
        (self.folder / "pets.csv").write_text(_MADE_UP, "utf-8")
        window.opener.open_paths([self.folder / "pets.csv"])
        self.wait()
        assert window.opener.preview
        self.shoot("preview", window.opener.preview)
        window.opener.preview.reject()
        self.open("hair-eye", pane="data")
        self.shoot("data")
        window.document.navigate(pane="test")
        self.shoot("test")
        pin()
        self.open("three-colours", pane="explore", scene="scene-two-hypotheses")
        self.shoot("explore")
        pin()
        window.document.navigate(pane="report", pin="0")
        self.shoot("report")
        appearance().change("dark")
        self.open("bete-humaine", pane="data")
        french = window.document.project.selected
        self.open("emma", pane="data")
        self.store(second=[french], weight="0.5")
        window.document.navigate(pane="generate")
        self.shoot("generate", seconds=20)
        window.lessons.open(list(course())[5])
        self.shoot("lesson")
        window.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RELENTGUI_HOME=home)
        share_the_interpreter(application := QApplication([]))
        Tour(Path(home)).take()
