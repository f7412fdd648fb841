"""The rows of a sheet that are not empty, and what each looks like: data, a heading, a note, or none of these."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, RULE, WORD
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.layouts import vocabulary
from relentgui.maths.arrays import Bools, Ints

EDGE = 200
"""Titles and footnotes are looked for in this many rows at each end."""


class SheetLines:
    """A *line* is a row that is not empty. `rows` and `columns` give the places of `codes` on the sheet."""

    def __init__(self, sheet: Sheet, rows: Ints, columns: Ints) -> None:
        codes = _part(sheet.codes, rows, columns)
        kinds = sheet.kinds[codes]
        present = np.flatnonzero(((kinds != EMPTY) & (kinds != RULE)).any(axis=1))
        if not len(present) and codes.size < sheet.codes.size:
            raise Refusal("Every cell has been left out.", "cell_range")
        if not len(present):
            raise Refusal("It is empty.")
        used = np.flatnonzero(_part(kinds, present, np.arange(len(columns))).any(axis=0))
        self.sheet = sheet
        self.rows = rows[present]
        self.columns = columns[used]
        self.codes = _part(codes, present, used)
        self.kinds = _part(kinds, present, used)
        self.after_gap: Bools = np.diff(present, prepend=-1) > 1
        self.filled = (self.kinds != EMPTY).sum(axis=1, dtype=np.int32)
        cells = np.cumsum(np.bincount(self.filled) * np.arange(self.filled.max() + 1))
        self.width = int(np.searchsorted(cells, 0.6 * cells[-1]))
        """How many cells a usual line of the table fills."""
        self.wide: Bools = self.filled >= max(min(2, self.width), self.width / 2)
        self.numeric = self._numeric_columns()
        self.note = self._notes()
        self.heading, self.data = self._by_numbers() if self.numeric.any() else self._by_repeats()

    def opening(self, line: int) -> str:
        """The first cell of a line that is not blank."""
        return self.sheet.words[self.codes[line][self.codes[line] > 0][0]]

    def may_lack_a_count(self, line: int, start: int) -> bool:
        """Whether a line that touches a list of labels and counts could be one of them, and not a title or a note."""
        touches = not self.after_gap[max(line, start)]
        listed = self.numeric.tolist() == [False, True] and self.kinds[line].tolist() == [WORD, EMPTY]
        return bool(touches and listed and not self.note[line])

    def names_the_rows(self, line: int) -> bool:
        """Whether the line under the header holds only the name of the row variable, as Eurostat and pandas write."""
        alone = self.filled[line] == 1 and self.kinds[line, 0] == WORD
        return bool(alone and self.numeric.sum() > 1 and self.kinds[line - 1, 0] == WORD and not self.numeric[0])

    def _by_numbers(self) -> tuple[Bools, Bools]:
        """The headings and the data, where data is what has numbers in the columns of numbers."""
        kinds = self.kinds[:, self.numeric]
        numbers, marks, words = (np.count_nonzero(kinds == kind, axis=1) for kind in (NUMBER, MARK, WORD))
        data = (numbers > 0) & (numbers + marks >= words) & ~self.note
        heading = (words > 0) & ~data & ~self.note
        if self.width > 1:
            units = (numbers == 0) & (marks > 0) & np.isin(self.kinds[:, 0], (EMPTY, MARK))
            heading[1:] |= units[1:] & heading[:-1]
            heading &= self.kinds[:, 1:].any(axis=1)
        first = int((self.wide | (self.kinds[:, 0] == EMPTY)).argmax())
        if self._names_only_labels(first):
            heading[first] = True
            data[first] = False
        return heading, data

    def _by_repeats(self) -> tuple[Bools, Bools]:
        """The headings and the data among words, where a heading is what does not come again in its column."""
        alone = np.ones(len(self.rows), dtype=bool)
        first = int(self.wide.argmax())
        columns_where_first_stands_out = 0
        for cells in self.codes.T:
            once = np.bincount(cells)[cells] == 1
            alone &= once | (cells == 0)
            if once[first] and once.sum() == 1 and len(cells) > 8:
                columns_where_first_stands_out += 1
        # A heading may be one of its own categories, as “smoker” is.
        alone[first] |= columns_where_first_stands_out >= max(1, self.width - 1) and not alone.any()
        heading = alone & (self.wide | (self.filled > 1)) & ~self.note
        return heading, self.wide & ~heading & ~self.note

    def _names_only_labels(self, line: int) -> bool:
        """Whether a header leaves the numbers unnamed: R and pandas do so to row names, and pandas calls counts 0."""
        worded = ~self.numeric
        cells = self.codes[line]
        if not worded.any() or not cells[worded].all():
            return False
        numbers = self.sheet.texts(cells[self.numeric])
        if self.numeric[0] and numbers == [""]:
            return True
        if numbers not in ([""], ["0"]) or worded.sum() < 2:
            return False
        below = self.codes[line + 1 :, worded]
        return not (below == cells[worded]).any() and all(map(repeats_its_values, below.T))

    def _numeric_columns(self) -> Bools:
        sample = self.kinds if self.wide.all() else self.kinds[self.wide]
        sample = sample[1:] if len(sample) > 1 else sample
        late = sample[len(sample) // 2 :]
        numbers, words = (np.count_nonzero(sample == kind, axis=0) for kind in (NUMBER, WORD))
        late_numbers, late_words = (np.count_nonzero(late == kind, axis=0) for kind in (NUMBER, WORD))
        return (numbers >= np.maximum(words, 1)) | (late_numbers > 2 * late_words + 1)

    def _notes(self) -> Bools:
        count = len(self.rows)
        edge = sorted({*range(min(EDGE, count)), *range(max(0, count - EDGE), count)})
        note = np.zeros(count, dtype=bool)
        note[edge] = [self._opens_as_a_note(line) for line in edge]
        if note[self.wide].sum() > min(int(self.wide.sum()), len(edge)) / 2:
            note &= ~self.wide
        return note & ((self.filled <= 2) | (self.filled < self.width - 1))

    def _opens_as_a_note(self, line: int) -> bool:
        """A comment has become one cell, so `# of pets` beside other cells is a heading."""
        text = self.opening(line)
        return bool(vocabulary.NOTE.match(text)) and not (text.startswith("#") and self.filled[line] > 1)


def repeats_its_values(column: Ints) -> bool:
    """Whether its cells come twice or more on average, as answers do."""
    return 2 * len(np.unique(column)) <= len(column)


def _part(cells: Ints, rows: Ints, columns: Ints) -> Ints:
    """These rows and columns, without a copy if they are all."""
    if (len(rows), len(columns)) == cells.shape:
        return cells
    return cells[np.ix_(rows, columns)]
