import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QMenu,
    QTabBar,
    QWidget,
)

from relentgui.gui.panes import PANES
from relentgui.gui.results.grid_view import GridView
from relentgui.gui.shell.focus import has_ring, lineage
from relentgui.gui.shell.help import GlossaryDialog, ShortcutsDialog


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
        wanted, reached = controls(user.window), []
        user.window.tabs.tabBar().setFocus()
        for _ in range(len(wanted) + 6):
            before = QApplication.focusWidget()
            user.press("Tab")
            reached.append(now := QApplication.focusWidget())
            assert now is not before, f"Tab is trapped in {now} of {name}"
            assert has_ring(now) and not has_ring(before)
        assert [widget for widget in wanted if widget not in reached] == []
        assert [(name, widget) for widget in reached if not re.search(r"\w", spoken_name(widget))] == []


def test_f6_goes_round_the_panels_from_left_to_right(user):
    user.type_counts("5 8 9 8 10 20")
    window, pane = user.window, user.window.shown_pane
    window.datasets.list.setFocus()
    for panel in (window.tabs.tabBar(), window.settings, pane.analyses, pane.result, window.datasets):
        user.press("F6")
        assert panel in lineage(QApplication.focusWidget())
    user.press("Shift+F6")
    assert pane.result in lineage(QApplication.focusWidget())


def test_no_key_means_two_things_and_help_lists_them_all(user):
    for name in PANES:
        user.go(name)
    bar = user.window.menuBar()
    menus = [bar, *bar.findChildren(QMenu)]
    keys = [key.toString() for menu in menus for action in menu.actions() for key in action.shortcuts()]
    assert [key for key in keys if keys.count(key) > 1] == []
    for menu in menus:
        letters = [m[1].lower() for a in menu.actions() if (m := re.search(r"&(\w)", a.text().replace("&&", "")))]
        assert [letter for letter in letters if letters.count(letter) > 1] == [], menu
    user.press("Ctrl+F1")
    page = user.window.findChild(ShortcutsDialog).page.toPlainText()
    assert "F5" in keys and all(key in page for key in keys)


def glossary_after_f1(user):
    user.activate()
    user.press("F1")
    return user.window.findChild(GlossaryDialog)


def test_f1_explains_the_term_under_the_pointer_or_in_focus(user):
    user.type_counts("5 8 9 8 10 20")
    figure = next(label for label in user.window.findChildren(QLabel) if label.text() == "13.400")
    QCursor.setPos(figure.mapToGlobal(figure.rect().center()))
    glossary = glossary_after_f1(user)
    assert glossary.name.text() == "Pearson’s χ²"
    glossary.move(2000, 2000)
    header = user.window.findChild(GridView).horizontalHeader()
    user.window.shown_pane.result.scroller.ensureWidgetVisible(header)
    place = next(i for i in range(header.count()) if header.model().headerData(i, header.orientation()) == "Fitted")
    QCursor.setPos(header.mapToGlobal(QPoint(header.sectionViewportPosition(place) + 9, 9)))
    assert glossary_after_f1(user).name.text() == "Fitted"
    user.activate()
    user.window.settings.unit.setFocus()
    user.press("Tab")
    assert glossary_after_f1(user).name.text() == "Significance level"


def test_the_glossary_is_searched(user):
    glossary = glossary_after_f1(user)
    user.type_in(glossary.search, "kullback")
    assert glossary.name.text() == "Relative entropy"
    user.type_in(glossary.search, "<no such term>")
    assert "No term matches" in user.reads(glossary)
