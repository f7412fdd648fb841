from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from relentgui.gui.panes.data.cases.editor import CasesEditor
from relentgui.gui.widgets import DETAIL
from relentgui.model.data.cases import Roles
from relentgui.model.data.variables import Kind
from tests.support.cases import cases_of, labels_of
from tests.support.driver import LEFT


def listed(view):
    """The values in a list, with their counts."""
    model = view.model()
    return [(model.index(row, 0).data(), model.index(row, 1).data()) for row in range(model.rowCount())]


def order(editor):
    return "".join(text for text, _ in listed(editor.panel.values.list))


def click_rows(view, *rows):
    view.setFocus()
    for place, row in enumerate(rows):
        keys = Qt.KeyboardModifier.ControlModifier if place else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(view.viewport(), LEFT, keys, view.visualRect(view.model().index(row, 0)).center())


def pick_variable(editor, name):
    click_rows(editor.variables.view, editor.variables.names.index(name))


def select(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def opened_by(user, control):
    user.click(control)
    return QApplication.activeModalWidget()


def finish(user, dialog):
    user.click(dialog.make)
    user.activate()
    return user.project.dataset.variables[-1]


def test_rows_and_variables_are_listed_and_searched(user, editor):
    assert editor.isVisible()
    assert [editor.rows.cells.index(3, column).data() for column in range(4)] == ["31", "U", "M", "2"]
    assert editor.variables.view.model().index(1).data(DETAIL) == "Category · 2 missing"
    pick_variable(editor, "vote")
    user.type_in(editor.panel.label_field, "How will you choose?")
    user.press("Return")
    user.type_in(editor.variables.search, "CHOOSE how")
    assert editor.variables.names == ["vote"]
    user.type_in(editor.variables.search, "sex")
    user.press("Return")
    assert (editor.panel.heading.text(), editor.rows.currentIndex().column()) == ("sex", 2)


def test_a_cell_is_corrected_refused_and_undone(user, editor):
    first = user.project.dataset
    user.type_cell(editor.rows, 0, 0, "many")
    assert "“many” is not a number" in editor.error.text()
    assert user.project.dataset is first
    user.type_cell(editor.rows, 0, 0, "19,5")
    assert user.project.dataset.variable("age").as_numbers()[0] == 19.5
    assert not editor.error.isVisible()
    user.press("Ctrl+Z")
    assert user.project.dataset is first


def test_numeric_codes_become_labelled_categories(user, editor):
    pick_variable(editor, "weight")
    select(editor.panel.kind, "Category")
    user.type_cell(editor.panel.values.list, 0, 0, "<b>Light")
    assert user.project.dataset.variable("weight").categories().labels == ("<b>Light", "1", "1.5", "2")
    assert listed(editor.panel.values.list)[0] == ("0.5 = <b>Light", "3")
    user.type_cell(editor.rows, 0, 3, "<b>light")
    assert listed(editor.panel.values.list)[0] == ("0.5 = <b>Light", "4")


def test_dates_become_times_and_other_words_do_not(user, editor):
    user.window.opener.add(cases_of(day=["2024-01-03", "2024-01-01", "2024-01-02"], who=["a", "b", "c"]))
    select(editor.panel.kind, "Time")
    times = user.project.dataset.variable("day").as_times()
    assert (times - times.min()).tolist() == [2, 0, 1]
    pick_variable(editor, "who")
    select(editor.panel.kind, "Time")
    assert "not a time" in editor.error.text()
    assert editor.panel.kind.currentText() == "Category"


def test_words_among_numbers_are_found_and_counted_as_missing(user, editor):
    user.window.opener.add(cases_of(age=[20, 31, "old", "?"]))
    assert "2 values, such as “?”, are not numbers." in user.reads(editor.panel)
    user.click(editor.panel.find_misfit)
    assert editor.rows.currentIndex().row() == 3
    user.click(editor.panel.mark_misfits)
    assert user.project.dataset.variable("age").missing_count == 2


def test_categories_are_sorted_moved_by_keyboard_and_dragged(user, editor):
    pick_variable(editor, "vote")
    values = editor.panel.values
    sorts = {action.text(): action for action in values.buttons["Sort"].menu().actions()}
    for text, expected in (("By count", "YNAU"), ("Reversed", "UANY"), ("In natural order", "ANUY")):
        sorts[text].trigger()
        assert order(editor) == expected
    click_rows(values.list, 3)
    user.press("Alt+Up")
    user.press("Alt+Up")
    assert order(editor) == "AYNU"
    values.list.values.dropMimeData(QMimeData(), Qt.DropAction.CopyAction, 4, 0, QModelIndex())
    assert user.project.dataset.variable("vote").categories().labels == ("A", "N", "U", "Y")
    assert values.list.chosen_rows == [3]


def test_missing_values_are_reversed_and_marked(user, editor):
    pick_variable(editor, "vote")
    values = editor.panel.values
    assert [each.text() for each in values.missing_buttons.values()] == ["(blank): 1  ×", "NA: 1  ×"]
    user.click(values.missing_buttons["NA"])
    assert order(editor) == "ANNAUY"
    click_rows(values.list, 0, 3)
    user.press("Delete")
    assert order(editor) == "NNAY"
    user.type_in(values.missing_field, "Y")
    user.press("Return")
    assert "Missing (8 of 12)" in user.reads(values)
    user.type_in(values.missing_field, "Z")
    user.press("Return")
    assert editor.error.text() == "“vote” has no value “Z”."


def test_the_value_of_a_cell_is_counted_as_missing_from_its_menu(user, editor):
    editor.rows.go_to_cell(0, 2)
    editor.rows.customContextMenuRequested.emit(editor.rows.rect().center())
    menu = editor.rows.findChild(QMenu)
    menu.actions()[1].trigger()
    menu.close()
    assert labels_of(user.project.dataset.variable("sex"))[:2] == [None, "M"]


@pytest.mark.parametrize(("answer", "missing"), [("It is missing", 1), ("It is a real value", 0)])
def test_a_sentinel_is_answered_in_a_click(user, editor, answer, missing):
    cases = cases_of(income=[-999, 20, 30])
    codes = frozenset({"-999"})
    user.window.opener.add(cases.with_variable(replace(cases.variables[0], missing=codes, sentinels=codes)))
    user.click(editor.questions.buttons[answer])
    assert user.project.dataset.variable("income").missing_count == missing
    assert not editor.questions.isVisible()


@pytest.mark.parametrize(("answer", "roles"), [("As a survey weight", Roles(survey_weight="weight")), ("No", Roles())])
def test_a_weight_is_offered_once_and_never_switched_on(user, editor, answer, roles):
    assert user.project.dataset.roles == Roles()
    user.click(editor.questions.buttons[answer])
    assert user.project.dataset.roles == roles
    assert not editor.questions.isVisible()


def test_roles_are_chosen_and_words_cannot_be_weights(user, editor):
    dialog = opened_by(user, editor.buttons["Roles…"])
    dialog.boxes["frequency"].setCurrentText("sex")
    user.click(dialog.buttons.buttons()[0])
    assert "“F”, which is not a number" in dialog.error.text()
    dialog.boxes["frequency"].setCurrentText("age")
    dialog.boxes["strata"].setCurrentText("sex")
    user.click(dialog.buttons.buttons()[0])
    assert editor.roles.text() == "Frequency: age · Strata: sex"


def test_four_age_bands_take_two_clicks_and_their_edges_can_be_changed(user, editor):
    bands = finish(user, opened_by(user, editor.buttons["Bin…"]))
    assert (bands.name, bands.kind, editor.panel.heading.text()) == ("age band", Kind.ORDERED, "age band")
    quarters = [("Under 31", "3"), ("31 to under 47", "3"), ("47 to under 63", "3"), ("63 or more", "3")]
    assert listed(editor.panel.values.list) == quarters
    dialog = opened_by(user, editor.panel.recipe)
    user.type_in(dialog.edges, "65, x")
    assert not dialog.make.isEnabled()
    user.type_in(dialog.edges, "65, 30")
    assert listed(dialog.preview) == [("Under 30", "3"), ("30 to under 65", "7"), ("65 or more", "2")]
    assert finish(user, dialog).categories().labels == ("Under 30", "30 to under 65", "65 or more")
    user.press("Ctrl+Z")
    assert listed(editor.panel.values.list) == quarters


def test_categories_are_merged_and_recoded_into_a_new_variable(user, editor):
    pick_variable(editor, "vote")
    click_rows(editor.panel.values.list, 1, 3)
    dialog = opened_by(user, editor.panel.values.buttons["Merge…"])
    dialog.table.item(2, 1).setText("")
    user.type_in(dialog.name, "sex")
    assert "a name of its own" in dialog.error.text()
    user.type_in(dialog.name, "decided")
    assert finish(user, dialog).missing_count == 3
    assert listed(editor.panel.values.list) == [("A", "1"), ("N + Y", "8")]


def test_variables_are_combined_dropped_and_brought_back(user, editor):
    pick_variable(editor, "sex")
    dialog = opened_by(user, editor.buttons["Combine…"])
    dialog.sources.item(0).setCheckState(Qt.CheckState.Checked)
    assert labels_of(finish(user, dialog))[:2] == ["F · Y", "M · N"]
    pick_variable(editor, "vote")
    user.click(editor.panel.drop)
    assert editor.variables.names == ["age", "sex", "weight", "sex × vote"]
    user.press("Ctrl+Z")
    assert editor.panel.heading.text() == "vote"


def test_a_dialog_closes_when_another_file_arrives_behind_it(user, editor):
    user.click(editor.buttons["Bin…"])
    user.window.opener.add(cases_of(x=["a", "b"]))
    assert QApplication.activeModalWidget() is None


def test_hiding_the_side_panels_gives_their_room_to_the_rows(user, editor):
    width = editor.rows.width()
    user.choose("View", "Side panels")
    user.wait_until(lambda: editor.rows.width() > width + 400, seconds=5)
    user.choose("View", "Side panels")
    user.wait_until(editor.panel.isVisible, seconds=5)


def test_the_description_takes_the_place_of_the_rows(user, editor):
    view = user.window.pane("data").view
    user.click(view.describe)
    user.wait()
    assert not editor.isVisible()
    assert "Complete cases" in user.reads(view.result)


def test_the_editor_needs_no_document(qtbot):
    titles = []

    def commit(title, cases):
        titles.append(title)
        editor.show_cases("", cases)

    editor = CasesEditor(commit)
    qtbot.addWidget(editor)
    qtbot.addWidget(editor.side)
    editor.show_cases("", cases_of(author=["Austen", "Bronte"]))
    editor.rows.cells.setData(editor.rows.cells.index(1, 0), "Brontë")
    assert (titles, labels_of(editor.cases.variable("author"))) == (["Correct author"], ["Austen", "Brontë"])
