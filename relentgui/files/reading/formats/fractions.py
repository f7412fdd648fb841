"""Cells such as `1/8`. They may also be dates, marks or labels, so they are numbers only among probabilities."""

from dataclasses import replace

import numpy as np

from relentgui.files.reading.formats.numerals import EMPTY, NUMBER, WORD, fraction_value
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.maths.arrays import Bools, Floats

_MOST_CELLS_UNASKED = 10_000


def with_fractions(sheet: Sheet, *, is_asked_for: bool) -> Sheet | None:
    """The sheet with its fractions as numbers, or None if it has none, or they do not look like probabilities."""
    if sheet.dictionary or (sheet.codes.size > _MOST_CELLS_UNASKED and not is_asked_for):
        return None
    fractions = np.array([fraction_value(word) for word in sheet.words])
    is_fraction = ~np.isnan(fractions) & (sheet.kinds == WORD)
    if not is_fraction.any() or not (is_asked_for or _are_probabilities(sheet, fractions, is_fraction)):
        return None
    used_rows = np.flatnonzero(sheet.codes.any(axis=1))
    return replace(
        sheet,
        codes=sheet.codes[used_rows].T if len(used_rows) == 1 else sheet.codes,
        kinds=np.where(is_fraction, NUMBER, sheet.kinds).astype(sheet.kinds.dtype),
        values=np.where(is_fraction[:, None], fractions[:, None], sheet.values),
    )


def _are_probabilities(sheet: Sheet, fractions: Floats, is_fraction: Bools) -> bool:
    """None is above 1. They add up to 1, or their rows hold only probabilities, each after a label of its own."""
    if (fractions > 1).any():
        return False
    if abs(np.nansum(fractions[sheet.codes]) - 1) < 1e-9:
        return True
    rows = sheet.codes[is_fraction[sheet.codes].any(axis=1)]
    rows = rows[:, rows.any(axis=0)]
    is_small = (sheet.kinds == NUMBER) & (np.fmin(*sheet.values.T) <= 1)
    may_be_probability = is_fraction | is_small | (sheet.kinds == EMPTY)
    labels = rows[~may_be_probability[rows[:, 0]], 0]
    return bool(may_be_probability[rows[:, 1:]].all()) and len(set(labels.tolist())) == len(labels)
