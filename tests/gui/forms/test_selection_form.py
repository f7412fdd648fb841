"""Choosing variables, a filter and weights in the window."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.model.project.project import Project
from relentgui.model.selection import Selection
from tests.support.cases import cases_of

pytestmark = pytest.mark.usefixtures("few_draws")


@pytest.fixture
def survey():
    return cases_of(
        cooks=["yes"] * 30 + ["no"] * 10,
        drives=["yes", "no"] * 20,
        area=["town"] * 6 + ["farm"] * 34,
        age=[20.5 + place for place in range(40)],
        weight=[1.5, 2.5, 2.5, 4] * 10,
        **{f"q{number}": ["a", "a", "b", "c"] * 10 for number in range(300)},
    )


def opened(user, cases, analysis="independence"):
    user.window.document.reset(Project().adding(cases).viewing(pane="test", analysis=analysis))
    user.wait()
    return user.window.pane("test")


def search(user, box, text):
    user.type_in(box.line, text)
    QTest.keyClick(QApplication.activePopupWidget() or box, Qt.Key.Key_Return)
    user.wait()


def tick(user, ticks, text):
    ticks.list.setCurrentItem(ticks.list.findItems(text, Qt.MatchFlag.MatchExactly)[0])
    QTest.keyClick(ticks.list, Qt.Key.Key_Space)
    user.wait()


def test_a_variable_is_found_by_typing_and_the_other_stays(user, survey):
    editors = opened(user, survey).selection.variables.editors
    search(user, editors["first"].box, "287")
    assert "Variables: q287 and drives. Cases used: all 40." in user.reads()
    search(user, editors["first"].box, "driv")
    assert "Variables: drives and q287." in user.reads()
    search(user, editors["first"].box, "nothing like it")
    assert editors["first"].box.currentText() == "drives"


def test_several_variables_are_ticked_from_a_search(user, survey):
    pane = opened(user, survey, "loglinear")
    ticks = pane.selection.variables.editors["variables"].ticks
    user.click(ticks.none)
    user.wait()
    assert pane.selection.variables.errors["variables"].text() == "Choose at least 2 variables."
    user.type_in(ticks.search, "s")
    user.click(ticks.all)
    user.wait()
    assert "Variables: cooks and drives." in user.reads()


def test_a_filter_is_ticked_or_typed_and_taken_away(user, survey):
    editor = opened(user, survey).selection.filter.editors["where"]
    user.click(editor.add)
    search(user, editor.rows[0].variable, "area")
    tick(user, editor.rows[0].ticks, "farm")
    assert "Only where area is farm. Cases used: 34 of 40. Left out: 6 by the filter." in user.reads()
    user.click(editor.add)
    search(user, editor.rows[1].variable, "age")
    user.type_in(editor.rows[1].value, "40")
    user.wait()
    assert "Only where area is farm, and age ≥ 40. Cases used: 20 of 40." in user.reads()
    user.click(editor.rows[0].remove)
    user.wait()
    assert "Only where age ≥ 40. Cases used: 20 of 40." in user.reads()


def test_a_column_called_weight_is_offered_and_not_switched_on(user, survey):
    form = opened(user, survey).selection
    assert not form.weights.isVisible() and "Rao-Scott" not in user.reads()
    user.click(form.offer)
    user.wait()
    assert "Rao-Scott" in user.reads() and "Survey weight: weight." in user.reads()
    assert form.fold.text() == "Weights: weight" and not form.offer.isVisible()


def test_a_variable_that_is_gone_is_named_beside_its_field(user, survey):
    form = opened(user, survey).selection.variables
    search(user, form.editors["first"].box, "area")
    without = replace(survey, variables=tuple(each for each in survey.variables if each.name != "area"))
    user.window.document.edit("Drop", user.project.replacing(user.project.selected, without))
    user.wait()
    assert form.editors["first"].box.currentText() == "area (gone)"
    assert "no variable called “area”" in form.errors["first"].text()


def test_a_model_dragged_in_explore_is_tested_on_that_variable_alone(user, survey):
    user.window.document.add(survey)
    pane = user.go("explore")
    search(user, pane.selection.variables.editors["variable"].box, "q1")
    user.drag(pane.view.canvas, "model", 0.5, 0.6)
    user.wait()
    dragged = pane.showing.stage.shares("model")
    assert dragged.max() > 0.4
    assert "The counts do not fit" in pane.stage.verdict.text()
    test = user.analyse("goodness-of-fit")
    assert test.shown_request().read_options().model.tolist() == [0.5, 0.5]
    search(user, test.selection.variables.editors["variable"].box, "q1")
    assert test.shown_request().read_options().model == pytest.approx(dragged)


def test_a_ready_made_table_of_three_variables_has_a_filter(user):
    user.open_example("ucb-admissions")
    editor = user.analyse("independence").selection.filter.editors["where"]
    user.click(editor.add)
    search(user, editor.rows[0].variable, "Dept")
    tick(user, editor.rows[0].ticks, "A")
    assert "Only where Dept is A. Cases used: 933 of 4,526." in user.reads()


def test_the_generator_writes_from_a_variable_of_states(user):
    user.window.document.add(cases_of(sky=["sun", "rain", "rain", "fog"] * 10))
    pane = user.go("generate")
    user.wait_until(lambda: "" in pane.player.generated_texts)
    assert pane.selection.isVisible()
    assert pane.shown_request().analysis is CATALOGUE["generate"]


@pytest.mark.parametrize("pane", ["test", "explore"])
def test_many_cases_are_never_selected_on_the_gui_thread(user, survey, monkeypatch, pane):
    threads = []
    select = Selection.select.__func__

    def watched(selection, stored, dataset):
        threads.append(threading.current_thread())
        return select(selection, stored, dataset)

    monkeypatch.setattr("relentgui.gui.state.selections.MOST_CASES_AT_ONCE", 10)
    monkeypatch.setattr(Selection, "select", classmethod(watched))
    user.window.document.add(survey, analysis="independence")
    shown = user.go(pane)
    user.wait()
    search(user, shown.selection.variables.editors["second"].box, "q7")
    assert "Variables: cooks and q7." in user.reads()
    assert shown.form.isEnabled()
    assert threads and threading.main_thread() not in threads
