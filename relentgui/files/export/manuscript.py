"""What a report to hand in says, whatever its format: each result with its note, its data and its options."""

import datetime
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from relentgui import __version__
from relentgui.errors import Refusal
from relentgui.files.export.particulars import particulars
from relentgui.files.pins import datasets_of, find_analysis, request_of
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.analysis import Request
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import (
    Block,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Section,
    Values,
    Verdict,
    in_unit,
    reading_order,
    walk,
)
from relentgui.model.report.plots import Plot

T = TypeVar("T")

MOST_CHARACTERS = 20_000
MOST_ROWS = 200
MOST_COLUMNS = 40
MOST_CELLS = 2400
"""What is printed of one text and of one table. The rest is for a file of its own."""


@dataclass(frozen=True)
class Item:
    """A result to print, with its `report` if that is already known; or a note alone; or why a pin has no result."""

    heading: str = ""
    note: str = ""
    request: Request | None = None
    report: Report | None = None
    fault: str = ""


@dataclass(frozen=True)
class Entry:
    """One part of a report. `particulars` are the named facts that it takes to repeat its result."""

    heading: str
    note: str
    blocks: tuple[Block, ...] = ()
    particulars: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Manuscript:
    """A whole report, ready to be set. `faults` repeat, for the user, why some entries have no result."""

    title: str
    entries: tuple[Entry, ...]
    unit: InformationUnit
    faults: tuple[str, ...] = ()

    @property
    def byline(self) -> str:
        return f"{datetime.date.today().isoformat()} · relentgui {__version__} · information in {self.unit}"

    def blocks(self) -> Iterator[Block]:
        """Every block of every entry, and those inside sections."""
        for entry in self.entries:
            yield from walk(entry.blocks)

    def texts(self) -> Iterator[str]:
        """All the text that is set in a font. Formulas are drawn as shapes."""
        yield self.title
        for entry in self.entries:
            yield entry.heading
            yield entry.note
            yield from itertools.chain.from_iterable(entry.particulars)
        for block in self.blocks():
            yield from _texts_of(block, self.unit)


class BlockCounter:
    """Reports the progress of a writer as the share of a manuscript's blocks that it has begun."""

    def __init__(self, manuscript: Manuscript, progress: Progress) -> None:
        self._progress = progress
        self._total = max(1, len(list(manuscript.blocks())))
        self._begun = 0

    def counted(self, blocks: Iterable[T]) -> Iterator[T]:
        """The same blocks, with the progress reported before each."""
        for block in blocks:
            self.keep_alive()
            self._begun += 1
            yield block

    def keep_alive(self) -> None:
        """Report the same progress again within a long block, so that the work can be cancelled there."""
        self._progress(self._begun / self._total)


def item_of(request: Request, report: Report | None = None, note: str = "") -> Item:
    """The item for one result, headed by its analysis and its data."""
    heading = request.analysis.title
    if dataset := request.available.dataset:
        heading = f"{heading}: {dataset.name}"
    return Item(heading, note, request, report)


def pinned_items(project: Project) -> list[Item]:
    """An item for each pin of the project, in order."""
    items = []
    for pin in project.pins:
        try:
            request = request_of(project, pin)
        except Refusal as refusal:
            analysis = find_analysis(pin.analysis)
            items.append(Item(analysis.title if analysis else pin.analysis, pin.note, fault=str(refusal)))
        else:
            items.append(item_of(request, note=pin.note) if request else Item(note=pin.note))
    return items


def compose(title: str, items: Sequence[Item], unit: InformationUnit, progress: Progress = no_progress) -> Manuscript:
    """Compute what is not yet known. A result that is refused is printed as that, so that the rest is not lost."""
    entries = []
    faults = []
    for index, item in enumerate(items):
        try:
            entries.append(_entry_of(item, unit, subprogress(progress, index, len(items))))
        except Refusal as refusal:
            entries.append(Entry(item.heading, item.note, (Note(f"There is no result. {refusal}", warning=True),)))
            faults.append(f"{item.heading}: {refusal}")
    results = [item for item in items if item.heading]
    if faults and len(faults) == len(results):
        raise Refusal(f"There is no result to export. {faults[0]}")
    if len(entries) == 1 and not title:
        title = entries[0].heading
        entries = [replace(entries[0], heading="")]
    elif len(results) > 1:
        entries = list(_numbered(entries))
    return Manuscript(title or "Report", tuple(entries), unit, tuple(faults))


def _entry_of(item: Item, unit: InformationUnit, progress: Progress) -> Entry:
    if item.fault:
        raise Refusal(item.fault)
    if item.request is None:
        return Entry(item.heading, item.note)
    report = item.report or item.request.run(progress)
    notices = [Note(notice, warning=True) for dataset in datasets_of(item.request) for notice in dataset.notices]
    blocks = (*report.blocks[:1], *notices, *report.blocks[1:])
    return Entry(item.heading, item.note, _printed(in_unit(blocks, unit), unit), tuple(particulars(item.request)))


def _numbered(entries: Sequence[Entry]) -> Iterator[Entry]:
    numbers = itertools.count(1)
    for entry in entries:
        yield replace(entry, heading=f"{next(numbers)}. {entry.heading}") if entry.heading else entry


def _printed(blocks: Sequence[Block], unit: InformationUnit) -> tuple[Block, ...]:
    """Without what only a window can use, and with very long tables and texts cut, which is said."""
    printed: list[Block] = []
    for block in reading_order(blocks):
        if isinstance(block, Section):
            printed.append(Section(block.printed_title or block.title, _printed(block.blocks, unit)))
        elif isinstance(block, Grid):
            printed += _cut_table(block)
        elif isinstance(block, Note):
            printed += _cut_note(block, unit)
        elif not isinstance(block, Offer):
            printed.append(block)
    return tuple(printed)


def _cut_note(note: Note, unit: InformationUnit) -> list[Block]:
    text = render(note.text, unit)
    if len(text) <= MOST_CHARACTERS:
        return [note]
    explanation = f"These are the first {MOST_CHARACTERS:,} of {len(text):,} characters."
    return [Note(text[:MOST_CHARACTERS] + "…"), Note(explanation)]


def _cut_table(grid: Grid) -> list[Block]:
    all_columns = len(grid.columns)
    columns = min(all_columns, MOST_COLUMNS)
    rows = min(grid.rows, MOST_ROWS, MOST_CELLS // columns)
    if rows < grid.rows and columns < all_columns:
        cut = (
            f"These are the first {rows:,} of {grid.rows:,} rows and the first {columns:,} of {all_columns:,} columns."
        )
    elif rows < grid.rows:
        cut = f"These are the first {rows:,} of {grid.rows:,} rows."
    elif columns < all_columns:
        cut = f"These are the first {columns:,} of {all_columns:,} columns."
    else:
        return [grid]
    note = Note(f"{cut} The whole table can be saved as CSV from the window.")
    return [grid.part(range(rows), range(columns)), note]


def _texts_of(block: Block, unit: InformationUnit) -> Iterator[str]:
    match block:
        case Verdict():
            yield render(block.sentence, unit)
        case Note():
            yield render(block.text, unit)
        case Formula():
            yield render(block.caption, unit)
        case Section():
            yield block.title
        case Plot():
            yield from block.texts()
        case Values():
            for item in block.items:
                yield item.label
                yield render(item.value, unit)
        case Grid():
            yield block.title
            for column in block.columns:
                yield column.heading
                yield from (cell for cell in column.cells if isinstance(cell, str))
