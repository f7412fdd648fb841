"""Editors that choose variables of a file of cases."""

from collections.abc import Iterable, Sequence

from relentgui.errors import Refusal
from relentgui.gui.forms.editor import Editor
from relentgui.gui.forms.pickers import SearchBox, TickBox
from relentgui.gui.widgets import row
from relentgui.model.data.cases import Cases
from relentgui.model.data.variables import Variable
from relentgui.model.options import AvailableData, Stored
from relentgui.model.options.base import as_sequence
from relentgui.model.selection import VariableOption, VariablesOption
from relentgui.model.selection.variable_options import cases_in


def variable_choices(cases: Cases, offered: Iterable[Variable], chosen: Sequence[str]) -> dict[str, str]:
    """The text of each variable by name. Those that are chosen are always listed, even if they are gone."""
    names = {*chosen, *(variable.name for variable in offered)}
    gone = {name: f"{name} (gone)" for name in chosen if name and name not in cases.by_name}
    return gone | {variable.name: _text(variable) for variable in cases.variables if variable.name in names}


def _text(variable: Variable) -> str:
    return variable.name if variable.title == variable.name else f"{variable.name}: {variable.label}"


def _chosen_names(option: VariableOption | VariablesOption, stored: "Stored | None", cases: Cases) -> list[str]:
    try:
        return [variable.name for variable in option.chosen(stored, cases)]
    except Refusal:
        return [str(name) for name in as_sequence(stored or ())]


class VariableEditor(Editor[VariableOption]):
    """A searchable drop-down list of variables."""

    def build(self) -> None:
        self.box = SearchBox()
        self.adopt(self.box)
        self.setLayout(row(self.box))
        self.box.picked.connect(self.edited)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        cases = cases_in(available)
        chosen = _chosen_names(self.option, stored, cases)
        choices = variable_choices(cases, self.option.offered(cases), chosen)
        if self.option.optional:
            choices = {"": "None", **choices}
        self.box.offer(choices, chosen[0] if chosen else "")


class VariablesEditor(Editor[VariablesOption]):
    """A searchable list in which variables are ticked."""

    beside_label = False

    def build(self) -> None:
        self.ticks = TickBox(self.option.label)
        self.adopt(self.ticks.list)
        self.adopt(self.ticks.search)
        self.setLayout(row(self.ticks))
        self.ticks.ticked.connect(self.edited)

    def show_value(self, stored: "Stored | None", available: AvailableData) -> None:
        cases = cases_in(available)
        chosen = _chosen_names(self.option, stored, cases)
        self.ticks.offer(variable_choices(cases, self.option.offered(cases), chosen), chosen)
