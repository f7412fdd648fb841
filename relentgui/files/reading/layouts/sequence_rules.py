"""What makes a sheet bare sequences. States beside other variables are kept as cases."""

import re

from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.case_order import orders_rows
from relentgui.files.reading.layouts.column_parts import is_identifier, variables_of
from relentgui.files.reading.layouts.measurements import holds_measurements
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.states import step_columns
from relentgui.files.reading.layouts.time_columns import find_clock, times_of_labels
from relentgui.model.data.texts import Symbolic
from relentgui.model.data.time_words import MONTH_OF, unit_named

_FEWEST_NUMBERED_STATES = 20
_MOST_NUMBERED_STATES = 6
_FEWEST_UNHEADED_STEPS = 6


def is_one_column_of_states(region: SheetRegion) -> bool:
    """One column of states, with nothing beside it but their times, a numbering, or a remark that never changes."""
    clock = find_clock(region)
    if clock and not orders_rows(region, clock):
        clock = []
    fields = [field for field in variables_of(region) if field not in clock]
    if len(fields) > 1:
        fields = [field for field in fields if field.distinct > 1 and not field.counts_rows]
    if len(fields) != 1 or region.reading.individual_column or vocabulary.COUNT.match(fields[0].name):
        return False
    (states,) = fields
    if _is_asked_for(region):
        return True
    if not holds_measurements(states):
        return not states.unique and (len(region.fields) == 1 or states.categorical)
    most = min(_MOST_NUMBERED_STATES, len(region.rows) / 5)
    return len(region.rows) >= _FEWEST_NUMBERED_STATES and states.numeric and states.whole and states.distinct <= most


def has_a_sequence_in_each_row(region: SheetRegion) -> bool:
    """The columns share their states and are headed as steps of time, or not at all. One more may name the rows."""
    fields = [field for field in region.fields if not is_identifier(field)]
    headings = [field.name for field in fields[1:]]
    if region.reading.use_columns or (any(headings) and not _name_steps(headings)):
        return False
    steps = step_columns(fields)
    if not steps or not all(_names_rows(field) for field in fields if field not in steps):
        return False
    if _is_asked_for(region):
        return True
    return not holds_measurements(steps[0]) and (any(headings) or len(steps) >= _FEWEST_UNHEADED_STEPS)


def _name_steps(headings: list[str]) -> bool:
    """As t1, t2, t3 and Day 1, Day 2, Day 3 do, and months and dates. Q1, Q2, Q3 may be questions."""
    if all(unit_named(re.sub(r"\d+$", "", heading)) for heading in headings):
        return True
    return all(heading.casefold() in MONTH_OF for heading in headings) or times_of_labels(headings) is not None


def _names_rows(field: Field) -> bool:
    return field.place == 0 and field.unique


def _is_asked_for(region: SheetRegion) -> bool:
    return issubclass(region.findings.kind, Symbolic)
