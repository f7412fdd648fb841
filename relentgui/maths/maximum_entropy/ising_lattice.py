"""The Ising model on a square lattice with its edges joined, coupling 1 and no field, and its exact infinite limit."""

import math

import numpy as np

from relentgui.maths.arrays import Floats, Ints

CRITICAL_TEMPERATURE = 2 / math.log(1 + math.sqrt(2))


def _neighbours(spins: Ints) -> Ints:
    return np.roll(spins, 1, 0) + np.roll(spins, -1, 0) + np.roll(spins, 1, 1) + np.roll(spins, -1, 1)


def sweep(spins: Ints, temperature: float, rng: np.random.Generator) -> Ints:
    """Draw each spin given its four neighbours, one colour of the chessboard at a time. The side must be even."""
    chance_of_up = (1 + np.tanh(np.arange(-4, 5) / temperature)) / 2
    draws = rng.random(spins.shape)
    spins = spins.copy()
    for colour in (0, 1):
        drawn = np.where(draws < chance_of_up[_neighbours(spins) + 4], 1, -1)
        for row in (0, 1):
            spins[row::2, row ^ colour :: 2] = drawn[row::2, row ^ colour :: 2]
    return spins


def neighbour_moment(spins: Ints) -> float:
    """The mean of s_i s_j over neighbours."""
    return float((spins * _neighbours(spins)).mean()) / 4


def exact_magnetisation(temperatures: Floats) -> Floats:
    """(1 − sinh(2/T)⁻⁴)^⅛ below the critical temperature, and 0 above it (Onsager, Yang)."""
    return np.maximum(0.0, 1 - np.sinh(2 / temperatures) ** -4) ** 0.125


def exact_entropy(temperature: float) -> float:
    """The entropy a spin, ln Z − β d(ln Z)/dβ, from Onsager's ln Z a spin."""
    angles = (np.arange(2000) + 0.5) * math.pi / 4000

    def log_z(beta: float) -> float:
        modulus = 2 * math.tanh(2 * beta) / math.cosh(2 * beta)
        roots = np.sqrt(np.maximum(0.0, 1 - (modulus * np.sin(angles)) ** 2))
        return math.log(2 * math.cosh(2 * beta)) + float(np.log((1 + roots) / 2).mean()) / 2

    beta = 1 / temperature
    return max(0.0, log_z(beta) - (log_z(1.0001 * beta) - log_z(0.9999 * beta)) / 0.0002)
