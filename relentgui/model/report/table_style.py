"""How the numbers of a table are rounded for a paper."""

import math
import re
from dataclasses import dataclass, replace

from relentgui.model.numbers import InformationUnit, Unit, per_nat
from relentgui.model.report.blocks import Column, Grid

MOST_DECIMALS = 8
_LEAST_JOURNAL_P = 0.001
_LARGEST_FIXED = 1e15
_P_FIGURE = re.compile(r"(?P<bound>[≤<] )?(?P<digits>[\d.]+|10⁻¹⁵)(?P<power> × 10⁻\S+)?( ± .*)?")


@dataclass(frozen=True)
class TableStyle:
    """A number of `decimals`, or None for the rounding on screen. A `journal_p` reads “.032” or “< .001”."""

    decimals: int | None = None
    journal_p: bool = False

    def text(self, column: Column, row: int, unit: InformationUnit) -> str:
        """One cell. Whole counts stay whole, and a probability keeps its significant digits."""
        shown = column.text(row, unit)
        cell = column.cells[row]
        if column.unit is Unit.LOG10_P and self.journal_p:
            return _journal_figure(cell) if isinstance(cell, str) else _journal_p(10 ** float(cell))
        if self.decimals is None or isinstance(cell, str) or not abs(cell) < _LARGEST_FIXED:
            return shown
        value = float(cell)
        if column.unit in (Unit.LOG10_P, Unit.LOG10_PROBABILITY) or (column.unit is Unit.COUNT and value.is_integer()):
            return shown
        if column.unit is Unit.SHARE:
            return f"{self._fixed(100 * value)}%"
        return self._fixed(value * per_nat(unit) if column.unit is Unit.NATS else value)

    def _fixed(self, value: float) -> str:
        return f"{value:z,.{self.decimals}f}".replace("-", "−")

    def applied(self, grid: Grid, unit: InformationUnit) -> Grid:
        """The table with its numbers written out in this style."""
        if self == AS_ON_SCREEN:
            return grid

        def written(column: Column) -> Column:
            cells = [self.text(column, row, unit) for row in range(grid.rows)]
            figures = column.figures or column.is_numeric
            return replace(column, heading=column.title(unit), cells=cells, unit=Unit.PLAIN, figures=figures)

        return replace(grid, columns=tuple(map(written, grid.columns)))


AS_ON_SCREEN = TableStyle()


def _journal_p(p: float) -> str:
    if math.isnan(p):
        return "–"
    return "< .001" if p < _LEAST_JOURNAL_P else f"{p:.3f}".removeprefix("0")


def _journal_figure(figure: str) -> str:
    """A simulated p, which is held as text with its error or as a bound. A bound stays one."""
    parts = _P_FIGURE.fullmatch(figure)
    if parts is None:
        return figure
    if parts["power"] or "⁻" in parts["digits"]:
        return _journal_p(0)
    p = float(parts["digits"])
    if parts["bound"] and p >= _LEAST_JOURNAL_P:
        return f"≤ {_journal_p(math.ceil(round(1000 * p, 6)) / 1000)}"
    return _journal_p(p)
