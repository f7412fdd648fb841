"""A series as statistical offices publish it: lines that describe it, then its years, its quarters and its months."""

import re

import numpy as np

from relentgui.files.reading.addresses import spans
from relentgui.files.reading.formats.numerals import NUMBER
from relentgui.files.reading.import_result import Question
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.model.data.time_words import MONTH_OF

_PERIOD = re.compile(r"(?:1[5-9]|20)\d\d(?:[ -]?(?P<quarter>q[1-4])|[ -](?P<month>[a-z]+))?")
_FEWEST_PERIODS = 4
_FEWEST_DESCRIBING_LINES = 3
_MOST_ROWS = 20_000


def ask_about_periods(region: SheetRegion) -> None:
    """Ask which rows are the series, if the first column has periods of several lengths, or a description above."""
    if len(region.fields) < 2 or region.height > _MOST_ROWS or not region.fields[1].numeric:
        return
    if region.reading.time_column.strip().casefold() == "none":
        return
    labels = region.sheet.texts(region.fields[0].cells)
    if not _unit_of(labels[-1]):
        return
    units = np.array([_unit_of(label) for label in labels])
    start = int((units != "").argmax())
    found = list(dict.fromkeys(units[start:].tolist()))
    if "" in found or any((units == unit).sum() < _FEWEST_PERIODS for unit in found):
        return
    if len(set(labels[start:])) < len(labels[start:]):
        return
    is_described = _is_described(region, start)
    if len(found) > 1:
        listed = f"{', '.join(found[:-1])} and {found[-1]}"
        text = f"The first column mixes {listed}, and a series has one kind of step. Which should be read?"
    elif is_described:
        text = f"The {found[0]} begin at row {region.rows[start] + 1}. Do the rows above only describe the series?"
    else:
        return
    # The first line of a description is the title, which is kept to name the series.
    description = np.arange(1, region.rows[start] if is_described else 1)
    remedies = {
        f"Read the {unit}": _leaving_out(region, np.union1d(description, region.rows[units != unit]).tolist())
        for unit in found
    }
    raise Question(text, "skip_rows", remedies | {"Keep every row, as cases": {"layout": "cases"}})


def _is_described(region: SheetRegion, start: int) -> bool:
    """Whether several lines with no number stand above the first period. Some may have passed for headings."""
    numbers = np.count_nonzero(region.sheet.kinds[region.fields[1].cells[:start]] == NUMBER)
    wordy_lines = len(region.header[1:]) + start - numbers
    return bool(start > numbers and wordy_lines >= _FEWEST_DESCRIBING_LINES)


def _unit_of(label: str) -> str:
    """Years, quarters or months, or nothing if the label is no period."""
    match = _PERIOD.fullmatch(label.strip().casefold())
    if match is None:
        return ""
    if match["month"]:
        return "months" if match["month"] in MONTH_OF else ""
    return "quarters" if match["quarter"] else "years"


def _leaving_out(region: SheetRegion, rows: list[int]) -> dict[str, str]:
    return {"skip_rows": ", ".join(filter(None, [region.reading.skip_rows.strip(), spans(rows)]))}
