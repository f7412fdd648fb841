"""The identities of Bavaud (2009) on random tables, many with empty cells."""

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from relentgui.maths.arrays import no_progress
from relentgui.maths.distributions import goodness_of_fit
from relentgui.maths.flows import square_tests
from relentgui.maths.information.divergence import deviance, entropy, relative_entropy
from relentgui.maths.tables import correspondence, hierarchy, independence, loglinear
from relentgui.maths.tables.proportional_fitting import margin

generators = st.integers(0, 2**32).map(np.random.default_rng)
means = st.sampled_from([0.7, 5, 1000])
MODELS = list(hierarchy.all_models(4))


def close(value):
    return pytest.approx(value, rel=1e-6, abs=1e-6)


def table(rng, mean, *shape):
    counts = rng.poisson(mean * rng.lognormal(0, 0.7, shape)).astype(float)
    counts.flat[1] += 1
    return counts


def entropy_of(counts, *axes):
    return scipy.stats.entropy(counts.sum(axis=tuple(set(range(counts.ndim)) - set(axes))).ravel())


@given(generators, st.integers(3, 20))
def test_1_merging_categories_raises_neither_h_nor_k(rng, size):
    (data, model), groups = rng.dirichlet(np.full(size, 0.5), 2), rng.permutation(size) % rng.integers(1, size)
    merged_data, merged_model = (goodness_of_fit.sum_by(groups, each) for each in (data, model))
    assert entropy(merged_data) <= entropy(data) + 1e-12
    assert relative_entropy(merged_data, merged_model) <= relative_entropy(data, model) + 1e-12


@given(generators, means)
def test_8_a_coarse_grained_fit_is_as_far_as_the_groups_are_and_none_is_closer(rng, mean):
    counts, groups, shares = table(rng, mean, 9), rng.permutation(9) % 4, rng.dirichlet(np.ones(4))
    fitted, other = goodness_of_fit.coarse_grained(counts, groups, shares), rng.random(9)
    assert np.bincount(groups, fitted) == close(counts.sum() * shares)
    k = relative_entropy(counts / counts.sum(), fitted / counts.sum())
    assert k == close(scipy.stats.entropy(np.bincount(groups, counts), shares))
    assert k <= scipy.stats.entropy(counts, other * (shares / np.bincount(groups, other))[groups]) + 1e-12


@given(generators, means)
def test_9_k_to_independence_is_the_mutual_information(rng, mean):
    counts = table(rng, mean, *rng.integers(2, 8, 2))
    information = entropy_of(counts, 0) + entropy_of(counts, 1) - entropy_of(counts, 0, 1)
    assert independence.measure(counts).k == close(information)


@given(generators, means)
def test_factors_share_out_chi_square_and_the_mutual_information(rng, mean):
    counts = table(rng, mean, *rng.integers(2, 8, 2)) + 1
    for entropic, power, times in ((False, "pearson", 1), (True, "log-likelihood", 2)):
        statistic = scipy.stats.chi2_contingency(counts, correction=False, lambda_=power).statistic
        assert times * counts.sum() * correspondence.factors(counts, entropic=entropic).total_inertia == close(
            statistic
        )


@given(generators, means, st.sampled_from(MODELS))
def test_24_pythagoras_for_any_member_of_a_log_linear_family(rng, mean, model):
    counts = table(rng, mean, 2, 3, 2, 3)
    member = np.exp(sum(rng.normal(size=margin(counts, term).shape) for term in model))
    member *= counts.sum() / member.sum()
    fit = loglinear.fit(counts, model)
    assert fit.converged
    assert deviance(counts, member) == close(deviance(counts, fit.fitted) + deviance(fit.fitted, member))


@given(generators, means)
def test_24_pythagoras_for_quasi_symmetry(rng, mean):
    counts, closeness = table(rng, mean, 6, 6), rng.lognormal(size=(6, 6))
    member = closeness * closeness.T * np.outer(*rng.lognormal(size=(2, 6)))
    member *= counts.sum() / member.sum()
    fitted = square_tests.FITS["quasi-symmetry"](counts).fitted
    assert deviance(counts, member) == close(deviance(counts, fitted) + deviance(fitted, member))


@given(generators, means, st.sampled_from(MODELS), st.sampled_from(MODELS))
def test_5_3_1_a_nested_statistic_is_k_between_the_two_fits(rng, mean, model, more):
    counts = table(rng, mean, 3, 2, 2, 3)
    smaller, larger = (loglinear.fit(counts, each).fitted for each in (model, hierarchy.model_of([*model, *more])))
    assert deviance(counts, smaller) - deviance(counts, larger) == close(deviance(larger, smaller))


@given(generators, means, st.sampled_from(["symmetry", "quasi-independence"]))
def test_5_3_1_within_quasi_symmetry(rng, mean, model):
    counts = table(rng, mean, 5, 5)
    smaller, larger = (square_tests.FITS[each](counts, None, no_progress).fitted for each in (model, "quasi-symmetry"))
    assert deviance(counts, smaller) - deviance(counts, larger) == close(deviance(larger, smaller))


@given(generators, means, st.permutations(range(3)))
def test_5_3_2_independence_splits_into_a_marginal_and_a_conditional_part(rng, mean, axes):
    counts, (x, y, z) = table(rng, mean, *rng.integers(2, 5, 3)), axes
    parts = loglinear.decomposition(counts, y, z)
    whole = parts.whole
    marginal = parts.marginal
    conditional = parts.conditional
    assert whole.k == close(entropy_of(counts, x, y) + entropy_of(counts, z) - entropy_of(counts, x, y, z))
    assert marginal.k == close(entropy_of(counts, y) + entropy_of(counts, z) - entropy_of(counts, y, z))
    assert whole.k == close(marginal.k + conditional.k)
    assert whole.df_nominal == marginal.df_nominal + conditional.df_nominal
