"""The four models of a 6 × 6 table, alone and nested. The larger n is about where chi-square starts to decide."""

import numpy as np

from tests.studies.harness import Effect, Null, run
from tests.studies.samples import draw_table, draw_weighted, uneven

SYMMETRIC = uneven(6, 6) * uneven(6, 6).T
PUSH_AND_PULL = uneven(6, 1) * uneven(1, 6)
TURNING = 2 * np.roll(np.eye(6), 1, axis=1)
BAND = np.abs(np.subtract.outer(range(6), range(6))) <= 2

_ONLY_THE_CHOSEN = {"relentgui.analyses.flows.square_table._SIMULATE_ALL": 0}


def rejects(truth, n, model, within="saturated", draw=draw_table):
    return lambda rng: run("square-table", draw(rng, truth, n), model=model, within=within)["rejected"]


def nulls(name, truth, sizes, *models, draw=draw_table):
    return [
        Null(f"{name}, n = {n:,}", rejects(truth, n, *models, draw=draw), trials=300, constants=_ONLY_THE_CHOSEN)
        for n in sizes
    ]


def effect(name, truth, n, model, draw=draw_table):
    return Effect(f"{name}, n = {n:,}", rejects(truth, n, model, draw=draw), trials=50, constants=_ONLY_THE_CHOSEN)


def finds_pair(truth, n, *, among="012345", draw=draw_table):
    return lambda rng: any(
        set(among).intersection(pair) for pair in run("square-table", draw(rng, truth, n))["unequal_pairs"]
    )


ONE_WAY = SYMMETRIC + np.pad([[0, 6], [0, 0]], (0, 4))

ENTRIES = [
    *nulls("Symmetry", SYMMETRIC, (70, 1_300), "symmetry"),
    *nulls("Symmetry, weighted cases", SYMMETRIC, (200,), "symmetry", draw=draw_weighted),
    *nulls("Quasi-symmetry", SYMMETRIC * PUSH_AND_PULL, (70, 8_000), "quasi-symmetry"),
    *nulls("Quasi-symmetry, banded", SYMMETRIC * PUSH_AND_PULL * BAND, (200,), "quasi-symmetry"),
    *nulls("Quasi-symmetry, weighted cases", SYMMETRIC * PUSH_AND_PULL, (300,), "quasi-symmetry", draw=draw_weighted),
    *nulls("Marginal homogeneity", SYMMETRIC + TURNING, (70, 250), "marginal-homogeneity"),
    *nulls("Quasi-independence", PUSH_AND_PULL + 2 * np.eye(6), (70, 2_000), "quasi-independence"),
    *nulls("Symmetry within quasi-symmetry", SYMMETRIC, (70,), "symmetry", "quasi-symmetry"),
    *nulls("Symmetry within marginal homogeneity", SYMMETRIC, (70,), "symmetry", "marginal-homogeneity"),
    *nulls("Quasi-independence within quasi-symmetry", PUSH_AND_PULL, (70,), "quasi-independence", "quasi-symmetry"),
    effect("A circular flow, against symmetry", SYMMETRIC + TURNING, 200, "symmetry"),
    effect("A circular flow of weighted cases, against symmetry", SYMMETRIC + TURNING, 300, "symmetry", draw_weighted),
    effect("A circular flow, against quasi-symmetry", SYMMETRIC + TURNING, 200, "quasi-symmetry"),
    effect("Push and pull, against marginal homogeneity", SYMMETRIC * PUSH_AND_PULL, 200, "marginal-homogeneity"),
    effect("Distances, against quasi-independence", SYMMETRIC, 200, "quasi-independence"),
    Null(
        "An unequal pair in a symmetric table, n = 1,300",
        finds_pair(SYMMETRIC, 1_300),
        trials=200,
        constants=_ONLY_THE_CHOSEN,
    ),
    Null(
        "An unequal pair beside the real one, 1,500 weighted cases",
        finds_pair(ONE_WAY, 1_500, among="2345", draw=draw_weighted),
        trials=200,
        constants=_ONLY_THE_CHOSEN,
    ),
    Effect("An unequal pair, n = 300", finds_pair(ONE_WAY, 300, among="01"), trials=50, constants=_ONLY_THE_CHOSEN),
]
