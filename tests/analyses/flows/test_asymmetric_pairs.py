"""The most asymmetric pairs of a square table."""

import pytest
import scipy

from tests.support import shown
from tests.support.tables import report_of, table_of

FLOWS = table_of([[50, 12, 5], [10, 50, 30], [40, 18, 50]])


def test_pairs_are_ranked_by_their_share_of_k_with_the_sign_test():
    report = report_of("square-table", FLOWS)
    pairs = shown.columns(report, "Asymmetric pairs")
    assert pairs["Larger flow"] == ["2 → 0", "1 → 2", "0 → 1"]
    first = scipy.stats.power_divergence([40, 5], lambda_=0).statistic
    assert pairs["Of the asymmetry"][0] == pytest.approx(first / report.values["g2"])
    assert 10 ** pairs["Adjusted p"][0] == pytest.approx(3 * scipy.stats.binomtest(40, 45).pvalue)
    assert report.values["unequal_pairs"] == [["2", "0"]]


def test_the_arrows_turn_when_rows_are_destinations():
    assert report_of("square-table", FLOWS, rows="destinations").values["unequal_pairs"] == [["0", "2"]]
