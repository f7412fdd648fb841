"""The main window: the dataset list beside four panes."""

import importlib
from importlib.resources import files

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QTabWidget, QVBoxLayout, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes import PANES, Pane
from relentgui.gui.shell import focus
from relentgui.gui.shell.dataset_list import DatasetList
from relentgui.gui.shell.menus import build_menus
from relentgui.gui.shell.opener import Opener
from relentgui.gui.shell.presentation import Presentation
from relentgui.gui.shell.recovery_bar import RecoveryBar
from relentgui.gui.shell.settings_bar import SettingsBar
from relentgui.gui.shell.status import Activity, Banner
from relentgui.gui.state.preferences import note_recent
from relentgui.gui.state.saving import Projects
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import column, named, panel, scrolling
from relentgui.gui.widgets.theme import appearance


@guard_overrides
class Window(QMainWindow):
    def __init__(self) -> None:
        appearance()
        super().__init__()
        self.setWindowIcon(QIcon(str(files("relentgui.resources") / "icon.svg")))
        self.setAcceptDrops(True)
        self._has_ended = False
        self._panes: dict[str, Pane] = {}
        self.workspace = Workspace(self)
        self.document = self.workspace.document
        self.opener = Opener(self.workspace, self)
        self.projects = Projects(self.workspace, self)
        self.presentation = Presentation(self)
        self._build()
        build_menus(self)
        self.opener.project_chosen.connect(self.projects.open)
        self.opener.asked_for.connect(note_recent)
        self.workspace.banner_message.connect(self.banner.tell)
        self.workspace.status_message.connect(lambda text: self.statusBar().showMessage(text, 6000))
        self.tabs.currentChanged.connect(lambda index: self.document.navigate(pane=list(PANES)[index]))
        self.document.changed.connect(self._show_pane)
        self.resize(1366, 820)
        self._show_pane()
        QTimer.singleShot(0, self, self.recovery.offer)

    def _build(self) -> None:
        self.datasets = DatasetList(self.workspace, self.opener)
        self.banner = Banner()
        self.recovery = RecoveryBar(self.workspace, self.projects)
        self.activity = Activity(self.workspace.jobs)
        self.settings = SettingsBar(self.workspace)
        self.tabs = named(QTabWidget(), "Panes")
        self.tabs.tabBar().setAccessibleName("Panes")
        self._holders = {name: _Holder() for name in PANES}
        for name, title in PANES.items():
            self.tabs.addTab(scrolling(panel(self._holders[name]), f"{title} pane"), title)
        self.tabs.setCornerWidget(self.settings)
        self.splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.splitter.addWidget(self.datasets)
        self.splitter.addWidget(panel(column(self.recovery, self.banner, self.tabs)))
        self.splitter.setStretchFactor(1, 1)
        self.setCentralWidget(self.splitter)
        self.statusBar().addPermanentWidget(self.activity)
        for part in (self.menuBar(), self.statusBar(), self.tabs.tabBar(), self.settings, self.banner, self.recovery):
            part.setProperty("chrome", True)

    @property
    def panes(self) -> list[Pane]:
        """Those that have been built."""
        return list(self._panes.values())

    @property
    def shown_pane(self) -> Pane:
        return self.pane(list(PANES)[self.tabs.currentIndex()])

    def pane(self, name: str) -> Pane:
        """A pane is imported and built when it is first needed, which keeps start-up short."""
        if name not in self._panes:
            module = importlib.import_module(f"relentgui.gui.panes.{name}.pane")
            self._panes[name] = module.PANE(self.workspace, self.opener)
            self._holders[name].addWidget(self._panes[name])
            self._panes[name].show()
            self.presentation.arrange()
        return self._panes[name]

    def warm_up(self) -> None:
        """Import the plots and the analyses while the first screen is being read, and not when a file is dropped."""
        self.pane("test")
        importlib.import_module("relentgui.analyses.catalogue")

    def show_beside(self, panel: QWidget) -> None:
        """Put a panel at the right, where it stays during a presentation. Hiding the panel closes it."""
        self.presentation.show_beside(panel)

    def step_panel(self, direction: int) -> None:
        pane = self.shown_pane
        panels = [self.datasets, self.recovery, self.banner, self.tabs.tabBar(), self.settings, *pane.side_panels, pane]
        focus.step(self, direction, [*panels, self.activity, *filter(None, [self.presentation.beside])])

    def shut_down(self, *, keep_work: bool = False) -> None:
        """Stop all work. With `keep_work`, what is unsaved is offered at the next start."""
        if not self._has_ended:
            self._has_ended = True
            self.workspace.jobs.shut_down()
            self.projects.autosave.shut_down(keep=keep_work)
            if QApplication.platformName() == "offscreen":
                # Its clipboard outlives Python, and freeing a copied table then would crash the exit.
                QApplication.clipboard().clear()

    def _show_pane(self) -> None:
        name = self.document.project.view.get("pane", "")
        name = name if name in PANES else "data"
        self.pane(name)
        self.tabs.setCurrentIndex(list(PANES).index(name))
        self.presentation.arrange_soon()

    def focusNextPrevChild(self, next: bool) -> bool:
        return focus.step(self, 1 if next else -1)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.receive(event.mimeData())
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self._has_ended or self.projects.is_settled:
            self.shut_down()
            event.accept()
        else:
            self.projects.confirm(self._close_anyway)

    def _close_anyway(self) -> None:
        self.shut_down()
        self.close()


@guard_overrides
class _Holder(QVBoxLayout):
    """A pane scrolls only below its least size, so no zoom can push the window off the screen."""

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)

    def hasHeightForWidth(self) -> bool:
        return False
