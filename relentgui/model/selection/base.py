"""What every selection shares: a filter, defaults that can be made explicit, and an account of the cases used."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Table, free_name
from relentgui.model.data.variables import Variable
from relentgui.model.options import AvailableData, OptionSet, Stored
from relentgui.model.selection.filters import Condition, Filter, can_be_filtered, filter_words
from relentgui.model.selection.table_filter import filtered_table
from relentgui.model.selection.variable_options import PicksVariables, RoleOption

T = TypeVar("T")

_REMEMBERED: WeakKeyDictionary[Dataset, dict[object, Any]] = WeakKeyDictionary()


@dataclass(frozen=True)
class CaseCounts:
    """How many cases an analysis uses, and how many it leaves out for each reason."""

    used: float
    filtered_out: float = 0
    missing: float = 0
    zero_weight: float = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Selected:
    """The dataset that a selection makes, and the facts of how it was made."""

    dataset: Dataset
    counts: CaseCounts | None = None
    """None for a filtered table of proportions."""
    variables: tuple[Variable, ...] = ()
    conditions: tuple[Condition, ...] = ()
    roles: tuple[tuple[str, Variable], ...] = ()
    """The label of each role in use, with its variable."""
    unused_weights: tuple[str, ...] = ()
    """The titles of the file's frequency and survey weight, where the analysis cannot take them."""
    has_collapsed_repeats: bool = False
    rows_are: str = "Cases"
    counted: str = ""
    """What the symbols of a corpus were taken to be."""
    cautions: tuple[str, ...] = ()


class Selection(OptionSet, prefix=""):
    """The variables, filter and weights of one analysis.

    A subclass declares an option for each variable that it wants, proposes their defaults, and makes its dataset.
    """

    converts: ClassVar[tuple[type[Dataset], ...]] = (Cases,)
    """The kinds of dataset that it turns into the kind that its analysis takes."""
    needs: ClassVar[str] = ""
    """What a file must have for the defaults to be filled."""
    names_categories: ClassVar[bool] = False
    """Its variables decide the categories that other options speak of."""

    where = Filter(
        "Only where",
        help="Use only the cases that meet a condition: region=North,South or region!=East or age>=18.",
        applies=can_be_filtered,
    )

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        """The default of the option `name`, out of the variables that have no role and are not yet chosen."""
        return ()

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        """Whether its defaults ask a natural question of this file."""
        return True

    def of_cases(self, cases: Cases) -> Selected:
        """The dataset that the analysis gets."""
        raise NotImplementedError

    def of_corpus(self, corpus: Corpus) -> Selected:
        """The dataset that the analysis gets of a corpus, if the selection takes one."""
        raise NotImplementedError

    @classmethod
    def pickers(cls) -> list[PicksVariables[Any]]:
        """The options that choose the subject of the analysis."""
        options = [option for option in cls.declared if isinstance(option, PicksVariables)]
        return [option for option in options if not isinstance(option, RoleOption)]

    @classmethod
    def role_options(cls) -> list[RoleOption]:
        """The options that choose weights, times and the like."""
        return [option for option in cls.declared if isinstance(option, RoleOption)]

    @classmethod
    def explicit(cls, stored: Mapping[str, Stored], dataset: Dataset | None) -> dict[str, Stored]:
        """The selection's own values out of `stored`, with every default spelled out. It refuses nothing."""
        shown = cls.shown(stored, AvailableData(dataset))
        values = {option.name: stored[option.name] for option in shown if option.name in stored}
        if isinstance(dataset, Corpus):
            return {option.name: "" for option in cls.role_options() if option in shown} | values
        if not isinstance(dataset, Cases):
            return values
        roles = msgspec.structs.asdict(dataset.roles)
        for role in cls.role_options():
            values.setdefault(role.name, roles.get(role.name, ""))
        taken = set(roles.values())
        for option in [*cls.role_options(), *cls.pickers()]:
            with suppress(Refusal):
                taken.update(variable.name for variable in option.chosen(values.get(option.name), dataset))
        for option in cls.pickers():
            if option.name not in values:
                proposal = cls._proposal(option.name, frozenset(taken), dataset)
                values[option.name] = option.stored_as(proposal)
                taken.update(variable.name for variable in proposal)
        return values

    @classmethod
    def _proposal(cls, name: str, taken: frozenset[str], cases: Cases) -> Sequence[Variable]:
        def propose() -> Sequence[Variable]:
            return cls.proposed(name, [variable for variable in cases.variables if variable.name not in taken], cases)

        return remembered(cases, (cls, name, taken), propose)

    @classmethod
    def lacks(cls, cases: Cases) -> str | None:
        """What the file lacks for the defaults to be filled, or None."""
        defaults = cls.explicit({}, cases)
        try:
            for option in cls.pickers():
                option.read(defaults[option.name], AvailableData(cases))
        except Refusal:
            return cls.needs
        return None

    @classmethod
    def variable_names(cls, stored: Mapping[str, Stored], cases: Cases) -> list[str]:
        """The names of the variables that are chosen, as far as the file has them."""
        values = cls.explicit(stored, cases)
        names: list[str] = []
        for option in cls.pickers():
            with suppress(Refusal):
                names += [variable.name for variable in option.chosen(values[option.name], cases)]
        return names

    @classmethod
    def select(cls, stored: Mapping[str, Stored], dataset: Dataset) -> Selected:
        """Resolve the selection. A refusal names the option at fault."""
        if isinstance(dataset, Cases):
            return cls(cls.explicit(stored, dataset), AvailableData(dataset)).of_cases(dataset)
        if isinstance(dataset, Corpus):
            return cls(stored, AvailableData(dataset)).of_corpus(dataset)
        assert isinstance(dataset, Table)
        conditions = Selection(stored, AvailableData(dataset)).where
        table = filtered_table(dataset, conditions)
        counts = CaseCounts(table.total, dataset.total - table.total) if dataset.measure == "counts" else None
        return Selected(dataset=table, counts=counts, conditions=conditions)

    def variables_chosen(self) -> tuple[Variable, ...]:
        """The variables of all the pickers, in the order of their declaration. None may be chosen twice."""
        variables: list[Variable] = []
        for option in self.pickers():
            value = vars(self)[option.name]
            for variable in [value] if isinstance(value, Variable) else value or ():
                if variable in variables:
                    raise Refusal("Choose two different variables.", option.name)
                variables.append(variable)
        return tuple(variables)

    def roles_chosen(self) -> tuple[tuple[str, Variable], ...]:
        """The label of each role that has a variable, with that variable."""
        chosen = [(option.label, vars(self)[option.name]) for option in self.role_options()]
        return tuple((label, variable) for label, variable in chosen if variable is not None)

    def meets_filter(self, cases: Cases) -> Bools:
        """For each case, whether it meets every condition. A filter that no case meets is refused."""
        kept = np.ones(cases.case_count, dtype=bool)
        for condition in self.where:
            kept &= condition.kept_levels()[condition.variable.codes]
        if self.where and not kept.any():
            raise Refusal(f"No case is left where {filter_words(self.where)}.", "where")
        return kept

    def selected(self, dataset: Dataset, cases: Cases, counts: CaseCounts) -> Selected:
        """The dataset with the facts of how it was made. It is refused if it has no cases."""
        variables = self.variables_chosen()
        roles = self.roles_chosen()
        if not counts.used:
            titles = ", ".join(f"“{each.title}”" for each in (*variables, *(variable for _, variable in roles)))
            raise Refusal(f"No case that is selected has a value of each of these: {titles}.")
        weights = {"frequency": cases.roles.frequency, "survey_weight": cases.roles.survey_weight}
        unused = [cases.variable(name).title for role, name in weights.items() if name and role not in vars(self)]
        return Selected(
            dataset=dataset,
            counts=counts,
            variables=variables,
            conditions=self.where,
            roles=roles,
            unused_weights=tuple(unused),
        )


def remembered(dataset: Dataset, key: object, work: Callable[[], T]) -> T:
    """A small fact about a dataset, worked out once. The window asks about every analysis at each refresh."""
    known = _REMEMBERED.setdefault(dataset, {})
    if key not in known:
        known[key] = work()
    fact: T = known[key]
    return fact


def count_cases(kept: Bools, complete: Bools) -> CaseCounts:
    """The account of rows that each stand for one case: those that the filter `kept`, and those that are `complete`."""
    return CaseCounts(int((kept & complete).sum()), int((~kept).sum()), int((kept & ~complete).sum()))


def distinct_titles(variables: Sequence[Variable]) -> tuple[str, ...]:
    """The title of each variable, with its name added where two have one title."""
    titles = [variable.title for variable in variables]
    distinct: list[str] = []
    for variable in variables:
        is_shared = titles.count(variable.title) > 1
        distinct.append(free_name(f"{variable.title} ({variable.name})" if is_shared else variable.title, distinct))
    return tuple(distinct)


def free_variables(cases: Cases) -> list[Variable]:
    """The variables that have no role."""
    with_roles = msgspec.structs.astuple(cases.roles)
    return [variable for variable in cases.variables if variable.name not in with_roles]
