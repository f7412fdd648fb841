"""A report's table for a spreadsheet, a word processor or LaTeX. Text stays text in each."""

import csv
import html
import io
import math
import re
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from relentgui.files.export.latex_tables import as_latex
from relentgui.files.spreadsheet_text import inert
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.numbers import FROM_SUPERSCRIPT, InformationUnit, Unit, per_nat
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.table_style import AS_ON_SCREEN, TableStyle

_AS_TEXT = """ style='mso-number-format:"\\@"' sdnum="1033;0;@\""""
"""The marks by which Excel and LibreOffice know that a pasted cell is text."""

_POWER = re.compile("( × )?10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_SPREADSHEET_NUMBER = re.compile(r"-?\d*[.,]?\d+(E-?\d+)?%?", re.IGNORECASE)


def exact(value: float, unit: Unit, information: InformationUnit) -> str:
    """A number to its last digit, as a spreadsheet reads it. A share is a fraction, and a probability is itself."""
    if math.isnan(value):
        return ""
    if unit in (Unit.LOG10_P, Unit.LOG10_PROBABILITY) and -math.inf < value < -300:
        return f"{10 ** (value % 1):.10f}e{math.floor(value)}"
    if unit in (Unit.LOG10_P, Unit.LOG10_PROBABILITY):
        value = 10**value
    elif unit is Unit.NATS:
        value *= per_nat(information)
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    # Adding zero turns −0 into 0.
    return repr(value + 0.0).removesuffix(".0")


def for_a_spreadsheet(figure: str, point: str) -> str:
    """A figure as it is shown, in the signs that a spreadsheet reads: `−2.5 × 10⁻⁵` is `-2.5E-5`."""
    if figure == "–":
        return ""

    def exponent(power: re.Match[str]) -> str:
        digits = power[2].translate(FROM_SUPERSCRIPT)
        return f"E{digits}" if power[1] else f"1E{digits}"

    return _POWER.sub(exponent, _THOUSANDS.sub("", figure)).replace("−", "-").replace(".", point)


@dataclass(frozen=True)
class TableWriter:
    """All the rows of a grid. Numbers are exact, unless they are `rounded` in the `style`.

    `point` is their decimal mark.
    """

    grid: Grid
    unit: InformationUnit = "nats"
    _: KW_ONLY
    rounded: bool = False
    style: TableStyle = AS_ON_SCREEN
    caption: str = ""
    point: str = "."
    progress: Progress = no_progress

    def csv(self) -> bytes:
        """UTF-8 with the signature that Excel needs to read it as such."""
        return self._delimited(",").encode("utf-8-sig")

    def text(self) -> str:
        """Tab-separated text, for the clipboard."""
        return self._delimited("\t")

    def html(self) -> str:
        """An HTML table, for pasting into a word processor or a spreadsheet."""
        lines = ['<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="4">']
        if self.caption:
            lines.append(f"<caption>{html.escape(self.caption)}</caption>")
        lines.append("<tr>" + "".join(f"<th{_AS_TEXT}>{html.escape(title)}</th>" for title in self._titles) + "</tr>")
        for row in self._rows():
            lines.append(f"<tr>{''.join(map(_html_cell, self.grid.columns, row))}</tr>")
        return "\n".join([*lines, "</table>"])

    def latex(self) -> str:
        """A rounded table that needs no package, and fits the page."""
        return as_latex(self.style.applied(self.grid, self.unit), self.unit, self.caption, self.progress)

    @property
    def _titles(self) -> list[str]:
        return [column.title(self.unit) for column in self.grid.columns]

    def _rows(self) -> Iterator[list[str]]:
        for row in range(self.grid.rows):
            self.progress(row / self.grid.rows)
            yield [self._cell(column, row) for column in self.grid.columns]

    def _cell(self, column: Column, row: int) -> str:
        if column.is_numeric and not self.rounded:
            return exact(float(column.cells[row]), column.unit, self.unit).replace(".", self.point)
        text = self.style.text(column, row, self.unit)
        return for_a_spreadsheet(text, self.point) if column.is_numeric or column.figures else text

    def _delimited(self, separator: str) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=separator, lineterminator="\r\n" if separator == "," else "\n")
        if self.caption:
            writer.writerow([inert(self.caption)])
        writer.writerow(map(inert, self._titles))
        for row in self._rows():
            cells = zip(self.grid.columns, row, strict=True)
            writer.writerow(cell if _is_number(column, cell) else inert(cell) for column, cell in cells)
        return stream.getvalue()


def _is_number(column: Column, cell: str) -> bool:
    return (column.is_numeric or column.figures) and _SPREADSHEET_NUMBER.fullmatch(cell) is not None


def _html_cell(column: Column, cell: str) -> str:
    side = ' align="right"' if column.aligns_right else ""
    kind = "" if _is_number(column, cell) else _AS_TEXT
    return f"<td{side}{kind}>{html.escape(cell)}</td>"
