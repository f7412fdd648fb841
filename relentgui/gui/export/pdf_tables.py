"""A report's table on the pages of a PDF. Lengths are in points."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt

from relentgui.files.export.bands import column_bands
from relentgui.gui.export.sheets import GAP, LONGEST_CELL, Paragraph, Sheets, TextStyle
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Column, Grid
from relentgui.model.report.palette import LIGHT

_PLAIN = TextStyle(8)
_STRONG = TextStyle(8, bold=True)
_PADDING = 5.0
_USUAL_ROW_HEIGHT = 13
_LONGEST_UNBROKEN_TABLE = 12
_WIDEST_UNWRAPPED_HEADING = 70
_MOST_MEASURED_CELLS = 30


@dataclass(frozen=True)
class _PrintedColumn:
    heading: str
    cells: list[str]
    width: float
    side: Qt.AlignmentFlag


class _PrintedRow:
    """The cells of one row, which share a baseline."""

    def __init__(self, texts: list[str], columns: list[_PrintedColumn], style: TextStyle) -> None:
        self._columns = columns
        self._cells = [
            Paragraph(text, style, column.width - 2 * _PADDING, column.side)
            for text, column in zip(texts, columns, strict=True)
        ]
        self._baseline = 1 + max(cell.baseline for cell in self._cells)
        self.height = self._baseline + max(cell.height - cell.baseline for cell in self._cells) + 1

    def write(self, sheets: Sheets) -> None:
        x = _PADDING
        for cell, column in zip(self._cells, self._columns, strict=True):
            cell.paint(sheets.painter, x, sheets.y + self._baseline - cell.baseline)
            x += column.width
        sheets.y += self.height


def write_table(sheets: Sheets, grid: Grid, unit: InformationUnit, keep_alive: Callable[[], None]) -> None:
    """Write a table. Columns that do not fit go on in a further table, which names the rows again."""
    columns = [_measured(column, grid.marked, unit, 0.45 * sheets.width) for column in grid.columns]
    bands = column_bands([column.width for column in columns], sheets.width)
    first_band, *further_bands = ([columns[place] for place in band] for band in bands)
    _write_band(sheets, grid.title, first_band, grid.marked, keep_alive)
    for band in further_bands:
        sheets.skip(GAP)
        _write_band(sheets, f"{grid.title}, continued", band, grid.marked, keep_alive)


def _row_style(row: int, marked: tuple[int, ...]) -> TextStyle:
    return _STRONG if row in marked else _PLAIN


def _measured(column: Column, marked: tuple[int, ...], unit: InformationUnit, most_width: float) -> _PrintedColumn:
    heading = column.title(unit)[:LONGEST_CELL]
    cells = [column.text(row, unit)[:LONGEST_CELL] for row in range(len(column.cells))]
    longest_rows = sorted(range(len(cells)), key=lambda row: len(cells[row]))[-_MOST_MEASURED_CELLS:]
    widths = [min(_STRONG.width(heading), _WIDEST_UNWRAPPED_HEADING)]
    widths += [_STRONG.width(word) for word in heading.split()]
    widths += [_row_style(row, marked).width(cells[row]) for row in longest_rows]
    side = Qt.AlignmentFlag.AlignRight if column.aligns_right else Qt.AlignmentFlag.AlignLeft
    return _PrintedColumn(heading, cells, min(most_width, max(widths)) + 2 * _PADDING, side)


def _width(columns: list[_PrintedColumn]) -> float:
    return sum(column.width for column in columns)


def _write_band(
    sheets: Sheets, title: str, columns: list[_PrintedColumn], marked: tuple[int, ...], keep_alive: Callable[[], None]
) -> None:
    """The headings are repeated on each page."""
    width = _width(columns)
    row_count = len(columns[0].cells)
    headings = _PrintedRow([column.heading for column in columns], columns, _STRONG)

    def write_headings() -> None:
        sheets.rule(width, 0.8)
        headings.write(sheets)
        sheets.rule(width, 0.4)

    rows_kept_with_title = row_count + 1 if row_count <= _LONGEST_UNBROKEN_TABLE else 5
    sheets.write(title, TextStyle(bold=True), keep=headings.height + _USUAL_ROW_HEIGHT * rows_kept_with_title)
    sheets.skip(3)
    write_headings()
    for row in range(row_count):
        keep_alive()
        printed = _PrintedRow([column.cells[row] for column in columns], columns, _row_style(row, marked))
        if sheets.make_room(printed.height):
            write_headings()
        if row in marked:
            sheets.fill(0, width, printed.height, LIGHT.selection)
        printed.write(sheets)
    sheets.rule(width, 0.8)
    sheets.skip(3)
