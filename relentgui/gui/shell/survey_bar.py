"""The bar that offers to reopen as cases a survey that the first release collapsed into a table."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QFrame

from relentgui.gui.state.jobs import Task
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, label, row
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Table
from relentgui.model.project.project import Project

_JOB = "look for cases"


@dataclass(frozen=True)
class _Survey:
    """The identifier of a collapsed table, and the cases behind it."""

    key: str
    cases: Cases


class SurveyBar(QFrame):
    """Looks at the files that a project of format 1 brought, and makes its offer for one table at a time."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._candidates: dict[str, Table] = {}
        self._offered: _Survey | None = None
        self._declined: set[str] = set()
        self.setObjectName("warning")
        self.text = label()
        self.reopen = button("Reopen as cases", self._reopen, "Every pin keeps its result.")
        self.keep = button("Keep only the table", self._decline)
        layout = row(self.text, self.reopen, self.keep)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        self._document.replaced.connect(self._declined.clear)
        self._document.changed.connect(self._look)

    def _look(self) -> None:
        project = self._document.project
        candidates = {
            key: dataset
            for key, dataset in project.datasets.items()
            if isinstance(dataset, Table) and key not in self._declined and _may_be_collapsed(dataset, project)
        }
        if candidates == self._candidates:
            return
        self._candidates = candidates
        self.hide()
        self._workspace.jobs.drop(_JOB)
        if candidates:
            self._workspace.jobs.submit(_JOB, partial(_first_survey, candidates), self._offer, lane="files")

    def _offer(self, survey: _Survey | None) -> None:
        self._offered = survey
        if survey is not None:
            self.text.setText(
                f"An earlier release counted “{survey.cases.name}” from a file of {survey.cases.summary}. "
                "Unless you reopen it as cases, the next save keeps only the table."
            )
            self.show()

    def _decline(self) -> None:
        assert self._offered
        self._declined.add(self._offered.key)
        self._look()

    def _reopen(self) -> None:
        from relentgui.files.collapsed_surveys import reopened_as_cases

        project = self._document.project
        survey = self._offered
        assert survey
        self._workspace.jobs.submit(
            "reopen as cases",
            lambda task: reopened_as_cases(project, survey.key, survey.cases, task.progress),
            partial(self._put_in_place, survey.key, project),
            title=f"Reopening {survey.cases.name}",
        )

    def _put_in_place(self, key: str, before: Project, after: Project) -> None:
        if not self._document.project.has_the_work_of(before):
            self._workspace.banner_message.emit("The project was edited while the cases were being read. Try again.")
            return
        self._document.edit("Reopen as cases", after)
        if key in after.datasets:
            message = "The table is kept beside the cases, since it was edited or has pins that would differ on them."
            self._workspace.banner_message.emit(message)


def _first_survey(tables: dict[str, Table], task: Task) -> _Survey | None:
    # The analyses are slow to import, and few projects get this far.
    from relentgui.files.collapsed_surveys import cases_behind

    for key, table in tables.items():
        if cases := cases_behind(table, task.progress):
            return _Survey(key, cases)
    return None


def _may_be_collapsed(table: Table, project: Project) -> bool:
    """Whether the first release read it from a file that is still at hand, and that is not yet open as cases."""
    source = table.source
    if source is None or not source.is_from_format_1 or not source.has_content:
        return False
    open_as_cases = [each.source for each in project.datasets.values() if isinstance(each, Cases)]
    return not any(other and other.files == source.files for other in open_as_cases)
