"""The option that keeps only some cases, or some categories of a table: conditions that must all hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Axis, Dataset, Table
from relentgui.model.data.variables import Kind, Variable, number_key, variable_from_keys
from relentgui.model.number_parsing import parse_number
from relentgui.model.options.base import AvailableData, Option, Stored, as_sequence
from relentgui.model.selection.candidates import can_be_categories
from relentgui.model.selection.variable_options import (
    alternatives,
    find_variable,
    join_items,
    require_variable,
    split_items,
)

SIGNS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
"""Each relation as it is stored, and as it is shown."""

COMPARISONS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}

_SPELLINGS = {"==": "=", **{text: relation for relation, sign in SIGNS.items() for text in (relation, sign)}}
_RELATION = re.compile("==|!=|<=|>=|[=≠<≤>≥]")
_MOST_VALUES_NAMED = 12


@dataclass(frozen=True, eq=False)
class Condition:
    """A variable that is one of some `values`, is none of them, or compares with one number.

    The values are keys. With none, the condition is still being made in the window, and keeps every case.
    """

    variable: Variable
    relation: str
    values: tuple[str, ...]

    @property
    def stored(self) -> list[str]:
        """The condition as a project keeps it."""
        return [self.variable.name, self.relation, *self.values]

    @property
    def argument(self) -> str:
        """The condition as the command line takes it."""
        # A blank keeps a value such as “=1” from running into the relation.
        values = join_items(self.values)
        gap = " " if values.startswith("=") else ""
        return f"{self.variable.name}{self.relation}{gap}{values}"

    @property
    def words(self) -> str:
        """The condition with its labels, as a result names it."""
        title = self.variable.title
        if self.relation in COMPARISONS:
            return f"{title} {SIGNS[self.relation]} {self.values[0]}"
        levels = [self.variable.level_of(key) for key in self.values]
        labels = [self.variable.level_label(level) for level in levels if level is not None]
        if len(labels) > _MOST_VALUES_NAMED:
            labels[_MOST_VALUES_NAMED - 1 :] = [f"any of {len(labels) - _MOST_VALUES_NAMED + 1:,} others"]
        relation = "is" if self.relation == "=" else "is not"
        return f"{title} {relation} {' or '.join(labels)}"

    def kept_levels(self) -> Bools:
        """For each level of the variable, whether it meets the condition. A missing value must be asked for."""
        variable = self.variable
        if self.relation == "=":
            return variable.levels_among(self.values)
        if self.relation == "!=":
            return ~variable.levels_among(self.values) & ~variable.missing_levels
        is_word = np.arange(variable.level_count) >= len(variable.numbers)
        if len(words := np.flatnonzero(is_word & ~variable.missing_levels)):
            word = variable.key(int(words[0]))
            raise Refusal(f"“{variable.title}” holds “{word}”, which is not a number. Use = or ≠.")
        meets = np.zeros(variable.level_count, dtype=bool)
        meets[~is_word] = COMPARISONS[self.relation](variable.numbers, parse_number(self.values[0]))
        return meets & ~variable.missing_levels


def filterable(dataset: Dataset | None) -> Cases:
    """The variables that a filter can name. Each axis of a table stands as one, with no cases."""
    if isinstance(dataset, Cases):
        return dataset
    if isinstance(dataset, Corpus):
        return dataset.metadata
    assert isinstance(dataset, Table)
    return Cases(name=dataset.name, variables=tuple(map(_axis_variable, dataset.axes)))


def _axis_variable(axis: Axis) -> Variable:
    levels = variable_from_keys(axis.name, Kind.CATEGORY, axis.labels)
    no_cases = levels.codes[:0]
    return Variable(
        name=axis.name, kind=levels.kind, numbers=levels.numbers, words=levels.words, codes=no_cases, order=axis.labels
    )


def can_be_filtered(available: AvailableData) -> bool:
    """Whether the dataset is cases, a corpus, or a table of several variables."""
    dataset = available.dataset
    return isinstance(dataset, Cases | Corpus) or (isinstance(dataset, Table) and len(dataset.axes) > 1)


class Filter(Option[tuple[Condition, ...]]):
    """Any number of conditions. Each is typed as `region=North,South`, or stored as its name, relation and keys."""

    repeats = True

    def read(self, stored: "Stored | None", available: AvailableData) -> tuple[Condition, ...]:
        if not stored:
            return ()
        cases = filterable(available.dataset)
        conditions = [read_condition(item, cases) for item in as_sequence(stored)]
        return tuple(condition for condition in conditions if condition.values)

    def arguments(self, stored: Stored, available: AvailableData) -> list[str]:
        return [condition.argument for condition in self.read(stored, available)]


def read_condition(stored: Stored, cases: Cases) -> Condition:
    """One condition, typed or stored. It is refused if its variable or one of its values is not there."""
    if isinstance(stored, str):
        return _parse(stored, cases)
    parts = [str(part) for part in stored]
    if isinstance(stored, Mapping) or len(parts) < 2 or parts[1] not in SIGNS:
        raise Refusal("A condition needs a variable, a relation and values.")
    return _checked(require_variable(cases, parts[0]), parts[1], parts[2:])


def _parse(text: str, cases: Cases) -> Condition:
    """A name or a value may itself hold a sign, so the relation is the first that follows a variable's name."""
    signs = list(_RELATION.finditer(text))
    if not signs:
        raise Refusal(f"“{text}” is not a condition. Write it as region=North, region!=North or age>=18.")
    sign = next((sign for sign in signs if find_variable(cases, text[: sign.start()])), signs[0])
    variable = require_variable(cases, text[: sign.start()])
    relation = _SPELLINGS[sign[0]]
    values = text[sign.end() :].strip()
    if not values:
        raise Refusal(f"Give a value after “{text}”.")
    is_one_value = relation in COMPARISONS or _find_key(variable, values) is not None
    return _checked(variable, relation, [values] if is_one_value else split_items(values))


def _checked(variable: Variable, relation: str, values: Sequence[str]) -> Condition:
    if relation not in COMPARISONS:
        return Condition(variable, relation, tuple(_require_key(variable, value) for value in values))
    condition = Condition(variable, relation, tuple(value.strip() for value in values[:1] if value.strip()))
    if condition.values:
        condition.kept_levels()
    return condition


def _find_key(variable: Variable, text: str) -> str | None:
    """The key that the text is, or whose label it is in any letter case, or whose number it spells."""
    if variable.level_of(text) is not None:
        return text
    if can_be_categories(variable):
        levels = range(variable.level_count)
        matches = [level for level in levels if variable.level_label(level).casefold() == text.casefold()]
        if len(matches) > 1:
            keys = " or ".join(map(variable.key, matches))
            raise Refusal(f"“{text}” names more than one value of “{variable.title}”. Give {keys}.")
        if matches:
            return variable.key(matches[0])
    try:
        key = number_key(float(text))
    except ValueError:
        return None
    return None if variable.level_of(key) is None else key


def _require_key(variable: Variable, text: str) -> str:
    key = _find_key(variable, text)
    if key is not None:
        return key
    sentence = f"“{variable.title}” has no value “{text}”."
    if not can_be_categories(variable):
        raise Refusal(sentence)
    labels = [variable.level_label(level) for level in variable.ordered_levels]
    raise Refusal(f"{sentence} {alternatives(text, labels)}")


def levels_kept(variable: Variable, conditions: Sequence[Condition]) -> Bools:
    """For each level of a variable, whether it meets all the conditions on that variable."""
    kept = np.ones(variable.level_count, dtype=bool)
    for condition in conditions:
        if condition.variable.name == variable.name:
            kept &= condition.kept_levels()
    return kept


def filter_words(conditions: Sequence[Condition]) -> str:
    """The whole filter, as a result names it."""
    return ", and ".join(condition.words for condition in conditions)
