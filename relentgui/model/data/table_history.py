"""An edit of a table with the step that records it, and the replaying of such steps on another table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Ints
from relentgui.model.data import table_edits as edits
from relentgui.model.data import table_steps as steps
from relentgui.model.data.datasets import Table, as_edited
from relentgui.model.data.privacy import is_alias
from relentgui.model.data.provenance import alias

MOST_RECORDED_CELLS = 50_000
"""An edit of more cells at once is not recorded, since their labels could outgrow a project file."""


@dataclass(frozen=True)
class TableEdit:
    """A table after one edit. `step` is None if the edit is too large to record."""

    table: Table
    step: steps.TableStep | None
    is_correction: bool
    reshaping: edits.Reshaping | None = None


def setting_counts(table: Table, counts: Mapping[int, float]) -> TableEdit:
    """Give cells, by their place in `values.ravel()`, new counts."""
    step = None
    if len(counts) <= MOST_RECORDED_CELLS:
        step = steps.SetCounts(_names(table), _cell_labels(table, list(counts)), tuple(map(float, counts.values())))
    return TableEdit(_recorded(edits.with_counts(table, counts), step), step, is_correction=True)


def setting_excluded(table: Table, cells: Ints, *, excluded: bool) -> TableEdit:
    """Exclude cells as structural zeros, or include them again."""
    step = None
    if len(cells) <= MOST_RECORDED_CELLS:
        step = steps.ExcludeCells(_names(table), _cell_labels(table, cells.tolist()), excluded)
    return TableEdit(_recorded(edits.excluding(table, cells, excluded=excluded), step), step, is_correction=False)


def reshaped(table: Table, reshaping: edits.Reshaping) -> TableEdit:
    """Change the shape of a table."""
    new = reshaping.applied(table)
    diagonal = edits.diagonal(table)
    had_no_diagonal = len(diagonal) > 0 and not table.included.flat[diagonal].any()
    # A new category's own cell joins a diagonal that is excluded.
    if had_no_diagonal and edits.is_square(new) and len(new.values) > 1:
        new = replace(new, excluded=~new.included | np.eye(len(new.values), dtype=bool))
    step = reshaping.step
    return TableEdit(_recorded(new, step), step, isinstance(step, steps.Correction), reshaping)


def _names(table: Table) -> tuple[str, ...]:
    return tuple(axis.name for axis in table.axes)


def _cell_labels(table: Table, cells: Sequence[int]) -> tuple[tuple[str, ...], ...]:
    places = np.unravel_index(np.array(cells, dtype=np.int64), table.values.shape)
    labels = [[axis.labels[place] for place in along] for axis, along in zip(table.axes, places, strict=True)]
    return tuple(zip(*labels, strict=True))


def _recorded(table: Table, step: steps.TableStep | None) -> Table:
    table = as_edited(table)
    provenance = table.provenance
    if step is None:
        return replace(table, provenance=replace(provenance, has_unrecorded_edits=True))
    earlier = list(provenance.table_steps)
    last = earlier[-1] if earlier else None
    if isinstance(step, steps.Reorder) and isinstance(last, steps.Reorder) and last.variables == step.variables:
        earlier.pop()
    if isinstance(step, steps.SetCounts):
        earlier = _without_counts_of(step, earlier)
    return replace(table, provenance=replace(provenance, table_steps=(*earlier, step)))


def _without_counts_of(step: steps.SetCounts, earlier: list[steps.TableStep]) -> list[steps.TableStep]:
    """A count that is overwritten is not kept in the step that set it."""
    overwritten = set(step.cells)
    kept = []
    for each in earlier:
        if not isinstance(each, steps.SetCounts) or each.variables != step.variables:
            kept.append(each)
            continue
        counts = {cell: count for cell, count in zip(each.cells, each.counts, strict=True) if cell not in overwritten}
        if counts:
            kept.append(steps.SetCounts(each.variables, tuple(counts), tuple(counts.values())))
    return kept


def replay_table_step(table: Table, step: steps.TableStep) -> Table:
    """The table after a step that was made on another. A step that names what this table lacks is refused."""
    match step:
        case steps.SetCounts():
            cells = _cells(table, step.variables, step.cells)
            return setting_counts(table, dict(zip(cells.tolist(), step.counts, strict=True))).table
        case steps.ExcludeCells():
            cells = _cells(table, step.variables, step.cells)
            return setting_excluded(table, cells, excluded=step.is_excluded).table
        case steps.RenameVariable():
            reshaping = edits.renaming_axis(table, _axis(table, step.old), step.new)
        case steps.Transpose():
            reshaping = edits.permuting(table, _all_axes(table, step.variables))
        case steps.SumOver():
            reshaping = edits.summing(table, _axis(table, step.variable))
        case steps.Slice():
            axis = _axis(table, step.variable)
            reshaping = edits.summing(table, axis, _places(table.axes[axis].labels, step.labels))
        case _:
            return _replay_category_step(table, step)
    return reshaped(table, reshaping).table


def _replay_category_step(table: Table, step: steps.CategoryStep) -> Table:
    along = [_axis(table, name) for name in step.variables]
    if len({table.axes[axis].labels for axis in along}) != 1:
        raise Refusal("The rows and the columns no longer have the same categories.")
    labels = table.axes[along[0]].labels
    match step:
        case steps.RenameCategory():
            reshaping = edits.renaming(table, along, _places(labels, [step.old])[0], step.new)
        case steps.AddCategory():
            reshaping = edits.adding(table, along, step.label)
        case steps.DropCategories():
            reshaping = edits.dropping(table, along, set(_places_found(labels, step.labels)))
            # A category that this file lacks stays dropped from the next.
            reshaping = replace(reshaping, step=step)
        case steps.MergeCategories():
            reshaping = edits.merging(table, along, set(_places(labels, step.labels)), step.new)
        case steps.Reorder():
            order = dict.fromkeys([*_places_found(labels, step.labels), *range(len(labels))])
            reshaping = edits.ordering(table, along, list(order))
        case _:
            assert_never(step)
    return reshaped(table, reshaping).table


def _places_found(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    index = _index(names, wanted)
    return [index[name] for name in wanted if name in index]


def _places(names: Sequence[str], wanted: Sequence[str], noun: str = "category") -> list[int]:
    index = _index(names, wanted)
    for name in wanted:
        if name not in index and is_alias(name):
            raise Refusal(f"The file no longer has that {noun}.")
        if name not in index:
            raise Refusal(f"The file has no {noun} “{name}”.")
    return [index[name] for name in wanted]


def _index(names: Sequence[str], wanted: Sequence[str]) -> dict[str, int]:
    index = {name: place for place, name in enumerate(names)}
    if any(map(is_alias, wanted)):
        return {alias(name): place for name, place in index.items()} | index
    return index


def _axis(table: Table, name: str) -> int:
    return _places(_names(table), [name], "variable")[0]


def _all_axes(table: Table, names: Sequence[str]) -> list[int]:
    axes = _places(_names(table), names, "variable")
    if sorted(axes) != list(range(len(table.axes))):
        raise Refusal("The file has other variables now.")
    return axes


def _cells(table: Table, variables: Sequence[str], cells: Sequence[Sequence[str]]) -> Ints:
    places = np.zeros((len(table.axes), len(cells)), dtype=np.int64)
    for position, axis in enumerate(_all_axes(table, variables)):
        places[axis] = _places(table.axes[axis].labels, [cell[position] for cell in cells])
    return np.asarray(np.ravel_multi_index(tuple(places), table.values.shape))
