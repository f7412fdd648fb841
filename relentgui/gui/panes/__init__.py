"""The panes: views of one document. Each name in `PANES` is a module here that defines `PANE`."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.state.workspace import Workspace
from relentgui.model.analysis import Request

PANES = {"data": "Data", "explore": "Explore", "test": "Test", "generate": "Generate", "report": "Report"}


@guard_overrides
class Pane(QWidget):
    """A pane keeps no state of its own: `refresh` makes it show the project. A hidden pane does no work."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.document = workspace, workspace.document
        self.side_panels: list[QWidget] = []
        """Lists and forms that a presentation hides."""
        self.document.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def shown_request(self) -> Request | None:
        """The request that reproduces what is on show, for pinning and export."""
        return None

    def stop_work(self) -> None:
        """Stop the work that only this pane wanted."""

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop_work()
