"""Flows among places on a map: the test of the model, the claim of a decay, its shape and its interval."""

import numpy as np

from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_table, draw_weighted
from tests.support.tables import table_of

BETA = 3.0
SHORT_WALKS = {"relentgui.maths.significance.table_walks._WORK": 500_000}


def gravity(rng, places, moves, *, beta=BETA, power=0.0, scatter=0.0, draw=draw_table):
    """The values for random places. `scatter` gives each pair a log-normal factor of its own, the same both ways."""
    points = rng.random((places, 2))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    sizes = rng.lognormal(0, 0.7, places)
    ties = np.triu(rng.normal(0, scatter, (places, places)))
    truth = np.outer(sizes, sizes) * np.exp(ties + ties.T - beta * distances) / (distances + np.eye(places)) ** power
    np.fill_diagonal(truth, 0)
    return run("gravity", draw(rng, truth, moves), {"km": table_of(distances)}, costs=["km"])


def says(name, *arguments, **settings):
    return lambda rng: bool(gravity(rng, *arguments, **settings).get(name))


def prefers_a_power(*arguments, **settings):
    return lambda rng: gravity(rng, *arguments, **settings).get("better_decay") == "power"


def covers_beta(*arguments, **settings):
    return lambda rng: covers(gravity(rng, *arguments, **settings), "beta", BETA)


SPARSE = {"trials": 300, "constants": SHORT_WALKS}
FEWER = {"trials": 150, "constants": SHORT_WALKS}

ENTRIES = [
    Null("Model rejected: 15 places, 100 moves", says("rejected", 15, 100), **SPARSE),
    Null("Model rejected: 15 places, 200 weighted moves", says("rejected", 15, 200, draw=draw_weighted), **FEWER),
    Null("Model rejected: 6 places, 5,000 moves", says("rejected", 6, 5_000), **FEWER),
    Effect("Model rejected: 15 places, 300 moves, uneven ties", says("rejected", 15, 300, scatter=0.8), trials=40),
    Null("Decay found: 15 places, 100 moves", says("decay_found", 15, 100, beta=0), **FEWER),
    Null("Decay found: 10 places, uneven ties", says("decay_found", 10, 10**6, beta=0, scatter=0.8), **SPARSE),
    Effect("Decay found: 15 places, 100 moves, a true decay", says("decay_found", 15, 100), constants=SHORT_WALKS),
    Null("Power preferred: an exponential, uneven ties", prefers_a_power(12, 10**6, scatter=0.4), **FEWER),
    Effect("Power preferred: a power", prefers_a_power(12, 10**5, beta=0, power=1.5), constants=SHORT_WALKS),
    Coverage("β: 15 places, 100 moves", covers_beta(15, 100), **FEWER),
    Coverage("β: 10 places, uneven ties", covers_beta(10, 10**6, scatter=0.8), **SPARSE),
]
