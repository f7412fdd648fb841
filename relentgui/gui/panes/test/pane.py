"""The Test pane: the analyses that fit the dataset, the options of one, and its result."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QSplitter, QStackedLayout

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.gui.forms.form import Form
from relentgui.gui.forms.selection_form import SelectionForm
from relentgui.gui.panes import Pane
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.results.links import Trail
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.selections import MOST_CASES_AT_ONCE, can_resolve_now, resolve_soon
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import KEY, SideItem, SideList, column, label, panel, scrolling
from relentgui.model.analysis import Analysis, HomePane, Request
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Report
from relentgui.model.report.palette import Ink

_MOST_CELLS_UNASKED = 20_000


def listed(project: Project) -> list[Analysis]:
    """The analyses on offer: those that fit, by relevance, then those that need no data, then the others."""
    dataset = project.dataset

    def rank(analysis: Analysis) -> tuple[int, int]:
        if not analysis.unmet_requirement(dataset):
            return 0, -analysis.relevance_to(dataset)
        if analysis.runs_alone:
            return 1, 0
        return 2, 0

    tests = [analysis for analysis in CATALOGUE.values() if analysis.pane is HomePane.TEST]
    offered = [analysis for analysis in tests if analysis.runs_alone or analysis.takes_kind_of(dataset)]
    return sorted(offered, key=rank)


def runs_unasked(analysis: Analysis, project: Project) -> bool:
    """Whether its verdict is worked out for the list. On a large dataset only the analysis on show is."""
    dataset = project.dataset
    if isinstance(dataset, Table) and dataset.values.size > _MOST_CELLS_UNASKED:
        return False
    if isinstance(dataset, Cases) and dataset.case_count > MOST_CASES_AT_ONCE:
        return False
    return analysis.quick and not analysis.unmet_requirement(dataset) and analysis.relevance_to(dataset) >= 0


def _is_selected_to_fit(request: Request) -> bool:
    """Whether the user's own variables or filter give the analysis what its defaults do not."""
    if not (request.selects and can_resolve_now(request)):
        return False
    try:
        request.checked_dataset()
    except Refusal:
        return False
    return True


def _brief(request: Request, report: Report, unit: InformationUnit) -> str:
    """A verdict in brief. On cases it names the variables, since each analysis has its own."""
    brief = render(report.verdict.brief, unit)
    selection = request.analysis.selection
    dataset = request.available.dataset
    if selection is None or not isinstance(dataset, Cases):
        return brief
    return f"{brief} ({', '.join(selection.variable_names(request.stored, dataset))})"


def chosen(project: Project) -> Analysis | None:
    """The analysis on show. Each dataset remembers its own, and starts on the first that fits."""
    analyses = listed(project)
    wanted = project.view.get(f"analysis:{project.selected}")
    for analysis in analyses:
        if analysis.id == wanted:
            return analysis
    return analyses[0] if analyses else None


class TestPane(Pane):
    """The list of analyses and the options of the chosen one, beside its result."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.analyses = SideList("Analyses")
        self.about = label(role="muted")
        self.selection = SelectionForm(self.document)
        self.form = Form(self.document)
        self.result = ResultView(workspace)
        self.trail = Trail(self.document)
        self.result.prepend(self.trail)
        side = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        side.addWidget(panel(column(self.analyses, margin=6)))
        side.addWidget(scrolling(panel(column(self.about, self.selection, self.form, None, margin=10)), "Options"))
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
        project = self.document.project
        results = self.workspace.results
        if opening := project.view.get("analysis"):
            # An example names its analysis before its dataset has an identifier.
            self.document.navigate(**{f"analysis:{project.selected}": opening, "analysis": ""})
            return
        analysis = chosen(project)
        self._pages.setCurrentIndex(int(analysis is not None))
        if analysis is None:
            self.stop_work()
            return
        request = project.request(analysis)
        analyses = listed(project)
        background = [project.request(each) for each in analyses if runs_unasked(each, project)]
        resolve_soon(self.workspace.jobs, request, self.refresh_if_shown)
        results.want("test", [request], background)
        self.analyses.show_items([self._list_item(each) for each in analyses], analysis.id)
        self.about.setText(analysis.summary)
        self._show_forms(request, project.subject(analysis))
        self.trail.show_request(request)
        self.result.show_request(request)

    def _show_forms(self, request: Request, key: str) -> None:
        analysis = request.analysis
        result = self.workspace.results.get(request)
        refusal = result.refusal if result else None
        fits = analysis.runs_alone or not analysis.unmet_requirement(request.available.dataset)
        self.selection.show_request(request, key, refusal)
        self.form.setVisible(fits or _is_selected_to_fit(request))
        self.form.show_request(request, key, refusal)

    def shown_request(self) -> Request | None:
        analysis = chosen(self.document.project)
        return self.document.project.request(analysis) if analysis else None

    def stop_work(self) -> None:
        self.workspace.results.want("test")

    def _list_item(self, analysis: Analysis) -> SideItem:
        """An analysis's entry in the list: its verdict in brief, or the reason why it has none."""
        project = self.document.project
        item = partial(SideItem, analysis.id, analysis.title)
        requirement = analysis.unmet_requirement(project.dataset)
        request = project.request(analysis)
        if requirement and not analysis.runs_alone and not _is_selected_to_fit(request):
            return item(f"Needs {requirement}", Ink.MUTED)
        result = self.workspace.results.get(request)
        if result is None:
            if requirement and analysis.runs_alone and project.dataset:
                return item("Works without data", Ink.MUTED)
            is_running = request.key in self.workspace.jobs.active
            return item("Working…" if is_running else analysis.summary, Ink.MUTED)
        if result.report is None:
            return item("Cancelled" if result.cancelled else str(result.refusal), Ink.MUTED)
        return item(_brief(request, result.report, project.unit), result.report.verdict.ink)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.document.navigate(**{f"analysis:{self.document.project.selected}": item.data(KEY)})


PANE = TestPane
