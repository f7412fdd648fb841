import numpy as np
import pytest

from relentgui.maths.sequences import chains, simulation
from relentgui.maths.sequences.grams import count_grams

ONE_RECORD = np.array([0])


def test_a_simulated_chain_has_its_transitions_and_stationary_law():
    matrix = np.array([[0.9, 0.1, 0], [0, 0.5, 0.5], [0.3, 0, 0.7]])
    assert chains.stationary(matrix) == pytest.approx(np.array([15, 3, 5]) / 23)
    table = count_grams(simulation.simulate(matrix, 60_000, np.random.default_rng(5)), ONE_RECORD, 2)
    assert chains.transitions(table.grams).conditional(table.counts) == pytest.approx(matrix[matrix > 0], abs=0.015)


def test_the_lagged_chain_copies_at_its_lag_alone():
    codes = simulation.simulate_lagged(3, 0.665, 60_001, np.random.default_rng(6))
    assert len(codes) == 60_001
    assert [(codes[lag:] == codes[:-lag]).mean() for lag in (1, 2, 3)] == pytest.approx([0.5, 0.5, 0.665], abs=0.01)
