import math

import numpy as np
import pytest

from relentgui.maths.sequences import markov_order
from relentgui.maths.sequences.grams import count_grams
from relentgui.maths.sequences.order_scan import OrderScan
from relentgui.maths.significance.calibration import PValue


def step(order):
    codes = np.random.default_rng(1).integers(2, size=50)
    return markov_order.measure(count_grams(codes, np.array([0]), order + 1), 2, order - 1)


@pytest.mark.parametrize(("p_values", "order"), [([0.03, 0.03], 0), ([0.02, 0.03], 1), ([0.9, 0.02], 2)])
def test_the_order_is_the_largest_rejected_at_the_level_shared_among_the_steps(p_values, order):
    steps = (step(1), step(2))
    p_of_step = {test: PValue("exact", math.log10(p)) for test, p in zip(steps, p_values, strict=True)}
    assert OrderScan(0.05, steps, p_values=p_of_step).order == order


def test_the_nested_test_keeps_the_whole_level():
    nested = step(2)
    scan = OrderScan(0.05, (step(1), step(2)), nested, p_values={nested: PValue("exact", math.log10(0.04))})
    assert scan.rejects(nested)
