import numpy as np
import pytest

from relentgui.maths.distributions.count_families import Family


def test_samples_with_an_empty_or_a_full_open_class_have_means_at_the_ends():
    samples = np.array([[10, 0, 0], [5, 5, 0], [0, 0, 10]]).T
    assert Family(6, open_ended=True).estimate(samples) == pytest.approx([0, 0.5, 6])


def test_an_open_class_at_the_number_of_trials_changes_nothing():
    samples = np.array([[3, 4, 3], [1, 0, 9], [0, 0, 10]]).T
    assert Family(2, open_ended=True).estimate(samples) == pytest.approx([1, 1.8, 2])


def test_none_against_some_gives_the_poisson_mean_in_closed_form():
    assert Family(open_ended=True).estimate(np.array([[30], [70]])) == pytest.approx([-np.log(0.3)], rel=1e-12)
