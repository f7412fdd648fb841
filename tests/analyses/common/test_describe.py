"""The numbers and lines that describe a dataset."""

import numpy as np
import pytest
import scipy.stats

from relentgui.analyses.common import describe
from relentgui.model.data.datasets import Series
from tests.support import shown
from tests.support.tables import report_of, table_of


def test_a_table_shows_its_margins_and_its_entropy():
    report = report_of("describe", table_of([[1, 0, 3], [4, 5, 7]]))
    figures = shown.figures(report)
    assert [figures[label].value for label in ("n", "m", "Empty cells")] == [20, 6, 1]
    assert figures["H"].value == pytest.approx(scipy.stats.entropy([1, 3, 4, 5, 7]))
    assert shown.columns(report, "A")["Count"].tolist() == [4, 16]
    assert shown.columns(report, "B")["Share"].tolist() == [0.25, 0.25, 0.5]


def test_a_series_is_summarised_without_its_gaps():
    series = Series(name="series", columns=("x",), values=np.array([[1], [np.nan], [7]]))
    summary = shown.columns(report_of("describe", series), "Columns")
    headings = ("Mean", "Standard deviation", "Least", "Most", "Gaps")
    assert [summary[heading][0] for heading in headings] == [4, 18**0.5, 1, 7, 1]


def test_an_outline_names_four_variables_and_counts_the_others():
    lines = describe.outline(table_of(np.ones((2,) * 6))).split("\n")
    assert lines[0] == "A (2): 0, 1"
    assert lines[4:] == ["and 2 more variables"]
