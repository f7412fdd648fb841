"""Two variables: dense and sparse tables, and surveys."""

import numpy as np

from relentgui.maths.information.divergence import relative_entropy
from tests.studies import crosstabs
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_clustered, draw_percentages, draw_table, draw_weighted, uneven, zipf


def unrelated(side):
    return uneven(side, 1) * uneven(1, side)


def related(side):
    return unrelated(side) * (1 + 2 * np.eye(side))


def rejects(draw, *arguments):
    return lambda rng: run("independence", draw(rng, *arguments))["rejected"]


def covers_information(draw, truth, n):
    shares = truth / truth.sum()
    information = relative_entropy(shares, np.outer(shares.sum(axis=1), shares.sum(axis=0)))
    return lambda rng: covers(run("independence", draw(rng, truth, n)), "information", round(information, 12))


def covers_odds_ratio(draw, n):
    return lambda rng: covers(run("independence", draw(rng, related(2), n)), "odds_ratio", 9.0)


ZIPF = np.outer(zipf(30), zipf(30))

ENTRIES = [
    Null("2 × 2, n = 30", rejects(draw_table, unrelated(2), 30), trials=600),
    Null("5 × 5, n = 50", rejects(draw_table, unrelated(5), 50), trials=600),
    Null("5 × 5, n = 500", rejects(draw_table, unrelated(5), 500), trials=600),
    Null("12 × 12, n = 150", rejects(draw_table, unrelated(12), 150), trials=600),
    Null("12 × 12, n = 10,000", rejects(draw_table, unrelated(12), 10_000), trials=600),
    Null("27 × 27, n = 1,500", rejects(draw_table, unrelated(27), 1_500)),
    Null("8 × 8 in rounded percentages, n = 150 stated", rejects(draw_percentages, unrelated(8), 150)),
    Null("2 × 2, 1,000 weighted cases", rejects(draw_weighted, unrelated(2), 1_000), trials=600),
    Null("4 × 4, 1,000 weighted cases", rejects(draw_weighted, unrelated(4), 1_000), trials=600),
    Null("8 × 8, 100 weighted cases", rejects(draw_weighted, np.ones((8, 8)), 100)),
    Null("Zipf 8 × 8, 60 weighted cases", rejects(draw_weighted, np.outer(zipf(8), zipf(8)), 60)),
    Null("2 × 2, 1,200 weighted cases in 30 clusters", rejects(draw_clustered, 2, 1_200, 30), trials=600),
    Null("4 × 4, 1,200 weighted cases in 30 clusters", rejects(draw_clustered, 4, 1_200, 30)),
    Null("4 × 4, 1,200 weighted cases in 120 clusters", rejects(draw_clustered, 4, 1_200, 120)),
    Effect("5 × 5, n = 100, diagonal tripled", rejects(draw_table, related(5), 100)),
    Effect("5 × 5, 200 weighted cases, diagonal tripled", rejects(draw_weighted, related(5), 200)),
    Coverage("Mutual information of 0, 5 × 5, n = 50", covers_information(draw_table, unrelated(5), 50)),
    Coverage("Mutual information near 0, 2 × 2, n = 500", covers_information(draw_table, 1 + 0.2 * np.eye(2), 500)),
    Coverage("Mutual information, 5 × 5, n = 100", covers_information(draw_table, related(5), 100)),
    Coverage("Mutual information, 5 × 5, n = 5,000", covers_information(draw_table, related(5), 5_000)),
    Coverage(
        "Mutual information, Zipf 30 × 30, n = 1,000",
        covers_information(draw_table, ZIPF * (1 + 10 * np.eye(30)), 1_000),
        trials=200,
    ),
    Coverage("Mutual information, 5 × 5, 500 weighted cases", covers_information(draw_weighted, related(5), 500)),
    Coverage("Odds ratio, n = 60", covers_odds_ratio(draw_table, 60)),
    Coverage("Odds ratio, 300 weighted cases", covers_odds_ratio(draw_weighted, 300)),
    *crosstabs.ENTRIES,
]
