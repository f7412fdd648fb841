"""The fields of written dates, and the days that they stand for in each order that the fields may have."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from relentgui.maths.arrays import Bools, Ints
from relentgui.model.data.time_units import day_numbers
from relentgui.model.data.time_words import MONTH_OF, plain_words

_QUARTER = "q"
_WEEK = "w"
_MARKERS = dict.fromkeys(("q", "qtr", "quarter", "quartal", "trimestre", "t", "k"), _QUARTER)
_MARKERS |= dict.fromkeys(("w", "week", "kw"), _WEEK)
_FILLER = re.compile(r"st|nd|rd|th|er|of|de|m|[年月日]|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?")
_NUMERAL = re.compile(r"[-+]?\d*[.,]?\d*|[-+]?\d+([, ]\d{3})*\.\d+")
_DOTTED = re.compile(r"\d+\. ?\d+\. ?\d+\.?")
_ORDERS = {2: ("ym", "my"), 3: ("ymd", "dmy", "mdy")}
_LAST_SHORT_YEAR = 2049


class DateFields(NamedTuple):
    """The numbers of a date, and its `shape`, a letter for each: y a full year, m a named month, n any other.

    The shape of a quarter or a week ends with q or w. What is no date has no shape.
    """

    shape: str = ""
    numbers: tuple[int, ...] = ()


def date_fields(text: str) -> DateFields:
    """The fields of one date."""
    if _NUMERAL.fullmatch(text):
        return DateFields()
    shape = ""
    marker = ""
    numbers = []
    for word in plain_words(text):
        if word.isdecimal() and len(word) in (1, 2, 4):
            shape += "y" if len(word) == 4 else "n"
            numbers.append(int(word))
        elif word in MONTH_OF:
            shape += "m"
            numbers.append(MONTH_OF[word])
        elif word in _MARKERS:
            marker = _MARKERS[word]
        elif not _FILLER.fullmatch(word):
            return DateFields()
    if len(shape) not in _ORDERS or shape.count("y") > 1 or shape + marker == "nn":
        return DateFields()
    return DateFields(shape + marker, tuple(numbers))


def possible_days(dates: Sequence[str]) -> Iterator[tuple[Ints, Bools]]:
    """For each order of the fields that the dates leave open, the day of each date and whether it exists."""
    fields = [date_fields(text) for text in dates]
    shapes = np.array([each.shape for each in fields])
    numbers = np.array([(*each.numbers, 0, 0, 0)[:3] for each in fields], dtype=np.int64)
    if _are_financial_years(shapes, numbers):
        ones = np.ones(len(dates), dtype=np.int64)
        yield day_numbers(numbers[:, 0], ones, ones)
        return
    is_week = np.char.endswith(shapes, _WEEK)
    is_dotted = all(_DOTTED.fullmatch(text) for text in dates)
    for preferred in ("dmy",) if is_dotted else ("dmy", "mdy", "ymd"):
        parts = np.zeros((3, len(dates)), dtype=np.int64)
        for shape in set(shapes.tolist()) - {""}:
            parts[:, shapes == shape] = _year_month_day(shape, numbers[shapes == shape], preferred)
        days, exists = day_numbers(_with_century(parts[0]), parts[1], parts[2])
        mondays = days - (days - 1) % 7 + 7 * (numbers[:, 1] - 1)
        yield np.where(is_week, mondays, days), exists


def _are_financial_years(shapes: np.ndarray, numbers: Ints) -> bool:
    """Seasons and financial years are written 2019/20."""
    ends_next_year = (numbers[:, 0] + 1) % 100 == numbers[:, 1]
    return len(shapes) > 1 and bool(((shapes == "yn") & ends_next_year).all())


def _year_month_day(shape: str, numbers: Ints, preferred: str) -> Ints:
    """(3, rows) from dates of one shape. Zeros if no order fits."""
    order = _order_of(shape, numbers, preferred)
    if order is None:
        return np.zeros((3, len(numbers)), dtype=np.int64)
    year = numbers[:, order.index("y")]
    month = numbers[:, order.index("m")]
    day = numbers[:, order.index("d")] if "d" in order else np.ones_like(year)
    if shape.endswith(_WEEK):
        # Weeks are counted from the one that holds 4 January.
        january = np.where((month >= 1) & (month <= 53), 1, 0)
        return np.stack([year, january, np.full_like(year, 4)])
    if shape.endswith(_QUARTER):
        return np.stack([year, 3 * month - 2, day])
    return np.stack([year, month, day])


def _order_of(shape: str, numbers: Ints, preferred: str) -> str | None:
    """The preferred order if the shape allows it, or else another that it allows."""
    letters = shape.rstrip(_QUARTER + _WEEK)
    if (shape.endswith(_WEEK) and letters != "yn") or (shape.endswith(_QUARTER) and len(letters) > 2):
        return None
    if letters == "nn":
        return "my" if numbers[:, 0].max() <= 4 else "ym"
    for order in (preferred, "dmy", *_ORDERS[len(letters)]):
        if len(order) == len(letters) and all(own in ("n", part) for own, part in zip(letters, order, strict=True)):
            return order
    return None


def _with_century(years: Ints) -> Ints:
    """Two-digit years run on from 99 to 00, and the last of them is no later than 2049."""
    is_short = years < 100
    if not is_short.any():
        return years
    running = np.rint(np.unwrap(years[is_short], period=100)).astype(np.int64)
    full = years.copy()
    full[is_short] = running + (_LAST_SHORT_YEAR - running.max()) // 100 * 100
    return full
