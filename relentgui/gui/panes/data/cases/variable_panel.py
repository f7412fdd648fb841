"""One variable of a file of cases: its label, its kind and its values."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSizePolicy, QWidget

from relentgui.gui.panes.data.cases import Edit
from relentgui.gui.panes.data.cases.values_panel import MOST_MARKED_AT_ONCE, ValuesPanel
from relentgui.gui.widgets import button, column, label, named, panel, row
from relentgui.model.data.derivations import Raking, sources_of
from relentgui.model.data.steps import DropVariable, SetKind, SetLabel, SetMissing
from relentgui.model.data.variable_summaries import KIND_TITLES, unreadable_levels
from relentgui.model.data.variables import Kind, Variable

_KIND_HELP = (
    "Category and Ordered values are counted, even if they are numeric codes. Numbers and times are measured. "
    "Text and identifiers are kept, and analysed only if you choose them. The values themselves never change."
)


class VariablePanel(QWidget):
    """The side panel of the current variable.

    `recipe_requested` asks to edit how it is made, and `case_requested` to show the case with this number.
    """

    recipe_requested = Signal()
    case_requested = Signal(int)

    def __init__(self, edit: Edit) -> None:
        super().__init__()
        self._edit = edit
        self._shown: Variable | None = None
        self.heading = label(role="heading")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.drop = button("Drop", self._drop, "Remove this variable from the project. Undo brings it back.")
        title = row(self.heading, self.drop)
        title.setStretch(0, 1)
        self.label_field = named(QLineEdit(), "Label", "What results call this variable.")
        self.kind = named(QComboBox(), "Kind", _KIND_HELP)
        for kind, text in KIND_TITLES.items():
            self.kind.addItem(text, kind.value)
        form = QFormLayout()
        form.addRow("Label", self.label_field)
        form.addRow("Kind", self.kind)
        self._sources = label(role="muted")
        self.recipe = button("Change…", self.recipe_requested.emit, "Change how this variable is made.")
        made = row(self._sources, self.recipe)
        made.setStretch(0, 1)
        self._made = panel(made)
        self._misfit_text = label()
        self.find_misfit = button("Show", self._find_misfit, "Go to the first such case, to correct it.")
        self.mark_misfits = button("Count as missing", self._mark_misfits)
        self._misfits = panel(column(self._misfit_text, row(self.find_misfit, self.mark_misfits, None)), "warning")
        self.values = ValuesPanel(edit)
        layout = column(title, form, self._made, self._misfits, self.values, margin=10)
        layout.setStretch(4, 1)
        self.setLayout(layout)
        self.label_field.editingFinished.connect(self._relabel)
        self.kind.activated.connect(self._change_kind)

    @property
    def variable(self) -> Variable:
        """The variable on show."""
        assert self._shown
        return self._shown

    def show_variable(self, variable: Variable) -> None:
        """Show this variable."""
        if variable is self._shown:
            return
        self._shown = variable
        self.heading.setText(variable.name[:200])
        self.label_field.setText(variable.label)
        self.label_field.setCursorPosition(0)
        self.label_field.setPlaceholderText(variable.name)
        self._show_kind()
        self._made.setVisible(variable.derivation is not None)
        self.recipe.setVisible(not isinstance(variable.derivation, Raking))
        if variable.derivation is not None:
            self._sources.setText(f"Made from {', '.join(sources_of(variable.derivation))}.")
        self._show_misfits(variable)
        self.values.show_variable(variable)

    def _show_kind(self) -> None:
        self.kind.setCurrentIndex(self.kind.findData(self.variable.kind.value))

    def _show_misfits(self, variable: Variable) -> None:
        levels = unreadable_levels(variable)
        self._misfits.setVisible(len(levels) > 0)
        if not len(levels):
            return
        example = variable.level_label(int(levels[0]))[:40]
        noun = "time" if variable.kind is Kind.TIME else "number"
        if len(levels) == 1:
            self._misfit_text.setText(f"“{example}” is not a {noun}.")
        else:
            self._misfit_text.setText(f"{len(levels):,} values, such as “{example}”, are not {noun}s.")
        self.mark_misfits.setVisible(len(levels) <= MOST_MARKED_AT_ONCE)

    def _find_misfit(self) -> None:
        level = unreadable_levels(self.variable)[0]
        self.case_requested.emit(int((self.variable.codes == level).argmax()))

    def _mark_misfits(self) -> None:
        variable = self.variable
        keys = [variable.key(level) for level in unreadable_levels(variable).tolist()]
        self._edit("Count as missing", [SetMissing(variable.name, key, is_missing=True) for key in keys])

    def _relabel(self) -> None:
        text = self.label_field.text().strip()
        self.label_field.setCursorPosition(0)
        if self._shown and text != self._shown.label:
            self._edit(f"Label {self._shown.name}", [SetLabel(self._shown.name, text)])

    def _change_kind(self) -> None:
        kind = self.kind.currentData()
        if kind != self.variable.kind.value:
            self._edit(f"Change the kind of {self.variable.name}", [SetKind(self.variable.name, kind)])
            self._show_kind()

    def _drop(self) -> None:
        self._edit(f"Drop {self.variable.name}", [DropVariable(self.variable.name)])
