"""A series as symbols: the interval of the entropy of a symbol, given the one before."""

import numpy as np
from scipy import stats

from tests.studies.harness import Coverage, covers, run
from tests.studies.series_samples import as_series, autoregressive

NO_FINDING = "It recodes a series as symbols, and names no finding."


def true_entropy(phi):
    """That of a normal AR(1), cut at its terciles."""
    edges = np.concatenate([[-9], stats.norm.ppf([1 / 3, 2 / 3]), [9]])
    values = stats.norm.ppf((np.arange(3_000) + 0.5) / 3_000)
    below = stats.norm.cdf((edges - phi * values[:, None]) / np.sqrt(1 - phi**2))
    return stats.entropy(np.diff(below).reshape(3, -1, 3).mean(axis=1), axis=1).mean()


def is_covered(phi, n):
    def trial(rng):
        values = run("symbols", as_series(autoregressive(phi)(rng, n)))
        return covers(values, "conditional_entropy", true_entropy(phi))

    return trial


ENTRIES = [
    Coverage("Entropy given the one before: φ = 0.5, n = 100", is_covered(0.5, 100)),
    Coverage("Entropy given the one before: φ = 0.9, n = 400", is_covered(0.9, 400)),
]
