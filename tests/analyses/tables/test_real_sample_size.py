"""Tables whose total is not known to be their number of cases."""

import numpy as np
import pytest

from tests.support.tables import report_of, table_of

FRACTIONAL = table_of([[20.5, 9.5], [9.5, 20.5]])
G2 = 8.257904878619328


def test_fractional_counts_have_statistics_and_no_verdict():
    values = report_of("independence", FRACTIONAL).values
    assert (values["g2"], values["df"]) == (pytest.approx(G2), 1)
    assert values["rejected"] is None
    assert values["p"] is None
    assert "odds_ratio_lower" not in values


def test_frequencies_are_tested_at_their_total():
    values = report_of("independence", FRACTIONAL, as_frequencies="yes").values
    assert (values["n"], values["p_method"], values["rejected"]) == (60, "chi-square", True)


def test_a_stated_size_scales_the_table():
    values = report_of("independence", FRACTIONAL, sample_size="20").values
    assert values["g2"] == pytest.approx(G2 / 3)
    assert values["rejected"] is False


@pytest.mark.parametrize("factor", [1 / 20, 1000])
def test_shares_or_population_estimates_of_whole_cases_give_the_test_of_those_cases(factor):
    counts = np.array([[7, 3], [2, 8]])
    stated = report_of("independence", table_of(counts * factor), sample_size="20")
    assert stated.values == report_of("independence", table_of(counts)).values
