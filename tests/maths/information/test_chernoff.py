"""Where the multiplicative path crosses a boundary."""

import numpy as np
import pytest
from scipy import stats

from relentgui.maths.information import chernoff

FIRST = np.array([0.5, 0.3, 0.2])
SECOND = np.array([0.1, 0.3, 0.6])


@pytest.mark.parametrize("mu", [-3, 0, 0.4, 1, 5])
def test_a_threshold_gives_back_its_mu(mu):
    point = FIRST**mu * SECOND ** (1 - mu)
    tau = stats.entropy(point, FIRST) - stats.entropy(point, SECOND)
    assert chernoff.mu_at(FIRST, SECOND, tau) == pytest.approx(mu, abs=1e-10)


def test_a_threshold_that_no_point_reaches_is_at_infinity():
    assert chernoff.mu_at(FIRST, SECOND, 2) == -1e9
    assert chernoff.mu_at(FIRST, SECOND, -2) == 1e9
    assert chernoff.mu_at(FIRST, FIRST, 0) == -1e9
