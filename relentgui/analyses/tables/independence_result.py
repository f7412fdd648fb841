"""What the analysis of two variables finds, alone or given a third."""

from dataclasses import dataclass

from relentgui.analyses.common.cross_tables import Residuals
from relentgui.analyses.tables.two_way import TwoWayTable
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.estimates import Estimate
from relentgui.maths.information.joint import JointEntropies
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables.differences import Contrast, GroupPairs
from relentgui.maths.tables.sample import Effect
from relentgui.maths.tables.stratified import Reversal
from relentgui.model.data.datasets import Axis


@dataclass(frozen=True, eq=False, kw_only=True)
class IndependenceResult:
    """The test of two variables, whose rows are the groups that are compared, and the measures of their relation.

    Only a 2×2 table has a risk difference, an odds ratio or Fisher's p. `marks` has 1 or −1 for a cell that is clearly
    above or below independence. It and `pairs` are None without a test, or in a large table. The first
    `differing_pairs` of the pairs differ clearly.
    """

    table: TwoWayTable
    decision: Decision
    residuals: Residuals
    adjusted_residuals: Floats
    entropies: JointEntropies
    information: Estimate | None
    contrast: Contrast
    marks: Ints | None
    pairs: GroupPairs | None
    differing_pairs: int
    cramers_v: Effect
    uncertainty_of_rows: Effect
    uncertainty_of_columns: Effect
    risk_difference: Effect | None
    odds_ratio: Effect | None
    log10_fisher_p: float | None


@dataclass(frozen=True, eq=False, kw_only=True)
class ConditionalResult:
    """The test of two variables within the `levels` of a third. `table` is summed over them, and `counts` is not.

    The odds ratios and the reversal are those of the `contrast`. An odds ratio is None where a margin is empty.
    `homogeneity` tests that the relation is the same at every level, where there is such a test.
    """

    table: TwoWayTable
    levels: Axis
    counts: Floats
    fitted: Floats
    decision: Decision
    entropies: JointEntropies
    contrast: Contrast
    contrast_counts: Floats
    pooled_odds_ratio: Effect | None
    level_odds_ratios: list[Effect | None]
    common_odds_ratio: Effect | None
    homogeneity: Decision | None
    reversal: Reversal | None
