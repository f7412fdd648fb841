"""Text whose cells are separated by commas, semicolons, tabs, bars or blanks."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import is_number
from relentgui.files.reading.formats.printouts import MOST_PRINTED, is_printout, lead, printed_rows, tokens
from relentgui.files.reading.formats.sheet import Sheet, build_sheet
from relentgui.files.reading.formats.sources import opening, undecodable
from relentgui.files.reading.options import AUTO, SEPARATORS
from relentgui.maths.arrays import Progress

_DECLARED = re.compile(r'"?sep=(.)"?[;,\t]*$', re.IGNORECASE | re.MULTILINE)
_LINES_SAMPLED = 300


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == "blank":
        return map(tokens, lines)
    return csv.reader(lines, delimiter=SEPARATORS[separator] or "\x1f", skipinitialspace=True, strict=strict)


def _sample(head: str, separator: str) -> list[list[str]]:
    rows = (row for row in _split(io.StringIO(head), separator) if "".join(row).strip())
    return list(itertools.islice(rows, _LINES_SAMPLED))


def _shape(rows: list[list[str]]) -> tuple[int, float]:
    """The usual number of cells, where that is above one, and the share of rows that have it."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(lengths, key=lambda width: (lengths[width], width), default=1)
    return width, lengths[width] / max(len(rows), 1)


def guess_separator(head: str, cells_expected: bool = False) -> str:
    """The one that cuts most lines alike. Blanks must also set numbers apart, unless `cells_expected`."""
    if declared := _DECLARED.match(head):
        return next((name for name, mark in SEPARATORS.items() if mark == declared[1]), "comma")
    samples = {name: _sample(head, name) for name in SEPARATORS}
    if is_printout(head) or _is_numbered(samples["blank"]):
        return "blank"
    if _has_decimal_commas(samples["none"]):
        return "none"
    numbered = sum(any(map(is_number, row)) for row in samples["none"])
    shares = {name: _shape(samples[name])[1] for name in ("tab", "semicolon", "bar", "comma")}
    # Commas are also decimal marks and punctuation, so a rarer mark wins even if it fits a little less well.
    best = max(shares, key=lambda name: shares[name] * (0.7 if name == "comma" else 1))
    plain = [row for row in samples["comma"] if len(row) == 1]
    if best == "comma" and plain and numbered >= len(samples["none"]) - 1 and numbered:
        return "none"
    ending = [row for row in samples["blank"] if len(row) > 1 and is_number(row[-1]) and row[-2][-1:] not in ",;|"]
    blank_share = len(ending) / max(len(samples["blank"]), 1)
    if best == "comma" and blank_share >= 0.5 and any(not any(map(is_number, row)) for row in samples["comma"][1:]):
        fits = sum(any(map(is_number, row)) for row in samples["comma"] if len(row) > 1)
        if fits < len(ending) and all("," not in cell or is_number(cell) for row in ending for cell in row):
            return "blank"
    if shares[best] >= 0.25 and shares[best] >= 0.5 * blank_share:
        return best
    if numbered > len(ending) / 2 and numbered >= len(samples["none"]) / 2:
        return "none"
    return "blank" if blank_share >= 0.3 or (cells_expected and _shape(samples["blank"])[1] >= 0.8) else "none"


def _is_numbered(rows: list[list[str]]) -> bool:
    """Whether the lines begin 1, 2, 3, so that `1 580` is a row name and a value, and not one number."""
    body = [row for row in rows if row[0].isdecimal() and len(row[0]) < 10 and all(map(is_number, row))]
    return len(body) > max(2, len(rows) - 2) and all(
        len(row) == 2 and row[1][0] != "," and int(row[0]) == int(body[0][0]) + place for place, row in enumerate(body)
    )


def _has_decimal_commas(rows: list[list[str]]) -> bool:
    """Whether lines such as `19,04` or `-0,5` are one number each: no whole number is written so."""
    found = [re.fullmatch(r"-?\d+(,\d+)?", row[0]) for row in rows]
    return all(found) and any(re.search(r",0\d|^-0,", row[0]) for row in rows)


def looks_like_cells(head: str, numbers_count: bool) -> bool:
    """Whether a file that could be prose is a table or a list of states."""
    if is_printout(head):
        return True
    separator = guess_separator(head)
    rows = _sample(head, separator)
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    if not cells:
        return False
    if sum(map(is_number, cells)) >= len(cells) * (0.25 if numbers_count else 0.9):
        return True
    short = sum(len(cell.split()) for cell in cells) <= 2 * len(cells) and max(map(len, cells)) <= 60
    if separator == "none":
        return short and len(cells) >= 6 and len(set(cells)) <= 1 + len(cells) / 2 and " " not in cells[-1]
    return short and len(rows) >= 3 and _shape(rows)[1] >= 0.9 and separator != "blank"


def read_delimited(content: bytes, encoding: str, separator: str, cells_expected: bool, progress: Progress) -> Sheet:
    head = opening(content, encoding)
    separator = guess_separator(head, cells_expected) if separator == AUTO else separator
    settled = {"encoding": encoding, "separator": separator}
    if separator == "blank" and len(content) <= MOST_PRINTED:
        try:
            printed = printed_rows(content.decode(encoding).removeprefix("\ufeff"))
        except UnicodeError:
            raise undecodable(encoding) from None
        if printed:
            return replace(
                build_sheet(printed, progress, lambda height: height / len(printed)), effective_options=settled
            )

    def read(strict: bool) -> Sheet:
        stream = io.BytesIO(content)
        lines = io.TextIOWrapper(stream, encoding)
        first = lines.readline().removeprefix("\ufeff")
        rows = _split(itertools.chain(["" if _DECLARED.match(first) else first], lines), separator, strict)
        rows = _aligned(rows if strict else map(_closed, rows), _sample(head, separator), separator)
        return build_sheet(rows, progress, lambda height: stream.tell() / len(content))

    try:
        try:
            sheet = read(strict=True)
        except csv.Error:
            sheet = read(strict=False)
    except UnicodeError:
        raise undecodable(encoding) from None
    except csv.Error:
        raise Refusal("A quotation mark is never closed, or a cell is longer than 131,072 characters.") from None
    return replace(sheet, effective_options=settled)


def _closed(row: list[str]) -> list[str]:
    """Stray quotation marks are harmless, unless one swallows the lines that follow it."""
    if swallowed := next((cell for cell in row if "\n" in cell), ""):
        raise Refusal(f"The quotation mark before “{swallowed.splitlines()[0][:40]}” is never closed.")
    return row


def _aligned(rows: Iterator[list[str]], sample: list[list[str]], separator: str) -> Iterator[list[str]]:
    """Join labels that blanks cut apart, and give a header the corner that R's write.table leaves out."""
    numbered = [row for row in sample if len(row) > 1 and is_number(row[-1])]
    if separator == "blank" and len({lead(row) for row in numbered if lead(row)}) > 1:
        rows, sample = map(_joined, rows), list(map(_joined, sample))
    width = _shape(sample)[0]
    start = next((place for place, row in enumerate(sample) if len(row) == width), 0)
    if not start or len(header := sample[start - 1]) != width - 1 or not all(header):
        return rows
    body = [row for row in sample[start:] if len(row) == width]
    names = [row[0] for row in body]
    if not (all(names) and body[0][-1] and len(set(names)) == len(names) and any(map(is_number, body[0]))):
        return rows
    if any(map(is_number, header)) and not is_number(header[0]) and is_number(body[0][1]):
        return rows
    top = list(itertools.takewhile(lambda row: row != header, rows))
    return itertools.chain(top, [["", *header]], rows)


def _joined(row: list[str]) -> list[str]:
    words = lead(row)
    return [" ".join(row[:words]), *row[words:]] if 1 < words < len(row) else row
