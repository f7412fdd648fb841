"""The shape of a map: the Chow-Liu tree, an order that keeps related variables together, and places for a network."""

import numpy as np
import scipy

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.surveys.pairs import Pairs

_LAYOUT_STEPS = 200


def chow_liu_tree(pairs: Pairs, among: Ints) -> Ints:
    """The edges (k, 2) of the tree on these variables that holds the most information beyond chance, strongest first.

    Chow and Liu (1968). Related pairs are joined before any other, and pairs that cannot be tested never are.
    """
    block = np.ix_(among, among)
    gains = (pairs.information - pairs.chance)[block]
    gains = np.where(pairs.is_related[block], gains + np.ptp(gains) + 1, gains)
    costs = np.where(pairs.is_tested[block], gains.max() + 1 - gains, 0.0)
    firsts, seconds = scipy.sparse.csgraph.minimum_spanning_tree(scipy.sparse.csr_array(np.triu(costs))).nonzero()
    order = np.argsort(costs[firsts, seconds], kind="stable")
    return np.sort(among[np.column_stack([firsts, seconds])[order]], axis=1)


def related_strengths(pairs: Pairs) -> Floats:
    """The corrected information of the related pairs, and 0 for the others."""
    return np.where(pairs.is_related, pairs.corrected, 0.0)


def ranked_pairs(pairs: Pairs) -> Ints:
    """The tested pairs (k, 2): the related ones and then the rest, each by falling corrected information."""
    firsts, seconds = np.nonzero(np.triu(pairs.is_tested))
    order = np.lexsort((-pairs.corrected[firsts, seconds].round(12), ~pairs.is_related[firsts, seconds]))
    return np.column_stack([firsts, seconds])[order]


def clustered_order(pairs: Pairs, among: Ints) -> Ints:
    """These variables by average linkage on 1 − √(1 − e^(−2I)), which is 1 − |r| for normal variables.

    Those that are related to none come last.
    """
    strengths = related_strengths(pairs)[np.ix_(among, among)]
    is_linked = strengths.any(axis=1)
    linked = among[is_linked]
    if len(linked) > 2:
        distances = 1 - np.sqrt(-np.expm1(-2 * strengths[np.ix_(is_linked, is_linked)]))
        condensed = distances[np.triu_indices(len(linked), 1)]
        links = scipy.cluster.hierarchy.linkage(condensed, "average", optimal_ordering=len(linked) <= 100)
        linked = linked[scipy.cluster.hierarchy.leaves_list(links)]
    return np.concatenate([linked, among[~is_linked]])


def most_related(pairs: Pairs, count: int) -> Ints:
    """The `count` variables whose strongest relation is strongest, in their own order."""
    return np.sort(np.argsort(-related_strengths(pairs).max(axis=1), kind="stable")[:count])


def tree_layout(tree: Ints, among: Ints) -> Floats:
    """Places (variables, 2) whose distances follow those along the tree, by stress majorisation. x is the long side."""
    count = len(among)
    joined = np.zeros((int(among.max()) + 1,) * 2)
    joined[tree[:, 0], tree[:, 1]] = 1
    steps = scipy.sparse.csgraph.shortest_path(joined[np.ix_(among, among)], directed=False)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    weights = 1 / (steps**2 + np.eye(count)) - np.eye(count)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    places = _classical_scaling(steps)
    for _ in range(_LAYOUT_STEPS):
        distances = np.linalg.norm(places[:, None] - places, axis=2)
        pulls = weights * steps / np.maximum(distances, 1e-9)
        places = solver @ (np.diag(pulls.sum(axis=1)) - pulls) @ places
    if places[0, 0] > 0:
        places[:, 0] *= -1
    return np.asarray(places - places.mean(axis=0))


def _classical_scaling(distances: Floats) -> Floats:
    """A start for the layout. A small circle is added, since the leaves of one branch would coincide."""
    count = len(distances)
    centring = np.eye(count) - 1 / count
    sizes, axes = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    places = axes[:, [-1, -2]] * np.sqrt(np.maximum(sizes[[-1, -2]], 0.0))
    angles = 2 * np.pi * np.arange(count) / count
    places *= np.where(places[np.abs(places).round(6).argmax(axis=0), [0, 1]] > 0, -1, 1)
    return np.asarray(places + 0.1 * np.column_stack([np.cos(angles), np.sin(angles)]))
