"""The choice of the p that decides a test, from what the numbers of its table are."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from relentgui.maths.significance.calibration import (
    LARGE,
    Discrepancy,
    PValue,
    Sampling,
    SignificanceTest,
    by_chi_square,
)

Measure: TypeAlias = Literal["counts", "weights", "proportions"]
"""What the numbers of a table are: whole counts, fractional counts, or shares with no sample size."""


@dataclass(frozen=True)
class Decision:
    """A test of a table at a level. Proportions have no n, and so no `p_value`.

    `simulated` holds draws that were asked for only to be shown. A `pending` decision awaits its simulated p.
    """

    measure: Measure
    statistic: Discrepancy
    p_value: PValue | None
    level: float
    simulated: PValue | None = None
    pending: bool = False

    @property
    def rejected(self) -> bool:
        """Whether the model is rejected at the level."""
        if self.p_value is None or self.pending:
            return False
        return self.p_value.rejects(self.level)

    @property
    def is_saturated(self) -> bool:
        """Whether the model has no degree of freedom left to be tested on."""
        return self.statistic.df == 0 and math.isfinite(self.statistic.g2)


def decide(
    test: SignificanceTest,
    measure: Measure,
    sampling: Sampling,
    *,
    show_draws: bool = False,
    on_pending: Callable[[Decision], None] | None = None,
) -> Decision:
    """Whole counts get a calibrated p, weights get chi-square, and proportions are not tested.

    `show_draws` also simulates the null law, which never changes the verdict. `on_pending` is given the decision
    so far, before a large table is simulated.
    """
    statistic = test.statistic
    if measure == "proportions":
        return Decision(measure, statistic, None, sampling.level)
    approximate = Decision(measure, statistic, by_chi_square(statistic), sampling.level)
    if measure == "weights":
        return approximate

    def simulate() -> PValue:
        if on_pending is not None and test.cells >= LARGE:
            on_pending(replace(approximate, pending=True))
        return test.simulate(sampling)

    p_value = test.without_draws() or simulate()
    decision = replace(approximate, p_value=p_value)
    if not show_draws or statistic.df == 0:
        return decision
    return replace(decision, simulated=p_value if p_value.draws else simulate())
