"""The Boltzmann-Gibbs distribution, equation (22) of Bavaud (2009). Boltzmann's constant is 1."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Progress, no_progress
from relentgui.maths.information.divergence import entropy
from relentgui.maths.maximum_entropy.projection import Infeasible, project

_FROZEN = 1e4
"""An E/T at which a level is empty, and whose square is still finite."""


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """A system at one temperature.

    `entropy` is that of the states, so that `free_energy` = `mean_energy` − T `entropy` = −T ln Z.
    """

    distribution: Floats
    entropy: float
    mean_energy: float
    free_energy: float
    heat_capacity: float


def equilibrium(energies: Floats, states: Floats, temperature: float) -> Equilibrium:
    """The share of each level (m,), where level j has `states[j]` states of energy E_j.

    At T = 0 the ground states share everything. A level with no states gets nothing.
    """
    possible = states > 0
    ground = float(energies[possible].min())
    heights = np.where(possible, energies - ground, 0.0)
    if temperature:
        with np.errstate(over="ignore"):
            reduced = np.minimum(heights / temperature, _FROZEN)
    else:
        reduced = np.where(heights > 0, _FROZEN, 0.0)
    log_states = np.log(np.where(possible, states, 1.0))
    logs = np.where(possible, log_states - reduced, -np.inf)
    weights = np.exp(logs - logs.max())
    shares = weights / weights.sum()
    return Equilibrium(
        distribution=shares,
        entropy=entropy(shares) + float(shares @ log_states),
        mean_energy=ground + float(shares @ heights),
        free_energy=ground - temperature * (float(logs.max()) + math.log(weights.sum())),
        heat_capacity=float(shares @ (reduced - shares @ reduced) ** 2),
    )


def fit_temperature(
    energies: Floats, states: Floats, observed: Floats, progress: Progress = no_progress
) -> float | None:
    """The T whose mean energy is that of the `observed` shares, or None if there is none.

    It is negative when they lean to the high levels.
    """
    try:
        theta = float(project(states, energies, energies @ observed, progress=progress).theta[0])
    except Infeasible:
        return None
    return -1 / theta + 0.0 if theta else math.inf
