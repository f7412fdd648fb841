"""How the numbers of a table are rounded for a paper."""

import math
import re
from dataclasses import dataclass, replace
from typing import Self

from relentgui.model.numbers import InformationUnit, Number, Unit, format_number, per_nat, render
from relentgui.model.report.blocks import Column, Grid

MOST_DECIMALS = 8
_LEAST_JOURNAL_P = 0.001
_LARGEST_FIXED = 1e15
_P_FIGURE = re.compile(r"(?P<bound>[≤<] )?(?P<digits>[\d.]+|10⁻¹⁵)(?P<power> × 10⁻\S+)?( ± .*)?")


class FigureText(str):
    """A cell that joins several numbers, such as “63.0% (68)”. It keeps them, so that a style can round them anew."""

    pieces: tuple[str | Number, ...]

    def __new__(cls, *pieces: str | Number) -> Self:
        text = super().__new__(cls, render(pieces))
        text.pieces = pieces
        return text


@dataclass(frozen=True)
class TableStyle:
    """A number of `decimals`, or None for the rounding on screen. A `journal_p` reads “.032” or “< .001”."""

    decimals: int | None = None
    journal_p: bool = False

    def text(self, column: Column, row: int, unit: InformationUnit) -> str:
        """One cell. Whole counts stay whole, and a probability keeps its significant digits."""
        cell = column.cells[row]
        if column.unit is Unit.LOG10_P and self.journal_p:
            return _journal_figure(cell) if isinstance(cell, str) else _journal_p(10 ** float(cell))
        if isinstance(cell, FigureText):
            return "".join(piece if isinstance(piece, str) else self._number(piece, unit) for piece in cell.pieces)
        return column.text(row, unit) if isinstance(cell, str) else self._number(Number(cell, column.unit), unit)

    def _number(self, number: Number, unit: InformationUnit) -> str:
        value = float(number.value)
        is_probability = number.unit in (Unit.LOG10_P, Unit.LOG10_PROBABILITY)
        is_whole_count = number.unit is Unit.COUNT and value.is_integer()
        if self.decimals is None or is_probability or is_whole_count or not abs(value) < _LARGEST_FIXED:
            return format_number(value, number.unit, unit)
        if number.unit is Unit.SHARE:
            return f"{self._fixed(100 * value)}%"
        return self._fixed(value * per_nat(unit) if number.unit is Unit.NATS else value)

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
