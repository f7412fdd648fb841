"""Every test of tables gives a right answer or a refusal on degenerate data: never NaN, nor a numpy warning."""

import numpy as np
import pytest

from relentgui.cli import printing
from relentgui.errors import Refusal
from tests.support.soundness import assert_sound
from tests.support.tables import report_of, table_of

pytestmark = pytest.mark.usefixtures("few_draws")

ONE_WAY = [
    *(
        ("goodness-of-fit", {"family": family, "simulate": "yes"})
        for family in ("model", "groups", "binomial", "poisson")
    ),
    ("compare", {"merge": "yes"}),
    ("neyman-pearson", {}),
    ("bayes", {}),
    ("dirichlet", {}),
]
MANY_WAY = [
    ("independence", {"simulate": "yes"}),
    ("correspondence", {"method": "entropic"}),
    ("loglinear", {"search": "bic"}),
    ("loglinear", {"model": "A:B,A:C,B:C"}),
    ("loglinear", {"model": "A,B,C", "within": "A:B,A:C,B:C"}),
    ("square-table", {"model": "quasi-symmetry"}),
    ("square-table", {"model": "marginal-homogeneity"}),
    ("square-table", {"model": "symmetry", "within": "marginal-homogeneity"}),
    ("square-table", {"model": "quasi-independence", "within": "quasi-symmetry"}),
]
TABLES = {
    "one category": table_of([5]),
    "all zeros": table_of([0, 0, 0]),
    "one observation": table_of([1, 0]),
    "all in the last": table_of([0, 0, 9]),
    "vast": table_of([4e11, 3e11, 0, 1]),
    "proportions": table_of([0.2, 0.5, 0.3]),
    "weights": table_of([2.5, 0.25, 7]),
    "a category excluded": table_of([4, 9, 7], [0, 1, 0]),
    "one row": table_of([[1, 2, 3]]),
    "one observation of two": table_of([[0, 1], [0, 0]]),
    "a diagonal": table_of(np.eye(3) * 4),
    "a triangle": table_of(np.triu(np.full((3, 3), 2))),
    "a triangle, the rest excluded": table_of(np.triu(np.full((3, 3), 2)), np.tril(np.ones((3, 3)), -1)),
    "vast flows": table_of([[1e12, 3e11, 1], [2e11, 0, 5e11], [0, 4e11, 2]]),
    "shares of two": table_of([[0.1, 0.2], [0.3, 0.4]]),
    "weighted flows": table_of([[1.5, 0, 2], [0.001, 3, 4.25], [7, 1, 0]]),
    "one observation of three": table_of(np.arange(8).reshape(2, 2, 2) == 3),
    "a constant variable": table_of(np.arange(6).reshape(2, 1, 3)),
    "vast with thin corners": table_of([[[1, 1e12], [1e12, 3e11]], [[2e11, 1e12], [5e11, 0]]]),
    "a cell of three excluded": table_of(np.arange(12).reshape(2, 2, 3), np.arange(12).reshape(2, 2, 3) == 4),
}


def sound_report_or_none(analysis, table, stored):
    try:
        report = report_of(analysis, table, **stored)
    except Refusal:
        return None
    assert_sound(report)
    return report


@pytest.mark.parametrize("name", TABLES)
def test_a_right_answer_or_a_refusal(name):
    table = TABLES[name]
    runs = ONE_WAY if len(table.axes) == 1 else MANY_WAY
    reports = [sound_report_or_none(analysis, table, stored) for analysis, stored in runs]
    assert any(reports) == (name != "one category")
    assert all(report.values.get("converged", True) for report in reports if report)


def test_a_simulation_in_which_every_table_ties_says_that_it_can_detect_nothing():
    tied = report_of("independence", table_of(np.eye(5)))
    untied = report_of("independence", table_of(3 * np.eye(5)))
    assert "too sparse for this test" in printing.as_text(tied, "nats")
    assert "too sparse for this test" not in printing.as_text(untied, "nats")
