"""Iterative proportional fitting, with margins taken as matrix-vector products."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.tables.hierarchy import Model, Term

_LONG_ENOUGH = 64
"""numpy broadcasts slowly over an innermost run of fewer cells than this."""


def margin(table: Numbers, term: Term) -> Floats:
    """The sums over the axes outside `term`, which are kept with length 1."""
    shape = table.shape
    sums = table
    # The cells of the kept axes before a run of like axes, and of all the axes after it.
    before = 1
    after = table.size
    for kept, run in itertools.groupby(range(table.ndim), lambda axis: axis in term):
        size = math.prod(shape[axis] for axis in run)
        after //= size
        if kept:
            before *= size
        elif after == 1:
            sums = sums.reshape(before, size) @ np.ones(size)
        else:
            sums = np.ones(size) @ sums.reshape(before, size, after)
    return sums.reshape([size if axis in term else 1 for axis, size in enumerate(shape)])


def _widened(ratios: Floats, shape: Sequence[int]) -> Floats:
    """The ratios, repeated over enough of the last axes for a quick product."""
    split = next((axis for axis in reversed(range(len(shape))) if math.prod(shape[axis:]) >= _LONG_ENOUGH), 0)
    if not split:
        return ratios
    return np.ascontiguousarray(np.broadcast_to(ratios, (*ratios.shape[:split], *shape[split:])))


class Scaling:
    """A fit in progress. It starts even over the cells that `start` marks, and leaves the others at 0."""

    def __init__(self, counts: Numbers, model: Model, start: Numbers) -> None:
        counts = np.ascontiguousarray(counts, dtype=float)
        self._targets = [(term, margin(counts, term)) for term in model]
        self.fitted: Floats = np.array(np.broadcast_to(start, counts.shape), dtype=float, order="C")

    def cycle(self) -> float:
        """Match each margin in turn. Gives the largest discrepancy met, as a chi-square between margins."""
        worst = 0.0
        for term, target in self._targets:
            current = np.maximum(margin(self.fitted, term), 1e-290)
            ratios = target / current
            # A relative gap of rounding's size is no discrepancy, however large the counts.
            gaps = np.maximum(np.abs(ratios - 1) - 2e-14, 0)
            worst = max(worst, float((gaps**2 * current).sum()))
            self.fitted *= _widened(ratios, self.fitted.shape)
        return worst
