import numpy as np
import pytest

from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.times import render_time
from relentgui.model.selection import OneSeries

LEVELS = [3.5, 4.25, -1.5, 2.75, 8.5, 6.25]
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
MONTHLY = (10 + np.arange(36).reshape(3, 12) * 7 % 17 / 4).tolist()


def series_of(dataset):
    return OneSeries.select({}, dataset).dataset if isinstance(dataset, Cases) else dataset


def by_month(line):
    return "".join(
        line.format(
            year=2001 + year, month=month + 1, name=MONTHS[month], value=value, decimal=2001 + year + (month + 0.5) / 12
        )
        + "\n"
        for year, values in enumerate(MONTHLY)
        for month, value in enumerate(values)
    )


def grid(headings, labels, rows):
    lines = [headings, *([label, *row] for label, row in zip(labels, rows, strict=True))]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{x}\n" for x in LEVELS),
        " ".join(map(str, LEVELS)),
        "level\n" + "".join(f"{x}\n".replace(".", ",") for x in LEVELS),
        "Year;level\n" + "".join(f"{1990 + i};{x}\n".replace(".", ",") for i, x in enumerate(LEVELS)),
        "".join(f"{1990 + i},{x}\n" for i, x in enumerate(LEVELS)),
        "level,date\n" + "".join(f"{x},2020-0{i + 1}-01\n" for i, x in enumerate(LEVELS)),
        "date,level\n" + "".join(f"2020-0{6 - i}-01,{x}\n" for i, x in enumerate(LEVELS[::-1])),
        "year,month,level\n" + "".join(f"2020,{i + 1},{x}\n" for i, x in enumerate(LEVELS)),
        '"","x"\n' + "".join(f'"{i + 1}",{x}\n' for i, x in enumerate(LEVELS)),
        "Lake\n\nt,level\n,(m)\n" + "".join(f"{i},{x}\n" for i, x in enumerate(LEVELS)) + "Total,23.75\n",
    ],
)
def test_a_series_is_recognised_however_it_is_saved(read, content):
    for series in (read(content), read(content, Series)):
        assert series.values.tolist() == [[x] for x in LEVELS]


def test_years_are_times_and_blanks_are_gaps(read):
    series = read("year,a,b\n1990,1,5\n1991,,6\n1992,3,NA\n1993,4,8\n1994,5,9\n")
    assert (series.columns, series.time_unit, series.times[0]) == (("a", "b"), "year", 1990)
    assert np.argwhere(np.isnan(series.values)).tolist() == [[1, 0], [2, 1]]
    assert np.isnan(read("x\n1.5\n2.5\n\n4.5\n").values[:, 0]).tolist() == [False, False, True, False]


def test_a_slip_in_a_series_is_named(look):
    assert "“4..2” (A4)" in str(look("x\n1.5\n2.5\n4..2\n3.5\n", Series).refusal)


def test_a_covariance_matrix_is_read_as_its_columns(read):
    series = read(",x,y\nx,2,-0.5\ny,-0.5,1\n")
    assert series.columns == ("x", "y") and series.values.tolist() == [[2, -0.5], [-0.5, 1]]


def test_the_kind_can_be_changed(read):
    content = "year,n\n" + "".join(f"{1990 + i},{n}\n" for i, n in enumerate([5, 9, 5, 2, 9, 5]))
    assert isinstance(read(content), Series)
    assert read(content, Table).total == read(content, layout="long").total == 35
    assert read(content, layout="states").symbols == ("5", "9", "2")


@pytest.mark.parametrize(("units", "remarks"), [("-,-,-\n", ["ok"]), ("", ["checked"]), ("", ["final", "provisional"])])
def test_units_and_remarks_do_not_disturb_a_series(read, units, remarks):
    levels = [580 + (7 * t % 11) / 4 for t in range(30)]
    rows = "".join(f"{t + 1},{level},{remarks[t % len(remarks)]}\n" for t, level in enumerate(levels))
    assert series_of(read(f"t,level,status\n{units}{rows}")).values.ravel().tolist() == levels


YEARS = [2001, 2002, 2003]
DATES = [f"{year}-{month:02}" for year in YEARS for month in range(1, 13)]
FLAT = np.ravel(MONTHLY).tolist()


@pytest.mark.parametrize("kind", [Dataset, Series])
@pytest.mark.parametrize(
    "content",
    [
        "# Gauge\n#   decimal  monthly\n" + by_month(" {year} {month} {decimal:.4f} {value}"),
        by_month("{year},{month},{value}"),
        "Visitors;;\n;;Index\n" + by_month("{year};{name};{value}"),
        "Hilltop\nEstimates are marked with a *.\n yyyy mm tmax\n" + by_month(" {year} {month} {value}"),
        "Series,Year,Period,Value\n" + by_month("CU00,{year},M{month:02},{value}"),
        "date,year,level\n" + by_month("{year}-{month:02},{year},{value}"),
        "date,level\n" + by_month("{year}-{month:02},{value} p"),
        "date,level\n" + by_month("{year}-{month:02},{value}").replace("5\n", "5*\n", 4),
        "year,month,level,status\n" + by_month("{year},{month},{value},by {name}"),
        grid(["Year", *MONTHS, "J-D", "DJF"], YEARS, [[*row, 12.5, 11.5] for row in MONTHLY]),
        grid(["Year", *MONTHS, "Note"], YEARS, [[*row, f"note {place}"] for place, row in enumerate(MONTHLY)]),
        grid(["Year", *range(1, 13)], YEARS[::-1], MONTHLY[::-1]),
        grid(["Month", *YEARS], MONTHS, np.transpose(MONTHLY).tolist()),
        grid(["geo", *DATES], ["AA", "BB"], [[*FLAT[:-2], f"{FLAT[-2]} p", f"{FLAT[-1]} e"], FLAT[::-1]]),
    ],
)
def test_a_monthly_series_is_read_whole(read, content, kind):
    series = series_of(read(content, kind, file="sample.txt"))
    assert series.values[:, 0].tolist() == FLAT
    assert [render_time(time, series.time_unit) for time in series.times] == DATES


def test_a_few_years_of_whole_numbers_by_month_are_a_series(read):
    counts = 9 + np.arange(36).reshape(3, 12) * 37 % 91
    assert read(grid(["Year", *MONTHS], YEARS, counts.tolist())).values[:, 0].tolist() == counts.ravel().tolist()


def test_years_across_give_a_series_for_each_country(read):
    content = "Name,Indicator,1991,1992,1993,1994\nA,Births,5,6,7,9\nB,Births,15,16,17,19\n"
    series = read(content, Series)
    assert series.columns == ("A", "B")
    assert series.values[:, 0].tolist() == [5, 6, 7, 9]
    assert "“Indicator”" in series.notices[-1]


def test_total_in_a_label_drops_no_row(read):
    rows = "".join(f'{1990 + i},"Rainfall, total",{level}\n' for i, level in enumerate(LEVELS))
    assert read(f"year,indicator,value\n{rows}").values.ravel().tolist() == LEVELS


def test_a_sentinel_is_asked_about(look, read):
    content = "year,level\n" + "".join(f"{1990 + i},{level}\n" for i, level in enumerate([*LEVELS, -999, 2]))
    result = look(content)
    assert result.needs_a_look
    assert np.isnan(result.dataset.values[6, 0])
    assert read(content, **result.notices[0].remedies["It is a real value"]).values[6, 0] == -999
