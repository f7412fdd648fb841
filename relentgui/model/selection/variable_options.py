"""Options that pick variables of a file of cases. They are stored by name."""

import csv
import difflib
import io
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from relentgui.errors import Refusal
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.variables import Variable
from relentgui.model.options.base import AvailableData, Option, Stored, T, single_text

NONE = "none"
"""Typed in place of a name, to choose no variable."""

_MOST_NAMED = 12


def are_cases(available: AvailableData) -> bool:
    """Whether the dataset in hand is a file of cases."""
    return isinstance(available.dataset, Cases)


def has_variables(available: AvailableData) -> bool:
    """Whether the dataset in hand is a file of cases, or a corpus with its metadata."""
    return isinstance(available.dataset, Cases | Corpus)


def cases_in(available: AvailableData) -> Cases:
    """The cases in hand, or the metadata of the corpus in hand, for an option that applies only to those."""
    if isinstance(available.dataset, Corpus):
        return available.dataset.metadata
    assert isinstance(available.dataset, Cases)
    return available.dataset


def find_variable(cases: Cases, text: str) -> Variable | None:
    """The variable with this name, or else the only one with this name or label in any letter case."""
    if text in cases.by_name:
        return cases.by_name[text]
    wanted = text.strip().casefold()
    named = [variable for variable in cases.variables if variable.name.casefold() == wanted]
    labelled = [variable for variable in cases.variables if variable.title.casefold() == wanted]
    matches = named or labelled
    return matches[0] if len(matches) == 1 else None


def require_variable(cases: Cases, text: str) -> Variable:
    """The variable that `text` names, or a refusal that says what there is."""
    variable = find_variable(cases, text)
    if variable is None:
        raise Refusal(f"{cases.name} has no variable called “{text}”. {alternatives(text, list(cases.by_name))}")
    return variable


def alternatives(text: str, names: Sequence[str]) -> str:
    """A sentence that gives the nearest of the names, or else the first few."""
    if nearest := difflib.get_close_matches(text, names[:2000], n=1):
        return f"The nearest is “{nearest[0]}”."
    listed = ", ".join(names[:_MOST_NAMED])
    return f"It has: {listed} and others." if len(names) > _MOST_NAMED else f"It has: {listed}."


def split_items(text: str) -> list[str]:
    """Items that commas part. An item that holds a comma is in double quotes."""
    try:
        return [item.strip() for item in next(csv.reader([text], skipinitialspace=True), [])]
    except csv.Error:
        return [text]


def join_items(items: Sequence[str]) -> str:
    """The text that `split_items` reads back."""
    line = io.StringIO()
    csv.writer(line).writerow(items)
    return line.getvalue().removesuffix("\r\n")


@dataclass(eq=False)
class PicksVariables(Option[T]):
    """An option whose choices are the variables that it `accepts`. Its default comes from its selection."""

    accepts: Callable[[Variable], bool]
    _: KW_ONLY
    applies: Callable[[AvailableData], bool] = field(default_factory=lambda: are_cases)

    def offered(self, cases: Cases) -> list[Variable]:
        """The variables that a picker lists."""
        return [variable for variable in cases.variables if self.accepts(variable)]

    def chosen(self, stored: "Stored | None", cases: Cases) -> tuple[Variable, ...]:
        """The variables that are stored, or a refusal that names one that is not there."""
        raise NotImplementedError

    def stored_as(self, variables: Sequence[Variable]) -> Stored:
        """What is stored for these variables."""
        raise NotImplementedError


@dataclass(eq=False)
class VariableOption(PicksVariables[Variable | None]):
    """One variable. An `optional` one may be none, which is stored as ""."""

    _: KW_ONLY
    optional: bool = False

    def chosen(self, stored: "Stored | None", cases: Cases) -> tuple[Variable, ...]:
        text = single_text(stored or "")
        if not text or (self.optional and text.casefold() == NONE and text not in cases.by_name):
            return ()
        return (require_variable(cases, str(stored)),)

    def stored_as(self, variables: Sequence[Variable]) -> Stored:
        return variables[0].name if variables else ""

    def read(self, stored: "Stored | None", available: AvailableData) -> Variable | None:
        if not self.applies(available):
            return None
        chosen = self.chosen(stored, cases_in(available))
        if not chosen and not self.optional:
            raise Refusal("Choose a variable.")
        return chosen[0] if chosen else None

    def describe(self) -> str:
        return f"{self.help} A variable’s name, or {NONE}." if self.optional else self.help


@dataclass(eq=False)
class RoleOption(VariableOption):
    """A variable that serves the analysis without being its subject. It starts on the role of the same name."""

    _: KW_ONLY
    optional: bool = True


@dataclass(eq=False)
class VariablesOption(PicksVariables[tuple[Variable, ...]]):
    """At least `least` variables, comma-separated on the command line. They come as given, or `in_file_order`."""

    _: KW_ONLY
    least: int = 1
    in_file_order: bool = False

    def chosen(self, stored: "Stored | None", cases: Cases) -> tuple[Variable, ...]:
        if isinstance(stored, str):
            names = [stored] if find_variable(cases, stored) else split_items(stored)
        else:
            names = [str(name) for name in stored or ()]
        chosen = dict.fromkeys(require_variable(cases, name) for name in names if name)
        if self.in_file_order:
            return tuple(variable for variable in cases.variables if variable in chosen)
        return tuple(chosen)

    def stored_as(self, variables: Sequence[Variable]) -> Stored:
        return [variable.name for variable in variables]

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[Variable, ...]:
        if not self.applies(available):
            return ()
        chosen = self.chosen(stored, cases_in(available))
        if len(chosen) < self.least:
            raise Refusal("Choose a variable." if self.least == 1 else f"Choose at least {self.least} variables.")
        return chosen

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [join_items([variable.name for variable in self.read(stored, available)])]

    def describe(self) -> str:
        return f"{self.help} Separate their names with commas."
