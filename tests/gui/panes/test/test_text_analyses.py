import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton, QTabWidget

from relentgui.gui.results.grid_panel import GridPanel
from tests.support.paths import ROOT
from tests.support.results import words


def table(user, title):
    """Click the tab of a table, and give its panel."""
    user.turn_to("Table")
    for tabs in user.window.pane("test").findChildren(QTabWidget):
        for place in range(tabs.count()):
            if tabs.isVisible() and title in tabs.tabText(place) and isinstance(tabs.widget(place), GridPanel):
                QTest.mouseClick(tabs.tabBar(), Qt.MouseButton.LeftButton, pos=tabs.tabBar().tabRect(place).center())
                return tabs.currentWidget()
    pytest.fail(f"No table is called {title}.")


def cells(panel, column):
    model = panel.view.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def test_a_simulated_chain_goes_on_to_have_its_order_found(user, few_draws):
    user.open_example("alofi-rain")
    QTest.keyClick(user.analyse("simulate-sequence").form.editors["process"].box, Qt.Key.Key_Down)
    user.wait()
    user.click(next(b for b in user.window.findChildren(QPushButton) if b.text() == "Use as a dataset"))
    pane = user.analyse("markov-order")
    assert "Lag-3 chain behaves as a Markov chain of order 3 " in user.reads()
    user.type_in(pane.form.editors["null_order"].line, "1")
    user.wait()
    assert "Order 1 is rejected within order 5" in words(pane)
    assert cells(table(user, "Order s within"), 0)[-1] == "1 within 5"


def test_an_order_that_counts_cannot_serve_is_refused_beside_its_field(user, few_draws):
    user.open_example("declaration-latin")
    pane = user.analyse("entropy-rate")
    user.type_in(pane.form.editors["max_order"].line, "5")
    user.wait()
    assert "serve up to order 3" in user.reads(pane.form)


def test_the_grams_can_be_searched(user, tmp_path):
    (tmp_path / "cats.txt").write_text("the cat sat on the mat with the other cats")
    user.drop(tmp_path / "cats.txt")
    user.wait()
    user.type_in(user.analyse("entropy-rate").form.editors["gram_length"].line, "3")
    user.wait()
    grams = table(user, "different 3-grams")
    user.type_in(grams.search, "he ")
    user.wait()
    assert (cells(grams, 0), cells(grams, 1)) == (["he␣"], ["3"])


def test_the_other_open_text_is_compared_with_no_option_touched(user, few_draws):
    user.open_example("declaration-french")
    user.open_example("declaration-english")
    user.analyse("compare-texts")
    assert "do not share a chain" in user.reads() and "symbols tell them apart" in user.reads()
    grams = table(user, "that separate")
    assert dict(zip(cells(grams, 0), cells(grams, 1), strict=True))["th"] == "Declaration in English"


def test_the_groups_of_a_log_are_compared_with_no_option_touched(user):
    user.drop(ROOT / "tests" / "snapshots" / "compare-texts" / "animals.csv")
    user.wait()
    user.analyse("compare-texts")
    assert "captive and wild do not share a chain" in user.reads()
    assert cells(table(user, "Between and within"), 0) == ["Between the two", "Within captive", "Within wild"]


@pytest.mark.parametrize(
    ("letters", "heading"),
    [("ACGT", ">one\n"), ("人权自由平等", ""), ("कमलािी", ""), ("ابتثجح", "")],
    ids=["DNA", "Chinese", "Hindi", "Arabic"],
)
def test_any_script_has_its_order_and_its_rate_found(user, few_draws, tmp_path, letters, heading):
    """Each letter is followed by the next or the next but one, so the order is 1 and the rate is ln 2."""
    places = np.cumsum(np.random.default_rng(1).integers(1, 3, 3000)) % len(letters)
    (tmp_path / "sample.txt").write_text(heading + "".join(letters[place] for place in places), "utf-8")
    user.drop(tmp_path / "sample.txt")
    user.wait()
    user.analyse("markov-order")
    assert "Markov chain of order 1 " in user.reads()
    user.analyse("entropy-rate")
    assert "at most about 0.69" in user.reads()
    assert sorted(label.lstrip("◌") for label in cells(table(user, "Transition matrix"), 0)) == sorted(letters)


def test_a_bound_on_p_stands_clear_of_the_statistic_to_its_left(user):
    user.open_example("alofi-rain")
    user.analyse("markov-order")
    cell = table(user, "Order s within").view.model().index(0, 1)
    assert cell.data().startswith("≤") and cell.data(Qt.ItemDataRole.TextAlignmentRole) & Qt.AlignmentFlag.AlignRight
