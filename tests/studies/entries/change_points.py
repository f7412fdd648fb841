"""Steady chains, and chains that change twice."""

import numpy as np

from relentgui.maths.sequences.simulation import simulate
from tests.studies.harness import Coverage, Effect, Null, run
from tests.studies.sequences import chain, sticky, text_of

_COARSE = {"relentgui.maths.sequences.change_points._STEPS": 100}


def is_cut(text):
    return bool(run("change-points", text)["positions"])


def in_parts(rng, stayings, lengths, states):
    parts = [simulate(sticky(staying, states), size, rng) for staying, size in zip(stayings, lengths, strict=True)]
    return run("change-points", text_of([np.concatenate(parts)], states))


def finds_both(rng, states):
    lengths = rng.integers(700, 1_300, 3)
    positions = in_parts(rng, (0.45, 0.7, 0.45), lengths, states)["positions"]
    return len(positions) == 2 and np.abs(positions - np.cumsum(lengths)[:2]).max() < 150


def covers_the_change(rng):
    found = in_parts(rng, (0.4, 0.7), (430, 570), 3)
    return any(low <= 430 <= high for low, high in zip(found["positions_lower"], found["positions_upper"], strict=True))


def long_bouts(rng):
    """Bouts whose lengths vary more than those of any chain of order 1."""
    lengths = np.ceil(rng.lognormal(1.2, 1.0, 200)).astype(int)
    return text_of([np.repeat(simulate(sticky(0, 4), 200, rng), lengths)], 4)


def steady(name, make):
    return Null(name, lambda rng: is_cut(make(rng)), trials=100, constants=_COARSE)


ENTRIES = [
    Null("40 coin tosses", lambda rng: is_cut(chain(rng, sticky(0.5), 40))),
    Null("200 coin tosses", lambda rng: is_cut(chain(rng, sticky(0.5), 200)), trials=200),
    steady("A steady chain of 4 states, 3,000 symbols", lambda rng: chain(rng, sticky(0.5, 4), 3_000)),
    steady("A chain that stays 19 times in 20, 500 symbols", lambda rng: chain(rng, sticky(0.95, 3), 500)),
    steady("A chain of 10 states that stays 49 times in 50", lambda rng: chain(rng, sticky(0.98, 10), 1_000)),
    steady("200 bouts of log-normal length", long_bouts),
    Effect("Two changes in 2 states: both", lambda rng: finds_both(rng, 2), least_power=0.9, constants=_COARSE),
    Effect("Two changes in 4 states: both", lambda rng: finds_both(rng, 4), least_power=0.9, constants=_COARSE),
    Coverage("The place of one change", covers_the_change, trials=150, constants=_COARSE),
]
