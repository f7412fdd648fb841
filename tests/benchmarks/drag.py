"""A frame of a drag in Explore, from the mouse's move to painted pixels, beside a bare repaint of an image."""

import os
import statistics
import threading
import time
from collections.abc import Callable, Iterator

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from relentgui.files.examples import examples
from relentgui.gui.panes.explore.pane import ExplorePane
from relentgui.gui.shell.application import share_the_interpreter
from relentgui.gui.shell.window import Window
from relentgui.gui.state.jobs import Task
from relentgui.maths.distributions import goodness_of_fit
from relentgui.maths.significance.calibration import Sampling
from relentgui.model.project.project import Project
from relentgui.scenes import scenes
from tests.benchmarks.ratios import Ratio

Frame = Callable[[int], None]
Clock = Callable[[], float]


def _median_seconds(frame: Frame, clock: Clock = time.thread_time, frames: int = 40) -> float:
    times = []
    for count in range(frames):
        start = clock()
        frame(count)
        # The first pass may lay widgets out, and the second paints what that moved.
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(clock() - start)
    return statistics.median(times)


def _bare(size: QSize) -> tuple[QWidget, Frame]:
    """pyqtgraph, given a ready-made field of this size to colour and paint."""
    view = pg.GraphicsView()
    image = pg.ImageItem(axisOrder="row-major")
    view.addItem(image)
    view.resize(size)
    view.show()
    x, y = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in (size.width(), size.height())))
    fields = (x * y, x * (1 - y))
    colours = pg.colormap.get("viridis").getLookupTable(nPts=256)
    return view, lambda count: image.setImage(fields[count % 2], levels=(0, 1), lut=colours)


def _drag_seconds(pane: ExplorePane, clock: Clock) -> float:
    canvas = pane.view.canvas
    handle = canvas.handles[-1]
    start = canvas.frame().point(handle.x, handle.y).toPoint()

    def frame(count: int) -> None:
        QTest.mouseMove(canvas.viewport(), start + QPoint(2 * count + 2, count + 1))

    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    seconds = _median_seconds(frame, clock)
    QTest.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    pane.document.history.undo()
    return seconds


def _long_job(task: Task, started: threading.Event) -> None:
    """Monte Carlo tests of a sparse table, one after another."""
    rng = np.random.default_rng(1)
    started.set()
    while True:
        goodness_of_fit.procedure(np.arange(60.0) % 4, np.full(60, 1 / 60)).calibrate(Sampling(rng, task.progress))


def measure() -> Iterator[Ratio]:
    application = QApplication([])
    share_the_interpreter(application)
    window = Window()
    window.resize(1366, 768)
    window.show()
    window.document.reset(examples()["three-colours"].added_to(Project()).viewing(pane="explore"))
    pane = window.pane("explore")
    assert isinstance(pane, ExplorePane)
    QTest.qWait(1000)
    _view, repaint = _bare(pane.view.canvas.size())

    def best(rounds: int = 8, clock: Clock = time.thread_time) -> tuple[float, float]:
        pairs = [(_drag_seconds(pane, clock), _median_seconds(repaint)) for _ in range(rounds)]
        return min(ours for ours, _ in pairs), min(bare for _, bare in pairs)

    def ratio(title: str, ours: float, most: float = np.inf) -> Ratio:
        return Ratio(title, ours / bare, most=most, detail=f"{1e3 * ours:.1f} ms, {1e3 * bare:.1f} ms")

    ours, bare = best()
    yield ratio("Drag frame with field and level curves, over a bare image", ours, 2.5)
    started = threading.Event()
    window.workspace.jobs.submit("long", lambda task: _long_job(task, started), print, title="A long job")
    started.wait()
    # Time spent waiting for the interpreter is no processor time, so this frame is timed by the clock.
    yield ratio("The same while a long job runs", best(clock=time.perf_counter)[0], 5)
    window.workspace.jobs.drop("long")
    for scene in list(scenes().values())[1:]:
        window.document.navigate(scene=scene.id)
        QTest.qWait(100)
        ours, bare = best()
        yield ratio(f"Drag frame of {scene.title}", ours, 5)
    window.workspace.jobs.shut_down()
