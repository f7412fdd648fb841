"""A series whose slope wanders has no trend."""

import numpy as np

from relentgui.maths.series import baseline


def trends(draw):
    rng = np.random.default_rng(1)
    return sum(baseline.find(draw(rng), None, 0.05).trend is not None for _ in range(20))


def test_the_running_total_of_a_walk_has_no_trend():
    assert trends(lambda rng: rng.normal(size=100).cumsum().cumsum()) <= 1


def test_a_walk_with_drift_has_one():
    assert trends(lambda rng: rng.normal(1.0, size=100).cumsum()) == 20
