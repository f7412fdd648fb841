"""The test that comes before any account of a dependence: is there one?"""

import numpy as np

from relentgui.analyses.tables.two_way import TwoWayTable
from relentgui.maths.significance import rao_scott
from relentgui.maths.significance.calibration import Sampling
from relentgui.maths.significance.decision import Decision, Measure, decide, decide_by_design
from relentgui.maths.tables import independence
from relentgui.model.analysis import Context


def decide_dependence(table: TwoWayTable, measure: Measure, context: Context, *, seed: int) -> Decision:
    """The decision that the analysis of independence makes of the same two variables."""
    test = independence.procedure(table.full_counts)
    if table.design is not None:
        survey = rao_scott.independence_test(table.design, (len(table.rows.labels), len(table.columns.labels)))
        return decide_by_design(measure, test.statistic, survey, context.level)
    return decide(test, measure, Sampling(np.random.default_rng(seed), context.progress, context.level))
