"""Stretches scored under sources from which some text is held out, to learn how pure text of each source scores."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.mixtures import stretches
from relentgui.maths.mixtures.stretches import Stretches, Windows
from relentgui.maths.sequences.grams import GramCounts, count_grams, unite
from relentgui.maths.sequences.smoothing import Smoother

FOLDS = 5
_MOST_HELD_OUT = 100_000
"""The most symbols of one fold that are scored."""


@dataclass(frozen=True, eq=False)
class Fold:
    """A part of a source: the counts of its grams, and stretches of it."""

    grams: GramCounts
    windows: Windows


@dataclass(frozen=True, eq=False)
class Scores:
    """ln P(stretch) under each source's chain.

    `text` (sources, stretches) is the mean over the folds' chains, and `votes` the mean share of the likelihood.
    `held_out` has, for each source, its own held-out stretches in order, with their `held_out_lengths`.
    """

    text: Floats
    votes: Floats
    held_out: list[Floats]
    held_out_lengths: list[Ints]


def folds_of_text(codes: Ints, starts: Ints, gram_length: int, stretch_length: int) -> list[Fold]:
    """Consecutive parts of a text, so that what is held out has subjects of its own."""
    folds = []
    edges = np.linspace(0, len(codes), FOLDS + 1).astype(int)
    for begin, end in itertools.pairwise(edges):
        part = codes[begin:end]
        part_starts = np.append(0, starts[(starts > begin) & (starts < end)] - begin)
        scored = stretches.cut(part[:_MOST_HELD_OUT], part_starts[part_starts < _MOST_HELD_OUT], stretch_length)
        folds.append(Fold(count_grams(part, part_starts, gram_length), scored.windows(gram_length)))
    return folds


def folds_of_counts(table: GramCounts, stretch_length: int, rng: np.random.Generator) -> list[Fold]:
    """Counts dealt at random. With no text at hand, a stretch is so many grams drawn from its fold."""
    folds = []
    for counts in rng.multinomial(table.counts, np.full(FOLDS, 1 / FOLDS)).T:
        stretch_count = min(int(counts.sum()), _MOST_HELD_OUT) // stretch_length
        drawn = rng.choice(len(counts), stretch_count * stretch_length, p=counts / counts.sum())
        windows = Windows(table.grams[drawn], np.tile(np.arange(stretch_length), stretch_count))
        folds.append(Fold(replace(table, counts=counts), windows))
    return folds


def recoded(fold: Fold, codes: Ints) -> Fold:
    """The fold in another alphabet, in which symbol i has `codes[i]`."""
    grams = replace(fold.grams, grams=codes[fold.grams.grams])
    return Fold(grams, replace(fold.windows, grams=codes[fold.windows.grams]))


def score(
    text: Stretches, sources: Sequence[list[Fold]], symbols: int, seed: int, progress: Progress = no_progress
) -> Scores:
    """Score the text and each fold under smoothed chains of the sources' other folds.

    A larger source would win by having seen more, so each is thinned at random to the size of the smallest.
    """
    folds = [fold for source in sources for fold in source]
    windows = text.windows(folds[0].grams.length)
    pieces = [windows.grams, *(fold.windows.grams for fold in folds), *(fold.grams.grams for fold in folds)]
    grams, (of_text, *indices) = unite(pieces, subprogress(progress, 0, 3))
    smoother = Smoother(grams, symbols, subprogress(progress, 1, 3))
    every_gram = np.arange(len(grams))
    sizes = np.array([fold.grams.counts.sum() for fold in folds]).reshape(-1, FOLDS)
    training_sizes = sizes.sum(axis=1, keepdims=True) - sizes

    def chain(source: int, left_out: int) -> Floats:
        kept = [source * FOLDS + part for part in range(FOLDS) if part != left_out]
        counts = sum(np.bincount(indices[len(folds) + each], folds[each].grams.counts, len(grams)) for each in kept)
        kept_share = training_sizes[:, left_out].min() / max(1, training_sizes[source, left_out])
        # Each source has the same draws, so that two copies of one text give one chain.
        thinned = np.random.default_rng([seed, left_out]).binomial(np.asarray(counts, dtype=np.int64), kept_share)
        return smoother.by_order(thinned, every_gram)

    text_logs = np.zeros((len(sources), len(text.lengths)))
    votes = np.zeros_like(text_logs)
    held_out = [np.empty((len(sources), len(fold.windows.lengths))) for fold in folds]
    for left_out in range(FOLDS):
        logs = np.empty_like(text_logs)
        for source in range(len(sources)):
            subprogress(progress, 2, 3)((left_out + source / len(sources)) / FOLDS)
            by_order = chain(source, left_out)
            logs[source] = windows.log_likelihoods(by_order, of_text)
            for each in range(left_out, len(folds), FOLDS):
                held_out[each][source] = folds[each].windows.log_likelihoods(by_order, indices[each])
        text_logs += logs / FOLDS
        votes += shares_of_likelihood(logs) / FOLDS
    return Scores(
        text_logs,
        votes,
        [np.hstack(held_out[first : first + FOLDS]) for first in range(0, len(folds), FOLDS)],
        [np.concatenate([fold.windows.lengths for fold in source]) for source in sources],
    )


def shares_of_likelihood(logs: Floats) -> Floats:
    """Each source's share (sources, stretches) of the likelihood of each stretch."""
    likelihoods = np.exp(logs - logs.max(axis=0))
    shares: Floats = likelihoods / likelihoods.sum(axis=0)
    return shares
