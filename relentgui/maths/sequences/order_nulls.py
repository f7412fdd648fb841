"""What chance means in a test of order: each individual may have a chain of its own, and repeats may be impossible."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.sequences import markov_order
from relentgui.maths.sequences.grams import GramCounts
from relentgui.maths.sequences.markov_order import OrderTest
from relentgui.maths.sequences.rearrangement import RearrangementTest, SameTransitions, WithoutRepeats
from relentgui.maths.sequences.records import Records
from relentgui.maths.significance.shuffling import Shuffler

MOST_WITHIN = 2_000_000
"""The most symbols of several individuals that are tested."""

_MOST_REARRANGED = 100_000
_MOST_BOUTS = 30_000

_LONG_RECORD = 1_000
"""From this length on, the overlap of windows does not bias a shuffle within each individual."""


@dataclass(frozen=True, eq=False)
class OrderNull:
    """How the tests of one sequence are shuffled.

    records: where there are several individuals, those that are shuffled apart. They may be a sample.
    never_repeats: no symbol follows itself, as in bouts.
    """

    records: Records | None = None
    never_repeats: bool = False
    is_sampled: bool = False

    @classmethod
    def of(cls, pairs: GramCounts, records: Records | None, rng: np.random.Generator) -> "OrderNull":
        """The null of a sequence with these counts of 2-grams. Without `records` it is taken for one chain."""
        never_repeats = bool((pairs.grams[:, 0] != pairs.grams[:, 1]).all())
        if records is None or not records.individuals.any():
            return cls(None, never_repeats)
        sample = records.at_most(MOST_WITHIN, rng)
        return cls(sample, never_repeats, sample is not records)

    @property
    def has_short_records(self) -> bool:
        """Whether most individuals are so short that their records are rearranged whole."""
        if self.records is None:
            return False
        lengths = np.bincount(self.records.individuals, self.records.sizes)
        return bool(np.median(lengths[lengths > 0]) < _LONG_RECORD)

    def shuffler(self, test: OrderTest, table: GramCounts, rng: np.random.Generator) -> Shuffler:
        """What gives the p of a test that was measured on this table of all the grams."""
        if self.never_repeats and test.lower == 0:
            bouts = WithoutRepeats(self._by_individual(table), _MOST_BOUTS, rng)
            return RearrangementTest(bouts, rng, is_sampled=table.total > _MOST_BOUTS)
        if self.records is None:
            return test.strata
        if self.has_short_records or self.records.sizes.max() <= test.order:
            sample = self.records.at_most(_MOST_REARRANGED, rng)
            arrangements = SameTransitions(sample, test.lower, test.order)
            return RearrangementTest(arrangements, rng, is_sampled=sample is not self.records)
        return markov_order.strata_within(self._by_individual(table), test.lower)

    def _by_individual(self, table: GramCounts) -> GramCounts:
        if self.records is not None:
            return self.records.grams_by_individual(table.length)
        nobody = np.zeros(len(table.counts), dtype=table.grams.dtype)
        return GramCounts(np.column_stack([nobody, table.grams]), table.counts)
