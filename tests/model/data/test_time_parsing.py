from datetime import date, datetime, timedelta

import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.model.data.time_parsing import parse_times
from relentgui.model.data.times import render_time

MONTHS = [date(1998 + k // 12, k % 12 + 1, 1) for k in range(40)]
DAYS = [date(1999, 12, 20) + timedelta(k) for k in range(80)]


def read(cells, heading=""):
    """The first time, the set of steps and the unit."""
    times, unit = parse_times(list(cells), heading)
    return render_time(times[0], unit), set(np.diff(times).round(6)), unit


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m",
        "%Y/%m",
        "%m/%Y",
        "%m.%Y",
        "%Y.%m",
        "%Y%m",
        "%YM%m",
        "%b %Y",
        "%B %Y",
        "%b-%y",
        "%y-%b",
        "%Y %b",
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%d.%m.%y",
        "%m/%d/%y",
        "%Y%m%d",
        "%Y-%m-%d 00:00:00",
        "%d-%b-%y",
    ],
)
def test_monthly_data_is_evenly_spaced_in_months(spelling):
    cells = [month.strftime(spelling) for month in MONTHS]
    assert read(cells) == ("1998-01", {1}, "month")
    assert read(cells[::-1]) == ("2001-04", {-1}, "month")


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%d/%m/%y",
        "%m/%d/%y",
        "%d %B %Y",
        "%b %d, %Y",
        "%A, %B %d, %Y",
        "%d-%b-%y",
        "%Y%m%d",
        "%Y-%m-%dT00:00:00Z",
        "%m/%d/%Y 12:00 AM",
        "%d%b%Y",
    ],
)
def test_daily_data_is_evenly_spaced_in_days(spelling):
    assert read(day.strftime(spelling) for day in DAYS) == ("1999-12-20", {1}, "day")


@pytest.mark.parametrize("spelling", ["{y}Q{q}", "{y}-Q{q}", "Q{q} {y}", "{q}Q{y}", "{y} T{q}", "{y}-{m:02}-01"])
def test_quarters(spelling):
    cells = [spelling.format(y=1990 + k // 4, q=k % 4 + 1, m=k % 4 * 3 + 1) for k in range(1, 12)]
    assert read(cells) == ("1990 Q2", {1}, "quarter")


@pytest.mark.parametrize(
    ("cells", "heading", "expected"),
    [
        (map(str, range(1821, 1830)), "", ("1821", {1}, "year")),
        (["1821", "1822", "1824"], "Année", ("1821", {1, 2}, "year")),
        (["1999/00", "2000/01", "2001/02"], "", ("1999", {1}, "year")),
        (["2001-12-31", "2002-12-31", "2003-12-31"], "", ("2001", {1}, "year")),
        (["1949", "1949.083", "1949.167", "1949.25"], "time", ("1949-01", {1}, "month")),
        (["2020-01-31", "2020-02-29", "2020-03-31", "2020-04-30"], "", ("2020-01", {1}, "month")),
        (["janv. 2020", "févr. 2020", "mars 2020", "avr. 2020"], "", ("2020-01", {1}, "month")),
        (["43831", "43862", "43891", "43922"], "Date", ("2020-01", {1}, "month")),
        (["2020-W52", "2020-W53", "2021-W01"], "", ("2020-12-21", {1}, "week")),
        (["2024-01-05", "2024-01-12", "2024-01-19"], "", ("2024-01-05", {1}, "week")),
        (["1700000000", "1700000060", "1700000120"], "timestamp", ("2023-11-14 22:13", {1}, "minute")),
        (["2024-03-31T01:00+01:00", "2024-03-31T03:00+02:00"], "", ("2024-03-31 01:00", {1}, "hour")),
        (["23:30", "23:45", "0:00"], "", ("1410", {15}, "minute")),
        (["0", "0,5", "1"], "Time (s)", ("0", {0.5}, "second")),
        (["1", "2", "3"], "t", ("1", {1}, "step")),
        (["2001.0417", "2001.1250", "2001.2083"], "decimal date", ("2001-01", {1}, "month")),
    ],
)
def test_other_spellings(cells, heading, expected):
    assert read(cells, heading) == expected


def test_hours_and_working_days():
    hours = [datetime(2024, 1, 12, 20) + timedelta(hours=k) for k in range(30)]
    assert read(hour.strftime("%m/%d/%Y %I:%M %p") for hour in hours) == ("2024-01-12 20:00", {1}, "hour")
    assert read(day.isoformat() for day in DAYS if day.weekday() < 5) == ("1999-12-20", {1}, "working day")


@pytest.mark.parametrize(
    ("cells", "heading"),
    [
        (["269", "321", "585", "871"], "lynx"),
        (["1", "2", "3", "4"], "dose"),
        (["1200", "1850", "1420", "2011"], ""),
        (["0.3", "0.4", "0.5"], "Reaction time"),
        (["3", "1", "2"], "time"),
        (["red", "green", "blue"], "date"),
        (["1-5", "6-10", "11-15"], ""),
        (["1.5", "NA", "2.5", "", "3.5"], "x"),
        (["1234.5", "NA", "1235.6", "1236.1", "1237.2", "1238.3"], "x"),
        (["1,234.5", "1,235.6", "1,236.1"], "x"),
    ],
)
def test_other_columns_are_not_times(cells, heading):
    assert parse_times(cells, heading) is None


def test_dates_that_can_be_read_two_ways_are_refused():
    with pytest.raises(Refusal, match="day or the month first"):
        parse_times([f"01/{k:02}/2020" for k in range(1, 13)])


def test_a_date_that_does_not_exist_is_named():
    with pytest.raises(Refusal, match=r"row 4 .*2021-02-30"):
        parse_times(["2021-02-26", "2021-02-27", "2021-02-28", "2021-02-30", "2021-03-01"])
