"""Seeded tables and surveys for the entries of the study."""

from dataclasses import replace

import numpy as np

from relentgui.model.data.datasets import Axis
from relentgui.model.data.tabulation import tabulate
from tests.support.tables import table_of


def uneven(*shape, seed=0):
    """Fixed log-normal numbers, from which a true distribution is made."""
    return np.random.default_rng([seed, *shape]).lognormal(0, 0.5, shape)


def zipf(size):
    """Zipf's law on this many categories."""
    weights = 1 / np.arange(1, size + 1)
    return weights / weights.sum()


def draw_counts(rng, truth, n):
    """The counts of n independent cases. `truth` is proportional to their distribution."""
    return rng.multinomial(n, truth.ravel() / truth.sum()).reshape(truth.shape).astype(float)


def draw_table(rng, truth, n):
    """A table of n independent cases."""
    return table_of(draw_counts(rng, truth, n))


def _axes(shape):
    return tuple(Axis("ABCDEF"[axis], tuple(map(str, range(size)))) for axis, size in enumerate(shape))


def draw_weighted(rng, truth, n):
    """A survey of n independent cases, with log-normal weights."""
    cells = rng.choice(truth.size, n, p=truth.ravel() / truth.sum())
    return tabulate("survey", _axes(truth.shape), cells, survey_weights=rng.lognormal(0, 0.7, n))


def draw_clustered(rng, side, n, cluster_count):
    """A weighted survey of two independent variables. Each cluster has its own shares, and two make a stratum."""
    clusters = np.arange(n) % cluster_count
    bounds = rng.dirichlet(np.full(side, 2.0), (2, cluster_count)).cumsum(axis=2)
    rows, columns = (rng.random((2, n, 1)) > bounds[:, clusters, :-1]).sum(axis=2)
    design = {"survey_weights": rng.lognormal(0, 0.7, n), "clusters": clusters, "strata": clusters // 2}
    return tabulate("survey", _axes((side, side)), rows * side + columns, **design)


def draw_percentages(rng, truth, n):
    """A table of n cases as a paper prints it, in percentages with one decimal, and with its n stated."""
    return replace(table_of(np.round(100 * draw_counts(rng, truth, n) / n, 1)), sample_size=float(n))
