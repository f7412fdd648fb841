"""The Data pane: what the selected dataset holds."""

from PySide6.QtWidgets import QStackedLayout

from relentgui.files.examples import examples
from relentgui.gui.opener import Opener
from relentgui.gui.panes import Pane
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.workspace import Workspace

_PITCH = (
    "Open a table, a text or a series. See it in the simplex, test models against it, "
    "and generate text at any temperature."
)


class DataPane(Pane):
    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        featured = (example for example in examples().values() if example.featured)
        self.welcome = Welcome(opener, "Statistics through relative entropy", _PITCH, featured)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.welcome)
        workspace.results.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        project = self.document.project
        self._pages.setCurrentIndex(0)
        if project.dataset is None:
            return
        from relentgui.analyses import describe
        from relentgui.gui.result_view import ResultView

        if self._pages.count() == 1:
            self.result = ResultView(self.workspace)
            self._pages.addWidget(self.result)
        self._pages.setCurrentIndex(1)
        request = project.request(describe.ANALYSIS)
        self.workspace.results.want("data", [request])
        self.result.show_request(request)

    def rest(self) -> None:
        self.workspace.results.want("data")


PANE = DataPane
