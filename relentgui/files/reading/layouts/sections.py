"""A sheet may hold details of its export, or several tables. Each such section begins with headings of its own."""

from itertools import pairwise

import numpy as np

from relentgui.files.reading.addresses import address, spans
from relentgui.files.reading.import_result import ImportResult, Question
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.sheet_lines import SheetLines


def main_section(lines: SheetLines, result: ImportResult) -> tuple[int, int]:
    """The first line of the section with most data, and the line after its last. Asks if another is about as large."""
    starts = _section_starts(lines)
    sections = list(pairwise([*starts, len(lines.rows)]))
    sizes = np.add.reduceat(np.where(lines.data, lines.filled, 0), starts)
    rivals = [section for section, size in zip(sections, sizes, strict=True) if 2 * size > sizes.max()]
    if lines.numeric.any() and not result.reading.cell_range.strip():
        _ask_which(lines, rivals)
    low, high = sections[len(sections) - 1 - int(sizes[::-1].argmax())]
    full = np.flatnonzero(lines.data & (lines.filled >= lines.width))
    others = full[(full < low) | (full >= high)]
    if len(others) > 1 or (others >= high).any():
        text = f"Rows {spans(lines.rows[others].tolist())[:60]} look like another table, and are not read."
        result.note(f"{text} Choose a range to read them.", doubt=True)
    return low, high


def _section_starts(lines: SheetLines) -> list[int]:
    """Headings that come again go on with the same table, on its next page, unless that was complete."""
    is_fuller = lines.filled > np.maximum.accumulate(np.append(0, lines.filled[:-1]))
    after_note = np.append(False, lines.note[:-1])
    opens = lines.heading & (lines.after_gap | after_note | (is_fuller & (lines.filled >= lines.width - 1)))
    if not lines.numeric.any():
        opens &= np.cumsum(lines.data) <= len(lines.data) / 4
    after_totals = _headings_after_totals(lines)
    starts = [0]
    seen = set()
    for line in sorted(after_totals.union(np.flatnonzero(opens).tolist())):
        headings = lines.codes[line].tobytes()
        is_new = headings not in seen or line in after_totals or _labels_begin_again(lines, starts[-1], line)
        if is_new and lines.data[starts[-1] : line].any():
            starts.append(line)
        seen.add(headings)
    return starts


def _labels_begin_again(lines: SheetLines, low: int, line: int) -> bool:
    """Whether the rows above a heading have each their own label, and the row under it has the first of them."""
    labels = lines.codes[low:line, 0][lines.data[low:line]].tolist()
    return labels[:1] == lines.codes[line + 1 : line + 2, 0].tolist() and len(set(labels)) == len(labels)


def _headings_after_totals(lines: SheetLines) -> set[int]:
    if not lines.numeric.any():
        return set()
    last_data = np.maximum.accumulate(np.where(lines.data, np.arange(len(lines.data)), 0))
    first_heading_under: dict[int, int] = {}
    for line in np.flatnonzero(lines.heading).tolist():
        first_heading_under.setdefault(int(last_data[line]), line)
    return {line for above, line in first_heading_under.items() if vocabulary.TOTAL.search(lines.opening(above))}


def _ask_which(lines: SheetLines, sections: list[tuple[int, int]]) -> None:
    """Among tables of about one size, such as observed and expected counts, no guess is safe."""
    ranges = []
    for low, high in sections:
        data = low + np.flatnonzero(lines.data[low:high])
        if len(data) > 1 and lines.heading[low : data[0]].any():
            top = low + int(lines.heading[low:high].argmax())
            first_cell = address(lines.rows[top], lines.columns[0])
            last_cell = address(lines.rows[data[-1]], lines.columns[-1])
            ranges.append(f"{first_cell}:{last_cell}")
    if len(ranges) > 1:
        text = f"It holds {len(ranges)} tables, of which the first is {ranges[0]}. Choose the range to read."
        raise Question(text, "cell_range", {f"Read {cells}": {"cell_range": cells} for cells in ranges[:4]})
