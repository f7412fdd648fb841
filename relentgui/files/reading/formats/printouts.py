"""Tables as R, pandas, Stata and LaTeX print them, or as people align them with blanks."""

import itertools
import re
from typing import TypeAlias

from relentgui.files.reading.formats.numerals import may_be_number

Rows: TypeAlias = list[list[str]]

MOST_PRINTED = 2**20
"""A longer file was written for a program to read."""

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|([^ \t\r\n]+)')
_INDEX = re.compile(r" *\[\d+\] ")
_SLICE = re.compile(r", , +(.+ = .+)")
_RULE = re.compile(r"[-+=\s]*|\\(hline|\w+rule|begin|end)\b.*|(Name: .*, )?dtype: \w+")
_DIGITS = re.compile(r"\s*(\d{20,}\s*?\n)*\d+\s*")


def tokens(line: str) -> list[str]:
    """The cells between blanks."""
    if line.isascii() and '"' not in line:
        return line.split()
    return [bare or inner.replace('""', '"') for inner, bare in _TOKEN.findall(line)]


def lead(row: list[str]) -> int:
    """How many cells come before the numbers that end a row."""
    return len(row) - sum(1 for _ in itertools.takewhile(may_be_number, reversed(row)))


def is_printout(text: str) -> bool:
    """Whether cutting it at each blank would get its cells wrong."""
    return bool(printed_rows(text))


def printed_rows(text: str) -> Rows | None:
    """The cells of a printout that cutting at each blank would get wrong. None for any other text."""
    if _DIGITS.fullmatch(text) and len(digits := "".join(text.split())) >= 20:
        return [[digit] for digit in digits]
    lines = [line.rstrip() for line in text.splitlines() if not _RULE.fullmatch(line.strip())]
    if not lines or "\t" in text:
        return None
    return _vector(lines) or _slices(lines) or _latex(lines) or _barred(lines) or _nested(lines) or _spaced(lines)


def _vector(lines: list[str]) -> Rows | None:
    """R wraps a vector, and begins each line with the place of its first value: `[13]`."""
    body = lines[4:] if lines[0] == "Time Series:" else lines
    body = [line for line in body if not line.startswith("Levels:")]
    if not all(map(_INDEX.match, body)):
        return None
    values = [cell for line in body for cell in tokens(line)[1:]]
    start = re.fullmatch(r"Start = (\d+) End = \d+ Frequency = 1", " ".join(lines[1:4]))
    if start:
        return [["Time", "Value"], *([str(int(start[1]) + step), value] for step, value in enumerate(values))]
    if all(" " in value for value in values[1:]):
        return None
    return [["Value"], *([value] for value in values)]


def _slices(lines: list[str]) -> Rows | None:
    """R prints a table of three or more variables as two-way tables, each under `, , Sex = Male`."""
    starts = [place for place, line in enumerate(lines) if _SLICE.fullmatch(line)]
    if starts[:1] != [0]:
        return None
    tables = [_slice(lines[start:end]) for start, end in itertools.pairwise([*starts, len(lines)])]
    if not all(tables):
        return None
    return [tables[0][0], *(row for table in tables for row in table[1:])]


def _slice(lines: list[str]) -> Rows:
    """One of those tables as headings and a row for each count. There are no rows if it is not such a table."""
    fixed = [pair.partition(" = ") for pair in lines[0].removeprefix(", , ").split(", ")]
    body = [tokens(line) for line in lines[3:]]
    width = min((len(row) - max(lead(row), 1) for row in body), default=0)
    header = tokens(lines[2]) if width else []
    if not width or len(header) not in (width, width + 1):
        return []
    names = [" ".join(header[:-width]), lines[1].strip(), *(name.strip() for name, _, _ in fixed)]
    levels = [level for _, _, level in fixed]
    rows = [[*(name or f"Variable {number}" for number, name in enumerate(names, 1)), "Count"]]
    for row in body:
        for column, count in zip(header[-width:], row[-width:], strict=True):
            rows.append([" ".join(row[:-width]), column, *levels, count])
    return rows


def _latex(lines: list[str]) -> Rows | None:
    if len(lines) < 2 or not all("&" in line for line in lines) or not all(r"\\" in line for line in lines[:-1]):
        return None
    return [[cell.strip(" $") for cell in line.partition("\\\\")[0].split("&")] for line in lines]


def _barred(lines: list[str]) -> Rows | None:
    """Stata sets the labels and the totals apart with bars, and the counts with blanks alone."""
    if 3 * sum(bool(re.search(r"\| +[\d,.]+ {2,}\d", line)) for line in lines) < len(lines):
        return None
    parts = [line.partition("|") for line in lines]
    rows = [[label.strip(), *re.split(r"[ |]{2,}", rest.strip())] for label, _, rest in parts]
    width = max(map(len, rows))
    top = next(place for place, row in enumerate(rows) if len(row) == width)
    return [*([" ".join(title).strip()] for title in rows[:top]), *rows[top:]]


def _nested(lines: list[str]) -> Rows | None:
    """R's ftable and pandas write an outer label once, and indent the rows under it."""
    rows = [tokens(line) for line in lines]
    top = next((place for place, row in enumerate(rows) if place and lead(row) < len(row)), 0)
    if top not in (1, 2):
        return None
    depth = len(rows[top - 1])
    width = len(rows[top]) - depth
    labels_across = rows[0][1:] if top == 2 else ["Count"]
    if depth < 2 or width < 1 or len(labels_across) != width:
        return None
    body = rows[top:]
    fits = all(width < len(row) <= depth + width and lead(row) <= len(row) - width for row in body)
    short = [line for line, row in zip(lines[top:], body, strict=True) if len(row) < depth + width]
    if not (fits and short and all(line.startswith("  ") for line in short)):
        return None
    header = [[*rows[top - 1], *labels_across]]
    if top == 2:
        header.insert(0, [""] * depth + rows[0][:1])
    return header + [[""] * (depth + width - len(row)) + row for row in body]


def _spaced(lines: list[str]) -> Rows | None:
    """Where two blanks or more part the columns, one blank is part of a label."""
    header, *body = [re.split(" {2,}", line.strip()) for line in lines]
    width = len(body[0]) if body else 0
    if width < 2 or len(header) not in (max(2, width - 1), width) or any(re.search('[,;|"]', row[0]) for row in body):
        return None
    if not all(len(row) == width and all(may_be_number(cell) and " " not in cell for cell in row[1:]) for row in body):
        return None
    if all(map(may_be_number, " ".join(row[0] for row in body).split())):
        return None
    spaced = any(" " in cell for cell in (*header, *(row[0] for row in body)))
    return [[""] * (width - len(header)) + header, *body] if spaced else None
