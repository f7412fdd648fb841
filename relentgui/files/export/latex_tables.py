"""A table as LaTeX that needs no package, and fits a page of the standard classes. Lengths are in ems."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from relentgui.files.export.bands import column_bands, text_width
from relentgui.files.export.latex_text import UNICODE_TEST, tex_figure, tex_text
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.numbers import InformationUnit
from relentgui.model.report.blocks import Column, Grid

_ROOM = 32.0
_SMALL_ROOM = 38.0
"""The width of the text of `article` at 12 points, which is its narrowest in ems, in normal and in small type."""

_PADDING = 1.0
_WIDEST_TEXT = 16.0
_NARROWEST_WRAPPED_HEADING = 4.0
_MOST_LINES = 32
_LONGEST_WORD = 15
_SCRIPT_REMARK = "% pdfLaTeX sets stand-ins for some letters here. XeLaTeX and LuaLaTeX set them, given a font."


@dataclass(frozen=True)
class _SetColumn:
    """A column as LaTeX, with its width, and the number of lines that each cell takes."""

    specification: str
    heading: str
    cells: list[str]
    lines: list[int]
    width: float


def as_latex(grid: Grid, unit: InformationUnit, caption: str = "", progress: Progress = no_progress) -> str:
    """A `tabular`. A wide table is set smaller and wrapped, and one that still does not fit becomes several."""
    columns = _set_columns(grid, unit, progress, wraps=False)
    is_wide = sum(column.width for column in columns) > _ROOM
    if is_wide:
        columns = _set_columns(grid, unit, progress, wraps=True)
    bands = [[columns[place] for place in band] for band in column_bands([each.width for each in columns], _SMALL_ROOM)]
    tabulars = [_tabular(band, rows, is_small=is_wide) for band in bands for rows in _pages(band)]
    body = _placed(tabulars, tex_text(caption))
    remarks = [f"% {tex_text(grid.title)}"]
    if UNICODE_TEST in body:
        remarks.append(_SCRIPT_REMARK)
    return "\n".join([*remarks, body, ""])


def _set_columns(grid: Grid, unit: InformationUnit, progress: Progress, *, wraps: bool) -> list[_SetColumn]:
    count = len(grid.columns)
    return [
        _set_column(column, unit, subprogress(progress, place, count), wraps=wraps)
        for place, column in enumerate(grid.columns)
    ]


def _set_column(column: Column, unit: InformationUnit, progress: Progress, *, wraps: bool) -> _SetColumn:
    texts = [column.text(row, unit) for row in range(len(column.cells))]
    title = column.title(unit)
    side = "r" if column.aligns_right else "l"
    width = max(map(text_width, texts), default=0.0)
    is_paragraph = wraps and width > _WIDEST_TEXT
    width = _WIDEST_TEXT if is_paragraph else width
    heading = _lines(title, max(width, _NARROWEST_WRAPPED_HEADING)) if wraps else [title]
    width = max(width, *map(text_width, heading))
    write = tex_figure if column.is_numeric or column.figures else tex_text
    cells = []
    lines = []
    for row, text in enumerate(texts):
        progress(row / len(texts))
        wrapped = _lines(text, width) if is_paragraph else [text]
        cells.append(_stacked(wrapped, side, "t") if len(wrapped) > 1 else write(text))
        lines.append(len(wrapped))
    return _SetColumn(side, _stacked(heading, side, "b"), cells, lines, width + _PADDING)


def _lines(text: str, width: float) -> list[str]:
    """The text in lines of this width, or of one word. Only a word that no column could hold is broken."""
    lines: list[str] = []
    for word in text.split():
        for piece in textwrap.wrap(word, _LONGEST_WORD) if text_width(word) > _WIDEST_TEXT else [word]:
            if lines and text_width(f"{lines[-1]} {piece}") <= width:
                lines[-1] += f" {piece}"
            else:
                lines.append(piece)
    return lines or [""]


def _stacked(lines: Sequence[str], side: str, edge: str) -> str:
    if len(lines) == 1:
        return tex_text(lines[0])
    rows = r"\\ ".join(map(tex_text, lines))
    return rf"\begin{{tabular}}[{edge}]{{@{{}}{side}@{{}}}}{rows}\end{{tabular}}"


def _pages(columns: Sequence[_SetColumn]) -> list[range]:
    """The rows in runs that each fit on a page."""
    heights = [max(lines) for lines in zip(*(column.lines for column in columns), strict=True)]
    starts = [0]
    used = 0
    for row, height in enumerate(heights):
        if used and used + height > _MOST_LINES:
            starts.append(row)
            used = 0
        used += height
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(heights)], strict=True)]


def _tabular(columns: Sequence[_SetColumn], rows: range, *, is_small: bool) -> str:
    lines = [
        rf"\begin{{tabular}}{{{''.join(column.specification for column in columns)}}}",
        r"\hline",
        " & ".join(column.heading for column in columns) + r" \\",
        r"\hline",
        *(" & ".join(column.cells[row] for column in columns) + r" \\" for row in rows),
        r"\hline",
        r"\end{tabular}",
    ]
    size = r"\footnotesize" if is_small else ""
    return "\n".join([rf"{{{size}\setlength{{\tabcolsep}}{{{_PADDING / 2}em}}%", *lines]) + "}"


def _placed(tabulars: Sequence[str], caption: str) -> str:
    if len(tabulars) == 1 and caption:
        return "\n".join([r"\begin{table}[htbp]", r"\centering", rf"\caption{{{caption}}}", *tabulars, r"\end{table}"])
    first, *others = tabulars
    if caption:
        # A float cannot run over a page, so this is a table's caption outside one.
        start = r"\begin{minipage}{\linewidth}\centering\expandafter\def\csname @captype\endcsname{table}"
        first = "\n".join([start, rf"\caption{{{caption}}}", first, r"\end{minipage}"])
    return "\n".join(f"\\begin{{center}}\n{tabular}\n\\end{{center}}" for tabular in (first, *others))
