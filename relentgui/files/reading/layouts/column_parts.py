"""The parts that the columns of a sheet can play: identifiers, labels, counts, and figures worked out from counts."""

import math
import re

import numpy as np

from relentgui.files.reading.formats.numerals import EMPTY
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.sheet_region import SHORT, Field, SheetRegion


def is_identifier(field: Field) -> bool:
    """Whether it names or numbers the rows. Counts too may be headed Case or obs, but do not lead the sheet."""
    if field.headings and not field.name and field.place == 0:
        return field.unique
    if not vocabulary.INDIVIDUAL.match(field.name) or not field.unique:
        return False
    if not field.numeric or field.counts_rows or vocabulary.IDENTIFIER.match(field.name):
        return True
    return field.place == 0 and len(field.cells) > SHORT


def variables_of(region: SheetRegion) -> list[Field]:
    """The columns that can be variables of a table, less identifiers, derived figures, and constant or rare remarks."""
    fields = [field for field in region.fields if field.distinct and not is_identifier(field)]
    fields = [field for field in fields if field.numeric or field.distinct > 1]
    full = {field.place for field in fields if field.numeric or field.kinds[EMPTY] <= len(field.cells) / 2}
    last = min((field.place for field in fields if field.numeric), default=max(full, default=math.inf))
    return without_derived([field for field in fields if field.place in full or field.place < last] or region.fields)


def number_columns(region: SheetRegion) -> list[Field]:
    """The columns of numbers, but for those that are worked out from the others."""
    return [field for field in variables_of(region) if field.numeric]


def without_derived(fields: list[Field]) -> list[Field]:
    """These columns less percentages, expected counts and margins of error, unless there are no other numbers."""
    numbers = [field for field in fields if field.numeric]
    derived = [field for field in numbers if _is_derived(field) or _is_model(field, numbers)]
    if derived == numbers:
        return fields
    return [field for field in fields if field not in derived]


def headed_counts(region: SheetRegion) -> list[Field]:
    """The column that the user chose for the counts, or else those whose heading says count or frequency."""
    chosen = region.named("count_column")
    if chosen is not None:
        return chosen[:1]
    headed = [field for field in region.fields if field.numeric and vocabulary.COUNT.match(field.name)]
    if not headed and any(field.name.casefold() == "n" for field in region.fields):
        # Among other numbers, n may be a total, no, north or nitrogen.
        *codes, last = number_columns(region) or region.fields
        if last.name.casefold() == "n" and last.numeric and last.whole and _only_codes(codes):
            return [last]
    # Of two, one may hold relative frequencies, or be the label in a table of how often each count occurs.
    return sorted(headed, key=lambda field: (not field.whole, field.counts_rows or field.categorical))


def _only_codes(fields: list[Field]) -> bool:
    return all(field.categorical and field.whole for field in fields)


def count_column(region: SheetRegion) -> Field | None:
    """The counts of a sheet that is known to have some: the chosen column, one headed so, or the last of numbers."""
    candidates = headed_counts(region) or number_columns(region)[-1:]
    return next(iter(candidates), None)


def can_be_counts(field: Field) -> bool:
    """Whether it holds numbers that are not headed as a measurement. One negative is then asked about as a slip."""
    is_measured = vocabulary.MEASUREMENT.match(field.name) or vocabulary.WEIGHT.match(field.name)
    return field.numeric and not is_measured and int(np.count_nonzero(field.rough < 0)) <= 1


def _is_model(field: Field, numbers: list[Field]) -> bool:
    """Whether it is the one column of fractions beside one of counts, and adds up to their total or to 1."""
    if len(numbers) != 2 or field is not numbers[1] or field.whole or not numbers[0].whole or not field.name:
        return False
    with np.errstate(over="ignore"):
        return bool(np.isclose(field.rough.sum(), [1, numbers[0].rough.sum()], rtol=0.002).any())


def _is_derived(field: Field) -> bool:
    headings = [heading for heading in field.headings if heading]
    # A class such as 10-20% is a label.
    if headings and vocabulary.SHARE.search(headings[-1]) and not re.search(r"\d ?(%|per)", headings[-1]):
        return True
    in_percent = any(text.endswith("%") for text in field.sheet.texts(field.cells[:5]))
    # SE is also Sweden, and the south-east.
    is_error = "se" in map(str.casefold, headings) and not field.whole
    return in_percent or is_error or any(map(vocabulary.DERIVED.match, headings))
