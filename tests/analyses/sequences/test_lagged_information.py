from collections import Counter

import numpy as np
import pytest
import scipy

from relentgui.errors import Refusal
from relentgui.files.reading import read_file
from tests.support import shown
from tests.support.texts import run, text

TOSSES = "".join(np.random.default_rng(0).choice(list("abc"), 400))


def information(pairs):
    firsts, seconds = zip(*pairs, strict=True)
    entropies = [scipy.stats.entropy(list(Counter(each).values())) for each in (firsts, seconds, pairs)]
    return entropies[0] + entropies[1] - entropies[2]


def test_no_pair_crosses_the_end_of_a_record():
    records = (TOSSES[:30], TOSSES[30:32], TOSSES[32:80])
    table = shown.columns(run("lagged-information", text(*records), max_lag=3), "Lags")
    pairs = [pair for record in records for pair in zip(record, record[3:], strict=False)]
    assert (table["Pairs"][2], table["Information"][2]) == (len(pairs), pytest.approx(information(pairs)))


def test_a_delayed_copy_is_found_at_its_lag_from_either_side():
    leader = text(TOSSES[2:], name="leader")
    follower = text(TOSSES[:-2], name="follower")
    for first, second, lag in ((leader, follower, 2), (follower, leader, -2)):
        report = run("lagged-information", first, second=[second])
        assert report.values["lags_beyond_chance"].tolist() == [lag]
        assert report.verdict.sentence.startswith("leader tells most about follower 2 steps later")
        copied = list(zip(TOSSES[2:-2], TOSSES[2:-2], strict=True))
        assert shown.figures(report)["Information there"].value == pytest.approx(information(copied))


def test_two_variables_of_one_file_stay_in_step_across_gaps(tmp_path):
    rows = [f"{time},{TOSSES[time + 1]},{'' if time == 150 else TOSSES[time]}" for time in range(399)]
    path = tmp_path / "pair.csv"
    path.write_text("\n".join(["time,mother,infant", *rows[::-1]]))
    report = run("lagged-information", read_file(path), states="mother", partner="infant", time="time")
    assert report.verdict.sentence.startswith("mother tells most about infant 1 step later")


def test_sequences_out_of_step_are_refused():
    with pytest.raises(Refusal, match="must be in step"):
        run("lagged-information", text(TOSSES), second=[text(TOSSES[1:])])
