"""What makes a sheet a table of counts, and not a file of cases. `rules` gives the order in which these are tried."""

import math
import re

import numpy as np

from relentgui.files.reading.formats.numerals import EMPTY
from relentgui.files.reading.import_result import Question, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.categories import combinations, filled_down
from relentgui.files.reading.layouts.column_parts import (
    SHORT,
    can_be_counts,
    headed_counts,
    is_identifier,
    number_columns,
    variables_of,
)
from relentgui.files.reading.layouts.crosstab_sides import labels_rows
from relentgui.files.reading.layouts.long_table import label_columns
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion, lettered
from relentgui.files.reading.layouts.sums import Sums, find_sums
from relentgui.model.data.datasets import MOST_AXES, MOST_TABLE_CELLS, Table

_AS_CASES = {"Each row is one case": {"layout": "cases"}}

_NUMBERED = re.compile(r"[<>≤≥]? ?\d[\d\W]*")
"""A heading such as 2019, 18-24 or 65+."""

_MOST_CODES = 11
_LONGEST_PRINTED = 5000

_BEYOND_CHANCE = 7
"""Cases that would repeat a combination this many times on average fail to do so once in a thousand files."""


def has_label_columns_chosen(region: SheetRegion) -> bool:
    """The user said how many columns label the rows."""
    return region.reading.label_columns is not None


def has_no_numbers(region: SheetRegion) -> bool:
    """No column holds numbers. Asks if labels that never repeat stand beside cells such as `9/16`."""
    if number_columns(region):
        return False
    first = region.fields[0]
    last = region.fields[-1]
    cells = region.sheet.texts(last.cells[:50])
    if first is not last and len(region.rows) <= SHORT and first.unique and all(map(_is_odd_number, cells)):
        text = f"“{last.title}” holds cells such as “{cells[0]}”, which are not plain numbers."
        raise Question(f"{text} Correct them, or count each row as one case.", "layout", _AS_CASES)
    return True


def _is_odd_number(cell: str) -> bool:
    return bool(re.fullmatch(r"(\W*|[a-z.]+ )\d[\d\W]*", cell))


def has_count_heading(region: SheetRegion) -> bool:
    """A column is headed count or frequency, and the others are the labels of cells."""
    counts = headed_counts(region)
    if not counts or len(region.fields) == 1 or (len(counts) > 1 and len(region.header) > 1):
        return False
    labels = region.named("use_columns") or label_columns(region, counts[0])
    if len(labels) > MOST_AXES or math.prod(field.distinct for field in labels) > MOST_TABLE_CELLS:
        return False
    if _name_each_row_once(labels):
        names_cases = len(region.rows) > SHORT and len({field.unique for field in labels}) > 1
        return not names_cases
    if _may_be_ratings(region, labels, counts[0]):
        return False
    others = [field for field in region.fields if field not in (*labels, *counts) and field.name]
    is_outline = len(labels) == 1 and _sums(region, labels, counts[:1]).depths.any()
    return not is_outline and not any(field.distinct > 1 for field in others)


def _may_be_ratings(region: SheetRegion, labels: list[Field], count: Field) -> bool:
    """Whether a column headed frequency holds a few codes, beside labels that keep coming again."""
    if region.reading.count_column or not vocabulary.HOW_OFTEN.match(count.name) or not labels:
        return False
    has_codes = count.whole and not (count.rough >= _MOST_CODES).any()
    return has_codes and 2 * _distinct_rows(labels) < len(region.rows)


def has_a_row_for_each_person(region: SheetRegion) -> bool:
    """The first column is headed as ids, respondents, patients or pupils. Two rows may be a yes and a no."""
    first = region.fields[0]
    if not first.numeric:
        return bool(vocabulary.PERSON.match(first.name)) and first.distinct > 2
    is_serial = bool(vocabulary.IDENTIFIER.match(first.name)) or (bool(first.name) and is_identifier(first))
    return is_serial and first.distinct > 2


def lists_each_cell_once(region: SheetRegion) -> bool:
    """Each combination of labels occurs once, beside the only number. Asks if that number is called weight."""
    numbers = number_columns(region)
    if not numbers or region.reading.count_column:
        return False
    count = numbers[-1]
    codes = numbers[:-1]
    labels = [field for field in variables_of(region) if not field.numeric or field in codes]
    labels = _varying(labels)
    if not labels or (codes and not _are_codes(region, codes, labels)) or not _form_a_grid(labels):
        return False
    if len(labels) > 1 and np.isin(count.rough, (0, 1)).all():
        return False
    if vocabulary.WEIGHT.match(count.name):
        raise _which_column_holds_counts(labels, [count])
    return can_be_counts(count)


def _are_codes(region: SheetRegion, numbers: list[Field], labels: list[Field]) -> bool:
    """Whether columns of numbers are labels: a first that reads so, or several that fill a table together."""
    if len(labels) == 1:
        return labels[0] is region.fields[0] and labels_rows(region)
    cells = math.prod(field.distinct for field in labels)
    return cells <= 1.25 * len(region.rows) and not any(field.unique for field in numbers)


def is_cross_table(region: SheetRegion) -> bool:
    """Labels down the side name each row once, beside numbers of one kind. Asks where cases would look the same."""
    numbers = number_columns(region)
    if not numbers or region.reading.use_columns:
        return False
    labels = _row_labels(region, numbers[0])
    numbers = [field for field in numbers if field not in labels]
    if not numbers or not all(map(can_be_counts, numbers)):
        return False
    if not labels:
        return not _has_other_words(region, labels) and _is_bare_matrix(region, numbers)
    if any(labels[0].place < field.place < labels[-1].place for field in numbers):
        # The labels of a table stand together, beside its body.
        return False
    if _has_subtotals(region, labels, numbers):
        return True
    if not _name_most_rows(labels) or _has_other_words(region, labels):
        return False
    if len(region.rows) > SHORT and _look_like_answers(numbers) and not _are_small_counts(numbers):
        return False
    return _is_printed_table(region, labels, numbers) or _is_plain_table(region, labels, numbers)


def _row_labels(region: SheetRegion, first_number: Field) -> list[Field]:
    worded = [field for field in variables_of(region) if not field.numeric]
    worded = worded or [field for field in region.fields[:1] if not field.numeric or labels_rows(region)]
    return _varying([field for field in worded if field.place < first_number.place] or worded)


def _has_other_words(region: SheetRegion, labels: list[Field]) -> bool:
    """Whether words vary among the numbers. A wide table may print its labels again, which does not count."""
    worded = [field for field in variables_of(region) if not field.numeric and field.distinct > 1]
    return any(not any(np.array_equal(field.cells, each.cells) for each in labels) for field in worded)


def _is_bare_matrix(region: SheetRegion, numbers: list[Field]) -> bool:
    """Whether numbers without labels are few, or square, or are given to an analysis of tables without headings."""
    height = len(region.rows)
    is_typed = not len(region.header) and issubclass(region.findings.kind, Table)
    return not _look_like_answers(numbers) and (height <= SHORT or height == len(numbers) or is_typed)


def _is_plain_table(region: SheetRegion, labels: list[Field], numbers: list[Field]) -> bool:
    """A list of names beside whole numbers may be counts by place or marks by pupil, and only the user knows."""
    if labels[-1].unique:
        labels = labels[-1:]
    if not _form_a_grid(labels) or region.fields[0].name.casefold() == "name":
        return False
    whole = [field for field in numbers if field.whole]
    are_alike = len(whole) in (0, len(numbers))
    if len(labels) > 1:
        if not are_alike:
            raise _which_column_holds_counts(labels, whole)
        return True
    (label,) = labels
    is_small = len(region.rows) <= SHORT or len(region.rows) == len(numbers)
    is_for_tables = issubclass(region.findings.kind, Table)
    if whole != numbers:
        return is_small or (are_alike and is_for_tables)
    if not label.name:
        return is_small or not label.counts_rows
    if is_small or is_for_tables:
        return True
    names = quoted([field.title for field in numbers])
    text = f"Each row has its own “{label.title}”. Are {names} counts in a cross-table, or measurements of cases?"
    raise Question(text, "layout", {"They are counts": {"layout": "crosstab"}} | _AS_CASES)


def _is_printed_table(region: SheetRegion, labels: list[Field], numbers: list[Field]) -> bool:
    """Whether it has what no file of cases has: headings that span columns, numbers as headings, or rows of shares."""
    if len(numbers) < 2:
        return False
    spans = len(region.header) > 1 and any(field.headings[-1] and not field.headings[-2] for field in numbers)
    numbered = all(_NUMBERED.fullmatch(field.name) for field in numbers)
    with np.errstate(over="ignore"):
        sums = np.sum([field.rough for field in numbers], axis=0)
    sums = sums[~np.isnan(sums)]
    shares = len(sums) > 1 and (np.allclose(sums, 100, rtol=0.011) or np.allclose(sums, 1, rtol=0.011))
    return spans or numbered or shares or bool(region.stub)


def _has_subtotals(region: SheetRegion, labels: list[Field], numbers: list[Field]) -> bool:
    """Whether rows add up others: a total under labels that do not repeat, or the groups of a pivot table."""
    if len(region.rows) > _LONGEST_PRINTED:
        return False
    sums = _sums(region, labels, numbers)
    totals = int(np.count_nonzero(sums.found & sums.labelled))
    if totals == 1 and _name_most_rows(labels):
        return len(labels) == 1 or _form_a_grid(labels) or len(region.rows) <= SHORT
    return totals > 1 or bool(sums.depths.any()) or (sums.convincing and _name_most_rows(labels))


def _sums(region: SheetRegion, labels: list[Field], numbers: list[Field]) -> Sums:
    names = [" ".join(row) for row in zip(*(region.sheet.texts(field.cells) for field in labels), strict=True)]
    return find_sums(np.stack([field.rough for field in numbers], axis=1), names)


def _look_like_answers(numbers: list[Field]) -> bool:
    """Whether every column repeats a few codes, as the answers to a questionnaire do and counts do not."""
    height = len(numbers[0].cells)
    most_codes = max(field.distinct for field in numbers)
    if height == len(numbers) or height <= 4:
        return False
    return most_codes <= 2 or (height > 6 and most_codes <= min(_MOST_CODES, height / 2))


def _are_small_counts(numbers: list[Field]) -> bool:
    """Whether they have zeros, which the codes of a scale seldom have, and more than the 0 and 1 of no and yes."""
    return all((field.rough == 0).any() for field in numbers) and any(field.distinct > 2 for field in numbers)


def _varying(labels: list[Field]) -> list[Field]:
    """Without the columns that say the same of every row, such as a unit."""
    return [field for field in labels if field.distinct > 1 or field.kinds[EMPTY]] or labels[:1]


def _distinct_rows(labels: list[Field]) -> int:
    return combinations([*(filled_down(field.cells) for field in labels[:-1]), labels[-1].cells])


def _name_each_row_once(labels: list[Field]) -> bool:
    return bool(labels) and _distinct_rows(labels) == len(labels[0].cells)


def _name_most_rows(labels: list[Field]) -> bool:
    return _distinct_rows(labels) >= 0.75 * len(labels[0].cells)


def _form_a_grid(labels: list[Field]) -> bool:
    """Whether each combination occurs once by design. Cases with a name, or with many answers, differ by chance."""
    height = len(labels[0].cells)
    if not _name_each_row_once(labels):
        return False
    if any(field.unique for field in labels):
        return all(field.unique for field in labels)
    if height > SHORT and any(field.distinct > 0.75 * height for field in labels):
        # Such as the timestamps of a form, of which two may be the same.
        return False
    cells = math.prod(field.distinct for field in labels)
    return cells <= 2 * height or height**2 >= 2 * _BEYOND_CHANCE * cells


def _which_column_holds_counts(labels: list[Field], numbers: list[Field]) -> Question:
    remedies = {
        f"“{field.title}” holds counts": {"layout": "long", "count_column": lettered([field])} for field in numbers[:3]
    }
    names = quoted([field.title for field in labels])
    candidates = quoted([field.title for field in numbers])
    question = f"Does {candidates} hold counts, or is each row one case?"
    if len(numbers) != 1:
        question = f"Which of {candidates} holds counts, or is each row one case?"
    return Question(f"No two rows have the same {names}. {question}", "layout", remedies | _AS_CASES)
