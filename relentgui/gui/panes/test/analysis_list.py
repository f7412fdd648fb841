"""Which analyses the Test pane offers for a dataset, which is on show, and what its list says of each."""

import itertools
from functools import partial

from relentgui.analyses.catalogue import CALCULATORS, CATALOGUE, GROUPS
from relentgui.errors import Refusal
from relentgui.gui.state.selections import MOST_CASES_AT_ONCE, can_resolve_now
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import SideItem
from relentgui.model.analysis import Analysis, HomePane
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Report
from relentgui.model.report.palette import Ink
from relentgui.model.request import Request

_MOST_CELLS_UNASKED = 20_000


def fitting(project: Project) -> list[Analysis]:
    """The analyses of this pane that fit the selected dataset, in the order of the catalogue."""
    of_this_pane = [analysis for analysis in CATALOGUE.values() if analysis.pane is HomePane.TEST]
    return [analysis for analysis in of_this_pane if not analysis.unmet_requirement(project.dataset)]


def chosen(project: Project) -> Analysis | None:
    """The analysis on show. Each dataset remembers its own, and starts on the first of those that suit it best."""
    wanted = CATALOGUE.get(project.view.get(f"analysis:{project.selected}", ""))
    if wanted and wanted.pane is HomePane.TEST and (project.dataset or wanted.runs_alone):
        return wanted
    return max(fitting(project), key=lambda analysis: analysis.relevance_to(project.dataset), default=None)


def grouped(project: Project) -> dict[str, list[Analysis]]:
    """The analyses of the list under each heading: those that fit, and the one on show."""
    on_show = chosen(project)
    offered = fitting(project)
    is_calculating = on_show in CALCULATORS and on_show not in offered
    if on_show and not is_calculating:
        offered.append(on_show)
    groups = {group.question: [each for each in group.analyses if each in offered] for group in GROUPS}
    if is_calculating:
        groups["Calculators, which need no data"] = [each for each in CALCULATORS if each not in offered]
    return {heading: analyses for heading, analyses in groups.items() if analyses}


def runs_unasked(analysis: Analysis, project: Project) -> bool:
    """Whether its verdict is worked out for the list. On a large dataset only the analysis on show is."""
    dataset = project.dataset
    if isinstance(dataset, Table) and dataset.values.size > _MOST_CELLS_UNASKED:
        return False
    if isinstance(dataset, Cases) and dataset.case_count > MOST_CASES_AT_ONCE:
        return False
    return analysis.quick and analysis.relevance_to(dataset) >= 0


def is_selected_to_fit(request: Request) -> bool:
    """Whether the user's own variables or filter give the analysis what its defaults do not."""
    if not (request.selects and can_resolve_now(request)):
        return False
    try:
        request.checked_dataset()
    except Refusal:
        return False
    return True


def bare_items(project: Project) -> list[SideItem]:
    """The items of a list that is out of sight, through which keys can still step."""
    analyses = itertools.chain.from_iterable(grouped(project).values())
    return [SideItem(analysis.id, analysis.title, "", Ink.MUTED) for analysis in analyses]


def list_items(workspace: Workspace) -> list[SideItem]:
    """The items of the list, the first of each group under its heading."""
    items = []
    for heading, analyses in grouped(workspace.document.project).items():
        for analysis in analyses:
            items.append(_list_item(workspace, analysis, heading if analysis is analyses[0] else ""))
    return items


def _list_item(workspace: Workspace, analysis: Analysis, heading: str) -> SideItem:
    """An analysis's verdict in brief, or else what it is for or what it needs."""
    project = workspace.document.project
    item = partial(SideItem, analysis.id, analysis.title, heading=heading)
    requirement = analysis.unmet_requirement(project.dataset)
    request = project.request(analysis)
    if requirement and not analysis.runs_alone and not is_selected_to_fit(request):
        return item(f"Needs {requirement}", Ink.MUTED)
    result = workspace.results.get(request)
    if result is None:
        is_running = request.key in workspace.jobs.active
        return item("Working…" if is_running else analysis.summary, Ink.MUTED)
    if result.report is None:
        return item("Cancelled" if result.cancelled else str(result.refusal), Ink.MUTED)
    return item(_brief(request, result.report, project.unit), result.report.verdict.ink)


def _brief(request: Request, report: Report, unit: InformationUnit) -> str:
    """A verdict in brief. On cases it names the variables, since each analysis has its own."""
    brief = render(report.verdict.brief, unit)
    selection = request.analysis.selection
    dataset = request.available.dataset
    if selection is None or not isinstance(dataset, Cases):
        return brief
    return f"{brief} ({', '.join(selection.variable_names(request.stored, dataset))})"
