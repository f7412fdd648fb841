"""A false finding is an order above the true one, or records that are said to differ when they do not."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from relentgui.analyses.texts.text_models import ModelRecipe, text_model
from relentgui.files.reading import read_file
from relentgui.maths.sequences import simulation
from relentgui.maths.texts.smoothed_walks import start_walk
from relentgui.model.data.texts import Text
from tests.studies.harness import Effect, Null, run
from tests.studies.sequences import animals, bouts, chain, sticky, text_of
from tests.support.paths import ROOT

FEW_SHUFFLES = {
    "relentgui.maths.significance.shuffling._FREE_COST": 0,
    "relentgui.maths.significance.shuffling._MOST_COST": 0,
}
SHARES = np.array([0.4, 0.3, 0.2, 0.1])
CYCLE = np.array([[0, 0.7, 0.3], [0.3, 0, 0.7], [0.7, 0.3, 0]])


def exceeds(rng, make, order):
    return run("markov-order", make(rng))["order"] > order


def is_order(rng, make, order):
    return run("markov-order", make(rng))["order"] == order


def differ(rng, make):
    return bool(run("markov-order", make(rng))["records_differ"])


def unlike_bases(rng, length=3000):
    return text_of([rng.choice(4, length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2) for gc in (0.35, 0.65)], 4)


def unlike_coins(rng):
    return text_of([rng.binomial(1, bias, 10) for bias in rng.beta(2, 2, 100)], 2)


def herd(rng, matrix, length, count):
    return text_of(animals(rng, matrix, length, count), len(matrix))


def lagged(rng, length=1024, records=1):
    return text_of([simulation.simulate_lagged(3, 0.665, length, rng) for _ in range(records)], 2)


@cache
def english_chain(order):
    text = read_file(ROOT / "resources" / "examples" / "english-sample.txt", Text, {"alphabet": "latin27"})
    return text, text_model(ModelRecipe((text,), order)).law(1, 1)


def like_english(rng, order):
    text, law = english_chain(order)
    return replace(text, codes=start_walk(law, rng).draw(8_000))


def true_order(name, make, order):
    trial = partial(is_order, make=make, order=order)
    constants = {"relentgui.maths.significance.shuffling._FREE_COST": 0}
    return Effect(f"{name}: the true order", trial, trials=20, least_power=0.8, constants=constants)


def null(name, trial, trials=200, **fields):
    return Null(name, partial(trial, **fields), trials=trials, constants=FEW_SHUFFLES)


def effect(name, trial, **fields):
    return Effect(name, partial(trial, **fields), trials=30, constants=FEW_SHUFFLES)


ENTRIES = [
    null("500 coin tosses", exceeds, trials=2000, make=partial(chain, matrix=sticky(0.5), length=500), order=0),
    null("Two memoryless records, 35% and 65% GC", exceeds, make=unlike_bases, order=0),
    null("100 unlike coins, 10 tosses each", exceeds, make=unlike_coins, order=0),
    null(
        "20 unlike animals of order 1, 40 acts each",
        exceeds,
        make=partial(herd, matrix=sticky(0.6, 3), length=40, count=20),
        order=1,
    ),
    null("300 bouts that cannot repeat", exceeds, make=partial(chain, matrix=bouts(SHARES), length=300), order=0),
    null(
        "Bouts of 50 animals, 12 each",
        exceeds,
        trials=400,
        make=partial(chain, matrix=bouts(SHARES), length=12, records=50),
        order=0,
    ),
    null(
        "40 records of one chain are said to differ",
        differ,
        make=partial(chain, matrix=sticky(0.7, 3), length=15, records=40),
    ),
    Null(
        "8,000 independent letters of English",
        partial(exceeds, make=partial(like_english, order=0), order=0),
        trials=100,
        constants={"relentgui.maths.significance.shuffling._FREE_COST": 0},
    ),
    true_order("8,000 letters of an English chain of order 1", partial(like_english, order=1), 1),
    true_order("8,000 letters of an English chain of order 2", partial(like_english, order=2), 2),
    true_order("1,024 symbols of the lag-3 chain", lagged, 3),
    effect("The lag-3 chain, in 30 records of 40", is_order, make=partial(lagged, length=40, records=30), order=3),
    effect("200 bouts that tend to cycle", is_order, make=partial(chain, matrix=CYCLE, length=200), order=1),
    effect("Records of 35% and 65% GC are said to differ", differ, make=unlike_bases),
]
