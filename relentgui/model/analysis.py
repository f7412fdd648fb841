"""How an analysis is declared, and one request to run it."""

import json
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.options import AvailableData, OptionSet, Reference, Stored
from relentgui.model.options.sample_size import SampleSizeOptions, sample_size_note
from relentgui.model.report.blocks import Report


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


class HomePane(StrEnum):
    """The pane in which an analysis is shown. The values are stored in projects."""

    TEST = "test"
    EXPLORE = "explore"
    GENERATE = "generate"


def _no_requirement(dataset: Dataset) -> None:
    return None


def _ordinary_relevance(dataset: Dataset) -> Relevance:
    return Relevance.ORDINARY


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    """One declaration, from which the form, the command line and the saved state derive.

    compute: takes the dataset, an instance of `options` and a `Context`, and returns a typed result.
    present: words and draws that result as a report. It does no statistics. Both run on a worker thread.
    takes: the kind of dataset, or None for an analysis of its options alone.
    requirement: given a dataset of that kind, what it lacks ("two variables"), or None if it fits.
    relevance: given a dataset that it fits, how well it suits it.
    standalone: it also runs with no dataset, and then `compute` gets None.
    explains_n: it says for itself what the n of a survey is, so that no note on Kish's n is added.
    typed: the command-line option that types a one-way table in place of a file.
    quick: it runs unasked, so that its verdict is in the list.
    printed_value: the named value that the command line prints alone, in place of the report.
    examples: shipped examples to try it on: its dataset, then one for each further file.
    """

    title: str
    summary: str
    options: type[OptionSet]
    compute: Callable[[Any, Any, Context], Any]
    present: Callable[[Any], Report]
    takes: type[Dataset] | None
    requirement: Callable[[Any], str | None] = _no_requirement
    relevance: Callable[[Any], Relevance] = _ordinary_relevance
    pane: HomePane = HomePane.TEST
    standalone: bool = False
    explains_n: bool = False
    typed: str = "counts"
    quick: bool = True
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
        """What the analysis needs that this dataset is not, or None if it fits."""
        if self.takes is None:
            return "no data"
        if not isinstance(dataset, self.takes):
            return self.takes.noun
        return self.requirement(dataset)


@dataclass(frozen=True, eq=False)
class Request:
    """An immutable snapshot of all that a result depends on."""

    analysis: Analysis
    available: AvailableData
    stored: Mapping[str, Stored] = field(default_factory=dict)
    level: float = 0.05

    @property
    def references(self) -> dict[str, list[str]]:
        """For each option that picks other datasets, the identifiers in use."""
        return {
            option.name: option.chosen(self.stored.get(option.name), self.available)
            for option in self.analysis.options.shown(self.stored, self.available)
            if isinstance(option, Reference)
        }

    @property
    def key(self) -> Hashable:
        """Equal for requests that give the same result."""
        others = tuple(self.available.others[key] for keys in self.references.values() for key in keys)
        stored = json.dumps(self.stored, sort_keys=True)
        return self.analysis, self.available.dataset, others, stored, self.level

    def run(
        self,
        progress: Progress = no_progress,
        preview: Callable[[Report], None] | None = None,
        *,
        is_watched: bool = False,
    ) -> Report:
        """Compute the result and present it. `preview` is given the reports that come before the final one."""
        analysis = self.analysis
        self._check_dataset()
        options = analysis.options(self.stored, self.available)

        dataset = self.available.dataset
        note = None
        if isinstance(dataset, Table) and isinstance(options, SampleSizeOptions):
            dataset = options.sized(dataset)
            if dataset.design is None or not analysis.explains_n:
                note = sample_size_note(dataset)

        def show_unfinished(result: Any) -> None:
            if preview is not None:
                preview(analysis.present(result))

        context = Context(self.level, progress, show_unfinished, is_watched=is_watched)
        result = analysis.compute(dataset, options, context)
        return analysis.present(result).with_note(note)

    def _check_dataset(self) -> None:
        analysis = self.analysis
        dataset = self.available.dataset
        if dataset is None and analysis.runs_alone:
            return
        unmet = analysis.unmet_requirement(dataset)
        if unmet is None:
            return
        if dataset is None:
            raise Refusal(f"{analysis.title} needs {unmet}.")
        raise Refusal(f"{analysis.title} needs {unmet}. {dataset.name} is {dataset.noun}: {dataset.summary}.")
