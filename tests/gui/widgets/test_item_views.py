import shiboken6
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from relentgui.gui.widgets import set_item_count


def test_a_list_that_is_shortened_frees_its_items(qtbot):
    view = QListWidget()
    qtbot.addWidget(view)
    items = [QListWidgetItem(text, view) for text in "abc"]
    set_item_count(view, 1)
    assert [shiboken6.isValid(item) for item in items] == [True, False, False]
    set_item_count(view, 2)
    assert [view.item(row).text() for row in range(view.count())] == ["a", ""]
