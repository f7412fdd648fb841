"""Which mark separates the cells of a text, and whether it has cells at all."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from relentgui.files.reading.formats.numerals import may_be_number
from relentgui.files.reading.formats.printouts import Rows, is_printout, tokens
from relentgui.files.reading.options import SEPARATORS

DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[;,\t]*$', re.IGNORECASE | re.MULTILINE)
COMMENT = re.compile(r"#+(\s|$)")
MARKS = ("tab", "semicolon", "bar", "comma")

_LINES_SAMPLED = 300
_COMMA_HANDICAP = 0.7
"""Commas are also decimal marks and punctuation, so a rarer mark wins even if it fits a little less well."""


class Shape(NamedTuple):
    """The usual number of cells in a row, where that is above one, and the share of rows that have it."""

    width: int
    share: float


def delimiter_of(separator: str) -> str:
    """The character that `csv` cuts at. For no separator, it is one that no text holds."""
    return SEPARATORS[separator] or "\x1f"


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The cells of each row."""
    if separator == "blank":
        return map(tokens, lines)
    return csv.reader(lines, delimiter=delimiter_of(separator), skipinitialspace=True)


def sample_rows(head: str, separator: str) -> Rows:
    """The first rows that hold something, less comments."""
    lines = [line for line in io.StringIO(head) if not COMMENT.match(line)]
    rows = (row for row in split_lines(lines, separator) if "".join(row).strip())
    return list(itertools.islice(rows, _LINES_SAMPLED))


def shape_of(rows: Rows) -> Shape:
    """How wide most of these rows are."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(lengths, key=lambda width: (lengths[width], width), default=1)
    return Shape(width, lengths[width] / max(len(rows), 1))


def guess_separator(head: str, *, cells_expected: bool = False) -> str:
    """The separator that cuts most lines alike. Blanks must also set numbers apart, unless `cells_expected`."""
    if declared := DECLARED_SEPARATOR.match(head):
        return next((name for name, mark in SEPARATORS.items() if mark == declared[1]), "comma")
    samples = {name: sample_rows(head, name) for name in SEPARATORS}
    lines = samples["none"]
    if is_printout(head) or _is_numbered(samples["blank"]):
        return "blank"
    if _has_decimal_commas(lines):
        return "none"
    if "\t" not in head and _has_decimal_commas_between_blanks(samples["blank"]):
        return "blank"
    shares = {name: shape_of(samples[name]).share for name in MARKS}
    best = max(shares, key=lambda name: shares[name] * _COMMA_HANDICAP if name == "comma" else shares[name])
    lone_numbers = sum(map(_has_number, lines))
    ending_in_numbers = list(filter(_ends_in_a_number, samples["blank"]))
    blank_share = len(ending_in_numbers) / max(len(samples["blank"]), 1)
    if best == "comma":
        if lone_numbers >= max(len(lines) - 1, 1) and any(len(row) == 1 for row in samples["comma"]):
            return "none"
        if blank_share >= 0.5 and _commas_are_in_numbers(samples["comma"], ending_in_numbers):
            return "blank"
    if shares[best] >= max(0.25, blank_share / 2):
        return best
    if lone_numbers > len(ending_in_numbers) / 2 and lone_numbers >= len(lines) / 2:
        return "none"
    if blank_share >= 0.3 or (cells_expected and shape_of(samples["blank"]).share >= 0.8):
        return "blank"
    return "none"


def _has_number(row: list[str]) -> bool:
    return any(map(may_be_number, row))


def _ends_in_a_number(row: list[str]) -> bool:
    """A last column that is missing, flagged or a remark does not count, after two or more numbers."""
    if len(row) > 2 and not may_be_number(row[-1]) and all(map(may_be_number, row[:2])):
        return not any(mark in "".join(row) for mark in ",;|")
    return len(row) > 1 and may_be_number(row[-1]) and row[-2][-1:] not in ",;|"


def _commas_are_in_numbers(cut_at_commas: Rows, cut_at_blanks: Rows) -> bool:
    if all(map(_has_number, cut_at_commas[1:])):
        return False
    if sum(_has_number(row) for row in cut_at_commas if len(row) > 1) >= len(cut_at_blanks):
        return False
    return all(may_be_number(cell) for row in cut_at_blanks for cell in row if "," in cell)


def _is_numbered(rows: Rows) -> bool:
    """Whether the lines begin 1, 2, 3, so that `1 580` is a row name and a value, and not one number."""
    body = [row for row in rows if row[0].isdecimal() and len(row[0]) < 10 and all(map(may_be_number, row))]
    if len(body) <= max(2, len(rows) - 2):
        return False
    if any(len(row) != 2 or row[1].startswith(",") for row in body):
        return False
    return all(int(row[0]) == number for number, row in enumerate(body, int(body[0][0])))


def _has_decimal_commas(rows: Rows) -> bool:
    """Whether lines such as `19,04` or `-0,5` are one number each: no whole number is written so."""
    are_numerals = all(re.fullmatch(r"-?\d+(,\d+)?", row[0]) for row in rows)
    return are_numerals and any(re.search(r",0\d|^-0,", row[0]) for row in rows)


def _has_decimal_commas_between_blanks(rows: Rows) -> bool:
    """Whether each comma is inside a number, and two such are side by side, or all are fractions as in `0,9 0,1`.

    A comma that ends a word, as in a title, does not count.
    """
    with_commas = [cell for row in rows for cell in row if "," in cell and not _ends_a_word(cell, row)]
    if len(with_commas) < 2 or not all(re.fullmatch(r"-?(0|[1-9]\d*),\d+", cell) for cell in with_commas):
        return False
    if any(mark in cell for row in rows for cell in row for mark in ";|"):
        return False
    numbers = set(with_commas)
    are_side_by_side = any(numbers.issuperset(pair) for row in rows for pair in itertools.pairwise(row))
    return are_side_by_side or all(cell.startswith("0,") for cell in with_commas)


def _ends_a_word(cell: str, row: list[str]) -> bool:
    return cell.endswith(",") and not may_be_number(row[-1])


def looks_like_cells(head: str, *, numbers_count: bool) -> bool:
    """Whether a file that could be prose is a table or a list of states."""
    if is_printout(head):
        return True
    separator = guess_separator(head)
    rows = sample_rows(head, separator)
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    if not cells:
        return False
    least_share = 0.25 if numbers_count else 0.9
    if sum(map(may_be_number, cells)) >= least_share * len(cells):
        return True
    if sum(len(cell.split()) for cell in cells) > 2 * len(cells) or max(map(len, cells)) > 60:
        return False
    if separator == "none":
        return len(cells) >= 6 and len(set(cells)) <= 1 + len(cells) / 2 and " " not in cells[-1]
    return len(rows) >= 3 and shape_of(rows).share >= 0.9 and separator != "blank"
