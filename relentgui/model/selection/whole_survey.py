"""The selection of every usable variable of a survey, as categories, with one of them as the outcome if wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from relentgui.errors import Refusal
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.variables import Kind, Variable
from relentgui.model.options import IntegerOption, Stored
from relentgui.model.selection.bands import MOST_BANDS, banded, has_measurements, is_measurement
from relentgui.model.selection.base import Selected, free_variables
from relentgui.model.selection.candidates import category_count, has_few_categories
from relentgui.model.selection.variable_options import VariableOption, VariablesOption
from relentgui.model.selection.weighted import Weighted, narrowed_cases

MOST_VARIABLES = 1_000
MOST_CATEGORIES = 200


@dataclass(frozen=True, eq=False, kw_only=True)
class Survey(Cases):
    """The cases in use. `subjects` are the variables to relate, and the others give the weights.

    Those that are named in `banded` were measurements, and are now in up to `bands` bands.
    `unusable` has the titles of the file's variables that cannot be taken as categories.
    """

    subjects: tuple[Variable, ...]
    outcome: str
    bands: int
    banded: tuple[str, ...]
    unusable: tuple[str, ...]


def _can_be_related(variable: Variable) -> bool:
    return variable.kind is Kind.NUMBER or category_count(variable) <= MOST_CATEGORIES


def _is_usable(variable: Variable) -> bool:
    """Whether it is taken unasked: categories or a number, and not the same in every case."""
    is_of_a_kind = variable.kind.is_categorical or variable.kind is Kind.NUMBER
    return is_of_a_kind and category_count(variable) > 1 and _can_be_related(variable)


class WholeSurvey(Weighted, prefix=""):
    """The variables of a survey, with its measurements in bands. Missing values are left to the analysis."""

    needs = "two variables of categories or numbers"

    outcome = VariableOption(
        "Outcome", _can_be_related, help="A variable by which to rank the others, and choose among them.", optional=True
    )
    variables = VariablesOption("Variables", _can_be_related, help="The variables to relate.")
    bands = IntegerOption[int](
        "Bands of a number",
        5,
        2,
        MOST_BANDS,
        help="A number with more than 12 values is cut into this many bands of equal size.",
        applies=has_measurements,
    )

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        return list(filter(_is_usable, unused))[:MOST_VARIABLES] if name == "variables" else ()

    @classmethod
    def explicit(cls, stored: Mapping[str, Stored], dataset: Dataset | None) -> dict[str, Stored]:
        """The outcome stays among the default variables. The rows of one individual start as a cluster."""
        defaults = {name: value for name, value in stored.items() if name != "outcome"}
        if not isinstance(dataset, Cases):
            return super().explicit(defaults, dataset)
        defaults.setdefault("clusters", dataset.roles.clusters or dataset.roles.individual)
        return super().explicit(defaults, dataset) | {"outcome": stored.get("outcome", "")}

    @classmethod
    def lacks(cls, cases: Cases) -> str | None:
        return cls.needs if len(cls.explicit({}, cases)["variables"]) < 2 else None

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        usable = list(filter(_is_usable, free_variables(cases)))
        plain_count = sum(map(has_few_categories, usable))
        is_series = bool(cases.roles.time) and 2 * plain_count <= len(usable)
        return len(usable) > 2 and plain_count > 1 and not is_series and not cases.roles.individual

    def variables_chosen(self) -> tuple[Variable, ...]:
        """The outcome is one of them, ticked or not. A variable that weights the cases is not."""
        weights = [variable for _, variable in self.roles_chosen()]
        ticked = [variable for variable in self.variables if variable not in weights]
        return tuple(dict.fromkeys([*ticked, self.outcome] if self.outcome else ticked))

    def of_cases(self, cases: Cases) -> Selected:
        chosen = self.variables_chosen()
        self._check(chosen)
        kept = self.meets_filter(cases)
        complete = self.has_weights(cases)
        counts = self.count_weighted(kept, complete)
        narrowed = narrowed_cases(self, cases, kept & complete)
        frequency = narrowed.roles.frequency
        frequencies = narrowed.variable(frequency).as_numbers() if frequency else None
        survey = Survey(
            name=cases.name,
            origin=cases.origin,
            provenance=cases.provenance,
            variables=narrowed.variables,
            roles=narrowed.roles,
            subjects=tuple(banded(narrowed.variable(each.name), self.bands, frequencies) for each in chosen),
            outcome=self.outcome.name if self.outcome else "",
            bands=self.bands,
            banded=tuple(each.name for each in chosen if is_measurement(each)),
            unusable=tuple(each.title for each in free_variables(cases) if each not in chosen and not _is_usable(each)),
        )
        return self.selected(survey, cases, counts)

    def _check(self, chosen: Sequence[Variable]) -> None:
        if not 2 <= len(chosen) <= MOST_VARIABLES:
            raise Refusal(f"Choose from 2 to {MOST_VARIABLES:,} variables.", "variables")
        for variable in chosen:
            if not _can_be_related(variable):
                raise Refusal(
                    f"“{variable.title}” has {category_count(variable):,} different values, and the most that can be "
                    f"related is {MOST_CATEGORIES}. Merge some, or leave it out.",
                    "outcome" if variable is self.outcome else "variables",
                )
