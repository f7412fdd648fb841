"""Expected values are from R 4.2: ar.yw, ar.burg, spec.ar and Box.test, on the series of its datasets package."""

import numpy as np
import pytest

from relentgui.analyses.catalogue import CATALOGUE
from relentgui.errors import Refusal
from relentgui.files.examples import examples
from relentgui.files.times import parse_times
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Series
from relentgui.model.numbers import render
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Offer

# Luteinizing hormone in blood samples, from Diggle (1990), as in R's lh.
LH = """2.4 2.4 2.4 2.2 2.1 1.5 2.3 2.3 2.5 2 1.9 1.7 2.2 1.8 3.2 3.2 2.7 2.2 2.2 1.9 1.9 1.8 2.7 3 2.3 2 2
2.9 2.9 2.7 2.7 2.3 2.6 2.4 1.8 1.7 1.5 1.4 2.1 3.3 3.5 3.5 3.1 2.6 2.1 3.4 3 2.9"""
NOISE = np.random.default_rng(1).normal(size=60)


def series(values, times=None, unit="year"):
    values = np.array(values, dtype=float)[:, None]
    return Series(name="x", columns=("x",), values=values, times=times, time_unit="step" if times is None else unit)


def run(dataset, analysis="autoregression", **stored):
    if isinstance(dataset, str):
        dataset = series(LH.split()) if dataset == "lh" else examples()[dataset].read()
    return Request(CATALOGUE[analysis], AvailableData(dataset), stored).run()


@pytest.mark.parametrize(
    ("data", "method", "phi", "sigma2", "entropy_rate"),
    [
        (
            "sunspots",
            "yule-walker",
            [
                1.13046340924,
                -0.35239324309,
                -0.1744832455,
                0.14034108046,
                -0.13582471246,
                0.09627142995,
                -0.05557864929,
                0.00763360037,
                0.19410875591,
            ],
            258.23636319269815,
            4.195876184169972,
        ),
        (
            "sunspots",
            "burg",
            [
                1.16919844652,
                -0.41933055731,
                -0.16693111655,
                0.18415675329,
                -0.13762742342,
                0.05073531776,
                0.0054047413,
                -0.02610158604,
                0.21792374344,
            ],
            222.52175057053356,
            4.12145095930554,
        ),
        ("lynx", "yule-walker", [1.12870317471, -0.58789183893], 807050.7172296183, 8.219509429157842),
        ("lake-huron", "burg", [1.04492665139, -0.24559839807], 0.47887154205080396, 1.0507770847184705),
        ("lh", "yule-walker", [0.65340167869, -0.06362083609, -0.22694020165], 0.1795448362662336, 0.5602733741888299),
    ],
)
def test_it_agrees_with_r(data, method, phi, sigma2, entropy_rate):
    found = run(data, order=str(len(phi)), method=method).values
    assert found["phi"] == pytest.approx(phi) and -found["a"] == pytest.approx(phi)
    assert (found["sigma2"], found["entropy_rate"]) == pytest.approx((sigma2, entropy_rate))


@pytest.mark.parametrize(
    ("data", "order", "period", "statistic", "p", "words"),
    [
        ("sunspots", 9, 10.53047, 15.7838935559, 0.1059880688, "cycle of about 10.5 years"),
        ("lynx", 8, 9.74944, 7.6697756466, 0.6610569971, "cycle of about 9.75 years"),
        ("lake-huron", 2, None, 6.646167831, 0.758373102, "no clear cycle"),
    ],
)
def test_the_defaults_find_the_order_and_the_cycle(data, order, period, statistic, p, words):
    report = run(data)
    found = report.values
    assert (found["order"], found["period"]) == (order, period and pytest.approx(period, rel=1e-4))
    assert (found["ljung_box"], 10 ** found["ljung_box_log10_p"]) == pytest.approx((statistic, p))
    assert words in render(report.verdict.sentence)


def test_periods_are_in_the_unit_of_time_whichever_way_the_rows_run():
    values = np.sin(np.arange(60) * 2 * np.pi / 12) + 0.1 * NOISE
    times, unit = parse_times([f"01/{k % 12 + 1:02}/{2001 + k // 12}" for k in range(60)])
    forward, backward = run(series(values, times, unit)), run(series(values[::-1], times[::-1], unit))
    assert (forward.values["period"], forward.values["time_unit"]) == (pytest.approx(12, abs=0.2), "month")
    assert backward.values["ljung_box"] == forward.values["ljung_box"]
    assert run(series(values, 1700.0 + 5 * np.arange(60))).values["period"] == pytest.approx(60, abs=1)


def test_noise_is_seldom_said_to_have_a_cycle():
    reports = [run(series(noise)).values for noise in np.random.default_rng(1).normal(size=(100, 80))]
    assert sum(bool(found["peak_periods"]) for found in reports) > 10
    assert sum(found["period"] is not None for found in reports) <= 5


def test_typed_autocovariances(values):
    found = values("autoregression", "--autocovariances", "1,0.5")
    assert (found["phi"], found["sigma2"], found["extension"][:4]) == ([0.5], 0.75, [1, 0.5, 0.25, 0.125])
    assert found["rival_entropy_rate"] == pytest.approx(found["entropy_rate"] + np.log(0.8))
    assert values("autoregression", "--autocovariances", "2")["order"] == 0


YEARS = 1900.0 + np.arange(60)
HOLED = np.where(np.arange(60) == 20, np.nan, NOISE)


@pytest.mark.parametrize(
    ("dataset", "stored", "cause"),
    [
        (series(HOLED, YEARS), {}, "gap: there is no value for 1920"),
        (series(HOLED), {}, "gap: there is no value for row 21"),
        (series(NOISE[1:], np.delete(YEARS, 7)), {}, "gap: there is no value for 1907"),
        (series(NOISE, YEARS + 0.5 * (YEARS > 1930)), {}, "unevenly spaced: from 1930 Q1 to 1931 Q3"),
        (series(NOISE, np.minimum(YEARS, 1958)), {}, "more than one value for the time 1958"),
        (series([0.1] * 30), {}, "constant"),
        (series([1, 2]), {}, "at least 3 values"),
        (series([np.nan] * 5), {}, "at least 3 values"),
        (series(NOISE), {"order": "60"}, "too high.* the most is 59"),
        (series(NOISE * 1e200), {}, "another unit"),
        (series(NOISE), {"transform": "log"}, "above 0"),
        (series([1, -1] * 20), {"method": "burg"}, "predicted exactly at order 1"),
        (None, {"autocovariances": "1, 0.9, 0.2"}, "not positive definite.* lag 2 .* between 0.62 and 1"),
        (None, {"autocovariances": "1, 1"}, "not positive definite.* lag 1"),
        (None, {"autocovariances": "0, 1"}, "positive definite"),
        (None, {"autocovariances": "1, 0.5", "order": "2"}, "too high"),
    ],
)
def test_a_refusal_names_the_cause(dataset, stored, cause):
    with pytest.raises(Refusal, match=cause):
        run(dataset, **stored)


def test_gaps_can_be_dealt_with():
    holed = series(HOLED, YEARS)
    assert run(holed, gaps="longest").values["mean"] == pytest.approx(NOISE[21:].mean())
    assert run(holed, gaps="fill").values["mean"] * 60 == pytest.approx(np.nansum(HOLED) + (NOISE[19] + NOISE[21]) / 2)
    assert run(holed, gaps="ignore").values["n"] == 59
    assert run(series([np.nan, *NOISE, np.nan])).values["n"] == 60


@pytest.mark.parametrize("method", ["yule-walker", "burg"])
@pytest.mark.parametrize(
    "values", [[1, 2, 4], np.arange(200), np.sin(np.arange(500)), [0] * 99 + [1], 1e12 + NOISE, 2.0 ** np.arange(80)]
)
def test_degenerate_series_give_finite_results(values, method):
    found = run(series(values), method=method).values
    assert np.isfinite([*found["phi"], found["entropy_rate"], *found["peak_periods"]]).all()


def offered(report):
    return [block.dataset for block in report.blocks if isinstance(block, Offer)]


def test_a_long_simulated_path_gives_the_model_back():
    report = run("lynx", order="2", length="20000")
    again = run(offered(report)[0], criterion="bic").values
    assert again["phi"] == pytest.approx(report.values["phi"], abs=0.02) and again["time_unit"] == "year"


def test_a_series_is_cut_at_quantiles_or_thresholds():
    data = series([5, 1, 3, 6, 2, 4])
    text = offered(run(data, "symbols"))[0]
    assert text.render(text.codes) == "high low middle high low middle"
    text = offered(run(data, "symbols", cut="thresholds", thresholds="4"))[0]
    assert text.render(text.codes) == "high low low high low low"
    assert list(run(series([0, 1, 1, 1, 1, 1]), "symbols").values["counts"]) == [1, 5]
    with pytest.raises(Refusal, match="No value lies above 9"):
        run(data, "symbols", cut="thresholds", thresholds="3, 9")


def test_columns_are_cut_and_crossed():
    table = offered(run("mixed-signals", "symbols", classes="2"))[1]
    rows = examples()["mixed-signals"].read().values
    assert table.counts.flat[-1] == (rows > np.median(rows, axis=0)).all(axis=1).sum() and table.total == 1000
