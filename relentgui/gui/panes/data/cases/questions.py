"""What a file of cases leaves open, each question with the buttons that answer it."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from relentgui.files.reading.import_result import quoted
from relentgui.gui.panes.data.cases import Edit
from relentgui.gui.panes.data.notices import notice_line
from relentgui.gui.widgets import button, column, discard
from relentgui.model.data.cases import Cases
from relentgui.model.data.open_questions import offered_weight
from relentgui.model.data.steps import SetMissing, SetRole, Step


class QuestionList(QWidget):
    """One sentinel at a time, for all the variables that hold it, and the offer of a weight."""

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self._layout = column()
        self._layout.setSpacing(3)
        self.setLayout(self._layout)
        self._lines: list[QWidget] = []
        self.buttons: dict[str, QPushButton] = {}

    def show_cases(self, cases: Cases) -> None:
        """Ask what these cases leave open."""
        for line in self._lines:
            discard(line)
        self._lines = []
        self.buttons = {}
        self._ask_about_sentinel(cases)
        self._offer_weight(cases)
        self.setVisible(bool(self._lines))

    def _ask_about_sentinel(self, cases: Cases) -> None:
        key = min((key for variable in cases.variables for key in variable.sentinels), default=None)
        if key is None:
            return
        names = [variable.name for variable in cases.variables if key in variable.sentinels]
        self._ask(
            f"{key} lies far from the other values of {quoted(names)}, and is taken for missing. Is that right?",
            "Answer about a missing code",
            {
                "It is missing": [SetMissing(name, key, is_missing=True) for name in names],
                "It is a real value": [SetMissing(name, key, is_missing=False) for name in names],
            },
        )

    def _offer_weight(self, cases: Cases) -> None:
        variable = offered_weight(cases)
        if variable is None:
            return
        self._ask(
            f"Each row counts once. Use {quoted([variable.name])} to weight them?",
            "Answer about weights",
            {
                "As a survey weight": [SetRole(variable.name, "survey_weight")],
                "As a frequency": [SetRole(variable.name, "frequency")],
                "No": [SetRole("", "survey_weight")],
            },
        )

    def _ask(self, question: str, title: str, answers: Mapping[str, Sequence[Step]]) -> None:
        buttons = {text: button(text, partial(self._edit, title, steps)) for text, steps in answers.items()}
        self.buttons |= buttons
        line = notice_line(question, buttons.values(), is_doubt=True)
        self._lines.append(line)
        self._layout.addWidget(line)
        line.show()
