import numpy as np
import pytest

from relentgui.errors import Refusal
from relentgui.model.data.case_edits import apply_step
from relentgui.model.data.cases import Cases
from relentgui.model.data.steps import EditCell, SetKind, SetMissing
from relentgui.model.data.times import render_time
from relentgui.model.data.variables import Kind, variable_from_keys


def as_text(keys, name="when"):
    return Cases(name="Log", variables=(variable_from_keys(name, Kind.TEXT, keys),))


def as_time(keys, name="when"):
    return apply_step(as_text(keys, name), SetKind(name, "time"))


def shown(cases):
    (variable,) = cases.variables
    return [None if np.isnan(time) else render_time(time, variable.time_unit) for time in variable.as_times()]


@pytest.mark.parametrize(
    ("keys", "name", "expected"),
    [
        (
            ["Mar 2020", "Jan 2020", "NA", "Feb 2020", "Jan 2020"],
            "when",
            ["2020-03", "2020-01", None, "2020-02", "2020-01"],
        ),
        (["13/01/2020", "02/01/2020", ""], "when", ["2020-01-13", "2020-01-02", None]),
        (["202002", "202001", "202003"], "month", ["2020-02", "2020-01", "2020-03"]),
        (["30", "10", "20", "10"], "when", ["30", "10", "20", "10"]),
        (["9:05", "10:00", "8:30", "9:30"], "when", ["545", "600", "510", "570"]),
        (["23:50", "0:00", "0:10"], "when", ["1430", "1440", "1450"]),
    ],
)
def test_values_in_any_order_become_times(keys, name, expected):
    assert shown(as_time(keys, name)) == expected


def test_a_value_that_is_no_time_is_named_and_can_be_marked_missing():
    keys = ["2020-01-30", "2020-01-31", "unknown", "2020-02-01", "2020-02-02"]
    with pytest.raises(Refusal, match="“when” holds “unknown”"):
        as_time(keys)
    with pytest.raises(Refusal, match="“when” holds “red”"):
        as_time(["red", "green"])
    marked = apply_step(as_text(keys), SetMissing("when", "unknown", is_missing=True))
    assert shown(apply_step(marked, SetKind("when", "time")))[1:4] == ["2020-01-31", None, "2020-02-01"]


def test_a_corrected_cell_is_read_as_a_time():
    cases = as_time(["2020-01-01", "2020-02-01", "2020-03-01"])
    assert shown(cases) == ["2020-01", "2020-02", "2020-03"]
    assert shown(apply_step(cases, EditCell("when", 1, "2020-02-15"))) == ["2020-01-01", "2020-02-15", "2020-03-01"]


def test_another_kind_has_no_times():
    cases = apply_step(as_time(["2020-01", "2020-02"]), SetKind("when", "category"))
    assert cases.variables[0].times is None
