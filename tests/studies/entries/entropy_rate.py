"""The interval of the entropy rate, on processes whose rate is known."""

from functools import partial

import numpy as np

from relentgui.maths.information.divergence import entropy
from relentgui.maths.sequences import chains, simulation
from tests.studies.harness import Coverage, covers, run
from tests.studies.samples import zipf
from tests.studies.sequences import chain, sticky, text_of

NO_FINDING = "It estimates a rate, and tests nothing."


def covers_chain(rng, matrix, length, records=1):
    truth = chains.entropy_rate(matrix, chains.stationary(matrix))
    return covers(run("entropy-rate", chain(rng, matrix, length, records)), "entropy_rate", truth)


def covers_lagged(rng, length):
    text = text_of([simulation.simulate_lagged(3, 0.665, length, rng)], 2)
    return covers(run("entropy-rate", text), "entropy_rate", entropy(np.array([0.665, 0.335])))


def covers_draws(rng, shares, length):
    seen, codes = np.unique(rng.choice(len(shares), length, p=shares), return_inverse=True)
    return covers(run("entropy-rate", text_of([codes], max(2, len(seen)))), "entropy_rate", entropy(shares))


SPARSE = np.random.default_rng(1).dirichlet(np.full(27, 0.2), 27)

ENTRIES = [
    Coverage("500 fair tosses", partial(covers_draws, shares=np.array([0.5, 0.5]), length=500)),
    Coverage("500 tosses with 2% heads", partial(covers_draws, shares=np.array([0.98, 0.02]), length=500)),
    Coverage("1,000 words from Zipf's law on 500", partial(covers_draws, shares=zipf(500), length=1000)),
    Coverage("A sticky chain, 300 symbols", partial(covers_chain, matrix=sticky(0.9), length=300)),
    Coverage("A sticky chain, 30 records of 20", partial(covers_chain, matrix=sticky(0.7, 3), length=20, records=30)),
    Coverage("A sparse chain of 27 letters, 2,000 symbols", partial(covers_chain, matrix=SPARSE, length=2000)),
    Coverage("The lag-3 chain, 1,024 symbols", partial(covers_lagged, length=1024)),
    Coverage("The lag-3 chain, 200 symbols", partial(covers_lagged, length=200)),
]
