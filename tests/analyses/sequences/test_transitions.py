import numpy as np
import pytest

from relentgui.model.report.plots import Tiles
from tests.support import shown
from tests.support.texts import run, text


def test_counts_are_set_against_their_mean_in_all_shuffles():
    report = run("transitions", text("aaaaabbbbb" * 10))
    assert report.values["counts"].tolist() == [[40, 10], [9, 40]]
    assert report.values["commoner"] == [["a", "a"], ["b", "b"]]
    table = shown.columns(report, "Transitions")
    assert table["By chance"][table["Transition"].index("a → a")] == pytest.approx(50 * 49 / 100, abs=0.3)
    assert table["Probability"][table["Transition"].index("b → a")] == pytest.approx(9 / 49)


def test_unlike_individuals_mark_no_arrow():
    rng = np.random.default_rng(0)
    records = ["".join(rng.choice(list("ab"), 200, p=[share, 1 - share])) for share in (0.1, 0.9)]
    assert not run("transitions", text(*records)).values["rejected"]
    assert run("transitions", text("".join(records))).values["rejected"]


def test_in_bouts_the_lack_of_repeats_is_no_finding_but_a_cycle_is():
    values = run("transitions", text("abc" * 40)).values
    assert values["commoner"] == [["a", "b"], ["b", "c"], ["c", "a"]]
    assert values["rarer"] == [["a", "c"], ["b", "a"], ["c", "b"]]


@pytest.mark.parametrize(("each", "differ", "p"), [(5, True, 2 / 252), (2, None, 2 / 6)])
def test_groups_are_compared_by_dealing_whole_individuals(each, differ, p):
    records = ["aaaabbbb" * 9] * each + ["abab" * 18] * each
    values = run("transitions", text(*records, record_groups=("x",) * each + ("y",) * each)).values
    assert values["groups_differ"] is differ
    assert values["group_p"] == [pytest.approx(p)]


def test_each_individual_has_a_timeline_with_its_breaks():
    plot = shown.plot(run("transitions", text("aab", "b", "ba", record_names=("Ann", "Ann", "Bo"))), "Timelines")
    assert plot.y.categories == ("Ann", "Bo")
    (runs,) = [mark for mark in plot.marks if isinstance(mark, Tiles) and mark.label == "b"]
    assert list(zip(runs.x, runs.x_end, strict=True)) == [(2, 3), (4, 5), (0, 1)]
