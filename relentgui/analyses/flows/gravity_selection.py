"""Flows from a file of cases, with their costs from one of its columns."""

from dataclasses import dataclass, fields, replace

import numpy as np

from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.selection import RoleOption, Selected, TwoVariables
from relentgui.model.selection.base import free_variables
from relentgui.model.selection.candidates import best_as_categories, can_be_numbers, category_keys


@dataclass(frozen=True, eq=False, kw_only=True)
class PricedFlows(Table):
    """A table of flows that brings its own table of costs."""

    costs: Table


class FlowsAndCosts(TwoVariables, prefix=""):
    """The table of origins against destinations, with a cost for each cell if a column of costs is chosen."""

    cost_column = RoleOption(
        "Cost column",
        can_be_numbers,
        help="The distance, time or price of each row. Rows with the same origin and destination give their mean.",
    )

    @classmethod
    def suits(cls, cases: Cases) -> bool:
        pair = best_as_categories(free_variables(cases))[:2]
        return super().suits(cases) and len(pair) == 2 and category_keys(pair[0]) == category_keys(pair[1])

    def of_cases(self, cases: Cases) -> Selected:
        selected = super().of_cases(cases)
        flows = selected.dataset
        assert isinstance(flows, Table)
        if self.cost_column is None:
            return selected
        members = {member.name: getattr(flows, member.name) for member in fields(flows)}
        costs = self._mean_costs(self.cost_column.title, flows, cases)
        return replace(selected, dataset=PricedFlows(**members, costs=costs))

    def _mean_costs(self, name: str, flows: Table, cases: Cases) -> Table:
        """The mean cost of the rows of each cell. A cell that no row prices is excluded."""
        amounts = self.amounts("cost_column")
        assert amounts is not None
        used = self.meets_filter(cases) & ~np.isnan(amounts)
        axes = []
        places = []
        for variable, axis in zip(self.variables_chosen(), flows.axes, strict=True):
            categories = variable.categories()
            used &= variable.is_present()
            axes.append(Axis(axis.name, tuple(categories.labels)))
            places.append(categories.codes)
        shape = (len(axes[0].labels), len(axes[1].labels))
        cells = np.ravel_multi_index([each[used] for each in places], shape)
        rows = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        totals = np.bincount(cells, amounts[used], rows.size).reshape(shape)
        return Table(name=name, axes=tuple(axes), values=totals / np.maximum(rows, 1), excluded=rows == 0)
