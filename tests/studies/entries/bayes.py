"""Selection among hypotheses. It errs if it says that none fits when one is true, or is 95% sure of a false one."""

import numpy as np

from tests.studies.entries.goodness_of_fit import typed
from tests.studies.harness import Effect, Null, run
from tests.studies.samples import draw_table, draw_weighted, uneven

COINS = [np.array([5.0, 5.0]), np.array([7.0, 3.0]), np.array([9.0, 1.0])]
TWELVES = [uneven(12, seed=seed) for seed in range(3)]


def select(table, hypotheses):
    return run("bayes", table, model=[typed(hypothesis) for hypothesis in hypotheses])


def errs(hypotheses, n, draw=draw_table):
    def trial(rng):
        true = rng.integers(len(hypotheses))
        values = select(draw(rng, hypotheses[true], n), hypotheses)
        return values["none_fits"] or np.delete(values["posterior"], true).max() >= 0.95

    return trial


def is_sure_of_the_truth(rng):
    values = select(draw_table(rng, COINS[1], 100), COINS)
    return not values["none_fits"] and values["posterior"][1] >= 0.95


def finds_that_none_fits(rng):
    return select(draw_table(rng, np.array([6, 4]), 500), COINS)["none_fits"]


def chooses_unasked(rng):
    return run("bayes", draw_table(rng, COINS[1], 100))["best"] is not None


ENTRIES = [
    Null("One of three coins, n = 20", errs(COINS, 20)),
    Null("One of three coins, n = 2,000", errs(COINS, 2_000)),
    Null("One of three laws on 12 categories, n = 24", errs(TWELVES, 24)),
    Null("The same, 40 weighted cases", errs(TWELVES, 40, draw_weighted)),
    Null("A biased coin, and no hypotheses given", chooses_unasked, trials=100),
    Effect("95% sure of the true coin, n = 100", is_sure_of_the_truth),
    Effect("None of 50%, 70% and 90% fits a coin of 60%, n = 500", finds_that_none_fits),
]
