"""Numeric series and numeric columns."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, WORD
from relentgui.files.reading.import_result import Question, Role, counted, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import distinct_names, filled_down
from relentgui.files.reading.layouts.records import is_identifier
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.maths.arrays import Bools, Floats
from relentgui.model.data.datasets import Series
from relentgui.model.data.date_parsing import is_clock_time
from relentgui.model.data.time_parsing import parse_times
from relentgui.model.data.time_units import Times

_PARTS = {
    vocabulary.QUARTER: "Q{}",
    vocabulary.MONTH: "{}",
    vocabulary.WEEK: "W{}",
    vocabulary.DAY: "{}",
    vocabulary.HOUR: "{}:00",
}
"""How a number under each heading is written in a date."""


def holds_times(field: Field) -> bool:
    """Judged on the first rows. Times that are ambiguous are times all the same."""
    cells = [cell for cell in field.sheet.texts(field.cells[:60]) if cell and not vocabulary.TOTAL.search(cell)]
    try:
        return bool(cells) and parse_times(cells, field.name) is not None
    except Refusal:
        return True


def time_column(frame: SheetRegion) -> Field | None:
    if len(frame.fields) == 1:
        return None
    named = [field for field in frame.fields if vocabulary.TIME.match(field.name)]
    if years := [field for field in named if finer_times(frame, field)]:
        return years[0]
    worded = [field for field in frame.fields if not field.numeric]
    return next((field for field in (*named, frame.fields[0], *worded[:3]) if holds_times(field)), None)


def read_series(frame: SheetRegion) -> Series:
    findings = frame.findings
    chosen = frame.named("time_column")
    clock = time_column(frame) if chosen is None else next(iter(chosen), None)
    finer = finer_times(frame, clock)
    frame.use([clock] if clock else [], Role.LABEL, "time_column")
    frame.use(finer, Role.LABEL)
    fields = frame.named("use_columns")
    if fields is None:
        fields = [field for field in frame.fields if field.kinds[NUMBER] and field.numeric]
        fields = [field for field in fields if field not in (clock, *finer)]
        serial = [f for f in fields if is_identifier(f) or (f is frame.fields[0] and len(f.cells) > 4)]
        fields = [f for f in fields if not (f in serial and f.counts_rows)] or fields
        if worded := [f.title for f in frame.fields if not f.numeric and f not in (clock, *finer) and not f.unique]:
            findings.note(f"Left out, as they are not numbers: the columns {quoted(worded)}.")
    frame.use(fields, Role.VALUE, "use_columns")
    if not fields:
        raise Refusal("It has no column of numbers.", "use_columns")
    values = frame.numbers(fields, measurements=True)
    kept = ~_total_row(frame)
    gaps = np.isnan(values) & kept[:, None]
    names = [field.name or ("Value" if len(fields) == 1 else field.title) for field in fields]
    guessed = not frame.reading.use_columns
    seasons = _seasons(fields) if guessed and clock and clock.numeric and not finer else 0
    last = frame.sheet.kinds[frame.sheet.codes[frame.rows[-1], [field.place for field in fields]]]
    unfilled = len(last) - len(np.trim_zeros(last, "b"))
    wrapped = guessed and not len(frame.header) and unfilled > 0 and gaps.sum() == unfilled < len(last)
    wrapped = wrapped and len(fields) == len(frame.fields) > 2
    if seasons or wrapped:
        gaps[-1, len(last) - unfilled :] = False
    _check_gaps(frame, fields, gaps)
    values = values[kept]
    times, unit = _times(frame, clock, finer, kept) if clock else (None, "step")
    if (seasons and unit == "year") or wrapped:
        findings.note("The rows are read one after another, as one series.")
        if times is not None:
            order = np.argsort(times)
            values, times = values[order], (seasons * times[order, None] + np.arange(seasons)).ravel()
            unit = "month" if seasons == 12 else "quarter"
        size = len(np.trim_zeros(~np.isnan(values.ravel()), "b"))
        values, times, names = values.reshape(-1, 1)[:size], None if times is None else times[:size], ["Value"]
    elif guessed and not clock and len(fields) > len(values) and (across := times_across(fields)):
        labels = next((f for f in frame.fields if not f.numeric), None)
        names = frame.sheet.texts(labels.cells[kept]) if labels else [""] * len(values)
        values, (times, unit), names = values.T.copy(), across, [name or "Value" for name in names]
    if len(frame.fields) == 1 and (steps := np.diff(frame.rows)).size and steps.min() == 1 < steps.max():
        values = _with_empty_lines(frame, values)
    if times is not None and len(times) > 1 and (np.diff(times) < 0).all():
        times, values = times[::-1].copy(), values[::-1].copy()
        findings.note("The rows run from the latest to the earliest, so their order is reversed.")
    return Series(name="", columns=tuple(distinct_names(names)), values=values, times=times, time_unit=unit)


def finer_times(frame: SheetRegion, clock: Field | None) -> list[Field]:
    """The columns that complete a time: quarters, or months and days, beside years, and clock times beside dates."""
    if clock is None or clock.unique or vocabulary.MONTH.match(clock.name) or vocabulary.QUARTER.match(clock.name):
        return []
    others = [field for field in frame.fields if field is not clock]
    hours = [f for f in others if all(map(is_clock_time, frame.sheet.texts(f.cells[:20])))][:1]
    quarters, months, weeks, days, numbered_hours = (
        [field for field in others if words.match(field.name)][:1] for words in _PARTS
    )
    hours = hours or numbered_hours
    if not clock.numeric:
        return hours
    return months + days + hours * len(days) if months else quarters or weeks


def times_across(fields: list[Field], year: str = "") -> Times | None:
    """The times of a series that runs along a row, under its dates."""
    try:
        return parse_times([year + field.name for field in fields])
    except Refusal:
        return None


def _seasons(fields: list[Field]) -> int:
    """12 or 4, if the columns are the months or the quarters of a year."""
    if len(fields) not in (4, 12) or any(field.name.isdigit() for field in fields):
        return 0
    parsed = times_across(fields, "2000 ")
    return len(fields) if parsed and (np.diff(parsed[0]) == 1).all() and parsed[0][0] == 2000 * len(fields) else 0


def _total_row(frame: SheetRegion) -> Bools:
    totals = np.zeros(len(frame.rows), dtype=bool)
    words = [frame.sheet.words[field.cells[-1]] for field in frame.fields]
    if len(totals) > 1 and any(map(vocabulary.TOTAL.search, words)) and frame.reading.totals != "keep":
        totals[-1] = True
        frame.findings.row_roles[frame.rows[-1]] = Role.TOTAL
        frame.findings.note(f"Set aside as a total: row {frame.rows[-1] + 1}.")
    return totals


def _check_gaps(frame: SheetRegion, fields: list[Field], gaps: Bools) -> None:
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


def _times(frame: SheetRegion, clock: Field, finer: list[Field], kept: Bools) -> Times:
    cells = filled_down(clock.cells) if finer else clock.cells
    kinds = frame.sheet.kinds[cells]
    odd = kept & ((kinds == EMPTY) | (clock.numeric & np.isin(kinds, (WORD, MARK))))
    if odd.any():
        cell = int(frame.rows[odd][0]), clock.place
        frame.findings.faults.add(cell)
        raise Refusal(f"{address(*cell)} holds no time. Fill it in, or read the rows without times.", "time_column")
    frame.findings.progress(0.95)
    texts = frame.sheet.texts(cells[kept])
    for field in finer:
        form = next((form for words, form in _PARTS.items() if field.numeric and words.match(field.name)), "{}")
        parts = map(form.format, frame.sheet.texts(field.cells[kept]))
        texts = [f"{text} {part}" for text, part in zip(texts, parts, strict=True)]
    try:
        parsed = parse_times(texts, clock.name)
    except Refusal as refusal:
        raise Question(str(refusal), "time_column", {"Read the rows as even steps": {"time_column": "none"}}) from None
    if parsed is None and len(finer) == 1 and clock.numeric and not np.isnan(within := finer[0].rough[kept]).any():
        # Years that are only numbered, such as 1, 2, 3.
        return Times(frame.sheet.values[cells[kept], 0] * (np.ptp(within) + 1) + within - within.min(), "step")
    if parsed is None and (finer or not clock.numeric):
        raise Refusal(f"“{clock.title}” does not hold times throughout. Choose another column, or none.", "time_column")
    return parsed or Times(clock.rough[kept], "step")


def _with_empty_lines(frame: SheetRegion, values: Floats) -> Floats:
    """In a file of one column, an empty line is how a spreadsheet saves a missing value."""
    span = np.arange(frame.rows[0], frame.rows[-1] + 1)
    empty = ~frame.sheet.codes[span].any(axis=1)
    if not empty.any() or frame.reading.missing_counts == "rows" or len(values) < len(frame.rows):
        return values
    text = f"{counted(int(empty.sum()), 'empty line')} read as missing values, starting at row {span[empty][0] + 1}."
    frame.findings.note(text, {"Close the gaps": {"missing_counts": "rows"}})
    return np.insert(values, np.searchsorted(frame.rows, span[empty]), np.nan, axis=0)
