"""The bar that offers to reopen as cases a survey that the first release collapsed into a table."""

from functools import partial

from PySide6.QtWidgets import QFrame

from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, label, row
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.project.project import Project

_JOB = "look for cases"


class SurveyBar(QFrame):
    """Looks at the file behind the selected table, if a project of format 1 brought one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._dataset: Dataset | None = None
        self._cases: Cases | None = None
        self._declined: set[str] = set()
        self.setProperty("role", "warning")
        self.text = label()
        self.reopen = button("Reopen as cases", self._reopen, "Every pin keeps its result.")
        self.keep = button("Keep only the table", self._decline)
        layout = row(self.text, self.reopen, self.keep)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        self._document.replaced.connect(self._declined.clear)
        self._document.changed.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        project = self._document.project
        table = project.dataset
        if table is self._dataset:
            return
        self._dataset = table
        self._cases = None
        self.hide()
        self._workspace.jobs.drop(_JOB)
        if isinstance(table, Table) and project.selected not in self._declined and _may_be_collapsed(table, project):
            # The readers and the analyses are slow to import, and few projects get this far.
            from relentgui.files.collapsed_surveys import cases_behind

            self._workspace.jobs.submit(
                _JOB, lambda task: cases_behind(table, task.progress), self._offer, lane="files"
            )

    def _offer(self, cases: Cases | None) -> None:
        self._cases = cases
        if cases is not None:
            self.text.setText(
                f"An earlier release counted this table from a file of {cases.summary}. "
                "Unless you reopen it as cases, the next save keeps only the table."
            )
            self.show()

    def _decline(self) -> None:
        self._declined.add(self._document.project.selected)
        self.hide()

    def _reopen(self) -> None:
        from relentgui.files.collapsed_surveys import reopened_as_cases

        project = self._document.project
        cases = self._cases
        assert cases is not None
        self._workspace.jobs.submit(
            "reopen as cases",
            lambda task: reopened_as_cases(project, project.selected, cases, task.progress),
            partial(self._put_in_place, project),
            title=f"Reopening {cases.name}",
        )

    def _put_in_place(self, before: Project, after: Project) -> None:
        if not self._document.project.has_the_work_of(before):
            self._workspace.banner_message.emit("The project was edited while the cases were being read. Try again.")
            return
        self._document.edit("Reopen as cases", after)
        if before.selected in after.datasets:
            message = "The table is kept beside the cases, since it was edited or has pins that would differ on them."
            self._workspace.banner_message.emit(message)


def _may_be_collapsed(table: Table, project: Project) -> bool:
    """Whether the first release read it from a file that is still at hand, and that is not yet open as cases."""
    source = table.source
    if source is None or not source.is_from_format_1 or not source.has_content:
        return False
    open_as_cases = [each.source for each in project.datasets.values() if isinstance(each, Cases)]
    return not any(other and other.files == source.files for other in open_as_cases)
