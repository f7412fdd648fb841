"""How an xlsx sheet shows its cells, which calamine does not tell: what is hidden, and what is a percentage.

The sheet is streamed, because openpyxl gives hidden rows only after it has loaded every cell of the workbook.
"""

import posixpath
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from relentgui.files.reading.addresses import parse_range
from relentgui.files.reading.formats.sheet import MOST_COLUMNS
from relentgui.maths.arrays import Progress

WORKBOOK_PART = "xl/workbook.xml"

_BUILT_IN_PERCENT_FORMATS = ("9", "10")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_BLOCK = 1 << 18


@dataclass
class CellFormats:
    """Rows and columns are counted from 0."""

    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    percentages: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """For each row, the columns whose number is shown as a percentage."""


def cell_formats(archive: zipfile.ZipFile, sheet_name: str, progress: Progress) -> CellFormats:
    """The formats of one sheet of an xlsx file."""
    scanner = _Scanner(_percent_styles(archive))
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = scanner.start
    part = _sheet_part(archive, sheet_name)
    if scanner.percent_styles or _mentions_hiding(archive, part):
        with archive.open(part) as stream:
            while block := stream.read(_BLOCK):
                progress(0.0)
                parser.Parse(block)
    return scanner.formats


def _mentions_hiding(archive: zipfile.ZipFile, part: str) -> bool:
    with archive.open(part) as stream:
        text = b""
        while block := stream.read(_BLOCK):
            text = text[-16:] + block
            if re.search(rb"hidden=.[1t]", text):
                return True
    return False


def _sheet_part(archive: zipfile.ZipFile, sheet_name: str) -> str:
    sheets = ElementTree.fromstring(archive.read(WORKBOOK_PART)).iterfind("{*}sheets/{*}sheet")
    attributes = {sheet.get("name"): sheet.attrib for sheet in sheets}[sheet_name]
    (link,) = (value for name, value in attributes.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _percent_styles(archive: zipfile.ZipFile) -> set[str]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats: set[str | None] = set(_BUILT_IN_PERCENT_FORMATS)
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        if "%" in _LITERAL.sub("", custom.get("formatCode", "")):
            formats.add(custom.get("numFmtId"))
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return {str(place) for place, style in enumerate(cell_styles) if style.get("numFmtId") in formats}


class _Scanner:
    """Follows the elements of a sheet. A row or a cell without an address comes next after the last one."""

    def __init__(self, percent_styles: set[str]) -> None:
        self.percent_styles = percent_styles
        self.formats = CellFormats()
        self.row = -1
        self.last_address = ""
        self.cells_since_address = -1

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name.endswith(" c"):
            self._cell(attributes)
        elif name.endswith(" row"):
            self.row = int(attributes["r"]) - 1 if "r" in attributes else self.row + 1
            self.last_address = ""
            self.cells_since_address = -1
            if _is_hidden(attributes):
                self.formats.hidden_rows.append(self.row)
        elif name.endswith(" col") and _is_hidden(attributes):
            last = min(int(attributes["max"]), MOST_COLUMNS)
            self.formats.hidden_columns += range(max(int(attributes["min"]), 1) - 1, last)

    def _cell(self, attributes: dict[str, str]) -> None:
        self.cells_since_address += 1
        if "r" in attributes:
            self.last_address = attributes["r"]
            self.cells_since_address = 0
        if attributes.get("s", "0") in self.percent_styles:
            column = parse_range(self.last_address)[1].start or 0
            self.formats.percentages[self.row].append(column + self.cells_since_address)


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")
