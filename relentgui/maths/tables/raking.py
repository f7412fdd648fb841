"""Raking: the I-projection of a table on the tables with given one-way margins (Deming and Stephan 1940)."""

from collections.abc import Mapping

import numpy as np

from relentgui.maths import newton
from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.newton import Iterate
from relentgui.maths.tables.proportional_fitting import margin

_MOST_CYCLES = 5_000
_MOST_WORK = 500_000_000
_TOLERANCE = 1e-11


def rake(counts: Floats, targets: Mapping[int, Floats], progress: Progress = no_progress) -> Floats | None:
    """The shares f with the least K(f‖counts) whose margin on each axis of `targets` is that distribution.

    Each cell is multiplied by one factor an axis, so odds ratios and empty cells are kept. None if no such
    factors exist, as when the empty cells rule the margins out.
    """

    def cycle(shares: Floats) -> Iterate[Floats]:
        worst = 0.0
        for axis, target in targets.items():
            current = margin(shares, (axis,))
            wanted = target.reshape(current.shape)
            worst = max(worst, float((np.abs(current - wanted) / np.where(wanted > 0, wanted, 1.0)).max()))
            shares = shares / np.where(current > 0, current, 1.0) * wanted
        return Iterate(shares, newton.converged_if(worst < _TOLERANCE))

    cycles = min(_MOST_CYCLES, _MOST_WORK // counts.size)
    solution = newton.solve(cycle, counts / counts.sum(), max_steps=cycles, progress=progress)
    return solution.state if solution.converged else None


def effective_size(weights: Floats, frequencies: Floats) -> float:
    """Kish's (Σw)²/Σw² of rows that each stand for some cases. A row with NaN is left out."""
    return float(np.nansum(frequencies * weights) ** 2 / np.nansum(frequencies * weights**2))
