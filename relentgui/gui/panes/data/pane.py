"""The Data pane: what the selected dataset holds, how it was read, and the means to shape it."""

from PySide6.QtWidgets import QStackedLayout

from relentgui.files.examples import examples
from relentgui.gui.panes import Pane
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.model.request import Request

_PITCH = (
    "Open a table, a text or a series. See it in the simplex, test models against it, "
    "and generate text at any temperature."
)


class DataPane(Pane):
    """The welcome page, or else the view of the selected dataset."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self._opener = opener
        featured = (example for example in examples().values() if example.featured)
        self.welcome = Welcome(opener, "Statistics through relative entropy", _PITCH, featured)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.welcome)
        workspace.results.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        if self.document.project.dataset is None:
            self._pages.setCurrentIndex(0)
            self.stop_work()
            return
        if self._pages.count() == 1:
            # The first screen needs none of this, and start-up should not pay for it.
            from relentgui.gui.panes.data.dataset_view import DatasetView

            self.view = DatasetView(self.workspace, self._opener)
            self._pages.addWidget(self.view)
            self.side_panels.append(self.view.side)
        self._pages.setCurrentIndex(1)
        self.view.refresh()

    def shown_request(self) -> Request | None:
        project = self.document.project
        if project.dataset is None:
            return None
        from relentgui.analyses.common import describe

        return project.request(describe.ANALYSIS)

    def stop_work(self) -> None:
        self.workspace.results.want("data")


PANE = DataPane
