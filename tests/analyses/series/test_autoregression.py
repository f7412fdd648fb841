"""Expected values are from R 4.2: ar.yw, ar.burg, spec.ar and Box.test, on the series of its datasets package."""

import numpy as np
import pytest
from scipy import linalg, signal, stats

from relentgui.errors import Refusal
from relentgui.model.data.time_parsing import parse_times
from relentgui.model.numbers import render
from tests.support.series import example, figures, marks, notes, offered, run, series, table

# Luteinizing hormone in blood samples, from Diggle (1990), as in R's lh.
LH = """2.4 2.4 2.4 2.2 2.1 1.5 2.3 2.3 2.5 2 1.9 1.7 2.2 1.8 3.2 3.2 2.7 2.2 2.2 1.9 1.9 1.8 2.7 3 2.3 2 2
2.9 2.9 2.7 2.7 2.3 2.6 2.4 1.8 1.7 1.5 1.4 2.1 3.3 3.5 3.5 3.1 2.6 2.1 3.4 3 2.9"""
NOISE = np.random.default_rng(1).normal(size=60)
YEARS = 1900.0 + np.arange(60)
HOLED = np.where(np.arange(60) == 20, np.nan, NOISE)


def fit(dataset, **stored):
    if isinstance(dataset, str):
        dataset = series(LH.split()) if dataset == "lh" else example(dataset)
    return run("autoregression", dataset, **stored)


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
    result = fit(data, order=str(len(phi)), method=method).values
    assert result["phi"] == pytest.approx(phi) and -result["a"] == pytest.approx(phi)
    assert (result["sigma2"], result["entropy_rate"]) == pytest.approx((sigma2, entropy_rate))


@pytest.mark.parametrize(
    ("data", "order", "period", "statistic", "p", "words"),
    [
        ("sunspots", 9, 10.53047, 15.7838935559, 0.1059880688, "cycle of about 10.5 years"),
        ("lynx", 8, 9.74944, 7.6697756466, 0.6610569971, "cycle of about 9.75 years"),
        ("lake-huron", 2, None, 6.646167831, 0.758373102, "no clear cycle"),
    ],
)
def test_the_defaults_find_the_order_and_the_cycle(data, order, period, statistic, p, words):
    report = fit(data)
    result = report.values
    assert (result["order"], result["period"]) == (order, period and pytest.approx(period, rel=1e-4))
    assert (result["ljung_box"], 10 ** result["ljung_box_log10_p"]) == pytest.approx((statistic, p))
    assert words in render(report.verdict.sentence)


def test_periods_are_in_the_unit_of_time_whichever_way_the_rows_run():
    values = np.sin(np.arange(60) * 2 * np.pi / 12) + 0.1 * NOISE
    times, unit = parse_times([f"01/{k % 12 + 1:02}/{2001 + k // 12}" for k in range(60)])
    forward = fit(series(values, times, unit))
    backward = fit(series(values[::-1], times[::-1], unit))
    assert (forward.values["period"], forward.values["time_unit"]) == (pytest.approx(12, abs=0.2), "month")
    assert backward.values["ljung_box"] == forward.values["ljung_box"]
    assert fit(series(values, 1700.0 + 5 * np.arange(60))).values["period"] == pytest.approx(60, abs=1.5)


def test_noise_is_seldom_said_to_have_a_cycle():
    reports = [fit(series(noise)).values for noise in np.random.default_rng(1).normal(size=(100, 80))]
    assert sum(bool(result["peak_periods"]) for result in reports) > 10
    assert sum(result["period"] is not None for result in reports) <= 5


def test_typed_autocovariances(values):
    result = values("autoregression", "--autocovariances", "1,0.5")
    assert (result["phi"], result["sigma2"], result["extension"][:4]) == ([0.5], 0.75, [1, 0.5, 0.25, 0.125])
    assert result["rival_entropy_rate"] == pytest.approx(result["entropy_rate"] + np.log(0.8))
    assert values("autoregression", "--autocovariances", "2")["order"] == 0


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
        (series(np.arange(200)), {}, "exactly a trend"),
        (None, {"autocovariances": "1, 0.9, 0.2"}, "not positive definite.* lag 2 .* between 0.62 and 1"),
        (None, {"autocovariances": "1, 1"}, "not positive definite.* lag 1"),
        (None, {"autocovariances": "0, 1"}, "positive definite"),
        (None, {"autocovariances": "1, 0.5", "order": "2"}, "too high"),
    ],
)
def test_a_refusal_names_the_cause(dataset, stored, cause):
    with pytest.raises(Refusal, match=cause):
        fit(dataset, **stored)


def test_gaps_can_be_dealt_with():
    holed = series(HOLED, YEARS)
    assert fit(holed, gaps="longest").values["mean"] == pytest.approx(NOISE[21:].mean())
    assert fit(holed, gaps="fill").values["mean"] * 60 == pytest.approx(np.nansum(HOLED) + (NOISE[19] + NOISE[21]) / 2)
    assert fit(holed, gaps="ignore").values["n"] == 59
    assert fit(series([np.nan, *NOISE, np.nan])).values["n"] == 60


@pytest.mark.parametrize("method", ["yule-walker", "burg"])
@pytest.mark.parametrize(
    "values", [[1, 2, 4], np.arange(200), np.sin(np.arange(500)), [0] * 99 + [1], 1e12 + NOISE, 2.0 ** np.arange(80)]
)
def test_degenerate_series_give_finite_results(values, method):
    result = fit(series(values), method=method, baseline="mean").values
    assert np.isfinite([*result["phi"], result["entropy_rate"], *result["peak_periods"]]).all()


def test_a_long_simulated_path_gives_the_model_back():
    report = fit("lynx", order="2", length="20000")
    again = fit(offered(report)[0], criterion="bic").values
    assert again["phi"] == pytest.approx(report.values["phi"], abs=0.02) and again["time_unit"] == "year"


def test_the_numbers_on_show_are_those_of_the_toeplitz_equations():
    values = example("sunspots").values[:, 0]
    n = len(values)
    centred = values - values.mean()
    gamma = np.correlate(centred, centred, "full")[n - 1 :] / n
    sigma2s = [gamma[0]]
    for order in range(1, int(10 * np.log10(n)) + 1):
        lags = gamma[1 : order + 1]
        sigma2s.append(gamma[0] - linalg.solve_toeplitz(gamma[:order], lags) @ lags)
    report = fit("sunspots")
    assert figures(report) == pytest.approx(
        {
            "Order, by AIC": 9,
            "σ²": sigma2s[9],
            "Entropy rate": stats.norm(scale=sigma2s[9] ** 0.5).entropy(),
            "Next value": 135.25933,
            "Told by the past": np.log(gamma[0] / sigma2s[9]) / 2,
            "Mean": values.mean(),
            "n": n,
            "p, residuals": np.log10(0.1059880688),
        }
    )
    phi = linalg.solve_toeplitz(gamma[:9], gamma[1:10])
    assert table(report, "Coefficients")["φ, as in R"] == pytest.approx(phi)
    for heading, penalty in (("AIC above the best", 2), ("BIC above the best", np.log(n))):
        scores = n * np.log(sigma2s) + penalty * np.arange(len(sigma2s))
        assert table(report, "Orders")[heading] == pytest.approx(scores - scores.min())
    assert marks(report, "Residuals")["White noise, level 0.05"].y == pytest.approx(1.959964 / (n - 9) ** 0.5)
    curve = marks(report, "Spectrum")["Maximum entropy"]
    _, response = signal.freqz(1, [1, *-phi], worN=1 / curve.x, fs=1)
    assert curve.y == pytest.approx(sigma2s[9] * np.abs(response) ** 2)


def test_periods_on_show_are_in_the_unit_of_time():
    values = np.sin(np.arange(60) * 2 * np.pi / 12) + 0.1 * NOISE
    report = fit(series(values, 1700.0 + 5 * np.arange(60)), method="yule-walker")
    assert table(report, "Peaks")["Period (years)"][0] == pytest.approx(60, abs=1)
    for mark in map(marks(report, "Spectrum").get, ("Periodogram", "Maximum entropy")):
        assert mark.x[mark.y.argmax()] == pytest.approx(60, abs=1)


def test_a_long_cycle_of_months_is_also_given_in_years():
    values = np.sin(np.arange(240) * 2 * np.pi / 36) + 0.1 * np.random.default_rng(1).normal(size=240)
    report = fit(series(values, 24000.0 + np.arange(240), "month"))
    assert f"months, or {report.values['period'] / 12:.3g} years" in render(report.verdict.sentence)


def test_a_peak_of_noise_is_no_cycle():
    verdict = fit(series(NOISE), order="8").verdict
    assert render(verdict.sentence).startswith("The series has no clear cycle or trend")
    assert verdict.brief == "Order 8, no clear cycle"


def test_a_trend_is_named_and_forecast():
    report = fit(series(2 * np.arange(60) + NOISE, YEARS))
    assert render(report.verdict.sentence).startswith("The series rises by about 2 each year")
    assert (report.values["trend"], report.values["period"]) == ("line", None)
    forecast = table(report, "Forecast")
    assert (forecast["Year"][0], forecast["Forecast"][0]) == ("1960", pytest.approx(120, abs=0.6))
    assert forecast["95% band, to"][0] - forecast["Forecast"][0] == pytest.approx(2 * NOISE.std(), rel=0.3)


@pytest.mark.parametrize(
    ("growth", "most"),
    [(100 * 1.05 ** np.arange(60), 1.5), ((50 + 5 * NOISE.cumsum()).cumsum(), 1.5), (np.arange(60) ** 2, 4)],
)
def test_a_growing_series_has_a_variance_near_that_of_least_squares(growth, most):
    """A parabola is no shape of trend, so its bend is left to the autoregression."""
    values = growth + NOISE[::-1]
    lags = np.column_stack([np.ones(56), *(values[lag : 56 + lag] for lag in range(4))])
    least_squares = linalg.lstsq(lags, values[4:])[1] / 56
    assert 0.3 < fit(series(values)).values["sigma2"] / least_squares < most


def test_a_season_is_the_shortest_pattern_that_repeats():
    report = fit(series(np.tile([5, 0, -5], 20) + 0.3 * NOISE, 24000.0 + np.arange(60), "month"))
    assert report.values["period"] == 3
    assert table(report, "Season")["The season adds"] == pytest.approx([5, 0, -5], abs=0.2)


def test_a_train_of_pulses_has_the_period_of_its_fundamental():
    pulses = 10 * (np.arange(240) % 12 == 0) + np.random.default_rng(1).normal(size=240)
    assert fit(series(pulses)).values["period"] == pytest.approx(12, abs=0.2)


def test_the_longest_stretch_keeps_its_times():
    report = fit(series(HOLED, YEARS), gaps="longest")
    assert "1921 to 1959" in notes(report)
    assert offered(report)[0].times[0] == 1921


def test_an_order_that_predicts_exactly_is_warned_of():
    report = fit(series(np.sin(np.arange(500))), method="burg")
    assert f"predicted exactly at order {len(report.values['entropy_rates'])}," in notes(report)
