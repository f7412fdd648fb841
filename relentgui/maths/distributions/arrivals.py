"""Counts as they might have arrived, one observation at a time."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information import simplex

MOST_SHUFFLED = 10_000
"""Observations after this many arrive evenly, so that the work does not grow with n."""


def running_counts(counts: Floats, times: Ints, rng: np.random.Generator) -> Floats:
    """The counts (k, m) after each number of observations, in one random order. They end on `counts` exactly."""
    n = max(1, round(float(counts.sum())))
    shuffled = min(n, MOST_SHUFFLED)
    early_counts = simplex.whole_counts(simplex.normalised(counts), shuffled)
    order = rng.permutation(np.repeat(np.arange(len(counts)), early_counts.astype(int)))
    early = np.array([np.bincount(order[:time], minlength=len(counts)) for time in times.tolist()], dtype=float)
    late_share = np.clip((times - shuffled) / max(n - shuffled, 1), 0, 1)
    late = late_share[:, None] * np.maximum(counts - early_counts, 0)
    return np.where(times[:, None] >= n, counts, early + late)
