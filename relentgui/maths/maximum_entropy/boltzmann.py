"""The Boltzmann-Gibbs distribution, equation (22) of Bavaud (2009). Boltzmann's constant is 1."""

import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import entropy


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """`entropy` is that of the states, so that `free_energy` = `mean_energy` − T `entropy` = −T ln Z."""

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
    with np.errstate(over="ignore"):
        reduced = np.minimum(heights / temperature, 1e4) if temperature else np.where(heights > 0, 1e4, 0.0)
    log_states = np.log(np.where(possible, states, 1.0))
    logs = np.where(possible, log_states - reduced, -np.inf)
    weights = np.exp(logs - logs.max())
    f = weights / weights.sum()
    return Equilibrium(
        distribution=f,
        entropy=entropy(f) + float(f @ log_states),
        mean_energy=ground + float(f @ heights),
        free_energy=ground - temperature * (float(logs.max()) + math.log(weights.sum())),
        heat_capacity=float(f @ (reduced - f @ reduced) ** 2),
    )
