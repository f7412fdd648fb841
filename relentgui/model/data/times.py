"""What the times of a series mean. Calendar times count their unit from the year 0, so months are evenly spaced."""

from datetime import datetime, timedelta

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.model.report.plots import Scale

PER_YEAR = {"year": 1, "quarter": 4, "month": 12}
PER_DAY = {"week": 1 / 7, "working day": 5 / 7, "day": 1, "hour": 24, "minute": 1440, "second": 86400}
"""Days are numbered as by `date.toordinal`, and working days from Monday 1 January of the year 1."""

_YEAR = 365.2425


def on_calendar(time: float, unit: str) -> bool:
    """Whether this is a date from the year 1000 to 9998, and not a mere count of its unit."""
    return 1000 <= time / (PER_YEAR.get(unit) or _YEAR * PER_DAY.get(unit, np.inf)) < 9999


def render_time(time: float, unit: str) -> str:
    """A time as people write it: 1821, 1949 Q2, 1949-03, 2020-01-31, 2020-01-31 14:00, or else its number."""
    if unit == "year" or not on_calendar(time, unit):
        return f"{time + 0.0:.10g}"
    if unit in PER_YEAR:
        year, place = divmod(round(time), PER_YEAR[unit])
        return f"{year} Q{place + 1}" if unit == "quarter" else f"{year}-{place + 1:02}"
    days = 1 + 7 * (time // 5) + time % 5 if unit == "working day" else time / PER_DAY[unit]
    moment = datetime.min + timedelta(seconds=round(86400 * (days - 1)))
    if PER_DAY[unit] <= 1:
        return moment.date().isoformat()
    return moment.isoformat(" ", "seconds" if unit == "second" else "minutes")


def time_scale(times: Floats, unit: str) -> tuple[Floats, Scale]:
    """Where to draw these times, and the scale for them: years, the time since the first date, or their own unit."""
    first = float(times.min())
    if not on_calendar(first, unit):
        return times, Scale(unit.capitalize())
    years = times / PER_YEAR[unit] if unit in PER_YEAR else 1 + (times / PER_DAY[unit] - 1) / _YEAR
    if unit == "year" or np.ptp(years) > 4:
        return years, Scale("Year", whole=True)
    return times - first, Scale(f"{unit.capitalize()}s since {render_time(first, unit)}")
