import numpy as np
import pytest

from relentgui.maths.information.divergence import relative_entropy
from relentgui.maths.mixtures.class_identification import identified_parameters
from relentgui.maths.mixtures.inference import estimate_weights, standard_errors, weight_ranges
from relentgui.maths.mixtures.latent_classes import Patterns, fit_latent_classes
from relentgui.maths.mixtures.mixture import em_step, fit_mixture

SEEDS = pytest.mark.parametrize("seed", range(10))


@SEEDS
def test_em_never_raises_k_and_the_answer_cannot_be_improved(seed):
    rng = np.random.default_rng(seed)
    observed = rng.dirichlet(np.ones(7))
    components = rng.dirichlet(np.full(7, 0.5), rng.integers(2, 10))
    fit = fit_mixture(observed, components, rng.dirichlet(np.ones(len(components))), steps=60)
    along = [relative_entropy(observed, weights @ components) for weights in fit.path]
    assert fit.trace == pytest.approx(along)
    assert (np.diff([*along, fit.k]) <= 1e-14).all()
    assert (components @ (observed / fit.fitted)).max() <= 1 + 1e-9
    assert fit.converged
    assert em_step(observed, components, fit.weights) == pytest.approx(fit.weights)


@SEEDS
@pytest.mark.parametrize("shape", [(5, 4), (3, 2, 4)])
def test_em_never_raises_k_with_adjustable_components(seed, shape):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(2, shape)
    for fit in fit_latent_classes(Patterns(counts / counts.sum()), 2, 3, 100, rng):
        assert (np.diff([*fit.trace, fit.k]) <= 1e-14).all()
        assert fit.trace[0] > fit.k
        assert fit.k == pytest.approx(relative_entropy(counts / counts.sum(), fit.fitted))


def test_three_classes_of_four_binary_items_lose_a_parameter():
    """Goodman (1974) found 13 where the count gives 14."""
    assert identified_parameters([2, 2, 2, 2], 3) == 13
    assert identified_parameters([2, 2, 2, 2, 2], 3) == 17


def test_a_weight_of_zero_is_reached_exactly():
    assert fit_mixture(np.array([0.5, 0.5]), np.array([[0.5, 0.5], [0.6, 0.4]])).weights == pytest.approx([1, 0])


def test_dependent_components_give_ranges():
    observed = np.array([0.7, 0.3])
    components = np.array([[1, 0], [0, 1], [0.5, 0.5]])
    ranges = weight_ranges(observed, components, fit_mixture(observed, components).weights)
    assert ranges == pytest.approx(np.array([[0.4, 0.7], [0, 0.3], [0, 0.6]]))


@pytest.mark.parametrize("start", [[0.1, 0.1, 0.8], [0.8, 0.1, 0.1]])
def test_of_tied_weights_the_most_even_are_given(start):
    observed = np.array([0.7, 0.3])
    components = np.array([[1, 0], [0, 1], [0.5, 0.5]])
    weights = fit_mixture(observed, components, np.array(start)).weights
    assert estimate_weights(observed, components, weights, None).weights == pytest.approx([8 / 15, 2 / 15, 1 / 3])


def test_dependent_components_can_still_have_unique_weights_at_a_corner():
    observed = np.array([1.0, 0])
    components = np.array([[1, 0], [0, 1], [0.5, 0.5]])
    assert not np.ptp(weight_ranges(observed, components, fit_mixture(observed, components).weights), axis=1).any()


def test_the_standard_error_of_components_that_do_not_overlap_is_the_binomial_one():
    errors = standard_errors(np.array([30.0, 70]), np.eye(2), np.array([0.3, 0.7]))
    assert errors == pytest.approx([np.sqrt(0.3 * 0.7 / 100)] * 2)
