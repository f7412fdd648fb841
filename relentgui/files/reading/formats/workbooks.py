"""Spreadsheets: xlsx, xls and ods."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.cell_formats import WORKBOOK_PART, CellFormats, cell_formats
from relentgui.files.reading.formats.numerals import NUMBER, WORD
from relentgui.files.reading.formats.sheet import Sheet, build_sheet, check_size
from relentgui.maths.arrays import Progress

MOST_UNPACKED_BYTES = 2**30

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, NotImplementedError, OSError, ValueError, KeyError, ParseError, ExpatError)
_EMPTY, _FEW_CELLS, _WORDS, _DATA = range(4)


def is_workbook(content: bytes) -> bool:
    """Whether it is packed as a workbook is."""
    return content.startswith((_ZIP, _COMPOUND))


def read_workbook(content: bytes, chosen: str, progress: Progress) -> Sheet:
    """A sheet of a workbook: the chosen one, else the first visible one of numbers, else the first with a table."""
    from python_calamine import CalamineError, PasswordError

    try:
        return _Workbook(content, progress).best_sheet(chosen.strip())
    except PasswordError:
        raise Refusal("It is protected by a password. Save a copy without one.") from None
    except (CalamineError, *_DAMAGE):
        cause = "It is not a workbook that can be read. It may be damaged, an archive or a Word document."
        raise Refusal(cause) from None


class _Workbook:
    def __init__(self, content: bytes, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self.progress = progress
        self.archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
        if self.archive and sum(member.file_size for member in self.archive.infolist()) > MOST_UNPACKED_BYTES:
            raise Refusal("It unpacks to more than 1 GB, the most that can be read. Save the sheet as CSV.")
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in self.book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.names = tuple(sheet.name for sheet in sheets)

    def best_sheet(self, chosen: str) -> Sheet:
        if chosen:
            return self._sheet(self._name_of(chosen))
        if not self.names:
            raise Refusal("It has no sheet of cells.")
        best = self._sheet(self.names[0])
        for name in self.names[1:]:
            if _merit(best) == _DATA:
                break
            best = max(best, self._sheet(name), key=_merit)
        return best

    def _name_of(self, chosen: str) -> str:
        known = {str(number): name for number, name in enumerate(self.names, 1)}
        known |= {name.strip().casefold(): name for name in self.names}
        if chosen.casefold() not in known:
            raise Refusal(f"There is no sheet “{chosen}”. The sheets are {', '.join(self.names)}.", "sheet")
        return known[chosen.casefold()]

    def _sheet(self, name: str) -> Sheet:
        return replace(self._cells(name), effective_options={"sheet": name}, others=self.names)

    def _cells(self, name: str) -> Sheet:
        self.progress(0.0)
        tells_merges = not self.archive or "content.xml" not in self.archive.namelist()  # Those of ods are not read.
        cells = self.book.get_sheet_by_name(name, load_merged_cells=tells_merges)
        if cells.end is None:
            return build_sheet([], self.progress, float)
        height = cells.end[0] + 1
        check_size(height, cells.end[1] + 1)
        formats = CellFormats()
        if self.archive and WORKBOOK_PART in self.archive.namelist():
            formats = cell_formats(self.archive, name, self.progress)
        sheet = build_sheet(_rows(cells, formats), self.progress, lambda rows: rows / height)
        if sheet.codes.shape != (height, cells.end[1] + 1):
            return sheet
        if tells_merges:
            _fill_merged_labels(sheet, cells.merged_cell_ranges)
        return replace(sheet, hidden_rows=tuple(formats.hidden_rows), hidden_columns=tuple(formats.hidden_columns))


def _merit(sheet: Sheet) -> int:
    filled = np.count_nonzero(sheet.codes)
    if filled > 300 or np.count_nonzero(sheet.kinds[sheet.codes] == NUMBER) > max(1, 0.2 * filled):
        return _DATA
    if filled > 3:
        return _WORDS
    return _FEW_CELLS if filled else _EMPTY


def _rows(cells: Any, formats: CellFormats) -> Iterator[list[object]]:
    """The rows from A1 on, with truth values, errors and percentages as the spreadsheet shows them."""
    from python_calamine import CellError

    margin: list[object] = [""] * cells.start[1]
    for place, stored in enumerate(cells.iter_rows(preserve_errors=True)):
        row = margin + stored
        for column, cell in enumerate(row):
            # True equals 1 as a key, and must not be taken for a count.
            if type(cell) is bool:
                row[column] = str(cell).upper()
            elif type(cell) is CellError:
                row[column] = cell.value
        for column in formats.percentages.get(place, ()):
            if column < len(row) and isinstance(share := row[column], int | float):
                row[column] = _percentage(share)
        yield row


def _percentage(share: float) -> str:
    """With a fourth decimal where it has three, so that its point is never taken for a thousands mark."""
    digits = f"{100 * share:.13g}"
    return f"{digits}0%" if digits[-4:-3] == "." else f"{digits}%"


def _fill_merged_labels(sheet: Sheet, merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """Give a label that is merged down a column to each of its rows.

    Merges beside one that runs across are part of a header. A number is a label only to the left of other labels,
    since a count must not be counted twice.
    """
    height, width = sheet.codes.shape
    is_header = np.zeros(height, dtype=bool)
    for (top, left), (bottom, right) in merged:
        if right > left:
            is_header[top : bottom + 1] = True
    for (top, left), (bottom, _) in merged:
        if top >= height or left >= width or is_header[top]:
            continue
        if left == 0 or (sheet.kinds[sheet.codes[top, left:]] == WORD).any():
            sheet.codes[top : bottom + 1, left] = sheet.codes[top, left]
