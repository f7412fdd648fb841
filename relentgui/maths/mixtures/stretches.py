"""A text as a mixture: it is cut into stretches, each of which comes whole from one of several Markov sources."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.mixtures.mixture import Mixture, fit_mixture
from relentgui.maths.sequences.grams import GramCounts

MOST_SYMBOLS = 1_000_000
"""Of a longer text, evenly spaced stretches that add up to about this many symbols are scored."""


@dataclass(frozen=True, eq=False)
class Windows:
    """The gram that ends at each symbol of some stretches, and the place of that symbol within its stretch."""

    grams: Ints
    offsets: Ints

    @property
    def lengths(self) -> Ints:
        """The length of each stretch."""
        return np.diff(np.flatnonzero(self.offsets == 0), append=len(self.offsets))

    def log_likelihoods(self, by_order: Floats, indices: Ints) -> Floats:
        """ln P(stretch), given ln p of some grams at each order, and the index of each window among those grams."""
        # A symbol near the start of its stretch is scored at a lower order, which ignores what pads its window.
        logs = by_order[np.minimum(self.offsets, len(by_order) - 1), indices]
        return np.add.reduceat(logs, np.flatnonzero(self.offsets == 0))


@dataclass(frozen=True, eq=False)
class Stretches:
    """Stretches end to end in `codes`, with the `lengths` of each and the number of symbols that it stands for.

    `begins` holds the place of each in the text, and is None for stretches that come from counts of grams.
    """

    codes: Ints
    lengths: Ints
    symbols: Floats
    begins: Ints | None = None

    @property
    def shares(self) -> Floats:
        """The share of the text that each stretch stands for."""
        return self.symbols / self.symbols.sum()

    def windows(self, gram_length: int) -> Windows:
        """The grams of this length that end at each symbol."""
        offsets = _offsets(self.lengths)
        positions = np.arange(len(offsets))
        lagged = [self.codes[positions - np.minimum(lag, offsets)] for lag in reversed(range(gram_length))]
        return Windows(np.stack(lagged, axis=1), offsets)

    def costs_by_frequency(self) -> Floats:
        """The code length a symbol of each stretch, under the frequencies of the symbols in all of them."""
        counts = np.bincount(self.codes, np.repeat(self.shares, self.lengths))
        costs = -np.log(counts[self.codes] / counts.sum())
        return np.add.reduceat(costs, np.cumsum(self.lengths) - self.lengths) / self.lengths


@dataclass(frozen=True, eq=False)
class SourceMixture:
    """The best mixture of sources, and its `components` (sources, stretches). Code lengths are in nats a symbol."""

    mixture: Mixture
    components: Floats
    code_length: float
    best_single_code_length: float


def cut(codes: Ints, starts: Ints, length: int) -> Stretches:
    """Stretches of up to `length` symbols, none across the end of a record. `starts` says where records begin."""
    ends = np.append(starts[1:], len(codes))
    in_each_record = (ends - starts + length - 1) // length
    first_numbers = np.concatenate([[0], np.cumsum(in_each_record)])
    stride = 1 + (len(codes) - 1) // MOST_SYMBOLS
    numbers = np.arange(0, first_numbers[-1], stride)
    records = np.searchsorted(first_numbers, numbers, side="right") - 1
    begins = starts[records] + (numbers - first_numbers[records]) * length
    lengths = np.minimum(length, ends[records] - begins)
    positions = np.repeat(begins, lengths) + _offsets(lengths)
    return Stretches(codes[positions], lengths, lengths.astype(float), begins)


def of_grams(table: GramCounts) -> Stretches:
    """Each gram as a stretch, weighted by its count."""
    return Stretches(table.grams.ravel(), np.full(len(table.counts), table.length), table.counts.astype(float))


def _offsets(lengths: Ints) -> Ints:
    """The place of each symbol within its stretch."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)


def fit_sources(stretches: Stretches, logs: Floats, progress: Progress = no_progress) -> SourceMixture:
    """The mixture of sources that makes the stretches most likely, given their `logs` (sources, stretches)."""
    shares = stretches.shares
    # Scaling a stretch's likelihoods alike shifts K and moves no weight.
    largest = logs.max(axis=0)
    components = np.exp(np.maximum(logs - largest, -600)) * shares
    steps = int(np.clip(1e8 / logs.size, 5, 500))
    mixture = fit_mixture(shares, components, steps=steps, progress=progress)
    mean_length = float(shares @ stretches.lengths)
    return SourceMixture(
        mixture,
        components,
        code_length=float(-shares @ (np.log(mixture.fitted / shares) + largest)) / mean_length,
        best_single_code_length=float((-logs @ shares).min()) / mean_length,
    )
