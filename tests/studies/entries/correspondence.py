"""A map is said to hold a dependence only where there is one, with the diagonal or without it."""

import numpy as np

from tests.studies.harness import Effect, Null, run
from tests.studies.samples import draw_clustered, draw_table, uneven

UNRELATED = uneven(6, 1) * uneven(1, 6)
STAYERS = UNRELATED * (1 + 9 * np.eye(6))
NEIGHBOURS = STAYERS * (1 + 2 * np.eye(6, k=1) + 2 * np.eye(6, k=-1))
SHORT_WALKS = {"relentgui.maths.significance.table_walks._WORK": 200_000}


def finds(draw, *arguments, **stored):
    return lambda rng: run("correspondence", draw(rng, *arguments), **stored)["rejected"]


ENTRIES = [
    Null("6 × 6, n = 80", finds(draw_table, UNRELATED, 80)),
    Null("4 × 4, 1,200 weighted cases in 30 clusters", finds(draw_clustered, 4, 1_200, 30)),
    Effect("6 × 6, n = 80, with stayers", finds(draw_table, STAYERS, 80)),
    Null(
        "Stayers alone, n = 300, no diagonal",
        finds(draw_table, STAYERS, 300, diagonal="exclude"),
        constants=SHORT_WALKS,
    ),
    Effect(
        "Moves to neighbours, n = 400, no diagonal",
        finds(draw_table, NEIGHBOURS, 400, diagonal="exclude"),
        constants=SHORT_WALKS,
    ),
]
