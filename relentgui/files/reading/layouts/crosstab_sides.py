"""Which columns of a cross-table hold its labels, and which its counts."""

import re

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, WORD
from relentgui.files.reading.import_result import Question, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.column_parts import without_derived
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
    if not len(region.header):
        return first.counts_rows and len(first.cells) > 3 and not (np.diff(region.fields[1].rough) == 1).all()
    if first.distinct + first.kinds[EMPTY] < len(first.cells):
        return False
    is_named = any(words.match(first.name) for words in (vocabulary.TIME, vocabulary.CATEGORY, vocabulary.IDENTIFIER))
    is_scale = len(first.cells) > 2 and (np.diff(first.rough) == 1).all()
    others_are_numbers = all(field.name[:1].isdigit() for field in region.fields[1:]) and not first.name[:1].isdigit()
    return bool(not first.name or is_named or is_scale or others_are_numbers)


def sides(region: SheetRegion) -> tuple[list[Field], list[Field]]:
    """The columns of labels, and those of counts. Says which are neither."""
    result = region.findings
    chosen = region.reading.label_columns
    result.effective_options["label_columns"] = ""
    labels = _label_columns(region) if chosen is None else region.fields[:chosen]
    counts = [field for field in region.fields if field.numeric and field not in labels]
    if not counts:
        raise Refusal("It has no column of counts. If each row is one case, read it so.", "layout")
    if chosen is None:
        if len(counts) > 1 and labels and counts[0].place < labels[0].place and _numbers_the_rows(region):
            counts = counts[1:]
        labels = _naming(labels, counts)
    result.effective_options["label_columns"] = str(len(labels))
    counts = without_derived(counts)
    _note_unused(region, labels, counts)
    return labels, counts


def _label_columns(region: SheetRegion) -> list[Field]:
    worded = [field for field in region.fields if not field.numeric]
    first = region.fields[0]
    as_labels = {"They are labels": {"label_columns": "1"}}
    as_counts = {"They are counts": {"label_columns": "0"}}
    if (not worded or first.kinds[WORD]) and labels_rows(region):
        if first.name and not first.kinds[WORD] and not vocabulary.TIME.match(first.name):
            region.findings.note(f"The numbers under “{first.name}” are read as labels.", as_counts)
        return [first, *worded]
    if not worded and first.name and len(first.cells) > 2 and len(region.fields) > 1:
        if (np.diff(first.rough) > 0).all():
            text = f"The numbers under “{first.name}” rise from row to row. Are they labels, or counts?"
            raise Question(text, "label_columns", as_labels | as_counts)
        region.findings.note(f"The numbers under “{first.name}” are read as counts.", as_labels)
    return worded


def _naming(labels: list[Field], counts: list[Field]) -> list[Field]:
    """Those of the columns of words that name the rows."""
    labels = [field for field in labels if not _says_count(field)] or labels
    leading = [field for field in labels if field.place < counts[0].place]
    labels = leading or [field for field in labels if field.kinds[EMPTY] < len(field.cells) / 2]
    sufficient = [field for field in labels if field.unique and len(field.cells) > 3]
    return sufficient[-1:] or labels


def _numbers_the_rows(region: SheetRegion) -> bool:
    """Whether the first column, before one of names, holds serial numbers or codes."""
    first = region.fields[0]
    return first.counts_rows or (bool(first.name) and labels_rows(region))


def _says_count(field: Field) -> bool:
    """SPSS writes Count beside each row."""
    return field.distinct == 1 and bool(vocabulary.COUNT.match(field.sheet.words[field.cells[0]]))


def _note_unused(region: SheetRegion, labels: list[Field], counts: list[Field]) -> None:
    used = {*labels, *counts}
    names = []
    for field in region.fields:
        repeats_labels = any(np.array_equal(field.cells, each.cells) for each in labels)
        if field not in used and not repeats_labels:
            names.append(next(filter(None, reversed(field.headings)), field.title))
    if names:
        region.findings.note(f"Left out, as they are not counts: the columns {quoted(list(dict.fromkeys(names)))}.")
