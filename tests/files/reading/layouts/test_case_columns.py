"""The kinds, codes and missing values of columns of cases."""

import numpy as np
import pytest

from relentgui.files.reading.layouts.missing_codes import sentinels_in
from relentgui.model.data.variables import Kind


@pytest.fixture
def column(read):
    """The variable of a column that stands beside another, in a file of cases."""

    def column(cells, **choices):
        return read("x;pet\n" + "".join(f"{cell};cat\n" for cell in cells), layout="cases", **choices).variable("x")

    return column


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["red", "blue"] * 10, Kind.CATEGORY),
        (["Agree", "Disagree", "Neutral"] * 7, Kind.ORDERED),
        ([1, 2, 3, "NA"] * 5, Kind.CATEGORY),
        ([f"{number},5" for number in range(20)], Kind.NUMBER),
        ([f"2020-03-{day:02}" for day in range(1, 21)], Kind.TIME),
        ([f"P{number}" for number in range(20)], Kind.IDENTIFIER),
        ([f"It took {number} days" for number in range(20)], Kind.TEXT),
    ],
)
def test_kinds_are_proposed(column, cells, kind):
    assert column(cells).kind == kind


@pytest.mark.parametrize("codes", [("007", "07", "7"), ("12345678901234567", "12345678901234568")])
def test_codes_stay_as_they_are_written(column, codes):
    assert set(column(codes * 3).categories().labels) == set(codes)


def test_spellings_are_merged_unless_they_are_genotypes(column):
    assert column(["yes", "Yes", "Yes", "no"]).categories().labels == ("no", "Yes")
    assert len(column(["yes", "Yes", "no"], merge_spellings="no").categories().labels) == 3
    assert len(column(["AA", "Aa", "aa"]).categories().labels) == 3


def test_missing_is_one_rule(column):
    variable = column(["a", "NA", ".", "#N/A", "", "None", "refused"], missing_codes="x=refused")
    assert variable.categories().labels == ("a", "None")


def test_a_sentinel_is_not_used_as_a_number_until_the_user_says_so(column):
    cells = [-999, 3.5, 4.25, 5.5, 2.5, 6.5]
    assert column(cells).sentinels == {"-999"}
    assert np.nanmin(column(cells).as_numbers()) == 2.5
    assert column(cells, missing_codes="none").as_numbers().min() == -999
    assert (column(cells, missing_codes="-999").missing, column(cells, missing_codes="-999").sentinels) == (
        {"-999"},
        set(),
    )


@pytest.mark.parametrize(
    ("values", "sentinels"),
    [([1, 2, 3, 4, 5, 999], [999]), ([120, 450, 30, 700, 640, 999], []), ([-800, 500, 3, 9, -20, -999], [])],
)
def test_nines_among_their_like_are_no_sentinels(values, sentinels):
    assert sentinels_in(np.array(values, dtype=float)) == sentinels
