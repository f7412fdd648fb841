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
from relentgui.maths.significance.rao_scott import RaoScott

Measure: TypeAlias = Literal["counts", "weights", "proportions", "unsized", "clustered"]
"""What the numbers of a table are.

counts: whole numbers of cases.
weights: fractional counts that add up to a known sample size, or to an effective one.
proportions: shares with no sample size.
unsized: fractional counts, whose total may or may not be the sample size.
clustered: the estimates of a survey of clusters, for which no one sample size serves every test.
"""

TESTABLE: tuple[Measure, ...] = ("counts", "weights")
"""The measures whose total can stand for a number of independent cases."""


@dataclass(frozen=True)
class Decision:
    """A test of a table at a level. Without a sample size or a `survey` test there is no `p_value`.

    `simulated` holds draws that were asked for only to be shown. A `pending` decision awaits its simulated p.
    """

    measure: Measure
    statistic: Discrepancy
    p_value: PValue | None
    level: float
    simulated: PValue | None = None
    pending: bool = False
    survey: RaoScott | None = None

    @property
    def rejected(self) -> bool:
        """Whether the model is rejected at the level."""
        if self.p_value is None or self.pending:
            return False
        return self.p_value.rejects(self.level)

    @property
    def is_too_close(self) -> bool:
        """Whether the draws allowed could not tell on which side of the level p lies."""
        return self.p_value is not None and self.p_value.is_too_close(self.level)

    @property
    def is_saturated(self) -> bool:
        """Whether the model has no degree of freedom left to be tested on."""
        return self.statistic.df == 0 and math.isfinite(self.statistic.g2)


def decide_by_design(measure: Measure, statistic: Discrepancy, survey: RaoScott, level: float) -> Decision:
    """The decision of a test that allows for a survey's weights, strata and clusters."""
    return Decision(measure, statistic, PValue("rao-scott", survey.log10_p), level, survey=survey)


def decide(
    test: SignificanceTest,
    measure: Measure,
    sampling: Sampling,
    *,
    show_draws: bool = False,
    on_pending: Callable[[Decision], None] | None = None,
) -> Decision:
    """Counts and weights get a calibrated p, and other measures are not tested.

    `show_draws` also simulates the null law, which never changes the verdict. `on_pending` is given the decision
    so far, before a large table is simulated.
    """
    statistic = test.statistic
    if measure not in TESTABLE:
        return Decision(measure, statistic, None, sampling.level)
    approximate = Decision(measure, statistic, by_chi_square(statistic), sampling.level)
    if measure == "weights":
        test = test.of_fractional_counts()

    def simulate() -> PValue:
        if on_pending is not None and test.cells >= LARGE:
            on_pending(replace(approximate, pending=True))
        return test.simulate(sampling)

    p_value = test.without_draws() or simulate()
    decision = replace(approximate, p_value=p_value)
    if not show_draws or statistic.df == 0:
        return decision
    return replace(decision, simulated=p_value if p_value.draws else simulate())
