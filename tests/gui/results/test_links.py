"""Links of tables and plots, followed as a user does."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.gui.results.grid_view import GridView
from relentgui.gui.results.plots.canvas import Canvas
from relentgui.model.report.blocks import Column, Grid, Report, Verdict
from relentgui.model.report.links import Link, Targets
from relentgui.model.report.plots import Plot, Points, Scale

pytestmark = pytest.mark.usefixtures("few_draws")

PAIRS = [("a", "b"), ("b", "c")]


def crosstab(place):
    first, second = PAIRS[place]
    return Link("independence", f"Cross {first} and {second}", {"first": first, "second": second})


@pytest.fixture
def open_on(user, tmp_path, monkeypatch):
    """Gives the Test pane, on an analysis whose report has just this block."""

    def open_on(block):
        report = Report((Verdict("Two pairs.", "Two"), block))
        source = replace(CATALOGUE["loglinear"], compute=lambda *_: None, present=lambda _: report)
        monkeypatch.setitem(CATALOGUE, "loglinear", source)
        rows = np.random.default_rng(0).choice(["yes", "no"], (60, 4))
        path = tmp_path / "survey.csv"
        path.write_text("\n".join(["a,b,c,d", *map(",".join, rows)]))
        user.drop(path)
        user.wait()
        user.window.document.store("Filter", user.project.selected, {"loglinear.where": ["d=yes"]})
        return user.analyse("loglinear")

    return open_on


def shown(pane, kind):
    return next(widget for widget in pane.findChildren(kind) if widget.isVisible())


def test_a_click_on_a_sorted_row_opens_its_result_on_the_same_cases_and_back_returns(user, open_on):
    pane = open_on(Grid("Pairs", (Column("Pair", ["ab", "bc"]), Column("Size", np.array([1, 2]))), link_at=crosstab))
    view = shown(pane, GridView)
    view.sort_by(1)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.cells.index(0, 0)).center())
    user.wait_until(pane.trail.isVisible)
    request = pane.shown_request()
    assert request.analysis.id == "independence"
    assert request.stored == {"first": "b", "second": "c", "where": ["d=yes"]}
    user.click(pane.trail)
    assert pane.shown_request().analysis.id == "loglinear"
    assert not pane.trail.isVisible()


def test_the_mouse_and_the_keys_follow_the_targets_of_a_plot(user, open_on):
    places = np.array([0.0, 1.0])
    targets = Targets("point", crosstab, places, places)
    pane = open_on(Plot("Pairs", Scale(), Scale(), (Points(places, places),), targets=(targets,)))
    canvas = shown(pane, Canvas)
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.frame().point(0.5, 0.5).toPoint())
    assert pane.shown_request().analysis.id == "loglinear"
    QTest.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.frame().point(0, 0).toPoint())
    assert pane.shown_request().stored["first"] == "a"
    user.wait()
    # Off screen, the tooltip of a target takes the activation from the window.
    user.activate()
    user.press("Alt+Left")
    user.wait_until(pane.trail.isHidden)
    user.wait()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(shown(pane, Canvas), key)
    assert pane.shown_request().stored["first"] == "b"
    user.analyse("describe")
    assert not pane.trail.isVisible()
