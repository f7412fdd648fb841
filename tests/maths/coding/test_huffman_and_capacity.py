import itertools
import math

import numpy as np
import pytest
from scipy import optimize, stats

from relentgui.maths.coding.capacity import blahut_arimoto, capacity, mutual_information
from relentgui.maths.coding.huffman import huffman


@pytest.mark.parametrize("base", [2, 3, 4])
def test_no_lengths_that_keep_krafts_inequality_beat_huffmans(base):
    rng = np.random.default_rng(base)
    for size in (2, 3, 4, 5, 6):
        shares = rng.dirichlet(np.full(size, 0.7))
        lengths = np.array(list(itertools.product(range(1, size + 1), repeat=size)))
        allowed = lengths[(float(base) ** -lengths).sum(axis=1) <= 1 + 1e-12]
        tree = huffman(shares, base)
        assert tree.mean_length(shares) == pytest.approx((allowed @ shares).min())
        assert not any(a == b[: len(a)] for a, b in itertools.permutations(tree.words, 2))


def test_a_tie_gives_the_lengths_that_vary_least():
    assert huffman(np.array([0.4, 0.2, 0.2, 0.1, 0.1])).lengths.tolist() == [2, 2, 2, 3, 3]


def information(shares, channel):
    return stats.entropy(shares @ channel) - shares @ stats.entropy(channel, axis=1)


def test_capacity_agrees_with_a_general_optimiser_and_its_bounds_meet():
    rng = np.random.default_rng(1)
    for _ in range(12):
        inputs, outputs = rng.integers(2, 7, 2)
        channel = rng.dirichlet(np.full(outputs, rng.choice([0.2, 1, 30])), inputs)
        best = optimize.minimize(
            lambda shares, channel=channel: -information(shares, channel),
            np.full(inputs, 1 / inputs),
            method="SLSQP",
            bounds=[(0, 1)] * inputs,
            constraints={"type": "eq", "fun": lambda shares: shares.sum() - 1},
            tol=1e-13,
        )
        found = capacity(channel)
        assert found.lower == pytest.approx(-best.fun, abs=1e-6)
        assert found.upper - found.lower < 1e-6


def test_a_very_noisy_z_channel_is_best_used_a_share_of_one_over_e():
    found = capacity(np.array([[1, 0], [0.9999, 0.0001]]))
    assert found.inputs[1] == pytest.approx(1 / math.e, abs=1e-3)


def test_each_half_step_is_the_objective_itself_and_never_falls():
    rng = np.random.default_rng(2)
    channel = rng.dirichlet(np.ones(4), 3)
    rounds = blahut_arimoto(channel, rng.dirichlet(np.ones(3)), 8)
    joint = rounds.laws[0][:, None] * channel
    guess = joint / joint.sum(axis=0)
    moved = rounds.laws[1][:, None]
    assert rounds.raised[0] == pytest.approx((moved * channel * np.log(guess / moved)).sum())
    assert rounds.information == pytest.approx(mutual_information(rounds.laws, channel))
    assert (np.diff(np.column_stack([rounds.information, rounds.raised]).ravel()) >= -1e-15).all()
    assert (rounds.upper >= capacity(channel).lower).all()
