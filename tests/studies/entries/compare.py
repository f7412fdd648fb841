"""The interval of K, from a model and from another sample."""

import numpy as np

from relentgui.maths.information.divergence import relative_entropy
from tests.studies.harness import Coverage, covers, run
from tests.studies.samples import draw_table, draw_weighted, uneven, zipf

NO_FINDING = "It tests nothing. It estimates the entropy, as a description does, and K."


def true_k(truth, model):
    return round(relative_entropy(truth / truth.sum(), model / model.sum()), 12)


def from_model(name, truth, model, n, draw=draw_table):
    typed = ",".join(map(str, model / model.sum()))
    k = true_k(truth, model)
    return Coverage(name, lambda rng: covers(run("compare", draw(rng, truth, n), model=typed), "k", k))


def from_sample(name, truth, model, n, model_n):
    def trial(rng):
        others = {"other": draw_table(rng, model, model_n)}
        values = run("compare", draw_table(rng, truth, n), others, against="dataset", other="other")
        return covers(values, "k", true_k(truth, model))

    return Coverage(name, trial)


ENTRIES = [
    from_model("K of 0, 100 Zipf categories, n = 100", zipf(100), zipf(100), 100),
    from_model("K near 0, a coin of 55%, n = 500", np.array([0.55, 0.45]), np.ones(2), 500),
    from_model("A rare event, 50 times the model’s, n = 30", np.array([0.95, 0.05]), np.array([0.999, 0.001]), 30),
    from_model("12 categories, n = 24", uneven(12), np.ones(12), 24),
    from_model("12 categories, n = 5,000", uneven(12), np.ones(12), 5_000),
    from_model("100 Zipf categories from equal shares, n = 100", zipf(100), np.ones(100), 100),
    from_model("100 equal shares from Zipf’s law, n = 100", np.ones(100), zipf(100), 100),
    from_model("12 categories, 300 weighted cases", uneven(12), np.ones(12), 300, draw_weighted),
    from_sample("K of 0, samples of 1,000 and 100", np.ones(6), np.ones(6), 1_000, 100),
    from_sample("Samples of 300 and 300", uneven(6), np.ones(6), 300, 300),
]
