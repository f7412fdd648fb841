"""Finds the header and the body among a sheet's titles, footnotes and empty rows."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address, parse_columns, parse_range, parse_rows, spans
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, RULE, WORD
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.import_result import ImportResult, Question, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.layouts.sheet_region import SheetRegion
from relentgui.maths.arrays import Bools, Floats, Ints

_EDGE = 200
"""Titles and footnotes are looked for in this many rows at each end."""

_MOST_HEADER_ROWS = 4


def find_frame(findings: ImportResult) -> SheetRegion:
    sheet, reading = findings.sheet, findings.reading
    assert sheet
    findings.effective_options |= dict.fromkeys(
        ("cell_range", "header_rows", "skip_rows", "skip_columns", "fill_cells"), ""
    )
    lines = _Lines(sheet, *_chosen(sheet, findings))
    top, start, end = lines.table(findings)
    if reading.header_rows is not None:
        top, end = (0, len(lines.rows)) if reading.cell_range.strip() else (top, end)
        start = min(top + reading.header_rows, end)
    body: Ints = np.arange(start, end)
    stub = ""
    if reading.header_rows is None and top < start < end - 1 and lines.names_the_rows(start):
        stub, body = lines.opening(start), body[1:]
    if top < start and lines.width > 1:
        repeats = [(lines.codes[body] == lines.codes[line]).all(axis=1) for line in range(top, start)]
        body = body[~(np.any(repeats, axis=0) & (lines.heading[body] | lines.numeric.any()))]
    listed, body = body, _without_shares(lines, body, findings)
    if not len(body):
        raise Refusal("It has headings, and no data under them.", "header_rows")
    aside = np.ones(len(lines.rows), dtype=bool)
    aside[top:start] = aside[listed] = False
    outside = np.flatnonzero(aside)
    if len(outside):
        where = spans(lines.rows[outside].tolist())
        texts = quoted([lines.opening(line) for line in outside[:1].tolist()]) + ", …" * (len(outside) > 1)
        text = f"Set aside as titles or notes: row{'s' * (len(outside) > 1)} {where[:60]} ({texts})."
        beside = np.intersect1d(outside, [start - 1, end]).tolist()
        findings.note(text, doubt=any(lines.may_lack_a_count(line, start) for line in beside))
    used = lines.columns[lines.codes[top:end].any(axis=0)]
    findings.effective_options["header_rows"] = str(start - top)
    findings.effective_options["cell_range"] = (
        f"{address(lines.rows[top], used[0])}:{address(lines.rows[end - 1], used[-1])}"
    )
    caption = " ".join(word for line in outside[:_EDGE] if line < start for word in sheet.texts(lines.codes[line]))
    return SheetRegion(findings, lines.rows[top:start], lines.rows[body], used, caption, stub)


def _without_shares(lines: "_Lines", body: Ints, findings: ImportResult) -> Ints:
    """SPSS, and many papers, print a row of percentages or of expected counts under each row of counts."""
    if len(body) > _EDGE or lines.numeric.sum() < 2 or findings.reading.percentages == "yes":
        return body

    def is_derived(line: int) -> bool:
        cells = lines.sheet.texts(lines.codes[line][lines.numeric & (lines.kinds[line] == NUMBER)])
        labels = lines.sheet.texts(lines.codes[line][~lines.numeric])
        named = any(text.startswith("%") or text.casefold() == "expected count" for text in labels)
        return named or (len(cells) > 1 and all(cell.endswith("%") for cell in cells))

    derived = np.array([is_derived(line) for line in body.tolist()], dtype=bool)
    if not derived.any() or derived[0]:
        return body
    rows = spans(lines.rows[body[derived]].tolist())
    findings.note(f"Left out, as they are not counts: row{'s' * bool(derived.sum() > 1)} {rows[:60]}.")
    return body[~derived]


def _chosen(sheet: Sheet, findings: ImportResult) -> tuple[Ints, Ints]:
    """The rows and columns that the user has not left out."""
    reading, (height, width) = findings.reading, sheet.codes.shape
    rows, columns = np.zeros(height, dtype=bool), np.zeros(width, dtype=bool)
    down, across = parse_range(reading.cell_range)
    rows[down] = columns[across] = True
    rows[parse_rows(reading.skip_rows, height)] = False
    for item in filter(str.strip, reading.skip_columns.split(",")):
        try:
            by_letter = parse_columns(item, width, {}, "skip_columns") if item.isupper() else []
        except Refusal:
            by_letter = []
        top = sheet.codes[:30]
        named = [c for c in range(width) if item.strip().casefold() in map(str.casefold, sheet.texts(top[:, c]))]
        columns[by_letter or named or parse_columns(item, width, {}, "skip_columns")] = False
    return np.flatnonzero(rows), np.flatnonzero(columns)


class _Lines:
    """The rows that are not empty, and what each looks like: `data`, a `heading`, a `note`, or none of these."""

    def __init__(self, sheet: Sheet, rows: Ints, columns: Ints) -> None:
        codes = sheet.codes[rows][:, columns]
        kinds = sheet.kinds[codes]
        present = ((kinds != EMPTY) & (kinds != RULE)).any(axis=1)
        if not present.any():
            chosen = codes.size < sheet.codes.size
            raise Refusal("Every cell has been left out." if chosen else "It is empty.", "cell_range" * chosen or None)
        used = codes[present].any(axis=0)
        self.sheet, self.rows, self.columns = sheet, rows[present], columns[used]
        self.codes, self.kinds = codes[present][:, used], kinds[present][:, used]
        self.after_gap: Bools = np.diff(np.flatnonzero(present), prepend=-1) > 1
        self.filled = np.count_nonzero(self.kinds, axis=1)
        cells = np.cumsum(np.bincount(self.filled) * np.arange(self.filled.max() + 1))
        self.width = int(np.searchsorted(cells, 0.6 * cells[-1]))
        self.wide: Bools = self.filled >= max(min(2, self.width), self.width / 2)
        self.numeric = self._numeric_columns()
        self.note = self._notes()
        if self.numeric.any():
            numbers, marks, self.words = ((self.kinds[:, self.numeric] == k).sum(1) for k in (NUMBER, MARK, WORD))
            self.data = (numbers > 0) & (numbers + marks >= self.words) & ~self.note
            self.heading = (self.words > 0) & ~self.data & ~self.note
            units = (numbers == 0) & (marks > 0) & np.isin(self.kinds[:, 0], (EMPTY, MARK)) & (self.width > 1)
            self.heading[1:] |= units[1:] & self.heading[:-1]
            self.heading &= (self.width == 1) | self.kinds[:, 1:].any(axis=1)
            if self._names_only_labels(first := int((self.wide | (self.kinds[:, 0] == EMPTY)).argmax())):
                self.heading[first], self.data[first] = True, False
        else:
            self.words = self.filled
            self.heading = self._unrepeated() & (self.wide | (self.filled > 1)) & ~self.note
            self.data = self.wide & ~self.heading & ~self.note

    def _names_only_labels(self, line: int) -> bool:
        """Whether a header leaves the numbers unnamed: R and pandas do so to row names, and pandas calls counts 0."""
        worded, cells = ~self.numeric, self.codes[line]
        if not worded.any() or not cells[worded].all():
            return False
        numbers = self.sheet.texts(cells[self.numeric])
        if self.numeric[0] and numbers == [""]:
            return True
        below = self.codes[line + 1 :, worded]
        if numbers not in ([""], ["0"]) or worded.sum() < 2 or (below == cells[worded]).any():
            return False
        return all(2 * len(np.unique(column)) <= len(column) for column in below.T)

    def _numeric_columns(self) -> Bools:
        sample = self.kinds[self.wide]
        sample = sample[1:] if len(sample) > 1 else sample
        late = sample[len(sample) // 2 :]
        numbers, words = ((sample == kind).sum(0) for kind in (NUMBER, WORD))
        return (numbers >= np.maximum(words, 1)) | ((late == NUMBER).sum(0) > 2 * (late == WORD).sum(0) + 1)

    def _notes(self) -> Bools:
        count = len(self.rows)
        edge = sorted({*range(min(_EDGE, count)), *range(max(0, count - _EDGE), count)})
        note = np.zeros(count, dtype=bool)
        note[edge] = [bool(vocabulary.NOTE.match(self.opening(line))) for line in edge]
        if note[self.wide].sum() > min(int(self.wide.sum()), len(edge)) / 2:
            note &= ~self.wide
        return note & ((self.filled <= 2) | (self.filled < self.width - 1))

    def _unrepeated(self) -> Bools:
        """The rows none of whose cells comes again in its column, as headings do not."""
        alone, first, stands_out = np.ones(len(self.rows), dtype=bool), int(self.wide.argmax()), 0
        for cells in self.codes.T:
            once = np.bincount(cells)[cells] == 1
            alone &= once | (cells == 0)
            stands_out += bool(once[first] and once.sum() == 1 and len(cells) > 8)
        # A heading may be one of its own categories, as “smoker” is.
        alone[first] |= stands_out >= max(1, self.width - 1) and not alone.any()
        return alone

    def opening(self, line: int) -> str:
        return self.sheet.words[self.codes[line][self.codes[line] > 0][0]]

    def table(self, findings: ImportResult) -> tuple[int, int, int]:
        """The lines at which the header begins, the body begins and the body ends."""
        if not self.data.any():
            first = int(self.wide.argmax())
            return first, first + (self.width > 1 or len(self.rows) == 1), self._end(self._last(self.wide), None)
        low, high = self._largest_section(findings)
        data = low + np.flatnonzero(self.data[low:high])
        first = int(data[0])
        above = [line for line in range(low, first) if self.heading[line]]
        while len(above) > 1 and self._is_faulty_data(above[-1], above[-2]):
            above.pop()
        lowest = above[-1] if above else None
        if len(data) > 1 and self._heads_the_columns(first, data[1:], lowest, findings):
            lowest = first
        end = self._without_summaries(first, self._end(int(data[-1]), high))
        if lowest is None:
            while first > low and self.wide[first - 1] and not (self.after_gap[first] or self.note[first - 1]):
                first -= 1
            unnumbered = self.numeric.sum() > 1 and not (self.kinds[first, self.numeric] == NUMBER).any()
            return first, first + int(unnumbered), end
        top = lowest
        while top > max(0, lowest + 1 - _MOST_HEADER_ROWS) and not self.after_gap[top] and self._is_level(top - 1):
            top -= 1
        return top, lowest + 1, end

    @staticmethod
    def _last(lines: Bools) -> int:
        return int(np.flatnonzero(lines)[-1])

    def _is_level(self, line: int) -> bool:
        return bool(self.kinds[line, 1:].any()) and not self.note[line] and self.width > 1

    def _largest_section(self, findings: ImportResult) -> tuple[int, int]:
        """A sheet may hold details of the export, or several tables. Each begins with headings of its own."""
        fuller = self.filled > np.maximum.accumulate(np.append(0, self.filled[:-1]))
        after_note = np.append(False, self.note[:-1])
        opens = self.heading & (self.after_gap | after_note | (fuller & (self.filled >= self.width - 1)))
        if not self.numeric.any():
            opens &= np.cumsum(self.data) <= len(self.data) / 4
        cuts, seen = [0], set()
        for line in np.flatnonzero(opens).tolist():
            if (key := self.codes[line].tobytes()) not in seen and self.data[cuts[-1] : line].any():
                cuts.append(line)
            seen.add(key)
        sizes = np.add.reduceat(self.data * self.filled, cuts)
        best = len(cuts) - 1 - int(sizes[::-1].argmax())
        low, high = cuts[best], [*cuts, len(self.rows)][best + 1]
        self._ask_which([*cuts, len(self.rows)], sizes, findings)
        others = np.flatnonzero(self.data & (self.filled >= self.width))
        if len(others := others[(others < low) | (others >= high)]) > 1 or (others >= high).any():
            text = f"Rows {spans(self.rows[others].tolist())[:60]} look like another table, and are not read."
            findings.note(f"{text} Choose a range to read them.", doubt=True)
        return low, high

    def _ask_which(self, edges: list[int], sizes: Ints, findings: ImportResult) -> None:
        """Among tables of about one size, such as observed and expected counts, no guess is safe."""
        ranges = []
        for low, high, size in zip(edges, edges[1:], sizes, strict=False):
            data = low + np.flatnonzero(self.data[low:high])
            if 2 * size > sizes.max() and len(data) > 1 and self.heading[low : data[0]].any() and self.numeric.any():
                top = low + int(self.heading[low:high].argmax())
                corners = map(address, self.rows[[top, int(data[-1])]].tolist(), self.columns[[0, -1]].tolist())
                ranges.append(":".join(corners))
        if len(ranges) > 1 and not findings.reading.cell_range.strip():
            text = f"It holds {len(ranges)} tables, of which the first is {ranges[0]}. Choose the range to read."
            raise Question(text, "cell_range", {f"Read {cells}": {"cell_range": cells} for cells in ranges[:4]})

    def _is_faulty_data(self, line: int, previous: int) -> bool:
        """Whether a line that looks like a heading is rather the first of the data, with a word for its number."""
        cells = self.codes[previous][self.codes[previous] > 0]
        under_header = len(set(cells.tolist())) >= self.width - (self.codes[previous, 0] == 0)
        if not under_header or self.after_gap[line] or self.filled[line] < self.width:
            return False
        if not self.numeric.any():
            questions = all(text.endswith("?") or text.count(" ") > 2 for text in self.sheet.texts(self.codes[line]))
            return not questions if self.width > 1 else " " not in self.opening(previous)
        texts = self.sheet.texts(self.codes[line, self.numeric & (self.kinds[line] == WORD)])
        if not texts:
            return False
        known = vocabulary.COUNT.match(texts[0]) or vocabulary.MAYBE_COUNT.match(texts[0]) or texts[0][0] in "(["
        marks = len(set(texts)) == 1 == len(texts[0]) and self.kinds[line, 0] == WORD
        return bool(len(texts) == 1 or marks) and not known and (self.width > 1 or any(map(str.isdigit, texts[0])))

    def _heads_the_columns(self, line: int, rest: Ints, above: int | None, findings: ImportResult) -> bool:
        """Whether a first row of numbers holds labels, such as years or the points of a scale."""
        if not self.numeric.any() or self.width == 1:
            return False
        values = np.fmax(*self.sheet.values[self.codes[line, 1:]].T)
        values = values[~np.isnan(values)]
        following = np.fmax(*self.sheet.values[self.codes[rest[:20], 1:]].reshape(-1, 2).T)
        steps = np.diff(values)
        years = _are_years(values) and np.mean((following >= 1800) & (following <= 2100)) < 0.5 * np.isfinite(
            following
        ).mean() + (len(values) > 2 and len(set(steps)) == 1)
        corner, below = self.kinds[line, 0], self.kinds[rest[:20], 0]
        cornerless = corner == EMPTY and below[0] != EMPTY
        if above == line - 1 and not self.after_gap[line] and self.kinds[above, 1:][self.numeric[1:]].all():
            return bool(years and cornerless)
        if above is not None and self.filled[above] >= self.width and not years and not cornerless:
            return False
        if cornerless or (corner == WORD and (below == NUMBER).all()) or (years and len(values) > 1):
            return True
        scale = len(values) > 1 and (steps == 1).all() and values[0] in (0, 1) and (len(values) > 2 or values[0] == 0)
        even = corner == WORD and len(values) > 1 and steps[0] > 0 and (steps == steps[0]).all()
        named = even and bool(vocabulary.CATEGORY.match(self.opening(line)))
        faces = len(values) > 2 and (steps == 1).all() and (self.opening(line), values[0]) in (("0", 1), ("1", 2))
        faces = faces and len(rest) == 1 and not (np.diff(following) == 1).all()
        heads = bool((corner == WORD and (years or scale or named) and len(values) >= self.width - 2) or faces)
        text, guessed = f"The numbers of row {self.rows[line] + 1} are read as", findings.reading.header_rows is None
        if guessed and heads:
            findings.note(f"{text} headings.", {"They are counts": {"header_rows": "0"}})
        elif guessed and even and above is None and (len(values) > 2 or values.tolist() == [1, 2]):
            findings.note(f"{text} counts.", {"They are headings": {"header_rows": "1"}}, doubt=True)
        return heads

    def _without_summaries(self, first: int, end: int) -> int:
        """A mean under a column of years, or a test worked out below a gap, is no part of the data."""
        cut = end
        while cut > first + 2 and vocabulary.SUMMARY.match(self.opening(cut - 1)):
            cut -= 1
        apart = cut < end and (self.numeric[0] or (self.after_gap[cut] and not self.after_gap[cut - 1]))
        return cut if apart else end

    def may_lack_a_count(self, line: int, start: int) -> bool:
        """Whether a line that touches a list of labels and counts could be one of them, and not a title or a note."""
        touches = not self.after_gap[max(line, start)]
        listed = self.numeric.tolist() == [False, True] and self.kinds[line].tolist() == [WORD, EMPTY]
        return bool(touches and listed and not self.note[line])

    def _end(self, last: int, limit: int | None) -> int:
        """Rows that follow the data closely belong to it, though they lack numbers, unless they read as notes."""
        end = last + 1
        while end < (limit or len(self.rows)) and not self.note[end]:
            text = self.opening(end)
            wordy = len(text) > 40 or len(text.split()) > 4 or ": " in text
            if (self.after_gap[end] and self.filled[end] < self.width) or (wordy and self.filled[end] < self.width):
                break
            if self.after_gap[end] and self.heading[end]:
                break
            end += 1
        return end

    def names_the_rows(self, line: int) -> bool:
        """Whether the line under the header holds only the name of the row variable, as Eurostat and pandas write."""
        alone = self.filled[line] == 1 and self.kinds[line, 0] == WORD
        return bool(alone and self.numeric.sum() > 1 and self.kinds[line - 1, 0] == WORD and not self.numeric[0])


def _are_years(values: Floats) -> bool:
    steps = np.diff(values)
    in_range = len(values) > 0 and ((values >= 1800) & (values <= 2100) & (values % 1 == 0)).all()
    return bool(in_range and ((steps > 0).all() or (steps < 0).all()))
