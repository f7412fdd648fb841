"""A column of years, months, quarters, dates or clock times, as people and spreadsheets spell them."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.model.data.date_parsing import parse_dates
from relentgui.model.data.time_units import (
    SECONDS_A_DAY,
    UNIX_EPOCH,
    Times,
    day_numbers,
    from_days,
    from_months,
    grid_coverage,
    is_strictly_monotone,
)
from relentgui.model.data.time_words import unit_named
from relentgui.model.data.times import PER_YEAR
from relentgui.model.number_parsing import readings

_SPREADSHEET_EPOCH = date(1899, 12, 30).toordinal()
_MONTH_DOT_YEAR = re.compile(r"\d\d?\.[12]\d{3}")
_FIRST_YEAR = 1000
_LAST_YEAR = 2200
_FIRST_UNNAMED_YEAR = 1500
"""Under a heading such as “time”, smaller numbers are more likely to be steps."""


def parse_times(cells: Sequence[str], heading: str = "") -> Times | None:
    """The time of each cell, in the order given, and their unit. None if the column is not times.

    Plain numbers are times if they are in order, and the heading says so or they run like years. A column of dates is
    refused if one of them cannot be read, or if nothing in it settles whether the day or the month comes first.
    """
    cells = [cell.strip().rstrip("*† ") for cell in cells]
    if not cells:
        return None
    numbers = _as_numbers(cells)
    if numbers is None:
        return parse_dates(cells)
    if all(_MONTH_DOT_YEAR.fullmatch(cell) for cell in cells):
        months = _from_year_and_month(np.rint(numbers % 1 * 10_000), np.floor(numbers))
        if months and _is_credible(months, unit_named(heading)):
            return months
    return times_of_numbers(numbers, heading)


def _as_numbers(cells: Sequence[str]) -> Floats | None:
    """The cells as numbers, in the first convention that all of them allow."""
    if np.isnan(readings(cells[0])).all():
        return None
    by_convention = np.array([readings(cell) for cell in cells]).T
    return next((numbers for numbers in by_convention if np.isfinite(numbers).all()), None)


def times_of_numbers(numbers: Floats, heading: str = "") -> Times | None:
    """What `parse_times` makes of cells that are these numbers."""
    unit = unit_named(heading)
    if unit == "year" and _are_whole_years(numbers) and len(np.unique(numbers)) == len(numbers):
        return Times(numbers, "year")
    packed = _from_packed_dates(numbers)
    if packed and _is_credible(packed, unit):
        return packed
    steps = np.diff(numbers)
    if not steps.any() or (steps.min() < 0 < steps.max()):
        return None
    if unit is None:
        return Times(numbers, "year") if _run_like_years(numbers) else None
    return _from_serial_dates(numbers, unit) or _from_decimal_years(numbers, unit) or Times(numbers, unit)


def _is_whole(numbers: Floats) -> bool:
    return bool((np.abs(numbers - np.rint(numbers)) < 1e-6).all())


def _lie_within(numbers: Floats, low: float, high: float) -> bool:
    return bool(numbers.min() >= low and numbers.max() <= high)


def _are_whole_years(numbers: Floats) -> bool:
    return _is_whole(numbers) and _lie_within(numbers, _FIRST_YEAR, _LAST_YEAR)


def _run_like_years(numbers: Floats) -> bool:
    if len(numbers) < 4 or not _are_whole_years(numbers):
        return False
    return 0 < np.abs(np.diff(numbers)).min() <= 10 and grid_coverage(numbers) > 0.8


def _is_credible(dates: Times, unit: str | None) -> bool:
    """Whether numbers that can be read as dates are dates: in order, and headed as times or evenly spaced."""
    if not is_strictly_monotone(dates.values):
        return False
    return unit is not None or (len(dates.values) > 3 and grid_coverage(dates.values) > 0.9)


def _from_packed_dates(numbers: Floats) -> Times | None:
    """Dates that pass for numbers: 19490131, 194901 and 1949.01."""
    if _is_whole(numbers) and _lie_within(numbers, 1000_01_01, 2200_12_31):
        digits = numbers.astype(np.int64)
        days, exists = day_numbers(digits // 10_000, digits // 100 % 100, digits % 100)
        return from_days(days) if exists.all() else None
    if not _lie_within(numbers, _FIRST_YEAR, 2200_12):
        return None
    for scaled in (numbers, 100 * numbers):
        if _is_whole(scaled):
            return _from_year_and_month(*np.divmod(np.rint(scaled), 100))
    return None


def _from_year_and_month(years: Floats, months: Floats) -> Times | None:
    if _are_whole_years(years) and _lie_within(months, 1, 12):
        return from_months(12 * years + months - 1)
    return None


def _from_serial_dates(numbers: Floats, unit: str) -> Times | None:
    """A spreadsheet's days since 1900, or Unix's seconds or milliseconds since 1970."""
    if unit == "day" and _lie_within(numbers, 10_000, 80_000):
        days, fractions = np.divmod(numbers, 1)
        return from_days(days.astype(np.int64) + _SPREADSHEET_EPOCH, np.rint(SECONDS_A_DAY * fractions))
    for seconds in (numbers, numbers / 1000):
        if unit in ("step", "day") and _lie_within(seconds, 1e8, 5e9):
            days, clock = np.divmod(seconds, SECONDS_A_DAY)
            return from_days(days.astype(np.int64) + UNIX_EPOCH, clock)
    return None


def _from_decimal_years(numbers: Floats, unit: str) -> Times | None:
    """Years with a fraction that marks the start or the middle of a year, a quarter or a month."""
    first_year = _FIRST_YEAR if unit == "year" else _FIRST_UNNAMED_YEAR
    if unit not in ("year", "step", "day") or not _lie_within(numbers, first_year, _LAST_YEAR):
        return None
    for name, per_year in PER_YEAR.items():
        for offset in (0.0, 0.5):
            periods = numbers * per_year - offset
            if np.abs(periods - np.rint(periods)).max() < 0.0051 * per_year:
                return Times(np.rint(periods), name)
    return None
