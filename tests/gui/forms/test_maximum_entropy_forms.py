import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from relentgui.gui.forms.constraints import FEATURE, RELATION, TARGET


def enter(user, editor, row, field, text):
    editor.grid.setFocus()
    editor.grid.setCurrentCell(row, field)
    user.press("F2")
    user.type_in(QApplication.focusWidget(), text)
    user.press("Return")
    QApplication.processEvents()
    user.wait()


def add(user, editor, title):
    next(action for action in editor.add.menu().actions() if action.text().startswith(title)).trigger()
    user.wait()


def results(pane):
    return pane.shown_request().run().values


def test_constraints_are_entered_in_the_grid_with_no_data_open(user):
    pane = user.analyse("maxent")
    editor = pane.form.editors["feature"]
    assert "0.04325 nats" in user.reads()
    assert "targets" not in pane.form.editors
    add(user, editor, "Second moment")
    assert "Give its target" in pane.form.errors["feature"].text()
    enter(user, editor, 1, TARGET, "15")
    assert "from 16 to 22" in pane.form.errors["feature"].text()
    enter(user, editor, 1, TARGET, "18")
    assert "0.09522 nats" in user.reads()
    editor.grid.setCurrentCell(1, RELATION)
    user.press("F2")
    user.press("Down")
    user.wait()
    assert "is at least 18" in user.reads()
    assert "0.04325 nats" in user.reads()
    user.choose("Edit", "Undo")
    user.wait()
    assert editor.grid.item(1, RELATION).text() == "="
    user.click(editor.remove)
    assert editor.grid.rowCount() == 1


def test_a_group_is_ticked_and_numbers_are_kept_by_label(user):
    user.open_example("mendel")
    pane = user.analyse("maxent")
    editor = pane.form.editors["feature"]
    enter(user, editor, 0, FEATURE, "2, 1, 1, 0 >= 1.5")
    assert user.project.slots[user.project.selected]["maxent.feature"][0][0]["round yellow"] == "2"
    add(user, editor, "Share of a group")
    dialog = QApplication.activeModalWidget()
    dialog.list.item(2).setCheckState(Qt.CheckState.Checked)
    user.click(dialog.buttons.buttons()[0])
    user.activate()
    enter(user, editor, 1, TARGET, "90%")
    f = results(pane)["distribution"]
    assert (f[0] + f[2], 2 * f[0] + f[1] + f[2]) == pytest.approx((0.9, 1.5))


def test_the_binomial_base_gives_saxony_its_binomial(user):
    user.open_example("saxony")
    box = user.analyse("maxent").form.editors["base"].box
    QTest.keyClick(box, "B")
    user.wait()
    assert "binomial law with N = 12 and p = 0.5192" in user.reads()


def test_the_temperature_slider_freezes_the_system(user):
    slider = user.analyse("boltzmann").form.editors["temperature"].slider
    QTest.keyClick(slider, Qt.Key.Key_Home)
    user.wait()
    assert "At temperature 0.02 the lowest energy holds 100.0%" in user.reads()


def test_flows_have_no_costs_until_a_table_is_chosen(user):
    user.open_example("us-region-distances")
    user.open_example("us-migration")
    pane = user.analyse("gravity")
    assert "a model with no costs" in user.reads()
    costs = next(box for box in pane.findChildren(QComboBox) if box.findText("US regions, distances in km") > 0)
    QTest.keyClick(costs, Qt.Key.Key_Down)
    user.wait()
    assert "No decay with" in user.reads()
