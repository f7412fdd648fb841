"""What one reading of a source found: all that the import preview shows, whether or not it ends in a dataset."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

import numpy as np

from relentgui.errors import Refusal
from relentgui.files.reading.formats.sheet import Sheet
from relentgui.files.reading.options import Reading
from relentgui.maths.arrays import Ints, Progress, no_progress
from relentgui.model.data.datasets import Dataset, Source
from relentgui.model.options import AvailableData

Remedies: TypeAlias = Mapping[str, Mapping[str, str]]
"""For the text of a button, the choices that it makes."""


class Role(IntEnum):
    """The part that a cell plays, by which the preview colours it."""

    IGNORED = 0
    HEADER = 1
    LABEL = 2
    VALUE = 3
    TOTAL = 4
    FAULT = 5


@dataclass(frozen=True)
class Notice:
    """Something that the reader did. A `doubt` is a guess that the user should see before trusting a result."""

    text: str
    remedies: Remedies = field(default_factory=dict)
    doubt: bool = False


@dataclass(frozen=True, eq=False)
class PlainFile:
    """A file of text with no markup. One that was converted has a known `encoding`, and may have `headings`."""

    name: str
    content: bytes
    encoding: str = ""
    headings: frozenset[str] = frozenset()
    is_fasta: bool = False


class Question(Refusal):
    """A refusal that one of its `remedies` answers."""

    def __init__(self, message: str, field: str, remedies: Remedies) -> None:
        super().__init__(message, field)
        self.remedies = remedies


class ImportResult:
    """What one reading found. `effective_options` holds the value in effect of each choice that played a part."""

    def __init__(self, source: Source, kind: type[Dataset] = Dataset, progress: Progress = no_progress) -> None:
        self.source = source
        self.kind = kind
        self.progress = progress
        self.reading = Reading({}, AvailableData())
        self.effective_options: dict[str, str] = {}
        self.notices: list[Notice] = []
        self.dataset: Dataset | None = None
        self.refusal: Refusal | None = None
        self.excerpt = ""
        self.contents = source.files
        """The name and the bytes of each of the source's files, with gzip undone."""
        self.files: list[PlainFile] = []
        """The source's files of text, unpacked and converted."""
        self.side_sheets: list[tuple[str, bytes]] = []
        """The sheets that were among them."""
        self.is_listing = bool(source.folder)
        """The files were found in a folder or an archive, and were not picked one by one."""
        self.parsed: Sheet | None = None
        """The sheet as the file has it. `sheet` has the user's corrections too."""
        self.sheet: Sheet | None = None
        self.headings: dict[int, str] = {}
        self.paths: dict[int, str] = {}
        """For each column, its headings from every row of the header."""
        self.row_roles: Ints = np.zeros(0, dtype=np.uint8)
        self.column_roles: Ints = np.zeros(0, dtype=np.uint8)
        self.faults: set[tuple[int, int]] = set()

    @property
    def needs_a_look(self) -> bool:
        """Whether the preview should open before the dataset is used."""
        return self.refusal is not None or any(notice.doubt for notice in self.notices)

    def note(self, text: str, remedies: Remedies | None = None, *, doubt: bool = False) -> None:
        """Add a notice."""
        self.notices.append(Notice(text, remedies or {}, doubt))

    def show(self, sheet: Sheet) -> None:
        """Take this sheet for the preview, with no part yet for any cell."""
        self.sheet = sheet
        self.row_roles, self.column_roles = (np.zeros(size, dtype=np.uint8) for size in sheet.codes.shape)

    def role(self, row: int, column: int) -> Role:
        """The part that a cell plays, from those of its row and its column."""
        roles = Role(self.row_roles[row]), Role(self.column_roles[column])
        if (row, column) in self.faults:
            return Role.FAULT
        return next((role for role in (Role.IGNORED, Role.HEADER, Role.TOTAL) if role in roles), roles[1])


def quoted(names: Sequence[str], most: int = 4) -> str:
    """A short list for a message: “a”, “b” and 3 more."""
    shown = [f"“{name if len(name) <= 40 else name[:39] + '…'}”" for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str) -> str:
    """A number with its noun: 1 row, 2 rows."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
