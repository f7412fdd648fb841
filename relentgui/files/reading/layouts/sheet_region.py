"""The table on a sheet: its columns, with their headings and their cells, and the numbers that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.addresses import address, letters, parse_columns
from relentgui.files.reading.formats.numerals import EMPTY, MARK, NUMBER, WORD
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.import_result import ImportResult, Question, Role, quoted
from relentgui.files.reading.layouts import vocabulary
from relentgui.files.reading.options import AUTO
from relentgui.maths.arrays import Floats, Ints
from relentgui.model.data.datasets import Dataset, Series, Table
from relentgui.model.data.texts import Symbolic

SHORT = 12
"""Up to this many rows, that no value comes twice says little."""


def first_seen(codes: Ints) -> tuple[Ints, Ints]:
    """The distinct codes in their order of first appearance, and each code's place among them."""
    distinct, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return distinct[order], np.argsort(order).astype(np.int32)[inverse]


@dataclass(eq=False)
class Field:
    """A column of the body. `headings` has its cell in each header row, and `name` is the one that names it."""

    sheet: Sheet
    place: int
    cells: Ints
    headings: tuple[str, ...]
    name: str
    numeric: bool = False

    @property
    def title(self) -> str:
        """Its name, or else its letter."""
        return self.name or f"Column {letters(self.place)}"

    @cached_property
    def kinds(self) -> Ints:
        """How many cells it has of each kind in `numerals`."""
        return np.bincount(self.sheet.kinds.take(self.cells), minlength=5)

    @cached_property
    def distinct(self) -> int:
        """How many different cells it has, blanks apart."""
        return int(np.count_nonzero(np.diff(np.sort(self.cells), prepend=0)))

    @property
    def unique(self) -> bool:
        """Whether no cell is blank or comes twice."""
        return self.distinct == len(self.cells)

    @property
    def rough(self) -> Floats:
        """Its numbers, before the decimal mark is settled. Good enough to guess a layout from."""
        return self.sheet.rough_values.take(self.cells)

    @cached_property
    def whole(self) -> bool:
        """Whether none of its numbers has a fraction."""
        return not self.sheet.has_fraction.take(self.cells).any()

    @property
    def categorical(self) -> bool:
        """Whether its cells repeat as categories do."""
        if self.numeric:
            return self.distinct <= min(len(self.cells) / 2, 30 if self.whole else 8)
        return len(self.cells) <= 12 or self.distinct <= len(self.cells) / 2

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it runs 1, 2, 3, … or 0, 1, 2, …"""
        opening = self.sheet.rough_values[self.cells[:3]]
        begins_so = self.numeric and opening[0] in (0, 1) and (np.diff(opening) == 1).all()
        return bool(begins_so and (np.diff(self.rough) == 1).all())


class SheetRegion:
    """The table on a sheet. `rows` are those of its body, and `caption` is the text that was set aside above it."""

    def __init__(
        self, findings: ImportResult, header: Ints, rows: Ints, columns: Ints, caption: str, stub: str
    ) -> None:
        assert findings.sheet
        self.findings = findings
        self.sheet = findings.sheet
        self.reading = findings.reading
        self.header = header
        self.rows = rows
        self.has_header = len(header) > 0
        self.height = len(rows)
        self.is_short = self.height <= SHORT
        self.caption = caption
        self.stub = stub
        """The name of the row variable, if it has a line of its own under the header."""
        self.fields = self._filled(self._all_fields(columns))
        if not self.fields:
            raise Refusal("It has headings, and no data under them.", "header_rows")
        findings.headings = {field.place: field.title for field in self.fields}
        findings.paths = {each.place: " · ".join(filter(None, each.headings)) or each.title for each in self.fields}
        findings.row_roles[header] = Role.HEADER
        findings.row_roles[rows] = Role.VALUE

    @property
    def wanted(self) -> type[Dataset]:
        """The kind of dataset that an analysis, or a chosen column of counts, asks for. `Dataset` if any will do."""
        asked = [kind for kind in (Symbolic, Series, Table) if issubclass(self.findings.kind, kind)]
        return next(iter(asked), Table if self.reading.count_column else Dataset)

    @property
    def is_asked_for(self) -> bool:
        """Whether only one kind of dataset will do, so that the sheet need not prove to be of that kind."""
        return self.wanted is not Dataset

    def _all_fields(self, columns: Ints) -> list[Field]:
        levels = [self.sheet.texts(self.sheet.codes[row, columns]) for row in self.header]
        for level in levels[1:]:
            level[:] = ["" if vocabulary.PLACEHOLDER.match(heading) else heading for heading in level]
        naming = max(levels, key=_merit, default=[""] * len(columns))
        fields = []
        for index, place in enumerate(columns.tolist()):
            headings = tuple(level[index] for level in levels)
            name = naming[index] or next(filter(None, reversed(headings)), "")
            fields.append(Field(self.sheet, place, self.sheet.column(self.rows, place), headings, name))
        return fields

    def _filled(self, fields: list[Field]) -> list[Field]:
        """The fields without the empty ones. A named blank column after numbers stays, as counts that are missing."""
        kept: list[Field] = []
        empty = []
        for field in fields:
            is_named = bool(field.name) and not field.name.startswith("Unnamed")
            after_numbers = bool(kept) and kept[-1].numeric
            lacks_numbers = after_numbers and not field.kinds[WORD] and bool(is_named or field.kinds[MARK])
            field.numeric = field.kinds[NUMBER] >= max(field.kinds[WORD], 1) or lacks_numbers
            if field.numeric or field.kinds[EMPTY] < len(self.rows):
                kept.append(field)
            elif is_named:
                empty.append(field.name)
        if empty and kept:
            self.findings.note(f"Left out, as they are empty: the columns {quoted(empty)}.")
        return kept

    def named(self, option: str) -> list[Field] | None:
        """The columns that an option names, or None if it leaves them to be guessed."""
        text = getattr(self.reading, option).strip()
        if text.casefold() in ("", "none"):
            return [] if text else None
        places = parse_columns(text, self.sheet.codes.shape[1], self.findings.headings, option)
        by_place = {field.place: field for field in self.fields}
        if not (found := [by_place[place] for place in places if place in by_place]):
            raise Refusal(f"The column “{text}” is empty, or has been left out.", option)
        return found

    def use(self, fields: Sequence[Field], role: Role, option: str = "") -> None:
        """Record the part that columns play, and the option that would choose them."""
        self.findings.column_roles[[field.place for field in fields]] = role
        if option:
            self.findings.effective_options[option] = lettered(fields)

    def note_unused(self, reason: str, labels: Sequence[Field] = ()) -> None:
        """Name the columns that have no part, unless the user chose the others or they print the `labels` again."""
        unused = [field for field in self.fields if self.findings.column_roles[field.place] == Role.IGNORED]
        unused = [field for field in unused if not any(np.array_equal(field.cells, each.cells) for each in labels)]
        # In a cross-table, the heading above the lowest is that of a group.
        names = [field.headings[-1] if labels and any(field.headings[-1:]) else field.title for field in unused]
        if names and (labels or not self.reading.use_columns):
            self.findings.note(f"Left out, as {reason}: the columns {quoted(list(dict.fromkeys(names)))}.")

    def numbers(self, fields: Sequence[Field], measurements: bool = False) -> Floats:
        """(rows, fields), with NaN where a cell is no number, in the one convention that the cells allow."""
        codes = np.stack([field.cells for field in fields], axis=1)
        style = self.reading.decimal_mark
        if style == AUTO:
            self.findings.effective_options["decimal_mark"] = ""
            style = self._decimal_mark(codes, fields, measurements)
        self.findings.effective_options["decimal_mark"] = style
        return self.sheet.values[:, 1 if style == "comma" else 0][codes]

    def _decimal_mark(self, codes: Ints, fields: Sequence[Field], measurements: bool) -> str:
        used = np.zeros(len(self.sheet.words), dtype=bool)
        used[codes] = True
        point, comma = self.sheet.values.T
        only_point = used & np.isnan(comma) & ~np.isnan(point)
        only_comma = used & np.isnan(point) & ~np.isnan(comma)
        open_ = used & (np.abs(point - comma) > 0)

        def example(words: np.ndarray) -> tuple[str, str]:
            row, column = divmod(int(words[codes].argmax()), codes.shape[1])
            return self.sheet.words[codes[row, column]], address(self.rows[row], fields[column].place)

        if only_point.any() and only_comma.any():
            message = "“{}” ({}) has a decimal point and “{}” ({}) a decimal comma. Use one convention throughout."
            raise Refusal(message.format(*example(only_point), *example(only_comma)), "decimal_mark")
        if only_point.any() or only_comma.any() or not open_.any():
            return "comma" if only_comma.any() else "point"
        text, cell = example(open_)
        as_decimal, as_thousands = ("point", "comma") if "." in text else ("comma", "point")
        remedies = {
            f"{text} is {text.replace('.', '').replace(',', '')}": {"decimal_mark": as_thousands},
            f"{text} has three decimals": {"decimal_mark": as_decimal},
        }
        separator = self.sheet.effective_options.get("separator")
        if separator == "comma" or (measurements and "." in text and separator != "semicolon"):
            if "," in text:
                self.findings.note(f"The comma of “{text}” ({cell}) is read as a thousands mark.", remedies)
            return "point"
        if any(word.isdigit() for word in self.sheet.texts(np.flatnonzero(used & (point >= 1000))[:1000])):
            return as_decimal
        question = f"In “{text}” ({cell}), is the mark a decimal mark or a thousands mark? No other cell settles it."
        raise Question(question, "decimal_mark", remedies)


def lettered(fields: Sequence[Field]) -> str:
    """Columns as the value of an option."""
    return ",".join(f"${letters(field.place)}" for field in fields) or "none"


def _merit(level: list[str]) -> tuple[int, bool, bool]:
    names_counts = any(vocabulary.COUNT.match(cell) for cell in level)
    names_times = any(vocabulary.TIME.match(cell) for cell in level[:1])
    return len(set(level) - {""}), names_counts, names_times
