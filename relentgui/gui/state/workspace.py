"""What every part of a window shares."""

from PySide6.QtCore import QObject, Signal

from relentgui.gui.state.document import Document
from relentgui.gui.state.jobs import Jobs
from relentgui.gui.state.result_cache import Results


class Workspace(QObject):
    """Emit `told` to show a message above the panes, and `noted` for a passing word in the status bar."""

    told = Signal(str)
    noted = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(self)
        self.jobs = Jobs(self)
        self.results = Results(self.jobs)
        self.jobs.refused.connect(self.told)
