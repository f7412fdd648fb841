"""Made-up files of SPSS, Stata and SAS, written by pyreadstat."""

import datetime
import struct

import pandas
import pyreadstat
import pytest

from relentgui.model.data.variables import Kind


@pytest.fixture
def written(tmp_path):
    def written(writer, columns, **dictionary):
        getattr(pyreadstat, writer)(pandas.DataFrame(columns), tmp_path / "data", **dictionary)
        return (tmp_path / "data").read_bytes()

    return written


def weighted_by(content, place):
    return content[:76] + struct.pack("<i", place) + content[80:]


def test_a_dictionary_gives_labels_order_unchosen_answers_and_missing_codes(read, written):
    content = written(
        "write_sav",
        {"size": [4.0, 1, 9, 2, 1], "pay": [10.5, -1, -2, 20, 30], "land": ["NA", "EU", "NA", "", "EU"]},
        column_labels={"size": "How large?"},
        variable_value_labels={
            "size": {1: "Small", 2: "Other", 3: "Large", 4: "Other", 9: "Refused"},
            "land": {"NA": "North America", "EU": "Europe"},
        },
        missing_ranges={"size": [9], "pay": [{"lo": -9, "hi": -1}]},
        variable_measure={"size": "ordinal", "pay": "scale"},
    )
    size, pay, land = read(content, file="a.sav").variables
    assert (size.title, size.kind) == ("How large?", Kind.ORDERED)
    assert size.categories().labels == ("Small", "Other (2)", "Large", "Other (4)")
    assert size.categories().codes.tolist() == [3, 0, -1, 1, 0]
    assert (size.missing, size.value_labels["9"]) == ({"9"}, "Refused")
    assert (pay.kind, pay.missing) == (Kind.NUMBER, {"-1", "-2"})
    assert (set(land.categories().labels), land.missing_count) == ({"North America", "Europe"}, 1)


def test_the_lettered_missing_values_of_stata_are_kept_apart(read, written):
    labels = {"vote": {1: "Yes", 2: "No", "a": "Refused"}}
    content = written(
        "write_dta", {"vote": [1, "a", 2, None, 1]}, variable_value_labels=labels, missing_user_values={"vote": ["a"]}
    )
    (vote,) = read(content, file="a.dta").variables
    assert vote.categories().labels == ("Yes", "No")
    assert (vote.missing, vote.value_labels[".a"]) == ({"", ".a"}, "Refused")


@pytest.mark.parametrize("writer", ["write_sav", "write_dta", "write_xport"])
def test_dates_and_variable_labels(read, written, writer):
    days = [datetime.date(2020, 2, day) for day in (27, 28, 29)]
    content = written(writer, {"seen": days, "mass": [1.5, 2.25, None]}, column_labels={"mass": "Mass in kg"})
    seen, mass = read(content, file="a.dta").variables
    assert (seen.kind, seen.as_times().tolist()) == (Kind.TIME, [day.toordinal() for day in days])
    assert (mass.label, mass.numbers.tolist(), mass.missing_count) == ("Mass in kg", [1.5, 2.25], 1)


@pytest.mark.parametrize(("weights", "role"), [([2.0, 1, 3], "frequency"), ([0.5, 1, 1.5], "survey_weight")])
def test_weight_by_is_followed(read, written, weights, role):
    columns = {"note": ["sixteen letters!", "b", "c"], "w": weights, "x": [1.0, 2, 1]}
    content = weighted_by(written("write_sav", columns, column_labels={"note": "A remark."}), 3)
    assert getattr(read(content, file="a.sav").roles, role) == "w"
    assert read(content, file="a.sav").variable("w").kind == Kind.NUMBER
    assert getattr(read(content, file="a.sav", count_column="none").roles, role) == ""


def test_large_whole_weights_of_a_survey_are_asked_about(look, written):
    content = weighted_by(written("write_sav", {"x": [1.0, 2] * 40, "w": [1500.0, 900] * 40}), 2)
    assert "weighted by “w”" in str(look(content, file="a.sav").refusal)
