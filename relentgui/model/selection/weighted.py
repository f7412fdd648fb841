"""Selections that take frequencies and a survey's design, and the one that hands over the cases themselves."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.variables import Variable
from relentgui.model.selection.base import CaseCounts, Selected, Selection
from relentgui.model.selection.candidates import can_be_numbers, is_anything
from relentgui.model.selection.variable_options import RoleOption, VariablesOption


class Weighted(Selection, prefix=""):
    """A selection whose cases may have frequencies, survey weights, strata and clusters."""

    frequency = RoleOption("Frequency", can_be_numbers, help="How many cases each row stands for.", minor=True)
    survey_weight = RoleOption(
        "Survey weight",
        can_be_numbers,
        help="How much each case counts in estimates. The sample size is still the number of cases.",
        minor=True,
    )
    strata = RoleOption("Strata", is_anything, help="The groups within which a survey drew its sample.", minor=True)
    clusters = RoleOption(
        "Clusters", is_anything, help="The groups that were sampled whole, such as schools or households.", minor=True
    )

    def amounts(self, name: str) -> Floats | None:
        """The frequencies or the survey weights, by the name of their option, with NaN where one is missing."""
        variable: Variable | None = vars(self)[name]
        if variable is None:
            return None
        try:
            amounts = variable.as_numbers()
        except Refusal as refusal:
            raise Refusal(str(refusal), name) from None
        if (amounts < 0).any():
            raise Refusal(f"“{variable.title}” has a negative value, and so cannot weight the cases.", name)
        return amounts

    def has_weights(self, cases: Cases) -> Bools:
        """For each case, whether it has a value of every role in use."""
        present = np.ones(cases.case_count, dtype=bool)
        for _, variable in self.roles_chosen():
            present &= variable.is_present()
        return present

    def count_weighted(self, kept: Bools, complete: Bools) -> CaseCounts:
        """The account of the cases. A row whose frequency is missing is counted as one case left out."""
        frequencies = self.amounts("frequency")
        weights = self.amounts("survey_weight")
        is_weightless = np.zeros(len(kept), dtype=bool) if weights is None else weights == 0

        def count(rows: Bools) -> float:
            return int(rows.sum()) if frequencies is None else float(np.nan_to_num(frequencies[rows], nan=1.0).sum())

        return CaseCounts(
            used=count(kept & complete & ~is_weightless),
            filtered_out=count(~kept),
            missing=count(kept & ~complete),
            zero_weight=count(kept & complete & is_weightless),
        )


class WholeCases(Weighted, prefix=""):
    """The cases themselves: the chosen variables and those of the weights, in the rows that meet the filter.

    The weights are the `roles` of the result. Missing values of the chosen variables are left to the analysis.
    """

    needs = "a variable"

    variables = VariablesOption("Variables", is_anything, help="The variables to use.")

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        return unused if name == "variables" else ()

    def of_cases(self, cases: Cases) -> Selected:
        kept = self.meets_filter(cases)
        complete = self.has_weights(cases)
        return self.selected(narrowed_cases(self, cases, kept & complete), cases, self.count_weighted(kept, complete))


def narrowed_cases(selection: Weighted, cases: Cases, used: Bools) -> Cases:
    """The chosen variables and those of the weights, in the rows that are `used`. The weights are its roles."""
    variables = tuple(dict.fromkeys((*selection.variables_chosen(), *(each for _, each in selection.roles_chosen()))))
    if not used.all():
        variables = tuple(replace(variable, codes=variable.codes[used]) for variable in variables)
    roles = Roles(
        frequency=_name_of(selection.frequency),
        survey_weight=_name_of(selection.survey_weight),
        strata=_name_of(selection.strata),
        clusters=_name_of(selection.clusters),
    )
    return Cases(name=cases.name, origin=cases.origin, provenance=cases.provenance, variables=variables, roles=roles)


def _name_of(variable: Variable | None) -> str:
    return "" if variable is None else variable.name
