"""What makes a sheet a table of counts, and not a file of cases. Where the two look the same, the user is asked."""

import numpy as np

from relentgui.files.reading.import_result import Question, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import cell_count, combinations, name_each_row_once, nearly_fill_grid
from relentgui.files.reading.layouts.column_parts import (
    can_be_counts,
    count_column,
    headed_counts,
    is_identifier,
    variables_of,
)
from relentgui.files.reading.layouts.crosstab_sides import sides
from relentgui.files.reading.layouts.long_table import label_columns
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, lettered
from relentgui.files.reading.layouts.sums import find_sums
from relentgui.files.reading.layouts.time_columns import holds_years
from relentgui.model.data.datasets import MOST_AXES, MOST_TABLE_CELLS, Table

_MOST_UNLABELLED_ROWS = 6
_MOST_CODES = 11
_LONGEST_PRINTED = 5000

_BEYOND_CHANCE = 7
"""Cases that would repeat a combination this many times on average fail to do so once in a thousand files."""


def has_a_row_for_each_person(region: SheetRegion) -> bool:
    """The first column is headed as ids, patients or pupils, or has time stamps. Two rows may be a yes and a no."""
    first = next((field for field in region.fields if field.name), region.fields[0])
    headings = vocabulary.IDENTIFIER if first.numeric else vocabulary.PERSON
    names_cases = headings.match(first.name) or vocabulary.TIME_STAMP.match(region.sheet.words[first.cells[0]])
    return bool(names_cases) and first.distinct > 2 and not headed_counts(region)


def has_subtotals(region: SheetRegion) -> bool:
    """Rows add up groups of others, as in a pivot table."""
    labels, numbers = sides(region)
    if not labels or not numbers or region.height > _LONGEST_PRINTED:
        return False
    names = [" ".join(row) for row in zip(*(region.sheet.texts(field.cells) for field in labels), strict=True)]
    sums = find_sums(np.stack([field.rough for field in numbers], axis=1), names)
    totals = int(np.count_nonzero(sums.found & sums.labelled))
    # A file of cases may end on one total.
    return sums.convincing or totals > 1 or (totals == 1 and name_each_row_once(labels))


def has_count_heading(region: SheetRegion) -> bool:
    """A column is headed count or frequency, and the others label its cells. A cross-table may head several so."""
    counts = headed_counts(region)
    if not counts or len(region.fields) == 1 or (len(counts) > 1 and len(region.header) > 1):
        return False
    count = counts[0]
    labels = region.named("use_columns") or label_columns(region, count)
    if len(labels) > MOST_AXES or cell_count(labels) > MOST_TABLE_CELLS:
        return False
    may_be_rating = vocabulary.HOW_OFTEN.match(count.name) and count.categorical and count.rough.max() < _MOST_CODES
    if _has_others(region, labels + counts):
        return _form_a_grid(labels) and not may_be_rating
    if name_each_row_once(labels):
        return True
    is_pivot = len(labels) == 1 and has_subtotals(region)
    return not (may_be_rating or is_pivot)


def lists_each_cell_once(region: SheetRegion) -> bool:
    """Each combination of labels occurs once, beside the only number. Asks if that number is called weight."""
    count = count_column(region)
    if count is None:
        return False
    labels = label_columns(region, count)
    if _has_others(region, [*labels, count]) or not _form_a_grid(labels):
        return False
    # Numbers are labels only where they nearly fill the grid.
    is_full = len(labels) > 1 and count.whole and nearly_fill_grid(labels)
    has_codes = any(field.numeric for field in labels)
    if has_codes and not is_full and labels != _without_row_numbers(sides(region)[0]):
        return False
    if vocabulary.WEIGHT.match(count.name):
        raise _counts_or_cases([count])
    return can_be_counts(count) and not np.isin(count.rough, (0, 1)).all()


def is_cross_table(region: SheetRegion) -> bool:
    """Labels, if any, name each row once, beside numbers that can be counts. Asks where cases would look the same."""
    labels, numbers = sides(region)
    if not numbers or not all(map(can_be_counts, numbers)) or (labels and not _form_a_grid(labels)):
        return False
    if _is_printed(region, numbers):
        return True
    groups = [field for field in region.fields if labels and field.place < labels[0].place]
    if region.reading.use_columns or _has_others(region, groups + labels + numbers):
        return False
    if not _without_row_numbers(labels):
        return _is_bare_matrix(region, numbers)
    return region.fields[0].name.casefold() != "name" and _are_counts_by_label(region, labels, numbers)


def _is_printed(region: SheetRegion, numbers: list[Field]) -> bool:
    """Whether it has what no file of cases has: headings that span columns, numbers as headings, or a square body."""
    spans = len(region.header) > 1 and any(field.headings[-1] and not field.headings[-2] for field in numbers)
    are_numbered = all(vocabulary.NUMBERED.fullmatch(field.name) for field in numbers)
    return spans or are_numbered or bool(region.stub) or len(numbers) == region.height


def _is_bare_matrix(region: SheetRegion, numbers: list[Field]) -> bool:
    """A few rows with no labels are a table. So are any number that have no headings and go to an analysis of one."""
    if _look_like_answers(numbers):
        return False
    if not region.is_short:
        return region.wanted is Table and not region.has_header
    if region.height <= _MOST_UNLABELLED_ROWS or len(numbers) == 1 or not region.has_header:
        return True
    if all(field.whole for field in numbers):
        raise _counts_or_cases(numbers)
    return False


def _are_counts_by_label(region: SheetRegion, labels: list[Field], numbers: list[Field]) -> bool:
    """A long list of names beside whole numbers may be counts by place or marks by pupil, and only the user knows."""
    are_alike = len({field.whole for field in numbers}) == 1
    if len(labels) > 1 and (not are_alike or _has_margin(labels, numbers)):
        raise _counts_or_cases(numbers)
    if region.is_short:
        return True
    if not are_alike or _look_like_answers(numbers):
        return False
    if region.wanted is not Table and numbers[0].whole and labels[0].name and len(labels) == 1:
        raise _counts_or_cases(numbers)
    return region.wanted is Table or numbers[0].whole


def _has_margin(labels: list[Field], numbers: list[Field]) -> bool:
    """Whether one label alone fixes a column of numbers, as an origin does its population."""
    return any(combinations([label.cells, field.cells]) == label.distinct for label in labels for field in numbers)


def _without_row_numbers(labels: list[Field]) -> list[Field]:
    return [field for field in labels if not (field.numeric and is_identifier(field)) or holds_years(field)]


def _has_others(region: SheetRegion, used: list[Field]) -> bool:
    """Whether a table of these columns would lose a variable."""
    return not set(used).issuperset(variables_of(region))


def _look_like_answers(numbers: list[Field]) -> bool:
    """Whether every column repeats a few codes. Small counts do too, but they have zeros, which scales seldom have."""
    are_codes = all(field.categorical and field.distinct <= _MOST_CODES for field in numbers)
    are_small_counts = all(0 in field.rough and field.distinct > 2 for field in numbers)
    return are_codes and not are_small_counts and len(numbers[0].cells) > 4


def _form_a_grid(labels: list[Field]) -> bool:
    """Whether each combination occurs once by design. Cases with a name, or with many answers, differ by chance."""
    if not name_each_row_once(labels):
        return False
    height = len(labels[0].cells)
    if any(field.distinct > 0.75 * height for field in labels):
        return all(field.distinct >= height - 1 for field in labels)
    return cell_count(labels) <= max(2 * height, height**2 / (2 * _BEYOND_CHANCE))


def _counts_or_cases(numbers: list[Field]) -> Question:
    remedies = {"They are all counts": {"layout": "crosstab"}} if len(numbers) > 1 else {}
    for field in numbers[:3]:
        remedies[f"“{field.title}” holds the counts"] = {"layout": "long", "count_column": lettered([field])}
    names = quoted([field.title for field in numbers])
    text = f"Is each row one case, or is this a table with counts under {names}?"
    return Question(text, "layout", remedies | {"Each row is one case": {"layout": "cases"}})
