"""A result as data: a closed set of blocks that hold raw numbers with their unit. All text is plain text."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np

from relentgui.maths.arrays import Floats, Ints, Numbers
from relentgui.model.data.datasets import Dataset
from relentgui.model.numbers import InformationUnit, Number, Unit, Words, format_number, render
from relentgui.model.report import glossary
from relentgui.model.report.links import LinkAt
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import words_on_paper
from relentgui.model.report.plots import Heat, Mark, Plot, Scale, Tiles
from relentgui.model.report.tex import tex_in
from relentgui.model.units import text_in


@dataclass(frozen=True)
class Verdict:
    """One plain sentence. `brief` is its few words for a list, and `citation` its form for a paper."""

    sentence: Words
    brief: Words
    outcome: Literal["rejected", "kept", "neutral"] = "neutral"
    citation: Words = ""

    @property
    def ink(self) -> Ink:
        """The colour of its outcome."""
        return {"rejected": Ink.REJECT, "kept": Ink.FIT, "neutral": Ink.MUTED}[self.outcome]

    def for_a_paper(self, unit: InformationUnit) -> str:
        """The result as a paper would cite it."""
        return render(words_on_paper(self.citation or self.sentence), unit)


@dataclass(frozen=True)
class Value:
    """One labelled figure. It is explained by `help`, or else by the glossary's entry with the key `term`."""

    label: str
    value: Number | Words
    help: str = ""
    term: str = field(default="", kw_only=True)

    @property
    def explanation(self) -> str:
        """The text of its tooltip."""
        return self.help or _glossary_text(self.term)

    def in_unit(self, unit: InformationUnit) -> "Value":
        """The figure with its label and explanation as they read in this unit."""
        return replace(self, label=text_in(self.label, unit), help=text_in(self.explanation, unit))


def _glossary_text(term: str) -> str:
    return glossary.by_key()[term].text if term else ""


@dataclass(frozen=True)
class Values:
    """Figures that are shown side by side."""

    items: tuple[Value, ...]


@dataclass(frozen=True, eq=False)
class Column:
    """Texts, or numbers of one unit with NaN for an empty cell. `help` and `term` explain it, as for a `Value`."""

    heading: str
    cells: Sequence[str] | Numbers
    unit: Unit = Unit.PLAIN
    help: str = ""
    figures: bool = False
    """Its texts are figures, such as “≤ 0.001”, which would read as part of the number to their left."""
    leads_on: bool = field(default=False, kw_only=True)
    """Its texts run on into the next column."""
    term: str = field(default="", kw_only=True)

    @property
    def explanation(self) -> str:
        """The text of its heading's tooltip."""
        return self.help or _glossary_text(self.term)

    @property
    def aligns_right(self) -> bool:
        """Whether its cells are set flush right."""
        return self.figures or self.leads_on or self.is_numeric

    @property
    def is_numeric(self) -> bool:
        """Whether its cells are numbers."""
        return isinstance(self.cells, np.ndarray)

    def in_unit(self, unit: InformationUnit) -> "Column":
        """The column with its heading and explanation as they read in this unit."""
        return replace(self, heading=text_in(self.heading, unit), help=text_in(self.explanation, unit))

    def title(self, unit: InformationUnit) -> str:
        """Its heading, with the unit if it holds information."""
        heading = text_in(self.heading, unit)
        return f"{heading} ({unit})" if self.unit is Unit.NATS and heading else heading

    def text(self, row: int, unit: InformationUnit) -> str:
        """One cell as it is shown."""
        cell = self.cells[row]
        return text_in(cell, unit) if isinstance(cell, str) else format_number(float(cell), self.unit, unit)


@dataclass(frozen=True, eq=False)
class Grid:
    """A table. Its first column names the rows, and the `marked` rows are emphasised."""

    title: str
    columns: tuple[Column, ...]
    marked: tuple[int, ...] = ()
    link_at: LinkAt | None = field(default=None, kw_only=True)
    """Where a click on each row leads."""

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(self.columns[0].cells)

    def part(self, rows: Sequence[int] | Ints, columns: Sequence[int] | None = None) -> "Grid":
        """These rows and columns, in this order."""
        wanted = np.asarray(rows, dtype=np.int64)

        def cut(column: Column) -> Column:
            cells = column.cells
            kept = cells[wanted] if isinstance(cells, np.ndarray) else [cells[row] for row in wanted.tolist()]
            return replace(column, cells=kept)

        chosen = self.columns if columns is None else [self.columns[place] for place in columns]
        return Grid(self.title, tuple(map(cut, chosen)), tuple(np.flatnonzero(np.isin(wanted, self.marked)).tolist()))


def matrix_grid(
    title: str, corner: str, rows: Sequence[str], columns: Sequence[str], cells: Numbers, unit: Unit = Unit.PLAIN
) -> Grid:
    """A matrix as a table, with `corner` above the names of its rows."""
    # These headings are the user's own, so a category called K must not be explained as a term.
    numbers = (Column(label, cells[:, index], unit, label) for index, label in enumerate(columns))
    return Grid(title, (Column(corner, rows, help=corner), *numbers))


def plot_grid(plot: Plot) -> Grid:
    """The numbers behind a plot, one row a point."""
    names: list[str] = []
    pieces: list[Floats] = [np.empty((5, 0))]
    for mark in plot.marks:
        points = _points(mark)
        deciding = points[2:3] if isinstance(mark, Heat) else points
        is_shown = np.logical_or.reduce(~np.isnan(deciding))
        mark_name = getattr(mark, "text", "") or mark.label or plot.title
        point_names = getattr(mark, "names", ()) or [mark_name] * len(is_shown)
        names += [name for name, shown in zip(point_names, is_shown, strict=True) if shown]
        pieces.append(points[:, is_shown])
    xs, ys, shades, middle_xs, middle_ys = np.concatenate(pieces, axis=1)
    columns = [
        Column("Mark", names),
        _axis_column(plot.x, "x", xs, middle_xs),
        _axis_column(plot.y, "y", ys, middle_ys),
    ]
    if not np.isnan(shades).all():
        columns.append(Column("Value", shades))
    return Grid(plot.title, tuple(columns))


def _axis_column(scale: Scale, letter: str, values: Floats, middles: Floats) -> Column:
    """The coordinates along one axis, as names if the axis has a name for each."""
    heading = scale.label or letter
    if scale.categories:
        names = dict(enumerate(scale.categories))
        return Column(heading, [names.get(place, "") for place in np.round(middles).tolist()])
    ticks = {round(position, 9): name for position, name in scale.ticks}
    if ticks and all(round(middle, 9) in ticks for middle in middles.tolist()):
        return Column(heading, [ticks[round(middle, 9)] for middle in middles.tolist()])
    return Column(heading, values)


def _points(mark: Mark) -> Floats:
    """The x, y and shade of each point of a mark, then the x and y of its middle, (5, points). NaN is for none."""
    x = mark.x
    y = mark.y
    shades = mark.values if isinstance(mark, Heat | Tiles) else None
    if isinstance(mark, Heat):
        height, width = mark.values.shape
        x = mark.x + (np.arange(width) + 0.5) * (mark.x_end - mark.x) / width
        y = mark.y + (np.arange(height)[:, None] + 0.5) * (mark.y_end - mark.y) / height
    middles = ((mark.x + mark.x_end) / 2, (mark.y + mark.y_end) / 2) if isinstance(mark, Tiles) else (x, y)
    coordinates = [np.asarray(each, dtype=float) for each in (x, y, shades, *middles)]
    return np.stack(np.broadcast_arrays(*coordinates)).reshape(5, -1)


@dataclass(frozen=True)
class Formula:
    """One line of TeX, within what matplotlib's mathtext sets. Users' text goes in the caption, never in `tex`.

    The commands of `model.report.tex` make it follow the unit, so it is typeset only after `in_unit`.
    """

    tex: str
    caption: Words = ""


@dataclass(frozen=True)
class Note:
    """A remark on a result. A `warning` qualifies the verdict."""

    text: Words
    warning: bool = False
    is_scope: bool = field(default=False, kw_only=True)
    """It says which data the result is about, so it stays in view."""


@dataclass(frozen=True)
class Offer:
    """A dataset that the result made, which one click adds to the project."""

    label: str
    dataset: Dataset
    in_place_of: Dataset | None = field(default=None, kw_only=True)
    """The cases that it replaces, where it is those same cases with a variable added."""


@dataclass(frozen=True)
class Section:
    """Blocks under a heading, folded away on screen until they are asked for."""

    title: str
    blocks: tuple["Block", ...]
    printed_title: str = field(default="", kw_only=True)
    """Its heading on paper, where there is nothing to unfold, if that differs."""


def working_section(blocks: tuple["Block", ...]) -> Section:
    """The section that holds a result's formulas."""
    return Section("Show the working", blocks, printed_title="The working")


Block: TypeAlias = Verdict | Values | Grid | Formula | Note | Offer | Plot | Section


@dataclass(frozen=True, eq=False)
class Report:
    """The whole result of an analysis, as it is shown.

    It reads from the top: the verdict, figures, plots, tables, then the working. The order ranks them: see `Shape`.

    `values` are the named results, in nats, that `--json` prints and lessons quote.
    """

    blocks: tuple[Block, ...]
    values: Mapping[str, object] = field(default_factory=dict)

    def with_note(self, note: Note | None) -> "Report":
        """The report with this note after its verdict and first figures, unless it has the note already."""
        if note is None or note in self.blocks:
            return self
        place = len(list(itertools.takewhile(lambda block: isinstance(block, Verdict | Values), self.blocks)))
        return Report((*self.blocks[:place], note, *self.blocks[place:]), self.values)

    @property
    def verdict(self) -> Verdict:
        """Its one-sentence conclusion."""
        return next(block for block in self.blocks if isinstance(block, Verdict))


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Every block, and those inside sections."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)


def pictures_of(report: Report) -> list[Plot]:
    """Every plot of a report, in order."""
    return [block for block in walk(report.blocks) if isinstance(block, Plot)]


def in_unit(blocks: Sequence[Block], unit: InformationUnit) -> tuple[Block, ...]:
    """The blocks with their labels, explanations and formulas as they read in this unit.

    Numbers and `Words` still hold nats, and are converted by `render`. A plot has an `in_unit` of its own.
    """
    return tuple(_block_in(block, unit) for block in blocks)


def _block_in(block: Block, unit: InformationUnit) -> Block:
    match block:
        case Values():
            return Values(tuple(item.in_unit(unit) for item in block.items))
        case Grid():
            columns = tuple(column.in_unit(unit) for column in block.columns)
            return replace(block, title=text_in(block.title, unit), columns=columns)
        case Formula():
            return replace(block, tex=tex_in(block.tex, unit))
        case Section():
            return replace(block, blocks=in_unit(block.blocks, unit))
        case _:
            return block


def reading_order(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with each warning moved up beside the verdict that it qualifies."""
    if not blocks or not isinstance(blocks[0], Verdict):
        return list(blocks)
    return [blocks[0], *sorted(blocks[1:], key=lambda block: not (isinstance(block, Note) and block.warning))]


def plot_rows(plots: Sequence[Plot], paired: bool = True) -> list[list[int]]:
    """The places of the plots in each row: two a row, but a wide plot, or one left over, has the whole row."""
    rows: list[list[int]] = []
    for place, plot in enumerate(plots):
        if paired and rows and len(rows[-1]) == 1 and not (plot.wide or plots[place - 1].wide):
            rows[-1].append(place)
        else:
            rows.append([place])
    return rows
