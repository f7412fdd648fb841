"""Binary variables: whether they are dependent, whether pairs are, and the interval of what pairs explain."""

import itertools
from dataclasses import replace

import numpy as np

from relentgui.model.data.datasets import Axis, Table
from tests.studies.harness import Coverage, Effect, Null, covers, run
from tests.studies.samples import draw_counts, draw_weighted

ONE_SAMPLE = {"relentgui.analyses.maximum_entropy.ising.DRAWS": 1}


def spins(size):
    return np.array(list(itertools.product((-1, 1), repeat=size)))


def chain(size, coupling=0.0, field=0.0):
    """The law of spins in a row, each coupled to the next."""
    states = spins(size)
    weights = np.exp(field * states.sum(axis=1) + coupling * (states[:, 1:] * states[:, :-1]).sum(axis=1))
    return (weights / weights.sum()).reshape((2,) * size)


PARITY = (1 + 0.5 * spins(3).prod(axis=1)).reshape(2, 2, 2)


def draw_table(rng, truth, n):
    axes = tuple(Axis(f"s{index}", ("0", "1")) for index in range(truth.ndim))
    return Table(name="spins", axes=axes, values=draw_counts(rng, truth, n))


def draw_without_first(rng, truth, n):
    excluded = (np.arange(truth.size) == 0).reshape(truth.shape)
    return replace(draw_table(rng, np.where(excluded, 0, truth), n), excluded=excluded)


def finds(name, draw, truth, n):
    return lambda rng: run("ising", draw(rng, truth, n))[name]


def is_covered(size, coupling, n):
    law = chain(size, coupling)
    truth = size * np.log(2) + (law * np.log(law)).sum()
    return lambda rng: covers(run("ising", draw_table(rng, law, n)), "explained", truth)


ENTRIES = [
    Null("Three coins, n = 2,000", finds("rejected", draw_table, chain(3), 2_000)),
    Null("Four coins, n = 30", finds("rejected", draw_table, chain(4), 30), trials=200),
    Null("Eight rare signs, n = 100", finds("rejected", draw_table, chain(8, field=-0.9), 100), trials=150),
    Null("Five coins, 150 weighted cases", finds("rejected", draw_weighted, chain(5), 150), trials=200),
    Null("Three coins, one state excluded", finds("rejected", draw_without_first, chain(3), 40), trials=200),
    Null("Pairs, when only the parity of three is biased", finds("has_pairs", draw_table, PARITY, 500)),
    Effect("Five spins in a row, J = 0.25, n = 100", finds("has_pairs", draw_table, chain(5, 0.25), 100), trials=50),
    Effect("The parity of three, n = 500", finds("rejected", draw_table, PARITY, 500)),
    Coverage("From pairs: four spins, n = 500", is_covered(4, 0.3, 500), trials=200, constants=ONE_SAMPLE),
    Coverage("From pairs: eight spins, n = 100", is_covered(8, 0.3, 100), trials=150, constants=ONE_SAMPLE),
]
