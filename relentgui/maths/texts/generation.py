"""Sequences drawn from heated and mixed Markov chains (Bavaud 2009, sections 6.2, 6.6 and 6.7)."""

import itertools
from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.information.divergence import x_log_x
from relentgui.maths.sequences.chains import Transitions, transitions
from relentgui.maths.sequences.grams import GramCounts, align

TRAP = -1
"""Emitted where a context has no continuation, before a fresh start."""

MEMORY = 9
"""The highest order, and so the most symbols that a walk need remember."""

_MOST_AT_ONCE = 100_000
"""A law of up to this many entries is reweighted whole, in a few milliseconds. A larger one goes row by row."""

_MOST_CACHED = 300_000


@dataclass(frozen=True, eq=False)
class Chains:
    """One or two chains on the grams of either. It is slow to build, and serves for every β and weight.

    `conditionals` is (texts, entries). `cumulative` adds up the frequencies of each text's grams, then those in common.
    """

    matrix: Transitions
    conditionals: Floats
    cumulative: Floats

    @property
    def order(self) -> int:
        return int(self.matrix.grams.shape[1]) - 1

    @property
    def overlap(self) -> bool:
        """Whether some gram is in all the texts."""
        return bool(self.cumulative[-1, -1] > 0)

    def beginning_with(self, prefix: Sequence[int]) -> tuple[int, int]:
        """The range of entries whose grams begin with these codes."""
        low, high = 0, len(self.matrix.grams)
        for column, code in zip(self.matrix.grams.T, prefix, strict=False):
            low, high = bisect_left(column, code, low, high), bisect(column, code, low, high)
        return low, high


def chains(tables: Sequence[GramCounts], progress: Progress = no_progress) -> Chains:
    grams, counts = align(tables, subprogress(progress, 0, 2))
    matrix = transitions(grams, subprogress(progress, 1, 2))
    shares = counts / counts.sum(axis=1, keepdims=True)
    cumulative = np.zeros((len(tables) + 1, len(grams) + 1))
    np.cumsum([*shares, np.sqrt(shares[0] * shares[-1])], axis=1, out=cumulative[:, 1:])
    return Chains(matrix, np.array([matrix.conditional(row) for row in counts]), cumulative)


@dataclass(frozen=True, eq=False)
class Law:
    """The chains mixed, with `weight` on the first, and then raised to the power β."""

    chains: Chains
    beta: float = 1.0
    weight: float = 1.0
    multiplicative: bool = False

    @property
    def needs_both(self) -> bool:
        """At a weight of 0 or 1 either mixture is one text alone."""
        return self.multiplicative and 0 < self.weight < 1 and len(self.chains.conditionals) > 1

    def _reweighted(self, first: int, last: int) -> Floats:
        """The probabilities of the entries of contexts `first` to `last` − 1. They are all 0 at a trap."""
        matrix = self.chains.matrix
        entries = slice(matrix.offsets[first], matrix.offsets[last])
        f, g = self.chains.conditionals[0, entries], self.chains.conditionals[-1, entries]
        starts, row = matrix.offsets[first:last] - entries.start, matrix.source[entries] - first
        if self.needs_both:
            mixed = f**self.weight * g ** (1 - self.weight)
        else:
            mixed = self.weight * f + (1 - self.weight) * g
            # A context that one text lacks takes the other's row, whatever the weight.
            mixed = np.where(np.add.reduceat(mixed, starts)[row] > 0, mixed, f + g)
        # With the likeliest entry of each row scaled to 1, no power can zero a whole row.
        top = np.maximum.reduceat(mixed, starts)
        heated = (mixed / np.where(top > 0, top, 1)[row]) ** self.beta
        return heated / np.maximum(np.add.reduceat(heated, starts), 1)[row]

    @cached_property
    def probabilities(self) -> Floats:
        return self._reweighted(0, self.chains.matrix.size)

    def row(self, context: int) -> tuple[slice, Floats]:
        """The entries of a context, and their probabilities."""
        matrix = self.chains.matrix
        entries = slice(int(matrix.offsets[context]), int(matrix.offsets[context + 1]))
        whole = len(matrix.grams) <= _MOST_AT_ONCE
        return entries, self.probabilities[entries] if whole else self._reweighted(context, context + 1)

    @cached_property
    def openings(self) -> Floats:
        """The weight of each row of `Chains.cumulative` in the law of a first gram."""
        weights = np.zeros(len(self.chains.cumulative))
        if self.needs_both:
            weights[-1] = 1
        else:
            weights[0] += self.weight
            weights[-2] += 1 - self.weight
        return weights

    def first_share(self, entries: Ints) -> Floats:
        """How far each entry is the first text's doing: λf/(λf + (1 − λ)g)."""
        weight = min(max(self.weight, 1e-9), 1 - 1e-9)
        first = weight * self.chains.conditionals[0, entries]
        return first / (first + (1 - weight) * self.chains.conditionals[-1, entries])


def entropy_rates(law: Law, betas: Floats, progress: Progress = no_progress) -> Floats:
    """Σ π(α) H(·|α) at each β, for π the long-run law of the contexts, with a fresh start after each trap.

    π is found by iteration, outward from the β nearest 1, each run starting where its neighbour's ended.
    """
    matrix = law.chains.matrix
    start = np.diff((law.openings @ law.chains.cumulative)[matrix.offsets])
    start /= start.sum()
    rates, middle = np.empty(len(betas)), int(np.abs(np.log(betas)).argmin())
    visits = centre = start
    outward: list[int] = [*range(middle, len(betas)), *reversed(range(middle))]
    for done, index in enumerate(outward):
        visits = centre if index == middle - 1 else visits
        p = replace(law, beta=float(betas[index])).probabilities
        for _ in range(max(20, min(500, 30_000_000 // len(p) // min(len(betas), 10)))):
            progress(done / len(betas))
            moved = np.bincount(matrix.target, visits[matrix.source] * p, matrix.size + 1)[:-1]
            step = 0.8 * (moved + max(0.0, 1 - moved.sum()) * start - visits)
            visits = visits + step
            if np.abs(step).sum() < 1e-6:
                break
        centre = visits if index == middle else centre
        rates[index] = max(0.0, -float(visits[matrix.source] @ x_log_x(p) / (visits[matrix.source] @ p)))
    return rates


@dataclass(frozen=True, eq=False)
class Passage:
    """Codes, each with its `surprise`, −ln p under the law that drew it, and its `Law.first_share`.

    Both are NaN for a trap, and for the symbols that set up a context.
    """

    codes: Ints
    surprise: Floats
    share: Floats


_Row = tuple[list[float], list[int], int]
_NO_ROW: _Row = [], [], 0


class Walk:
    """A sequence in progress. What it writes depends on the seed and the laws, not on how much is drawn at a time."""

    def __init__(self, law: Law, rng: np.random.Generator, history: Sequence[int] = ()) -> None:
        steps, self._restarts = rng.spawn(2)
        self._uniforms: Iterator[float] = itertools.chain.from_iterable(iter(lambda: steps.random(1024).tolist(), None))
        self.law = law
        self._rows: dict[int, _Row] = {}
        self._cached = 0
        self.matched = 0
        """How many of the last symbols of the history were found in the chains."""
        self._resume(history)

    def follow(self, law: Law, history: Sequence[int]) -> None:
        """Go on under another law. `history` holds the last symbols written, in the codes of that law."""
        same, self.law = law.chains is self.law.chains, law
        self._rows, self._cached = {}, 0
        if not same:
            self._resume(history)

    def _resume(self, history: Sequence[int]) -> None:
        """Keep the longest end of the history that begins some gram, and draw the rest of a context from such grams."""
        chains, openings = self.law.chains, self.law.openings
        for matched in range(min(chains.order, len(history)), -1, -1):
            low, high = chains.beginning_with(history[len(history) - matched :])
            masses = openings * (chains.cumulative[:, high] - chains.cumulative[:, low])
            if masses.any():
                break
        self.matched = matched
        cumulative = chains.cumulative[self._restarts.choice(len(masses), p=masses / masses.sum())]
        entry = np.searchsorted(cumulative, self._restarts.uniform(cumulative[low], cumulative[high]), "right") - 1
        entry = min(int(entry), high - 1)
        self._pending: list[int] = chains.matrix.grams[entry, matched:-1].tolist()
        self._context = int(chains.matrix.source[entry])

    @property
    def context(self) -> int | None:
        """The context of the next symbol. None while one is being set up, or where none of the texts goes on."""
        return None if self._pending or self._context == self.law.chains.matrix.size else self._context

    def _row(self, context: int) -> _Row:
        if context == self.law.chains.matrix.size:
            return _NO_ROW
        entries, probabilities = self.law.row(context)
        cumulative = list(itertools.accumulate(probabilities.tolist()))
        if not cumulative[-1]:
            return _NO_ROW
        # Rounding must not carry a draw past the last entry that is possible.
        del cumulative[bisect_left(cumulative, cumulative[-1]) :]
        self._cached += len(probabilities) + 6
        if self._cached > _MOST_CACHED:
            self._rows.clear()
            self._cached = 0
        self._rows[context] = row = cumulative, self.law.chains.matrix.target[entries].tolist(), entries.start
        return row

    def _steps(self, count: int) -> list[int]:
        """The entries of `count` steps, or of fewer if a trap comes first."""
        entries: list[int] = []
        context, known, add = self._context, self._rows.get, entries.append
        for uniform in itertools.islice(self._uniforms, count):
            cumulative, targets, first = known(context) or self._row(context)
            if not targets:
                break
            chosen = bisect(cumulative, uniform)
            add(first + chosen)
            context = targets[chosen]
        self._context = context
        return entries

    def _draw(self, count: int) -> tuple[Ints, Ints]:
        """Codes, and the entry that gave each, or −1."""
        entries: list[int] = []
        given: list[int] = []
        while room := count - len(entries):
            if self._pending:
                taken, self._pending = self._pending[:room], self._pending[room:]
                given += taken
                entries += [-1] * len(taken)
                continue
            entries += self._steps(room)
            if len(entries) < count:
                self._resume(())
                self._pending.insert(0, TRAP)
        found = np.array(entries, dtype=np.int64)
        codes = self.law.chains.matrix.grams[found, -1].astype(np.int32)
        codes[found < 0] = given
        return codes, found

    def draw(self, count: int) -> Ints:
        return self._draw(count)[0]

    def draw_passage(self, count: int) -> Passage:
        codes, entries = self._draw(count)
        surprise, share, drawn = np.full(count, np.nan), np.full(count, np.nan), entries >= 0
        rows = (self.law.row(context) for context in self.law.chains.matrix.source[entries[drawn]])
        surprise[drawn] = -np.log([p[e - row.start] for e, (row, p) in zip(entries[drawn], rows, strict=True)])
        share[drawn] = self.law.first_share(entries[drawn])
        return Passage(codes, surprise, share)
