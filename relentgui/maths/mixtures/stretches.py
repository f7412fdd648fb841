"""A text as a mixture: it is cut into stretches, each of which comes whole from one of several Markov sources."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.mixtures.mixture import Mixture, fit_mixture
from relentgui.maths.sequences.grams import GramCounts, unite
from relentgui.maths.sequences.smoothing import Smoother
from relentgui.maths.texts.attribution import THINNINGS

MOST_SYMBOLS = 1_000_000
"""Of a longer text, evenly spaced stretches that add up to about this many symbols are scored."""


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


@dataclass(frozen=True, eq=False)
class SourceMixture:
    """The best mixture of sources, and its `components` (sources, stretches). Code lengths are in nats a symbol."""

    mixture: Mixture
    components: Floats
    code_length: float
    code_length_by_step: Floats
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


def log_likelihoods(
    stretches: Stretches,
    sources: Sequence[GramCounts],
    symbols: int,
    rng: np.random.Generator,
    progress: Progress = no_progress,
) -> Floats:
    """ln P(stretch) (sources, stretches) under each source's smoothed chain, whose order is its grams' less one.

    A larger source would win by having seen more, so each is thinned at random to the size of the smallest.
    """
    order = sources[0].length - 1
    offsets = _offsets(stretches.lengths)
    positions = np.arange(len(offsets))
    # A symbol near the start of its stretch is scored at a lower order, which ignores what pads its window.
    lagged = [stretches.codes[positions - np.minimum(lag, offsets)] for lag in range(order, -1, -1)]
    windows = np.stack(lagged, axis=1)
    grams, indices = unite([windows, *(source.grams for source in sources)], subprogress(progress, 0, 3))
    window_indices, *source_indices = indices
    smoother = Smoother(grams, symbols, subprogress(progress, 1, 3))
    every_gram = np.arange(len(grams))
    smallest_size = min(source.counts.sum() for source in sources)
    starts = np.flatnonzero(offsets == 0)

    likelihoods = np.zeros((len(sources), len(starts)))
    for index, source in enumerate(sources):
        kept_share = smallest_size / source.counts.sum()
        rounds = THINNINGS if kept_share < 1 else 1
        logs = np.zeros((order + 1, len(grams)))
        for _ in range(rounds):
            subprogress(progress, 2, 3)(index / len(sources))
            thinned = np.bincount(source_indices[index], rng.binomial(source.counts, kept_share), len(grams))
            logs += smoother.by_order(thinned, every_gram) / rounds
        likelihoods[index] = np.add.reduceat(logs[np.minimum(offsets, order), window_indices], starts)
    return likelihoods


def fit_sources(stretches: Stretches, logs: Floats, progress: Progress = no_progress) -> SourceMixture:
    """The mixture of sources that makes the stretches most likely, given their `log_likelihoods`."""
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
        code_length_by_step=(mixture.trace - shares @ largest) / mean_length,
        best_single_code_length=float((-logs @ shares).min()) / mean_length,
    )


def foreign_share(stretches: Stretches, sources: Sequence[GramCounts]) -> float:
    """The share of the text's symbols that occur in none of the sources."""
    known = np.concatenate([source.grams[:, -1] for source in sources])
    is_foreign = ~np.isin(stretches.codes, known)
    return float(np.average(is_foreign, weights=np.repeat(stretches.shares, stretches.lengths)))
