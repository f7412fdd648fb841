"""Records in one array, where they can be shuffled or rotated all at once."""

import numpy as np

from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.records import Records, positions_within


class LaidOut:
    """The `codes` of records that are in the order of their individuals, and the `places` that they came from."""

    def __init__(self, records: Records) -> None:
        self._sizes = records.sizes
        self._record = np.repeat(np.arange(len(records.sizes)), records.sizes)
        self._times = positions_within(records.sizes)
        self._individuals = records.individuals[self._record]
        self.places = records.starts[self._record] + self._times
        self.codes: Ints = records.codes[self.places].astype(np.int32)

    def pairs_apart(self, lag: int) -> Ints:
        """The places that have another of their record `lag` further on, or back if that is negative."""
        later = self._times + lag
        return np.flatnonzero((later >= 0) & (later < self._sizes[self._record]))

    def shuffled(self, count: int, rng: np.random.Generator) -> Ints:
        """`count` copies of the codes, each shuffled within every individual."""
        if self._individuals[0] == self._individuals[-1]:
            return rng.permuted(np.tile(self.codes, (count, 1)), axis=1)
        return self.codes[np.argsort(self._individuals + rng.random((count, len(self.codes))))]

    def rotation(self, rng: np.random.Generator) -> Ints:
        """An order of the places that starts each record at a random symbol, and runs on into its beginning."""
        shifts = rng.integers(np.maximum(self._sizes, 1))
        times = (self._times + shifts[self._record]) % self._sizes[self._record]
        order: Ints = np.arange(len(times)) - self._times + times
        return order
