"""Sequences with no memory, pairs with memory but no link, and pairs in which one follows the other."""

import numpy as np

from relentgui.maths.sequences.simulation import simulate_lagged
from tests.studies.harness import Effect, Null, run
from tests.studies.sequences import chain, sticky, text_of


def within(text):
    return run("lagged-information", text, max_lag="5")


def between(first, second):
    return run("lagged-information", first, {"other": second}, second="other")


def unlike_animals(rng):
    return text_of([rng.choice(3, 40, p=rng.dirichlet([1, 1, 1])) for _ in range(8)], 3)


def unlinked(rng):
    return between(chain(rng, sticky(0.9), 300), chain(rng, sticky(0.9), 300))["rejected"]


def finds_the_delay(rng):
    first = chain(rng, sticky(0.7, 3), 500)
    copied = np.where(rng.random(500) < 0.4, np.roll(first.codes, 2), rng.integers(3, size=500))
    found = between(first, text_of([copied], 3))
    return found["rejected"] and found["clearest_lag"] == 2


def finds_lag_3(rng):
    return 3 in within(text_of([simulate_lagged(3, 0.665, 500, rng)], 2))["lags_beyond_chance"]


ENTRIES = [
    Null("200 random bases", lambda rng: within(text_of([rng.integers(4, size=200)], 4))["rejected"], trials=1_000),
    Null("8 unlike animals with no memory", lambda rng: within(unlike_animals(rng))["rejected"], trials=200),
    Null("Two unlinked sticky chains of 300 symbols", unlinked, trials=200),
    Effect("The lag-3 chain, 500 symbols", finds_lag_3, trials=30),
    Effect("A noisy copy, 2 steps later", finds_the_delay, trials=30),
]
