"""Take the manual's screenshots again, into `docs/images`. It needs no display, and shows only shipped examples.

.venv/bin/python packaging/screenshots.py
"""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QAbstractButton, QApplication

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.files.lessons import course
from relentgui.files.pins import showing
from relentgui.gui.shell.application import share_the_interpreter
from relentgui.gui.shell.result_menu import ResultActions
from relentgui.gui.shell.window import Window
from relentgui.gui.widgets.theme import appearance
from relentgui.model.project.project import Project

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


class Camera:
    """A window that can be set up as a tutorial does, and photographed."""

    def __init__(self) -> None:
        self.window = Window()
        self.window.resize(1366, 768)
        self.window.show()
        self.document = self.window.document

    def wait(self, seconds: float = 0.3) -> None:
        """Handle events for this long, and then until all work but the generator's stream is done."""
        end = time.monotonic() + seconds
        while time.monotonic() < end or any(job.lane != "live" for job in self.window.workspace.jobs.active.values()):
            QApplication.processEvents()
            time.sleep(0.02)

    def start_afresh(self) -> None:
        """Begin a new project, with no question about saving."""
        self.document.reset(Project())

    def open(self, example: str, **view: str) -> None:
        """Open a shipped example, and go to a view of it."""
        self.window.opener.open_example(examples()[example])
        self.wait()
        self.document.navigate(**view)

    def analyse(self, analysis: str) -> None:
        """Show an analysis of the selected dataset."""
        self.document.navigate(**showing(self.document.project, CATALOGUE[analysis]).view)
        self.wait()

    def store(self, slots: dict[str, str | list[str]]) -> None:
        """Set options of the selected dataset, by slot."""
        self.document.store("Set up", self.document.project.selected, slots)
        self.wait()

    def press(self, text: str) -> None:
        """Press the button on show whose text or accessible name this is."""
        buttons = (button for button in self.window.findChildren(QAbstractButton) if button.isVisible())
        next(button for button in buttons if text in (button.text(), button.accessibleName())).click()
        self.wait()

    def pin(self) -> None:
        """Pin the result on show."""
        self.window.findChildren(ResultActions)[0].pin()

    def shoot(self, name: str, seconds: float = 0.3) -> None:
        """Save the window as a picture of 256 colours, which keeps the manual small."""
        self.wait(seconds)
        self.wait()
        self.window.statusBar().clearMessage()
        path = IMAGES / f"{name}.png"
        picture = Image.fromqpixmap(self.window.grab()).convert("RGB")
        picture.quantize(dither=Image.Dither.NONE).save(path, optimize=True)
        print(path.name)


def student(camera: Camera) -> None:
    """Mendel's peas, tested and reported."""
    camera.open("mendel", pane="test")
    camera.shoot("test")
    camera.pin()
    camera.document.navigate(pane="report", pin="0")
    camera.shoot("report")


def lecturer(camera: Camera) -> None:
    """A scene, and a question of the course."""
    camera.open("three-colours", pane="explore", scene="scene-two-hypotheses")
    camera.shoot("explore")
    camera.window.lessons.open(next(path for path, title in course().items() if title == "Maximum entropy"))
    camera.shoot("lesson")


def survey(camera: Camera) -> None:
    """The cases of a survey, its map, and a crosstab."""
    camera.open("election-1996", pane="data")
    camera.shoot("data")
    camera.analyse("associations")
    camera.shoot("survey-map")
    camera.open("ucb-admissions")
    camera.analyse("independence")
    camera.store({"independence.first": "Gender", "independence.second": "Admit", "independence.given": "Dept"})
    camera.shoot("crosstab")


def texts(camera: Camera) -> None:
    """The map of a corpus, and its attribution."""
    camera.open("harbour-letters")
    camera.analyse("document-map")
    camera.shoot("document-map")
    camera.analyse("attribute")
    camera.shoot("attribution")


def sequences(camera: Camera) -> None:
    """The transitions of a sequence, the list of analyses, and the cycle of a series."""
    camera.open("alofi-rain")
    camera.analyse("transitions")
    camera.press("Choose an analysis")
    camera.shoot("transitions")
    camera.press("Choose an analysis")
    camera.open("lynx")
    camera.analyse("autoregression")
    camera.shoot("series")


def generator(camera: Camera) -> None:
    """Two novels mixed, in the dark theme."""
    appearance().change("dark")
    camera.open("bete-humaine", pane="data")
    french = camera.document.project.selected
    camera.open("emma", pane="data")
    camera.store({"generate.second": [french], "generate.weight": "0.5"})
    camera.document.navigate(pane="generate")
    camera.shoot("generate", seconds=20)


def take_all() -> None:
    """Take each tutorial's pictures, in a project of its own."""
    camera = Camera()
    for tutorial in (student, survey, texts, sequences, generator, lecturer):
        camera.start_afresh()
        appearance().change("light")
        tutorial(camera)
    camera.window.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RELENTGUI_HOME=home)
        share_the_interpreter(application := QApplication([]))
        take_all()
