"""Guesses how a sheet is laid out, within the kind of dataset that is asked for."""

import math

import numpy as np

from relentgui.files.reading.formats.numerals import WORD
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import combinations, filled_down
from relentgui.files.reading.layouts.crosstab import labels_rows
from relentgui.files.reading.layouts.records import measures, variables_of
from relentgui.files.reading.layouts.series import finer_times, time_column, times_across
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.states import individual_column
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Symbolic

_SHORT = 12
"""Up to this many rows of whole numbers are more likely to be counts than a series."""


def guess_layout(frame: SheetRegion, kind: type[Dataset]) -> str:
    fields = variables_of(frame)
    has_numbers = any(field.numeric for field in frame.fields)
    if issubclass(kind, Series):
        return "series"
    if not issubclass(kind, Table) and has_numbers and any(vocabulary.GRAM.match(f.name) for f in frame.fields):
        return "grams"
    if issubclass(kind, Symbolic):
        return "states"
    if frame.reading.count_column:
        return "long"
    if frame.reading.label_columns is not None:
        return "crosstab"
    if not issubclass(kind, Table):
        if _is_sequence(frame, fields):
            return "states"
        if has_numbers and _is_series(frame, fields):
            return "series"
    return _table_layout(frame, fields)


def _is_remark(field: Field, fields: list[Field]) -> bool:
    """A column that says the same of every row, such as a unit or a status, tells nothing about the layout."""
    return not field.numeric and field.distinct == 1 and len(field.cells) > 2 and len(fields) > 1


def _is_sequence(frame: SheetRegion, fields: list[Field]) -> bool:
    if frame.reading.individual_column:
        return True
    if frame.reading.use_columns:
        return False
    owner, clock = individual_column(frame), time_column(frame)
    if clock and not (clock.unique or owner):
        return False
    rest = [field for field in fields if field not in (owner, clock) and not _is_remark(field, fields)]
    rest = [field for field in rest if not (owner and vocabulary.TIME.match(field.name))]
    if len(rest) != 1 or vocabulary.COUNT.match(rest[0].name):
        return False
    if rest[0].numeric:
        return len(frame.rows) >= 20 and rest[0].whole and rest[0].distinct <= min(6, len(frame.rows) / 5)
    return len(frame.fields) == 1 or (rest[0].categorical and not any(f.numeric and not f.unique for f in rest))


def _is_series(frame: SheetRegion, fields: list[Field]) -> bool:
    clock = time_column(frame)
    times = [clock, *finer_times(frame, clock)]
    numeric = [field for field in fields if field.numeric and field not in times]
    labels = [field for field in frame.fields if not (field.numeric or field in times or _is_remark(field, fields))]
    if frame.reading.time_column:
        return True
    if len(numeric) > _SHORT > len(frame.rows) and not all(f.whole for f in numeric) and times_across(numeric):
        return True
    if not numeric:
        return False
    height, whole = len(frame.rows), all(field.whole for field in numeric)
    negative = any((field.rough < 0).any() for field in numeric)
    timed = clock and (clock.unique or len(times) > 1)
    if timed and len(labels) <= (not whole and height > _SHORT) and (height > 4 or negative or not whole):
        return True
    if _is_covariance(frame, numeric):
        return True
    if any(vocabulary.COUNT.match(field.name) for field in numeric) or (frame.fields[0].kinds[WORD] and not labels):
        return False
    measured = [field for field in numeric if not field.categorical]
    if labels:
        repeats = combinations([filled_down(field.cells) for field in labels]) <= height / 3
        return height > _SHORT and len(measured) > max(1, len(labels) - 1) and (repeats or negative) and not whole
    shares = abs(float(np.clip(np.nan_to_num(numeric[-1].rough), 0, 2).sum()) - 1) < 0.011 and not negative
    if not measured or shares or _lists_cells(fields):
        return False
    if height <= _SHORT:
        return negative or (not whole and len(frame.fields) == len(numeric) and not labels_rows(frame))
    if whole and not negative and len(frame.fields) > 1:
        return height > 30 and height != len(numeric) and not (labels_rows(frame) and height == len(numeric) - 1)
    return True


def _is_covariance(frame: SheetRegion, numeric: list[Field]) -> bool:
    if len(numeric) != len(frame.rows) or not 1 < len(numeric) <= 500:
        return False
    matrix = np.stack([np.fmin(*frame.sheet.values[field.cells].T) for field in numeric])
    if not (np.abs(matrix) < 1e100).all() or not np.allclose(matrix, matrix.T) or (matrix.diagonal() <= 0).any():
        return False
    fractions = not all(field.whole for field in numeric) and abs(matrix.sum() - 1) > 0.02
    stochastic = np.allclose(matrix.sum(axis=0), 1, atol=0.011)
    return bool((matrix < 0).any() or (fractions and not stochastic and (matrix.diagonal() == 1).all()))


def _lists_cells(fields: list[Field]) -> bool:
    """Whether the columns before the last run through nearly every combination of their values, each once."""
    keys, height = fields[:-1], len(fields[0].cells)
    if len(keys) < 2 or not fields[-1].numeric or not all(1 < field.distinct < height for field in keys):
        return False
    crowded = math.prod(field.distinct for field in keys) <= 1.25 * height
    return crowded and combinations([field.cells for field in keys]) == height


def _table_layout(frame: SheetRegion, fields: list[Field]) -> str:
    height = len(frame.rows)
    if height > _SHORT and len(fields) > 2 and fields[0].counts_rows and all(f.categorical for f in fields[1:]):
        fields = fields if fields[1].name.isdigit() else fields[1:]
    numeric, labels = [f for f in fields if f.numeric], [f for f in fields if not f.numeric]
    if len(labels) > 2:
        # A form's export stamps each answer with its time, which labels no cell.
        labels = [field for field in labels if not (field.unique and vocabulary.TIME.match(field.name))] or labels
    if not numeric:
        return "cases"
    if len(fields) > 1 and any(vocabulary.COUNT.match(field.name) for field in numeric):
        several = sum(bool(vocabulary.COUNT.match(field.name)) for field in numeric) > 1 and len(frame.header) > 1
        return "crosstab" if several else "long"
    named = any(vocabulary.MAYBE_COUNT.match(field.name) for field in numeric)
    coded = all(field.categorical for field in numeric)
    if _lists_cells(fields) and (len(numeric) > 1 or len(labels) > 1) and not (coded and fields[-1].distinct <= 2):
        return "long"
    if not labels:
        if len(fields) == 1:
            return "cases" if coded and height > _SHORT and not named and len(frame.header) else "crosstab"
        if vocabulary.MAYBE_COUNT.match(fields[-1].name) and all(field.categorical for field in fields[:-1]):
            return "long"
        binary = all(field.distinct <= 2 for field in fields) and height > 4
        small = len(frame.header) > 0 and all(field.distinct <= 3 for field in fields)
        square = height == len(fields) or fields[0].name.isdigit()
        is_cases = (binary or (coded and height > (6 if small else _SHORT))) and not square
        if is_cases or frame.reading.use_columns:
            return "cases"
        return "long" if len(fields) == 2 and len(frame.fields) == 2 and labels_rows(frame) else "crosstab"
    rows_named = [field for field in labels if field.place < numeric[0].place] or labels
    keys = combinations([*(filled_down(field.cells) for field in rows_named[:-1]), rows_named[-1].cells])
    if len(numeric) == 1:
        if not named and len(frame.header) and keys < height and np.isin(numeric[0].rough, (0, 1)).all():
            return "cases"
        return "long" if named or not len(frame.header) or keys >= height / 1.5 or height <= 6 else "cases"
    if keys < 0.75 * height:
        return "long" if named else "cases"
    if len(labels) > 1 and len(measures(frame)) == 1 and not any(field.unique for field in labels):
        return "long"
    if height > _SHORT and all(field.distinct <= 2 for field in numeric) and height != len(numeric):
        return "cases"
    return "crosstab"
