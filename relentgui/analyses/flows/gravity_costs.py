"""Flows laid out from origins to destinations, and their costs looked up by label in another table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.flows.flow_direction import rows_are_destinations
from relentgui.errors import Refusal
from relentgui.maths.arrays import Bools, Floats, Ints
from relentgui.model.data.datasets import Table
from relentgui.model.options import AvailableData
from relentgui.model.report.blocks import Note

_COST = re.compile(r"distan|cost|(?<![a-z])(km|miles?|minutes|hours|dist)(?![a-z])|travel.?time", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Flows:
    """Rows are origins. When both ways have the same places, they have them in the same order."""

    origins: tuple[str, ...]
    destinations: tuple[str, ...]
    counts: Floats
    included: Bools

    @property
    def is_square(self) -> bool:
        return self.origins == self.destinations

    @property
    def stays(self) -> Bools:
        return _places(self.destinations, self.origins) == np.arange(len(self.origins))[:, None]


def lay_out(table: Table, transposed: bool) -> Flows:
    origins, destinations = (axis.labels for axis in (table.axes[::-1] if transposed else table.axes))
    counts, included = (table.counts.T, table.included.T) if transposed else (table.counts, table.included)
    order = _places(origins, destinations)
    if sorted(order) == list(range(len(destinations))):
        return Flows(origins, origins, counts[:, order], included[:, order])
    return Flows(origins, destinations, counts, included)


def _places(wanted: Sequence[str], labels: Sequence[str]) -> Ints:
    """Where each wanted label is, or −1. Letter case and spacing count only where they tell labels apart."""
    exact = {label: place for place, label in enumerate(labels)}
    loose = {_plain(label): place for label, place in exact.items()}
    return np.array([exact.get(label, loose.get(_plain(label), -1)) for label in wanted])


def _plain(label: str) -> str:
    return " ".join(label.casefold().split())


def _look_up(costs: Table, rows: Sequence[str], columns: Sequence[str]) -> Floats:
    padded = np.pad(np.where(costs.included, costs.values, np.nan), (0, 1), constant_values=np.nan)
    return padded[np.ix_(_places(rows, costs.axes[0].labels), _places(columns, costs.axes[1].labels))]


def is_named_as_costs(table: Table) -> bool:
    return bool(_COST.search(table.name))


def could_be_costs(other: Table, available: AvailableData) -> bool:
    """It has most of the flows' places, and is called costs or, like distances, is symmetric with a diagonal of 0."""
    flows = available.dataset
    if not isinstance(flows, Table) or len(other.axes) != 2 or len(flows.axes) != 2:
        return False
    known = (*other.axes[0].labels, *other.axes[1].labels)
    if any((_places(axis.labels, known) < 0).mean() > 0.25 for axis in flows.axes):
        return False
    if is_named_as_costs(other):
        return True
    own = lay_out(other, False)
    return own.is_square and not own.counts.diagonal().any() and bool((own.counts == own.counts.T).all())


def match_costs(costs: Table, table: Table, flows: Flows, transposed: bool) -> tuple[Floats, list[Note]]:
    """The cost of each flow, NaN where there is none. A cost given one way only serves for the way back."""
    if len(costs.axes) != 2:
        raise Refusal(f"{costs.name} is not a table of origins by destinations: it is {costs.summary}.", "costs")
    known, places = (
        (*costs.axes[0].labels, *costs.axes[1].labels),
        list(dict.fromkeys(flows.origins + flows.destinations)),
    )
    if lacking := [f"“{label}”" for label, place in zip(places, _places(places, known), strict=True) if place < 0]:
        named = ", ".join(lacking[:5]) + (f" and {len(lacking) - 5:,} more" if len(lacking) > 5 else "")
        raise Refusal(f"{costs.name} lacks {named}. Costs are matched by label: rename or drop them in Data.", "costs")
    ahead, back = (
        _look_up(costs, flows.origins, flows.destinations),
        _look_up(costs, flows.destinations, flows.origins).T,
    )
    origin = table.axes[transposed].name
    if costs.axes[1].name == origin or (costs.axes[0].name != origin and rows_are_destinations(costs)):
        ahead, back = back, ahead
    moves, notes = ~flows.stays, []
    if flows.is_square and not (moves & (ahead > 0) & (back > 0)).any():
        ahead = np.fmax(ahead, back)
        notes.append(Note(f"{costs.name} gives each cost one way. It is used for the way back too."))
    found = np.where(np.isnan(ahead), back, ahead)
    for cells, message in ((np.isnan(found), "has no cost"), (found == 0, "has a cost of 0")):
        if len(at := np.argwhere(cells & moves & flows.included)):
            text = f"{costs.name} {message} from “{flows.origins[at[0, 0]]}” to “{flows.destinations[at[0, 1]]}”"
            text += f", and for {len(at) - 1:,} more flows." if len(at) > 1 else "."
            if np.isnan(found[tuple(at[0])]):
                raise Refusal(f"{text} Fill it in, or exclude the flow, in Data.", "costs")
            notes.append(Note(f"{text} Check that 0 does not stand for a missing cost.", True))
    return found, notes
