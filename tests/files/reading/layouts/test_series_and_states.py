import numpy as np
import pytest

from relentgui.model.data.datasets import Series, Table
from relentgui.model.data.texts import Grams, Symbolic, Text

LEVELS = [3.5, 4.25, -1.5, 2.75, 8.5, 6.25]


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


@pytest.mark.parametrize("file", ["a.csv", "a.txt"])
@pytest.mark.parametrize("header", ["state\n", ""])
def test_a_column_of_states_is_a_sequence(read, file, header):
    text = read(header + "rest\nfeed\nrest\nNA\nfeed\nrest\nrest\nNA\n", file=file)
    assert isinstance(text, Text) and text.render(text.codes) == "rest feed rest NA feed rest rest NA"


def test_each_individual_is_a_record_and_a_blank_cuts_one(read):
    text = read("animal,state\nx,rest\ny,feed\nx,feed\ny,feed\nx,\ny,rest\nx,rest\n")
    assert text.render(text.codes) == "rest feed rest feed feed rest"
    assert (text.starts.tolist(), text.record_names) == ([0, 2, 3], ("x", "x", "y"))


def test_numbered_states(read):
    assert read("0 1 1 0 1", Symbolic, "a.txt").codes.tolist() == [0, 1, 1, 0, 1]
    assert read("day,wet\n1,0\n2,1\n3,1\n4,0\n", Symbolic).codes.tolist() == [0, 1, 1, 0]


def test_gram_counts(look, read):
    grams = read("gram,count\nab,3\nb_,2\nNA,1\n")
    assert isinstance(grams, Grams) and grams.symbols == tuple("ab NA") and grams.length == 6
    assert read("bigram;n\nof the;3\nin the;2\n").symbols == ("of", "the", "in")
    assert "“abc” in row 3" in str(look("gram,count\nab,3\nabc,2\n").refusal)


@pytest.mark.parametrize(("units", "remarks"), [("-,-,-\n", ["ok"]), ("", ["checked"]), ("", ["final", "provisional"])])
def test_units_and_remarks_do_not_disturb_a_series(read, units, remarks):
    levels = [580 + (7 * t % 11) / 4 for t in range(30)]
    rows = "".join(f"{t + 1},{level},{remarks[t % len(remarks)]}\n" for t, level in enumerate(levels))
    assert read(f"t,level,status\n{units}{rows}").values.ravel().tolist() == levels


def test_a_constant_remark_does_not_disturb_a_sequence(read):
    text = read("weather,status\n" + "dry,checked\nwet,checked\nwet,checked\n" * 9)
    assert text.render(text.codes[:4]) == "dry wet wet dry"
