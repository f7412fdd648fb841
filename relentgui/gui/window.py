"""The main window: the dataset list beside four panes."""

import importlib

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QTabWidget

from relentgui.gui.dataset_list import DatasetList
from relentgui.gui.menus import build_menus
from relentgui.gui.opener import Opener
from relentgui.gui.panes import PANES, Pane
from relentgui.gui.settings_bar import SettingsBar
from relentgui.gui.status import Activity, Banner
from relentgui.gui.theme import appearance
from relentgui.gui.widgets import column, named, panel
from relentgui.gui.workspace import Workspace


class Window(QMainWindow):
    def __init__(self) -> None:
        appearance()
        super().__init__()
        self.setWindowTitle("relentgui")
        self.setAcceptDrops(True)
        self.workspace = Workspace(self)
        self.document = self.workspace.document
        self.opener = Opener(self.workspace, self)
        self.datasets = DatasetList(self.workspace, self.opener)
        self.banner = Banner()
        self.activity = Activity(self.workspace.jobs)
        self.settings = SettingsBar(self.workspace)
        self._panes: dict[str, Pane] = {}
        self.tabs = named(QTabWidget(), "Panes")
        self._holders = {name: column() for name in PANES}
        for name, title in PANES.items():
            self.tabs.addTab(panel(self._holders[name]), title)
        self.tabs.setCornerWidget(self.settings)
        self.splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.splitter.addWidget(self.datasets)
        self.splitter.addWidget(panel(column(self.banner, self.tabs)))
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([205, 1100])
        self.setCentralWidget(self.splitter)
        self.statusBar().addPermanentWidget(self.activity)
        build_menus(self)
        self.workspace.told.connect(self.banner.tell)
        self.workspace.noted.connect(lambda text: self.statusBar().showMessage(text, 6000))
        self.tabs.currentChanged.connect(lambda index: self.document.navigate(pane=list(PANES)[index]))
        self.document.changed.connect(self._show_pane)
        self._show_pane()
        self.resize(1366, 820)

    def pane(self, name: str) -> Pane:
        """A pane is imported and built when it is first needed, which keeps start-up short."""
        if name not in self._panes:
            module = importlib.import_module(f"relentgui.gui.panes.{name}")
            self._panes[name] = module.PANE(self.workspace, self.opener)
            self._holders[name].addWidget(self._panes[name])
            self._panes[name].show()
        return self._panes[name]

    def _show_pane(self) -> None:
        name = self.document.project.view.get("pane", "")
        name = name if name in PANES else "data"
        self.pane(name)
        self.tabs.setCurrentIndex(list(PANES).index(name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.receive(event.mimeData())
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.jobs.shut_down()
        super().closeEvent(event)
