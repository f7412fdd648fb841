"""Following the links of a result, and the button that leads back."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QToolButton

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.gui.state.document import Document
from relentgui.gui.widgets import key_name, literal, tip
from relentgui.model.analysis import Analysis
from relentgui.model.project.following_links import following, showing
from relentgui.model.project.project import Project
from relentgui.model.report.links import Link
from relentgui.model.request import Request


@dataclass(frozen=True)
class _Step:
    dataset: str
    source: Request
    target: Analysis


class Trail(QToolButton):
    """The links that led to the result on show, as a button that goes back along the last of them."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._steps: list[_Step] = []
        self._shown: Request | None = None
        self.setObjectName("fold")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._go_back)
        document.replaced.connect(self._steps.clear)
        self.hide()

    def show_request(self, request: Request) -> None:
        """Say which result is on show. The trail ends when the user leaves it for another analysis or dataset."""
        self._shown = request
        here = (self._document.project.selected, request.analysis)
        if self._steps and (self._steps[-1].dataset, self._steps[-1].target) != here:
            self._steps.clear()
        self.setVisible(bool(self._steps))
        if self._steps:
            self.setText(literal(f"← Back to “{self._steps[-1].source.analysis.title}”"))
            # Setting a button's text takes its shortcut away.
            self.setShortcut(QKeySequence(QKeySequence.StandardKey.Back))
            self.setToolTip(tip(key_name(self.shortcut())))

    def follow(self, link: Link) -> None:
        """Show the result that a link leads to."""
        if self._shown is None:
            return
        project = self._document.project
        target = CATALOGUE[link.analysis]
        if not link.is_in_place:
            self._steps.append(_Step(project.selected, self._shown, target))
        self._move(link.title, following(project, self._shown, link, target))

    def _go_back(self) -> None:
        step = self._steps.pop()
        project = self._document.project
        analysis = step.source.analysis
        if analysis is step.target:
            project = project.setting(analysis, project.subject(analysis), step.source.stored)
        self._move("Go back", showing(project, analysis))

    def _move(self, title: str, project: Project) -> None:
        if project.has_the_work_of(self._document.project):
            self._document.show(project)
        else:
            self._document.edit(title, project)


def trail_of(widget: QObject | None) -> Trail | None:
    """The trail of the pane that a widget is in. Where there is none, as in the Report pane, links lead nowhere."""
    while widget is not None:
        if isinstance(trail := getattr(widget, "trail", None), Trail):
            return trail
        widget = widget.parent()
    return None
