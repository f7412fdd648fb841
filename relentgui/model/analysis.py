"""How an analysis is declared, and one request to run it."""

import json
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property, partial
from typing import Any

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.options import AvailableData, Option, OptionSet, Reference, Stored
from relentgui.model.options.sample_size import SampleSizeOptions, sample_size_note
from relentgui.model.report.blocks import Note, Report
from relentgui.model.selection import Selected, Selection, cache
from relentgui.model.selection.base import remembered
from relentgui.model.selection.other_cases import corpora_are_resolved, selected_alike
from relentgui.model.selection.wording import with_selection


def no_preview(unfinished: Any) -> None:
    """The preview callback of a caller that waits for the final result."""


@dataclass(frozen=True)
class Context:
    """What `compute` is given besides its data and options."""

    level: float = 0.05
    progress: Progress = no_progress
    preview: Callable[[Any], None] = no_preview
    """Shows a result that is not final. It takes what `compute` returns."""
    is_watched: bool = False
    """The result is on show, so an animation may take its time."""


class Relevance(IntEnum):
    """How well an analysis suits a dataset that it can run on."""

    LOW = -1
    """It comes last in the list, and does not run unasked."""
    ORDINARY = 0
    HIGH = 1
    """It heads the list."""
    MADE_FOR_IT = 2
    """The dataset is its very subject, as a transition matrix is a chain's. It comes before even those."""


class HomePane(StrEnum):
    """The pane in which an analysis is shown. The values are stored in projects."""

    TEST = "test"
    EXPLORE = "explore"
    GENERATE = "generate"


def _no_requirement(dataset: Dataset) -> None:
    return None


def _always(options: OptionSet) -> bool:
    return True


def _ordinary_relevance(dataset: Dataset) -> Relevance:
    return Relevance.ORDINARY


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    """One declaration, from which the form, the command line and the saved state derive.

    compute: takes the dataset, an instance of `options` and a `Context`, and returns a typed result.
    present: words and draws that result as a report. It does no statistics. Both run on a worker thread.
    takes: the kind of dataset, or None for an analysis of its options alone.
    also_takes: a second kind, which `compute` gets as it is. A file is still read as the first.
    selection: what it wants of a file of cases, which must make a dataset of that kind.
    requirement: given a dataset of that kind, what it lacks ("two variables"), or None if it fits.
    relevance: given a dataset that it fits, how well it suits it.
    relevance_to_cases: how well it suits a file of cases that its selection suits.
    uses_data: given its options, whether the result depends on the dataset.
    standalone: it also runs with no dataset, and then `compute` gets None.
    explains_n: it says for itself what the n of a survey is, so that no note on Kish's n is added.
    typed: the command-line option that types a one-way table in place of a file.
    quick: it runs unasked, so that its verdict is in the list.
    is_overview: its first plot shows a corpus as a whole, and stands beside the documents in the Data pane.
    printed_value: the named value that the command line prints alone, in place of the report.
    examples: shipped examples to try it on: its dataset, then one for each further file.
    """

    title: str
    summary: str
    options: type[OptionSet]
    compute: Callable[[Any, Any, Context], Any]
    present: Callable[[Any], Report]
    takes: type[Dataset] | None
    also_takes: type[Dataset] | None = None
    selection: type[Selection] | None = None
    requirement: Callable[[Any], str | None] = _no_requirement
    relevance: Callable[[Any], Relevance] = _ordinary_relevance
    relevance_to_cases: Relevance = Relevance.ORDINARY
    uses_data: Callable[[Any], bool] = _always
    pane: HomePane = HomePane.TEST
    standalone: bool = False
    explains_n: bool = False
    typed: str = "counts"
    quick: bool = True
    is_overview: bool = False
    printed_value: str | None = None
    examples: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The name on the command line and in saved projects."""
        return self.options.prefix

    @property
    def runs_alone(self) -> bool:
        """Whether it gives a result with no dataset."""
        return self.standalone or self.takes is None

    def unmet_requirement(self, dataset: Dataset | None) -> str | None:
        """What the analysis needs that this dataset is not, or None if it fits. Cases fit if its defaults do."""
        if self.selection and self.converts(dataset):
            return self.selection.lacks(dataset) if isinstance(dataset, Cases) else None
        return self.unmet_by_selected(dataset)

    def converts(self, dataset: Dataset | None) -> bool:
        """Whether its selection turns this dataset into the kind that it takes."""
        return self.selection is not None and isinstance(dataset, self.selection.converts)

    def unmet_by_selected(self, dataset: Dataset | None) -> str | None:
        """What `compute` needs that this dataset is not, or None if it fits."""
        if self.takes is None:
            return "no data"
        if not isinstance(dataset, (self.takes, self.also_takes or self.takes)):
            return self.takes.noun
        return self.requirement(dataset)

    def takes_kind_of(self, dataset: Dataset | None) -> bool:
        """Whether the dataset is of a kind that it can take, itself or through its selection."""
        if self.converts(dataset):
            return True
        return self.takes is not None and isinstance(dataset, (self.takes, self.also_takes or self.takes))

    def relevance_to(self, dataset: Dataset | None) -> Relevance:
        """How well it suits a dataset that it fits."""
        if isinstance(dataset, Cases) and self.selection:
            suits = remembered(dataset, self.selection, partial(self.selection.suits, dataset))
            return self.relevance_to_cases if suits else Relevance.LOW
        return Relevance.LOW if self.converts(dataset) else self.relevance(dataset)

    def selectors(self, dataset: Dataset | None) -> list[Option[Any]]:
        """The options of its selection that apply to this dataset."""
        if self.selection is None or not self.takes_kind_of(dataset):
            return []
        return self.selection.shown({}, AvailableData(dataset))

    @property
    def every_option(self) -> list[Option[Any]]:
        """One option for each flag: its own, then those of its selection. `--first` may serve both."""
        own = {option.name for option in self.options.declared}
        selectors = self.selection.declared if self.selection else ()
        return [*self.options.declared, *(option for option in selectors if option.name not in own)]

    def slots(self, dataset: Dataset | None, stored: Mapping[str, Stored]) -> dict[str, str]:
        """The slot of each option by name, given what is stored for the selection.

        The scenes have one selection between them. On cases, an option that speaks of categories has a slot for
        each choice of variables, so that a model of one variable is never taken for a model of another.
        """
        slots = {option.name: self.options.slot(option) for option in self.options.declared}
        if isinstance(dataset, Cases) and self.selection and self.selection.names_categories:
            variables = json.dumps(self.selection.variable_names(stored, dataset), ensure_ascii=False)
            for option in self.options.declared:
                if option.speaks_of_categories:
                    slots[option.name] += variables
        if issubclass(self.options, SampleSizeOptions):
            slots[SampleSizeOptions.sample_size.name] += self._cases_selected(dataset, stored)
        owner = "scene" if self.pane is HomePane.EXPLORE else self.id
        return slots | {option.name: f"{owner}.{option.name}" for option in self.selectors(dataset)}

    def _cases_selected(self, dataset: Dataset | None, stored: Mapping[str, Stored]) -> str:
        """A text that changes with the cases in use, since a stated sample size is of those cases alone."""
        if self.selection is None or not self.selectors(dataset):
            return ""
        values = self.selection.explicit(stored, dataset)
        chosen = [values[name] for name in sorted(values) if values[name]]
        return json.dumps(chosen, ensure_ascii=False) if chosen else ""


@dataclass(frozen=True, eq=False)
class Request:
    """An immutable snapshot of all that a result depends on.

    `available` holds the datasets whole, and `stored` the values of both the selection and the options, by name.
    """

    analysis: Analysis
    available: AvailableData
    stored: Mapping[str, Stored] = field(default_factory=dict)
    level: float = 0.05

    @cached_property
    def selection_values(self) -> dict[str, Stored]:
        """The variables, filter and weights, with their defaults spelled out."""
        selection = self.analysis.selection
        dataset = self.available.dataset
        if selection is None or not self.analysis.selectors(dataset):
            return {}
        return selection.explicit(self.stored, dataset)

    @property
    def option_values(self) -> dict[str, Stored]:
        """What is stored for the analysis's own options."""
        return {name: value for name, value in self.stored.items() if name not in self.selection_values}

    @cached_property
    def slots(self) -> dict[str, str]:
        """The slot of each option, by name."""
        return self.analysis.slots(self.available.dataset, self.stored)

    def in_slots(self, changes: Mapping[str, "Stored | None"]) -> dict[str, "Stored | None"]:
        """Changes that name the usual slots of the options, moved to the slots that this selection gives them."""
        options = self.analysis.options
        moves = {options.slot(option): self.slots[option.name] for option in options.declared}
        return {moves[slot]: value for slot, value in changes.items()}

    @property
    def selects(self) -> bool:
        """Whether the analysis gets something other than the dataset itself."""
        return any(self.selection_values.values()) or self.analysis.converts(self.available.dataset)

    @property
    def _is_of_cases(self) -> bool:
        return isinstance(self.available.dataset, Cases)

    @property
    def is_resolved(self) -> bool:
        """Whether `selected` would answer at once, and any other corpus that it may compare is ready too."""
        selection = self.analysis.selection
        dataset = self.available.dataset
        others = self.available.others
        if selection and self._has_references and not corpora_are_resolved(selection, self.selection_values, others):
            return False
        if selection is None or dataset is None or not self.selects:
            return True
        return cache.is_resolved(selection, self.selection_values, dataset)

    def selected(self) -> Selected | None:
        """What the selection makes of the dataset, or None if it is taken whole. It may be refused."""
        selection = self.analysis.selection
        dataset = self.available.dataset
        if selection is None or not self.selects:
            return None
        assert dataset is not None
        return cache.resolve(selection, self.selection_values, dataset)

    def resolved(self) -> AvailableData:
        """The data against which the options are read, and that `compute` gets. It may be refused."""
        selected = self.selected()
        others = self.available.others
        if self.analysis.selection and self._has_references:
            others = selected_alike(self.analysis.selection, self.selection_values, others)
        if selected is None:
            return replace(self.available, others=others)
        return AvailableData(selected.dataset, others, tuple(variable.name for variable in selected.variables))

    def shown_options(self) -> list[Option[Any]]:
        """The analysis's own options that matter, less those whose work the selection does. It may be refused."""
        shown = self.analysis.options.shown(self.option_values, self.resolved())
        return [option for option in shown if option.name not in self.selection_values]

    def read_options(self) -> OptionSet:
        """The values of the analysis's own options, or the refusal of the first that is at fault."""
        return self.analysis.options(self.option_values, self.resolved())

    @property
    def _has_references(self) -> bool:
        return any(isinstance(option, Reference) for option in self.analysis.options.declared)

    @property
    def references(self) -> dict[str, list[str]]:
        """For each option that picks other datasets, the identifiers in use. A refused selection uses none."""
        if not self._has_references:
            return {}
        try:
            resolved = self.resolved()
        except Refusal:
            return {}
        return {
            option.name: option.chosen(self.stored.get(option.name), resolved)
            for option in self.shown_options()
            if isinstance(option, Reference)
        }

    @cached_property
    def key(self) -> Hashable:
        """Equal for requests that give the same result. It does not wait for the selection to be resolved."""
        stored = json.dumps({**self.stored, **self.selection_values}, sort_keys=True)
        return self.analysis, self.available.dataset, self._others_that_matter(), stored, self.level

    def _others_that_matter(self) -> tuple[Dataset, ...]:
        others = self.available.others
        every = (self.available.dataset, *others.values())
        if self._has_references and any(isinstance(each, Cases | Corpus) for each in every):
            return tuple(others.values())
        return tuple(others[key] for keys in self.references.values() for key in keys)

    def run(
        self,
        progress: Progress = no_progress,
        preview: Callable[[Report], None] | None = None,
        *,
        is_watched: bool = False,
    ) -> Report:
        """Compute the result and present it. `preview` is given the reports that come before the final one."""
        analysis = self.analysis
        dataset = self.checked_dataset()
        options = self.read_options()
        selected = self.selected() if analysis.uses_data(options) else None
        note = None
        if isinstance(dataset, Table) and isinstance(options, SampleSizeOptions):
            dataset = options.sized(dataset)
            if dataset.design is None or not analysis.explains_n:
                note = sample_size_note(dataset)

        def present(result: Any) -> Report:
            report = analysis.present(result).with_note(note).with_note(_slice_note(dataset))
            return report if selected is None else with_selection(report, selected)

        def show_unfinished(result: Any) -> None:
            if preview is not None:
                preview(present(result))

        context = Context(self.level, progress, show_unfinished, is_watched=is_watched)
        return present(analysis.compute(dataset, options, context))

    def checked_dataset(self) -> Dataset | None:
        """The dataset that `compute` gets, or a refusal that says what it lacks."""
        analysis = self.analysis
        source = self.available.dataset
        if source is None and analysis.runs_alone:
            return None
        if self._is_of_cases and not self.stored and (unmet := analysis.unmet_requirement(source)):
            raise _unfit(analysis, unmet, source)
        selected = self.selected()
        dataset = source if selected is None else selected.dataset
        unmet = analysis.unmet_by_selected(dataset)
        if unmet is None:
            return dataset
        if selected is None:
            raise _unfit(analysis, unmet, source)
        raise Refusal(f"{analysis.title} needs {unmet}, and the selection gives this: {selected.dataset.summary}.")


def _unfit(analysis: Analysis, unmet: str, dataset: Dataset | None) -> Refusal:
    if dataset is None:
        return Refusal(f"{analysis.title} needs {unmet}.")
    return Refusal(f"{analysis.title} needs {unmet}. {dataset.name} is {dataset.noun}: {dataset.summary}.")


def _slice_note(dataset: Dataset | None) -> Note | None:
    slices = dataset.provenance.slice_titles if dataset else []
    return Note(f"This is a slice of a larger table: only where {', and '.join(slices)}.") if slices else None
