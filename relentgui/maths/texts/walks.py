"""Sequences drawn from heated and mixed Markov chains (Bavaud 2009, sections 6.2, 6.6 and 6.7)."""

import itertools
from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.texts.cuts import Cuts
from relentgui.maths.texts.generation import Law, first_share

TRAP = -1
"""Emitted where a context has no continuation, before a fresh start."""

MEMORY = 9
"""The highest order, and so the most symbols that a walk need remember."""

_MOST_CACHED = 300_000


@dataclass(frozen=True, eq=False)
class Passage:
    """Codes, each with its `surprise`, −ln p under the law that drew it, and its `first_share`.

    Both are NaN for a trap, and for the symbols that set up a context.
    """

    codes: Ints
    surprise: Floats
    share: Floats


@dataclass(frozen=True, eq=False)
class NextSymbol:
    """The `codes` that may follow a `context`, with their probabilities `in_texts` (texts, codes) and once mixed."""

    context: Sequence[int]
    codes: Ints
    in_texts: Floats
    uncut: Floats
    cuts: Cuts

    @property
    def played(self) -> Floats:
        """The law that the symbol is drawn from."""
        return self.cuts.applied(self.uncut)


def uniforms(rng: np.random.Generator) -> Iterator[float]:
    """Uniform numbers without end, drawn in batches for speed."""
    return itertools.chain.from_iterable(rng.random(1024).tolist() for _ in itertools.count())


_Row = tuple[list[float], list[int], int]
"""A context's cumulative probabilities, their targets and its first entry. A plain tuple unpacks fastest."""

_NO_ROW: _Row = [], [], 0


class Walk:
    """A sequence in progress. What it writes depends on the seed and the laws, not on how much is drawn at a time."""

    def __init__(self, law: Law, rng: np.random.Generator, history: Sequence[int] = ()) -> None:
        steps, self._restarts = rng.spawn(2)
        self._uniforms = uniforms(steps)
        self.law = law
        self._rows: dict[int, _Row] = {}
        self._cached = 0
        self.matched = 0
        """How many of the last symbols of the history were found in the chains."""
        self._resume(history)

    def follow(self, law: Law, history: Sequence[int]) -> None:
        """Go on under another law. `history` holds the last symbols written, in the codes of that law."""
        has_same_chains = law.chains is self.law.chains
        self.law = law
        self._rows = {}
        self._cached = 0
        if not has_same_chains:
            self._resume(history)

    def _resume(self, history: Sequence[int]) -> None:
        """Keep the longest end of the history that begins some gram, and draw the rest of a context from such grams."""
        chains = self.law.chains
        openings = self.law.openings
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

    def next_symbol(self) -> NextSymbol | None:
        """The laws of the next symbol. There are none while a context is being set up, or at a trap."""
        chains = self.law.chains
        if self._pending or self._context == chains.matrix.size:
            return None
        entries, uncut = self.law.uncut_row(self._context)
        if not uncut.any():
            return None
        grams = chains.matrix.grams[entries]
        return NextSymbol(grams[0, :-1].tolist(), grams[:, -1], chains.conditionals[:, entries], uncut, self.law.cuts)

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
        row = (cumulative, self.law.chains.matrix.target[entries].tolist(), entries.start)
        self._rows[context] = row
        return row

    def _steps(self, count: int) -> list[int]:
        """The entries of `count` steps, or of fewer if a trap comes first."""
        entries: list[int] = []
        context = self._context
        cached_row = self._rows.get
        add = entries.append
        for uniform in itertools.islice(self._uniforms, count):
            cumulative, targets, first = cached_row(context) or self._row(context)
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
        set_codes: list[int] = []
        while len(entries) < count:
            room = count - len(entries)
            if self._pending:
                taken = self._pending[:room]
                self._pending = self._pending[room:]
                set_codes += taken
                entries += [-1] * len(taken)
                continue
            entries += self._steps(room)
            if len(entries) < count:
                self._resume(())
                self._pending.insert(0, TRAP)
        entry_array = np.array(entries, dtype=np.int64)
        codes = self.law.chains.matrix.grams[entry_array, -1].astype(np.int32)
        codes[entry_array < 0] = set_codes
        return codes, entry_array

    def draw(self, count: int) -> Ints:
        """The codes of the next `count` symbols."""
        return self._draw(count)[0]

    def draw_passage(self, count: int) -> Passage:
        """The next `count` symbols, with how likely each was and which text it owes most to."""
        codes, entries = self._draw(count)
        surprise = np.full(count, np.nan)
        share = np.full(count, np.nan)
        drawn = entries >= 0
        surprise[drawn] = -np.log([self.law.probability(entry) for entry in entries[drawn]])
        in_texts = self.law.chains.conditionals[:, entries[drawn]]
        share[drawn] = first_share(in_texts[0], in_texts[-1], self.law.weight)
        return Passage(codes, surprise, share)
