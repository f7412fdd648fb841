"""Markov chains as sparse matrices over contexts: stationary laws, κ and the Chernoff rate (sections 6.3, 6.4)."""

import math
from bisect import bisect
from dataclasses import dataclass

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints, Numbers, Progress, no_progress
from relentgui.maths.information.divergence import relative_entropy_terms
from relentgui.maths.sequences.grams import prefix_starts, unite
from relentgui.maths.sequences.windows import spans

_MOST_DENSE = 64


@dataclass(frozen=True, eq=False)
class Transitions:
    """Sorted distinct (r+1)-grams as the entries of a matrix.

    Entry e leads from context `source[e]` to context `target[e]`, which is `size` if no gram goes on from there.
    The entries of context c are `offsets[c]` up to `offsets[c + 1]`.
    """

    grams: Ints
    offsets: Ints
    source: Ints
    target: Ints

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def conditional(self, weights: Numbers) -> Floats:
        """f(ω|α) of each entry, and 0 throughout a context that has no weight."""
        totals = np.add.reduceat(weights, self.offsets[:-1])
        return weights / np.where(totals > 0, totals, 1)[self.source]


def transitions(grams: Ints, progress: Progress = no_progress) -> Transitions:
    firsts = prefix_starts(grams, grams.shape[1] - 1)
    contexts, (own, following) = unite([grams[firsts, :-1], grams[:, 1:]], progress)
    index = np.full(len(contexts), len(firsts))
    index[own] = np.arange(len(firsts))
    source = np.zeros(len(grams), dtype=np.int64)
    source[firsts[1:]] = 1
    return Transitions(grams, np.append(firsts, len(grams)), np.cumsum(source), index[following])


def _components(size: int, source: Ints, target: Ints) -> Ints:
    graph = scipy.sparse.coo_array((np.ones(len(source)), (source, target)), shape=(size, size))
    return scipy.sparse.csgraph.connected_components(graph, connection="strong")[1]


def is_irreducible(matrix: Numbers) -> bool:
    """Whether every state leads to every state, itself included."""
    reach = (matrix > 0).astype(np.float32)
    for _ in range(len(matrix).bit_length()):
        reach = np.minimum(reach + reach @ reach, 1)
    return bool(reach.all())


def stationary(matrix: Floats) -> Floats:
    """π = πW for rows that sum to 1. Where there are several such laws, it is a mixture of them all."""
    system = np.vstack([matrix.T - np.eye(len(matrix)), np.ones(len(matrix))])
    law = np.maximum(np.linalg.lstsq(system, np.append(np.zeros(len(matrix)), 1.0))[0], 0)
    return law / law.sum()


def kappa_terms(counts: Numbers, own: Floats, other: Floats) -> Floats:
    """f(αω) ln[f(ω|α)/g(ω|α)] for each gram. They add up to κ(f‖g), equation (28)."""
    seen = counts > 0
    terms = np.zeros(len(counts))
    terms[seen] = counts[seen] / counts.sum() * relative_entropy_terms(own[seen], other[seen]) / own[seen]
    return terms


@dataclass(frozen=True, eq=False)
class ChernoffRate:
    """`heights` holds −ln ρ(μ) at `weights`, for ρ the Perron eigenvalue of f^μ g^(1−μ). `rate` is its greatest."""

    rate: float
    weight: float
    weights: Floats
    heights: Floats


def chernoff_rate(chain: Transitions, first: Floats, second: Floats, progress: Progress = no_progress) -> ChernoffRate:
    """For the conditional laws of two chains on these entries. It is infinite if they share no cycle."""
    common = np.flatnonzero((first > 0) & (second > 0) & (chain.target < chain.size))
    component = _components(chain.size, chain.source[common], chain.target[common])
    common = common[component[chain.source[common]] == component[chain.target[common]]]
    if not len(common):
        return ChernoffRate(math.inf, 0.5, np.empty(0), np.empty(0))
    states, (source, target) = unite([chain.source[common, None], chain.target[common, None]])
    logs, size = np.log([first[common], second[common]]), len(states)
    vector = np.full(size, 1 / size)
    found: dict[float, float] = {}

    def height(weight: float) -> float:
        nonlocal vector
        entries = np.exp(weight * logs[0] + (1 - weight) * logs[1])
        if size <= _MOST_DENSE:
            matrix = np.bincount(source * size + target, entries, size * size).reshape(size, size)
            root = float(np.abs(np.linalg.eigvals(matrix)).max())
        else:
            # A little of the uniform law revives the parts of the graph that had died out at the last weight.
            vector, root = vector + 1e-3 / size, 0.0
            for _ in range(max(100, min(2000, 10_000_000 // len(entries)))):
                progress(len(found) / 30)
                image = np.bincount(target, vector[source] * entries, size)
                root = float(image.sum() / vector.sum())
                # Staying put a fifth of the time damps the swings of a periodic chain.
                step = 0.8 * (image / image.sum() - vector / vector.sum())
                vector = vector / vector.sum() + step
                if np.abs(step).sum() < 1e-8:
                    break
        found[weight] = max(0.0, -math.log(root))
        return found[weight]

    # The curve is concave, so halving the step around the best point so far closes in on its top.
    best = max(np.linspace(0, 1, 11).tolist(), key=height)
    for step in 0.05 / 2 ** np.arange(9):
        for weight in (best - step, best + step):
            if 0 <= weight <= 1:
                height(weight)
        best = max(found, key=found.__getitem__)
    weights = sorted(found)
    return ChernoffRate(found[best], float(best), np.array(weights), np.array([found[w] for w in weights]))


def simulate(matrix: Floats, length: int, rng: np.random.Generator, progress: Progress = no_progress) -> Ints:
    """A first-order chain, started from its stationary law if it has just one for all states, else in state 0."""
    rows = [(np.cumsum(row) / np.cumsum(row)[-1]).tolist() for row in matrix]
    state = int(rng.choice(len(matrix), p=stationary(matrix))) if is_irreducible(matrix) else 0
    codes = np.full(length, state, dtype=np.int32)
    for span in spans(length - 1, progress):
        codes[1:][span] = [state := bisect(rows[state], u) for u in rng.random(span.stop - span.start).tolist()]
    return codes


def simulate_lagged(lag: int, copying: float, length: int, rng: np.random.Generator) -> Ints:
    """Two symbols. X(t) repeats X(t − lag) with probability `copying`, and is otherwise the other one."""
    flips = rng.random((-(-length // lag), lag))
    flips[0] = np.where(flips[0] < 0.5, -1, 2)
    return (np.cumsum(flips >= copying, axis=0) % 2).astype(np.int32).ravel()[:length]


def simulate_moving_average(terms: int, length: int, rng: np.random.Generator) -> Ints:
    """Section 6.5.2: 0 where the mean of the last `terms` uniform draws is at least ½, else 1."""
    return (np.convolve(rng.random(length + terms - 1), np.ones(terms), "valid") < terms / 2).astype(np.int32)
