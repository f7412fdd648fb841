import math
from collections import Counter

import numpy as np
import pytest
import scipy

from relentgui.cli import printing
from relentgui.files.examples import examples
from relentgui.maths.sequences import grams, order_scan
from relentgui.maths.significance import shuffling
from relentgui.model.report.blocks import Grid
from tests.support.texts import columns, run, simulated, text


def test_the_scan_finds_lag_three_past_two_acceptances_and_shows_statistics_first():
    previews = []
    result = run("markov-order", simulated(process="lagged"), previews.append, null_order=0).values
    assert (result["order"], result["at_least"], result["bic_order"]) == (3, False, 3)
    assert min(result["p"][:2]) > 0.01
    assert result["nested_df_nominal"] == 31
    assert result["nested_p"] < 0.01
    assert "order" not in previews[0].values
    assert any(isinstance(block, Grid) for block in previews[0].blocks)


def test_the_scan_goes_on_while_its_last_order_stands_out():
    rng = np.random.default_rng(1)
    codes = rng.integers(4, size=3000)
    for place in np.flatnonzero(rng.random(2997) < 0.4):
        codes[place + 3] = codes[place]
    result = run("markov-order", text("".join("acgt"[code] for code in codes))).values
    assert (result["order"], result["at_least"], len(result["p"])) == (3, False, 4)


def test_prose_has_at_least_the_highest_order_that_its_counts_allow():
    assert "at least 3" in run("markov-order", examples()["declaration-latin"].read()).verdict.sentence


def _second_order(length):
    """200 symbols, each of which is the sum of the last two half of the time. Its tables are very sparse."""
    rng = np.random.default_rng(1)
    codes = rng.integers(200, size=length)
    for place in np.flatnonzero(rng.random(length - 2) < 0.5):
        codes[place + 2] = (codes[place] + codes[place + 1]) % 200
    return text([chr(0x4E00 + code) for code in codes])


def test_a_sparse_text_too_long_to_shuffle_whole_still_gets_its_order(monkeypatch):
    monkeypatch.setattr(shuffling, "MOST_SHUFFLED", 4000)
    monkeypatch.setattr(shuffling, "_FREE_COST", 0)
    report = run("markov-order", _second_order(30_000))
    assert (report.values["order"], report.values["p_method"]) == (2, "permutation")
    assert "takes a random" in printing.as_text(report, "nats")


@pytest.mark.parametrize(("module", "limit"), [(grams, "MOST_GRAMS"), (order_scan, "MOST_SCANNED")])
def test_the_default_scan_ends_where_the_grams_are_too_many(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 20)
    report = run("markov-order", simulated(process="lagged"))
    assert (report.values["order"], report.values["at_least"]) == (3, True)
    assert "ends at order 3" in printing.as_text(report, "nats")


def test_the_table_of_tests_on_rain_agrees_with_r():
    """R 4.2: loglin on the tables of (r+1)-grams."""
    report = run("markov-order", examples()["alofi-rain"].read(), max_order=3)
    statistics = [192.07358706778575, 25.83701990888122, 39.062993498715244]
    df = [4, 12, 36]
    shown = columns(report, "Order s within order r")
    assert shown["2nK"] == report.values["g2"] == pytest.approx(statistics)
    assert shown["df"] == report.values["df_nominal"] == df
    assert shown["p, equation (30)"] == pytest.approx(np.log10(scipy.stats.chi2.sf(statistics, df)))
    assert columns(report, "Equation (30) at level 0.05")["Threshold"] == pytest.approx(scipy.stats.chi2.isf(0.05, df))


def test_the_information_criteria_are_those_of_plain_counts():
    rain = examples()["alofi-rain"].read()
    days = rain.codes.tolist()
    n = len(days) - 2
    deviances = []
    for order in range(3):
        grams = Counter(tuple(days[day - order : day + 1]) for day in range(2, len(days)))
        contexts = Counter(tuple(days[day - order : day]) for day in range(2, len(days)))
        deviances.append(-2 * sum(count * math.log(count / contexts[gram[:-1]]) for gram, count in grams.items()))
    parameters = np.array([2, 6, 18])
    aic = deviances + 2 * parameters
    bic = deviances + math.log(n) * parameters
    shown = columns(run("markov-order", rain, max_order=2), "Information criteria")
    assert shown["−2 ln L"] == pytest.approx(deviances)
    assert shown["AIC above the least"] == pytest.approx(aic - aic.min())
    assert shown["BIC above the least"] == pytest.approx(bic - bic.min())


def test_an_order_that_is_significant_only_without_the_correction_is_not_chosen():
    result = run("markov-order", examples()["alofi-rain"].read(), max_order=6).values
    assert 0.05 / 6 < result["p"][1] < 0.05
    assert result["order"] == 1


def test_independent_symbols_show_no_dependence():
    report = run("markov-order", simulated(process="lagged", copying=0.5), max_order=2, null_order=0)
    assert report.verdict.outcome == "kept"
    assert "Order 0 is not rejected within order 2" in printing.as_text(report, "nats")


def test_two_memoryless_records_of_unlike_bases_have_order_zero_and_differ():
    rng = np.random.default_rng(1)
    records = ["".join(rng.choice(list("acgt"), 5000, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2)) for gc in (0.35, 0.65)]
    report = run("markov-order", text(*records), max_order=2)
    assert (report.values["order"], report.values["records_differ"]) == (0, True)
    assert "The records differ from one another" in report.verdict.sentence
    pairs = [scipy.stats.contingency.crosstab(list(record[:-1]), list(record[1:])).count for record in records]
    within = sum(scipy.stats.chi2_contingency(table, lambda_="log-likelihood").statistic for table in pairs)
    assert columns(report, "Order s within order r")["2nK, adjusted"][0] == pytest.approx(within)
    assert run("markov-order", text(*records), max_order=2, pool_records="yes").values["order"] > 0
    one_individual = text(*records, record_names=("one", "one"))
    assert run("markov-order", one_individual, max_order=1).values["records_differ"] is None


def test_bouts_have_no_order_for_never_repeating():
    tosses = "".join(np.random.default_rng(2).choice(list("abcd"), 400))
    report = run("markov-order", text(tosses), max_order=1, collapse_repeats="yes")
    assert (report.values["order"], report.values["never_repeats"]) == (0, True)
    assert report.values["g2"][0] > 100
    assert run("markov-order", text("abc" * 20), max_order=1).values["order"] == 1


def test_a_large_test_that_is_plain_in_a_small_part_goes_no_further(monkeypatch):
    monkeypatch.setattr(shuffling, "_SMALL_COST", 5000)
    result = run("markov-order", _second_order(30_000), max_order=2).values
    assert (result["order"], result["draws"][1]) == (2, 40)
