import re

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import (
    QLabel,
    QMenu,
)

from relentgui.gui.panes import PANES
from relentgui.gui.results.grid_view import GridView
from relentgui.gui.shell.help import GlossaryDialog, ShortcutsDialog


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
    assert "F5" in keys
    assert all(key in page for key in keys)


def glossary_after_f1(user):
    user.activate()
    user.press("F1")
    return user.window.findChild(GlossaryDialog)


def test_f1_explains_the_term_under_the_pointer_or_in_focus(user):
    user.type_counts("5 8 9 8 10 20")
    user.turn_to("Details")
    figure = next(label for label in user.window.findChildren(QLabel) if label.text() == "13.400")
    QCursor.setPos(figure.mapToGlobal(figure.rect().center()))
    glossary = glossary_after_f1(user)
    assert glossary.name.text() == "Pearson’s χ²"
    glossary.move(2000, 2000)
    user.turn_to("Table")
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


def test_the_glossary_follows_the_unit(user):
    glossary = glossary_after_f1(user)
    user.type_in(glossary.search, "kullback")
    assert "Σ f ln(f/g)" in glossary.text.text()
    user.window.settings.unit.setCurrentText("bits")
    assert "Σ f log₂(f/g)" in glossary.text.text()
