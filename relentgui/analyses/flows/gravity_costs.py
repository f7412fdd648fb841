"""The costs of flows, looked up by label in another table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.analyses.flows.flow_direction import rows_are_destinations
from relentgui.analyses.flows.flow_table import Flows, Routes, find_labels
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Table

_MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class Costs:
    """The cost of each flow from the table called `name`, NaN where there is none.

    A table that `is_one_way` is a triangle, which serves for the way back too. `free_moves` cost 0.
    """

    name: str
    values: Floats
    is_one_way: bool
    free_moves: Routes | None


def match_costs(costs: Table, flows: Flows, origin_variable: str) -> Costs:
    """The costs of these flows, whose origins are the variable of that name. Every move must have one."""
    if len(costs.axes) != 2:
        raise Refusal(f"{costs.name} is not a table of origins by destinations: it is {costs.summary}.", "costs")
    _require_every_place(costs, flows)
    by_row = _look_up(costs, flows.origins, flows.destinations)
    by_column = _look_up(costs, flows.destinations, flows.origins).T
    is_transposed = _is_transposed(costs, origin_variable)
    forth = by_column if is_transposed else by_row
    back = by_row if is_transposed else by_column
    is_one_way = flows.is_square and not (~flows.stays & (forth > 0) & (back > 0)).any()
    values = np.fmax(forth, back) if is_one_way else np.where(np.isnan(forth), back, forth)
    unpriced = flows.moves_among(np.isnan(values))
    if unpriced:
        raise Refusal(
            f"{costs.name} has no cost {describe_routes(unpriced)}. Fill it in, or exclude the flow, in Data.", "costs"
        )
    return Costs(costs.name, values, is_one_way, flows.moves_among(values == 0))


def describe_routes(routes: Routes) -> str:
    """The first of some routes by name, and the number of the others."""
    if routes.count == 1:
        return f"from “{routes.origin}” to “{routes.destination}”"
    return f"from “{routes.origin}” to “{routes.destination}”, and for {routes.count - 1:,} more flows"


def _is_transposed(costs: Table, origin_variable: str) -> bool:
    if costs.axes[1].name == origin_variable:
        return True
    return costs.axes[0].name != origin_variable and rows_are_destinations(costs)


def _require_every_place(costs: Table, flows: Flows) -> None:
    places = list(dict.fromkeys(flows.origins + flows.destinations))
    indices = find_labels(places, (*costs.axes[0].labels, *costs.axes[1].labels))
    missing = [f"“{place}”" for place, index in zip(places, indices, strict=True) if index < 0]
    if not missing:
        return
    named = ", ".join(missing[:_MOST_NAMED])
    if len(missing) > _MOST_NAMED:
        named = f"{named} and {len(missing) - _MOST_NAMED:,} more"
    raise Refusal(f"{costs.name} lacks {named}. Costs are matched by label: rename or drop them in Data.", "costs")


def _look_up(costs: Table, rows: Sequence[str], columns: Sequence[str]) -> Floats:
    # A label that is not found has index −1, which is the padding.
    padded = np.pad(np.where(costs.included, costs.values, np.nan), (0, 1), constant_values=np.nan)
    return padded[np.ix_(find_labels(rows, costs.axes[0].labels), find_labels(columns, costs.axes[1].labels))]
