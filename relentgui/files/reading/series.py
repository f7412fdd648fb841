"""Numeric series and numeric columns."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading import vocabulary
from relentgui.files.reading.addresses import address
from relentgui.files.reading.categories import distinct_names
from relentgui.files.reading.findings import Question, Role, counted, quoted
from relentgui.files.reading.frame import Field, Frame
from relentgui.files.reading.numerals import EMPTY, MARK, NUMBER, WORD
from relentgui.files.reading.records import is_identifier
from relentgui.files.times import parse_times
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.datasets import Series


def holds_times(field: Field) -> bool:
    """Judged on the first rows. Times that are ambiguous are times all the same."""
    cells = [cell for cell in field.sheet.texts(field.cells[:60]) if cell and not vocabulary.TOTAL.search(cell)]
    try:
        return bool(cells) and parse_times(cells, field.name) is not None
    except Refusal:
        return True


def time_column(frame: Frame) -> Field | None:
    if len(frame.fields) == 1:
        return None
    named = [field for field in frame.fields if vocabulary.TIME.match(field.name)]
    if years := [field for field in named if _months(frame, field)]:
        return years[0]
    worded = [field for field in frame.fields if not field.numeric]
    return next((field for field in (*named, frame.fields[0], *worded[:3]) if holds_times(field)), None)


def read_series(frame: Frame) -> Series:
    findings = frame.findings
    chosen = frame.named("time_column")
    clock = time_column(frame) if chosen is None else next(iter(chosen), None)
    months = _months(frame, clock)
    frame.use([clock] if clock else [], Role.LABEL, "time_column")
    frame.use([months] if months else [], Role.LABEL)
    fields = frame.named("use_columns")
    if fields is None:
        fields = [field for field in frame.fields if field.kinds[NUMBER] and field.numeric]
        fields = [field for field in fields if field not in (clock, months)]
        fields = [f for f in fields if not (is_identifier(f) and f.counts_rows)] or fields
        if worded := [f.title for f in frame.fields if not f.numeric and f is not clock and not f.unique]:
            findings.note(f"Left out, as they are not numbers: the columns {quoted(worded)}.")
    frame.use(fields, Role.VALUE, "use_columns")
    if not fields:
        raise Refusal("It has no column of numbers.", "use_columns")
    values = frame.numbers(fields, measurements=True)
    kept = ~_total_row(frame)
    _check_gaps(frame, fields, np.isnan(values) & kept[:, None])
    values = values[kept]
    times, unit = _times(frame, clock, months, kept) if clock else (None, "step")
    if len(frame.fields) == 1 and (steps := np.diff(frame.rows)).size and steps.min() == 1 < steps.max():
        values = _with_empty_lines(frame, values)
    if times is not None and len(times) > 1 and (np.diff(times) < 0).all():
        times, values = times[::-1].copy(), values[::-1].copy()
        findings.note("The rows run from the latest to the earliest, so their order is reversed.")
    names = [field.name or ("Value" if len(fields) == 1 else field.title) for field in fields]
    return Series(name="", columns=tuple(distinct_names(names)), values=values, times=times, time_unit=unit)


def _months(frame: Frame, clock: Field | None) -> Field | None:
    """A column of months or quarters beside one of years."""
    if clock is None or not clock.numeric or clock.unique:
        return None
    return next((f for f in frame.fields if f is not clock and f.numeric and vocabulary.MONTH.match(f.name)), None)


def _total_row(frame: Frame) -> Bools:
    totals = np.zeros(len(frame.rows), dtype=bool)
    words = [frame.sheet.words[field.cells[-1]] for field in frame.fields]
    if len(totals) > 1 and any(map(vocabulary.TOTAL.search, words)) and frame.reading.totals != "keep":
        totals[-1] = True
        frame.findings.row_roles[frame.rows[-1]] = Role.TOTAL
        frame.findings.note(f"Set aside as a total: row {frame.rows[-1] + 1}.")
    return totals


def _check_gaps(frame: Frame, fields: list[Field], gaps: Bools) -> None:
    """A blank or NA is a gap. Anything else that is no number may be a slip, so it is asked about."""
    kinds = np.stack([frame.sheet.kinds[field.cells] for field in fields], axis=1)
    faults = np.argwhere(gaps & (kinds != EMPTY) & (kinds != MARK))
    if len(faults) and frame.reading.missing_counts == "ask":
        cells = [(int(frame.rows[row]), fields[column].place) for row, column in faults[:1000].tolist()]
        frame.findings.faults.update(cells)
        text = f"{quoted([frame.sheet.text(*cells[0])])} ({address(*cells[0])}) is not a number."
        remedies = {"Read it as a gap": {"missing_counts": "cells"}}
        raise Question(f"{text} Correct it, or read it as a gap.", "missing_counts", remedies)
    if gaps.any():
        row, column = np.argwhere(gaps)[0].tolist()
        first = address(frame.rows[row], fields[column].place)
        frame.findings.note(f"{counted(int(gaps.sum()), 'gap')} in the numbers, starting at {first}.")


def _times(frame: Frame, clock: Field, months: Field | None, kept: Bools) -> tuple[Floats, str]:
    if months and not (np.isnan(clock.rough[kept]).any() or np.isnan(months.rough[kept]).any()):
        per_year = 4 if months.name.lower().startswith("q") else 12
        return (clock.rough + (months.rough - 1) / per_year)[kept], "year"
    kinds = frame.sheet.kinds[clock.cells]
    odd = kept & ((kinds == EMPTY) | (clock.numeric & np.isin(kinds, (WORD, MARK))))
    if odd.any():
        cell = int(frame.rows[odd][0]), clock.place
        frame.findings.faults.add(cell)
        raise Refusal(f"{address(*cell)} holds no time. Fill it in, or read the rows without times.", "time_column")
    frame.findings.progress(0.95)
    try:
        parsed = parse_times(frame.sheet.texts(clock.cells[kept]), clock.name)
    except Refusal as refusal:
        raise Question(str(refusal), "time_column", {"Read the rows as even steps": {"time_column": "none"}}) from None
    if parsed is None and not clock.numeric:
        raise Refusal(f"“{clock.title}” does not hold times throughout. Choose another column, or none.", "time_column")
    return parsed or (clock.rough[kept], "step")


def _with_empty_lines(frame: Frame, values: Floats) -> Floats:
    """In a file of one column, an empty line is how a spreadsheet saves a missing value."""
    span = np.arange(frame.rows[0], frame.rows[-1] + 1)
    empty = ~frame.sheet.codes[span].any(axis=1)
    if not empty.any() or frame.reading.missing_counts == "rows" or len(values) < len(frame.rows):
        return values
    text = f"{counted(int(empty.sum()), 'empty line')} read as missing values, starting at row {span[empty][0] + 1}."
    frame.findings.note(text, {"Close the gaps": {"missing_counts": "rows"}})
    return np.insert(values, np.searchsorted(frame.rows, span[empty]), np.nan, axis=0)
