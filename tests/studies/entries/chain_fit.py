"""Sequences that follow the typed matrix, and one that does not."""

from tests.studies.harness import Effect, Null, run
from tests.studies.sequences import chain, sticky


def is_rejected(rng, true, typed, length, records=1):
    rows = [", ".join(map(str, row)) for row in typed]
    # With one seed, every trial would share the same few simulated chains.
    seed = str(rng.integers(2**31))
    return run("chain-fit", chain(rng, true, length, records), row=rows, seed=seed)["rejected"]


def following(name, matrix, length, records=1):
    return Null(name, lambda rng: is_rejected(rng, matrix, matrix, length, records), trials=600)


ENTRIES = [
    following("2 states, 1,000 symbols", sticky(0.7), 1_000),
    following("5 sticky states, 100 symbols", sticky(0.8, 5), 100),
    following("3 states, 10 records of 5", sticky(0.6, 3), 5, 10),
    Effect("It stays with 0.8, against 0.7", lambda rng: is_rejected(rng, sticky(0.8), sticky(0.7), 300)),
]
