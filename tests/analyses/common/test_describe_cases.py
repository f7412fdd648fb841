import statistics

import pytest

from relentgui.analyses.common import describe
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Grid
from relentgui.model.request import Request
from tests.support.cases import cases_of


def test_cases_are_described_variable_by_variable():
    cases = cases_of(age=[20, 20, 35, "NA", 61], vote=["Y", "N", "", "Y", "Y"])
    report = Request(describe.ANALYSIS, AvailableData(cases)).run()
    grids = {
        block.title: [list(column.cells) for column in block.columns]
        for block in report.blocks
        if isinstance(block, Grid)
    }
    ages = [20, 20, 35, 61]
    assert grids["Variables"] == [["age", "vote"], ["Number", "Category"], [3, 2], [1, 1]]
    assert [cells[0] for cells in grids["Numbers"][1:]] == pytest.approx([34, statistics.stdev(ages), 20, 61])
    assert grids["vote"] == [["N", "Y"], [1, 3], [0.25, 0.75]]
    assert (report.values["total"], report.values["complete_cases"]) == (5, 3)
