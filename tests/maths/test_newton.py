import math

import numpy as np
import pytest

from relentgui.maths import newton
from relentgui.maths.newton import Iterate, Status


def step_to_root_of_two(point):
    change = (2 - point**2) / (2 * point)
    return Iterate(point + change, newton.converged_if(abs(change) < 1e-12))


def test_it_stops_at_convergence_and_reports_progress_before_each_step():
    shares = []
    solution = newton.solve(step_to_root_of_two, 1.0, max_steps=50, progress=shares.append, typical_steps=2)
    assert solution.converged
    assert solution.state == pytest.approx(math.sqrt(2), abs=1e-15)
    assert shares == [0, 1 / 3, 2 / 4, 3 / 5, 4 / 6, 5 / 7]


def test_running_out_of_steps_is_not_convergence():
    solution = newton.solve(step_to_root_of_two, 1.0, max_steps=2)
    assert solution.status is Status.RUNNING
    assert not solution.converged
    assert solution.state == pytest.approx(17 / 12)


def test_a_failed_step_is_the_last():
    solution = newton.solve(lambda count: Iterate(count + 1, Status.FAILED), 0, max_steps=9)
    assert solution.state == 1
    assert not solution.converged


def test_backtracking_halves_until_the_length_is_acceptable():
    assert newton.backtrack(lambda length: True) == 1
    assert newton.backtrack(lambda length: length < 0.2, longest=3.0) == 3 / 16
    assert newton.backtrack(lambda length: False, shortest=0.1) == 1 / 16


def test_a_damped_step_always_raises_a_poisson_likelihood():
    count = 7.0
    logs = np.linspace(-20, 20, 41)
    change = (count - np.exp(logs)) / np.exp(logs)
    moved = logs + newton.damped(change, np.abs(change))
    assert (count * moved - np.exp(moved) > count * logs - np.exp(logs)).all()
