"""The Test pane: the analyses that fit the dataset, the options of one, and its result."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QSplitter, QStackedLayout

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.files.examples import examples
from relentgui.gui.forms.form import Form
from relentgui.gui.panes import Pane
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import KEY, SideItem, SideList, column, label, panel, scrolling
from relentgui.model.analysis import Analysis, HomePane, Request
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import render
from relentgui.model.project.project import Project
from relentgui.model.report.palette import Ink

_MOST_CELLS_UNASKED = 20_000


def listed(project: Project) -> list[Analysis]:
    """Those that fit the dataset, the most apt first. Then those that need no data, and those that need other data."""
    dataset = project.dataset

    def place(analysis: Analysis) -> tuple[int, int]:
        return (
            (1 if analysis.runs_alone else 2, 0)
            if analysis.unmet_requirement(dataset)
            else (0, -analysis.relevance(dataset))
        )

    relevant = [
        a
        for a in CATALOGUE.values()
        if a.pane is HomePane.TEST and (a.runs_alone or isinstance(dataset, a.takes or ()))
    ]
    return sorted(relevant, key=place)


def runs_unasked(analysis: Analysis, project: Project) -> bool:
    """Whether its verdict is worked out for the list. On a large table only the analysis on show is."""
    dataset = project.dataset
    if isinstance(dataset, Table) and dataset.values.size > _MOST_CELLS_UNASKED:
        return False
    return analysis.quick and not analysis.unmet_requirement(dataset) and analysis.relevance(dataset) >= 0


def chosen(project: Project) -> Analysis | None:
    """The analysis on show. Each dataset remembers its own, and starts on the first that fits."""
    analyses = listed(project)
    wanted = project.view.get(f"analysis:{project.selected}")
    return next((analysis for analysis in analyses if analysis.id == wanted), analyses[0] if analyses else None)


class TestPane(Pane):
    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.analyses = SideList("Analyses")
        self.about = label(role="muted")
        self.form = Form(self.document)
        self.result = ResultView(workspace)
        side = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        side.addWidget(panel(column(self.analyses, margin=6)))
        side.addWidget(scrolling(panel(column(self.about, self.form, None, margin=10)), "Options"))
        self.side_panels.append(side)
        side.setSizes([290, 370])
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.addWidget(side)
        split.addWidget(self.result)
        split.setStretchFactor(1, 1)
        split.setSizes([280, 860])
        featured = (example for example in examples().values() if example.featured)
        text = "Open some data, and the tests that fit it run by themselves."
        self._pages = QStackedLayout(self)
        self._pages.addWidget(Welcome(opener, "Test a model", text, featured))
        self._pages.addWidget(split)
        self.analyses.currentItemChanged.connect(self._choose)
        workspace.results.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        project, results = self.document.project, self.workspace.results
        if opening := project.view.get("analysis"):
            # An example names its analysis before its dataset has an identifier.
            self.document.navigate(**{f"analysis:{project.selected}": opening, "analysis": ""})
            return
        analysis = chosen(project)
        self._pages.setCurrentIndex(int(analysis is not None))
        if analysis is None:
            self.stop_work()
            return
        request, analyses = project.request(analysis), listed(project)
        results.want("test", [request], [project.request(a) for a in analyses if runs_unasked(a, project)])
        self.analyses.show_items([SideItem(a.id, a.title, *self._brief(a)) for a in analyses], analysis.id)
        self.about.setText(analysis.summary)
        result = results.get(request)
        self.form.setVisible(analysis.runs_alone or not analysis.unmet_requirement(project.dataset))
        self.form.show_options(analysis.options, project.subject(analysis), result.refusal if result else None)
        self.result.show_request(request)

    def shown_request(self) -> Request | None:
        analysis = chosen(self.document.project)
        return self.document.project.request(analysis) if analysis else None

    def stop_work(self) -> None:
        self.workspace.results.want("test")

    def _brief(self, analysis: Analysis) -> tuple[str, Ink]:
        project = self.document.project
        if not analysis.runs_alone and (lack := analysis.unmet_requirement(project.dataset)):
            return f"Needs {lack}", Ink.MUTED
        request = project.request(analysis)
        result = self.workspace.results.get(request)
        if result is None and analysis.unmet_requirement(project.dataset) and project.dataset:
            return "Works without data", Ink.MUTED
        if result is None:
            return "Working…" if request.key in self.workspace.jobs.active else analysis.summary, Ink.MUTED
        if result.report is None:
            return "Cancelled" if result.cancelled else str(result.refusal), Ink.MUTED
        return render(result.report.verdict.brief, project.unit), result.report.verdict.ink

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.document.navigate(**{f"analysis:{self.document.project.selected}": item.data(KEY)})


PANE = TestPane
