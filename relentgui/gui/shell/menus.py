"""The menus of the menu bar. Each is given the parts of the window that it acts on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar, QMessageBox

from relentgui import __version__
from relentgui.files.examples import examples
from relentgui.gui.panes import PANES
from relentgui.gui.shell.dataset_list import DatasetList
from relentgui.gui.shell.finder import Finder
from relentgui.gui.shell.help import ShortcutsDialog, open_glossary
from relentgui.gui.shell.opener import Opener
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.shell.presentation import Presentation
from relentgui.gui.shell.recovery_bar import RecoveryBar
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.shell.status import Banner
from relentgui.gui.state.document import Document
from relentgui.gui.state.preferences import clear_recent, recent_files
from relentgui.gui.state.saving import Projects
from relentgui.gui.widgets import add_action, literal
from relentgui.gui.widgets.theme import Scheme, appearance

_SCHEME_TITLES: dict[Scheme, str] = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}

_ABOUT = (
    f"relentgui {__version__}\n\nA laboratory for statistics seen through relative entropy, after F. Bavaud, "
    "Information Theory, Relative Entropy and Statistics (2009)."
)


def add_menu(parent: QMenuBar | QMenu, title: str) -> QMenu:
    """Add an empty menu, which its parent owns."""
    menu = QMenu(title, parent)
    parent.addMenu(menu)
    return menu


def fill_file_menu(
    menu: QMenu, projects: Projects, opener: Opener, recovery: RecoveryBar, close: Callable[[], object]
) -> None:
    """Add the commands that open, recover and save, and Quit."""
    add_action(menu, "&New project", projects.new, "Ctrl+N")
    opener.fill_menu(menu)
    recent = add_menu(menu, "Open &recent")
    recent.aboutToShow.connect(partial(_fill_recent_menu, recent, opener))
    add_action(menu, "Reco&ver unsaved work", recovery.offer_on_request)
    menu.addSeparator()
    add_action(menu, "&Save", projects.save, "Ctrl+S")
    add_action(menu, "Save &as…", projects.save_as, "Ctrl+Shift+S")
    menu.addSeparator()
    add_action(menu, "&Quit", close, "Ctrl+Q")


def _fill_recent_menu(menu: QMenu, opener: Opener) -> None:
    menu.clear()
    paths = recent_files()
    for number, path in enumerate(paths, 1):
        title = literal(f"{path.name}   ({path.parent})")
        add_action(menu, f"&{number % 10}  {title}", partial(opener.open_paths, [path]))
    menu.addSeparator()
    clear = add_action(menu, "&Clear the list", clear_recent)
    clear.setEnabled(bool(paths))


def fill_edit_menu(
    menu: QMenu, document: Document, opener: Opener, datasets: DatasetList, side_panels: SidePanels, banner: Banner
) -> None:
    """Add Undo and Redo, and the commands that paste, rename and remove a dataset."""
    undo = document.history.createUndoAction(menu)
    redo = document.history.createRedoAction(menu)
    # The list of keys names them without the step that they would undo just now.
    undo.setObjectName("Undo")
    redo.setObjectName("Redo")
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    menu.addSeparator()
    add_action(menu, "&Paste as dataset", lambda: opener.receive(QApplication.clipboard().mimeData()), "Ctrl+V")
    menu.addActions([datasets.rename, datasets.remove, datasets.reload, datasets.replace_file])
    datasets.rename.triggered.connect(lambda: side_panels.set_list_shown(True))
    menu.addSeparator()
    add_action(menu, "Dismiss the &message", banner.dismiss, "Ctrl+M")


def fill_view_menu(menu: QMenu, presentation: Presentation, side_panels: SidePanels) -> None:
    """Add the presentation, the side panels, the zoom and the themes, with ticks that follow the window."""
    present = add_action(menu, "&Presentation", presentation.toggle, "F5")
    leave = add_action(menu, "L&eave the presentation", presentation.leave, "Esc")
    panels = add_action(menu, "Side pa&nels", lambda: side_panels.set_shown(not side_panels.are_shown), "F9")
    dataset_list = add_action(
        menu, "Da&taset list", lambda: side_panels.set_list_shown(not side_panels.is_list_shown), "Shift+F9"
    )
    menu.addSeparator()
    zoom_in = add_action(menu, "Zoom &in", presentation.zoom_in)
    zoom_in.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    add_action(menu, "Zoom &out", presentation.zoom_out, "Ctrl+-")
    add_action(menu, "&Usual size", presentation.reset_zoom, "Ctrl+0")
    menu.addSeparator()
    group = QActionGroup(menu)
    scheme_actions = {}
    for scheme, title in _SCHEME_TITLES.items():
        scheme_actions[scheme] = add_action(menu, title, partial(presentation.set_scheme, scheme))
        group.addAction(scheme_actions[scheme])
    for action in (present, panels, dataset_list, *scheme_actions.values()):
        action.setCheckable(True)

    def refresh_ticks() -> None:
        present.setChecked(presentation.is_presenting)
        leave.setEnabled(presentation.is_presenting)
        panels.setChecked(side_panels.are_shown)
        dataset_list.setChecked(side_panels.is_list_shown)
        scheme_actions[appearance().scheme].setChecked(True)

    # The side panels are arranged again after every change of theme, zoom or presentation.
    side_panels.changed.connect(refresh_ticks)
    refresh_ticks()


def fill_go_menu(
    menu: QMenu, document: Document, datasets: DatasetList, tabs: PaneTabs, step_panel: Callable[[int], object]
) -> None:
    """Add the commands that move among panes, datasets, analyses and panels."""
    for number, (name, title) in enumerate(PANES.items(), 1):
        add_action(menu, f"&{title}", partial(document.navigate, pane=name), f"Ctrl+{number}")
    menu.addSeparator()
    add_action(menu, "&Next dataset", partial(datasets.list.step, 1), "Ctrl+Shift+Down")
    add_action(menu, "&Previous dataset", partial(datasets.list.step, -1), "Ctrl+Shift+Up")
    add_action(menu, "Next &analysis or scene", partial(tabs.step_subject, 1), "Ctrl+Down")
    add_action(menu, "Previous analysis or &scene", partial(tabs.step_subject, -1), "Ctrl+Up")
    menu.addSeparator()
    add_action(menu, "Next pane&l", partial(step_panel, 1), "F6")
    add_action(menu, "Pre&vious panel", partial(step_panel, -1), "Shift+F6")


def fill_examples_menu(menu: QMenu, opener: Opener) -> None:
    """Add the bundled examples, in a submenu for each group."""
    submenus: dict[str, QMenu] = {}
    for example in examples().values():
        if example.group not in submenus:
            submenus[example.group] = add_menu(menu, literal(example.group))
        action = add_action(submenus[example.group], literal(example.title), partial(opener.open_example, example))
        action.setStatusTip(example.about)


def fill_help_menu(menu: QMenu, window: QMainWindow, finder: Finder) -> None:
    """Add the search box, the manual, the glossary, the list of keys and About."""
    add_action(menu, "&Search…", finder.open_search, "Ctrl+K")
    add_action(menu, "&Manual", finder.open_manual, "Shift+F1")
    add_action(menu, "&Glossary", partial(open_glossary, window), "F1")
    add_action(menu, "&Keyboard shortcuts", lambda: ShortcutsDialog(window).show(), "Ctrl+F1")
    menu.addSeparator()
    add_action(menu, "&About relentgui", lambda: QMessageBox.about(window, "About relentgui", _ABOUT))
