"""Sequences with no memory or a short one, and one whose memory varies."""

import numpy as np

from tests.studies.harness import Effect, Null, run
from tests.studies.sequences import animals, chain, sticky, text_of


def depth(text):
    return run("context-tree", text)["depth"]


def tosses(rng, length):
    return text_of([rng.integers(2, size=length)], 2)


def unlike_animals(rng):
    return text_of([rng.choice(3, 150, p=rng.dirichlet([3, 3, 3])) for _ in range(8)], 3)


def finds_the_true_tree(rng):
    """After a 1 nothing else matters. After a 0, the symbol before does."""
    codes = [0, 0]
    for uniform in rng.random(1_000):
        chance_of_one = 0.3 if codes[-1] else (0.2, 0.7)[codes[-2]]
        codes.append(int(uniform < chance_of_one))
    contexts = run("context-tree", text_of([np.array(codes)], 2))["contexts"]
    return set(contexts) == {"s1", "s0 s0", "s1 s0"}


ENTRIES = [
    Null("100 coin tosses", lambda rng: depth(tosses(rng, 100)) > 0),
    Null("30 coin tosses", lambda rng: depth(tosses(rng, 30)) > 0),
    Null("1,000 random bases", lambda rng: depth(text_of([rng.integers(4, size=1_000)], 4)) > 0, trials=100),
    Null("A chain of order 1, 500 symbols: deeper", lambda rng: depth(chain(rng, sticky(0.8), 500)) > 1, trials=200),
    Null("8 unlike animals with no memory", lambda rng: depth(unlike_animals(rng)) > 0, trials=100),
    Null(
        "8 unlike animals of order 1: deeper",
        lambda rng: depth(text_of(animals(rng, sticky(0.7, 3), 150, 8), 3)) > 1,
        trials=100,
    ),
    Effect("A tree of three leaves, 1,000 symbols: the true tree", finds_the_true_tree, least_power=0.8),
]
