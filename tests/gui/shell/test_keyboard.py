import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QTabBar,
    QWidget,
)

from relentgui.gui.panes import PANES
from relentgui.gui.shell.focus import has_ring, lineage

pytestmark = pytest.mark.usefixtures("few_draws")


def controls(window):
    """All that takes the focus by Tab, but the inner parts of a list or a table."""
    return [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible() and widget.isEnabled() and widget.window() is window
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if not any(isinstance(outer, QAbstractItemView) for outer in lineage(widget.parentWidget()))
    ]


def spoken_name(widget):
    own = widget.text() if isinstance(widget, QAbstractButton) else ""
    own = widget.tabText(widget.currentIndex()) if isinstance(widget, QTabBar) else own
    buddies = [label.text() for label in widget.window().findChildren(QLabel) if label.buddy() is widget]
    return widget.accessibleName() or own or "".join(buddies)


@pytest.mark.parametrize("example", [None, "three-colours", "hair-eye", "alofi-rain"])
def test_tab_reaches_every_control_of_every_pane_and_each_has_a_name_and_a_ring(user, example):
    if example:
        user.open_example(example)
    for number, name in enumerate(PANES, 1):
        user.press(f"Ctrl+{number}")
        user.wait()
        assert user.project.view["pane"] == name
        wanted = controls(user.window)
        reached = []
        user.window.tabs.tabBar().setFocus()
        for _ in range(len(wanted) + 6):
            before = QApplication.focusWidget()
            user.press("Tab")
            now = QApplication.focusWidget()
            reached.append(now)
            assert now is not before, f"Tab is trapped in {now} of {name}"
            assert has_ring(now)
            assert not has_ring(before)
        assert [widget for widget in wanted if widget not in reached] == []
        assert [(name, widget) for widget in reached if not re.search(r"\w", spoken_name(widget))] == []


def test_f6_goes_round_the_panels_from_left_to_right(user):
    user.type_counts("5 8 9 8 10 20")
    window = user.window
    pane = user.window.shown_pane
    window.datasets.list.setFocus()
    for panel in (window.tabs.tabBar(), window.settings, pane.chooser, pane.result, window.datasets):
        user.press("F6")
        assert panel in lineage(QApplication.focusWidget())
    user.press("Shift+F6")
    assert pane.result in lineage(QApplication.focusWidget())
