"""The option that gives a total for each category of one variable of a table."""

from dataclasses import KW_ONLY, dataclass

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Table
from relentgui.model.options.base import AvailableData, Stored
from relentgui.model.options.per_category import Numeric


@dataclass(eq=False)
class MarginTotals(Numeric[Floats | None]):
    """A number for each category of one `axis`, or None if it is left blank."""

    _: KW_ONLY
    axis: int

    def __post_init__(self) -> None:
        self.applies = lambda available: self.categories(available) is not None

    def categories(self, available: AvailableData) -> tuple[str, ...] | None:
        table = available.dataset
        return table.axes[self.axis].labels if isinstance(table, Table) and self.axis < len(table.axes) else None

    def read(self, stored: "Stored | None", available: AvailableData) -> Floats | None:
        if not stored or (isinstance(stored, dict) and not any(map(str.strip, stored.values()))):
            return None
        totals = self.numbers(stored, available)
        if (totals < 0).any() or not totals.any():
            raise Refusal("A total cannot be negative, and at least one must be above 0.")
        return totals
