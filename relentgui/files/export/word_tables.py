"""A report's table as a Word table, ruled as in a journal. Lengths are in points."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.table import _Cell, _Row

from relentgui.files.export.bands import column_bands, text_width
from relentgui.files.export.lettering import printable
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Column, Grid

_STYLE = "Table Text"
_TEXT_SIZE = 9
_ROOM_FOR_BOLD = 1.05
_MOST_SQUEEZE = 1.1
"""The widths err on the high side, so a table that seems this much too wide still fits."""

_PADDING = 13
_WIDEST_UNWRAPPED_HEADING = 6.0
"""In ems."""

_LONGEST_UNBROKEN_TABLE = 16


def word_text(text: str) -> str:
    """Text with only the characters that a Word file can hold."""
    lines = text.encode("utf-8", "replace").decode().splitlines()
    return "\n".join(printable(line).replace("\ufffe", "?").replace("\uffff", "?") for line in lines)


def word_element(name: str, **attributes: str) -> Any:
    """An element of Word's XML, for what python-docx has no call."""
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})


def add_table(
    document: Document, grid: Grid, unit: InformationUnit, room: float, keep_alive: Callable[[], None]
) -> None:
    """Add a table under its caption. Columns that do not fit go on in a further table, which names the rows again."""
    _add_style(document)
    widths = [min(0.45 * room, _width(column, unit)) for column in grid.columns]
    if room < sum(widths) <= _MOST_SQUEEZE * room:
        widths = [math.floor(width * room / sum(widths)) for width in widths]
    for number, band in enumerate(column_bands(widths, room)):
        document.add_paragraph(word_text(f"{grid.title}, continued" if number else grid.title), "Caption")
        _add_band(document, grid.part(range(grid.rows), band), unit, [widths[place] for place in band], keep_alive)
        document.add_paragraph().paragraph_format.space_after = Pt(0)


def _add_style(document: Document) -> None:
    if _STYLE not in document.styles:
        style: Any = document.styles.add_style(_STYLE, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = document.styles["Normal"]
        style.font.size = Pt(_TEXT_SIZE)
        style.paragraph_format.space_before = style.paragraph_format.space_after = Pt(1)
        style.paragraph_format.line_spacing = 1


def _width(column: Column, unit: InformationUnit) -> float:
    heading = column.title(unit)
    ems = [min(text_width(heading), _WIDEST_UNWRAPPED_HEADING), *map(text_width, heading.split())]
    ems += [text_width(column.text(row, unit)) for row in range(len(column.cells))]
    return max(ems) * _TEXT_SIZE * _ROOM_FOR_BOLD + _PADDING


def _add_band(
    document: Document, grid: Grid, unit: InformationUnit, widths: Sequence[float], keep_alive: Callable[[], None]
) -> None:
    table = document.add_table(0, len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    style_id = document.styles[_STYLE].style_id
    headings = table.add_row()
    _fill(headings, [column.title(unit) for column in grid.columns], grid, style_id, is_bold=True)
    headings._tr.get_or_add_trPr().append(word_element("tblHeader"))
    _rule(headings.cells, "top", "bottom")
    for row in range(grid.rows):
        keep_alive()
        added = table.add_row()
        _fill(added, [column.text(row, unit) for column in grid.columns], grid, style_id, is_bold=row in grid.marked)
        if row == grid.rows - 1:
            _rule(added.cells, "bottom")
    for kept in table.rows[: min(grid.rows, _LONGEST_UNBROKEN_TABLE)]:
        kept.cells[0].paragraphs[0].paragraph_format.keep_with_next = True


def _fill(row: _Row, texts: Sequence[str], grid: Grid, style_id: str, *, is_bold: bool) -> None:
    for cell, text, column in zip(row.cells, texts, grid.columns, strict=True):
        paragraph = cell.paragraphs[0]
        # Setting a style by its name searches every style, for each cell.
        paragraph._p.style = style_id
        paragraph.add_run(word_text(text)).bold = is_bold or None
        if column.aligns_right:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT


def _rule(cells: Sequence[_Cell], *sides: str) -> None:
    for cell in cells:
        borders = word_element("tcBorders")
        borders.extend(word_element(side, val="single", sz="6", color="000000") for side in sides)
        cell._tc.get_or_add_tcPr().append(borders)
