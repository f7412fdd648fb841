"""Making the edits of a dataset again on a new reading of its file, or of another."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

import msgspec

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data import steps, table_steps
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.case_matching import CaseMatcher
from relentgui.model.data.cases import Cases
from relentgui.model.data.corpus import Corpus
from relentgui.model.data.corpus_edits import with_metadata
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.derivations import Bins, sources_of
from relentgui.model.data.privacy import is_alias
from relentgui.model.data.provenance import Provenance, alias
from relentgui.model.data.table_edits import permuting
from relentgui.model.data.table_history import replay_table_step

_TABLE_STEP_TITLES: dict[type, str] = {
    table_steps.SetCounts: "A change of counts",
    table_steps.ExcludeCells: "An exclusion of cells",
    table_steps.RenameCategory: "The renaming of a category",
    table_steps.AddCategory: "The adding of a category",
    table_steps.DropCategories: "The dropping of categories",
    table_steps.MergeCategories: "The merging of categories",
    table_steps.Reorder: "The order of categories",
    table_steps.RenameVariable: "The renaming of a variable",
    table_steps.Transpose: "A transposition",
    table_steps.SumOver: "A sum over a variable",
}


@dataclass(frozen=True)
class Replay:
    """A new reading with the old one's name, credit and edits. `failures` name the edits that could not be made."""

    dataset: Dataset
    failures: tuple[str, ...] = ()


def replayed(old: Dataset, fresh: Dataset, progress: Progress = no_progress) -> Replay:
    """Make the edits of `old` on `fresh`."""
    provenance = Provenance(full_text_address=old.provenance.full_text_address)
    dataset = replace(fresh, name=old.name, origin=old.origin, provenance=provenance)
    failures = []
    if old.provenance.has_unrecorded_edits:
        failures.append("Some edits were not recorded as steps, and were not made again.")
    if isinstance(old, Cases) and isinstance(dataset, Cases):
        dataset = _cases_replayed(old, dataset, failures, progress)
    elif isinstance(old, Corpus) and isinstance(dataset, Corpus):
        dataset = _corpus_replayed(old, dataset, failures, progress)
    elif isinstance(old, Table) and isinstance(dataset, Table):
        dataset = _table_replayed(old, dataset, failures)
    elif isinstance(old, Series) and isinstance(dataset, Series):
        dataset = _with_columns_in_order(old, dataset)
    elif old.provenance.table_steps or _has_steps(old):
        failures.append(f"The edits were made to {old.noun}, and cannot be made to {fresh.noun}.")
    return Replay(dataset, tuple(dict.fromkeys(failures)))


def _has_steps(dataset: Dataset) -> bool:
    cases = dataset.metadata if isinstance(dataset, Corpus) else dataset
    return isinstance(cases, Cases) and bool(cases.steps)


def _corpus_replayed(old: Corpus, fresh: Corpus, failures: list[str], progress: Progress) -> Corpus:
    """A role stays with the column that had it, and else goes to the one that is proposed."""
    metadata = _cases_replayed(old.metadata, fresh.metadata, failures, progress)
    kept = {role: name for role, name in msgspec.structs.asdict(old.roles).items() if name in metadata.by_name}
    return with_metadata(fresh, metadata, msgspec.structs.replace(fresh.roles, **kept))


def _table_replayed(old: Table, table: Table, failures: list[str]) -> Table:
    for step in old.provenance.table_steps:
        try:
            table = replay_table_step(table, step)
        except Refusal as refusal:
            title = f"The slice {step.title}" if isinstance(step, table_steps.Slice) else _TABLE_STEP_TITLES[type(step)]
            failures.append(f"{title} was not made again. {refusal}")
    names = [axis.name for axis in table.axes]
    old_names = [axis.name for axis in old.axes]
    # Columns that have changed places in the file must not change the places of a pin's variables.
    if names != old_names and sorted(names) == sorted(old_names):
        table = permuting(table, [names.index(name) for name in old_names]).applied(table)
    return table


def _with_columns_in_order(old: Series, series: Series) -> Series:
    """The columns that were there before come first, in their old order."""
    ranks = {name: rank for rank, name in enumerate(old.columns)}
    order = sorted(range(len(series.columns)), key=lambda place: ranks.get(series.columns[place], len(ranks)))
    return replace(series, columns=tuple(series.columns[place] for place in order), values=series.values[:, order])


def _cases_replayed(old: Cases, fresh: Cases, failures: list[str], progress: Progress) -> Cases:
    matcher = functools.cache(lambda: CaseMatcher(old, fresh))
    cases = fresh
    for done, step in enumerate(old.steps):
        progress(done / len(old.steps))
        try:
            cases = _with_step(cases, step, matcher)
        except Refusal as refusal:
            failures.append(f"{_case_step_title(step)} was not made again. {refusal}")
    return cases


def _with_step(cases: Cases, step: steps.Step, matcher: Callable[[], CaseMatcher]) -> Cases:
    names = {alias(name): name for name in cases.by_name}
    if isinstance(step, steps.DropVariable):
        name = names.get(step.variable, step.variable)
        if name not in cases.by_name:
            # A variable that this file lacks stays dropped from the next.
            return replace(cases, steps=(*cases.steps, step))
        return apply_step(cases, steps.DropVariable(name))
    if isinstance(step, steps.Derive):
        if isinstance(step.derivation, Bins) and step.derivation.source in names:
            step = steps.Derive(step.variable, Bins(names[step.derivation.source], step.derivation.edges))
        if any(map(is_alias, sources_of(step.derivation))):
            raise Refusal("It was made from a variable that was dropped.")
    if isinstance(step, steps.EditCell) and step.variable in cases.by_name:
        step = msgspec.structs.replace(step, case=matcher().new_place(step.case))
    return apply_step(cases, step)


def _case_step_title(step: steps.Step) -> str:
    match step:
        case steps.EditCell():
            return f"The correction of “{step.variable}” to “{step.key}” in case {step.case + 1:,}"
        case steps.Derive():
            return f"The variable “{step.variable}”"
        case steps.DropVariable():
            return "The dropping of a variable"
        case steps.SetRole():
            return f"The role of “{step.variable}”"
    return f"A change to “{step.variable}”"
