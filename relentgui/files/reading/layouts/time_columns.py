"""The clock of a sheet: the column that holds its times, with any that complete them, such as months beside years."""

import re

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.formats.numerals import EMPTY, NUMBER
from relentgui.files.reading.import_result import Question
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import filled_down, filled_levels, name_each_row_once
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.model.data.date_parsing import is_clock_time
from relentgui.model.data.time_parsing import parse_times, times_of_numbers
from relentgui.model.data.time_units import Times
from relentgui.model.data.time_words import MONTH_OF, plain_words, unit_named

_SAMPLE = 60
_YEAR = re.compile(r"(1[5-9]|20)\d\d")
_PART_HEADINGS = {"mm": "month", "mo": "month", "mn": "month", "dd": "day", "dy": "day", "hh": "hour"}
_SPELLINGS = {"quarter": "Q{}", "week": "W{}", "hour": "{}:00"}
"""How a number of each unit is written in a date, where it does not stand bare."""


def find_clock(region: SheetRegion) -> list[Field]:
    """The chosen column of times or else the likeliest, and then the columns that complete it. Empty if it has none."""
    candidates = region.named("time_column")
    if candidates is None and len(region.fields) > 1:
        headed = [field for field in region.fields if unit_named(field.name)]
        worded = [field for field in region.fields if not field.numeric]
        candidates = [field for field in dict.fromkeys([*headed, region.fields[0], *worded[:3]]) if _holds_times(field)]
    clocks = [[field, *_finer_columns(region, field)] for field in candidates or []]
    return max(clocks, key=_fineness, default=[])


def _fineness(clock: list[Field]) -> tuple[int, bool, bool]:
    return len(clock), clock[0].unique, holds_years(clock[0]) or not clock[0].numeric


def _sample(field: Field) -> list[str]:
    cells = field.sheet.texts(field.cells[:_SAMPLE])
    return [cell for cell in cells if cell and not vocabulary.TOTAL.search(cell)]


def _holds_times(field: Field) -> bool:
    """Numbers under a heading of time, or cells that read as times. Times that are ambiguous are times all the same."""
    if field.numeric and (unit_named(field.name) or _runs_through_years(field)):
        return True
    try:
        return parse_times(_sample(field), field.name) is not None
    except Refusal:
        return True


def holds_years(field: Field) -> bool:
    """Whether its numbers are all whole, and lie between 1000 and 2200."""
    return field.numeric and field.whole and field.distinct > 0 and not (np.abs(field.rough - 1600) > 600).any()


def _runs_through_years(field: Field) -> bool:
    if not holds_years(field):
        return False
    steps = set(np.diff(field.rough[~np.isnan(field.rough)]).tolist())
    return steps in ({0, 1}, {0, -1})


def _unit_of_part(field: Field) -> str | None:
    """The unit of a column that may complete a date, from its heading or from its cells."""
    cells = _sample(field)
    if field.numeric:
        return _PART_HEADINGS.get(field.name.casefold()) or unit_named(field.name)
    if cells and all(map(is_clock_time, cells)):
        return "hour"
    words = {word for cell in cells for word in plain_words(cell) if not word.isdigit()}
    if words and (words <= MONTH_OF.keys() or words == {"m"}):
        return "month"
    return "quarter" if words == {"q"} else unit_named(field.name)


def _finer_columns(region: SheetRegion, main: Field) -> list[Field]:
    """Quarters, weeks, or months and days, beside years. Hours beside days."""
    if main.unique or (main.numeric and not holds_years(main) and unit_named(main.name) != "year"):
        return []
    others = [field for field in region.fields if field is not main]
    parts = {_unit_of_part(field): field for field in reversed(others)}
    if "day" in parts and not parts["day"].numeric:
        # Whole dates, or the days of the week.
        del parts["day"]
    if not main.numeric:
        units = ["hour"] if _unit_of_part(main) in (None, "day", "step") else []
    elif "month" in parts:
        units = ["month", "day", "hour"] if "day" in parts else ["month"]
    else:
        units = ["quarter"] if "quarter" in parts else ["week"]
    return [parts[unit] for unit in units if unit in parts] or _unheaded_months(region, main)


def _unheaded_months(region: SheetRegion, years: Field) -> list[Field]:
    """The column after the years if it runs through 1 to 12 in step with them, and the next if it counts their days."""
    following = region.fields[region.fields.index(years) + 1 :][:2]
    if not holds_years(years) or not following or following[0].distinct != 12:
        return []
    if not np.isin(following[0].rough, np.arange(1, 13)).all():
        return []
    steps = np.diff(12 * years.rough + following[0].rough)
    if (steps > 0).all() or (steps < 0).all():
        return following[:1]
    has_days = len(following) == 2 and np.isin(following[1].rough, np.arange(1, 32)).all()
    return following if has_days and np.isin(steps, (0, 1)).all() else []


def has_a_time_a_row(region: SheetRegion, clock: list[Field]) -> bool:
    """Whether no time comes twice. Plain numbers must be in order too, since a “time” may be that of a reaction."""
    main = clock[0]
    is_plain = len(clock) == 1 and main.numeric and not holds_years(main) and not region.reading.time_column
    if is_plain and times_of_numbers(main.rough[~np.isnan(main.rough)], main.name) is None:
        return False
    return name_each_row_once(clock)


def written_times(clock: list[Field]) -> list[str]:
    """The time of each row as one text, which is empty if a part is."""
    columns = []
    for field, cells in zip(clock, filled_levels(clock), strict=True):
        is_numbered_part = field.numeric and field is not clock[0]
        spelling = _SPELLINGS.get(_unit_of_part(field) or "", "{}") if is_numbered_part else "{}"
        columns.append([text and spelling.format(text) for text in field.sheet.texts(cells)])
    return [" ".join(parts) if all(parts) else "" for parts in zip(*columns, strict=True)]


def read_times(region: SheetRegion, clock: list[Field]) -> Times:
    """The time of each row. A row that has none is refused."""
    main = clock[0]
    kinds = region.sheet.kinds[filled_levels(clock)[0]]
    lacks_time = kinds != NUMBER if main.numeric else kinds == EMPTY
    if lacks_time.any():
        cell = int(region.rows[lacks_time][0]), main.place
        region.findings.faults.add(cell)
        raise Refusal(f"{address(*cell)} holds no time. Fill it in, or read the rows without times.", "time_column")
    try:
        times = parse_times(written_times(clock), main.name)
    except Refusal as refusal:
        raise Question(str(refusal), "time_column", {"Read the rows as even steps": {"time_column": "none"}}) from None
    if times is not None:
        return times
    if len(clock) == 1 and main.numeric:
        return Times(main.rough, "step")
    if len(clock) == 2 and main.numeric and not np.isnan(within := clock[1].rough).any():
        # Years that are only numbered, such as 1, 2, 3.
        years = region.sheet.values[filled_down(main.cells), 0]
        return Times(years * (np.ptp(within) + 1) + within - within.min(), "step")
    raise Refusal(f"“{main.title}” does not hold times throughout. Choose another column, or none.", "time_column")


def times_of_labels(labels: list[str]) -> Times | None:
    """The times that headings or labels name, if they all do."""
    if len(labels) < 3:
        return None
    try:
        return parse_times(labels, "year" if all(map(_YEAR.fullmatch, labels)) else "")
    except Refusal:
        return None


def name_steps(headings: list[str]) -> bool:
    """Whether headings are steps of time, as t1 and Day 2 are, and months and dates. Q1, Q2, Q3 may be questions."""
    are_units = all(unit_named(re.sub(r"\d+$", "", each)) or each.casefold() in MONTH_OF for each in headings)
    return are_units or times_of_labels(headings) is not None


def find_seasons(labels: list[str]) -> range:
    """The places of twelve labels in a row that are the months of a year, or else of four that are its quarters."""
    for count in (12, 4):
        for start in range(len(labels) - count + 1):
            if _are_seasons(labels[start : start + count]):
                return range(start, start + count)
    return range(0)


def _are_seasons(labels: list[str]) -> bool:
    if "".join(labels).upper() == "JFMAMJJASOND":
        return True
    times = times_of_labels([f"2000 {label}" for label in labels])
    return times is not None and times.values.tolist() == [2000 * len(labels) + place for place in range(len(labels))]
