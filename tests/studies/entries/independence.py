"""Two variables: dense and sparse tables, and surveys."""

import numpy as np

from tests.studies.harness import Effect, Null, run
from tests.studies.samples import draw_clustered, draw_table, draw_weighted, uneven


def unrelated(side):
    return uneven(side, 1) * uneven(1, side)


def related(side):
    return unrelated(side) * (1 + 2 * np.eye(side))


def rejects(draw, *arguments):
    return lambda rng: run("independence", draw(rng, *arguments))["rejected"]


ENTRIES = [
    Null("2 × 2, n = 30", rejects(draw_table, unrelated(2), 30)),
    Effect("5 × 5, n = 100, diagonal tripled", rejects(draw_table, related(5), 100)),
    Null("4 × 4, 1,000 weighted cases", rejects(draw_weighted, unrelated(4), 1_000)),
    Null("4 × 4, 1,200 weighted cases in 30 clusters", rejects(draw_clustered, 4, 1_200, 30)),
]
