"""What the dialogs that make a variable share: its name, and its categories as they would be."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QLineEdit, QTableView, QWidget

from relentgui.errors import Refusal
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes.data.cases.value_list import ValueList
from relentgui.gui.widgets import column, label, named, row
from relentgui.gui.widgets.theme import appearance
from relentgui.model.data.case_edits import apply_step, redefine
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import free_name
from relentgui.model.data.derivations import Derivation
from relentgui.model.data.steps import Derive
from relentgui.model.data.variables import Variable


@guard_overrides
class RecipeDialog(QDialog):
    """A recipe's controls beside a live preview. `made` gives a title for Undo, and the cases with the variable.

    With an `existing` variable, the dialog changes its recipe and makes no new one.
    """

    made = Signal(str, object)

    def __init__(self, parent: QWidget, title: str, cases: Cases, existing: Variable | None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.cases = cases
        self.existing = existing
        self._outcome: Cases | None = None
        self.name = named(QLineEdit(existing.name if existing else ""), "Name of the new variable")
        self.name.setEnabled(existing is None)
        self.preview = ValueList()
        self.preview.setAccessibleName("The new categories")
        self.preview.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.preview.setDragDropMode(QTableView.DragDropMode.NoDragDrop)
        self._missing = label(role="muted")
        self.error = label(role="error")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.make = buttons.addButton("Change" if existing else "Make variable", QDialogButtonBox.ButtonRole.AcceptRole)
        self.make.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._buttons = buttons
        self.name.textEdited.connect(self.update_preview)

    def lay_out(self, controls: QLayout) -> None:
        """Put the recipe's controls at the left of the preview, and show the first preview."""
        form = QFormLayout()
        form.addRow("Name", self.name)
        outcome = column(form, label("Categories and their cases", "heading"), self.preview, self._missing)
        sides = row(controls, outcome)
        sides.setSpacing(14)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.setLayout(column(sides, self.error, self._buttons, margin=14))
        QWidget.setTabOrder(self.name, self.preview)
        self.resize(appearance().scaled(720), appearance().scaled(420))
        self.update_preview()

    def derivation(self) -> Derivation:
        """The recipe that the controls state, or a refusal that says what is wrong with them."""
        raise NotImplementedError

    def proposed_name(self) -> str:
        """The name of the variable, unless the user types one."""
        raise NotImplementedError

    def update_preview(self) -> None:
        """Make the variable as the controls now stand, and show its categories or what is wrong."""
        self.name.setPlaceholderText(free_name(self.proposed_name(), self.cases.by_name))
        name = self._chosen_name()
        carry_out = redefine if self.existing else apply_step
        try:
            self._outcome = carry_out(self.cases, Derive(name, self.derivation()))
        except Refusal as refusal:
            self._outcome = None
            self.error.setText(str(refusal))
        else:
            variable = self._outcome.variable(name)
            self.error.clear()
            self.preview.show_variable(variable)
            self._missing.setText(f"Missing: {variable.missing_count:,}")
        self.preview.setEnabled(self._outcome is not None)
        self.make.setEnabled(self._outcome is not None)

    def _chosen_name(self) -> str:
        return self.name.text().strip() or self.name.placeholderText()

    def accept(self) -> None:
        if self._outcome:
            name = self._chosen_name()
            super().accept()
            self.made.emit(f"Change {name}" if self.existing else f"Make {name}", self._outcome)
