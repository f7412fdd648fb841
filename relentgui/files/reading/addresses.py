"""Rows, columns and cells as a spreadsheet names them. Inside the program they are numbered from 0."""

import re
from collections.abc import Callable, Iterable, Mapping

from relentgui.errors import Refusal

_CELL = r"\$?([A-Z]{1,3})\$?([1-9]\d{0,8})"


def letters(column: int) -> str:
    """The letters of a column: A, B, …, AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def address(row: int, column: int) -> str:
    """The name of a cell, such as B3."""
    return f"{letters(column)}{row + 1}"


def _column(name: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name))) - 1


def spans(places: Iterable[int], name: Callable[[int], str] = lambda row: str(row + 1)) -> str:
    """Rows as `1-3, 7`, or with `letters` columns as `A-C, G`."""
    runs: list[list[int]] = []
    for place in sorted(set(places)):
        if runs and runs[-1][1] == place - 1:
            runs[-1][1] = place
        else:
            runs.append([place, place])
    return ", ".join(name(first) if first == last else f"{name(first)}-{name(last)}" for first, last in runs)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def parse_rows(text: str, height: int) -> list[int]:
    """The rows that a text such as `5, 8-10` names."""
    rows: set[int] = set()
    for item in _items(text):
        if not (match := re.fullmatch(r"([1-9]\d{0,8})(?:\s*[-–:]\s*([1-9]\d{0,8}))?", item)):
            raise Refusal(f"“{item}” is not a row. Give rows as 5, 8-10.", "skip_rows")
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        rows.update(range(first - 1, min(last, height)))
    return sorted(rows)


def parse_columns(text: str, width: int, headings: Mapping[int, str], field: str) -> list[int]:
    """Columns by heading, or else by letter. `$B` is always the letter."""
    columns: list[int] = []
    for item in [text] if text in headings.values() else _items(text):
        found = [column for column, heading in headings.items() if heading == item]
        found = found or [column for column, heading in headings.items() if heading.casefold() == item.casefold()]
        if not found and (match := re.fullmatch(r"\$?([A-Z]{1,3})(?:\s*[-–:]\s*\$?([A-Z]{1,3}))?", item.upper())):
            first, last = sorted((_column(match[1]), _column(match[2] or match[1])))
            found = list(range(first, last + 1)) if last < width else []
        if not found:
            known = ", ".join(list(headings.values())[:12]) or f"A to {letters(width - 1)}"
            raise Refusal(f"There is no column “{item}”. The columns are {known}.", field)
        columns += found
    return list(dict.fromkeys(columns))


def parse_range(text: str) -> tuple[slice, slice]:
    """`B3:F20`, or `B3` for everything from that cell on."""
    if not text.strip():
        return slice(None), slice(None)
    if not (match := re.fullmatch(rf"{_CELL}(?:\s*[:-]\s*{_CELL})?", text.strip().upper())):
        raise Refusal(f"“{text}” is not a range. Give one such as A3:F20.", "cell_range")
    if not match[3]:
        return slice(int(match[2]) - 1, None), slice(_column(match[1]), None)
    top, bottom = sorted((int(match[2]), int(match[4])))
    left, right = sorted((_column(match[1]), _column(match[3])))
    return slice(top - 1, bottom), slice(left, right + 1)


def parse_cells(text: str) -> dict[tuple[int, int], str]:
    """The value that a text such as `B3=12; C4=0` gives each cell."""
    cells = {}
    for item in filter(str.strip, re.split(r"[;,](?=\s*[A-Za-z]{1,3}\d+\s*=|\s*$)", text)):
        place, equals, value = item.partition("=")
        if not (equals and (match := re.fullmatch(_CELL, place.strip().upper()))):
            raise Refusal(f"“{item.strip()}” does not fill in a cell. Write B3=12; C4=0.", "fill_cells")
        cells[int(match[2]) - 1, _column(match[1])] = value.strip()
    return cells
