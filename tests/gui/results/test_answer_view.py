import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from relentgui.gui.results.parts import FormulaPart, GridsPart, ValuesPart
from relentgui.gui.results.plots.view import PlotView
from relentgui.gui.widgets.theme import appearance
from tests.support.results import each_page, is_above_the_fold, parts

pytestmark = pytest.mark.usefixtures("few_draws")


def test_a_test_opens_on_four_figures_and_the_data_and_keeps_the_page_that_was_chosen(user):
    user.open_example("mendel")
    pane = user.analyse("goodness-of-fit")
    assert [list(part.texts) for part in parts(pane, ValuesPart)] == [["2nK", "df", "p, chi-square", "K"]]
    assert [view.plot.title for view in parts(pane, PlotView)] == ["Data and model"]
    assert not parts(pane, GridsPart)

    user.turn_to("Table")
    QTest.keyClick(pane.form.editors["simulate"].box, Qt.Key.Key_Space)
    user.wait()
    assert parts(pane, GridsPart) and not parts(pane, PlotView)
    user.analyse("compare")
    assert parts(pane, PlotView)
    user.analyse("goodness-of-fit")
    assert is_above_the_fold(pane, parts(pane, GridsPart)[0])

    heard = []
    for _ in each_page(pane):
        for widget in parts(pane, QWidget):
            interface = QAccessible.queryAccessibleInterface(widget)
            heard += [interface.text(QAccessible.Text.Name), interface.text(QAccessible.Text.Description)]
    assert "df: 3" in heard
    assert not [text for text in heard if "<p" in text or "\\" in text]


def test_long_names_of_models_leave_their_first_figures_in_view(user):
    user.open_example("titanic")
    pane = user.analyse("loglinear")
    search = pane.form.editors["search"].box
    QTest.keyClick(search, Qt.Key.Key_End)
    user.wait()
    user.turn_to("Tables")
    view = parts(pane, GridsPart)[0].views[0]
    headings = [column.heading for column in view.cells.grid.columns]
    user.window.resize(1100, 740)
    user.wait()
    for heading in ("Explains", "p"):
        place = headings.index(heading)
        assert view.columnViewportPosition(place) + view.columnWidth(place) <= view.viewport().width()


def test_in_bits_the_working_ends_on_the_figure_of_the_headline(user):
    user.type_counts("heads 14\ntails 6")
    pane = user.analyse("goodness-of-fit")
    user.window.settings.unit.setCurrentText("bits")
    user.window.settings.unit.activated.emit(user.window.settings.unit.currentIndex())
    user.turn_to("Show the working")
    steps = [part.picture.accessibleName() for part in parts(pane, FormulaPart)]
    assert parts(pane, ValuesPart)[0].texts["K"] == "0.1187 bits"
    assert any(step.endswith("= 0.1187 bits") for step in steps)
    assert any(step.startswith("2nK = 2 ln 2 ×") and step.endswith("= 3.291") for step in steps)


def test_zoomed_type_gives_way_to_the_picture(user):
    appearance().change("light", 1.5, 1.0)
    user.open_example("us-migration")
    pane = user.analyse("square-table")
    user.wait_until(lambda: is_above_the_fold(pane, pane.result.report.picture), seconds=5)
