"""One series: cycles, trends and seasons, the band of the forecast, and the interval of the entropy rate."""

import numpy as np

from tests.studies import series_samples as samples
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.series_samples import as_series, autoregressive, moving_average
from tests.support.series import example

UNIT_NORMAL_RATE = np.log(2 * np.pi * np.e) / 2


def fit(values, unit=None):
    return run("autoregression", as_series(values, unit=unit))


def names(findings, draw, n, unit=None):
    def trial(rng):
        values = fit(draw(rng, n), unit)
        return any(values[finding] is not None for finding in findings)

    return trial


def anything(draw, n=100, unit=None):
    return names(("period", "trend"), draw, n, unit)


def a_cycle(draw, n=100, unit=None):
    return names(("period",), draw, n, unit)


def has_period(period, draw, n, unit=None):
    return lambda rng: abs((fit(draw(rng, n), unit)["period"] or 0) / period - 1) < 0.1


def example_has_period(name, period):
    return lambda rng: abs((run("autoregression", example(name))["period"] or 0) / period - 1) < 0.1


def has_shape(shape, draw):
    return lambda rng: fit(draw(rng, 100))["trend"] == shape


def band_holds(draw, ahead, n=100, unit=None):
    def trial(rng):
        path = draw(rng, n + ahead)
        values = fit(path[:n], unit)
        return values["forecast_lower"][ahead - 1] <= path[-1] <= values["forecast_upper"][ahead - 1]

    return trial


def rate_is_covered(draw, n=100):
    return lambda rng: covers(fit(draw(rng, n)), "entropy_rate", UNIT_NORMAL_RATE)


def smooth_walk(rng, n):
    return autoregressive(0.8)(rng, n).cumsum()


def summed_walk(rng, n):
    return samples.walk(rng, n).cumsum()


def laplace_noise(rng, n):
    return rng.laplace(scale=0.5**0.5, size=n)


CYCLIC = autoregressive(1.54, -0.9)

ENTRIES = [
    Null("Noise, 30 values: a cycle or trend", anything(samples.noise, 30), trials=200),
    Null("Noise, 48 months: a cycle, season or trend", anything(samples.noise, 48, "month"), trials=200),
    Null("Heavy tails: a cycle or trend", anything(samples.heavy_tails), trials=200),
    Null("AR(1) with φ = 0.8: a cycle or trend", anything(autoregressive(0.8)), trials=200),
    Null("AR(1) with φ = −0.7: a cycle or trend", anything(autoregressive(-0.7)), trials=200),
    Null("A random walk: a cycle or trend", anything(samples.walk), trials=200),
    Null("A random walk, 60 months: a cycle, season or trend", anything(samples.walk, 60, "month"), trials=200),
    Null("The running total of a random walk: a cycle or trend", anything(summed_walk), trials=200),
    Null("A moving average of 5: a cycle or trend", anything(moving_average(5)), trials=200),
    Null("A moving average of 12, 2,000 values: a cycle or trend", anything(moving_average(12), 2000), trials=100),
    Null("A moving average of 12, 600 values: a cycle or trend", anything(moving_average(12), 600), trials=200),
    Null("A moving average of 3, 72 months: a cycle, season or trend", anything(moving_average(3), 72, "month")),
    Null("A line and noise: a cycle", a_cycle(samples.line), trials=200),
    Null("Growth and noise: a cycle", a_cycle(samples.growth), trials=200),
    Null("A step and noise: a cycle", a_cycle(samples.step), trials=200),
    Effect("The sunspots’ cycle", example_has_period("sunspots", 11), trials=1),
    Effect("The lynx’s cycle", example_has_period("lynx", 9.6), trials=1),
    Effect("AR(2) with a cycle of 10, 300 values", has_period(10, CYCLIC, 300)),
    Effect("A season, 36 months", has_period(12, samples.season_alone, 36, "month")),
    Effect("A season, 96 months", has_period(12, samples.seasonal, 96, "month")),
    Effect("The fundamental under a stronger harmonic, 144 undated values", has_period(12, samples.seasonal, 144)),
    Effect("A line that rises by 4σ", has_shape("line", samples.line)),
    Effect("A shift of 3σ", has_shape("shift", samples.step)),
    Effect("Growth along a curve", has_shape("curve", samples.growth)),
    Coverage("Forecast 1 ahead: AR(1), 30 values", band_holds(autoregressive(0.6), 1, 30), trials=200),
    Coverage("Forecast 10 ahead: AR(2)", band_holds(CYCLIC, 10), trials=200),
    Coverage("Forecast 20 ahead: a random walk", band_holds(samples.walk, 20), trials=200),
    Coverage("Forecast 10 ahead: a walk with drift", band_holds(samples.drifting_walk, 10), trials=200),
    Coverage("Forecast 10 ahead: a walk whose steps persist", band_holds(smooth_walk, 10), trials=200),
    Coverage("Forecast 10 ahead: the running total of a random walk", band_holds(summed_walk, 10), trials=200),
    Coverage("Forecast 10 ahead: growth", band_holds(samples.growth, 10), trials=200),
    Coverage("Forecast 12 ahead: a trend and a season", band_holds(samples.seasonal, 12, 96, "month"), trials=200),
    Coverage("Entropy rate: AR(2)", rate_is_covered(CYCLIC), trials=200),
    Coverage("Entropy rate: Laplace noise", rate_is_covered(laplace_noise), trials=200),
    Coverage("Entropy rate: growth", rate_is_covered(samples.growth), trials=200),
]
