import numpy as np
import pytest

from relentgui.model.data.datasets import Dataset
from relentgui.model.data.texts import Symbolic


def pieces(text):
    return [text.render(codes) for codes in np.split(text.codes, text.starts[1:])]


@pytest.mark.parametrize("file", ["a.csv", "a.txt"])
@pytest.mark.parametrize("header", ["state\n", ""])
@pytest.mark.parametrize("missing", ["NA", "#N/A", ""])
def test_a_missing_state_is_a_break(read, file, header, missing):
    text = read(f"{header}rest\nfeed\nrest\n{missing}\nfeed\nrest\nrest\n{missing}\n", file=file)
    assert pieces(text) == ["rest feed rest", "feed rest rest"]
    assert len(set(text.record_names)) == 1


def test_a_mark_for_missing_can_be_a_state(look, read):
    content = "state\nEU\nNA\nEU\nEU\nNA\n"
    (remedy,) = look(content).notices[0].remedies.values()
    assert pieces(read(content, **remedy)) == ["EU NA EU EU NA"]


@pytest.mark.parametrize("times", [("30", "10", "40", "20"), ("9:30", "9:05", "10:00", "9:10")])
def test_bare_states_follow_their_times(read, times):
    content = "time,behaviour\n{},rest\n{},feed\n{},rest\n{},feed\n".format(*times)
    assert pieces(read(content)) == ["feed feed rest rest"]
    assert pieces(read(content, Symbolic, layout="states", time_column="none")) == ["rest feed rest feed"]


def test_each_individual_is_a_record_and_a_blank_cuts_one(read):
    text = read("animal,state\nx,rest\ny,feed\nx,feed\ny,feed\nx,\ny,rest\nx,rest\n", layout="states")
    assert pieces(text) == ["rest feed", "rest", "feed feed rest"]
    assert text.record_names == ("x", "x", "y")


@pytest.mark.parametrize("kind", [Dataset, Symbolic])
def test_padded_rows_are_sequences_that_keep_their_names(read, kind):
    text = read("id,t1,t2,t3,t4\n1,a,b,NA,NA\n2,b,NA,a,a\n3,a,a,b,NA\n4,b,a,b,NA\n", kind)
    assert pieces(text) == ["a b", "b", "a a", "a a b", "b a b"]
    assert text.record_names == ("1", "2", "2", "3", "4")


def test_rows_without_headings_are_sequences(read):
    assert pieces(read("a,b,b,a,a,b\nb,b,a\na,a,b,b,a\n", Symbolic)) == ["a b b a a b", "b b a", "a a b b a"]


def test_columns_beside_the_steps_are_named(read):
    text = read("sex,Jan,Feb,Mar\nm,a,b,b\nf,b,a,a\nm,a,a,b\n", layout="states")
    assert pieces(text) == ["a b b", "b a a", "a a b"]
    assert "“sex”" in text.notices[-1]


def test_numbered_states(read):
    assert read("0 1 1 0 1", Symbolic, "a.txt").codes.tolist() == [0, 1, 1, 0, 1]
    assert read("day,wet\n1,0\n2,1\n3,1\n4,0\n", Symbolic).codes.tolist() == [0, 1, 1, 0]


def test_a_constant_remark_does_not_disturb_a_sequence(read):
    text = read("weather,status\n" + "dry,checked\nwet,checked\nwet,checked\n" * 9)
    assert text.render(text.codes[:4]) == "dry wet wet dry"
