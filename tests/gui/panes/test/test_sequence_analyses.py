import numpy as np
import pytest
from PySide6.QtTest import QTest

from relentgui.gui.results.parts import OffersPart
from relentgui.gui.results.plots.view import PlotView
from tests.support import results
from tests.support.driver import LEFT

pytestmark = pytest.mark.usefixtures("few_draws")


def test_a_song_goes_from_its_diagram_to_its_tree_and_its_parts_with_no_typing(user, tmp_path):
    path = tmp_path / "song.txt"
    path.write_text("0102" * 100 + "".join(np.random.default_rng(0).choice(list("012"), 400)))
    user.drop(path)
    user.wait()
    pane = user.go("test")
    user.wait()
    assert results.parts(pane, PlotView)[0].plot.title == "The probability of each next state"

    user.analyse("context-tree")
    (view,) = results.parts(pane, PlotView)
    whole = set(view.plot.texts())
    for is_whole in (False, True):
        (nodes,) = view.plot.targets
        root = view.canvas.frame().point(nodes.x[0], nodes.y[0]).toPoint()
        QTest.mouseClick(view.canvas.viewport(), LEFT, pos=root)
        user.wait()
        assert (set(view.plot.texts()) == whole) is is_whole
    assert not pane.trail.isVisible()

    user.analyse("change-points")
    assert results.verdict(pane).startswith("song changes once")
    user.click(results.parts(pane, OffersPart)[0].buttons[1])
    assert user.project.dataset.name == "song, part 2"
    assert abs(user.project.dataset.length - 400) <= 5
