"""A column of written dates or clock times, in the one reading that fits all of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools
from relentgui.model.data.date_fields import date_fields, possible_days
from relentgui.model.data.time_units import (
    SECONDS_A_DAY,
    Times,
    from_days,
    from_seconds,
    grid_coverage,
    is_strictly_monotone,
)

_CLOCK = re.compile(
    r"(?:^|[\sT,]+)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:Z|UTC|GMT)?\s*(?:([-+])(\d\d):?(\d\d)?)?$",
    re.IGNORECASE,
)
_SAMPLE = 24
_LEAST_SHARE = 0.75
"""A column is one of dates if this share of it is. The rest are then slips."""


class UnreadableDate(Refusal):
    """One `cell` of a column of dates is not a date."""

    def __init__(self, cell: str, row: int) -> None:
        fault = f"is “{cell}”, which is not a date like the others" if cell else "is empty"
        super().__init__(f"The time of row {row + 1} of the data {fault}. Correct it, or remove that row.")
        self.cell = cell


class _Stamp(NamedTuple):
    date: str
    seconds: float = 0.0
    """Since midnight."""
    zone: float = 0.0
    """The seconds that the clock is ahead of Greenwich."""


def is_clock_time(cell: str) -> bool:
    """Whether it is a time of day with no date."""
    return bool(_CLOCK.fullmatch(cell))


def parse_dates(cells: Sequence[str]) -> Times | None:
    """The times of dates, of clock times, or of dates with clock times. None if the cells are none of these."""
    sample = cells[:: max(1, len(cells) // _SAMPLE)]
    if all(map(is_clock_time, sample)):
        return _from_clocks(cells)
    if np.mean([bool(date_fields(_stamp(cell).date).shape) for cell in sample]) < _LEAST_SHARE:
        return None
    stamps = [_stamp(cell) for cell in cells]
    places: dict[str, int] = {}
    rows = np.array([places.setdefault(stamp.date, len(places)) for stamp in stamps])
    clock = np.array([stamp.seconds for stamp in stamps])
    # Daily values stamped at local midnight stay a day apart when summer time begins.
    if np.ptp(clock):
        clock -= np.array([stamp.zone for stamp in stamps]) - stamps[0].zone
    orders = list(possible_days(list(places)))
    readings = [from_days(days[rows], clock) for days, exists in orders if exists.all()]
    if readings:
        return _most_regular(readings, example=cells[min(1, len(cells) - 1)])
    is_date: Bools = max((exists[rows] for _, exists in orders), key=np.count_nonzero)
    if is_date.mean() < _LEAST_SHARE:
        return None
    row = int(is_date.argmin())
    raise UnreadableDate(cells[row], row)


def _stamp(cell: str) -> _Stamp:
    clock = _CLOCK.search(cell) if ":" in cell else None
    if clock is None:
        return _Stamp(cell)
    hours, minutes, seconds, half, sign, zone_hours, zone_minutes = clock.groups("")
    hour = int(hours) % 12 if half else int(hours)
    if half.lower() == "p":
        hour += 12
    since_midnight = 3600 * hour + 60 * int(minutes) + float(seconds.replace(",", ".") or 0)
    zone = 3600 * int(zone_hours or 0) + 60 * int(zone_minutes or 0)
    return _Stamp(cell[: clock.start()], since_midnight, -zone if sign == "-" else zone)


def _from_clocks(cells: Sequence[str]) -> Times | None:
    """Times of day. Those that are in order may run past midnight."""
    stamps = [_stamp(cell) for cell in cells]
    if any(stamp.date for stamp in stamps):
        return None
    seconds = np.array([stamp.seconds for stamp in stamps])
    running = np.unwrap(seconds, period=SECONDS_A_DAY)
    if is_strictly_monotone(running) and not is_strictly_monotone(seconds):
        return from_seconds(running)
    return from_seconds(seconds)


def _most_regular(readings: list[Times], example: str) -> Times:
    """The reading that fills an even grid at least twice as well as any other does."""
    best = max(readings, key=lambda reading: grid_coverage(reading.values))
    for other in readings:
        differs = other.unit != best.unit or not np.array_equal(other.values, best.values)
        if differs and 2 * grid_coverage(other.values) > grid_coverage(best.values):
            raise Refusal(
                f"Dates such as “{example}” can be read with the day or the month first, and nothing in the column "
                "settles which. Write them as year-month-day, such as 2024-01-31."
            )
    return best
