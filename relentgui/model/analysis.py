"""How an analysis is declared, and one request to run it."""

import json
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, silent
from relentgui.model.datasets import Dataset
from relentgui.model.options import OptionSet, Reference, Scope, Stored
from relentgui.model.report import Report


@dataclass(frozen=True)
class Context:
    """What a running analysis is given besides its data and options. `preview` shows a report that is not final."""

    level: float = 0.05
    progress: Progress = silent
    preview: Callable[[Report], None] = field(default_factory=lambda: lambda report: None)
    is_watched: bool = False
    """The result is on show, so an animation may take its time."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    """One declaration, from which the form, the command line and the saved state derive.

    run: takes the dataset, an instance of `options` and a `Context`, on a worker thread.
    takes: the kind of dataset, or None for an analysis of its options alone.
    needs: given a dataset of that kind, what it lacks ("two variables"), or None if it fits.
    standalone: it also runs with no dataset, and then `run` gets None.
    typed: the command-line option that types a one-way table in place of a file.
    quick: it runs unasked, so that its verdict is in the list.
    aptness: given a dataset that it fits, 1 to head the list, or −1 to go to its foot and not run unasked.
    rank: its place in lists. Zero keeps it out of the Test pane.
    examples: shipped examples to try it on: its dataset, then one for each further file.
    """

    title: str
    summary: str
    options: type[OptionSet]
    run: Callable[[Any, Any, Context], Report]
    takes: type[Dataset] | None
    rank: int
    needs: Callable[[Any], str | None] = field(default_factory=lambda: lambda dataset: None)
    standalone: bool = False
    typed: str = "counts"
    quick: bool = True
    aptness: Callable[[Any], int] = field(default_factory=lambda: lambda dataset: 0)
    examples: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.options.prefix

    def lacks(self, dataset: Dataset | None) -> str | None:
        """What the analysis needs that this dataset is not, or None if it fits."""
        if self.takes is None:
            return "no data"
        return self.needs(dataset) if isinstance(dataset, self.takes) else self.takes.noun

    @property
    def runs_alone(self) -> bool:
        return self.standalone or self.takes is None


@dataclass(frozen=True, eq=False)
class Request:
    """An immutable snapshot of all that a result depends on."""

    analysis: Analysis
    scope: Scope
    stored: Mapping[str, Stored] = field(default_factory=dict)
    level: float = 0.05

    @property
    def references(self) -> dict[str, list[str]]:
        """For each option that picks other datasets, the identifiers in use."""
        options = self.analysis.options.shown(self.stored, self.scope)
        return {o.name: o.chosen(self.stored.get(o.name), self.scope) for o in options if isinstance(o, Reference)}

    @property
    def key(self) -> Hashable:
        """Equal for requests that give the same result."""
        others = tuple(self.scope.others[key] for keys in self.references.values() for key in keys)
        return self.analysis, self.scope.dataset, others, json.dumps(self.stored, sort_keys=True), self.level

    def run(self, context: Context | None = None) -> Report:
        analysis, dataset = self.analysis, self.scope.dataset
        if not (dataset is None and analysis.runs_alone) and (lack := analysis.lacks(dataset)):
            found = f" {dataset.name} is {dataset.noun}: {dataset.summary}." if dataset else ""
            raise Refusal(f"{analysis.title} needs {lack}.{found}")
        options = analysis.options(self.stored, self.scope)
        return analysis.run(dataset, options, replace(context or Context(), level=self.level))
