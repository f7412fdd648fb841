"""Where the picture of a test starts its rejection region."""

import numpy as np
import pytest

from relentgui.analyses.common.null_law import null_plot
from relentgui.maths.significance.calibration import Discrepancy, by_chi_square, from_draws

STATISTIC = Discrepancy(n=50, g2=3.0, pearson=3.0, df=1, df_nominal=1)


@pytest.mark.parametrize(
    ("p_value", "critical_value"),
    [(by_chi_square(STATISTIC), 3.841459), (from_draws(3.0, np.arange(1, 100) / 10), 9.55)],
    ids=["chi-square", "simulated"],
)
def test_the_region_is_that_of_the_p_that_decides(p_value, critical_value):
    region, *_ = null_plot(STATISTIC, 0.05, p_value).marks
    assert region.x.min() == pytest.approx(critical_value)
