"""The values of a series: numbers, with their flags set aside, and gaps where a value is missing."""

import re

import numpy as np

from relentgui.files.reading.addresses import address
from relentgui.files.reading.formats.numerals import NUMBER, WORD
from relentgui.files.reading.import_result import Question, counted, quoted
from relentgui.files.reading.layouts.missing_codes import without_missing_codes
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.number_parsing import readings

_FLAGGED = re.compile(r"([-+−]?[\d.,]*\d|:)( [bcdefnprsuzEPR]{1,3}| ?[*#†‡]+| ?[(\[][A-Za-z][)\]])")
"""A number, or the colon of a missing one, with a mark such as p for provisional or * for estimated."""

_SAMPLE = 200
_MOST_FAULTS_SHOWN = 1000


def holds_measurements(field: Field) -> bool:
    """Whether it holds numbers, which may have flags."""
    if field.numeric:
        return True
    cells = field.cells[:_SAMPLE]
    words = field.sheet.texts(cells[field.sheet.kinds[cells] == WORD])
    return bool(words) and all(map(_FLAGGED.fullmatch, words))


def read_measurements(region: SheetRegion, fields: list[Field]) -> Floats:
    """(rows, fields), with NaN for a gap. What is neither a number nor a mark for a missing one is asked about."""
    values = region.numbers(fields, measurements=True)
    cells = np.stack([field.cells for field in fields], axis=1)
    kinds = region.sheet.kinds[cells]
    is_slip = np.isnan(values) & np.isin(kinds, (NUMBER, WORD))
    flagged = []
    for row, column in np.argwhere(is_slip).tolist():
        if match := _FLAGGED.fullmatch(region.sheet.words[cells[row, column]]):
            values[row, column] = _number(region, match[1])
            is_slip[row, column] = match[1] != ":" and np.isnan(values[row, column])
            flagged.append(match[0])
    _ask_about_slips(region, fields, is_slip)
    if flagged:
        region.findings.note(f"Read without their flags: {counted(len(flagged), 'value')}, such as “{flagged[0]}”.")
    return values


def _number(region: SheetRegion, text: str) -> float:
    """In the convention of the other cells, or in the only one that it allows."""
    point, comma = readings(text)
    has_comma = region.findings.effective_options["decimal_mark"] == "comma"
    return comma if np.isnan(point) or (has_comma and not np.isnan(comma)) else point


def _ask_about_slips(region: SheetRegion, fields: list[Field], is_slip: Bools) -> None:
    if not is_slip.any() or region.reading.missing_counts != "ask":
        return
    places = np.argwhere(is_slip)[:_MOST_FAULTS_SHOWN].tolist()
    cells = [(int(region.rows[row]), fields[column].place) for row, column in places]
    region.findings.faults.update(cells)
    text = f"{quoted([region.sheet.text(*cells[0])])} ({address(*cells[0])}) is not a number."
    remedies = {"Read it as a gap": {"missing_counts": "cells"}}
    raise Question(f"{text} Correct it, or read it as a gap.", "missing_counts", remedies)


def with_codes_as_gaps(region: SheetRegion, names: tuple[str, ...], values: Floats) -> Floats:
    """The columns with a gap in place of each declared missing code, and of each sentinel such as −999."""
    columns = [
        without_missing_codes(region.findings, name, column) for name, column in zip(names, values.T, strict=True)
    ]
    return np.stack(columns, axis=1)
