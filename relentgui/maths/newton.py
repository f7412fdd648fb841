"""The driver of every Newton's method here: it repeats a step, reports progress, and says whether it converged.

A problem supplies its own step, because each has a structure that makes its Hessian cheap and its own test of
convergence. The rules for the length of a step are shared.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress

State = TypeVar("State")


class Status(Enum):
    """How an iteration stands after a step."""

    RUNNING = auto()
    """More steps are needed. In a solution, it means that the steps ran out."""
    CONVERGED = auto()
    FAILED = auto()
    """More steps would not help."""


@dataclass(frozen=True, eq=False)
class Iterate(Generic[State]):
    """The state that an iteration has reached, and how it stands there."""

    state: State
    status: Status = Status.RUNNING

    @property
    def converged(self) -> bool:
        """Whether the state passed the problem's test of convergence."""
        return self.status is Status.CONVERGED


def converged_if(condition: bool | np.bool_) -> Status:
    """The status of a step that cannot fail, given its test of convergence."""
    return Status.CONVERGED if condition else Status.RUNNING


def solve(
    step: Callable[[State], Iterate[State]],
    start: State,
    *,
    max_steps: int,
    progress: Progress = no_progress,
    typical_steps: int = 10,
) -> Iterate[State]:
    """The last iterate of `step`, repeated from `start` until it converges, fails or has run `max_steps` times.

    The number of steps is not known in advance, so progress reaches a half after `typical_steps`, and tends to 1.
    """
    iterate = Iterate(start)
    for index in range(max_steps):
        progress(index / (index + typical_steps))
        iterate = step(iterate.state)
        if iterate.status is not Status.RUNNING:
            break
    return iterate


def backtrack(is_acceptable: Callable[[float], bool], *, longest: float = 1.0, shortest: float = 1e-12) -> float:
    """The first acceptable length of step, halving from `longest`.

    If none is acceptable, it is the first length below `shortest`, which is not tried.
    """
    length = longest
    while length >= shortest and not is_acceptable(length):
        length /= 2
    return length


def damped(change: Floats, largest: Floats | float) -> Floats:
    """Newton's `change`, shortened by ln(1 + d)/d, where d > 0 is the `largest` change of a linear predictor.

    Such a step always raises a logistic or Poisson likelihood, so it needs no line search. It tends to the full step.
    """
    return change * np.log1p(largest) / largest
