"""The Test pane: the analyses that fit the dataset, the options of one, and its result."""

from PySide6.QtWidgets import QListWidgetItem, QPushButton, QSplitter, QStackedLayout, QStackedWidget

from relentgui.files.examples import examples
from relentgui.gui.forms.form import Form
from relentgui.gui.forms.selection_form import SelectionForm
from relentgui.gui.panes import Pane
from relentgui.gui.panes.test.analysis_list import (
    bare_items,
    chosen,
    fitting,
    is_selected_to_fit,
    list_items,
    runs_unasked,
)
from relentgui.gui.panes.test.open_questions import OpenQuestions
from relentgui.gui.panes.welcome import Welcome
from relentgui.gui.results.links import Trail
from relentgui.gui.results.result_view import ResultView
from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.selections import resolve_soon
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import KEY, SideList, column, label, literal, named, panel, scrolling
from relentgui.model.request import Request


class TestPane(Pane):
    """The options of an analysis beside its result. The list of analyses takes their place while one is chosen."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__(workspace)
        self.analyses = SideList("Analyses")
        self.about = label(role="muted")
        self.selection = SelectionForm(self.document)
        self.form = Form(self.document)
        self.result = ResultView(workspace)
        self.trail = Trail(self.document)
        self.result.prepend(self.trail)
        self.questions = OpenQuestions(self.document)
        self.result.ask(self.questions)
        self.chooser = named(QPushButton(), "Choose an analysis", "List the analyses that fit the data.")
        self.chooser.setCheckable(True)
        self.chooser.setObjectName("chooser")
        self._side_pages = QStackedWidget()
        options = column(self.about, self.selection, self.form, None, margin=4)
        self._side_pages.addWidget(scrolling(panel(options), "Options"))
        self._side_pages.addWidget(self.analyses)
        side = panel(column(self.chooser, self._side_pages, margin=6))
        self.side_panels.append(side)
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.addWidget(side)
        split.addWidget(self.result)
        split.setStretchFactor(1, 1)
        split.setSizes([280, 860])
        featured = (example for example in examples().values() if example.featured)
        text = "Open some data, and the analysis that suits it runs by itself."
        self._pages = QStackedLayout(self)
        self._pages.addWidget(Welcome(opener, "Test a model", text, featured))
        self._pages.addWidget(split)
        self._pages.setCurrentWidget(split)
        self.chooser.toggled.connect(self._show_list)
        self.analyses.currentItemChanged.connect(self._choose)
        self.analyses.itemClicked.connect(self._close_list)
        self.analyses.itemActivated.connect(self._close_list)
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
        is_listing = self.chooser.isChecked()
        in_view = fitting(project) if is_listing else []
        background = [project.request(each) for each in in_view if runs_unasked(each, project)]
        # The forms come first, as they take longer to build once the workers compete for the processor.
        self._show_forms(request, project.subject(analysis))
        resolve_soon(self.workspace.jobs, request, self.refresh_if_shown)
        results.want("test", [request], background)
        self.analyses.show_items(list_items(self.workspace) if is_listing else bare_items(project), analysis.id)
        self.chooser.setText("◂  Back to the options" if is_listing else f"▾  {literal(analysis.title)}")
        self.about.setText(analysis.summary)
        self.questions.refresh()
        self.trail.show_request(request)
        self.result.show_request(request)

    def _show_forms(self, request: Request, key: str) -> None:
        analysis = request.analysis
        result = self.workspace.results.get(request)
        refusal = result.refusal if result else None
        fits = analysis.runs_alone or not analysis.unmet_requirement(request.available.dataset)
        self.selection.show_request(request, key, refusal)
        self.form.setVisible(fits or is_selected_to_fit(request))
        self.form.show_request(request, key, refusal)

    def shown_request(self) -> Request | None:
        analysis = chosen(self.document.project)
        return self.document.project.request(analysis) if analysis else None

    def stop_work(self) -> None:
        self.workspace.results.want("test")

    def _show_list(self, is_listing: bool) -> None:
        self._side_pages.setCurrentIndex(int(is_listing))
        self.refresh()
        if is_listing:
            self.analyses.setFocus()
        else:
            self.chooser.setFocus()

    def _close_list(self) -> None:
        self.chooser.setChecked(False)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.document.navigate(**{f"analysis:{self.document.project.selected}": item.data(KEY)})


PANE = TestPane
