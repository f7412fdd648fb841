"""The menu bar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from relentgui import __version__
from relentgui.files.examples import examples
from relentgui.gui.panes import PANES
from relentgui.gui.theme import Scheme, appearance
from relentgui.gui.widgets import add_action, literal

if TYPE_CHECKING:
    from relentgui.gui.window import Window


def build_menus(window: Window) -> None:
    bar = window.menuBar()
    for title, fill in (
        ("&File", _file),
        ("&Edit", _edit),
        ("&View", _view),
        ("E&xamples", _examples),
        ("&Help", _help),
    ):
        menu = QMenu(title, bar)
        bar.addMenu(menu)
        fill(menu, window)


def _file(menu: QMenu, window: Window) -> None:
    window.opener.fill_menu(menu)
    menu.addSeparator()
    add_action(menu, "&Quit", window.close, "Ctrl+Q")


def _edit(menu: QMenu, window: Window) -> None:
    undo, redo = window.document.history.createUndoAction(menu), window.document.history.createRedoAction(menu)
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    menu.addSeparator()
    add_action(menu, "&Paste as dataset", lambda: window.opener.receive(QApplication.clipboard().mimeData()), "Ctrl+V")
    menu.addActions([window.datasets.rename, window.datasets.remove])


def _view(menu: QMenu, window: Window) -> None:
    for number, (name, title) in enumerate(PANES.items(), 1):
        add_action(menu, title, partial(window.document.navigate, pane=name), f"Ctrl+{number}")
    menu.addSeparator()
    group = QActionGroup(menu)
    schemes: dict[Scheme, str] = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
    for scheme, title in schemes.items():
        action = group.addAction(add_action(menu, title, partial(appearance().change, scheme)))
        action.setCheckable(True)
        action.setChecked(scheme == appearance().scheme)


def _examples(menu: QMenu, window: Window) -> None:
    groups: dict[str, QMenu] = {}
    for example in examples().values():
        if example.group not in groups:
            groups[example.group] = QMenu(literal(example.group), menu)
            menu.addMenu(groups[example.group])
        action = add_action(groups[example.group], literal(example.title), partial(window.opener.open_example, example))
        action.setStatusTip(example.about)


def _help(menu: QMenu, window: Window) -> None:
    about = (
        f"relentgui {__version__}\n\nA laboratory for statistics seen through relative entropy, after F. Bavaud, "
        "Information Theory, Relative Entropy and Statistics (2009)."
    )
    add_action(menu, "&About relentgui", lambda: QMessageBox.about(window, "About relentgui", about))
