"""The panes: views of one document. Each name in `PANES` is a package here, whose `pane` module defines `PANE`."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.state.workspace import Workspace
from relentgui.model.request import Request

PANES = {"data": "Data", "explore": "Explore", "test": "Test", "generate": "Generate", "report": "Report"}
"""The title of each pane, by the name that project files store, in the order of the tabs."""


@guard_overrides
class Pane(QWidget):
    """One tab of the window. It keeps no state of its own, and does no work while it is hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.document = workspace.document
        self.side_panels: list[QWidget] = []
        """Lists and forms that a presentation hides."""
        self.document.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        """Show the project as it is now."""
        raise NotImplementedError

    def shown_request(self) -> Request | None:
        """The request that reproduces what is on show, for pinning and export."""
        return None

    def stop_work(self) -> None:
        """Stop the work that only this pane wanted."""

    def refresh_if_shown(self) -> None:
        """Refresh now, unless the pane is hidden and so will refresh when it is next shown."""
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop_work()
