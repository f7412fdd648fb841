"""What a report to hand in says, whatever its format: each result with its note, its data and its options."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from relentgui import __version__
from relentgui.errors import Refusal
from relentgui.files.pins import datasets_of, find_analysis, request_of
from relentgui.maths.arrays import Progress, no_progress, subprogress
from relentgui.model.analysis import Request
from relentgui.model.data.datasets import Dataset
from relentgui.model.numbers import InformationUnit, render, typed
from relentgui.model.options import AvailableData, Choice, MultiChoice, Option, PerCategory, Stored
from relentgui.model.project.project import Project
from relentgui.model.report.blocks import Block, Grid, Note, Offer, Report, Section, reading_order, walk

MOST_CHARACTERS = 20_000
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 200, 40, 2400
"""What is printed of one text and of one table. The rest is for a file of its own."""

_LONGEST_VALUE = 1500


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
    """`particulars` are the named facts that it takes to repeat the result."""

    heading: str
    note: str
    blocks: tuple[Block, ...] = ()
    particulars: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Manuscript:
    """`faults` repeat, for the user, why some entries have no result."""

    title: str
    entries: tuple[Entry, ...]
    unit: InformationUnit
    faults: tuple[str, ...] = ()

    @property
    def byline(self) -> str:
        return f"{datetime.date.today().isoformat()} · relentgui {__version__} · information in {self.unit}"

    def counter(self, progress: Progress) -> Callable[..., None]:
        """A function to call for each block that is set, or with 0 within a long one, which reports the progress."""
        total, done = sum(1 for entry in self.entries for _ in walk(entry.blocks)), 0

        def advance(blocks: int = 1) -> None:
            nonlocal done
            progress(done / max(total, 1))
            done += blocks

        return advance


def item_of(request: Request, report: Report | None = None, note: str = "") -> Item:
    dataset, title = request.available.dataset, request.analysis.title
    return Item(f"{title}: {dataset.name}" if dataset else title, note, request, report)


def pinned_items(project: Project) -> list[Item]:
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
    entries, faults = [], []
    for index, item in enumerate(items):
        entry, fault = Entry(item.heading, item.note), item.fault
        if request := item.request:
            try:
                report = item.report or request.run(subprogress(progress, index, len(items)))
                blocks = (*report.blocks[:1], *_notices(request), *report.blocks[1:])
                entry = Entry(item.heading, item.note, _printed(blocks, unit), tuple(particulars(request)))
            except Refusal as refusal:
                fault = str(refusal)
        if fault:
            entry = replace(entry, blocks=(Note(f"There is no result. {fault}", warning=True),))
            faults.append(f"{item.heading}: {fault}")
        entries.append(entry)
    if faults and len(faults) == sum(bool(item.heading) for item in items):
        raise Refusal(f"There is no result to export. {faults[0]}")
    if len(entries) == 1 and not title:
        title, entries = entries[0].heading, [replace(entries[0], heading="")]
    elif sum(bool(entry.heading) for entry in entries) > 1:
        numbers = iter(range(1, len(entries) + 1))
        entries = [replace(e, heading=f"{next(numbers)}. {e.heading}") if e.heading else e for e in entries]
    return Manuscript(title or "Report", tuple(entries), unit, tuple(faults))


def _notices(request: Request) -> list[Note]:
    return [Note(notice, warning=True) for dataset in datasets_of(request) for notice in dataset.notices]


def _printed(blocks: Sequence[Block], unit: InformationUnit) -> tuple[Block, ...]:
    """Without what only a window can use, and with very long tables and texts cut, which is said."""
    printed: list[Block] = []
    for block in reading_order(blocks):
        if isinstance(block, Section):
            printed.append(Section(_heading(block.title), _printed(block.blocks, unit)))
        elif isinstance(block, Grid):
            printed += _cut(block)
        elif isinstance(block, Note) and len(text := render(block.text, unit)) > MOST_CHARACTERS:
            printed.append(Note(text[:MOST_CHARACTERS] + "…"))
            printed.append(Note(f"These are the first {MOST_CHARACTERS:,} of {len(text):,} characters."))
        elif not isinstance(block, Offer):
            printed.append(block)
    return tuple(printed)


def _heading(title: str) -> str:
    """On paper there is nothing to unfold, so “Show the working” is “The working”."""
    return title[5].upper() + title[6:] if title.startswith("Show ") else title


def _cut(grid: Grid) -> list[Block]:
    columns = min(len(grid.columns), MOST_COLUMNS)
    rows = min(grid.rows, MOST_ROWS, MOST_CELLS // columns)
    counts = ((rows, grid.rows, "rows"), (columns, len(grid.columns), "columns"))
    if cuts := [f"the first {kept:,} of {whole:,} {noun}" for kept, whole, noun in counts if kept < whole]:
        note = Note(f"These are {' and '.join(cuts)}. The whole table can be saved as CSV from the window.")
        return [grid.part(range(rows), range(columns)), note]
    return [grid]


def particulars(request: Request) -> Iterator[tuple[str, str]]:
    """The data and its origin, every option in force with its default spelled out, the level and the version."""
    for dataset in datasets_of(request):
        yield "Data", f"{dataset.name}: {dataset.summary}"
        yield "Origin", _origin(dataset)
    analysis, available = request.analysis, request.available
    for option in analysis.options.shown(request.stored, available):
        text = _setting(option, request.stored.get(option.name), available)
        yield option.label, text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
    yield "Significance level", typed(request.level)
    yield "Computed by", f"relentgui {__version__}, {analysis.id}"


def _origin(dataset: Dataset) -> str:
    said = [dataset.credit.strip()] if dataset.credit.strip() else []
    if (source := dataset.source) and not source.is_typed:
        names = [name for name, _ in source.files]
        files = ", ".join(names[:5]) + f" and {len(names) - 5:,} more" * (len(names) > 5)
        choices = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in source.choices.items())
        said.append(f"Read from {files}{f' ({choices})' if choices else ''}.")
    return "\n".join(said) or "Typed, edited or derived in relentgui."


def _setting(option: Option[Any], stored: "Stored | None", available: AvailableData) -> str:
    if isinstance(option, PerCategory) and (entries := option.or_default(stored, available)):
        return "\n".join(_spaced(row) for row in option.arguments(entries, available))
    value = option.read(stored, available)
    if isinstance(option, Choice | MultiChoice):
        offered = option.offered(available)
        value = [offered.get(key, key) for key in ([value] if isinstance(value, str) else value)]
    return _spelled(value) or str(getattr(option, "blank", "none"))


def _spaced(row: str) -> str:
    separator = ";" if ";" in row else ","
    return row.replace(separator, f"{separator} ")


def _spelled(value: object) -> str:
    match value:
        case None | str():
            return value or ""
        case bool():
            return "yes" if value else "no"
        case int() | float() | np.number():
            return typed(float(value))
        case Dataset():
            return value.name
        case Iterable():
            return ", ".join(map(_spelled, value))
    return str(value)
