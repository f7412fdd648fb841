"""How an analysis is declared."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import partial
from typing import Any

from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset
from relentgui.model.options import AvailableData, Option, OptionSet, Stored
from relentgui.model.options.sample_size import SampleSizeOptions
from relentgui.model.report.blocks import Report
from relentgui.model.selection import Selection
from relentgui.model.selection.base import remembered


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
        if not self.selection or not self.converts(dataset):
            return self.unmet_by_selected(dataset)
        if not isinstance(dataset, Cases):
            return None
        return remembered(dataset, (self.selection, "lacks"), partial(self.selection.lacks, dataset))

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
