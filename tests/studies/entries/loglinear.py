"""Models of a 4 × 3 × 4 table, alone and nested. The larger n is about where chi-square starts to decide."""

from dataclasses import replace

import numpy as np

from tests.studies.crosstabs import draw_in_clusters, with_odds_ratio
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_table, draw_weighted, uneven

UNRELATED = uneven(4, 1, 1) * uneven(1, 3, 1) * uneven(1, 1, 4)
CHAIN = uneven(4, 3, 1) * uneven(1, 3, 4)
PAIRS = CHAIN * uneven(4, 1, 4)
RING = np.eye(6) + np.roll(np.eye(6), 1, axis=1)

_CHAIN = "A*B + B*C"
_PAIRS = "A*B + B*C + A*C"
_ONLY_THE_CHOSEN = {"relentgui.analyses.tables.loglinear._SIMULATED_CELLS": 0}


def rejects(truth, n, draw=draw_table, **models):
    return lambda rng: run("loglinear", draw(rng, truth, n), **models)["rejected"]


def draw_ring(rng, truth, n):
    return replace(draw_table(rng, truth, n), excluded=truth == 0)


def nulls(name, truth, sizes, **question):
    return [
        Null(f"{name}, n = {n:,}", rejects(truth, n, **question), trials=300, constants=_ONLY_THE_CHOSEN) for n in sizes
    ]


def effect(name, truth, n, **question):
    return Effect(f"{name}, n = {n:,}", rejects(truth, n, **question), trials=50, constants=_ONLY_THE_CHOSEN)


def search_finds(truth, n, model):
    return lambda rng: run("loglinear", draw_table(rng, truth, n), search="bic")["ranking"][0] == model


def search_invents(truth, n):
    return lambda rng: not search_finds(truth, n, "A, B, C")(rng)


def covers_odds_ratio(draw, n):
    def trial(rng):
        values = run("loglinear", draw(rng, with_odds_ratio(2), n), outcome="B")
        return covers(values["odds_ratios"][0], "odds_ratio", 2)

    return trial


ENTRIES = [
    *nulls("Mutual independence", UNRELATED, (120,)),
    *nulls("Mutual independence, weighted cases", UNRELATED, (200, 1_000), draw=draw_weighted),
    *nulls("Conditional independence", CHAIN, (120, 2_000), model=_CHAIN),
    *nulls("No three-way interaction", PAIRS, (120, 4_000), model=_PAIRS),
    *nulls("No three-way interaction, weighted cases", PAIRS, (400,), model=_PAIRS, draw=draw_weighted),
    *nulls("Conditional independence within no three-way", CHAIN, (120, 1_200), model=_CHAIN, within=_PAIRS),
    *nulls("Independence on a ring of 12 cells", RING, (24, 400), draw=draw_ring),
    effect("A chain, against mutual independence", CHAIN, 300),
    effect("A chain of weighted cases, against mutual independence", CHAIN, 500, draw=draw_weighted),
    effect("All pairs related, against conditional independence", PAIRS, 400, model=_CHAIN),
    effect("A three-way interaction", uneven(4, 3, 4), 400, model=_PAIRS),
    Null(
        "A search by BIC leads with a relation, n = 300",
        search_invents(UNRELATED, 300),
        trials=100,
        constants=_ONLY_THE_CHOSEN,
    ),
    Effect(
        "A search by BIC finds a chain, n = 3,000",
        search_finds(CHAIN, 3_000, "A:B, B:C"),
        trials=30,
        constants=_ONLY_THE_CHOSEN,
    ),
    Coverage(
        "Adjusted odds ratio, n = 200", covers_odds_ratio(draw_table, 200), trials=200, constants=_ONLY_THE_CHOSEN
    ),
    Coverage(
        "Adjusted odds ratio, 1,200 weighted cases in 30 clusters",
        covers_odds_ratio(draw_in_clusters, 1_200),
        trials=200,
    ),
]
