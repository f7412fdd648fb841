import math

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from relentgui.maths.information.divergence import deviance, entropy, relative_entropy
from relentgui.maths.significance import chi_square


@given(st.integers(0, 2**32), st.integers(2, 30))
def test_entropies_agree_with_scipy_and_keep_their_bounds(seed, size):
    observed, model = np.random.default_rng(seed).dirichlet(np.ones(size), 2)
    assert relative_entropy(observed, model) == pytest.approx(scipy.stats.entropy(observed, model))
    assert entropy(observed) == pytest.approx(math.log(size) - relative_entropy(observed, np.full(size, 1 / size)))
    assert relative_entropy(observed, observed) == 0


def test_an_observation_that_the_model_forbids_makes_k_infinite():
    assert relative_entropy(np.array([0.5, 0.5]), np.array([1.0, 0.0])) == math.inf
    assert relative_entropy(np.array([1.0, 0.0]), np.array([0.5, 0.5])) == pytest.approx(math.log(2))


def test_huge_counts_lose_nothing_to_cancellation():
    # To this precision 2nK equals Pearson's statistic, 2 × 10¹²/10¹².
    assert deviance(np.array([1e12 + 1e6, 1e12 - 1e6]), np.array([1e12, 1e12])) == pytest.approx(2, rel=1e-6)


def test_the_tail_goes_on_where_floating_point_ends():
    # With two degrees of freedom the tail is exp(−x/2).
    assert chi_square.log10_tail(1e5, 2) == pytest.approx(-5e4 / math.log(10))
    assert chi_square.log10_tail(20, 7) == pytest.approx(math.log10(scipy.stats.chi2.sf(20, 7)))
