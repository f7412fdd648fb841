import itertools
import math

import numpy as np
import pytest
import scipy

from relentgui.maths.information import chance, estimates
from relentgui.maths.information.divergence import relative_entropy


def chao_wang_jost(counts):
    """The estimator as its paper prints it, with finite sums."""
    n = sum(counts)
    once = counts.count(1)
    twice = counts.count(2)
    a = 2 * twice / ((n - 1) * once + 2 * twice) if twice else 2 / ((n - 1) * (once - 1) + 2)
    of_seen = sum(count / n * sum(1 / k for k in range(count, n)) for count in counts)
    tail = -math.log(a) - sum((1 - a) ** r / r for r in range(1, n))
    return of_seen + once / n * (1 - a) ** (1 - n) * tail


@pytest.mark.parametrize("counts", [[9, 4, 2, 2, 1, 1, 1], [5, 3, 1, 1, 1], [3_000, 2, *[1] * 40]])
def test_the_corrected_entropy_is_that_of_chao_wang_and_jost(counts):
    assert estimates.entropy_estimate(np.array(counts)).corrected == pytest.approx(chao_wang_jost(counts), rel=1e-8)


def test_the_k_of_chance_is_its_mean_over_all_samples():
    model = np.array([0.7, 0.25, 0.05])
    samples = [np.array([a, b, 12 - a - b]) for a, b in itertools.product(range(13), repeat=2) if a + b <= 12]
    mean = sum(scipy.stats.multinomial.pmf(each, 12, model) * relative_entropy(each / 12, model) for each in samples)
    assert chance.expected_relative_entropy(model, 12) == pytest.approx(mean)


@pytest.mark.parametrize(("rows", "columns"), [([7, 3], [6, 4]), ([300, 8], [200, 108])])
def test_the_information_of_chance_is_its_mean_over_all_tables(rows, columns):
    n = sum(rows)
    product = np.outer(rows, columns) / n**2
    mean = 0.0
    for corner in range(rows[1] + 1):
        table = np.array([[columns[0] - corner, columns[1] - rows[1] + corner], [corner, rows[1] - corner]])
        mean += scipy.stats.hypergeom.pmf(corner, n, columns[0], rows[1]) * relative_entropy(table / n, product)
    assert chance.expected_information(np.array(rows), np.array(columns)) == pytest.approx(mean, rel=1e-3)


def test_a_column_of_identifiers_tells_nothing():
    estimate = estimates.information_estimate(np.tile(np.eye(2), (50, 1)))
    assert estimate.plug_in == pytest.approx(math.log(2))
    assert estimate.corrected == pytest.approx(0, abs=1e-9)
    assert estimate.lower == pytest.approx(0, abs=1e-9)


def test_with_many_cases_the_interval_is_the_delta_methods():
    estimate = estimates.relative_entropy_estimate(np.array([7e5, 3e5]), np.array([0.5, 0.5]))
    standard_error = math.log(7 / 3) * math.sqrt(0.7 * 0.3 / 1e6)
    assert estimate.upper - estimate.lower == pytest.approx(2 * 1.96 * standard_error, rel=0.01)


def test_an_infinite_k_has_no_estimate():
    assert estimates.relative_entropy_estimate(np.array([3, 1]), np.array([1.0, 0.0])) is None


@pytest.mark.parametrize("scale", [1e-3, 0.4, 1, 1e12])
def test_every_estimate_is_finite_and_lies_in_its_interval(scale):
    rng = np.random.default_rng(3)
    for _ in range(25):
        counts = rng.poisson(rng.exponential(2), (3, 4)) * scale
        counts[0, 0] += scale
        for estimate in (
            estimates.entropy_estimate(counts),
            estimates.information_estimate(counts),
            estimates.relative_entropy_estimate(counts.ravel(), rng.dirichlet(np.ones(12))),
        ):
            assert 0 <= estimate.lower <= estimate.corrected <= estimate.upper < math.inf
