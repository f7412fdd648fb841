"""Simulated surveys whose truth is known."""

import numpy as np

from relentgui.model.data.cases import Cases, Roles
from relentgui.model.data.variables import Kind, variable_from_numbers

_ROLES = ("frequency", "survey_weight", "strata", "clusters")


def survey_of(columns, numbers=()):
    """Cases from arrays by name. All are categories but the `numbers`, and one named for a role has that role."""
    kinds = {name: Kind.NUMBER if name in (*numbers, *_ROLES) else Kind.CATEGORY for name in columns}
    variables = [variable_from_numbers(name, np.asarray(cells, float), kinds[name]) for name, cells in columns.items()]
    roles = Roles(**{role: role for role in _ROLES if role in columns})
    return Cases(name="Survey", variables=tuple(variables), roles=roles)


def noise(rng, n, sizes, skew=0.0, missing=0.0):
    """Independent variables with these numbers of categories. Category j has a share proportional to j^−skew."""
    columns = {}
    for place, size in enumerate(sizes):
        shares = np.arange(1.0, size + 1) ** -skew
        cells = rng.choice(size, n, p=shares / shares.sum()).astype(float)
        columns[f"noise{place}"] = np.where(rng.random(n) < missing, np.nan, cells)
    return columns


def clustered_noise(rng, clusters, sizes, spread=1.0):
    """Independent scales, each with its own level in each cluster."""
    columns = {}
    for place, size in enumerate(sizes):
        levels = spread * rng.normal(size=clusters.max() + 1)[clusters] + rng.normal(size=len(clusters))
        columns[f"noise{place}"] = np.digitize(levels, np.linspace(-1.5, 1.5, size + 1)[1:-1])
    return columns


def blurred(rng, cells, share):
    """A copy in which this share of the cases take the value of another case."""
    return np.where(rng.random(len(cells)) < share, rng.permutation(cells), cells)


def with_known_causes(rng, n):
    """An outcome y of a, b and c, beside an exact copy of a, a blurred copy of b, and noise of up to 60 categories."""
    a = rng.integers(3, size=n)
    b = rng.integers(4, size=n)
    c = rng.integers(2, size=n)
    log_odds = 1.0 * (a - 1) + 0.6 * (b - 1.5) + 0.9 * (c - 0.5)
    y = rng.random(n) < 1 / (1 + np.exp(-log_odds))
    decoys = {"copy": 2 - a, "proxy": blurred(rng, b, 0.4), **noise(rng, n, [2, 3, 4, 5, 7] * 2 + [30, 60])}
    return {"y": y, "a": a, "b": b, "c": c, **decoys}


def with_hidden_pair(rng, n):
    """An outcome y that mostly says whether a and b differ, so that neither says anything alone."""
    a, b = rng.integers(2, size=(2, n))
    return {"y": (a ^ b) ^ (rng.random(n) < 0.2), "a": a, "b": b, **noise(rng, n, [2, 3, 4, 5, 20])}
