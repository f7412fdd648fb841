"""A table of flows laid out from origins to destinations, whose places are found by label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import Table


@dataclass(frozen=True)
class Routes:
    """Some cells of a table of flows: how many they are, and the places of the first."""

    origin: str
    destination: str
    count: int


@dataclass(frozen=True, eq=False)
class Flows:
    """Counts whose rows are origins. When both ways have the same places, they have them in the same order."""

    origins: tuple[str, ...]
    destinations: tuple[str, ...]
    counts: Floats
    included: Bools

    @property
    def is_square(self) -> bool:
        """Whether the origins are the destinations."""
        return self.origins == self.destinations

    @property
    def is_symmetric(self) -> bool:
        """Whether each flow equals its reverse."""
        return self.is_square and bool((self.counts == self.counts.T).all())

    @property
    def stays(self) -> Bools:
        """The cells whose origin is their destination."""
        return find_labels(self.destinations, self.origins) == np.arange(len(self.origins))[:, None]

    @property
    def stayer_share(self) -> float:
        """The share of the counts that stay. It is 0 in an empty table."""
        stayers = float(self.counts[self.stays].sum())
        return stayers / float(self.counts.sum()) if stayers else 0.0

    def moves_among(self, cells: Bools) -> Routes | None:
        """Those of these cells that are included and join two places, or None if none does."""
        moves = np.argwhere(cells & ~self.stays & self.included)
        if not len(moves):
            return None
        row, column = moves[0]
        return Routes(self.origins[row], self.destinations[column], len(moves))


def lay_out(table: Table, *, is_transposed: bool = False) -> Flows:
    """The flows of a two-way table. In a transposed one, rows are destinations."""
    if is_transposed:
        flows = Flows(table.axes[1].labels, table.axes[0].labels, table.counts.T, table.included.T)
    else:
        flows = Flows(table.axes[0].labels, table.axes[1].labels, table.counts, table.included)
    order = find_labels(flows.origins, flows.destinations)
    if sorted(order) == list(range(len(flows.destinations))):
        return Flows(flows.origins, flows.origins, flows.counts[:, order], flows.included[:, order])
    return flows


def find_labels(wanted: Sequence[str], labels: Sequence[str]) -> Ints:
    """Where each wanted label is, or −1. Letter case and spacing count only where they tell labels apart."""
    exact = {label: index for index, label in enumerate(labels)}
    loose = {_folded(label): index for label, index in exact.items()}
    return np.array([exact.get(label, loose.get(_folded(label), -1)) for label in wanted])


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())
