"""The graph that flows make among places: its components and its circuits."""

from collections.abc import Iterator

import numpy as np
import scipy

from relentgui.maths.arrays import Bools, Ints


def components(links: Bools, connection: str = "strong") -> Ints:
    """The number of each node's component, in the directed graph of `links`."""
    return scipy.sparse.csgraph.connected_components(scipy.sparse.csr_array(links), connection=connection)[1]


def count_components(links: Bools, connection: str = "strong") -> int:
    """How many components the directed graph of `links` has."""
    return int(components(links, connection).max()) + 1


def circuits(links: Bools, rng: np.random.Generator) -> list[Ints]:
    """Circuits of a symmetric graph, as an array (k, length) of nodes for each length.

    They are triangles met by short random walks. Where those are scarce, the circuits that close breadth-first trees
    are added, which generate all others.
    """
    graph = scipy.sparse.csr_array(links)
    starts, ends = np.nonzero(links)
    edges = rng.integers(len(starts), size=min(20 * len(starts), 600_000))
    first = starts[edges]
    second = ends[edges]
    third = graph.indices[rng.integers(graph.indptr[second], graph.indptr[second + 1])]
    triangles = np.stack([first, second, third], axis=1)[links[third, first]]
    if len(starts) > 2_000 and len(triangles) > len(edges) / 8:
        return [triangles]
    by_length: dict[int, list[list[int]]] = {3: triangles.tolist()}
    for circuit in _tree_circuits(links, rng):
        by_length.setdefault(len(circuit), []).append(circuit)
    return [np.array(group) for length, group in by_length.items() if length > 2 and group]


def _tree_circuits(links: Bools, rng: np.random.Generator) -> Iterator[list[int]]:
    """The circuit that each edge closes in breadth-first trees from random roots."""
    graph = scipy.sparse.csr_array(links)
    starts, ends = np.nonzero(links)
    groups = components(links)
    most_roots = max(1, 20_000 // len(starts))
    for group in np.unique(groups[starts]):
        inside = (starts < ends) & (groups[starts] == group)
        for root in rng.permutation(np.flatnonzero(groups == group))[:most_roots]:
            parents = scipy.sparse.csgraph.breadth_first_order(graph, root)[1].tolist()
            for start, end in zip(starts[inside].tolist(), ends[inside].tolist(), strict=True):
                up = _path_to_root(start, parents)
                down = _path_to_root(end, parents)
                shared = len(set(up).intersection(down))
                yield up[: len(up) - shared + 1] + down[: len(down) - shared][::-1]


def _path_to_root(node: int, parents: list[int]) -> list[int]:
    path = [node]
    while parents[path[-1]] >= 0:
        path.append(parents[path[-1]])
    return path
