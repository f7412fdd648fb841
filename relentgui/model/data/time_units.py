"""Dates and clock times as numbers, in the coarsest unit that tells them apart. `times` writes them out again."""

from datetime import date
from typing import NamedTuple

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints

UNIX_EPOCH = date(1970, 1, 1).toordinal()
SECONDS_A_DAY = 86400

_MOST_DRIFT_IN_MONTH = 4
"""A monthly value is dated on one day of its month, or on the first or last working day."""


class Times(NamedTuple):
    """Times, and the unit that they count."""

    values: Floats
    unit: str


def day_numbers(years: Ints, months: Ints, days: Ints) -> tuple[Ints, Bools]:
    """The number of each date, as by `date.toordinal`, and whether there is such a date."""
    month_starts = (12 * (years - 1970) + months - 1).astype("datetime64[M]")
    dates = month_starts.astype("datetime64[D]") + (days - 1).astype("timedelta64[D]")
    exists = (years >= 1000) & (years < 9999) & (months >= 1) & (months <= 12)
    exists &= dates.astype("datetime64[M]") == month_starts
    return dates.astype(np.int64) + UNIX_EPOCH, exists


def from_days(days: Ints, clock: Floats | None = None) -> Times:
    """Times from the numbers of days and, if there is a `clock`, the seconds since each one's midnight."""
    if clock is not None and np.ptp(clock):
        return from_seconds(SECONDS_A_DAY * days + clock)
    dates = (days - UNIX_EPOCH).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    since_start = dates - months.astype(dates.dtype)
    until_end = (months + np.timedelta64(1, "M")).astype(dates.dtype) - dates
    drift = min(np.ptp(since_start.astype(np.int64)), np.ptp(until_end.astype(np.int64)))
    if drift <= _MOST_DRIFT_IN_MONTH and len(np.unique(months)) == len(np.unique(dates)):
        return from_months(months.astype(np.int64) + 12.0 * 1970)
    if _is_spaced_by(days, 7):
        return Times(days // 7 + days[0] % 7 / 7, "week")
    weeks, weekdays = np.divmod(days - 1, 7)
    if weekdays.max() < 5 and np.ptp(weeks) > 1:
        return Times(5.0 * weeks + weekdays, "working day")
    return Times(days.astype(float), "day")


def from_months(months: Floats) -> Times:
    """Times from months since January of the year 0."""
    for size, unit in ((12, "year"), (3, "quarter")):
        if _is_spaced_by(months, size):
            return Times(months // size, unit)
    return Times(months, "month")


def from_seconds(seconds: Floats) -> Times:
    """Times from seconds."""
    for size, unit in ((3600, "hour"), (60, "minute")):
        if _is_spaced_by(seconds, size):
            return Times(seconds / size, unit)
    return Times(seconds, "second")


def _is_spaced_by(values: Floats | Ints, size: int) -> bool:
    return not (np.diff(values) % size).any()


def grid_coverage(times: Floats) -> float:
    """The share that these times fill of an even grid at their usual step."""
    steps = np.diff(np.unique(times))
    if not len(steps):
        return 0.0
    return min(1.0, float(len(steps) * np.median(steps) / steps.sum()))


def is_strictly_monotone(times: Floats) -> bool:
    """Whether each is later than the one before, or each is earlier."""
    steps = np.diff(times)
    return bool((steps > 0).all() or (steps < 0).all())
