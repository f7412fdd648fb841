"""Which columns of a cross-table hold its labels, and which its counts."""

import re

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, WORD
from relentgui.files.reading.import_result import Question
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.column_parts import is_identifier, without_derived
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion


def labels_rows(region: SheetRegion) -> bool:
    """Whether a first column of numbers holds labels, such as years, doses or `0, 1, 2, 3+`."""
    first = region.fields[0]
    if len(region.fields) == 1 or not first.numeric or first.kinds[EMPTY] > 1:
        return False
    is_open_ended = first.kinds[MARK] and region.sheet.kinds[first.cells[1:-1]].max(initial=NUMBER) == NUMBER
    has_leading_zeros = any(re.fullmatch(r"0\d+", text) for text in region.sheet.texts(first.cells[:50]))
    if first.kinds[WORD] or is_open_ended or has_leading_zeros:
        return True
    if not region.has_header:
        return first.counts_rows and len(first.cells) > 3 and not (np.diff(region.fields[1].rough) == 1).all()
    if first.distinct + first.kinds[EMPTY] < len(first.cells):
        return False
    is_named = any(words.match(first.name) for words in (vocabulary.TIME, vocabulary.CATEGORY, vocabulary.IDENTIFIER))
    is_scale = len(first.cells) > 2 and (np.diff(first.rough) == 1).all()
    heads_numbers = region.fields[1].name[:1].isdigit() and not first.name[:1].isdigit()
    return bool(not first.name or is_named or is_scale or heads_numbers)


def sides(region: SheetRegion) -> tuple[list[Field], list[Field]]:
    """The columns that name the rows, and those of counts. Either list may be empty."""
    chosen = region.reading.label_columns
    counts = [field for field in region.fields[chosen:] if field.numeric]
    if chosen is not None:
        return region.fields[:chosen], without_derived(counts)
    worded = [field for field in region.fields if not field.numeric]
    labels = [field for field in worded if field.distinct > 1 or field.kinds[EMPTY]]
    first = region.fields[0]
    if labels_rows(region) or (labels and is_identifier(first) and first.numeric):
        # Beside names, it is their code or their number.
        labels = [first, *labels] if first.kinds[WORD] else labels or [first]
        counts = counts[1:]
    labels = labels or worded[:1]
    leading = [field for field in labels if counts and field.place < counts[0].place]
    sufficient = [field for field in leading if field.unique and len(field.cells) > 3]
    filled = [field for field in labels if field.kinds[EMPTY] < len(field.cells) / 2]
    return sufficient[-1:] or leading or filled, without_derived(counts)


def check_sides(region: SheetRegion, labels: list[Field], counts: list[Field]) -> None:
    """Say how a headed first column of numbers was taken, or ask if it could be either."""
    result = region.findings
    result.effective_options["label_columns"] = str(len(labels))
    if not counts:
        raise Refusal("It has no column of counts. If each row is one case, read it so.", "layout")
    first = region.fields[0]
    if region.reading.label_columns is not None or not first.name or first.kinds[WORD] or len(region.fields) == 1:
        return
    as_labels = {"They are labels": {"label_columns": "1"}}
    as_counts = {"They are counts": {"label_columns": "0"}}
    if labels == [first] and not vocabulary.TIME.match(first.name):
        result.note(f"The numbers under “{first.name}” are read as labels.", as_counts)
    if not labels and (len(first.cells) > 2 or (len(first.cells) == 2 and first.counts_rows)):
        if len(first.cells) > 2 and (np.diff(first.rough) > 0).all():
            text = f"The numbers under “{first.name}” rise from row to row. Are they labels, or counts?"
            raise Question(text, "label_columns", as_labels | as_counts)
        result.note(f"The numbers under “{first.name}” are read as counts.", as_labels)
