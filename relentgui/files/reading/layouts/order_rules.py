"""What makes a sheet a bare sequence or a lone series. Beside other variables, either is kept as cases."""

import numpy as np

from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.case_order import orders_rows
from relentgui.files.reading.layouts.column_parts import is_identifier
from relentgui.files.reading.layouts.measurements import holds_measurements
from relentgui.files.reading.layouts.series import columns_under_times, is_wrapped_list, season_columns, value_columns
from relentgui.files.reading.layouts.sheet_region import SHORT, Field, SheetRegion
from relentgui.files.reading.layouts.states import step_columns
from relentgui.files.reading.layouts.time_columns import find_clock, has_a_time_a_row, name_steps

_MOST_NUMBERED_STATES = 6
_FEWEST_UNHEADED_STEPS = 6
_MOST_YEARS_OF_A_TABLE = 4
_MOST_COVARIANCES = 500

_LONGEST_HISTOGRAM = 30
"""Up to this many whole numbers beside 0, 1, 2, … are more likely to be counts of those values than a series."""


def is_one_column_of_states(region: SheetRegion) -> bool:
    """One column repeats a few states, with nothing beside it but their times."""
    clock = find_clock(region)
    fields = _beside(region, clock if clock and orders_rows(region, clock) else [])
    if len(fields) != 1 or vocabulary.COUNT.match(fields[0].name):
        return False
    (states,) = fields
    if region.is_asked_for:
        return True
    if holds_measurements(states):
        return states.whole and states.distinct <= _MOST_NUMBERED_STATES < region.height / 3
    return not states.unique and (len(region.fields) == 1 or states.categorical)


def has_a_sequence_in_each_row(region: SheetRegion) -> bool:
    """The columns share their states, and are headed as steps of time or not at all. One more may name the rows."""
    if region.has_header and not name_steps([field.name for field in region.fields[1:]]):
        return False
    steps = step_columns(region.fields)
    if not steps or not all(field in steps or (field.unique and field is region.fields[0]) for field in region.fields):
        return False
    is_long_enough = region.has_header or len(steps) >= _FEWEST_UNHEADED_STEPS
    return region.is_asked_for or (is_long_enough and not steps[0].numeric)


def has_times_down_the_side(region: SheetRegion) -> bool:
    """Each row has a time of its own, beside numbers alone, or a year of its own beside months or quarters.

    A few years of counts are a table, and the uneven times of day at which a form was filled in are those of cases.
    """
    clock = find_clock(region)
    if not clock or not has_a_time_a_row(region, clock):
        return False
    if season_columns(clock, value_columns(region, clock)):
        return True
    values = region.named("use_columns") or _beside(region, clock)
    if not values or not all(map(holds_measurements, values)):
        return False
    are_few_counts = region.height <= _MOST_YEARS_OF_A_TABLE and _may_be_counts(values)
    is_form = vocabulary.TIME_STAMP.match(region.sheet.words[clock[0].cells[0]]) and not orders_rows(region, clock)
    return region.is_asked_for or not (are_few_counts or is_form)


def has_times_across_the_top(region: SheetRegion) -> bool:
    """The headings are times, above many numbers that cannot be the counts of a cross-table."""
    dated = columns_under_times(value_columns(region, []))
    is_long = max(len(dated), region.height) >= SHORT
    return bool(dated) and (region.is_asked_for or (is_long and not _may_be_counts(dated)))


def is_one_list_of_measurements(region: SheetRegion) -> bool:
    """One column of numbers, or one list wrapped over lines, is neither a few counts, nor shares, nor codes."""
    values = _beside(region, [])
    if not is_wrapped_list(region) and (len(values) != 1 or not holds_measurements(values[0])):
        return False
    longest_table = SHORT if values == region.fields else _LONGEST_HISTOGRAM
    are_few_counts = region.height <= longest_table and _may_be_counts(values)
    numbers = np.nan_to_num(values[0].rough)
    are_shares = 0 <= numbers.min() <= numbers.max() <= 1 and abs(numbers.sum() - 1) < 0.011
    is_table = are_few_counts or are_shares or vocabulary.COUNT.match(values[0].name)
    return region.is_asked_for or not (is_table or values[0].categorical)


def is_covariance_matrix(region: SheetRegion) -> bool:
    """A symmetric matrix cannot be a table if it has a negative entry, or is one of correlations."""
    numeric = [field for field in region.fields if field.numeric]
    if len(numeric) != region.height or not 1 < len(numeric) <= _MOST_COVARIANCES:
        return False
    matrix = np.stack([np.fmin(*region.sheet.values[field.cells].T) for field in numeric])
    is_symmetric = np.allclose(matrix / 2, matrix.T / 2)  # Halves, whose difference cannot overflow.
    holds_correlations = (matrix.diagonal() == 1).all() and not _may_be_counts(numeric)
    return is_symmetric and bool(region.is_asked_for or holds_correlations or (matrix < 0).any())


def _beside(region: SheetRegion, clock: list[Field]) -> list[Field]:
    """The other columns, less a numbering of the rows and remarks that never change."""
    fields = [field for field in region.fields if field not in clock]
    numberings = [field for field in fields if field.counts_rows or (field.name and is_identifier(field))]
    return [field for field in fields if field.distinct > 1 and field not in numberings] or fields


def _may_be_counts(fields: list[Field]) -> bool:
    return all(field.numeric and field.whole and not (field.rough < 0).any() for field in fields)
