"""The lines above a table of numbers that blanks align, as weather stations and gauges publish them."""

import re

from relentgui.files.reading.formats.numerals import WORD, classify, is_number
from relentgui.files.reading.formats.printouts import Rows, tokens
from relentgui.files.reading.formats.separators import COMMENT, sample_rows, shape_of

_FEWEST_ROWS = 6


def preamble_rows(head: str) -> Rows:
    """The cells of the lines above the numbers: prose as one cell a line, then the headings, then their units.

    There are none unless the text is such a table.
    """
    sample = sample_rows(head, "blank")
    width = shape_of(sample).width
    if sum(_is_data(row, width) for row in sample) < max(_FEWEST_ROWS, len(sample) / 4):
        return []
    lines = head.split("\n")
    start = next((place for place, line in enumerate(lines) if _is_data(tokens(line), width)), 0)
    lines = lines[:start]
    headings = [place for place, line in enumerate(lines) if _is_heading(line, width, start - place)]
    if not headings:
        return []
    place = headings[-1]
    if place - 1 in headings and not COMMENT.match(lines[place - 1]) and _ends(lines[place - 1]) == _ends(lines[place]):
        place -= 1
    header = lines[place].lstrip("#").rjust(len(lines[place]))
    prose = [[line.strip()] for line in lines[:place]]
    return [*prose, tokens(header), *(_under_headings(line, header) for line in lines[place + 1 :])]


def _is_data(row: list[str], width: int) -> bool:
    return len(row) == width > 1 and is_number(row[0]) and 2 * sum(map(is_number, row)) > width


def _is_heading(line: str, width: int, lines_above_data: int) -> bool:
    cells = tokens(line.lstrip("#"))
    is_near = lines_above_data <= (1 if COMMENT.match(line) else 3)
    return is_near and len(cells) == width and all(classify(cell)[0] == WORD for cell in cells)


def _ends(line: str) -> list[int]:
    return [match.end() for match in re.finditer(r"\S+", line)]


def _under_headings(line: str, header: str) -> list[str]:
    """The cells of a line of units, each under the heading that ends nearest to it."""
    cells = tokens(line)
    ends = _ends(header)
    if not cells or len(cells) >= len(ends) or is_number(cells[0]):
        return cells
    row = [""] * len(ends)
    for match in re.finditer(r"\S+", line):
        distances = [abs(end - match.end()) for end in ends]
        column = distances.index(min(distances))
        row[column] = f"{row[column]} {match[0]}".strip()
    return row
