"""The most probable context tree and its rivals, exactly (Kontoyiannis et al. 2022).

With m symbols, a context shorter than the depth is a leaf with prior probability β = 1 − 2^(1−m), and otherwise has
a child for each symbol that may come before it. Each leaf has a Dirichlet(½) prior on its next-symbol law.
"""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Floats, Ints, Progress, no_progress, subprogress
from relentgui.maths.sequences.context_levels import Level, bits_for, count_levels, deepest
from relentgui.maths.sequences.dirichlet_code import next_symbol_law

RIVALS = 4

_DEEPEST_UNASKED = 10
_LEAST_SHARE_COUNTED = 0.7
_TIE = 1e-9

Context = tuple[int, ...]
"""The codes of a context in the order of the sequence, with the newest last."""

_Place = tuple[int, int]
"""A node as its depth and its packed context."""


@dataclass(frozen=True, eq=False)
class ContextTree:
    """A variable-length chain. Node 0 is the root, and children come after their parents.

    The child of node i for the earlier symbol s is `first_child[i] + s`. A leaf has a `first_child` of 0.
    `counts` (nodes, m) are those of the next symbol. `gains` is ln of the odds for splitting each node.
    """

    first_child: Ints
    parents: Ints
    depths: Ints
    gains: Floats
    counts: "scipy.sparse.csr_array"

    @property
    def symbols(self) -> int:
        """The size m of the alphabet."""
        return int(self.counts.shape[1])

    @property
    def is_leaf(self) -> Bools:
        """For each node, whether nothing earlier matters."""
        is_leaf: Bools = self.first_child == 0
        return is_leaf

    @property
    def totals(self) -> Ints:
        """How often the context of each node occurs."""
        return np.asarray(self.counts.sum(axis=1))

    def children(self, node: int) -> Ints:
        """The children of a node that is not a leaf, in the order of their symbols."""
        return int(self.first_child[node]) + np.arange(self.symbols)

    def context(self, node: int) -> Context:
        """The context of a node."""
        codes = []
        while node:
            parent = int(self.parents[node])
            codes.append(node - int(self.first_child[parent]))
            node = parent
        return tuple(codes)

    def node_after(self, past: Sequence[int]) -> int:
        """The leaf that predicts after these codes, with the newest last. Too short a past ends at an inner node."""
        node = 0
        for code in reversed(past):
            if not self.first_child[node]:
                break
            node = int(self.first_child[node]) + int(code)
        return node

    def law(self, nodes: Sequence[int] | Ints) -> Floats:
        """The posterior mean (m,) of the next symbol's law, after any of these nodes."""
        return next_symbol_law(self.counts[nodes].sum(axis=0))


@dataclass(frozen=True)
class Rival:
    """A tree that is the best one but for the contexts that it `splits` and those that it `prunes` to leaves."""

    log_posterior: float
    leaves: int
    depth: int
    splits: tuple[Context, ...]
    prunes: tuple[Context, ...]


@dataclass(frozen=True, eq=False)
class TreeFit:
    """The most probable tree. Probabilities are of the `counted` symbols, which have `max_depth` before them.

    log_evidence: their probability, averaged over all trees.
    log_likelihood: their probability in the best tree.
    fixed_orders: the same in the full tree of each depth from 0.
    has_own_laws: each individual has next-symbol laws of its own, in a tree that all share.
    """

    tree: ContextTree
    max_depth: int
    counted: int
    log_evidence: float
    log_posterior: float
    log_likelihood: float
    rivals: tuple[Rival, ...]
    fixed_orders: Floats
    has_own_laws: bool

    @property
    def log_prior(self) -> float:
        """ln of the best tree's prior probability."""
        return self.log_posterior + self.log_evidence - self.log_likelihood


def default_depth(record_sizes: Ints, symbols: int, individuals: int = 1) -> int:
    """A depth beyond what so many symbols are likely to support, that still leaves most of them to be counted."""
    length = int(record_sizes.sum())
    supported = math.ceil(math.log(length) / math.log(symbols)) + 3
    depth = min(_DEEPEST_UNASKED, supported, deepest(symbols, individuals))
    while depth > 1 and np.maximum(record_sizes - depth, 0).sum() < _LEAST_SHARE_COUNTED * length:
        depth -= 1
    return depth


def fit_tree(
    codes: Ints,
    starts: Ints,
    symbols: int,
    depth: int,
    *,
    individuals: Ints | None = None,
    progress: Progress = no_progress,
) -> TreeFit:
    """The best tree of at most this depth. It needs two symbols, and a record that is longer than the depth.

    Given the records' `individuals`, each has laws of its own if the evidence for that is greater: pooled, their
    differences would pass for memory.
    """
    levels = count_levels(codes, starts, symbols, depth, progress=subprogress(progress, 0, 2))
    posterior = _Posterior(levels, [level.log_probabilities for level in levels], symbols)
    has_own_laws = False
    if individuals is not None and individuals.any():
        own_levels = count_levels(codes, starts, symbols, depth, individuals, subprogress(progress, 1, 2))
        apart = _Posterior(levels, list(map(_summed_over_owners, own_levels, levels)), symbols)
        if apart.log_evidence > posterior.log_evidence:
            posterior = apart
            has_own_laws = True
    best = posterior.grow(())
    return TreeFit(
        tree=_as_tree(best, levels, symbols),
        max_depth=depth,
        counted=int(levels[0].cell_counts.sum()),
        log_evidence=posterior.log_evidence,
        log_posterior=posterior.log_best - posterior.log_evidence,
        log_likelihood=posterior.log_likelihood(best),
        rivals=tuple(posterior.rivals()),
        fixed_orders=np.array([scores.sum() for scores in posterior.scores]),
        has_own_laws=has_own_laws,
    )


def _summed_over_owners(own: Level, pooled: Level) -> Floats:
    places = np.searchsorted(pooled.contexts, own.contexts & ((1 << pooled.context_bits) - 1))
    return np.bincount(places, own.log_probabilities).astype(float)


@dataclass(frozen=True, eq=False)
class _Layer:
    """The nodes of one tree at one depth, whether their contexts occur or not."""

    contexts: Ints
    gains: Floats
    is_split: Bools


class _Posterior:
    """The posterior over trees, given the log probability, or score, of each context as a leaf."""

    def __init__(self, levels: list[Level], scores: list[Floats], symbols: int) -> None:
        self.scores = scores
        self._levels = levels
        self._symbols = symbols
        log_split = (1 - symbols) * math.log(2)
        log_stop = math.log1p(-math.exp(log_split))
        weighted = scores[-1]
        best = scores[-1]
        best_unseen = 0.0
        self._gains: list[Floats] = [np.full(len(best), -np.inf)]
        self._unseen_gains = [-math.inf]
        for below, own in zip(levels[:0:-1], scores[-2::-1], strict=True):
            as_leaf = log_stop + own
            split_unseen = log_split + symbols * best_unseen
            as_split = split_unseen + np.bincount(below.parents, best - best_unseen)
            weighted = np.logaddexp(as_leaf, log_split + np.bincount(below.parents, weighted))
            best = np.maximum(as_leaf, as_split)
            best_unseen = log_stop
            self._gains.insert(0, as_split - as_leaf)
            self._unseen_gains.insert(0, split_unseen - log_stop)
        self.log_evidence = float(weighted[0])
        self.log_best = float(best[0])

    def grow(self, reversed_at: tuple[_Place, ...]) -> list[_Layer]:
        """The tree that makes the better choice at every node but these."""
        layers: list[_Layer] = []
        contexts: Ints = np.zeros(1, dtype=np.int64)
        while len(contexts):
            depth = len(layers)
            gains = _looked_up(self._levels[depth], self._gains[depth], contexts, self._unseen_gains[depth])
            is_reversed = np.isin(contexts, [context for at, context in reversed_at if at == depth])
            layers.append(_Layer(contexts, gains, (gains > _TIE) != is_reversed))
            split = contexts[layers[-1].is_split, None]
            contexts = ((split << bits_for(self._symbols)) | np.arange(self._symbols)).ravel()
        return layers

    def log_likelihood(self, layers: list[_Layer]) -> float:
        """The sum of the scores of a tree's leaves."""
        rows = zip(self._levels, self.scores, layers, strict=False)
        return sum(float(_looked_up(level, own, at.contexts[~at.is_split], 0.0).sum()) for level, own, at in rows)

    def rivals(self) -> list[Rival]:
        """The next most probable trees.

        Every tree is the best one with some choices reversed, and each reversal costs the size of its gain. Adding
        reversals only in the order of their places meets each tree once.
        """
        waiting: list[tuple[float, tuple[_Place, ...]]] = [(0.0, ())]
        rivals: list[Rival] = []
        while waiting and len(rivals) < RIVALS:
            loss, reversed_at = heapq.heappop(waiting)
            layers = self.grow(reversed_at)
            if reversed_at:
                rivals.append(self._rival(loss, reversed_at, layers))
            last_depth, last_context = reversed_at[-1] if reversed_at else (0, -1)
            for depth, layer in enumerate(layers[last_depth:], last_depth):
                is_later = layer.contexts > (last_context if depth == last_depth else -1)
                places = np.flatnonzero(is_later & np.isfinite(layer.gains))
                costs = np.abs(layer.gains)
                for place in places[np.argsort(costs[places], kind="stable")[:RIVALS]]:
                    further = (*reversed_at, (depth, int(layer.contexts[place])))
                    heapq.heappush(waiting, (loss + float(costs[place]), further))
        return rivals

    def _rival(self, loss: float, reversed_at: tuple[_Place, ...], layers: list[_Layer]) -> Rival:
        bits = bits_for(self._symbols)
        splits: list[Context] = []
        prunes: list[Context] = []
        for depth, packed in reversed_at:
            layer = layers[depth]
            changes = splits if packed in layer.contexts[layer.is_split] else prunes
            changes.append(tuple((packed >> (bits * place)) % (1 << bits) for place in range(depth)))
        leaves = sum(int((~layer.is_split).sum()) for layer in layers)
        return Rival(self.log_best - loss - self.log_evidence, leaves, len(layers) - 1, tuple(splits), tuple(prunes))


def _looked_up(level: Level, values: Floats, contexts: Ints, unseen: float) -> Floats:
    places = np.minimum(np.searchsorted(level.contexts, contexts), len(level.contexts) - 1)
    return np.where(level.contexts[places] == contexts, values[places], unseen)


def _as_tree(layers: list[_Layer], levels: list[Level], symbols: int) -> ContextTree:
    is_split = np.concatenate([layer.is_split for layer in layers])
    inner = np.flatnonzero(is_split)
    first_child = np.zeros(len(is_split), dtype=np.int64)
    first_child[inner] = 1 + symbols * np.arange(len(inner))
    counts = [_counts_of(layer, level, symbols) for layer, level in zip(layers, levels, strict=False)]
    return ContextTree(
        first_child=first_child,
        parents=np.append(0, np.repeat(inner, symbols)),
        depths=np.repeat(np.arange(len(layers)), [len(layer.contexts) for layer in layers]),
        gains=np.concatenate([layer.gains for layer in layers]),
        counts=scipy.sparse.vstack(counts, format="csr"),
    )


def _counts_of(layer: _Layer, level: Level, symbols: int) -> "scipy.sparse.csr_array":
    contexts = level.cells & ((1 << level.context_bits) - 1)
    places = np.minimum(np.searchsorted(layer.contexts, contexts), len(layer.contexts) - 1)
    is_in_tree = layer.contexts[places] == contexts
    cells = (places[is_in_tree], level.cells[is_in_tree] >> level.context_bits)
    return scipy.sparse.csr_array((level.cell_counts[is_in_tree], cells), shape=(len(layer.contexts), symbols))
