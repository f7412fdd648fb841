"""Seeded sequences for the entries of the study."""

from functools import cache

import numpy as np

from relentgui.files.examples import examples
from relentgui.maths.sequences import simulation
from relentgui.model.data.texts import Text


def text_of(records, symbols, name="sequence", **fields):
    """A sequence of states with these records of codes."""
    starts = np.cumsum([0, *map(len, records[:-1])])
    labels = tuple(f"s{code}" for code in range(symbols))
    fields = {"separator": " ", "alphabet": "states", **fields}
    return Text(name=name, symbols=labels, codes=np.concatenate(records), starts=starts, **fields)


def sticky(staying, states=2):
    """The matrix of a chain that stays with this probability, and else moves to any other state."""
    matrix = np.full((states, states), (1 - staying) / (states - 1))
    np.fill_diagonal(matrix, staying)
    return matrix


def bouts(shares):
    """The matrix of a chain that draws from these shares, but never repeats."""
    matrix = np.tile(shares, (len(shares), 1)) * (1 - np.eye(len(shares)))
    return matrix / matrix.sum(axis=1, keepdims=True)


def chain(rng, matrix, length, records=1):
    """Records of one chain."""
    return text_of([simulation.simulate(matrix, length, rng) for _ in range(records)], len(matrix))


def animals(rng, matrix, length, count, likeness=20):
    """Records of codes, each from its own chain near `matrix`. Its zeros stay zeros."""
    own_matrices = rng.gamma(likeness * matrix, size=(count, *matrix.shape)) + 1e-3 * (matrix > 0)
    return [simulation.simulate(own / own.sum(axis=1, keepdims=True), length, rng) for own in own_matrices]


@cache
def english():
    """The shipped sample of English."""
    return examples()["english-sample"].read()
