"""Holm's correction of p for the number of tests."""

import numpy as np

from relentgui.maths.arrays import Floats

_LEAST_P = 1e-300


def holm(p_values: Floats) -> Floats:
    """Adjusted p of the same shape. Rejecting those at most α rejects any true null with probability at most α."""
    flat = np.maximum(p_values.ravel(), _LEAST_P)
    order = np.argsort(flat, kind="stable")
    adjusted = np.empty(len(flat))
    adjusted[order] = np.maximum.accumulate(flat[order] * np.arange(len(flat), 0, -1))
    return np.minimum(adjusted, 1.0).reshape(p_values.shape)
