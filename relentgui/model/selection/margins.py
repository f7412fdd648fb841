"""The selection of the variables whose margins are raked. Its table remembers the cases, to give them a weight."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Table
from relentgui.model.data.variables import Variable
from relentgui.model.selection.base import Selected
from relentgui.model.selection.candidates import best_as_categories, can_be_categories
from relentgui.model.selection.tables import Tabulated
from relentgui.model.selection.variable_options import VariableOption


@dataclass(frozen=True, eq=False, kw_only=True)
class TableOfCases(Table):
    """A table of all the cases, with the names of the variables that are its axes and its weights."""

    cases: weakref.ref[Cases]
    """Weak, because a selection is cached for as long as its cases live."""
    variable_names: tuple[str, ...]
    frequency: str
    survey_weight: str


class Margins(Tabulated, prefix=""):
    """One to four variables."""

    needs = "a variable of categories"

    first = VariableOption("Rows", can_be_categories, help="A variable whose totals are known.")
    second = VariableOption("Columns", can_be_categories, help="Another such variable.", optional=True)
    third = VariableOption("Third variable", can_be_categories, help="Another such variable.", optional=True)
    fourth = VariableOption("Fourth variable", can_be_categories, help="Another such variable.", optional=True)

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        return best_as_categories(unused)[:1] if name == "first" else ()

    def of_cases(self, cases: Cases) -> Selected:
        selected = super().of_cases(cases)
        if self.where:
            return selected
        table = TableOfCases(
            **{member.name: getattr(selected.dataset, member.name) for member in fields(Table)},
            cases=weakref.ref(cases),
            variable_names=tuple(variable.name for variable in selected.variables),
            frequency=self.frequency.name if self.frequency else "",
            survey_weight=self.survey_weight.name if self.survey_weight else "",
        )
        return replace(selected, dataset=table)
