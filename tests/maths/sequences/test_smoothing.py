import math

import numpy as np
import pytest

from relentgui.maths.sequences import block_entropy, grams
from relentgui.maths.sequences.held_out_rate import code_lengths
from relentgui.maths.sequences.smoothing import Smoother


def test_witten_bell_by_hand():
    # After 0 come 0 once and 1 three times, and 1 is never a context. Order 0 is (n + 2/3)/(4 + 2).
    listed = np.array([[0, 0], [0, 1], [0, 2], [1, 1]])
    p = np.exp(Smoother(listed, 3).log_probabilities(np.array([1, 3, 0, 0]), np.arange(4)))
    single = np.array([1 + 2 / 3, 3 + 2 / 3, 2 / 3]) / 6
    assert p == pytest.approx([*((np.array([1, 3, 0]) + 2 * single) / 6), single[1]])


def test_smoothed_rows_sum_to_one_at_every_order():
    every = np.stack(np.unravel_index(np.arange(81), (3,) * 4), axis=1)
    p = np.exp(Smoother(every, 3).by_order(np.random.default_rng(2).poisson(0.4, 81), np.arange(81)))
    assert p.reshape(4, 27, 3).sum(axis=2) == pytest.approx(np.ones((4, 27)))


def test_held_out_length_rises_where_the_plug_in_entropy_falls():
    codes = np.random.default_rng(3).integers(4, size=3000)
    listed, (index,) = grams.unite([grams.windows_at(codes, np.arange(2995), 6)])
    folds = np.array([np.bincount(part, minlength=len(listed)) for part in np.array_split(index, 5)])
    lengths = code_lengths(listed, folds, 4).held_out
    assert lengths[0] == pytest.approx(math.log(4), abs=0.005)
    assert (np.diff(lengths) > 0).all()
    assert np.diff(block_entropy.of_codes(codes, np.array([0]), 6).entropies)[-1] < 1
