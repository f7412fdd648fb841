"""The tabs that hold the panes."""

import importlib

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget, QVBoxLayout

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes import PANES, Pane
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import SideList, panel, scrolling


class PaneTabs(QTabWidget):
    """A tab for each pane. A pane is imported and built when it is first needed, which keeps start-up short."""

    pane_built = Signal()

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__()
        self._workspace = workspace
        self._opener = opener
        self._panes: dict[str, Pane] = {}
        self._layouts = {name: _PaneLayout() for name in PANES}
        self.setAccessibleName("Panes")
        self.tabBar().setAccessibleName("Panes")
        for name, title in PANES.items():
            self.addTab(scrolling(panel(self._layouts[name]), f"{title} pane"), title)
        self.currentChanged.connect(self._navigate)

    @property
    def built_panes(self) -> list[Pane]:
        """The panes that have been needed so far."""
        return list(self._panes.values())

    @property
    def shown_pane(self) -> Pane:
        """The pane of the current tab."""
        return self.pane(list(PANES)[self.currentIndex()])

    def pane(self, name: str) -> Pane:
        """The pane with this name in `PANES`."""
        if name not in self._panes:
            self._panes[name] = self.build_pane(name)
            self._layouts[name].addWidget(self._panes[name])
            self._panes[name].show()
            self.pane_built.emit()
        return self._panes[name]

    def build_pane(self, name: str) -> Pane:
        """A new pane of this name, which is in no tab."""
        pane: Pane = importlib.import_module(f"relentgui.gui.panes.{name}.pane").PANE(self._workspace, self._opener)
        return pane

    def refresh(self) -> None:
        """Show the pane that the project names, or else the Data pane."""
        name = self._workspace.document.project.view.get("pane", "")
        if name not in PANES:
            name = "data"
        self.pane(name)
        self.setCurrentIndex(list(PANES).index(name))

    def step_subject(self, direction: int) -> None:
        """Go to the next analysis or scene of the pane on show, even while a presentation hides their list."""
        pane = self.shown_pane
        if not pane.isVisible():
            # Behind the stage it has not followed the project.
            pane.refresh()
            pane.stop_work()
        if side_list := pane.findChild(SideList):
            side_list.step(direction)
        elif bar := pane.findChild(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            bar.setCurrentIndex((bar.currentIndex() + direction) % bar.count())

    def _navigate(self, index: int) -> None:
        self._workspace.document.navigate(pane=list(PANES)[index])


@guard_overrides
class _PaneLayout(QVBoxLayout):
    """A pane scrolls only below its least size, so no zoom can push the window off the screen."""

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)

    def hasHeightForWidth(self) -> bool:
        return False
