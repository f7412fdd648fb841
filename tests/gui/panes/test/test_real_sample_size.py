"""Stating a table's real sample size in the form."""

import pytest

from tests.support.results import figures

pytestmark = pytest.mark.usefixtures("few_draws")


def test_fractional_counts_are_tested_by_every_analysis_once_their_size_is_stated(user):
    user.type_counts(",x,y\na,20.5,9.5\nb,9.5,20.5")
    pane = user.analyse("independence")
    assert "p, chi-square" not in figures(pane)
    user.type_in(pane.form.editors["sample_size"].line, "200")
    user.press("Return")
    user.wait()
    assert figures(pane)["n"] == "200"
    assert "p, chi-square" in figures(pane)
    assert figures(user.analyse("loglinear"))["n"] == "200"
