"""Two sources as units that were sampled independently, and the test that deals whole units between them."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences.grams import GramCounts, prefix_starts, unite
from relentgui.maths.sequences.records import Records, positions_within
from relentgui.maths.sequences.windows import spans
from relentgui.maths.significance.calibration import PValue, Sampling, by_enumeration

BLOCKS = 12
"""The number of blocks in the shorter source. The longer has more, of the same length."""

MOST_WINDOWS = 2_000_000
"""The most windows of one source that go into its units."""

_MOST_BLOCKS = 120
_MOST_ENUMERATED = 1_000
_BATCH_CELLS = 1_000_000
_YARDSTICK_DEALS = 10


@dataclass(frozen=True, eq=False)
class Source:
    """The windows (n, r + 1) of one source, unit after unit, and how many each unit has."""

    windows: Ints
    sizes: Ints


def whole_individuals(records: Records, length: int) -> Source:
    """A unit for each individual that has a window. In a very long source each keeps the same share of its own."""
    sizes = np.bincount(records.individuals, records.window_counts(length)).astype(np.int64)
    sizes = sizes[sizes > 0]
    kept = np.ceil(sizes * min(1.0, MOST_WINDOWS / sizes.sum())).astype(np.int64)
    numbers = np.repeat(np.cumsum(sizes) - sizes, kept) + positions_within(kept)
    return Source(records.windows(length, numbers)[0], kept)


def _block_sizes(total: int, shorter_total: int) -> Ints:
    size = max(1, min(shorter_total, MOST_WINDOWS) // BLOCKS)
    return np.full(min(total // size, _MOST_BLOCKS, MOST_WINDOWS // size), size)


def consecutive_blocks(records: Records, length: int, shorter_total: int) -> Source:
    """Blocks from all over a source, each a twelfth of the `shorter_total` windows of the shorter source."""
    total = int(records.window_counts(length).sum())
    sizes = _block_sizes(total, shorter_total)
    firsts = np.arange(len(sizes)) * total // len(sizes)
    return Source(records.windows(length, np.repeat(firsts, sizes) + positions_within(sizes))[0], sizes)


def with_gaps(sources: Sequence[Source]) -> list[Source]:
    """Blocks of single symbols, each less an end twice as long as a state lasts, to part neighbours.

    Where states last long, neighbouring blocks are first joined in pairs. Longer windows need no gaps, since their
    contexts allow for the state.
    """
    gap = 2 * max(_persistence(source.windows[:, 0]) for source in sources)
    size = int(sources[0].sizes[0])
    if 2 * gap > size and min(len(source.sizes) for source in sources) >= BLOCKS:
        size *= 2
    kept = size - min(gap, 4 * size // 5)
    spaced = []
    for source in sources:
        blocks = len(source.windows) // size
        windows = source.windows[: blocks * size].reshape(blocks, size)[:, :kept]
        spaced.append(Source(windows.reshape(-1, 1), np.full(blocks, kept)))
    return spaced


def _persistence(symbols: Ints) -> int:
    """The last of the lags at which symbols agree more than by chance, by a twentieth of the most that they could."""
    shares = np.bincount(symbols) / len(symbols)
    by_chance = float(shares @ shares)
    lasting = 0
    lag = 1
    while lag < len(symbols) and (symbols[lag:] == symbols[:-lag]).mean() > by_chance + (1 - by_chance) / 20:
        lasting = lag
        lag = math.ceil(lag * 1.2)
    return lasting


def random_parts(table: GramCounts, shorter_total: int, rng: np.random.Generator) -> Source:
    """Counts alone have no order, so their windows are dealt into parts at random."""
    sizes = _block_sizes(table.total, shorter_total)
    numbers = rng.choice(table.total, int(sizes.sum()), replace=False)
    return Source(table.grams[np.searchsorted(np.cumsum(table.counts), numbers, side="right")], sizes)


class Units:
    """The units of two sources, those of the first source first, over one list of sorted `grams`."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.grams, places = unite([source.windows for source in sources])
        self.gram_of_window = np.concatenate(places)
        self.sizes = np.concatenate([source.sizes for source in sources])
        self.unit_of_window = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.is_first = np.arange(len(self.sizes)) < len(sources[0].sizes)
        self.numbers = (len(sources[0].sizes), len(sources[1].sizes))
        self._whole = np.bincount(self.gram_of_window).astype(float)[:, None]
        self._context_starts = prefix_starts(self.grams, self.grams.shape[1] - 1)

    @cached_property
    def _counts(self) -> "scipy.sparse.csr_array":
        cells = (self.gram_of_window, self.unit_of_window)
        return scipy.sparse.csr_array((np.ones(len(self.gram_of_window)), cells))

    @property
    def cost(self) -> int:
        """About how many cells it takes to add up the counts of some units and measure them."""
        return len(self.grams) + int(self._counts.nnz) // 20 + len(self.sizes)

    def counts_of(self, chosen: Bools) -> Floats:
        """The counts of the grams (k, …) in the units that each column of `chosen` (units, …) marks."""
        counts: Floats = self._counts @ chosen.astype(float)
        return counts

    def g2(self, first: Floats, second: Floats) -> Floats:
        """2nK for one chain in both, for each pair of columns of counts (k, …)."""
        both = self._log_likelihoods(first + second)
        return np.maximum(0.0, 2 * (self._log_likelihoods(first) + self._log_likelihoods(second) - both))

    def g2_of_deals(self, is_first: Bools) -> Floats:
        """2nK for each column of `is_first` (units, deals), which deals all the units between two sides."""
        first = self.counts_of(is_first)
        apart = self._log_likelihoods(first) + self._log_likelihoods(self._whole - first)
        return np.maximum(0.0, 2 * (apart - self._log_likelihoods(self._whole)))

    def _log_likelihoods(self, counts: Floats) -> Floats:
        contexts = np.add.reduceat(counts, self._context_starts)
        likelihoods: Floats = x_log_x(counts).sum(axis=0) - x_log_x(contexts).sum(axis=0)
        return likelihoods


def least_p(first: int, second: int) -> float:
    """The least p that dealing this many units can give. With equal numbers, a deal ties with its mirror image."""
    ways = math.comb(min(first + second, 10**6), min(first, second, 20))
    return (2 if first == second else 1) / ways


def deal_units(units: Units, sampling: Sampling) -> PValue:
    """The p of one chain for both sources, from dealing whole units between them: in every way, if there are few."""
    total = len(units.sizes)
    observed = float(units.g2_of_deals(units.is_first[:, None])[0])
    if least_p(*units.numbers) >= 1 / _MOST_ENUMERATED:
        ways = np.array(list(itertools.combinations(range(total), min(units.numbers))))
        deals = np.zeros((total, len(ways)), dtype=bool)
        deals[ways.T, np.arange(len(ways))] = True
        batches = spans(len(ways), sampling.progress, max(1, _BATCH_CELLS // units.cost))
        null = np.concatenate([units.g2_of_deals(deals[:, batch]) for batch in batches])
        return by_enumeration(observed, null, np.zeros(len(null)))

    def draw(count: int) -> Floats:
        return units.g2_of_deals(sampling.rng.permuted(np.tile(units.is_first, (count, 1)), axis=1).T)

    return replace(sampling.run(observed, draw, units.cost), method="permutation")


@dataclass(frozen=True)
class Yardstick:
    """K between samples that each hold `units` units: both of one source, or one of each."""

    units: int
    within_first: float
    within_second: float
    between: float

    @property
    def within(self) -> float:
        """The mean of the two sources."""
        return (self.within_first + self.within_second) / 2


def yardstick(units: Units, rng: np.random.Generator) -> Yardstick | None:
    """The mean over a few random samples. They are all of one size, since small samples lie further apart."""
    size = min(units.numbers) // 2
    if not size:
        return None
    divergences = []
    for _ in range(_YARDSTICK_DEALS):
        samples = np.zeros((len(units.sizes), 4), dtype=bool)
        for side, members in enumerate((units.is_first, ~units.is_first)):
            chosen = rng.permutation(np.flatnonzero(members))
            samples[chosen[:size], 2 * side] = True
            samples[chosen[size : 2 * size], 2 * side + 1] = True
        counts = units.counts_of(samples)
        left = counts[:, [0, 2, 0, 1]]
        right = counts[:, [1, 3, 2, 3]]
        divergences.append(units.g2(left, right) / (2 * (left + right).sum(axis=0)))
    means = np.mean(divergences, axis=0)
    return Yardstick(size, float(means[0]), float(means[1]), float(means[2:].mean()))
