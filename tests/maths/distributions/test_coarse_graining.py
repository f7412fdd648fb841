"""The identities of Bavaud (2009) about merging categories, on random tables."""

import numpy as np
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from relentgui.maths.distributions import goodness_of_fit
from relentgui.maths.information.divergence import entropy, relative_entropy
from tests.support.random_counts import close, generators, means, table


@given(generators, st.integers(3, 20))
def test_1_merging_categories_raises_neither_h_nor_k(rng, size):
    data, model = rng.dirichlet(np.full(size, 0.5), 2)
    groups = rng.permutation(size) % rng.integers(1, size)
    merged_data, merged_model = (goodness_of_fit.sum_by(groups, each) for each in (data, model))
    assert entropy(merged_data) <= entropy(data) + 1e-12
    assert relative_entropy(merged_data, merged_model) <= relative_entropy(data, model) + 1e-12


@given(generators, means)
def test_8_a_coarse_grained_fit_is_as_far_as_the_groups_are_and_none_is_closer(rng, mean):
    counts = table(rng, mean, 9)
    groups = rng.permutation(9) % 4
    shares = rng.dirichlet(np.ones(4))
    fitted = goodness_of_fit.coarse_grained(counts, groups, shares)
    other = rng.random(9)
    assert np.bincount(groups, fitted) == close(counts.sum() * shares)
    k = relative_entropy(counts / counts.sum(), fitted / counts.sum())
    assert k == close(scipy.stats.entropy(np.bincount(groups, counts), shares))
    assert k <= scipy.stats.entropy(counts, other * (shares / np.bincount(groups, other))[groups]) + 1e-12
