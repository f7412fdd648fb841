"""A file with one row a case, kept whole."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec

from relentgui.errors import Refusal
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.steps import Step
from relentgui.model.data.variables import Variable


class Roles(msgspec.Struct, frozen=True):
    """The variables, by name, that every analysis starts with in these roles. "" stands for none."""

    frequency: str = ""
    """How many cases each row stands for."""
    survey_weight: str = ""
    strata: str = ""
    clusters: str = ""
    time: str = ""
    """What orders the rows of a series or a sequence."""
    individual: str = ""
    """Whose record each row of a sequence belongs to."""

    def without(self, name: str) -> "Roles":
        """The roles, less those of one variable."""
        played = msgspec.structs.asdict(self)
        return Roles(**{role: variable for role, variable in played.items() if variable != name})


@dataclass(frozen=True, eq=False, kw_only=True)
class Cases(Dataset):
    """Every column of a sheet with one row a case. An analysis looks at it through a selection."""

    kind = "cases"
    noun = "a file of cases"

    variables: tuple[Variable, ...]
    roles: Roles = field(default_factory=Roles)
    steps: tuple[Step, ...] = ()
    """What has been done to the cases since they were read."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len({len(variable.codes) for variable in self.variables}) != 1:
            raise ValueError("Cases need one or more variables, all of one length.")
        if len(self.by_name) < len(self.variables):
            raise ValueError("Two variables have one name.")

    @cached_property
    def by_name(self) -> dict[str, Variable]:
        """The variables by name, in the order of the columns."""
        return {variable.name: variable for variable in self.variables}

    @property
    def case_count(self) -> int:
        """The number of rows."""
        return len(self.variables[0].codes)

    def variable(self, name: str) -> Variable:
        """The variable of this name, or a refusal that says that it is gone."""
        if name not in self.by_name:
            raise Refusal(f"{self.name} has no variable called “{name}”.")
        return self.by_name[name]

    def with_variable(self, variable: Variable) -> "Cases":
        """The cases with this variable in place of the one of its name, or else as the last."""
        variables = self.by_name | {variable.name: variable}
        return replace(self, variables=tuple(variables.values()))

    @property
    def summary(self) -> str:
        cases = "1 case" if self.case_count == 1 else f"{self.case_count:,} cases"
        variables = "1 variable" if len(self.variables) == 1 else f"{len(self.variables):,} variables"
        return f"{cases}, {variables}"
