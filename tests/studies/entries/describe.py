"""The interval of the entropy: dense, sparse and long-tailed counts, a survey, and texts with memory."""

import numpy as np

from relentgui.maths.information.divergence import entropy
from relentgui.model.data.texts import Text
from tests.studies.harness import Coverage, covers, run
from tests.studies.samples import draw_counts, draw_table, draw_weighted, uneven, zipf
from tests.support.tables import table_of

NO_FINDING = "It tests nothing. It estimates the entropy."


def draw_seen(rng, truth, n):
    """A table that lists only the categories that were seen, as one made from cases does."""
    counts = draw_counts(rng, truth, n)
    return table_of(counts[counts > 0])


def draw_sticky_text(rng, truth, n):
    """Each symbol repeats the last with probability 0.8, and is otherwise drawn afresh."""
    fresh = rng.choice(len(truth), n, p=truth / truth.sum())
    last_fresh = np.maximum.accumulate(np.where(rng.random(n) < 0.8, 0, np.arange(n)))
    return Text(name="text", symbols=tuple(map(str, range(len(truth)))), codes=fresh[last_fresh])


def entry(name, draw, truth, n):
    true_entropy = entropy(truth / truth.sum())
    return Coverage(name, lambda rng: covers(run("describe", draw(rng, truth, n)), "entropy", true_entropy))


ENTRIES = [
    entry("A fair coin, n = 20", draw_table, np.ones(2), 20),
    entry("A coin of 1%, n = 300", draw_table, np.array([0.99, 0.01]), 300),
    entry("12 categories, n = 5,000", draw_table, uneven(12), 5_000),
    entry("100 equal categories, n = 50", draw_seen, np.ones(100), 50),
    entry("One category of 95% and 50 rare ones, n = 50", draw_seen, np.r_[950.0, np.ones(50)], 50),
    entry("100 Zipf categories, n = 100", draw_seen, zipf(100), 100),
    entry("1,000 Zipf categories, n = 300", draw_seen, zipf(1_000), 300),
    entry("100 Zipf categories, 300 weighted cases", draw_weighted, zipf(100), 300),
    entry("A sticky text of 27 Zipf symbols, n = 5,000", draw_sticky_text, zipf(27), 5_000),
    entry("A sticky text of 4 equal symbols, n = 1,000", draw_sticky_text, np.ones(4), 1_000),
]
