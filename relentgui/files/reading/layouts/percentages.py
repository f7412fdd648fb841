"""Tells percentages from counts. Shares have no n, so they must not be tested as counts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.sheet_region import Field, SheetRegion
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Table
from relentgui.model.data.meanings import Meaning


def mark_percentages(table: Table, region: SheetRegion, fields: Sequence[Field]) -> Table:
    """The table, marked as percentages if the user says so or the sheet shows it."""
    result = region.findings
    choice = region.reading.percentages
    if choice == AUTO and (reason := _proof(table, region, fields)):
        text = f"The numbers are read as percentages, because {reason}. Without n there is K, but no test."
        if region.reading.meaning in (AUTO, Meaning.COUNTS):
            result.note(text, {"They are counts": {"percentages": "no"}})
        choice = "yes"
    elif choice == AUTO and (reason := _hint(table, region, fields)):
        text = f"The numbers are read as counts, though {reason}. If they are percentages, no test holds."
        result.note(text, {"They are percentages": {"percentages": "yes"}})
    result.effective_options["percentages"] = "yes" if choice == "yes" else "no"
    return replace(table, percentages=choice == "yes")


def _proof(table: Table, region: SheetRegion, fields: Sequence[Field]) -> str:
    if any(cell.endswith("%") for field in fields[:50] for cell in region.sheet.texts(field.cells[:50])):
        return "they are written with %"
    if all(any(map(vocabulary.SHARE.search, field.headings)) for field in fields):
        return "their heading says so"
    has_fractions = bool((table.counts % 1).any())
    caption_says_so = vocabulary.SHARE.search(region.caption.strip()) or "%" in region.caption
    margins = _margins(table)
    add_up_to_100 = abs(table.total - 100) <= 1.01 or any(np.abs(sums - 100).max() <= 1.01 for sums in margins)
    if add_up_to_100 and (has_fractions or caption_says_so):
        return "they add up to 100"
    if has_fractions and any(np.abs(sums - 1).max() <= 0.011 for sums in margins):
        return "each row or column adds up to 1"
    return ""


def _hint(table: Table, region: SheetRegion, fields: Sequence[Field]) -> str:
    if any((sums == 100).all() for sums in _margins(table)):
        return "each row or column adds up to 100"
    has_other_heading = region.has_header and not vocabulary.COUNT.match(fields[0].name)
    if table.total == 100 and table.counts.size > 2 and has_other_heading:
        return "they add up to 100"
    return ""


def _margins(table: Table) -> list[Floats]:
    """The sums of the rows and those of the columns, where there are several."""
    margins = (table.counts.sum(axis=axis) for axis in range(table.counts.ndim)[-2:])
    return [sums for sums in margins if np.size(sums) > 1]
