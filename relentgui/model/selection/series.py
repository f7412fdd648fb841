"""Selections that take numeric variables as a series."""

from collections.abc import Sequence

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Series
from relentgui.model.data.variables import Kind, Variable
from relentgui.model.selection.base import Selected, Selection, count_cases, distinct_titles, free_variables
from relentgui.model.selection.candidates import best_as_numbers, can_be_numbers, can_order_rows, has_few_categories
from relentgui.model.selection.variable_options import RoleOption, VariableOption, VariablesOption

_MOST_COLUMNS_UNASKED = 12


class InTime(Selection, prefix=""):
    """A selection whose rows are put in order of a time, or else stay in the order of the file."""

    time = RoleOption("Time", can_order_rows, help="What orders the rows. With none, they keep the file’s order.")

    def times(self) -> Floats | None:
        """The time of each case, with NaN where it is missing. Ordered categories count as steps."""
        time = self.time
        if time is None:
            return None
        if time.kind is Kind.ORDERED and time.times is None and not can_be_numbers(time):
            steps = time.categories().codes
            return np.where(steps < 0, np.nan, steps + 1.0)
        try:
            return time.as_times()
        except Refusal as refusal:
            raise Refusal(str(refusal), "time") from None


class Numeric(InTime, prefix=""):
    """A selection that makes a series, with one column for each chosen variable."""

    def keeps_gaps(self) -> bool:
        """Whether a row with a missing value stays, as a gap."""
        return False

    def of_cases(self, cases: Cases) -> Selected:
        variables = self.variables_chosen()
        try:
            values = np.column_stack([variable.as_numbers() for variable in variables])
        except Refusal as refusal:
            raise Refusal(str(refusal), self.pickers()[0].name) from None
        kept = self.meets_filter(cases)
        times = self.times()
        is_placed = np.ones(cases.case_count, dtype=bool) if times is None else ~np.isnan(times)
        complete = is_placed & ~np.isnan(values).any(axis=1)
        rows = np.flatnonzero(kept & (is_placed if self.keeps_gaps() else complete))
        if times is not None:
            rows = rows[np.argsort(times[rows], kind="stable")]
        series = Series(
            name=cases.name,
            origin=cases.origin,
            provenance=cases.provenance,
            columns=distinct_titles(variables),
            values=values[rows],
            times=None if times is None else times[rows],
            time_unit=self.time.time_unit if self.time else "step",
        )
        return self.selected(series, cases, count_cases(kept, complete))


def _measurements(variables: Sequence[Variable]) -> list[Variable]:
    """The numbers that do not look like codes."""
    return [variable for variable in best_as_numbers(variables) if not has_few_categories(variable)]


class OneSeries(Numeric, prefix=""):
    """One numeric variable in order of time. A missing value is a gap."""

    needs = "a numeric variable"

    column = VariableOption("Variable", can_be_numbers, help="The numeric variable to use.")

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        return (_measurements(unused) or best_as_numbers(unused))[:1] if name == "column" else ()

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        is_one_record = not cases.roles.individual
        return is_one_record and bool(cases.roles.time or len(cases.variables) == 1)

    def keeps_gaps(self) -> bool:
        return True


class SeveralNumbers(Numeric, prefix=""):
    """Numeric variables, in the cases that have all of them."""

    needs = "numeric variables"

    columns = VariablesOption("Variables", can_be_numbers, help="The numeric variables to use.", in_file_order=True)

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        measurements = _measurements(unused)
        numbers = measurements if len(measurements) > 1 else best_as_numbers(unused)
        return numbers[:_MOST_COLUMNS_UNASKED] if name == "columns" else ()

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        return not cases.roles.time and len(_measurements(free_variables(cases))) > 1
