"""Tests of order that rearrange each record, where shuffling the last symbols of windows would not do.

In short records the overlap of windows biases that shuffle, and the bias adds up over the records. In bouts it
would make repeats that cannot happen.
"""

from typing import Protocol

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.grams import GramCounts, ranks
from relentgui.maths.sequences.records import Records, positions_within

_PILOTS = 20
_BATCH_CELLS = 1_000_000
_LONGEST_WALK = 1_000
_SWEEPS = 12
_ORDERS_OF_THREE = np.array([[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]])
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Arrangements(Protocol):
    """Data as the cell of each window, and other data that the null hypothesis makes just as likely."""

    observed: Ints
    cost: int

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        """The cells of the windows in `count` rearrangements, (count, windows)."""


class SameTransitions:
    """Records that begin alike and have the same counts of (lower + 1)-grams. A cell is an (order + 1)-gram.

    Each context keeps its last way out, unless the record ends there, and its other ways out are shuffled. Walking
    them always uses them all, so under any chain of order `lower` in each record the test is exact.
    """

    def __init__(self, records: Records, lower: int, order: int) -> None:
        pieces = records.in_pieces(_LONGEST_WALK)
        longest_first = np.argsort(-pieces.sizes, kind="stable")
        pieces = pieces.chosen(longest_first[pieces.sizes[longest_first] > order])
        self._lower = lower
        self._order = order
        self._sizes = pieces.sizes
        self._starts = np.cumsum(pieces.sizes) - pieces.sizes
        piece = np.repeat(np.arange(len(pieces.sizes)), pieces.sizes)
        time = positions_within(pieces.sizes)
        self._symbols = pieces.codes[pieces.starts[piece] + time]
        self._window_ends = np.flatnonzero(time >= order)

        steps = np.flatnonzero(time >= lower)
        places = np.append(steps, steps + 1)
        columns = [np.tile(piece[steps], 2), *(self._symbols[places - lag] for lag in range(1, lower + 1))]
        source, target = np.split(windows.rank_columns(columns, len(places)), 2)
        self._first_contexts = source[time[steps] == lower]
        final_contexts = target[time[steps] == pieces.sizes[piece[steps]] - 1]

        by_context = np.argsort(source, kind="stable")
        source = source[by_context]
        self._targets = target[by_context]
        self._emitted = self._symbols[steps[by_context]]
        self._first_exits = np.searchsorted(source, np.arange(source.max(initial=0) + 1))
        is_kept_last = (np.diff(source, append=-1) != 0) & ~np.isin(source, final_contexts)
        self._sort_floors = 2.0 * source + is_kept_last
        self.observed = self._cells(self._symbols[:, None])[0]
        self.cost = 3 * len(time) + 1

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        """The cells of the windows in `count` rearrangements, (count, windows)."""
        exits = np.argsort(self._sort_floors + rng.random((count, len(self._sort_floors))))
        next_exits = np.tile(self._first_exits, (count, 1))
        draws = np.arange(count)
        contexts = np.repeat(self._first_contexts[:, None], count, axis=1)
        symbols = np.repeat(self._symbols[:, None], count, axis=1)
        times = np.arange(self._lower, self._sizes.max(initial=0))
        for time, unfinished in zip(times, np.searchsorted(-self._sizes, -times), strict=True):
            contexts = contexts[:unfinished]
            places = next_exits[draws, contexts]
            next_exits[draws, contexts] = places + 1
            taken = exits[draws, places]
            symbols[self._starts[:unfinished] + time] = self._emitted[taken]
            contexts = self._targets[taken]
        return self._cells(symbols)

    def _cells(self, symbols: Ints) -> Ints:
        keys = np.zeros((len(self._window_ends), symbols.shape[1]), dtype=np.uint64)
        for lag in range(self._order + 1):
            keys *= _HASH_FACTOR
            keys += symbols[self._window_ends - lag].astype(np.uint64)
        return keys.T


class WithoutRepeats:
    """Each individual's windows, with their last symbols exchanged so that none repeats the symbol before it.

    The exchanges are a Markov chain. It is run backward from the data once, and forward from there for each draw,
    so that the data are one draw among the others however slowly it mixes: the method of Besag and Clifford.
    """

    def __init__(self, by_individual: GramCounts, most_windows: int, rng: np.random.Generator) -> None:
        counts = rng.binomial(by_individual.counts, min(1.0, most_windows / max(1, by_individual.total)))
        rows = np.repeat(by_individual.grams, counts, axis=0)
        individuals = rows[:, 0]
        last = rows[:, -1]
        self._previous = rows[:, -2]
        self._context_keys = ranks(rows[:, 1:-1]) * (int(last.max(initial=0)) + 1)
        firsts = np.flatnonzero(positions_within(np.bincount(individuals))[:-2] % 3 == 0)
        triples = firsts[individuals[firsts] == individuals[firsts + 2], None] + np.arange(3)
        self._sweeps = [np.argsort(individuals + rng.random(len(rows)))[triples] for _ in range(_SWEEPS)]
        self._origin = self._exchanged(last[None, :], self._sweeps[::-1], rng)
        self.observed: Ints = self._context_keys + last
        self.cost = _SWEEPS * len(rows) + 1

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        """The cells of the windows in `count` rearrangements, (count, windows)."""
        return self._context_keys + self._exchanged(np.repeat(self._origin, count, axis=0), self._sweeps, rng)

    def _exchanged(self, last: Ints, sweeps: list[Ints], rng: np.random.Generator) -> Ints:
        """The symbols (draws, windows) after the sweeps. Draws are the last axis meanwhile, which is much quicker."""
        symbols = np.array(last.T, dtype=np.int32, order="C")
        for triples in sweeps:
            held = symbols[triples.T]
            picks = rng.integers(len(_ORDERS_OF_THREE), size=(len(last), len(triples))).T
            places = np.arange(picks.size).reshape(picks.shape)
            proposed = held.take((picks.size * _ORDERS_OF_THREE.T).take(picks, axis=1) + places)
            is_allowed = (proposed != self._previous[triples.T][..., None]).all(axis=0)
            symbols[triples.T] = np.where(is_allowed, proposed, held)
        return symbols.T


class RearrangementTest:
    """The deviance of the counts of cells from their mean over a few rearrangements, with 1 added to both.

    The 1 keeps the error of that mean from mattering where cells are rare. `permute` takes this as it takes `Strata`.
    """

    def __init__(self, arrangements: Arrangements, rng: np.random.Generator, *, is_sampled: bool) -> None:
        self._arrangements = arrangements
        self.is_sampled = is_sampled
        self.cost = arrangements.cost
        self.windows = len(arrangements.observed)
        self.can_vary = self.windows > 1
        self.g2 = 0.0
        if self.can_vary:
            self._cells, counts = np.unique(arrangements.draw(_PILOTS, rng), return_counts=True)
            self._log_means = np.log1p(counts / _PILOTS)
            self.g2 = float(self._deviances(arrangements.observed[None, :])[0])

    def sample(self, rng: np.random.Generator) -> "RearrangementTest":
        """Itself, since the records were sampled before it was made."""
        return self

    def small_part(self, rng: np.random.Generator) -> None:
        """Nothing, since the whole is small."""

    def draw(self, count: int, rng: np.random.Generator, progress: Progress = no_progress) -> Floats:
        """The statistic of `count` rearrangements."""
        batches = windows.spans(count, progress, max(1, _BATCH_CELLS // self.windows))
        drawn = (self._arrangements.draw(batch.stop - batch.start, rng) for batch in batches)
        return np.concatenate([self._deviances(cells) for cells in drawn])

    def _deviances(self, cells: Ints) -> Floats:
        cells = np.sort(np.ascontiguousarray(cells))
        begins_run = np.ones(cells.shape, dtype=bool)
        begins_run[:, 1:] = cells[:, 1:] != cells[:, :-1]
        firsts = np.flatnonzero(begins_run)
        counts = np.diff(firsts, append=cells.size)
        distinct = cells.ravel()[firsts]
        places = np.minimum(np.searchsorted(self._cells, distinct), len(self._cells) - 1)
        log_means = np.where(self._cells[places] == distinct, self._log_means[places], 0.0)
        terms = (counts + 1) * np.log1p(counts) - counts * log_means
        return np.maximum(0.0, 2 * (np.bincount(firsts // self.windows, terms) - self._log_means.sum()))
