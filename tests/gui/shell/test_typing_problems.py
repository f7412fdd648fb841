from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from relentgui.model.data.meanings import Meaning
from tests.support import results


def test_each_kind_of_problem_opens_on_its_own_answer(user):
    for text, sentence in (
        ("1/2 1/4 1/4", "The entropy of this distribution is 1.04 nats"),
        ("0,45 0,05\n0,25 0,25", "Rows and columns share 0.1017 nats"),
        ("abracadabra", "Huffman’s code takes 2.091 binary digits"),
    ):
        user.type_counts(text)
        assert results.verdict(user.window.shown_pane).startswith(sentence)


def test_a_matrix_is_typed_in_the_grid_and_asked_about(user):
    user.click(user.window.datasets.type_button)
    dialog = QApplication.activeModalWidget()
    user.wait_until(dialog.isActiveWindow)
    dialog.pages.setCurrentWidget(dialog.grid)
    for key in "0,9\t1/10\n0.5\t1/2":
        QTest.keyClick(QApplication.focusWidget(), {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key))
        QApplication.processEvents()
    assert dialog.status.text() == "Each row adds up to 1. What are these numbers?"
    assert [dialog.reading.item(0, column).text() for column in range(3)] == ["0.9", "0.1", "1"]
    assert not dialog.buttons.buttons()[0].isEnabled()
    user.click(dialog.answers[0])
    user.press("Ctrl+Return")
    user.activate()
    user.wait()
    assert user.project.dataset.law is Meaning.TRANSITIONS
    assert results.figures(user.window.shown_pane)["Entropy rate h"] == "0.3864 nats"
