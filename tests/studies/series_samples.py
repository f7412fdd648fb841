"""Seeded series for the entries of the study. Each takes an `rng` and a length."""

import numpy as np
from scipy import signal

from relentgui.model.data.datasets import Series


def noise(rng, n):
    return rng.normal(size=n)


def heavy_tails(rng, n):
    return rng.standard_t(2, n)


def autoregressive(*phi):
    return lambda rng, n: signal.lfilter([1], [1, *-np.array(phi)], rng.normal(size=n + 200))[200:]


def moving_average(width):
    return lambda rng, n: np.convolve(rng.normal(size=n + width - 1), np.ones(width), "valid")


def walk(rng, n):
    return rng.normal(size=n).cumsum()


def drifting_walk(rng, n):
    return rng.normal(0.5, 1, n).cumsum()


def line(rng, n):
    return np.linspace(0, 4, n) + rng.normal(size=n)


def growth(rng, n):
    return 20 * np.exp(np.linspace(0, 4, n)) + rng.normal(size=n)


def step(rng, n):
    return 3 * (np.arange(n) > rng.uniform(0.2, 0.8) * n) + rng.normal(size=n)


def seasonal(rng, n):
    """A trend, and a season of 12 steps whose second harmonic is the stronger."""
    angles = 2 * np.pi * np.arange(n) / 12
    return np.sin(angles) + 2 * np.sin(2 * angles + 1) + line(rng, n)


def as_series(*columns, unit=None):
    """The columns as a dataset, with times in this unit if one is given."""
    values = np.column_stack(columns)
    names = tuple(f"x{index}" for index in range(len(columns)))
    times = None if unit is None else 24_000.0 + np.arange(len(values))
    return Series(name="x", columns=names, values=values, times=times, time_unit=unit or "step")


def season_alone(rng, n):
    return 2 * np.sin(2 * np.pi * np.arange(n) / 12) + rng.normal(size=n)


def uniform(rng, n):
    return rng.random(n)


def unrelated(draw, size, n, unit=None):
    """A maker of datasets whose columns are drawn apart."""
    return lambda rng: as_series(*(draw(rng, n) for _ in range(size)), unit=unit)


def mixed(draw, mixing, n, unit=None):
    """A maker of datasets whose columns are these mixtures of sources that are drawn apart."""
    return lambda rng: as_series(*(np.array(mixing) @ [draw(rng, n) for _ in mixing]), unit=unit)


UNRELATED = {
    "Ten columns of noise, n = 30": unrelated(noise, 10, 30),
    "Three heavy-tailed columns, n = 60": unrelated(heavy_tails, 3, 60),
    "Three AR(1) columns with times": unrelated(autoregressive(0.8), 3, 100, "year"),
    "Three trends with times": unrelated(line, 3, 60, "year"),
    "Two walks with drift, with times": unrelated(drifting_walk, 2, 100, "year"),
    "Two seasons, 72 months": unrelated(season_alone, 2, 72, "month"),
    "Two random walks with no times": unrelated(walk, 2, 100),
}
