"""Sequences drawn from known processes, on which to try the tests of order (Bavaud 2009, section 6.5.2)."""

import math
from bisect import bisect

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences.chains import is_irreducible, stationary
from relentgui.maths.sequences.windows import spans


def simulate(
    matrix: Floats, length: int, rng: np.random.Generator, progress: Progress = no_progress, *, start: int | None = None
) -> Ints:
    """A first-order chain. With no `start`, it starts from its stationary law if it is irreducible, else in state 0."""
    cumulative_rows = [(np.cumsum(row) / np.cumsum(row)[-1]).tolist() for row in matrix]
    state = start or 0
    if start is None and is_irreducible(matrix):
        state = int(rng.choice(len(matrix), p=stationary(matrix)))
    codes = np.full(length, state, dtype=np.int32)
    for span in spans(length - 1, progress):
        states = []
        for uniform in rng.random(span.stop - span.start).tolist():
            state = bisect(cumulative_rows[state], uniform)
            states.append(state)
        codes[1:][span] = states
    return codes


def simulate_lagged(lag: int, copying: float, length: int, rng: np.random.Generator) -> Ints:
    """A chain of two symbols. X(t) repeats X(t − lag) with probability `copying`, and is otherwise the other one."""
    uniforms = rng.random((math.ceil(length / lag), lag))
    flips = uniforms >= copying
    # The first symbols have none to copy, and are fair tosses.
    flips[0] = uniforms[0] >= 0.5
    codes = np.logical_xor.accumulate(flips, axis=0)
    return codes.astype(np.int32).ravel()[:length]


def simulate_moving_average(terms: int, length: int, rng: np.random.Generator) -> Ints:
    """A sequence that is 0 where the mean of the last `terms` uniform draws is at least ½, else 1."""
    sums = np.convolve(rng.random(length + terms - 1), np.ones(terms), "valid")
    return (sums < terms / 2).astype(np.int32)
