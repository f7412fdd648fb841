"""A trend between ordered variables: even and skewed scales, and surveys."""

import itertools

import numpy as np

from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_clustered, draw_percentages, draw_table, draw_weighted, uneven

UNRELATED = uneven(5, 1) * uneven(1, 5)
SKEWED = np.outer([60, 25, 10, 4, 1], [70, 20, 6, 3, 1])
SLOPE = 0.2
TREND = UNRELATED * np.exp(SLOPE * np.outer(range(-2, 3), range(-2, 3)))
U_SHAPE = np.array([[4, 1, 4], [1, 8, 1], [4, 1, 4]])


def gamma_of(truth):
    pairs = itertools.combinations(np.ndindex(truth.shape), 2)
    signed = np.array([truth[one] * truth[two] * np.sign(np.subtract(one, two)).prod() for one, two in pairs])
    return signed.sum() / np.abs(signed).sum()


def rejects(draw, *arguments):
    return lambda rng: run("ordinal", draw(rng, *arguments))["rejected"]


def finds_trend(draw, *arguments):
    return lambda rng: run("ordinal", draw(rng, *arguments))["trend"]


def covered(name, truth, draw, *arguments):
    return lambda rng: covers(run("ordinal", draw(rng, *arguments)), name, truth)


ENTRIES = [
    Null("5 × 5, n = 30", rejects(draw_table, UNRELATED, 30), trials=300),
    Null("5 × 5, n = 250", rejects(draw_table, UNRELATED, 250), trials=600),
    Null("Two skewed scales, n = 300", rejects(draw_table, SKEWED, 300), trials=400),
    Null("A direction in a U-shaped relation, n = 300", finds_trend(draw_table, U_SHAPE, 300), trials=400),
    Null("Rounded percentages, n = 100 stated", rejects(draw_percentages, UNRELATED, 100), trials=300),
    Null("300 weighted cases", rejects(draw_weighted, UNRELATED, 300), trials=600),
    Null("1,200 weighted cases in 30 clusters", rejects(draw_clustered, 4, 1_200, 30), trials=600),
    Effect("A slope of 0.2, n = 100", finds_trend(draw_table, TREND, 100)),
    Effect("A slope of 0.2, 200 weighted cases", finds_trend(draw_weighted, TREND, 200)),
    Coverage("Slope, n = 250", covered("slope", SLOPE, draw_table, TREND, 250), trials=300),
    Coverage("Slope, 300 weighted cases", covered("slope", SLOPE, draw_weighted, TREND, 300), trials=300),
    Coverage("Gamma, n = 60", covered("gamma", gamma_of(TREND), draw_table, TREND, 60), trials=200),
    Coverage("Gamma of 0, in 30 clusters", covered("gamma", 0, draw_clustered, 4, 1_200, 30), trials=300),
]
