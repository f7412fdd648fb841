"""Columns of numbers: whether they are correlated, and the interval of what they share."""

import numpy as np

from tests.studies import series_samples as samples
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.series_samples import as_series, mixed, unrelated


def rejects(make):
    return lambda rng: run("gaussian", make(rng))["rejected"]


def correlations(size, r):
    return r + (1 - r) * np.eye(size)


def correlated(draw, size, r, n, unit=None):
    return mixed(draw, np.linalg.cholesky(correlations(size, r)), n, unit)


def is_covered(draw, size, r, n, unit=None):
    make = correlated(draw, size, r, n, unit)
    truth = max(0.0, -np.linalg.slogdet(correlations(size, r))[1] / 2)
    return lambda rng: covers(run("gaussian", make(rng)), "information", truth)


def laplace(rng, n):
    return rng.laplace(size=n)


def sorted_by_first(rng):
    first = np.sort(rng.normal(size=100))
    return as_series(first, first + rng.normal(size=100))


ENTRIES = [
    *(Null(name, rejects(make)) for name, make in samples.UNRELATED.items()),
    Null("Four heavy-tailed columns, n = 6,000", rejects(unrelated(samples.heavy_tails, 4, 6_000))),
    Effect("r = 0.4, n = 60", rejects(correlated(samples.noise, 2, 0.4, 60))),
    Effect("Walks whose steps have r = 0.4", rejects(correlated(samples.walk, 2, 0.4, 100, "year"))),
    Effect("Rows sorted by one column", rejects(sorted_by_first)),
    Coverage("Information: r = 0.5, n = 40", is_covered(samples.noise, 2, 0.5, 40)),
    Coverage("Information: ten columns, r = 0.2, n = 50", is_covered(samples.noise, 10, 0.2, 50)),
    Coverage("Information: Laplace tails, n = 100", is_covered(laplace, 3, 0.5, 100)),
    Coverage("Information: AR(1) columns", is_covered(samples.autoregressive(0.8), 3, 0.5, 100, "year")),
]
