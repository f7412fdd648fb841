"""The entries for what a crosstab adds to the test of independence: marks, effects and a third variable."""

import numpy as np
import scipy

from relentgui.model.data.tabulation import tabulate
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_table, draw_weighted, uneven
from tests.support.tables import table_of

UNRELATED = uneven(4, 1) * uneven(1, 5)
RELATED = uneven(4, 1) * uneven(1, 4) * (1 + 2 * np.eye(4))
ONE_CORNER = np.ones((5, 5)) + np.pad([[0.9, -0.9], [-0.9, 0.9]], (0, 3))
"""Only the four cells of one corner depart from independence, and only the first two rows from the others."""
TWO_GROUPS = np.array([[0.3, 0.7], [0.1, 0.9]])
CONFOUNDED = np.array([[4, 2, 1], [1, 2, 4]])[:, None] * np.array([[3, 2, 1], [1, 2, 3]])


def with_odds_ratio(ratio):
    return CONFOUNDED * np.array([[ratio, 1], [1, 1]])[..., None]


def draw_in_clusters(rng, truth, n):
    """Thirty clusters, each with its own shares around the truth, and log-normal weights."""
    clusters = np.arange(n) % 30
    bounds = rng.dirichlet(60 * truth.ravel() / truth.sum(), 30).cumsum(axis=1)
    cells = (rng.random((n, 1)) > bounds[clusters, :-1]).sum(axis=1)
    return tabulate("survey", table_of(truth).axes, cells, survey_weights=rng.lognormal(0, 0.7, n), clusters=clusters)


def trial(answer, draw, truth, n):
    given = {"given": "C"} if truth.ndim == 3 else {}
    return lambda rng: bool(answer(run("independence", draw(rng, truth, n), **given)))


def marks_anything(values):
    return values["marked_cells"] or values["differing_pairs"]


def marks_outside_the_corner(values):
    return any(max(map(int, cell)) > 1 for cell in values["marked_cells"])


def parts_like_groups(values):
    pairs = [list(map(int, pair)) for pair in values["differing_pairs"]]
    return any(min(group, other) > 1 or outcome > 1 for group, other, outcome in pairs)


def is_rejected(values):
    return values["rejected"]


def levels_differ(values):
    return values.get("homogeneity", {}).get("rejected")


def reverses(values):
    return values["reversal"]


def covering(name, truth):
    return lambda values: covers(values, name, truth)


def cramers_v(truth):
    return scipy.stats.contingency.association(np.rint(truth * 1e6).astype(int))


def uncertainty(truth):
    left = scipy.stats.entropy(truth, axis=1) @ truth.sum(axis=1) / truth.sum()
    return 1 - left / scipy.stats.entropy(truth.sum(axis=0))


def for_each_sampling(kind, name, answer, truth, n, trials=300):
    return [
        kind(f"{name}, n = {n:,}", trial(answer, draw_table, truth, n), trials=trials),
        kind(
            f"{name}, 1,200 weighted cases in 30 clusters", trial(answer, draw_in_clusters, truth, 1_200), trials=trials
        ),
    ]


ENTRIES = [
    *for_each_sampling(Null, "Any marked cell or pair in noise", marks_anything, UNRELATED, 300),
    *for_each_sampling(Null, "A wrong cell marked beside real ones", marks_outside_the_corner, ONE_CORNER, 600),
    *for_each_sampling(Null, "Like groups parted beside unlike ones", parts_like_groups, ONE_CORNER, 600),
    *for_each_sampling(Null, "Given a confounder", is_rejected, CONFOUNDED, 1_500),
    Null("Given a confounder, n = 60", trial(is_rejected, draw_table, CONFOUNDED, 60), trials=200),
    Null("Given a confounder, 200 weighted cases", trial(is_rejected, draw_weighted, CONFOUNDED, 200), trials=300),
    *for_each_sampling(Null, "Levels said to differ in one odds ratio", levels_differ, with_odds_ratio(2), 1_500, 800),
    Null("Levels said to differ, 200 weighted cases", trial(levels_differ, draw_weighted, with_odds_ratio(2), 200)),
    *for_each_sampling(Null, "A reversal, where a relation only vanishes", reverses, CONFOUNDED, 1_500),
    *for_each_sampling(Effect, "Marked cells or pairs, diagonal tripled", marks_anything, RELATED, 200, 50),
    *for_each_sampling(Effect, "Given a confounder, an odds ratio of 3", is_rejected, with_odds_ratio(3), 1_500, 50),
    Effect("A reversal to an odds ratio of 0.7, n = 3,000", trial(reverses, draw_table, with_odds_ratio(0.7), 3_000)),
    *for_each_sampling(Coverage, "Risk difference", covering("risk_difference", 0.2), TWO_GROUPS, 50, 200),
    *for_each_sampling(Coverage, "Cramér’s V", covering("cramers_v", cramers_v(RELATED)), RELATED, 100, 200),
    Coverage("Cramér’s V of 0, n = 60", trial(covering("cramers_v", 0), draw_table, UNRELATED, 60), trials=200),
    *for_each_sampling(
        Coverage, "Uncertainty coefficient", covering("column_uncertainty", uncertainty(RELATED)), RELATED, 100, 200
    ),
    *for_each_sampling(Coverage, "Common odds ratio", covering("common_odds_ratio", 2), with_odds_ratio(2), 1_500, 200),
]
