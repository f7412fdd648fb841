"""Sequences together with the individual that each record belongs to, which is what was sampled independently."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Ints
from relentgui.maths.sequences.grams import GramCounts, tally, windows_at


@dataclass(frozen=True, eq=False)
class Records:
    """Record i is the `sizes[i]` symbols of `codes` from `starts[i]` on. It belongs to `individuals[i]`."""

    codes: Ints
    starts: Ints
    sizes: Ints
    individuals: Ints

    @classmethod
    def end_to_end(cls, codes: Ints, starts: Ints, individuals: Ints) -> "Records":
        """Records that fill `codes`, put in the order of their individuals."""
        starts = starts.astype(np.int64)
        whole = cls(codes, starts, np.diff(starts, append=len(codes)), individuals)
        return whole.chosen(np.argsort(individuals, kind="stable"))

    def chosen(self, records: Ints) -> "Records":
        """These records, in this order."""
        return Records(self.codes, self.starts[records], self.sizes[records], self.individuals[records])

    def in_pieces(self, longest: int) -> "Records":
        """The same symbols, with each record cut into pieces of at most `longest`."""
        counts = -(-self.sizes // longest)
        pieces = self.chosen(np.repeat(np.arange(len(counts)), counts))
        offsets = positions_within(counts) * longest
        sizes = np.minimum(pieces.sizes - offsets, longest)
        return Records(self.codes, pieces.starts + offsets, sizes, pieces.individuals)

    def at_most(self, symbols: int, rng: np.random.Generator) -> "Records":
        """All of it, or else random pieces from all over it that come to about this many symbols."""
        if self.sizes.sum() <= symbols:
            return self
        pieces = self.in_pieces(max(1, symbols // 100))
        shuffled = rng.permutation(len(pieces.sizes))
        return pieces.chosen(np.sort(shuffled[np.cumsum(pieces.sizes[shuffled]) <= symbols]))

    def window_counts(self, length: int) -> Ints:
        """How many windows of `length` symbols each record holds."""
        return np.maximum(self.sizes - length + 1, 0)

    def windows(self, length: int, numbers: Ints) -> tuple[Ints, Ints]:
        """The windows (k, length) that have these `numbers`, counting through the records, and their individuals."""
        counts = self.window_counts(length)
        ends = np.cumsum(counts)
        record = np.searchsorted(ends, numbers, side="right")
        places = numbers + (self.starts - (ends - counts))[record]
        return windows_at(self.codes, places, length), self.individuals[record]

    def grams_by_individual(self, length: int) -> GramCounts:
        """The counts of rows that hold an individual and then one of its grams."""
        grams, individuals = self.windows(length, np.arange(self.window_counts(length).sum()))
        compact = individuals.astype(np.min_scalar_type(int(individuals.max(initial=0))))
        return tally(np.column_stack([compact, grams]))


def positions_within(sizes: Ints) -> Ints:
    """0, 1, 2… within each of consecutive runs of these sizes."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
