"""The identities of Bavaud (2009) on random tables, many with empty cells."""

import numpy as np
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

from relentgui.maths.information.divergence import deviance
from relentgui.maths.tables import correspondence, hierarchy, independence, loglinear
from relentgui.maths.tables.proportional_fitting import margin
from tests.support.random_counts import close, generators, means, table

MODELS = list(hierarchy.all_models(4))


def entropy_of(counts, *axes):
    return scipy.stats.entropy(counts.sum(axis=tuple(set(range(counts.ndim)) - set(axes))).ravel())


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


@given(generators, means, st.sampled_from(MODELS), st.sampled_from(MODELS))
def test_5_3_1_a_nested_statistic_is_k_between_the_two_fits(rng, mean, model, more):
    counts = table(rng, mean, 3, 2, 2, 3)
    smaller, larger = (loglinear.fit(counts, each).fitted for each in (model, hierarchy.model_of([*model, *more])))
    assert deviance(counts, smaller) - deviance(counts, larger) == close(deviance(larger, smaller))


@given(generators, means, st.permutations(range(3)))
def test_5_3_2_independence_splits_into_a_marginal_and_a_conditional_part(rng, mean, axes):
    counts = table(rng, mean, *rng.integers(2, 5, 3))
    x, y, z = axes
    parts = loglinear.decomposition(counts, y, z)
    whole = parts.whole
    marginal = parts.marginal
    conditional = parts.conditional
    assert whole.k == close(entropy_of(counts, x, y) + entropy_of(counts, z) - entropy_of(counts, x, y, z))
    assert marginal.k == close(entropy_of(counts, y) + entropy_of(counts, z) - entropy_of(counts, y, z))
    assert whole.k == close(marginal.k + conditional.k)
    assert whole.df_nominal == marginal.df_nominal + conditional.df_nominal
