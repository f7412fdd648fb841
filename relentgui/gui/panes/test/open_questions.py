"""The questions that a file of cases leaves open, asked above its results, since a survey opens there."""

from collections.abc import Sequence

from relentgui.files.pins import every_analysis
from relentgui.gui.panes.data.cases.questions import QuestionList
from relentgui.gui.state.document import Document
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.cases import Cases
from relentgui.model.data.steps import Step
from relentgui.model.project.case_changes import with_edited_cases


class OpenQuestions(QuestionList):
    """The Data pane's questions about the dataset on show. It is hidden when there are none."""

    def __init__(self, document: Document) -> None:
        super().__init__(self._answer)
        self._document = document
        self._cases: Cases | None = None
        self.hide()

    def refresh(self) -> None:
        """Ask about the dataset that is now selected."""
        dataset = self._document.project.dataset
        if not isinstance(dataset, Cases):
            self._cases = None
            self.hide()
        elif dataset is not self._cases:
            self._cases = dataset
            self.show_cases(dataset)

    def _answer(self, title: str, steps: Sequence[Step]) -> bool:
        assert self._cases is not None
        project = self._document.project
        cases = apply_steps(self._cases, steps)
        self._document.edit(title, with_edited_cases(project, project.selected, cases, every_analysis().values()))
        return True
