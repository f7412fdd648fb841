"""Chains that back off to shorter contexts, by Witten-Bell interpolation of any strength, and their mixtures."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Progress, no_progress
from relentgui.maths.sequences.context_tree import ContextTree
from relentgui.maths.sequences.grams import GramCounts, prefix_starts
from relentgui.maths.texts.cuts import NO_CUTS, Cuts

Path = tuple[int, ...]
"""The place of each ending of a context among the contexts of its length, from the empty one up."""


@dataclass(frozen=True, eq=False)
class _Level:
    """The contexts of one length. Those of context c are the `followers` and `counts` from `offsets[c]` on.

    A follower's own place is that of the context which it makes, one level down.
    """

    offsets: Ints
    followers: Ints
    counts: Ints
    totals: Ints


class BackoffModel:
    """The counts of one text after its contexts of every length up to `order`, or up to the leaves of a `tree`.

    p(ω|α) = [n(αω) + s t(α) p(ω|α′)] / [n(α) + s t(α)], where t(α) symbols were seen after α, α′ is α without its
    oldest symbol, and s is the smoothing. An unseen α leaves p(ω|α′), and below order 0 lies the uniform law.
    """

    def __init__(self, table: GramCounts, tree: ContextTree | None = None, progress: Progress = no_progress) -> None:
        self.order = table.length - 1
        self.tree = tree
        self._levels: list[_Level] = []
        contexts: Ints = np.zeros(1, dtype=np.int64)
        for length in range(table.length):
            progress(length / table.length)
            grams = prefix_starts(table.grams, length + 1)
            offsets = np.append(np.searchsorted(grams, contexts), len(grams))
            counts = np.add.reduceat(table.counts, grams)
            totals = np.add.reduceat(counts, offsets[:-1])
            self._levels.append(_Level(offsets, table.grams[grams, length], counts, totals))
            contexts = grams
        # Indexing a memoryview gives plain integers, several times faster than indexing an array.
        self._index = [(level.offsets.data, level.followers.data) for level in self._levels]

    def path(self, history: Sequence[int]) -> Path:
        """The endings of the history that the text has, and that the tree, if any, remembers."""
        places = [0]
        for length in range(1, min(self.order, len(history)) + 1):
            place = self._place(history[-length:])
            if place is None:
                break
            places.append(place)
        if self.tree is not None:
            known = history[len(history) - len(places) + 1 :]
            del places[int(self.tree.depths[self.tree.node_after(known)]) + 1 :]
        return tuple(places)

    def _place(self, context: Sequence[int]) -> int | None:
        place = 0
        for code, (offsets, followers) in zip(context, self._index, strict=False):
            end = offsets[place + 1]
            place = bisect_left(followers, code, offsets[place], end)
            if place == end or followers[place] != code:
                return None
        return place

    def law(self, path: Path, smoothing: float, symbols: int) -> Floats:
        """The law of the next symbol over so many `symbols`, which may be more than the text has."""
        law = np.zeros(symbols)
        escaped = 1.0
        for length in reversed(range(len(path))):
            level = self._levels[length]
            offsets, _ = self._index[length]
            first = offsets[path[length]]
            end = offsets[path[length] + 1]
            escapes = smoothing * (end - first)
            escaped /= int(level.totals[path[length]]) + escapes
            law[level.followers[first:end]] += escaped * level.counts[first:end]
            escaped *= escapes
        law += escaped / symbols
        return law

    def predictions(self, codes: Sequence[int], smoothing: float, symbols: int) -> tuple[Floats, Ints]:
        """For each code, −ln p given those before it, and its rank from 1 among the likeliest symbols.

        The first is infinite where p is 0, which takes a smoothing of 0.
        """
        probabilities = np.empty(len(codes))
        ranks = np.empty(len(codes), dtype=np.int64)
        for place, code in enumerate(codes):
            law = self.law(self.path(codes[max(0, place - self.order) : place]), smoothing, symbols)
            probabilities[place] = law[code]
            ranks[place] = 1 + np.count_nonzero(law > law[code]) + np.count_nonzero(law[:code] == law[code])
        with np.errstate(divide="ignore"):
            return 0.0 - np.log(probabilities), ranks


@dataclass(frozen=True, eq=False)
class SmoothedLaw:
    """One or two backed-off chains over the same `symbols`: mixed, raised to the power β, and then cut."""

    models: tuple[BackoffModel, ...]
    symbols: int
    smoothing: float
    beta: float = 1.0
    weight: float = 1.0
    multiplicative: bool = False
    cuts: Cuts = NO_CUTS

    @property
    def order(self) -> int:
        """The longest context."""
        return max(model.order for model in self.models)

    def paths(self, history: Sequence[int]) -> tuple[Path, ...]:
        """What each text knows of the end of a history."""
        return tuple(model.path(history) for model in self.models)

    def in_texts(self, paths: Sequence[Path]) -> list[Floats]:
        """The law of the next symbol in each text."""
        return [model.law(path, self.smoothing, self.symbols) for model, path in zip(self.models, paths, strict=True)]

    def uncut(self, in_texts: Sequence[Floats]) -> Floats:
        """The texts' laws mixed and heated. It is all 0 at a trap."""
        mixed = in_texts[0]
        if len(in_texts) > 1 and self.multiplicative:
            mixed = mixed**self.weight * in_texts[1] ** (1 - self.weight)
        elif len(in_texts) > 1:
            mixed = self.weight * mixed + (1 - self.weight) * in_texts[1]
        top = mixed.max()
        if top == 0:
            return mixed
        heated = mixed if self.beta == 1 else (mixed / top) ** self.beta
        law: Floats = heated / heated.sum()
        return law
