"""The map of a survey: its related pairs, its choice of variables, its synergies and the intervals of its shares."""

from functools import partial

import numpy as np

from relentgui.maths.information.divergence import entropy
from tests.studies.harness import Coverage, Effect, Null, run
from tests.support.surveys import blurred, clustered_noise, noise, survey_of, with_hidden_pair, with_known_causes

MIXED = [2, 3, 5, 7] * 3
FIVES = [5] * 6


def weights(rng, n):
    return {"survey_weight": rng.lognormal(0, 0.8, n)}


def plain(rng, n, sizes, **shape):
    return noise(rng, n, sizes, **shape)


def weighted(rng, n, sizes, **shape):
    return noise(rng, n, sizes, **shape) | weights(rng, n)


def oversampled(rng):
    """Cases with a = 1 or b = 1 are drawn four times as often, so the two are related in the sample alone."""
    columns = noise(rng, 3000, [2, 2, 4, 4, 4])
    chances = np.where(columns["noise0"] + columns["noise1"] > 0, 1, 0.25)
    drawn = rng.random(3000) < chances
    return {name: cells[drawn] for name, cells in (columns | {"survey_weight": 1 / chances}).items()}


def clustered(rng, cluster_count, sizes, spread):
    clusters = np.arange(1500) % cluster_count
    return clustered_noise(rng, clusters, sizes, spread) | weights(rng, 1500) | {"clusters": clusters}


def finds_a_pair(rng, make):
    return bool(run("associations", survey_of(make(rng)))["related"])


def finds_anything_for_an_outcome(rng, make):
    values = run("associations", survey_of(make(rng)), outcome="noise0")
    return bool(values["selected"] or values["synergies"] or values["related_to_outcome"])


def finds_synergy_of_copies(rng):
    columns = noise(rng, 1000, [3] * 5)
    copies = {name: blurred(rng, columns["noise0"], 0.4) for name in "abc"}
    return bool(run("associations", survey_of(columns | copies), outcome="noise0")["synergies"])


def finds_the_one_pair(rng, make):
    columns = make(rng)
    columns["copy"] = blurred(rng, columns["noise1"], 0.7)
    return ["noise1", "copy"] in run("associations", survey_of(columns))["related"]


def selects_the_causes(rng, n, design=lambda rng, n: {}):
    selected = run("associations", survey_of(with_known_causes(rng, n) | design(rng, n)), outcome="y")["selected"]
    return sorted(selected) == ["a", "b", "c"]


def households(rng, n):
    return {"clusters": np.arange(n) // 10}


def finds_the_hidden_pair(rng):
    values = run("associations", survey_of(with_hidden_pair(rng, 500)), outcome="y")
    return values["synergies"] == [["a", "b"]] and sorted(values["selected"]) == ["a", "b"]


def covers_the_share(rng, size, n, design):
    """y copies x with probability 0.4. In clusters, that probability is each cluster's own, around 0.4."""
    joint = 0.4 * np.eye(size) / size + 0.6 / size**2
    truth = 2 - entropy(joint.ravel()) / np.log(size)
    clusters = np.arange(n) % 30
    chances = rng.uniform(0.1, 0.7, 30)[clusters] if design == "clusters" else 0.4
    x, other = rng.integers(size, size=(2, n))
    columns = {"x": x, "y": np.where(rng.random(n) < chances, x, other)}
    columns |= {"": {}, "weights": weights(rng, n), "clusters": {"clusters": clusters}}[design]
    values = run("associations", survey_of(columns), outcome="y")
    return bool(values["shares_lower"][0] <= truth <= values["shares_upper"][0])


NOISE = {
    "12 variables of 2 to 7 categories, 1,000 cases": partial(plain, n=1000, sizes=MIXED),
    "12 variables, 60 cases, a tenth missing": partial(plain, n=60, sizes=MIXED, missing=0.1),
    "40 variables with rare categories, 300 cases": partial(plain, n=300, sizes=[2, 4] * 20, skew=4),
    "6 variables of 30 categories, 400 cases": partial(plain, n=400, sizes=[30] * 6, skew=1),
    "12 weighted variables with rare categories": partial(weighted, n=600, sizes=MIXED, skew=2),
    "Weights that undo an oversampling": oversampled,
    "6 scales in 30 weighted clusters": partial(clustered, cluster_count=30, sizes=FIVES, spread=1.0),
    "6 traits of 12 whole clusters": partial(clustered, cluster_count=12, sizes=[2, 3] * 3, spread=20.0),
}
OUTCOMES = {
    "An outcome among 8 unrelated variables": partial(plain, n=500, sizes=[2, 3, 5, 7, 2, 3, 5, 30], skew=1),
    "An outcome in 30 weighted clusters": partial(clustered, cluster_count=30, sizes=[2, 3, 5, 5], spread=1.0),
}

ENTRIES = [
    *(Null(name, partial(finds_a_pair, make=make), trials=200) for name, make in NOISE.items()),
    *(Null(name, partial(finds_anything_for_an_outcome, make=make), trials=200) for name, make in OUTCOMES.items()),
    Null("Synergy among blurred copies of an outcome", finds_synergy_of_copies, trials=100),
    Effect("One weak pair among 78", partial(finds_the_one_pair, make=partial(plain, n=500, sizes=MIXED))),
    Effect(
        "One weak pair in 30 weighted clusters",
        partial(finds_the_one_pair, make=partial(clustered, cluster_count=30, sizes=FIVES, spread=0.5)),
    ),
    Effect(
        "Just the 3 causes among 17 variables, 1,500 cases",
        partial(selects_the_causes, n=1500),
        least_power=0.9,
        trials=50,
    ),
    Effect(
        "The same with weights, 3,000 cases",
        partial(selects_the_causes, n=3000, design=weights),
        least_power=0.9,
        trials=50,
    ),
    Effect(
        "The same in clusters, 3,000 cases",
        partial(selects_the_causes, n=3000, design=households),
        least_power=0.9,
        trials=50,
    ),
    Effect("Two causes that say nothing apart", finds_the_hidden_pair, least_power=0.9, trials=50),
    Coverage("A share, 3 × 3, 300 cases", partial(covers_the_share, size=3, n=300, design=""), trials=100),
    Coverage("A share, 10 × 10, 300 cases", partial(covers_the_share, size=10, n=300, design=""), trials=100),
    Coverage("A share, weighted", partial(covers_the_share, size=3, n=600, design="weights"), trials=100),
    Coverage("A share, in 30 clusters", partial(covers_the_share, size=3, n=1500, design="clusters"), trials=100),
]
