"""The verdict between a model and a rival. Choosing the rival and saying that neither fits are both findings."""

import numpy as np

from relentgui.analyses.distributions.neyman_pearson_result import ErrorsBySize
from tests.studies.entries.goodness_of_fit import typed
from tests.studies.harness import Effect, Null, run
from tests.studies.samples import draw_table, draw_weighted

FAIR = np.ones(2)
BIASED = np.array([7.0, 3.0])
DIE = np.ones(6)
LOADED = np.array([1, 1, 1, 1, 1, 2.0])

# The n that is needed and the errors at other sizes take most of the time, and play no part in the verdict.
NO_SIZES = ErrorsBySize(sizes=np.ones(1), log_alphas=np.zeros(1), log_betas=np.zeros(1), alpha_rate=0, beta_rate=0)
VERDICT_ONLY = {
    "relentgui.maths.distributions.neyman_pearson.sample_size": lambda *_: None,
    "relentgui.analyses.distributions.neyman_pearson._errors_by_size": lambda *_: NO_SIZES,
}


def chooses(choices, truth, n, model, rival=None, draw=draw_table):
    question = {"null": typed(model)}
    if rival is not None:
        question["alternative"] = typed(rival)
    return lambda rng: run("neyman-pearson", draw(rng, truth, n), **question)["choice"] in choices


def null(name, *situation, trials=400, **settings):
    return Null(name, chooses(("rival", "neither"), *situation, **settings), trials=trials, constants=VERDICT_ONLY)


ENTRIES = [
    null("A fair coin against 70%, n = 20", FAIR, 20, FAIR, BIASED),
    null("A fair coin against 70%, n = 10,000", FAIR, 10_000, FAIR, BIASED, trials=200),
    null("A fair die against a loaded one, n = 60", DIE, 60, DIE, LOADED, trials=800),
    null("The same, 100 weighted cases", DIE, 100, DIE, LOADED, draw=draw_weighted),
    null("A biased coin, and no rival given", BIASED, 100, FAIR, trials=100),
    Effect("The rival of 70% is chosen, n = 50", chooses(("rival",), BIASED, 50, FAIR, BIASED), constants=VERDICT_ONLY),
    Effect(
        "Neither fits a coin of 53%, n = 10,000",
        chooses(("neither",), np.array([53, 47]), 10_000, FAIR, BIASED),
        constants=VERDICT_ONLY,
    ),
]
