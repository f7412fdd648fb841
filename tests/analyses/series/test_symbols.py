"""A series cut into classes."""

import numpy as np
import pytest
from scipy import stats

from relentgui.errors import Refusal
from tests.support.series import example, figures, notes, offered, run, series, table


def test_a_series_is_cut_at_quantiles_or_thresholds():
    data = series([5, 1, 3, 6, 2, 4])
    text = offered(run("symbols", data))[0]
    assert text.render(text.codes) == "high low middle high low middle"
    text = offered(run("symbols", data, cut="thresholds", thresholds="4"))[0]
    assert text.render(text.codes) == "high low low high low low"
    assert list(run("symbols", series([0, 1, 1, 1, 1, 1])).values["counts"]) == [1, 5]
    with pytest.raises(Refusal, match="No value lies above 9"):
        run("symbols", data, cut="thresholds", thresholds="3, 9")


def test_columns_are_cut_and_crossed():
    crossed = offered(run("symbols", example("mixed-signals"), classes="2"))[1]
    rows = example("mixed-signals").values
    assert crossed.counts.flat[-1] == (rows > np.median(rows, axis=0)).all(axis=1).sum() and crossed.total == 1000


def test_the_counts_and_entropies_on_show():
    report = run("symbols", series([1, 2, 3, 1, 2, 3, 1, 1]), cut="thresholds", thresholds="1, 2")
    assert list(table(report, "Classes")["Count"]) == [4, 2, 2]
    assert list(table(report, "Transitions")["middle"]) == [2, 0, 0]
    assert figures(report)["Entropy of a symbol"] == pytest.approx(stats.entropy([4, 2, 2]))
    # Only “low” leaves any doubt of what follows it.
    assert figures(report)["Given the one before"] == pytest.approx(3 / 7 * stats.entropy([1, 2]))


def test_with_no_threshold_the_cut_is_the_mean():
    report = run("symbols", series([1, 2, 3, 10]), cut="thresholds")
    assert table(report, "Classes")["Values"] == ["up to 4", "above 4"]


def test_classes_that_ties_merge_are_mentioned():
    assert "Equal values leave 2 classes in place of 3." in notes(run("symbols", series([0, 1, 1, 1, 1, 1])))
