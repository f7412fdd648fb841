"""Numeric series: down the columns, along the rows under their times, or with a row or a column for each year."""

from dataclasses import replace

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.import_result import Role, counted, quoted
from relentgui.files.reading.layouts.categories import distinct_names
from relentgui.files.reading.layouts.column_parts import is_identifier
from relentgui.files.reading.layouts.measurements import holds_measurements, read_measurements, with_codes_as_gaps
from relentgui.files.reading.layouts.missing_codes import check_declared_columns
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.time_columns import (
    find_clock,
    find_seasons,
    holds_years,
    read_times,
    times_of_labels,
)
from relentgui.files.reading.layouts.totals import without_total_row
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Series
from relentgui.model.data.time_units import Times


def value_columns(region: SheetRegion, clock: list[Field]) -> list[Field]:
    """The chosen columns, or else those of numbers, less any that only number the rows or repeat their times."""
    chosen = region.named("use_columns")
    if chosen is not None:
        return [field for field in chosen if field not in clock] or chosen
    fields = [field for field in region.fields if field not in clock and holds_measurements(field)]
    return [field for field in fields if not _numbers_rows(region, field) and not _repeats(clock, field)] or fields


def _numbers_rows(region: SheetRegion, field: Field) -> bool:
    is_first_of_many = field is region.fields[0] and len(field.cells) > 4
    return field.counts_rows and (is_first_of_many or is_identifier(field))


def _repeats(clock: list[Field], field: Field) -> bool:
    """Whether it gives the times again, as years or as years with a fraction."""
    if not clock or not field.numeric:
        return False
    if holds_years(clock[0]):
        return bool((np.abs(field.rough - clock[0].rough) <= 1).all())
    dates = field.sheet.texts(clock[0].cells[:50])
    return holds_years(field) and all(
        year in date for year, date in zip(field.sheet.texts(field.cells[:50]), dates, strict=True)
    )


def season_columns(clock: list[Field], fields: list[Field]) -> list[Field]:
    """The months or the quarters of a sheet with a row for each year. Twelve columns with no headings are months."""
    if len(clock) != 1 or not holds_years(clock[0]):
        return []
    if len(fields) == 12 and not any(field.name for field in fields):
        return fields
    return [fields[place] for place in find_seasons([field.name for field in fields])]


def columns_under_times(fields: list[Field]) -> list[Field]:
    """The columns whose headings are times. A few other numbers may stand before or after them."""
    dated = [field for field in fields if any(map(str.isdigit, field.name))]
    return dated if 2 * len(dated) > len(fields) and times_of_labels([field.name for field in dated]) else []


def is_wrapped_list(region: SheetRegion) -> bool:
    """Bare numbers fill three or more columns, and stop short in the last row."""
    if region.has_header or len(region.fields) < 3 or not all(field.numeric for field in region.fields):
        return False
    is_filled = np.stack([field.cells > 0 for field in region.fields], axis=1).ravel()
    filled = np.count_nonzero(is_filled)
    return bool(len(is_filled) - len(region.fields) < filled < len(is_filled) and is_filled[:filled].all())


def read_series(region: SheetRegion) -> Series:
    """The series that a region holds, with a notice of each column that it leaves out."""
    times, *_ = find_clock(region) or region.fields
    region = without_total_row(region, times)
    clock = find_clock(region)
    region.use(clock[:1], Role.LABEL, "time_column")
    region.use(clock[1:], Role.LABEL)
    fields = value_columns(region, clock)
    if not fields:
        raise Refusal("It has no column of numbers.", "use_columns")
    if seasons := season_columns(clock, fields):
        series = _by_season(region, _values(region, seasons), read_times(region, clock).values)
    elif not clock and (dated := columns_under_times(fields)):
        series = _along_rows(region, dated)
    elif not clock and not region.reading.use_columns and is_wrapped_list(region):
        region.findings.note("The rows are read one after another, as one series.")
        series = _one_series(_values(region, region.fields).ravel(), None)
    else:
        series = _down_columns(region, fields, clock)
    region.note_unused("they are no part of the series")
    check_declared_columns(region.findings, list(series.columns))
    return _in_order(region, replace(series, values=with_codes_as_gaps(region, series.columns, series.values)))


def _values(region: SheetRegion, fields: list[Field]) -> Floats:
    region.use(fields, Role.VALUE, "use_columns")
    return read_measurements(region, fields)


def _series(names: list[str], values: Floats, times: Times | None) -> Series:
    series = Series(name="", columns=tuple(distinct_names(names)), values=values)
    return series if times is None else replace(series, times=times.values, time_unit=times.unit)


def _one_series(values: Floats, times: Times | None) -> Series:
    """The cells that follow the last value are not yet filled in, and are no gap."""
    size = len(np.trim_zeros(~np.isnan(values), "b"))
    return _series(["Value"], values[:size, None], times and Times(times.values[:size], times.unit))


def _down_columns(region: SheetRegion, fields: list[Field], clock: list[Field]) -> Series:
    values = _values(region, fields)
    if len(gaps := np.argwhere(np.isnan(values))):
        first = address(region.rows[gaps[0, 0]], fields[gaps[0, 1]].place)
        region.findings.note(f"{counted(len(gaps), 'gap')} in the numbers, starting at {first}.")
    if len(region.fields) == 1:
        values = _with_empty_lines(region, values)
    names = [field.title for field in fields] if len(fields) > 1 else [fields[0].name or "Value"]
    return _series(names, values, read_times(region, clock) if clock else None)


def _by_season(region: SheetRegion, values: Floats, years: Floats) -> Series:
    """One series from (years, months or quarters)."""
    per_year = values.shape[1]
    unit = "month" if per_year == 12 else "quarter"
    region.findings.note(f"The {unit}s of each year are read one after another, as one series.")
    order = np.argsort(years, kind="stable")
    times = per_year * years[order, None] + np.arange(per_year)
    return _one_series(values[order].ravel(), Times(times.ravel(), unit))


def _along_rows(region: SheetRegion, dated: list[Field]) -> Series:
    """A series for each row, named by the first column that tells the rows apart."""
    times = times_of_labels([field.name for field in dated])
    assert times is not None
    values = _values(region, dated).T.copy()
    labels = [field for field in region.fields if field not in dated and not holds_measurements(field)]
    naming = sorted(labels, key=lambda field: -field.distinct)[:1]
    region.use(naming, Role.LABEL)
    names = region.sheet.texts(naming[0].cells) if naming else [""] * region.height
    if times.unit == "year" and (seasons := find_seasons(names)):
        if others := [name for place, name in enumerate(names) if place not in seasons]:
            region.findings.note(f"Left out, as they are no months or quarters: the rows {quoted(others)}.")
        return _by_season(region, values[:, seasons], times.values)
    if len(names) > 1:
        region.findings.note("Each row is read as a series, with its times across the top.")
    return _series([name or "Value" for name in names], values, times)


def _with_empty_lines(region: SheetRegion, values: Floats) -> Floats:
    """In a file of one column, an empty line is how a spreadsheet saves a missing value, unless it follows each row."""
    span = np.arange(region.rows[0], region.rows[-1] + 1)
    empty = span[~region.sheet.codes[span].any(axis=1)]
    if not len(empty) or np.diff(region.rows).min() > 1 or region.reading.missing_counts == "rows":
        return values
    text = f"{counted(len(empty), 'empty line')} read as missing values, starting at row {empty[0] + 1}."
    region.findings.note(text, {"Close the gaps": {"missing_counts": "rows"}})
    return np.insert(values, np.searchsorted(region.rows, empty), np.nan, axis=0)


def _in_order(region: SheetRegion, series: Series) -> Series:
    if series.times is None or len(series.times) < 2 or not (np.diff(series.times) < 0).all():
        return series
    region.findings.note("The times run from the latest to the earliest, so their order is reversed.")
    return replace(series, times=series.times[::-1].copy(), values=series.values[::-1].copy())
