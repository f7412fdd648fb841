"""Throws that are counted as they come."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints


def simulated_throws(model: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Throws from a model. With the same seed, a longer run begins with the shorter one."""
    throws: Ints = np.searchsorted(model.cumsum() / model.cumsum()[-1], rng.random(count), side="right")
    return throws


def running_shares(throws: Ints, size: int) -> Floats:
    """The share of each outcome after each throw, (throws, size)."""
    shares: Floats = np.eye(size)[throws].cumsum(axis=0) / np.arange(1, len(throws) + 1)[:, None]
    return shares
