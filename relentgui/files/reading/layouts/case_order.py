"""The roles of time and individual that are proposed for cases."""

from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import cell_count, combinations, filled_levels
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.time_columns import find_clock, written_times
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Series, Table, free_name
from relentgui.model.data.date_parsing import parse_dates
from relentgui.model.data.texts import Symbolic
from relentgui.model.data.time_variables import as_time_variable
from relentgui.model.data.time_words import plain_words, unit_named
from relentgui.model.data.variables import Kind, variable_from_keys

_SAMPLE = 2000
"""Whether times are evenly spaced is judged on so many rows."""

_MOST_PANEL_LABELS = 5

_LEAST_DISTINCT_SHARE = 0.9
"""A few times that come twice are slips, which the analysis will name."""


@dataclass(frozen=True)
class Order:
    """The columns that put the rows in order of time, and the one that says whose each row is."""

    clock: list[Field]
    individual: Field | None = None


def proposed_order(region: SheetRegion) -> Order:
    """The chosen columns, or else those of a log, a panel or a series. The date on a form orders nothing."""
    clock = find_clock(region)
    if _needs_every_column(region):
        chosen = region.named("individual_column") or []
        return Order(clock if region.reading.time_column else [], next(iter(chosen), None))
    individual = individual_column(region, clock, in_sequence=region.wanted is Symbolic)
    if not clock or region.reading.time_column or orders_rows(region, clock):
        return Order(clock, individual)
    if individual:
        return Order(clock if _orders_each_record(clock, individual) else [], individual)
    labels = [field for field in region.fields if field not in clock and not field.numeric and field.distinct > 1]
    for field in labels if len(region.fields) > len(clock) + 1 else []:
        if _is_panel(clock, [field]):
            return Order(clock, None if region.reading.individual_column else field)
    has_values = any(field.numeric for field in region.fields if field not in clock)
    return Order(clock if labels and has_values and _is_panel(clock, labels) else [])


def _needs_every_column(region: SheetRegion) -> bool:
    """A role would add to the columns that were chosen, or take one that a table needs."""
    kind = region.findings.kind
    if region.reading.use_columns:
        return not issubclass(kind, Series | Symbolic)
    return issubclass(kind, Table) and len(region.fields) < 4


def individual_column(region: SheetRegion, taken: list[Field], *, in_sequence: bool) -> Field | None:
    """The chosen column, or else one whose heading names individuals and whose labels repeat.

    “Animal” may head cats and dogs too, so unless the rows are known to be `in_sequence` there must be another sign.
    """
    chosen = region.named("individual_column")
    if chosen is not None:
        return next(iter(chosen), None)
    taken = [*taken, *(region.named("use_columns") or [] if in_sequence else [])]
    others = [field for field in region.fields if field not in taken]
    headed = [field for field in others if vocabulary.INDIVIDUAL.match(field.name) and _repeats(field)]
    headed.sort(key=lambda field: field.distinct == 1)
    if in_sequence:
        return next(iter(headed or [field for field in others[:-1] if _fills_runs(field)]), None)
    is_log = any(unit_named(field.name) for field in taken) or _has_state_heading(region)
    return next((field for field in headed if is_log or _is_numbered(field)), None)


def _repeats(field: Field) -> bool:
    return 0 < 2 * field.distinct <= len(field.cells)


def _fills_runs(field: Field) -> bool:
    return field.distinct > 1 and _repeats(field) and np.count_nonzero(np.diff(field.cells)) + 1 == field.distinct


def _is_numbered(field: Field) -> bool:
    return field.distinct > 2 and all(any(map(str.isdigit, text)) for text in field.sheet.texts(field.cells[:20]))


def _has_state_heading(region: SheetRegion) -> bool:
    return any(vocabulary.STATE.match(field.name) for field in region.fields)


def orders_rows(region: SheetRegion, clock: list[Field]) -> bool:
    """Whether nearly each row has its own time, and the times are evenly spaced or are those of a short log."""
    if combinations(filled_levels(clock)) < _LEAST_DISTINCT_SHARE * region.height:
        return False
    others = len(region.fields) - len(clock)
    if (others <= 3 and _has_state_heading(region)) or (others == 1 and not clock[0].numeric):
        return True
    words = plain_words(clock[0].name)
    is_headed_otherwise = bool(words) and not any(map(unit_named, words))
    return (others == 1 or not is_headed_otherwise) and _is_evenly_spaced(clock)


def _is_evenly_spaced(clock: list[Field]) -> bool:
    if len(clock) == 1 and clock[0].numeric:
        times = clock[0].rough
    else:
        first_rows = [replace(field, cells=field.cells[:_SAMPLE]) for field in clock]
        try:
            dates = parse_dates([text for text in written_times(first_rows) if text] or [""])
        except Refusal:
            return True
        times = np.zeros(0) if dates is None else dates.values
    steps = np.diff(np.unique(times[np.isfinite(times)]))
    return len(steps) > 1 and bool(np.isclose(steps, np.median(steps), rtol=0.05).mean() > 0.5)


def _orders_each_record(clock: list[Field], individual: Field) -> bool:
    """A coarse time, such as the day of each observation, adds nothing where the file is already in its order."""
    columns = [individual.cells, *filled_levels(clock)]
    rows = combinations(columns)
    if rows >= _LEAST_DISTINCT_SHARE * len(individual.cells):
        return True
    by_individual = np.argsort(individual.cells, kind="stable")
    changes = np.any([np.diff(cells[by_individual]) != 0 for cells in columns], axis=0)
    return bool(np.count_nonzero(changes) + 1 > rows)


def _is_panel(clock: list[Field], labels: list[Field]) -> bool:
    """Whether each label has each time once at most, and has most of them."""
    times = filled_levels(clock)
    cells = [field.cells for field in labels]
    height = len(times[0])
    if len(labels) > _MOST_PANEL_LABELS or cell_count(clock + labels) < height:
        return False
    if len(labels) == 1 and not 1 < labels[0].distinct <= height / 3:
        return False
    return combinations(cells) * combinations(times) <= 1.5 * height and combinations([*cells, *times]) == height


def with_time(cases: Cases, region: SheetRegion, clock: list[Field]) -> Cases:
    """The cases with their time read as times. A time that several columns give becomes one more variable."""
    if len(clock) > 1:
        for part in [cases.by_name[field.title] for field in clock if field.title in cases.by_name]:
            with suppress(Refusal):
                cases = cases.with_variable(as_time_variable(part))
        name = free_name(" and ".join(field.title for field in clock), cases.by_name)
        cases = cases.with_variable(variable_from_keys(name, Kind.TEXT, written_times(clock)))
        cases = replace(cases, roles=msgspec.structs.replace(cases.roles, time=name))
    if not cases.roles.time or cases.variable(cases.roles.time).times is not None:
        return cases
    try:
        return cases.with_variable(as_time_variable(cases.variable(cases.roles.time)))
    except Refusal as refusal:
        # Only the analyses that need the times are then refused.
        region.findings.note(str(refusal))
        return cases
