"""Transitions that chance explains, in one sequence, in unlike animals and in bouts, and groups of animals."""

import numpy as np

from tests.studies.harness import Effect, Null, run
from tests.studies.sequences import animals, bouts, chain, sticky, text_of

_SKEWED = np.array([0.5, 0.25, 0.15, 0.07, 0.03])


def marks_an_arrow(text):
    return run("transitions", text)["rejected"]


def unlike_animals(rng, count, length):
    return text_of([rng.choice(4, length, p=rng.dirichlet([1, 1, 1, 1])) for _ in range(count)], 4)


def groups_differ(rng, stayings):
    records = [record for staying in stayings for record in animals(rng, sticky(staying, 3), 60, 8)]
    groups = tuple(str(group) for group in range(len(stayings)) for _ in range(8))
    return bool(run("transitions", text_of(records, 3, record_groups=groups))["groups_differ"])


ENTRIES = [
    Null("200 draws of 5 unequal states", lambda rng: marks_an_arrow(text_of([rng.choice(5, 200, p=_SKEWED)], 5))),
    Null("60 unlike animals, 6 steps each", lambda rng: marks_an_arrow(unlike_animals(rng, 60, 6)), trials=200),
    Null("200 bouts in no order", lambda rng: marks_an_arrow(chain(rng, bouts(_SKEWED), 200)), trials=200),
    Null("Two groups of 8 unlike animals", lambda rng: groups_differ(rng, (0.6, 0.6)), trials=200),
    Effect("A sticky chain of 200 symbols", lambda rng: marks_an_arrow(chain(rng, sticky(0.5, 4), 200))),
    Effect("One group of 8 is stickier", lambda rng: groups_differ(rng, (0.5, 0.75)), trials=40),
]
