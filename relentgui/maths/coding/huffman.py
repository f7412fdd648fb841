"""Huffman's prefix code, and what a code costs."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints

_TIE_DIGITS = 12
"""Weights that agree to this many digits tie, so that 0.1 + 0.2 is merged as 0.3 is."""


@dataclass(frozen=True, eq=False)
class CodeTree:
    """A prefix code in `base` digits. Nodes below `symbol_count` are the symbols, and the last node is the root.

    `merges` holds the children of each further node, in the order of their digits, and `weights` the probability of
    each node. `words` holds the digits of each symbol, or None for one that never occurs.
    """

    base: int
    symbol_count: int
    merges: tuple[tuple[int, ...], ...]
    weights: Floats
    words: tuple[tuple[int, ...] | None, ...]

    @property
    def lengths(self) -> Floats:
        """The digits in each word. A symbol with no word has an infinite length."""
        return np.array([math.inf if word is None else len(word) for word in self.words])

    @property
    def kraft_terms(self) -> Floats:
        """D^(−l) for each symbol. No prefix code's add up to more than 1."""
        terms: Floats = float(self.base) ** -self.lengths
        return terms

    def mean_length(self, source: Floats) -> float:
        """Σ f l in digits, for symbols that come from `source`."""
        occurs = source > 0
        return float(source[occurs] @ self.lengths[occurs])


def huffman(shares: Floats, base: int = 2) -> CodeTree:
    """The prefix code of least mean length, for two or more shares above 0.

    A tie merges the older node first, which gives the optimal code whose lengths vary least.
    """
    weights: list[float] = shares.tolist()
    count = len(weights)
    # Among equal symbols the later ones go first, so that the earlier ones get the shorter words.
    heap = [(_rounded(weight), -node, node) for node, weight in enumerate(weights) if weight > 0]
    heapq.heapify(heap)
    merges: list[tuple[int, ...]] = []
    # The first merge takes just enough nodes for every later one to be full.
    taken = 2 + (len(heap) - 2) % (base - 1)
    while len(heap) > 1:
        children = [heapq.heappop(heap)[2] for _ in range(taken)]
        merges.append(tuple(reversed(children)))
        node = len(weights)
        weights.append(sum(weights[child] for child in children))
        heapq.heappush(heap, (_rounded(weights[node]), node, node))
        taken = base
    return CodeTree(base, count, tuple(merges), np.array(weights), _words(merges, count))


def _rounded(weight: float) -> float:
    return float(f"{weight:.{_TIE_DIGITS}g}")


def _words(merges: list[tuple[int, ...]], count: int) -> tuple[tuple[int, ...] | None, ...]:
    paths: dict[int, tuple[int, ...]] = {count + len(merges) - 1: ()}
    for place in reversed(range(len(merges))):
        path = paths.pop(count + place)
        for digit, child in enumerate(merges[place]):
            paths[child] = (*path, digit)
    return tuple(paths.get(symbol) for symbol in range(count))


def ideal_lengths(shares: Floats, base: int = 2) -> Floats:
    """−log f in digits of this base, which is infinite where f = 0."""
    with np.errstate(divide="ignore"):
        lengths: Floats = -np.log(shares) / math.log(base)
    return lengths


def encoded(tree: CodeTree, symbols: Ints) -> list[tuple[int, ...]]:
    """The word of each symbol of a message. Every one must have a word."""
    words = [tree.words[symbol] for symbol in symbols.tolist()]
    if None in words:
        raise ValueError("A symbol of the message has no word.")
    return [word for word in words if word is not None]
