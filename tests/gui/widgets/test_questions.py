import gc

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from relentgui.gui.widgets import Answer, ask


@pytest.mark.parametrize(
    ("is_safe", "key", "expected"),
    [(True, Qt.Key.Key_Return, "keep"), (False, Qt.Key.Key_Return, "cancel"), (True, Qt.Key.Key_Escape, "cancel")],
)
def test_enter_gives_only_a_safe_answer_and_escape_cancels(qtbot, is_safe, key, expected):
    parent = QWidget()
    qtbot.addWidget(parent)
    given = []
    answers = [
        Answer("Lose", lambda: given.append("lose")),
        Answer("Keep", lambda: given.append("keep"), is_safe=is_safe),
    ]
    ask(parent, "Keep it?", "It would be lost.", answers, lambda: given.append("cancel"))
    gc.collect(1)
    qtbot.keyClick(QApplication.activeModalWidget(), key)
    qtbot.waitUntil(lambda: bool(given))
    assert given == [expected]
