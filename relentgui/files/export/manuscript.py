"""What a report to hand in says, whatever its format: each result with its note, its data and its options."""

import datetime
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from relentgui import __version__
from relentgui.errors import Refusal
from relentgui.files.export.methods import methods_of
from relentgui.files.export.particulars import particulars
from relentgui.files.export.titles import title_of
from relentgui.files.pins import datasets_of, find_analysis, request_of
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.numbers import InformationUnit, render
from relentgui.model.project.project import Pin, Project
from relentgui.model.report.blocks import (
    Block,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Values,
    Verdict,
    in_unit,
    reading_order,
    walk,
)
from relentgui.model.report.parts import METHODS, PARTICULARS, chosen_blocks, on_paper
from relentgui.model.report.plots import Plot
from relentgui.model.report.table_style import AS_ON_SCREEN, TableStyle
from relentgui.model.request import Request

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
    parts: frozenset[str] | None = None
    """The keys of the parts to print, or None for the whole result."""
    captions: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_result(self) -> bool:
        """Whether it is more than a note."""
        return self.request is not None or bool(self.fault)

    def prints(self, key: str) -> bool:
        """Whether the part with this key is printed."""
        return self.parts is None or key in self.parts


@dataclass(frozen=True)
class Entry:
    """One part of a report. `particulars` are the named facts that it takes to repeat its result."""

    heading: str
    note: str
    blocks: tuple[Block, ...] = ()
    particulars: tuple[tuple[str, str], ...] = ()
    methods: str = ""
    references: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    """What holds for a whole report. With no `date`, it is dated today."""

    author: str = ""
    date: str = ""
    table_style: TableStyle = AS_ON_SCREEN

    @classmethod
    def of(cls, project: Project) -> "Settings":
        """Those of a project's report."""
        return cls(project.author.strip(), project.date.strip(), project.table_style)


_NO_SETTINGS = Settings()


@dataclass(frozen=True)
class Manuscript:
    """A whole report, ready to be set. `faults` repeat, for the user, why some entries have no result."""

    title: str
    entries: tuple[Entry, ...]
    unit: InformationUnit
    faults: tuple[str, ...] = ()
    author: str = ""
    date: str = ""

    @property
    def byline(self) -> str:
        """The line under the title."""
        date = self.date or datetime.date.today().isoformat()
        return " · ".join(filter(None, (self.author, date, f"relentgui {__version__}", f"information in {self.unit}")))

    @property
    def references(self) -> list[str]:
        """The works that its methods paragraphs name, in alphabetical order."""
        return sorted({reference for entry in self.entries for reference in entry.references})

    def blocks(self) -> Iterator[Block]:
        """Every block of every entry, and those inside sections."""
        for entry in self.entries:
            yield from walk(entry.blocks)

    def texts(self) -> Iterator[str]:
        """All the text that is set in a font. Formulas are drawn as shapes."""
        yield self.title
        yield self.byline
        for entry in self.entries:
            yield entry.heading
            yield entry.note
            yield entry.methods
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
    """The item for the whole of one result."""
    return Item(title_of(request), note, request, report)


def pinned_items(project: Project) -> list[Item]:
    """An item for each pin of the project, in order."""
    return [_item_of_pin(project, pin) for pin in project.pins]


def _item_of_pin(project: Project, pin: Pin) -> Item:
    title = pin.title.strip()
    try:
        request = request_of(project, pin)
    except Refusal as refusal:
        analysis = find_analysis(pin.analysis)
        return Item(title or (analysis.title if analysis else pin.analysis), pin.note, fault=str(refusal))
    if request is None:
        return Item(title, pin.note)
    return Item(title or title_of(request), pin.note, request, parts=pin.parts, captions=pin.captions)


def compose(
    title: str,
    items: Sequence[Item],
    unit: InformationUnit,
    progress: Progress = no_progress,
    settings: Settings = _NO_SETTINGS,
) -> Manuscript:
    """Compute what is not yet known. A result that is refused is printed as that, so that the rest is not lost."""
    entries = []
    faults = []
    for index, item in enumerate(items):
        try:
            entries.append(_entry_of(item, unit, settings.table_style, subprogress(progress, index, len(items))))
        except Refusal as refusal:
            entries.append(Entry(item.heading, item.note, (Note(f"There is no result. {refusal}", warning=True),)))
            faults.append(f"{item.heading}: {refusal}")
    results = [item for item in items if item.is_result]
    if faults and len(faults) == len(results):
        raise Refusal(f"There is no result to export. {faults[0]}")
    if len(entries) == 1 and not title and entries[0].heading:
        title = entries[0].heading
        entries = [replace(entries[0], heading="")]
    elif len(results) > 1:
        entries = list(_numbered(entries))
    return Manuscript(title or "Report", tuple(entries), unit, tuple(faults), settings.author, settings.date)


def _entry_of(item: Item, unit: InformationUnit, style: TableStyle, progress: Progress) -> Entry:
    if item.fault:
        raise Refusal(item.fault)
    if item.request is None:
        return Entry(item.heading, item.note)
    report = item.report or item.request.run(progress)
    particular_facts = tuple(particulars(item.request)) if item.prints(PARTICULARS) else ()
    entry = Entry(item.heading, item.note, printed_blocks(item, report.blocks, unit, style), particular_facts)
    if not item.prints(METHODS):
        return entry
    methods = methods_of(item.request, report)
    return replace(entry, methods=methods.text, references=methods.references)


def printed_blocks(item: Item, blocks: Sequence[Block], unit: InformationUnit, style: TableStyle) -> tuple[Block, ...]:
    """What is printed of the blocks of an item's result, with the notices of its data."""
    chosen = on_paper(blocks) if item.parts is None else chosen_blocks(blocks, item.parts, item.captions)
    datasets = datasets_of(item.request) if item.request else []
    notices = [Note(notice, warning=True) for dataset in datasets for notice in dataset.notices]
    return _printed(in_unit((*chosen[:1], *notices, *chosen[1:]), unit), unit, style)


def _numbered(entries: Sequence[Entry]) -> Iterator[Entry]:
    numbers = itertools.count(1)
    for entry in entries:
        yield replace(entry, heading=f"{next(numbers)}. {entry.heading}") if entry.heading else entry


def _printed(blocks: Sequence[Block], unit: InformationUnit, style: TableStyle) -> tuple[Block, ...]:
    """With the tables in their style, and with very long tables and texts cut, which is said."""
    printed: list[Block] = []
    for block in reading_order(blocks):
        if isinstance(block, Section):
            printed.append(Section(block.title, _printed(block.blocks, unit, style)))
        elif isinstance(block, Grid):
            grid, *remarks = _cut_table(block)
            assert isinstance(grid, Grid)
            printed += [style.applied(grid, unit), *remarks]
        elif isinstance(block, Note):
            printed += _cut_note(block, unit)
        else:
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
    return [grid.part(range(rows), range(columns)), Note(cut)]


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
