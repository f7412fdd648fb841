"""The result of a request as it stands: final, on its way, refused or cancelled."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from relentgui.gui.overrides import guard_overrides
from relentgui.gui.results.answer_view import AnswerView
from relentgui.gui.results.parts import is_dragging
from relentgui.gui.results.report_view import ReportView
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, column, label, panel, row, scrolling
from relentgui.model.data.cases import Cases
from relentgui.model.data.open_questions import asking_notices
from relentgui.model.report.blocks import Block
from relentgui.model.request import Request

_MARGIN = 16


@guard_overrides
class ResultView(QWidget):
    """The result of a request, under the notices of its data.

    While new options are computed the old result stays, dimmed. One for other data or another analysis goes.
    """

    def __init__(self, workspace: Workspace, blocks: Callable[[Sequence[Block]], Sequence[Block]] | None = None):
        """With `blocks` it shows only those that the function picks, one under another, and no notices."""
        super().__init__()
        self._workspace = workspace
        self._pick = blocks
        self._asks = False
        self._subject: tuple[object, ...] | None = None
        self.request: Request | None = None
        self.is_current = False
        self.message = label(role="figure", selectable=True)
        self.again = button("Run again", self._retry)
        self.notices = label(role="warning", selectable=True)
        self.report = ReportView(workspace) if blocks else AnswerView(workspace)
        self._dimming = QGraphicsOpacityEffect(self.report, opacity=0.45)
        self._dimming.setEnabled(False)
        self.report.setGraphicsEffect(self._dimming)
        # A result that comes within a few frames replaces the old one with no flicker. A drag is given longer.
        self._delay = QTimer(self, singleShot=True)
        self._delay.timeout.connect(self._dim)
        self._layout = column(self.notices, self.message, row(self.again, None), self.report, None, margin=_MARGIN)
        if isinstance(self.report, AnswerView):
            self._layout.setStretchFactor(self.report, 1000)
        self.scroller = scrolling(panel(self._layout, "paper"), "Result")
        self.setLayout(column(self.scroller))

    def prepend(self, widget: QWidget) -> None:
        """Put something above the report, at the left."""
        self._layout.insertWidget(0, widget, alignment=Qt.AlignmentFlag.AlignLeft)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if isinstance(self.report, AnswerView):
            self.report.set_room(self.size() - QSize(2 * _MARGIN, 2 * _MARGIN))

    def ask(self, questions: QWidget) -> None:
        """Put questions about the data above the report. They stand for the notices that ask the same."""
        self._asks = True
        self._layout.insertWidget(0, questions)

    def append(self, widget: QWidget) -> None:
        """Put something below the report, to scroll with it."""
        self._layout.insertWidget(self._layout.count() - 1, widget)

    def show_request(self, request: Request, entry: object = None) -> None:
        """`entry` tells apart results of one analysis that are not each other's successors, such as two pins."""
        project = self._workspace.document.project
        dataset = request.available.dataset
        result = self._workspace.results.get(request)
        self.request = request
        self.is_current = result is not None
        subject = (request.analysis, project.selected, entry)
        if self._subject != subject:
            self._subject = subject
            self.report.hide()
            if isinstance(self.report, AnswerView):
                self.report.set_subject(subject)
            self.scroller.verticalScrollBar().setValue(0)
        asked = asking_notices(dataset) if self._asks and isinstance(dataset, Cases) else set()
        notices = [notice for notice in dataset.notices if notice not in asked] if dataset and not self._pick else []
        self.notices.setText(_summary_of(notices))
        self.notices.setVisible(bool(self.notices.text()))
        self.again.setVisible(bool(result and result.cancelled))
        if result is None:
            self.message.setText("Working…" if self.report.isHidden() else "")
            if not self._delay.isActive():
                self._delay.start(600 if is_dragging() else 150)
        else:
            self._delay.stop()
            self._dimming.setEnabled(False)
            self.message.setText("Cancelled." if result.cancelled else str(result.refusal or ""))
            if result.report:
                blocks = result.report.blocks
                self.report.show_blocks(self._pick(blocks) if self._pick else blocks, project.unit)
            self.report.setVisible(result.report is not None)
        self.message.setVisible(bool(self.message.text()))

    def _dim(self) -> None:
        self._dimming.setEnabled(True)

    def _retry(self) -> None:
        if self.request:
            self._workspace.results.retry(self.request)


def _summary_of(notices: Sequence[str]) -> str:
    if len(notices) <= 2:
        return "\n".join(notices)
    return f"Reading the file left {len(notices)} notices on what was set aside. They are in the Data pane."
