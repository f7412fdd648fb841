import itertools
import math

import numpy as np
import pytest

from relentgui.maths.sequences import chains
from relentgui.maths.sequences.chernoff_rate import ChernoffRate, chernoff_rate


def full(symbols, length):
    return chains.transitions(np.array(list(itertools.product(range(symbols), repeat=length))))


def test_the_chernoff_rate_of_independent_symbols_is_the_chernoff_information():
    f = np.array([0.5, 0.3, 0.2])
    g = np.array([0.1, 0.2, 0.7])
    plain = -min(math.log((f**mu * g ** (1 - mu)).sum()) for mu in np.linspace(0, 1, 2001))
    for length in (1, 2, 5):
        repeats = 3 ** (length - 1)
        result = chernoff_rate(full(3, length), np.tile(f, repeats), np.tile(g, repeats))
        assert result.rate == pytest.approx(plain, abs=1e-6)


def test_the_chernoff_rate_is_that_of_the_perron_eigenvalue():
    f, g = np.random.default_rng(4).dirichlet([0.5] * 70, (2, 70))
    result = chernoff_rate(full(70, 2), f.ravel(), g.ravel())
    heights = [
        -math.log(abs(np.linalg.eigvals(f**mu * g ** (1 - mu))).max())
        for mu in result.weight + np.array([-0.02, 0, 0.02])
    ]
    assert result.rate == pytest.approx(heights[1], abs=1e-6)
    assert heights[1] == max(heights)


def test_chains_with_no_cycle_in_common_have_an_infinite_rate():
    assert chernoff_rate(full(2, 2), np.array([0, 1, 1, 0.0]), np.array([0, 1, 0, 1.0])).rate == math.inf


@pytest.mark.parametrize(("rate", "needed"), [(0.1, 30), (5.0, 3), (math.inf, 3), (0.0, math.inf)])
def test_the_symbols_needed_are_ln_twenty_over_the_rate_and_a_window_at_least(rate, needed):
    assert ChernoffRate(rate, 0.5, np.empty(0), np.empty(0)).symbols_needed(0.05, window=3) == needed
