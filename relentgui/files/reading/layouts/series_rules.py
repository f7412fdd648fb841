"""What makes a sheet a series or a sequence."""

import math

import numpy as np

from relentgui.files.reading.formats.numerals import WORD
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import combinations
from relentgui.files.reading.layouts.crosstab_sides import labels_rows
from relentgui.files.reading.layouts.records import variables_of
from relentgui.files.reading.layouts.series import finer_times, time_column, times_across
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.layouts.states import individual_column
from relentgui.model.data.datasets import Series, Table
from relentgui.model.data.texts import Symbolic

_SHORT = 12
"""Up to this many rows of whole numbers are more likely to be counts than a series."""


def lists_grams(region: SheetRegion) -> bool:
    """A column headed gram stands beside numbers."""
    has_grams = any(vocabulary.GRAM.match(field.name) for field in region.fields)
    has_numbers = any(field.numeric for field in region.fields)
    return has_grams and has_numbers and not issubclass(region.findings.kind, Table | Series)


def is_bare_sequence(region: SheetRegion) -> bool:
    """One column of states, with at most their times and individuals."""
    kind = region.findings.kind
    if issubclass(kind, Table | Series | Symbolic):
        return issubclass(kind, Symbolic)
    return not region.reading.count_column and _is_sequence(region, variables_of(region))


def is_lone_series(region: SheetRegion) -> bool:
    """Numbers, with at most their times."""
    kind = region.findings.kind
    if issubclass(kind, Table | Series):
        return issubclass(kind, Series)
    return not region.reading.count_column and _is_series(region, variables_of(region))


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
        return False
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
