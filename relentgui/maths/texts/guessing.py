"""Bounds on the entropy of a text from the guesses that its symbols took (Shannon 1951)."""

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.information.divergence import entropy


def guessing_bounds(guesses: Ints) -> tuple[float, float]:
    """Σ i (q_i − q_{i+1}) ln i and −Σ q_i ln q_i, where the share q_i of the symbols took i guesses.

    The lower bound is for a guesser who tries the likeliest first, whose shares fall, so they are put in that order.
    """
    shares = np.sort(np.bincount(guesses)[1:])[::-1] / len(guesses)
    ranks = np.arange(1, len(shares) + 1)
    falls = shares - np.append(shares[1:], 0)
    return float(falls @ (ranks * np.log(ranks))), entropy(shares)


def running_bounds(guesses: Ints) -> Floats:
    """(2, symbols): the lower and the upper bound after each symbol."""
    bounds = [guessing_bounds(guesses[:count]) for count in range(1, len(guesses) + 1)]
    return np.array(bounds).reshape(-1, 2).T
