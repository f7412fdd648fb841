"""A raked weight is added, and a ranked model is fitted, each with one click."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.gui.results.grid_view import GridView

pytestmark = pytest.mark.usefixtures("few_draws")


def press(user, pane, text):
    user.click(next(each for each in pane.findChildren(QAbstractButton) if each.isVisible() and each.text() == text))
    user.wait()


def test_one_click_weights_the_cases_and_undo_takes_the_weight_back(user, tmp_path):
    path = tmp_path / "survey.csv"
    path.write_text("sex,vote\n" + "f,yes\nf,no\nf,no\nm,yes\n" * 10)
    user.drop(path)
    user.wait()
    pane = user.analyse("rake")
    grid = pane.form.editors["row_totals"].grid
    user.type_cell(grid, 0, 0, "50")
    user.type_cell(grid, 1, 0, "50")
    user.wait()
    press(user, pane, "Add the weight to the cases")
    (cases,) = user.project.datasets.values()
    assert cases.variable(cases.roles.survey_weight).as_numbers()[:4] == pytest.approx([2 / 3, 2 / 3, 2 / 3, 2])
    assert "The data already have these shares of sex." in user.reads(pane)
    user.choose("Edit", "Undo")
    assert list(user.project.dataset.by_name) == ["sex", "vote"]


def test_a_click_on_a_ranked_model_fits_it(user):
    user.open_example("ucb-admissions")
    searching = user.project.setting(CATALOGUE["loglinear"], user.project.selected, {"search": "bic"})
    user.window.document.edit("Search", searching)
    pane = user.analyse("loglinear")
    press(user, pane, "Tables")
    view = next(each for each in pane.findChildren(GridView) if each.isVisible())
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.cells.index(0, 0)).center())
    user.wait_until(lambda: "do not fit the model that Admit and Gender are independent given Dept" in user.reads(pane))
