"""Where a chain changes: the cuts that give a sequence its shortest code.

Each part is coded by Dirichlet(½) at its own best order, and each cut costs ln n. The best cuts on a grid are found
exactly, by optimal partitioning. Each is then moved to the likeliest symbol, and kept only if it still pays.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences import windows
from relentgui.maths.sequences.dirichlet_code import log_rising, next_symbol_law

MOST_CELLS = 4_096
"""The most different grams that a part's code may count."""

_STEPS = 400
_LEAST_STEP = 5
_WORK = 30_000_000
_CELLS_UNASKED = 256
_HIGHEST_UNASKED = 4
_REACH = 500_000
_ROUNDS = 3
_WINDOWS = 20


@dataclass(frozen=True, eq=False)
class Part:
    """The symbols from `start` up to `end`, their best `order`, and the `counts` (contexts, m) of the highest."""

    start: int
    end: int
    order: int
    code_length: float
    counts: Ints

    def counts_at(self, order: int) -> Ints:
        """The counts (contexts, m) of the next symbol at a lower order."""
        return _lowered(self.counts, order)

    def log_law(self) -> Floats:
        """ln of the probability that its own chain gives the last symbol of each gram of the highest order."""
        law = next_symbol_law(self.counts_at(self.order))
        return np.resize(np.log(law), self.counts.size)


@dataclass(frozen=True)
class Cut:
    """A change after `position` symbols, with its interval, and the nats that it saves beyond its own cost."""

    position: int
    lower: int
    upper: int
    saving: float


@dataclass(frozen=True, eq=False)
class Segmentation:
    """The parts and the cuts between them. `saving` is in nats, against the code of the whole as one part.

    `divergences` holds, at each of `places`, K of the `window` symbols on either side from one chain for both.
    """

    parts: tuple[Part, ...]
    cuts: tuple[Cut, ...]
    saving: float
    places: Ints
    divergences: Floats
    window: int


def default_order(record_sizes: Ints, symbols: int) -> int:
    """The highest order that a part may have: 1 wherever that can be counted, and more in a small alphabet."""
    order = 0
    while order < _HIGHEST_UNASKED:
        cells = symbols ** (order + 2)
        share_counted = np.maximum(record_sizes - order - 1, 0).sum() / record_sizes.sum()
        is_affordable = cells <= min(_CELLS_UNASKED, record_sizes.sum() / 4) if order else cells <= MOST_CELLS
        if not is_affordable or share_counted < 0.5:
            break
        order += 1
    return order


def segment(
    codes: Ints, starts: Ints, symbols: int, max_order: int, level: float = 0.05, progress: Progress = no_progress
) -> Segmentation:
    """Cut records that lie end to end. The first `max_order` symbols of each are context only."""
    counter = _Counter(codes, starts, symbols, max_order, subprogress(progress, 0, 4))
    cost = math.log(len(codes))
    edges = _best_on_grid(counter, cost, subprogress(progress, 0.5, 2))
    intervals: list[tuple[int, int]] = []
    for round_number in itertools.count(1):
        progress(0.8)
        intervals = []
        for place in range(1, len(edges) - 1):
            likeliest, lower, upper = counter.locate(edges[place - 1], edges[place], edges[place + 1], level)
            edges[place] = likeliest
            intervals.append((lower, upper))
        edges, savings = _pruned(counter, edges, cost)
        if round_number >= _ROUNDS and len(savings) == len(intervals):
            break
    parts = tuple(itertools.starmap(counter.part, itertools.pairwise(edges)))
    cuts = tuple(Cut(at, *interval, saved) for at, interval, saved in zip(edges[1:], intervals, savings, strict=False))
    saving = counter.part(0, len(codes)).code_length - sum(part.code_length for part in parts) - cost * len(cuts)
    reach = max(1, (len(counter.grid) - 1) // _WINDOWS)
    divergences = _sliding_divergences(_lowered(counter.cumulative, max(part.order for part in parts)), reach)
    return Segmentation(parts, cuts, saving, counter.grid[reach:-reach], divergences, int(counter.grid[reach]))


def _lowered(counts: Ints, order: int) -> Ints:
    """Counts (…, contexts, m) with only the newest `order` symbols of each context told apart."""
    symbols = counts.shape[-1]
    contexts = symbols**order
    lowered: Ints = counts.reshape(*counts.shape[:-2], counts.shape[-2] // contexts, contexts, symbols).sum(axis=-3)
    return lowered


def _code_lengths(counts: Ints) -> Floats:
    """The length of the code for each table of counts (…, contexts, m)."""
    totals = log_rising(counts.shape[-1] / 2, counts.sum(axis=-1))
    lengths: Floats = totals.sum(axis=-1) - log_rising(0.5, counts).sum(axis=(-2, -1))
    return lengths


class _Counter:
    """The counts of the grams that end in any stretch of a sequence, from `cumulative` counts on a grid."""

    def __init__(self, codes: Ints, starts: Ints, symbols: int, max_order: int, progress: Progress) -> None:
        self.orders = range(max_order + 1)
        self._shape = (symbols**max_order, symbols)
        self._uncounted = symbols ** (max_order + 1)
        self._cells = np.zeros(len(codes), dtype=np.uint16)
        for lag in range(max_order, -1, -1):
            self._cells *= symbols
            self._cells[lag:] += codes[: len(codes) - lag].astype(np.uint16)
        first_places = (starts[:, None] + np.arange(max_order)).ravel()
        self._cells[first_places[first_places < len(codes)]] = self._uncounted
        steps = max(2, min(_STEPS, len(codes) // _LEAST_STEP, math.isqrt(2 * _WORK // self._uncounted)))
        self.grid = np.arange(steps + 1) * len(codes) // steps
        counts = [np.zeros(self._shape, dtype=np.int64)]
        for step in windows.spans(steps, progress, 1):
            counts.append(counts[-1] + self._count(self.grid[step.start], self.grid[step.stop]))
        self.cumulative = np.array(counts)

    def _count(self, start: int, end: int) -> Ints:
        return np.bincount(self._cells[start:end], minlength=self._uncounted + 1)[:-1].reshape(self._shape)

    def _before(self, position: int) -> Ints:
        step = int(np.searchsorted(self.grid, position, side="right")) - 1
        counts: Ints = self.cumulative[step] + self._count(self.grid[step], position)
        return counts

    def part(self, start: int, end: int) -> Part:
        """A stretch as one part."""
        counts = self._before(end) - self._before(start)
        lengths = [float(_code_lengths(_lowered(counts, order))) for order in self.orders]
        return Part(start, end, int(np.argmin(lengths)), min(lengths), counts)

    def locate(self, start: int, cut: int, end: int, level: float) -> tuple[int, int, int]:
        """The likeliest place for a cut between the chains on its two sides, and the ends of its interval.

        The interval spans the places whose log likelihood is within −ln(1 − √(1 − level)) of the greatest
        (Siegmund 1988). Each symbol is scored as if left out, or the fitted chains would hold the cut where it is.
        """
        before = self.part(start, cut)
        after = self.part(cut, end)
        first = max(start, cut - _REACH)
        last = min(end - 1, cut + _REACH)
        on_left = np.append(_log_law_without_one(before) - after.log_law(), 0.0)[self._cells[first:cut]]
        on_right = np.append(before.log_law() - _log_law_without_one(after), 0.0)[self._cells[cut:last]]
        profile = np.cumsum(np.concatenate([on_left, on_right]))
        near = np.flatnonzero(profile >= profile.max() + math.log(1 - math.sqrt(1 - level)))
        return first + 1 + int(profile.argmax()), first + 1 + int(near[0]), first + 1 + int(near[-1])


def _log_law_without_one(part: Part) -> Floats:
    counts = part.counts_at(part.order)
    totals = np.maximum(counts.sum(axis=1, keepdims=True) - 1, 0)
    law = (np.maximum(counts - 1, 0) + 0.5) / (totals + counts.shape[1] / 2)
    return np.resize(np.log(law), part.counts.size)


def _best_on_grid(counter: _Counter, cost: float, progress: Progress) -> list[int]:
    """The edges of the parts with the shortest code, among those on the grid."""
    tables = [_lowered(counter.cumulative, order) for order in counter.orders]
    size = len(counter.grid)
    shortest = np.zeros(size)
    previous = np.zeros(size, dtype=np.int64)
    lengths = _TabulatedCode(tables)
    for end in range(1, size):
        progress((end / size) ** 2)
        totals = shortest[:end] + lengths.ending_at(end) + cost
        previous[end] = totals.argmin()
        shortest[end] = totals.min()
    steps = [size - 1]
    while steps[-1]:
        steps.append(int(previous[steps[-1]]))
    edges: list[int] = counter.grid[steps[::-1]].tolist()
    return edges


class _TabulatedCode:
    """The code lengths of stretches of the grid, from cumulative counts at each order and tables of ln Γ."""

    _MOST_TABULATED = 1 << 22

    def __init__(self, tables: list[Ints]) -> None:
        self._symbols = tables[0].shape[-1]
        self._cells = [table[:, table[-1] > 0] for table in tables]
        self._totals = [table.sum(axis=-1) for table in tables]
        self._most = min(max(int(cells.max(initial=0)) for cells in self._cells), self._MOST_TABULATED)
        self._log_rising = log_rising(0.5, np.arange(self._most + 1))

    def ending_at(self, end: int) -> Floats:
        """The length at its best order of the stretch from each earlier step to this one."""
        lengths = []
        for cells, totals in zip(self._cells, self._totals, strict=True):
            counts = cells[end] - cells[:end]
            is_tabulated = cells[end].max(initial=0) <= self._most
            terms = self._log_rising.take(counts) if is_tabulated else log_rising(0.5, counts)
            lengths.append(log_rising(self._symbols / 2, totals[end] - totals[:end]).sum(axis=1) - terms.sum(axis=1))
        shortest: Floats = np.min(lengths, axis=0)
        return shortest


def _pruned(counter: _Counter, edges: list[int], cost: float) -> tuple[list[int], list[float]]:
    """The edges without the cuts that do not pay, and what each cut that is left saves."""
    edges = list(edges)

    def saving(place: int) -> float:
        start, cut, end = edges[place - 1 : place + 2]
        apart = counter.part(start, cut).code_length + counter.part(cut, end).code_length
        return counter.part(start, end).code_length - apart - cost

    savings = [saving(place) for place in range(1, len(edges) - 1)]
    while savings and min(savings) <= 0:
        weakest = int(np.argmin(savings))
        del edges[weakest + 1], savings[weakest]
        for neighbour in range(max(0, weakest - 1), min(len(savings), weakest + 1)):
            savings[neighbour] = saving(neighbour + 1)
    return edges, savings


def _log_likelihoods(counts: Ints) -> Floats:
    likelihoods: Floats = x_log_x(counts).sum(axis=(-2, -1)) - x_log_x(counts.sum(axis=-1)).sum(axis=-1)
    return likelihoods


def divergence_between(first: Ints, second: Ints) -> Floats:
    """K of two tables of counts (…, contexts, m) from one chain for both: their Jensen-Shannon divergence."""
    gain = _log_likelihoods(first) + _log_likelihoods(second) - _log_likelihoods(first + second)
    divergences: Floats = np.maximum(gain, 0) / np.maximum((first + second).sum(axis=(-2, -1)), 1)
    return divergences


def _sliding_divergences(cumulative: Ints, reach: int) -> Floats:
    in_window = cumulative[reach:] - cumulative[:-reach]
    return divergence_between(in_window[:-reach], in_window[reach:])
