"""The one way in for data: files become a dataset."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Progress, silent
from relentgui.maths.grams import tally
from relentgui.model.datasets import Axis, Dataset, Series, Source, Table, one_way
from relentgui.model.numbers import parse_number, parse_numbers
from relentgui.model.options import Choice, OptionSet, Scope
from relentgui.model.texts import Grams, Symbolic, Text

MOST_BYTES = 256 * 2**20


class Reading(OptionSet, prefix="reading"):
    """The choices made in reading a file. Each is also an option of the command line."""

    alphabet = Choice(
        "Alphabet",
        {"letters": "Letters and one blank", "characters": "Every character", "words": "Words"},
        help="What counts as one symbol of a text.",
    )


def read_file(
    path: Path, kind: type[Dataset] = Dataset, choices: Mapping[str, str] | None = None, progress: Progress = silent
) -> Dataset:
    """Read a file as `kind`, or as what it looks like when any dataset will do."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{path.name} is larger than {MOST_BYTES >> 20} MB, the most that can be opened.")
        content = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot open {path}: {error.strerror}.") from None
    return read_source(Source(((path.name, content),), choices or {}), kind, progress)


def read_source(source: Source, kind: type[Dataset] = Dataset, progress: Progress = silent) -> Dataset:
    import chardet

    file, content = source.files[0]
    encoding = chardet.detect(content, max_bytes=len(content) or 1)["encoding"]
    if content and encoding is None:
        raise Refusal(f"{file} is not a table or a text. It may be a picture or another binary file.")
    text = content.decode(encoding or "utf-8").removeprefix("\ufeff")
    if not text.strip():
        raise Refusal(f"{file} is empty.")
    name, delimited = Path(file).stem, Path(file).suffix.lower() in (".csv", ".tsv")
    if text.startswith(">"):
        records = [list("".join(record.splitlines()[1:]).upper()) for record in text.split(">")[1:]]
        dataset: Dataset = _text(name, records, "", "states")
    elif issubclass(kind, Series):
        rows = _rows(text)
        values = np.array([[parse_number(cell) for cell in row] for row in rows[1:]])
        timed = int(rows[0][0].lower() == "year")
        times, unit = (values[:, 0], "year") if timed else (None, "step")
        dataset = Series(
            name=name, columns=tuple(rows[0][timed:]), values=values[:, timed:], times=times, time_unit=unit
        )
    elif text.startswith("gram,count"):
        dataset = _grams(name, _rows(text)[1:])
    elif delimited and (issubclass(kind, Symbolic) or len(_rows(text)[0]) == 1):
        dataset = _text(name, [[row[-1] for row in _rows(text)[1:]]], " ", "states")
    elif delimited or issubclass(kind, Table):
        dataset = _table(name, _rows(text))
    else:
        dataset = _prose(name, text, Reading(source.choices, Scope()).alphabet, progress)
    return replace(dataset, source=source)


def read_typed(text: str, name: str = "Typed counts") -> Table:
    """Counts as they are typed or pasted: a list of numbers, or the lines of a table."""
    if not text.strip():
        raise Refusal("Type some counts, such as 12, 5, 3.")
    lines = text.strip().splitlines()
    if len(lines) == 1 or all(map(_is_number, lines)):
        return one_way(name, parse_numbers(";".join(lines)))
    return _table(name, _rows(text))


def _rows(text: str) -> list[list[str]]:
    separator = next((mark for mark in "\t;," if mark in text), " ")
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows if any(row)]


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?", cell))


def _table(name: str, rows: list[list[str]]) -> Table:
    if len({len(row) for row in rows}) > 1:
        raise Refusal(f"The lines of {name} do not all have the same number of cells.")
    if all(_is_number(cell) for row in rows for cell in row):
        rows = [["", *map(str, range(1, len(rows[0]) + 1))], *([str(i + 1), *row] for i, row in enumerate(rows))]
    elif _is_number(rows[0][-1]) and rows[0][0]:
        rows = [[*(f"Variable {i + 1}" for i in range(len(rows[0]) - 1)), "count"], *rows]
    header, body = rows[0], rows[1:]
    long = header[-1].lower() in ("count", "n", "freq") or not all(_is_number(row[1]) for row in body)
    if not long and len(header) > 2:
        body = [[row[0], label, cell] for row in body for label, cell in zip(header[1:], row[1:], strict=True)]
        header = [header[0] or "Row", "Column", "count"]
    axes = tuple(Axis(title, tuple(dict.fromkeys(row[i] for row in body))) for i, title in enumerate(header[:-1]))
    counts = np.zeros([len(axis.labels) for axis in axes])
    for *labels, cell in body:
        if not _is_number(cell):
            raise Refusal(f"The count of {', '.join(labels)} is “{cell}”, which is not a number.")
        counts[tuple(axis.labels.index(label) for axis, label in zip(axes, labels, strict=True))] += parse_number(cell)
    return Table(name=name, axes=axes, values=counts)


def _prose(name: str, text: str, alphabet: str, progress: Progress) -> Text:
    import regex

    symbols: dict[str, int] = {}
    codes = []
    for chunk in re.finditer(r".{1,32768}\S*\s*", text, re.DOTALL):
        progress(chunk.start() / len(text))
        piece = unicodedata.normalize("NFC", chunk[0])
        words = regex.findall(r"[\p{L}\p{M}]+", piece.lower())
        found = piece if alphabet == "characters" else words if alphabet == "words" else " ".join([*words, ""])
        codes.append(np.array([symbols.setdefault(symbol, len(symbols)) for symbol in found], dtype=np.int32))
    if not symbols:
        raise Refusal(f"{name} has no letters.")
    joined = np.concatenate(codes)[: -1 if alphabet == "letters" else None]
    return Text(
        name=name, symbols=tuple(symbols), codes=joined, separator=" " * (alphabet == "words"), alphabet=alphabet
    )


def _grams(name: str, rows: list[list[str]]) -> Grams:
    symbols: dict[str, int] = {}
    codes = [[symbols.setdefault(symbol, len(symbols)) for symbol in gram.replace("_", " ")] for gram, _ in rows]
    table = tally(np.array(codes, dtype=np.int32), np.array([int(count) for _, count in rows]))
    return Grams(name=name, symbols=tuple(symbols), table=table)


def _text(name: str, records: list[list[str]], separator: str, alphabet: str) -> Text:
    symbols: dict[str, int] = {}
    codes = np.array([symbols.setdefault(symbol, len(symbols)) for record in records for symbol in record])
    starts = np.cumsum([0, *map(len, records[:-1])])
    return Text(name=name, symbols=tuple(symbols), codes=codes, starts=starts, separator=separator, alphabet=alphabet)
