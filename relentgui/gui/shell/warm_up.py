"""Getting ready for the first result while the first screen is being read, with no pause that can be felt."""

import gc
import importlib
import pkgutil
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer

from relentgui.files.examples import examples
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.state.jobs import Jobs, Task
from relentgui.model.report import glossary
from relentgui.model.report.plots import Label, Plot, Scale

_WITHOUT_QT = (
    "relentgui.analyses.catalogue",
    "relentgui.scenes",
    "relentgui.files.pins",
    "relentgui.files.reading",
    "scipy.special",
)
_WITH_QT = ("relentgui.gui.results.plots", "relentgui.gui.results", "relentgui.gui.forms", "relentgui.gui.panes.data")


class WarmUp(QObject):
    """Imports the analyses on a worker, and then the window's own modules on this thread, one at a time."""

    def __init__(self, jobs: Jobs, tabs: PaneTabs) -> None:
        super().__init__(tabs)
        self._jobs = jobs
        self._steps = _steps(tabs)
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(self._take_step)

    @property
    def is_stepping(self) -> bool:
        """Whether the steps on this thread are under way."""
        return self._timer.isActive()

    def start(self) -> None:
        """Begin. Whatever is needed sooner is imported by what needs it."""
        self._jobs.submit("warm up", _import_analyses, lambda _: self._timer.start(), lane="back")

    def _take_step(self) -> None:
        if step := next(self._steps, None):
            step()
        else:
            self._timer.stop()


def _import_analyses(task: Task) -> None:
    for place, name in enumerate(_WITHOUT_QT):
        task.progress(place / len(_WITHOUT_QT))
        importlib.import_module(name)
    glossary.by_key()
    examples()


def _steps(tabs: PaneTabs) -> Iterator[Callable[[], object]]:
    for package in _WITH_QT:
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
            yield partial(importlib.import_module, f"{package}.{module.name}")
    yield partial(importlib.import_module, "relentgui.gui.panes.test.pane")
    yield _rehearse_a_plot
    yield partial(tabs.pane, "test")
    yield partial(tabs.pane, "data")
    # What was imported lives for ever, and a full collection that looked through it would take several frames.
    yield gc.freeze


def _rehearse_a_plot() -> None:
    """Qt loads fonts, and PySide makes its classes, when they are first used."""
    from relentgui.gui.results.plots.view import PlotView

    view = PlotView()
    view.show_plot(Plot("", Scale("x"), Scale("y"), (Label(0, 0, "text"),)))
    view.grab()
    view.deleteLater()
