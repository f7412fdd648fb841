"""The interval of a category, under the default prior."""

import numpy as np

from tests.studies.harness import Coverage, run
from tests.studies.samples import draw_table, draw_weighted, uneven, zipf

NO_FINDING = "It tests nothing. It estimates each probability."


def covers_a_share(truth, n, draw=draw_table, category=None):
    shares = truth / truth.sum()

    def trial(rng):
        values = run("dirichlet", draw(rng, truth, n))
        index = rng.integers(len(shares)) if category is None else category
        return values["shown_lower"][index] <= shares[index] <= values["shown_upper"][index]

    return trial


ENTRIES = [
    Coverage("A coin of 70%, n = 20", covers_a_share(np.array([7.0, 3.0]), 20)),
    Coverage("An event of 2%, n = 50", covers_a_share(np.array([98.0, 2.0]), 50)),
    Coverage("12 categories, n = 24", covers_a_share(uneven(12), 24)),
    Coverage("12 categories, 300 weighted cases", covers_a_share(uneven(12), 300, draw_weighted)),
    Coverage("100 Zipf categories, n = 100", covers_a_share(zipf(100), 100)),
    Coverage("The commonest of 30 Zipf categories, n = 100", covers_a_share(zipf(30), 100, category=0)),
]
