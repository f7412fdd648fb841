"""The roles that variables play in every analysis of a file of cases."""

from collections.abc import Callable

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from relentgui.errors import Refusal
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.widgets import column, label, named
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.case_edits import apply_steps
from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.steps import SetRole

_TITLES = {
    "frequency": "Frequency",
    "survey_weight": "Survey weight",
    "strata": "Strata",
    "clusters": "Clusters",
    "time": "Time",
    "individual": "Individual",
}
_HELP = {
    "frequency": "How many cases each row stands for.",
    "survey_weight": "Makes the sample stand for a population. It does not add to the sample's size.",
    "strata": "The groups within which the sample was drawn.",
    "clusters": "What was sampled as a whole, such as a school or a household.",
    "time": "What orders the rows of a series or a sequence.",
    "individual": "Whose record each row of a sequence belongs to.",
}


def role_titles_of(roles: Roles, name: str) -> list[str]:
    """The titles of the roles that one variable plays."""
    return [_TITLES[role] for role, variable in msgspec.structs.asdict(roles).items() if variable == name]


def roles_line(roles: Roles) -> str:
    """One line that says which variable plays each role."""
    played = [f"{_TITLES[role]}: {name}" for role, name in msgspec.structs.asdict(roles).items() if name]
    return " · ".join(played) or "No weights: each row is one case."


@guard_overrides
class RolesDialog(QDialog):
    """A variable, or none, for each role. `receive` is given the steps that make the changes."""

    def __init__(self, parent: QWidget, cases: Cases, receive: Callable[[list[SetRole]], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Roles")
        self._cases = cases
        self._receive = receive
        self.boxes: dict[str, QComboBox] = {}
        form = QFormLayout()
        for role, name in msgspec.structs.asdict(cases.roles).items():
            self.boxes[role] = self._box(role, name)
            form.addRow(_TITLES[role], self.boxes[role])
            form.addRow("", label(_HELP[role], "muted", wrap=False))
        self.error = label(role="error")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        introduction = label("Every analysis starts with these, and can choose others for itself.")
        self.setLayout(column(introduction, form, self.error, None, self.buttons, margin=14))
        self.setMinimumWidth(appearance().scaled(480))

    def _box(self, role: str, current: str) -> QComboBox:
        box = named(QComboBox(), _TITLES[role], _HELP[role])
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItem("None", "")
        for name in self._cases.by_name:
            box.addItem(name, name)
        box.setCurrentIndex(box.findData(current))
        return box

    def accept(self) -> None:
        before = msgspec.structs.asdict(self._cases.roles)
        chosen = {role: box.currentData() for role, box in self.boxes.items()}
        steps = [SetRole(name, role) for role, name in chosen.items() if name != before[role]]
        try:
            apply_steps(self._cases, steps)
        except Refusal as refusal:
            self.error.setText(str(refusal))
            return
        super().accept()
        if steps:
            self._receive(steps)
