from PySide6.QtWidgets import QApplication

from relentgui.files.pins import every_analysis
from relentgui.gui.forms.editor_table import editor_for


def test_an_error_appears_beside_its_field_and_goes_when_corrected(user):
    user.type_counts("12, 5, 3")
    form = user.analyse("goodness-of-fit").form
    grid = form.editors["model"].grid
    for text, message in (("-1", "A probability cannot be negative."), ("1/6", "")):
        grid.setFocus()
        grid.setCurrentIndex(grid.model().index(0, 0))
        user.press("F2")
        user.type_in(QApplication.focusWidget(), text)
        user.press("Return")
        user.wait_until(lambda text=text: grid.model().index(0, 0).data() == text)
        user.wait()
        assert form.errors["model"].text() == message


def test_every_option_of_every_analysis_and_scene_has_an_editor(qapp):
    options = [option for analysis in every_analysis().values() for option in analysis.options.declared]
    one_of_each_kind = {type(option): option for option in options}
    assert len(one_of_each_kind) >= 10
    for option in one_of_each_kind.values():
        assert editor_for(option).option is option


def test_what_is_typed_up_to_enter_is_one_step_of_undo(user):
    editor = user.analyse("boltzmann").form.editors["temperature"]
    for text in ("2.5", "0.75"):
        user.type_in(editor.line, text)
        user.press("Return")
    user.press("Ctrl+Z")
    assert editor.line.text() == "2.5"
    assert user.window.document.history.count() == 2
