"""One request to run an analysis."""

import json
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.analysis import Analysis, Context
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.datasets import Dataset, Table
from relentgui.model.options import AvailableData, Option, OptionSet, Reference, Stored
from relentgui.model.options.sample_size import SampleSizeOptions, sample_size_note
from relentgui.model.report.blocks import Note, Report
from relentgui.model.selection import Selected, cache
from relentgui.model.selection.other_cases import corpora_are_resolved, selected_alike
from relentgui.model.selection.wording import with_selection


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
