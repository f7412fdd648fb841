"""The coordinates of shapes that one mark draws: separate segments, and bands."""

import numpy as np

from relentgui.maths.arrays import Numbers


def segments(starts: Numbers, ends: Numbers) -> Numbers:
    """One coordinate of separate segments, for a single `Line`: error bars, stems or the edges of a graph."""
    starts, ends = np.broadcast_arrays(starts, ends)
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=-1).ravel()


def under(x: Numbers, y: Numbers, base: float | Numbers = 0.0) -> tuple[Numbers, Numbers]:
    """The outline, for an `Area`, of the band between a curve and a base."""
    return np.concatenate([x, x[::-1]]), np.concatenate([y, np.broadcast_to(base, y.shape)[::-1]])
