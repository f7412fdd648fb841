"""Sequences drawn from heated and mixed Markov chains (Bavaud 2009, sections 6.2, 6.6 and 6.7)."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.grams import GramCounts

TRAP = -1
"""Emitted where a context has no continuation, before a fresh start."""

_MOST_CACHED_ROWS = 100_000


@dataclass(frozen=True)
class Law:
    """One chain, or two over the same codes with `weight` on the first, mixed and then raised to the power β."""

    first: GramCounts
    second: GramCounts | None = None
    weight: float = 1.0
    multiplicative: bool = False
    beta: float = 1.0

    @property
    def order(self) -> int:
        return self.first.length - 1

    @property
    def sources(self) -> list[tuple[GramCounts, float]]:
        if self.second is None:
            return [(self.first, 1.0)]
        return [pair for pair in ((self.first, self.weight), (self.second, 1 - self.weight)) if pair[1] > 0]

    def row(self, context: Sequence[int]) -> tuple[Ints, Floats]:
        """The symbols that may follow a context and their probabilities. Both are empty at a trap."""
        rows = [(*_continuations(table, context), weight) for table, weight in self.sources]
        symbols = np.unique(np.concatenate([row[0] for row in rows]))
        shares = np.zeros((len(rows), len(symbols)))
        for share, (found, counts, _) in zip(shares, rows, strict=True):
            share[np.searchsorted(symbols, found)] = counts / max(1, counts.sum())
        weights = np.array([row[2] for row in rows])
        if self.multiplicative:
            common = (shares > 0).all(axis=0)
            symbols, logs = symbols[common], weights @ np.log(shares[:, common])
        else:
            # Normalising below gives a context that one text lacks the other text's row.
            logs = np.log(weights @ shares)
        if not len(symbols):
            return symbols, logs
        heated = np.exp(self.beta * (logs - logs.max()))
        return symbols, heated / heated.sum()


def _continuations(table: GramCounts, context: Sequence[int]) -> tuple[Ints, Ints]:
    low, high = 0, len(table.grams)
    for place, symbol in enumerate(context):
        column = table.grams[:, place]
        low, high = bisect(column, symbol - 1, low, high), bisect(column, symbol, low, high)
    return table.grams[low:high, -1], table.counts[low:high]


class Walk:
    """A sequence in progress. Its law may be replaced between draws, and it goes on from its last symbols."""

    def __init__(self, law: Law, rng: np.random.Generator) -> None:
        self._rng = rng
        self._history: list[int] = []
        self.follow(law)

    def follow(self, law: Law) -> None:
        self._law = law
        self._rows: dict[tuple[int, ...], tuple[list[int], list[float]]] = {}

    def draw(self, count: int) -> list[int]:
        """The next `count` codes, or a few more where a start writes a whole context."""
        drawn: list[int] = []
        order = self._law.order
        while len(drawn) < count:
            context = tuple(self._history[len(self._history) - order :])
            symbols, cumulative = self._row(context) if len(self._history) >= order else ([], [])
            if symbols:
                fresh = [symbols[bisect(cumulative, self._rng.random(), 0, len(symbols) - 1)]]
                self._history = self._history[-15:] + fresh
            else:
                drawn += [TRAP] if self._history else []
                fresh = self._history = self._start()
            drawn += fresh
        return drawn

    def _row(self, context: tuple[int, ...]) -> tuple[list[int], list[float]]:
        if context not in self._rows:
            if len(self._rows) > _MOST_CACHED_ROWS:
                self._rows.clear()
            symbols, probabilities = self._law.row(context)
            self._rows[context] = symbols.tolist(), np.cumsum(probabilities).tolist()
        return self._rows[context]

    def _start(self) -> list[int]:
        sources = self._law.sources
        table = sources[self._rng.choice(len(sources), p=[weight for _, weight in sources])][0]
        gram = table.grams[self._rng.choice(len(table.counts), p=table.counts / table.counts.sum())]
        return [int(code) for code in gram[: max(1, self._law.order)]]
