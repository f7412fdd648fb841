"""A column of years, months, quarters, dates or clock times, as people and spreadsheets spell them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TypeAlias

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints

Times: TypeAlias = tuple[Floats, str]

_HEADINGS = {
    "year": "year years yr yyyy annee annees an jahr ano anno jaar",
    "quarter": "quarter quarters qtr trimestre quartal",
    "month": "month months mois monat mes mese yearmonth yyyymm",
    "week": "week weeks semaine woche semana",
    "day": "day days jour tag dia date dates datum fecha yyyymmdd",
    "hour": "hour hours heure stunde",
    "minute": "minute minutes",
    "second": "second seconds sec",
    "step": "t time times temps zeit tiempo step index period periode timestamp datetime obs",
}
_UNIT_OF = {word: unit for unit, words in _HEADINGS.items() for word in words.split()}
_IN_BRACKETS = {"s": "second", "ms": "millisecond", "min": "minute", "h": "hour", "d": "day"}
_QUALIFIERS = {"of", "the", "in", "ending", "end", "start", "calendar", "fiscal", "observation", "ref", "utc", "no"}
_MONTHS = (
    "january janvier januar janner enero gennaio janeiro",
    "february fevrier februar febrero febbraio fevereiro",
    "march mars marz maerz mrz marzo marco",
    "april avril abril aprile",
    "may mai mayo maggio maio",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_MONTH_OF = {n[:end]: i + 1 for i, names in enumerate(_MONTHS) for n in names.split() for end in range(3, len(n) + 1)}
_MARKERS = dict.fromkeys(("q", "qtr", "quarter", "quartal", "trimestre", "t", "k"), "q")
_MARKERS |= dict.fromkeys(("w", "week", "kw"), "w")
_FILLER = re.compile(r"st|nd|rd|th|er|of|de|m|[年月日]|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?")
_CLOCK = re.compile(
    r"(?:^|[\sT,]+)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?"
    r"\s*(?:Z|UTC|GMT)?\s*(?:([-+])(\d\d):?(\d\d)?)?$",
    re.IGNORECASE,
)
_ORDERS = {2: ("ym", "my"), 3: ("ymd", "dmy", "mdy")}
_EPOCH = date(1970, 1, 1).toordinal()
_SPREADSHEET_EPOCH = date(1899, 12, 30).toordinal()
_SAMPLE = 24


def parse_times(cells: Sequence[str], heading: str = "") -> Times | None:
    """The time of each cell, in the order given, and their unit. None if the column is not times.

    Dates come in the coarsest unit that tells them apart, and `model.times.render_time` writes them out again.
    Plain numbers are times if the heading says so, or if they run like years. A column of dates is refused if one
    of them cannot be read, or if nothing in it settles whether the day or the month comes first.
    """
    cells = [cell.strip().rstrip("*† ") for cell in cells]
    if len(cells) < 2:
        return None
    unit = _unit_named(heading)
    try:
        numbers = np.array([float(cell.replace(",", ".")) for cell in cells])
    except ValueError:
        return _from_dates(cells)
    return _from_numbers(numbers, cells, unit) if np.isfinite(numbers).all() else None


def is_clock_time(cell: str) -> bool:
    return bool(_CLOCK.fullmatch(cell))


def _words(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[0-9]+|[^\W\d_]+", bare.lower())


def _unit_named(heading: str) -> str | None:
    """The unit of a heading that names time and nothing else: “Time (s)” does, and “Reaction time” does not."""
    words = [word for word in _words(heading) if word not in _QUALIFIERS]
    units = [_UNIT_OF.get(word) or (_IN_BRACKETS.get(word) if place else None) for place, word in enumerate(words)]
    if not units or None in units:
        return None
    return next((unit for unit in reversed(units) if unit != "step"), "step")


def _from_numbers(numbers: Floats, cells: list[str], unit: str | None) -> Times | None:
    steps = np.diff(numbers)
    ordered = bool((steps >= 0).all() or (steps <= 0).all()) and bool(steps.any())
    low, high, whole = numbers.min(), numbers.max(), bool((numbers == np.rint(numbers)).all())
    if unit == "year" and whole and low >= 1000 and high <= 2200 and np.diff(np.sort(numbers)).all():
        return numbers, "year"
    if packed := _from_packed(numbers, cells, whole):
        in_order = bool((np.diff(packed[0]) > 0).all() or (np.diff(packed[0]) < 0).all())
        if in_order and (unit or (len(cells) > 3 and _coverage(packed[0]) > 0.9)):
            return packed
    if not ordered:
        return None
    like_years = low >= 1000 and high <= 2200
    if unit is None:
        regular = whole and like_years and len(cells) > 3 and steps.all() and _coverage(numbers) > 0.8
        return (numbers, "year") if regular and np.abs(steps).min() <= 10 else None
    if unit == "day" and low > 10_000 and high < 80_000:
        days = np.floor(numbers)
        return _coarsest(days.astype(np.int64) + _SPREADSHEET_EPOCH, np.rint(86400 * (numbers - days)))
    for per_second in (1, 1000):
        if unit in ("step", "day") and low > 1e8 * per_second and high < 5e9 * per_second:
            days, clock = np.divmod(numbers / per_second, 86400)
            return _coarsest(days.astype(np.int64) + _EPOCH, clock)
    if like_years and unit in ("year", "step", "day") and (not whole or unit != "day" or low >= 1500):
        for per_year, name in ((1, "year"), (4, "quarter"), (12, "month")):
            if np.abs(numbers - np.rint(numbers * per_year) / per_year).max() < 0.0051:
                return (np.rint(numbers * per_year), name) if unit == "year" or low >= 1500 else (numbers, unit)
    return numbers, unit


def _from_packed(numbers: Floats, cells: list[str], whole: bool) -> Times | None:
    """Dates that pass for numbers: 19490131, 194901, 1949.01 and 01.1949."""
    if whole and numbers.min() >= 1000_01_01 and numbers.max() <= 2200_12_31:
        digits = numbers.astype(np.int64)
        days, valid = _ordinals(digits // 10_000, digits // 100 % 100, digits % 100)
        return _coarsest(days, np.zeros(len(days))) if valid.all() else None
    if all(re.fullmatch(r"\d\d?\.[12]\d{3}", cell) for cell in cells):
        years, months = np.rint(numbers % 1 * 10_000), np.floor(numbers)
    elif whole or np.abs(100 * numbers - np.rint(100 * numbers)).max() < 1e-6:
        years, months = np.divmod(numbers if whole else np.rint(100 * numbers), 100)
    else:
        return None
    if years.min() < 1000 or years.max() > 2200 or months.min() < 1 or months.max() > 12:
        return None
    return _from_months(12 * years + months - 1)


def _fields(text: str) -> tuple[str, tuple[int, ...]]:
    """The numbers of a date, and a letter for each: y a full year, m a named month, n any other small number.

    A quarter or a week adds q or w at the end. The letters are "?" for what is no date.
    """
    if re.fullmatch(r"[-+]?\d*[.,]?\d*|[-+]?\d+([, ]\d{3})*\.\d+", text):
        return "?", ()
    shape, marker, numbers = "", "", []
    for word in re.findall(r"\d+", text) if re.fullmatch(r"[0-9./ -]*", text) else _words(text):
        if word.isdecimal() and len(word) in (1, 2, 4):
            shape += "y" if len(word) == 4 else "n"
            numbers.append(int(word))
        elif word in _MONTH_OF:
            shape += "m"
            numbers.append(_MONTH_OF[word])
        elif word in _MARKERS:
            marker = _MARKERS[word]
        elif not _FILLER.fullmatch(word):
            return "?", ()
    usable = len(shape) == 3 or (len(shape) == 2 and (shape != "nn" or marker))
    return (shape + marker, tuple(numbers)) if usable and shape.count("y") < 2 else ("?", ())


def _split_clock(cell: str) -> tuple[str, float, float]:
    """The date of a cell, its seconds since midnight, and the seconds that its zone is ahead of Greenwich."""
    if ":" not in cell or not (found := _CLOCK.search(cell)):
        return cell, 0.0, 0.0
    hours, minutes, seconds, half, sign, zone_hours, zone_minutes = found.groups("")
    hour = int(hours) % 12 + 12 * (half in "pP") if half else int(hours)
    zone = (3600 * int(zone_hours) + 60 * int(zone_minutes or 0)) * int(sign + "1") if sign else 0
    return cell[: found.start()], 3600 * hour + 60 * int(minutes) + float(seconds.replace(",", ".") or 0), zone


def _from_dates(cells: list[str]) -> Times | None:
    sample = cells[:: max(1, len(cells) // _SAMPLE)]
    if all(map(is_clock_time, sample)):
        return _from_clocks(cells)
    if sum(_fields(_split_clock(cell)[0])[0] != "?" for cell in sample) < 0.75 * len(sample):
        return None
    texts, clocks, zones = zip(*map(_split_clock, cells), strict=True)
    known = {text: _fields(text) for text in dict.fromkeys(texts)}
    places = {text: place for place, text in enumerate(known)}
    rows = np.array([places[text] for text in texts])
    clock = np.array(clocks)
    # Daily values stamped at local midnight stay a day apart when summer time begins.
    clock -= np.array(zones) - zones[0] if np.ptp(clock) else 0
    readings, faults = [], []
    for days, valid in _readings(known):
        if valid.all():
            readings.append(_coarsest(days[rows], clock))
        faults.append(valid[rows])
    if not readings:
        best = max(faults, key=np.count_nonzero)
        if best.mean() < 0.75:
            return None
        row = int(best.argmin())
        found = f"is “{cells[row]}”, which is not a date like the others" if cells[row] else "is empty"
        raise Refusal(f"The time of row {row + 1} of the data {found}. Correct it, or remove that row.")
    readings.sort(key=lambda reading: -_coverage(reading[0]))
    first, *others = readings
    if any(_coverage(other[0]) > 0.5 * _coverage(first[0]) for other in others if not _alike(first, other)):
        raise Refusal(
            f"Dates such as “{cells[1]}” can be read with the day or the month first, and nothing in the column "
            "settles which. Write them as year-month-day, such as 2024-01-31."
        )
    return first


def _alike(one: Times, other: Times) -> bool:
    return one[1] == other[1] and np.array_equal(one[0], other[0])


def _readings(known: dict[str, tuple[str, tuple[int, ...]]]) -> Iterator[tuple[Ints, Bools]]:
    """For each way to order the fields that the column leaves open, the day of each date and whether it exists."""
    shapes = np.array([shape for shape, _ in known.values()])
    numbers = np.array([(*fields, 0, 0, 0)[:3] for _, fields in known.values()], dtype=np.int64)
    if (shapes == "yn").all() and len(shapes) > 1 and ((numbers[:, 0] + 1) % 100 == numbers[:, 1]).all():
        # Seasons and financial years, such as 2019/20.
        yield _ordinals(numbers[:, 0], np.ones(len(shapes), np.int64), np.ones(len(shapes), np.int64))
        return
    dotted = all(re.fullmatch(r"\d+\. ?\d+\. ?\d+\.?", text) for text in list(known)[:_SAMPLE])
    seen: list[Ints] = []
    for preferred in ("dmy",) if dotted else ("dmy", "mdy", "ymd"):
        parts = np.zeros((3, len(shapes)), dtype=np.int64)
        for shape in set(shapes.tolist()) - {"?"}:
            rows = shapes == shape
            parts[:, rows] = _year_month_day(shape, numbers[rows], preferred)
        if not any(np.array_equal(parts, old) for old in seen):
            seen.append(parts)
            days, valid = _ordinals(_with_century(parts[0]), parts[1], parts[2])
            weeks = np.char.endswith(shapes, "w")
            # Week 1 is the one that holds 4 January.
            mondays = days - (days - 1) % 7 + 7 * (numbers[:, 1] - 1)
            yield np.where(weeks, mondays, days), valid


def _year_month_day(shape: str, numbers: Ints, preferred: str) -> Ints:
    """(3, rows) from dates of one shape, in the preferred order if the shape allows it. Zeros if no order fits."""
    letters, marker = shape.rstrip("qw"), shape.lstrip("ymn")
    orders = [o for o in _ORDERS[len(letters)] if all(a in ("n", b) for a, b in zip(letters, o, strict=True))]
    if not orders or (marker == "w" and letters != "yn") or (marker and len(letters) > 2):
        return np.zeros((3, len(numbers)), dtype=np.int64)
    if letters == "nn":
        orders = ["my" if numbers[:, 0].max() <= 4 else "ym"]
    order = preferred if preferred in orders else "dmy" if "dmy" in orders else orders[0]
    year, month = numbers[:, order.index("y")], numbers[:, order.index("m")]
    day = numbers[:, order.index("d")] if "d" in order else np.ones_like(year)
    if marker == "w":
        return np.stack([year, (month >= 1) & (month <= 53), 4 * day])
    return np.stack([year, 3 * month - 2 if marker else month, day])


def _with_century(years: Ints) -> Ints:
    """Two-digit years run on from 99 to 00, and the last of them is no later than 2049."""
    short = years < 100
    if not short.any():
        return years
    running = np.rint(np.unwrap(years[short], period=100)).astype(np.int64)
    full = years.copy()
    full[short] = running + (2049 - running.max()) // 100 * 100
    return full


def _ordinals(years: Ints, months: Ints, days: Ints) -> tuple[Ints, Bools]:
    starts = (12 * (years - 1970) + months - 1).astype("datetime64[M]")
    dates = starts.astype("datetime64[D]") + (days - 1).astype("timedelta64[D]")
    valid = (years >= 1000) & (years < 9999) & (months >= 1) & (months <= 12) & (dates.astype(starts.dtype) == starts)
    return dates.astype(np.int64) + _EPOCH, valid


def _from_clocks(cells: list[str]) -> Times | None:
    """Times of day, which may run past midnight."""
    texts, clocks, _ = zip(*map(_split_clock, cells), strict=True)
    seconds = np.unwrap(clocks, period=86400)
    steps = np.diff(seconds)
    return _from_seconds(seconds) if not any(texts) and ((steps > 0).all() or (steps < 0).all()) else None


def _coarsest(days: Ints, clock: Floats) -> Times:
    if np.ptp(clock):
        return _from_seconds(86400.0 * days + clock)
    dates = (days - _EPOCH).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    # A monthly value is dated on one day of its month, or on the first or last working day.
    edges = months, months + np.timedelta64(1, "M")
    steady = min(np.ptp((dates - edge.astype(dates.dtype)).astype(np.int64)) for edge in edges) <= 4
    if steady and len(np.unique(months)) == len(np.unique(dates)):
        return _from_months(months.astype(np.int64) + 12.0 * 1970)
    if not (np.diff(days) % 7).any():
        return days // 7 + days[0] % 7 / 7, "week"
    weeks, weekdays = np.divmod(days - 1, 7)
    if weekdays.max() < 5 and np.ptp(weeks) > 1:
        return 5.0 * weeks + weekdays, "working day"
    return days.astype(float), "day"


def _from_months(months: Floats) -> Times:
    size, unit = next(u for u in ((12, "year"), (3, "quarter"), (1, "month")) if not (np.diff(months) % u[0]).any())
    return months // size, unit


def _from_seconds(seconds: Floats) -> Times:
    for size, unit in ((3600, "hour"), (60, "minute")):
        if not (np.diff(seconds) % size).any():
            return seconds / size, unit
    return seconds, "second"


def _coverage(times: Floats) -> float:
    """The share that these times fill of an even grid at their usual step."""
    steps = np.diff(np.unique(times, return_counts=True)[0])
    return min(1.0, float(len(steps) * np.median(steps) / steps.sum())) if len(steps) else 0.0
