"""What makes a sheet a lone series. Numbers beside labels, or times that repeat, are kept as cases."""

import numpy as np

from relentgui.files.reading.formats.numerals import WORD
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import combinations
from relentgui.files.reading.layouts.column_parts import SHORT, is_identifier
from relentgui.files.reading.layouts.measurements import holds_measurements
from relentgui.files.reading.layouts.series import columns_under_times, is_wrapped_list, season_columns, value_columns
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.time_columns import clock_cells, find_clock, find_seasons, holds_years
from relentgui.model.data.datasets import Series
from relentgui.model.data.time_parsing import times_of_numbers

_MOST_COVARIANCES = 500

_LONGEST_HISTOGRAM = 30
"""Up to this many whole numbers beside 0, 1, 2, … are more likely to be counts of those values than a series."""


def has_times_down_the_side(region: SheetRegion) -> bool:
    """Each row has a time of its own, and beside it only numbers, or remarks that are the same throughout."""
    clock = find_clock(region)
    values = value_columns(region, clock)
    if not clock or not values or not _are_times_of_rows(region, clock):
        return False
    if season_columns(clock, values):
        return True
    others = [field for field in region.named("use_columns") or region.fields if field not in clock]
    if not all(holds_measurements(field) or field.distinct <= 1 for field in others):
        return False
    if _is_asked_for(region):
        return True
    are_answers = len(values) > 1 and all(field.categorical and field.whole for field in values)
    return not are_answers and (len(region.rows) > 4 or not _may_be_counts(values))


def _are_times_of_rows(region: SheetRegion, clock: list[Field]) -> bool:
    """Plain numbers must be in order too, since a “time” may be a measurement, such as that of a reaction."""
    if combinations(clock_cells(clock)) < len(region.rows):
        return False
    main = clock[0]
    if len(clock) > 1 or not main.numeric or holds_years(main) or region.reading.time_column:
        return True
    return times_of_numbers(main.rough[~np.isnan(main.rough)], main.name) is not None


def has_times_across_the_top(region: SheetRegion) -> bool:
    """The headings are times, above numbers that cannot be the counts of a cross-table."""
    dated = columns_under_times(value_columns(region, []))
    if not dated or find_clock(region):
        return False
    is_long = len(dated) > SHORT or bool(find_seasons(region.sheet.texts(region.fields[0].cells[:SHORT])))
    return _is_asked_for(region) or (is_long and not _may_be_counts(dated))


def is_one_list_of_measurements(region: SheetRegion) -> bool:
    """One column of numbers, or one list wrapped over lines, that is neither a few counts, nor shares, nor codes."""
    values = value_columns(region, [])
    others = [field for field in region.fields if field not in values]
    if not all(field.numeric or field.distinct <= 1 or (field.name and is_identifier(field)) for field in others):
        return False
    if is_wrapped_list(region):
        return _is_asked_for(region) or not _may_be_counts(values)
    if len(values) != 1 or find_clock(region):
        return False
    if _is_asked_for(region):
        return True
    (field,) = values
    if vocabulary.COUNT.match(field.name) or field.categorical or _are_shares(field):
        return False
    longest_table = _LONGEST_HISTOGRAM if others else SHORT
    return len(region.rows) > longest_table or not _may_be_counts(values)


def is_covariance_matrix(region: SheetRegion) -> bool:
    """A symmetric matrix that cannot be a table: it has a negative entry, or is one of correlations."""
    numeric = [field for field in region.fields if field.numeric]
    if len(numeric) != len(region.rows) or not 1 < len(numeric) <= _MOST_COVARIANCES:
        return False
    matrix = np.stack([np.fmin(*region.sheet.values[field.cells].T) for field in numeric])
    if not (np.abs(matrix) < 1e100).all() or not np.allclose(matrix, matrix.T) or (matrix.diagonal() <= 0).any():
        return False
    holds_correlations = (matrix.diagonal() == 1).all() and not all(field.whole for field in numeric)
    return _is_asked_for(region) or bool((matrix < 0).any() or holds_correlations)


def _is_asked_for(region: SheetRegion) -> bool:
    return issubclass(region.findings.kind, Series) or region.reading.time_column.strip().casefold() not in ("", "none")


def _may_be_counts(fields: list[Field]) -> bool:
    return all(field.whole and not (field.rough < 0).any() and not field.kinds[WORD] for field in fields)


def _are_shares(field: Field) -> bool:
    numbers = np.nan_to_num(field.rough)
    return bool(0 <= numbers.min() <= numbers.max() <= 1 and abs(numbers.sum() - 1) < 0.011)
