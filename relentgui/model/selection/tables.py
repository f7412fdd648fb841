"""Selections that count cases into a table, with one axis for each chosen variable."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data.cases import Cases
from relentgui.model.data.category_order import is_scale
from relentgui.model.data.datasets import MOST_AXES, MOST_TABLE_CELLS, Axis
from relentgui.model.data.tabulation import tabulate
from relentgui.model.data.variables import Kind, Variable
from relentgui.model.options import IntegerOption
from relentgui.model.selection.bands import MOST_BANDS, banded, has_measurements
from relentgui.model.selection.base import Selected, distinct_titles, free_variables
from relentgui.model.selection.candidates import (
    best_as_categories,
    can_be_categories,
    category_count,
    category_keys,
    has_few_categories,
)
from relentgui.model.selection.filters import levels_kept
from relentgui.model.selection.variable_options import VariableOption, VariablesOption
from relentgui.model.selection.weighted import Weighted

_MOST_VARIABLES_UNASKED = 6
_MOST_CELLS_UNASKED = 20_000
_MOST_SPINS_UNASKED = 10


class Tabulated(Weighted, prefix=""):
    """A selection that makes a table. A subclass gains an axis by declaring one more `VariableOption`."""

    names_categories = True

    def of_cases(self, cases: Cases) -> Selected:
        variables = self.variables_counted(cases)
        if len(variables) > MOST_AXES or math.prod(map(category_count, variables)) > MOST_TABLE_CELLS:
            raise Refusal(
                f"A table can have {MOST_AXES} variables and {MOST_TABLE_CELLS:,} cells. Choose fewer, or bin them.",
                self.pickers()[0].name,
            )
        kept = self.meets_filter(cases)
        complete = self.has_weights(cases)
        cells = np.zeros(cases.case_count, dtype=np.int64)
        axes = []
        for variable, title in zip(variables, distinct_titles(variables), strict=True):
            labels, places = self._categories(variable)
            cells = cells * len(labels) + places
            complete &= variable.is_present()
            axes.append(Axis(title, labels))
        table = tabulate(
            cases.name,
            tuple(axes),
            np.where(kept & complete, cells, -1),
            frequencies=self.amounts("frequency"),
            survey_weights=self.amounts("survey_weight"),
            strata=_group_codes(self.strata),
            clusters=_group_codes(self.clusters),
        )
        table = replace(table, origin=cases.origin, provenance=cases.provenance)
        return self.selected(table, cases, self.count_weighted(kept, complete))

    def variables_counted(self, cases: Cases) -> tuple[Variable, ...]:
        """The variable of each axis."""
        return self.variables_chosen()

    def _categories(self, variable: Variable) -> tuple[tuple[str, ...], Ints]:
        """The labels of an axis, and each case's place on it. A category that the filter rules out is not on it."""
        categories = variable.categories()
        if not categories.labels:
            raise Refusal(f"Every value of “{variable.title}” is missing.")
        conditions = [condition for condition in self.where if condition.variable is variable]
        kept = levels_kept(variable, conditions)[list(variable.ordered_levels)]
        labels = tuple(label for label, is_kept in zip(categories.labels, kept, strict=True) if is_kept)
        return labels, (np.cumsum(kept) - 1)[categories.codes]


def _group_codes(variable: Variable | None) -> Ints | None:
    if variable is None:
        return None
    return np.where(variable.is_present(), variable.codes.astype(np.int64), -1)


def _are_rows_independent(cases: Cases) -> bool:
    """The rows of one individual's record depend on each other, and tests of tables assume that no rows do."""
    return not cases.roles.individual


def _plain_category_count(cases: Cases) -> int:
    return sum(map(has_few_categories, free_variables(cases)))


def _in_file_order(variables: Sequence[Variable], cases: Cases) -> list[Variable]:
    return [variable for variable in cases.variables if variable in variables]


class OneVariable(Tabulated, prefix=""):
    """The counts of one variable."""

    needs = "a variable of categories"

    variable = VariableOption("Variable", can_be_categories, help="The variable whose categories are counted.")

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        return best_as_categories(unused)[:1] if name == "variable" else ()

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        return _are_rows_independent(cases) and _plain_category_count(cases) > 0


class OneOrTwoVariables(OneVariable, prefix=""):
    """One variable, which may be crossed with a second. It starts crossed where the file has just two."""

    second = VariableOption(
        "Crossed with", can_be_categories, help="A second variable, to make a two-way table.", optional=True
    )

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        if name != "second":
            return super().proposed(name, unused, cases)
        pair = best_as_categories(free_variables(cases))
        left = best_as_categories(unused)
        return left if len(pair) == 2 and len(left) == 1 and cls.are_a_pair(*pair) else ()

    @classmethod
    def are_a_pair(cls, first: Variable, second: Variable) -> bool:
        """Whether the only two variables of categories in a file are crossed unasked."""
        return True


class OneOrSquare(OneOrTwoVariables, prefix=""):
    """One variable, or two that have the same categories."""

    @classmethod
    def are_a_pair(cls, first: Variable, second: Variable) -> bool:
        return category_keys(first) == category_keys(second)


class TwoVariables(Tabulated, prefix=""):
    """The table of one variable against another."""

    needs = "two variables of categories"

    first = VariableOption("Rows", can_be_categories, help="The variable whose categories are the rows.")
    second = VariableOption("Columns", can_be_categories, help="The variable whose categories are the columns.")

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        best = best_as_categories(unused)
        if name == "first":
            return _in_file_order(best[:2], cases)[:1]
        return best[:1] if name == "second" else ()

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        return _are_rows_independent(cases) and _plain_category_count(cases) > 1


class TwoVariablesGiven(TwoVariables, prefix=""):
    """One variable against another, within the levels of a third if one is chosen."""

    given = VariableOption(
        "Given",
        can_be_categories,
        help="A third variable, within each level of which the two are crossed.",
        optional=True,
    )
    bands = IntegerOption[int | None](
        "Bands of a number",
        None,
        2,
        MOST_BANDS,
        help="A number with more than 12 values is cut into this many bands of equal size.",
        blank="none",
        applies=has_measurements,
    )

    def variables_counted(self, cases: Cases) -> tuple[Variable, ...]:
        variables = self.variables_chosen()
        if self.bands is None:
            return variables
        used = self.meets_filter(cases) & self.has_weights(cases)
        frequencies = self.amounts("frequency")
        row_counts = np.where(used, 1.0 if frequencies is None else frequencies, 0.0)
        return tuple(banded(variable, self.bands, row_counts) for variable in variables)


def _is_ordered(variable: Variable) -> bool:
    """Whether it is of the ordered kind, or has a few categories whose labels show their order."""
    if variable.kind is Kind.ORDERED:
        return category_count(variable) > 1
    return has_few_categories(variable) and is_scale(list(variable.category_labels().values()))


class OrderedPair(TwoVariables, prefix=""):
    """Two variables, which start on ordered ones if the file has them."""

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        ordered = [variable for variable in best_as_categories(unused) if _is_ordered(variable)]
        return super().proposed(name, ordered or unused, cases)

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        return _are_rows_independent(cases) and sum(map(_is_ordered, free_variables(cases))) > 1


class SeveralVariables(Tabulated, prefix=""):
    """The table of two or more variables. It starts on all of a small file's, and on three of a larger one's."""

    needs = "two or more variables of categories"

    variables = VariablesOption("Variables", can_be_categories, help="The variables of the table.", least=2)

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        if name != "variables":
            return ()
        best = best_as_categories(unused)
        plain = [variable for variable in best if has_few_categories(variable)]
        if len(plain) < 2:
            return _in_file_order(best[:2], cases)
        cell_count = math.prod(map(category_count, plain))
        is_small = len(plain) <= _MOST_VARIABLES_UNASKED and cell_count <= _MOST_CELLS_UNASKED
        return _in_file_order(plain if is_small else plain[:3], cases)

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        return _are_rows_independent(cases) and _plain_category_count(cases) > 1


def _is_binary(variable: Variable) -> bool:
    return can_be_categories(variable) and category_count(variable) == 2


class BinaryVariables(Tabulated, prefix=""):
    """The table of two or more variables with two categories each."""

    needs = "two or more variables with two categories each"

    variables = VariablesOption(
        "Variables", _is_binary, help="The binary variables to use.", least=2, in_file_order=True
    )

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        binary = [variable for variable in best_as_categories(unused) if _is_binary(variable)]
        return _in_file_order(binary, cases)[:_MOST_SPINS_UNASKED] if name == "variables" else ()
