"""The menu bar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QTabBar

from relentgui import __version__
from relentgui.files.examples import examples
from relentgui.gui.panes import PANES
from relentgui.gui.panes.lessons import menu as lessons
from relentgui.gui.shell import help, result_menu
from relentgui.gui.state.preferences import recent_files, remember
from relentgui.gui.widgets import SideList, add_action, literal
from relentgui.gui.widgets.theme import Scheme, appearance

if TYPE_CHECKING:
    from relentgui.gui.shell.window import Window


def build_menus(window: Window) -> None:
    bar = window.menuBar()
    for title, fill in (
        ("&File", _file),
        ("&Edit", _edit),
        ("&View", _view),
        ("&Go", _go),
        ("&Result", result_menu.fill),
        ("E&xamples", _examples),
        ("&Lessons", lessons.fill),
        ("&Help", _help),
    ):
        menu = QMenu(title, bar)
        bar.addMenu(menu)
        fill(menu, window)


def _file(menu: QMenu, window: Window) -> None:
    add_action(menu, "&New project", window.projects.new, "Ctrl+N")
    window.opener.fill_menu(menu)
    recent = QMenu("Open &recent", menu)
    recent.aboutToShow.connect(partial(_recent, recent, window))
    menu.addMenu(recent)
    add_action(menu, "Reco&ver unsaved work", window.recovery.offer_on_request)
    menu.addSeparator()
    add_action(menu, "&Save", window.projects.save, "Ctrl+S")
    add_action(menu, "Save &as…", window.projects.save_as, "Ctrl+Shift+S")
    menu.addSeparator()
    add_action(menu, "&Quit", window.close, "Ctrl+Q")


def _recent(menu: QMenu, window: Window) -> None:
    menu.clear()
    for number, path in enumerate(paths := recent_files(), 1):
        title = f"&{number % 10}  " + literal(f"{path.name}   ({path.parent})")
        add_action(menu, title, partial(window.opener.open_paths, [path]))
    menu.addSeparator()
    add_action(menu, "&Clear the list", partial(remember, "recent", "")).setEnabled(bool(paths))


def _edit(menu: QMenu, window: Window) -> None:
    history = window.document.history
    undo, redo = history.createUndoAction(menu), history.createRedoAction(menu)
    # The list of keys names them without the step that they would undo just now.
    undo.setObjectName("Undo")
    redo.setObjectName("Redo")
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    menu.addSeparator()
    add_action(menu, "&Paste as dataset", lambda: window.opener.receive(QApplication.clipboard().mimeData()), "Ctrl+V")
    menu.addActions([window.datasets.rename, window.datasets.remove])
    window.datasets.rename.triggered.connect(lambda: window.presentation.show_list(True))
    menu.addSeparator()
    add_action(menu, "Dismiss the &message", window.banner.dismiss, "Ctrl+M")


def _view(menu: QMenu, window: Window) -> None:
    stage = window.presentation
    present = add_action(menu, "&Presentation", lambda: stage.present(not stage.is_presenting), "F5")
    leave = add_action(menu, "L&eave the presentation", partial(stage.present, False), "Esc")
    panels = add_action(menu, "Side pa&nels", lambda: stage.show_panels(not stage.shows_panels), "F9")
    listed = add_action(menu, "Da&taset list", lambda: stage.show_list(window.datasets.isHidden()), "Shift+F9")
    menu.addSeparator()
    add_action(menu, "Zoom &in", partial(stage.step_zoom, 1)).setShortcuts(
        [QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")]
    )
    add_action(menu, "Zoom &out", partial(stage.step_zoom, -1), "Ctrl+-")
    add_action(menu, "&Usual size", partial(stage.step_zoom, 0), "Ctrl+0")
    menu.addSeparator()
    group = QActionGroup(menu)
    titles: dict[Scheme, str] = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
    schemes = {key: group.addAction(add_action(menu, t, partial(stage.set_scheme, key))) for key, t in titles.items()}

    def tick() -> None:
        leave.setEnabled(stage.is_presenting)
        ticks: dict[QAction, bool] = {present: stage.is_presenting, panels: stage.shows_panels}
        ticks[listed] = not window.datasets.isHidden()
        ticks |= {action: scheme == appearance().scheme for scheme, action in schemes.items()}
        for action, ticked in ticks.items():
            action.setCheckable(True)
            action.setChecked(ticked)

    stage.changed.connect(tick)
    tick()


def _go(menu: QMenu, window: Window) -> None:
    for number, (name, title) in enumerate(PANES.items(), 1):
        add_action(menu, f"&{title}", partial(window.document.navigate, pane=name), f"Ctrl+{number}")
    menu.addSeparator()
    add_action(menu, "&Next dataset", partial(window.datasets.list.step, 1), "Ctrl+Shift+Down")
    add_action(menu, "&Previous dataset", partial(window.datasets.list.step, -1), "Ctrl+Shift+Up")
    add_action(menu, "Next &analysis or scene", partial(_step_subject, window, 1), "Ctrl+Down")
    add_action(menu, "Previous analysis or &scene", partial(_step_subject, window, -1), "Ctrl+Up")
    menu.addSeparator()
    add_action(menu, "Next pane&l", partial(window.step_panel, 1), "F6")
    add_action(menu, "Pre&vious panel", partial(window.step_panel, -1), "Shift+F6")


def _step_subject(window: Window, direction: int) -> None:
    """This works while a presentation hides the list."""
    if listed := window.shown_pane.findChild(SideList):
        listed.step(direction)
    elif tabs := window.shown_pane.findChild(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
        tabs.setCurrentIndex((tabs.currentIndex() + direction) % tabs.count())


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
    add_action(menu, "&Glossary", partial(help.open_glossary, window), "F1")
    add_action(menu, "&Keyboard shortcuts", lambda: help.Keys(window).show(), "Ctrl+F1")
    menu.addSeparator()
    add_action(menu, "&About relentgui", lambda: QMessageBox.about(window, "About relentgui", about))
