"""Spreadsheets, and the data files of SPSS and Stata."""

import io
import itertools
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import NUMBER, WORD
from relentgui.files.reading.formats.sheet import Sheet, build_sheet, check_size
from relentgui.maths.arrays import Progress

MOST_UNPACKED_BYTES = 2**30

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CASES_AT_ONCE = 100_000


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND))


def is_survey(name: str, content: bytes) -> bool:
    old_stata = PurePath(name).suffix.lower() == ".dta" and content[1:3] in (b"\1\1", b"\2\1")
    return old_stata or content.startswith((b"$FL2", b"$FL3", b"<stata_dta>"))


def read_workbook(content: bytes, chosen: str, progress: Progress) -> Sheet:
    """Without a choice, the first visible sheet that is mostly numbers, or else the first with a table on it."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        if content.startswith(_ZIP):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
            if unpacked > MOST_UNPACKED_BYTES:
                raise Refusal("It unpacks to more than 1 GB, the most that can be read. Save the sheet as CSV.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)]
        best: tuple[int, Sheet] | None = None
        for name in [_named(chosen.strip(), names)] if chosen.strip() else names:
            sheet = replace(_worksheet(book, name, progress), effective_options={"sheet": name}, others=tuple(names))
            kinds = sheet.kinds[sheet.codes]
            filled, numbers = np.count_nonzero(kinds), np.count_nonzero(kinds == NUMBER)
            merit = 3 if numbers > max(1, 0.2 * filled) or filled > 300 else 2 if filled > 3 else int(filled > 0)
            if best is None or merit > best[0]:
                best = merit, sheet
            if merit == 3:
                break
    except PasswordError:
        raise Refusal("It is protected by a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        best = None
    if best is None:
        raise Refusal("It is not a workbook that can be read. It may be damaged, an archive or a Word document.")
    return best[1]


def _named(chosen: str, names: list[str]) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)} | {n.strip().casefold(): n for n in names}
    if chosen.casefold() not in known:
        raise Refusal(f"There is no sheet “{chosen}”. The sheets are {', '.join(names)}.", "sheet")
    return known[chosen.casefold()]


def _worksheet(book: Any, name: str, progress: Progress) -> Sheet:
    progress(0.0)
    cells = book.get_sheet_by_name(name, load_merged_cells=False)
    if cells.end is None:
        return build_sheet([], progress, float)
    check_size(cells.end[0] + 1, cells.end[1] + 1)
    margin = [""] * cells.start[1]
    # True equals 1 as a key, and must not be taken for a count.
    rows = (margin + [str(c).upper() if c is True or c is False else c for c in row] for row in cells.iter_rows())
    return build_sheet(rows, progress, lambda height: height / (cells.end[0] + 1))


def read_survey(content: bytes, progress: Progress) -> Sheet:
    """One row a case, with value labels in place of codes. Values declared missing are blank."""
    import pyreadstat

    reader = pyreadstat.read_sav if content.startswith(b"$FL") else pyreadstat.read_dta

    def read(**settings: object) -> Any:
        return reader(io.BytesIO(content), output_format="dict", **settings)

    def rows() -> Iterator[Iterable[Any]]:
        yield about.column_names
        for offset in itertools.count(0, _CASES_AT_ONCE):
            columns = read(row_offset=offset, row_limit=_CASES_AT_ONCE)[0]
            labels = about.variable_value_labels
            cells = [map(labels.get(name, {}).get, values, values) for name, values in columns.items()]
            yield from zip(*cells, strict=True)
            if offset + _CASES_AT_ONCE >= (about.number_rows or np.inf) or not any(map(len, columns.values())):
                return

    try:
        about = read(metadataonly=True)[1]
        check_size(about.number_rows or 0, len(about.column_names))
        sheet = build_sheet(map(tuple, rows()), progress, lambda height: height / (1 + (about.number_rows or height)))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        raise Refusal(f"It is not an SPSS or Stata file that can be read: {error}.") from None
    sheet.kinds[sheet.codes[0]] = np.where(sheet.codes[0], WORD, 0)
    return sheet
