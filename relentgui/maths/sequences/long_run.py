"""Where a Markov chain with a known transition matrix goes in the long run."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class LongRun:
    """The long run from one state: its share of time in each state, and the sets of states that are never left.

    With one such closed class, `law` is the only stationary law. `period` is 1 unless that class is gone round in turn.
    """

    law: Floats
    closed_classes: tuple[Ints, ...]
    period: int


def long_run(matrix: Floats, start: int) -> LongRun:
    """The stationary law of each closed class, weighted by the chance of ending in it from `start`."""
    classes = closed_classes(matrix)
    arrivals = _first_closed_state(matrix, classes, start)
    law = np.zeros(len(matrix))
    for states in classes:
        law[states] = arrivals[states].sum() * _stationary_within(matrix[np.ix_(states, states)])
    period = _period(matrix[np.ix_(classes[0], classes[0])]) if len(classes) == 1 else 1
    return LongRun(law / law.sum(), classes, period)


def closed_classes(matrix: Floats) -> tuple[Ints, ...]:
    """The sets of states that lead to each other and to no other state."""
    from scipy.sparse.csgraph import connected_components

    _, component = connected_components(matrix > 0, connection="strong")
    sources, targets = np.nonzero(matrix)
    left = set(component[sources[component[sources] != component[targets]]].tolist())
    return tuple(np.flatnonzero(component == each) for each in dict.fromkeys(component.tolist()) if each not in left)


def _first_closed_state(matrix: Floats, classes: tuple[Ints, ...], start: int) -> Floats:
    """The law of the first state that the chain visits in a closed class. The others are cut out one by one."""
    size = len(matrix)
    flows = np.vstack([matrix, np.eye(size)[start]])
    for state in np.setdiff1d(np.arange(size), np.concatenate(classes)):
        flows[state, state] = 0
        flows += np.outer(flows[:, state], flows[state] / flows[state].sum())
        flows[:, state] = 0
    arrivals: Floats = flows[-1]
    return arrivals


def _stationary_within(matrix: Floats) -> Floats:
    """The elimination of Grassmann, Taksar and Heyman. It never subtracts, so rare transitions keep their digits."""
    flows = matrix.copy()
    for state in range(len(flows) - 1, 0, -1):
        flows[:state, state] /= flows[state, :state].sum()
        flows[:state, :state] += np.outer(flows[:state, state], flows[state, :state])
    law = np.ones(len(flows))
    for state in range(1, len(flows)):
        law[state] = law[:state] @ flows[:state, state]
        law[: state + 1] /= law[: state + 1].sum()
    return law


def _period(matrix: Floats) -> int:
    """The greatest common divisor of the lengths of the cycles of an irreducible chain."""
    from scipy.sparse.csgraph import shortest_path

    depths = shortest_path(matrix > 0, indices=0, unweighted=True).astype(np.int64)
    sources, targets = np.nonzero(matrix)
    return int(np.gcd.reduce(depths[sources] + 1 - depths[targets]))


def laws_in_time(matrix: Floats, start: int, steps: int) -> Floats:
    """The law of the state at each time from 0 to `steps`, (steps + 1, states)."""
    laws = [np.eye(len(matrix))[start]]
    for _ in range(steps):
        laws.append(laws[-1] @ matrix)
    return np.array(laws)
