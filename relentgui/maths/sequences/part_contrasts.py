"""What differs between two neighbouring parts of a sequence."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.sequences.change_points import Part, divergence_between
from relentgui.maths.sequences.grams import largest

_MOST_DIFFERENCES = 3


@dataclass(frozen=True)
class Difference:
    """The share of a symbol after a context, `before` and `after` a cut. The context may be empty."""

    context: tuple[int, ...]
    symbol: int
    before: float
    after: float


@dataclass(frozen=True)
class Contrast:
    """The divergence between two parts, and their clearest differences."""

    divergence: float
    differences: tuple[Difference, ...]


def contrast(before: Part, after: Part) -> Contrast:
    """Compare two parts. Differences are ranked by the z of two proportions, over all orders up to theirs."""
    highest = max(before.order, after.order)
    scored = [each for order in range(highest + 1) for each in _scored_differences(before, after, order)]
    scored.sort(key=lambda each: -each[0])
    divergence = float(divergence_between(before.counts_at(highest), after.counts_at(highest)))
    return Contrast(divergence, tuple(difference for _, difference in scored[:_MOST_DIFFERENCES]))


def _scored_differences(before: Part, after: Part, order: int) -> list[tuple[float, Difference]]:
    counts = np.array([before.counts_at(order), after.counts_at(order)])
    symbols = counts.shape[-1]
    totals = counts.sum(axis=-1, keepdims=True)
    shares = counts / np.maximum(totals, 1)
    both = np.maximum(totals.sum(axis=0), 1)
    pooled = counts.sum(axis=0) / both
    scores = (shares[0] - shares[1]) ** 2 * totals[0] / both * totals[1] / np.maximum(pooled * (1 - pooled), 1e-12)
    if symbols == 2:
        # The other symbol's share says the same.
        scores[:, 0] = 0
    scored = []
    for cell in largest(scores.ravel(), _MOST_DIFFERENCES).tolist():
        *context, symbol = map(int, np.unravel_index(cell, (symbols,) * (order + 1)))
        first, second = shares.reshape(2, -1)[:, cell].tolist()
        if scores.flat[cell] > 0:
            scored.append((float(scores.flat[cell]), Difference(tuple(context), symbol, first, second)))
    return scored
