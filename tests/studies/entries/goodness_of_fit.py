"""One variable against a model or a family: dense, sparse and weighted counts."""

import numpy as np
import scipy

from relentgui.maths.information.divergence import relative_entropy
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_counts, draw_table, draw_weighted, uneven, zipf
from tests.support.tables import table_of

BINOMIAL = scipy.stats.binom.pmf(range(7), 6, 0.4)
POISSON = scipy.stats.poisson.pmf(range(20), 1.5)
GEOMETRIC = 0.6 ** np.arange(20.0)


def draw_listed(rng, truth, n):
    """A sample that is listed up to its largest value, as a user would list it."""
    return table_of(np.trim_zeros(draw_counts(rng, truth, n), "b"))


def typed(model):
    return ",".join(map(str, model / model.sum()))


def rejects(draw, truth, n, **question):
    return lambda rng: run("goodness-of-fit", draw(rng, truth, n), **question)["rejected"]


def true_model(name, draw, truth, n):
    return Null(name, rejects(draw, truth, n, model=typed(truth)))


def covers_k(truth, model, n, **question):
    k = relative_entropy(truth / truth.sum(), model / model.sum())
    return lambda rng: covers(run("goodness-of-fit", draw_listed(rng, truth, n), **question), "k", k)


def against_a_sample(rng, truth, n, other_truth, other_n, draw=draw_table):
    others = {"other": draw(rng, other_truth, other_n)}
    return run("goodness-of-fit", draw(rng, truth, n), others, family="dataset", other="other")


def differ(*samples):
    return lambda rng: against_a_sample(rng, *samples)["rejected"]


def covers_k_between_samples(rng):
    k = relative_entropy(uneven(6) / uneven(6).sum(), np.full(6, 1 / 6))
    return covers(against_a_sample(rng, uneven(6), 300, np.ones(6), 150), "k", k)


ENTRIES = [
    true_model("A coin, n = 20", draw_table, np.ones(2), 20),
    true_model("12 categories, n = 24", draw_table, uneven(12), 24),
    true_model("12 categories, n = 200", draw_table, uneven(12), 200),
    true_model("12 categories, 500 weighted cases", draw_weighted, uneven(12), 500),
    true_model("30 Zipf categories, 200 weighted cases", draw_weighted, zipf(30), 200),
    Null("Binomial, n = 30", rejects(draw_table, BINOMIAL, 30, family="binomial")),
    Null("Binomial, n = 400", rejects(draw_table, BINOMIAL, 400, family="binomial")),
    Null("Poisson, n = 30", rejects(draw_listed, POISSON, 30, family="poisson")),
    Null("Poisson, n = 100,000", rejects(draw_listed, POISSON, 100_000, family="poisson")),
    Null("Two samples of a die, of 1,000 and 100", differ(np.ones(6), 1_000, np.ones(6), 100)),
    Null("Two samples of 30 Zipf categories, of 60 each", differ(zipf(30), 60, zipf(30), 60)),
    Null("Two samples of 200 weighted cases", differ(uneven(6), 200, uneven(6), 200, draw_weighted)),
    Effect("Two samples of unlike dice, of 300 each", differ(uneven(6), 300, np.ones(6), 300)),
    Coverage("K between two samples, of 300 and 150", covers_k_between_samples),
    Effect("12 uneven categories against equal shares, n = 200", rejects(draw_table, uneven(12), 200)),
    Effect("30 Zipf categories against equal shares, 50 weighted cases", rejects(draw_weighted, zipf(30), 50)),
    Effect("A geometric law against Poisson, n = 60", rejects(draw_listed, GEOMETRIC, 60, family="poisson")),
    Coverage("K of 12 categories from equal shares, n = 200", covers_k(uneven(12), np.ones(12), 200), trials=200),
    Coverage("K of a geometric law from Poisson, n = 200", covers_k(GEOMETRIC, POISSON, 200, family="poisson")),
]
