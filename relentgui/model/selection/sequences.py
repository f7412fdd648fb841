"""Selections that take variables of states as sequences: down one column, or across several."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Ints
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset
from relentgui.model.data.records import without_repeats
from relentgui.model.data.texts import Text
from relentgui.model.data.variables import Variable, compact_codes
from relentgui.model.options import AvailableData, Option, Stored, Switch
from relentgui.model.selection.base import Selected, count_cases, free_variables, remembered
from relentgui.model.selection.candidates import (
    best_as_categories,
    can_be_categories,
    category_count,
    category_keys,
    has_few_categories,
    is_anything,
)
from relentgui.model.selection.documents import selected_documents, selected_text, tokens_option
from relentgui.model.selection.series import InTime
from relentgui.model.selection.variable_options import RoleOption, VariablesOption, has_variables

_BREAK = -1
_MOST_LETTERS_OF_STATES = 20
"""Bases, amino acids and coin tosses are written in no more letters than this. A language has more."""


def _has_states(available: AvailableData) -> bool:
    dataset = available.dataset
    if isinstance(dataset, Text):
        return dataset.alphabet == "states" or len(dataset.symbols) <= _MOST_LETTERS_OF_STATES
    return isinstance(dataset, Cases)


class Sequences(InTime, prefix=""):
    """States in order of time, with a record for each individual. With several variables, each row is a record.

    A missing state or time is a break, and so is a row that the filter leaves out: no transition is counted across.
    Of a corpus it takes the letters or the words, with a record for each document.
    """

    converts: ClassVar[tuple[type[Dataset], ...]] = (Cases, Corpus)
    needs = "a variable of states"

    states = VariablesOption(
        "States",
        can_be_categories,
        help="One variable, read down the rows, or several, read across each row in the order given.",
    )
    individual = RoleOption("Individual", is_anything, help="Whose state it is. Each has a sequence of its own.")
    tokens = tokens_option()
    collapse_repeats = Switch(
        "Collapse repeats", help="Count each run of one state once, as a bout.", applies=_has_states
    )

    @classmethod
    def select(cls, stored: Mapping[str, Stored], dataset: Dataset) -> Selected:
        # A copy, since what is remembered of a dataset must not keep it alive.
        selected = Selected(dataset=replace(dataset)) if isinstance(dataset, Text) else super().select(stored, dataset)
        if not cls.collapse_repeats.read(stored.get("collapse_repeats"), AvailableData(dataset)):
            return selected
        assert isinstance(selected.dataset, Text)
        return replace(selected, dataset=without_repeats(selected.dataset), has_collapsed_repeats=True)

    @classmethod
    def proposed(cls, name: str, unused: Sequence[Variable], cases: Cases) -> Sequence[Variable]:
        if name != "states":
            return ()
        if not cases.roles.time and (steps := _steps_across(unused)):
            return steps
        # The state is usually recorded after what describes its row.
        best = best_as_categories(unused[::-1])
        return (_changing(best, cases) or best)[:1]

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        roles = cases.roles
        is_in_time = bool(roles.time or roles.individual)
        return is_in_time and len(_changing(list(filter(has_few_categories, free_variables(cases))), cases)) == 1

    def of_cases(self, cases: Cases) -> Selected:
        symbols, states = _shared_states(self.states)
        kept = self.meets_filter(cases)
        is_across = len(self.states) > 1
        rows = np.arange(cases.case_count) if is_across else self._rows_in_order(cases, kept)
        walk = np.where(kept[rows, None], states[rows], _BREAK)
        is_known = (walk != _BREAK).ravel()
        begins = np.append(True, ~is_known[:-1])
        if is_across:
            begins[:: len(self.states)] = True
        else:
            for variable in filter(None, self.record_variables()):
                levels = variable.codes[rows]
                begins[1:] |= levels[1:] != levels[:-1]
            begins[1:] |= np.isin(rows[:-1], self._rows_before_lost_times())
        first_rows = rows[np.flatnonzero(begins & is_known) // len(self.states)]
        codes = walk.ravel()[is_known]
        occurs = np.bincount(codes, minlength=len(symbols)) > 0
        text = Text(
            name=cases.name,
            origin=cases.origin,
            provenance=cases.provenance,
            symbols=tuple(symbol for symbol, is_used in zip(symbols, occurs, strict=True) if is_used),
            codes=compact_codes((np.cumsum(occurs) - 1)[codes], len(symbols)),
            starts=np.flatnonzero(begins[is_known]),
            record_names=self._record_names(first_rows),
            separator=" ",
            alphabet="states",
        )
        complete = np.zeros(cases.case_count, dtype=bool)
        complete[rows] = (states[rows] != _BREAK).any(axis=1)
        return self.selected(self.with_records(text, first_rows), cases, count_cases(kept, complete))

    def of_corpus(self, corpus: Corpus) -> Selected:
        return selected_text(self, corpus, self.tokens)

    def record_variables(self) -> list[Variable | None]:
        """The variables whose change, from one row to the next, begins a new record."""
        return [self.individual]

    def with_records(self, text: Text, first_rows: Ints) -> Text:
        """The text with any further facts of its records, given the row in which each begins."""
        return text

    def _record_names(self, first_rows: Ints) -> tuple[str, ...]:
        """The pieces of one sequence all have its name, so that they are still known to be one individual's."""
        if self.individual:
            return labels_in_rows(self.individual, first_rows)
        if len(self.states) > 1:
            return tuple(f"Case {row + 1}" for row in first_rows.tolist())
        return tuple(self.states[0].title for _ in first_rows)

    def _rows_before_lost_times(self) -> Ints:
        """A row with no time lay between its neighbours in the file. For each such row, this is the earlier of them."""
        times = self.times()
        if times is None or not np.isnan(times).any():
            return np.zeros(0, dtype=np.intp)
        owners = self.individual.codes if self.individual else np.zeros(len(times), dtype=np.uint8)
        by_owner = np.argsort(owners, kind="stable")
        timed = np.flatnonzero(~np.isnan(times[by_owner]))
        gaps = np.flatnonzero(np.diff(timed) > 1)
        above = by_owner[timed[gaps]]
        below = by_owner[timed[gaps + 1]]
        earlier: Ints = np.where(times[above] <= times[below], above, below)[owners[above] == owners[below]]
        return earlier

    def _rows_in_order(self, cases: Cases, kept: Bools) -> Ints:
        """The rows that have a place in a sequence, by individual and then by time."""
        owners: Ints = np.zeros(cases.case_count, dtype=np.uint8)
        is_placed = np.ones(cases.case_count, dtype=bool)
        if self.individual:
            owners = self.individual.codes
            is_placed = self.individual.is_present()
        times = self.times()
        if times is None:
            rows = np.flatnonzero(is_placed)
            return rows[np.argsort(owners[rows], kind="stable")]
        # A row that the filter leaves out is a break, unless a row that it keeps has the same time.
        rows = np.flatnonzero(is_placed & ~np.isnan(times))
        rows = rows[np.lexsort((~kept[rows], times[rows], owners[rows]))]
        repeats = np.zeros(len(rows), dtype=bool)
        repeats[1:] = (owners[rows[1:]] == owners[rows[:-1]]) & (times[rows[1:]] == times[rows[:-1]])
        if len(ties := rows[repeats & kept[rows]]):
            (time,) = labels_in_rows(self.time, ties[:1])
            raise Refusal(
                f"Two rows of one sequence have the time {time}, so their order is unknown. "
                "Choose the variable that tells individuals apart, or no time to keep the order of the file.",
                "time",
            )
        return rows[~repeats]


class GroupedSequences(Sequences, prefix=""):
    """Sequences whose records each belong to a group: a change of group begins a new record."""

    group = RoleOption(
        "Group", can_be_categories, help="The variable that sorts the records into groups.", applies=has_variables
    )

    def of_corpus(self, corpus: Corpus) -> Selected:
        return selected_text(self, corpus, self.tokens, self.group)

    @classmethod
    def explicit(cls, stored: Mapping[str, Stored], dataset: Dataset | None) -> dict[str, Stored]:
        values = super().explicit(stored, dataset)
        if isinstance(dataset, Cases) and "group" not in stored:
            values["group"] = remembered(dataset, _proposed_group, lambda: _proposed_group(dataset))
        return values

    def record_variables(self) -> list[Variable | None]:
        return [self.individual, self.group]

    def with_records(self, text: Text, first_rows: Ints) -> Text:
        if self.group and not self.group.is_present()[first_rows].all():
            raise Refusal(f"A record has no value of “{self.group.title}”. Leave it out with a filter.", "group")
        return replace(text, record_groups=labels_in_rows(self.group, first_rows))


class SequencesOrDocuments(Sequences, prefix=""):
    """Sequences of cases, or the documents of a corpus as they are."""

    converts = (Cases,)

    @classmethod
    def shown(cls, stored: Mapping[str, Stored], available: AvailableData) -> list[Option[Any]]:
        return [option for option in super().shown(stored, available) if option is not Sequences.tokens]

    def of_corpus(self, corpus: Corpus) -> Selected:
        return selected_documents(self, corpus)


def labels_in_rows(variable: Variable | None, rows: Ints) -> tuple[str, ...]:
    """The label that a variable has in each of some rows. With no variable there are none."""
    if variable is None:
        return ()
    levels = variable.codes[rows].tolist()
    labels = {level: variable.level_label(level) for level in set(levels)}
    return tuple(labels[level] for level in levels)


def _shared_states(variables: Sequence[Variable]) -> tuple[tuple[str, ...], Ints]:
    """The labels of all the variables' states, and the state of each case in each variable, (cases, variables)."""
    places: dict[str, int] = {}
    columns = []
    for variable in variables:
        categories = variable.categories()
        own = [places.setdefault(label, len(places)) for label in categories.labels]
        columns.append(np.array([*own, _BREAK], dtype=np.int32)[categories.codes])
    return tuple(places), np.column_stack(columns)


def _proposed_group(cases: Cases) -> str:
    """The name of the first variable of a few categories that describes every individual, or "" if there is none."""
    changing = _changing(free_variables(cases), cases)
    if not changing:
        return ""
    candidates = (each for each in free_variables(cases) if has_few_categories(each) and not each.missing_count)
    return next((variable.name for variable in candidates if variable not in changing), "")


def _is_constant(variable: Variable) -> bool:
    return can_be_categories(variable) and category_count(variable) < 2


def _steps_across(variables: Sequence[Variable]) -> list[Variable]:
    """The longest run of three or more variables of categories in which each shares a state with those before it."""
    runs: list[list[Variable]] = [[]]
    seen: set[str] = set()
    for variable in [each for each in variables if has_few_categories(each) or _is_constant(each)]:
        states = category_keys(variable)
        if states and seen.isdisjoint(states):
            runs.append([])
            seen = set()
        runs[-1].append(variable)
        seen |= states
    steps = max(runs, key=len)
    return steps if len(steps) > 2 else []


def _changing(variables: Sequence[Variable], cases: Cases) -> list[Variable]:
    """Those that change within some individual's record. The others, such as a group, only describe individuals."""
    if not cases.roles.individual:
        return list(variables)
    individual = cases.variable(cases.roles.individual)
    one_row_of_each = np.zeros(individual.level_count, dtype=np.intp)
    one_row_of_each[individual.codes] = np.arange(cases.case_count)
    peers = one_row_of_each[individual.codes]
    return [variable for variable in variables if (variable.codes != variable.codes[peers]).any()]
