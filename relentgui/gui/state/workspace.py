"""What every part of a window shares."""

from PySide6.QtCore import QObject, Signal

from relentgui.gui.state.document import Document
from relentgui.gui.state.jobs import Jobs
from relentgui.gui.state.result_cache import ResultCache


class Workspace(QObject):
    """The document, jobs and results of one window, and the two ways to tell the user something."""

    banner_message = Signal(str)
    """Emit it to show a message above the panes, until the user dismisses it."""
    banner_withdrawn = Signal(str)
    """Emit it with a message of the banner that no longer holds."""
    status_message = Signal(str)
    """Emit it for a passing word in the status bar."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(self)
        self.jobs = Jobs(self)
        self.results = ResultCache(self.jobs)
        self.jobs.refused.connect(self.banner_message)
