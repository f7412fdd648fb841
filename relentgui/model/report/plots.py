"""A plot as data: two scales and a closed set of marks. The screen and the exports each draw all of them.

Coordinates that are not finite are skipped, so NaN breaks a line. All text is plain text.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from relentgui.maths.arrays import Numbers
from relentgui.model.numbers import InformationUnit, format_number, per_nat
from relentgui.model.report.colour_names import with_true_colours
from relentgui.model.report.links import Targets
from relentgui.model.report.palette import Ink
from relentgui.model.units import text_in

MOST_LEGEND_ENTRIES = 16
_RULE_WIDTH = 1.8
_MOST_OUTLINED_TILES = 900


@dataclass(frozen=True)
class Scale:
    """One axis of a plot.

    `categories` label the positions 0, 1, 2…. An `information` scale holds nats, and follows nats or bits.
    """

    label: str = ""
    _: KW_ONLY
    categories: tuple[str, ...] = ()
    ticks: tuple[tuple[float, str], ...] = ()
    limits: tuple[float, float] | None = None
    logarithmic: bool = False
    information: bool = False
    whole: bool = False
    downward: bool = False
    hidden: bool = False

    @property
    def named_ticks(self) -> tuple[tuple[float, str], ...]:
        return self.ticks or tuple(enumerate(self.categories))

    def positions(self, extent: tuple[float, float]) -> tuple[float, float]:
        """Where a range of values lies along the axis: at their logarithms, if the scale is logarithmic."""
        if self.logarithmic:
            return math.log10(extent[0]), math.log10(extent[1])
        return extent


@dataclass(frozen=True, eq=False, kw_only=True)
class Styled:
    """What all marks have. One with a `label` is in the legend. Fields named x… and y… are coordinates."""

    ink: Ink = Ink.DATA
    label: str = ""
    opacity: float = 1.0


Dash: TypeAlias = Literal["solid", "dashed", "dotted"]
Symbol: TypeAlias = Literal["circle", "square", "diamond", "triangle", "cross", "ring"]


@dataclass(frozen=True, eq=False)
class Line(Styled):
    """A line through the points in order, `width` pixels thick."""

    x: Numbers
    y: Numbers
    dash: Dash = "solid"
    width: float = 2.0


@dataclass(frozen=True, eq=False)
class Points(Styled):
    """Symbols, with their `names` beside them. `size` is a diameter in pixels, for all or for each."""

    x: Numbers
    y: Numbers
    symbol: Symbol = "circle"
    size: float | Numbers = 8.0
    names: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Bars(Styled):
    """Upright bars centred on x, from `y_base` to y."""

    x: Numbers
    y: Numbers
    width: float = 0.8
    y_base: float | Numbers = 0.0


@dataclass(frozen=True, eq=False)
class Area(Styled):
    """A filled polygon, or one for each row if the coordinates are (polygons, corners)."""

    x: Numbers
    y: Numbers


@dataclass(frozen=True, eq=False)
class Rule(Styled):
    """A line across the whole plot, upright at x or level at y."""

    x: float | None = None
    y: float | None = None
    dash: Dash = "dashed"


@dataclass(frozen=True)
class Shading:
    """How values become colours, from `low` to `high`. One with a `label` gets a colour bar.

    `legend_entries` finds whether any value lies beyond an end, so that the bar can say so.
    """

    low: float
    high: float
    label: str = ""
    diverging: bool = False
    information: bool = False
    is_clipped_below: bool = False
    is_clipped_above: bool = False

    def end_texts(self) -> tuple[str, str]:
        """What is written at the low and the high end of its bar."""
        low, high = (format_number(float(f"{end:.3g}")) for end in (self.low, self.high))
        return f"≤ {low}" if self.is_clipped_below else low, f"≥ {high}" if self.is_clipped_above else high

    def applied_to(self, values: Numbers) -> "Shading":
        """The shading, marked as clipped at each end that some of the values pass."""
        slack = 1e-6 * abs(self.high - self.low)
        is_below = bool((values < self.low - slack).any())
        is_above = bool((values > self.high + slack).any())
        return replace(self, is_clipped_below=is_below, is_clipped_above=is_above)

    def shares(self, values: Numbers) -> Numbers:
        shares: Numbers = np.clip((values - self.low) / ((self.high - self.low) or 1.0), 0, 1)
        return shares


@dataclass(frozen=True, eq=False)
class Tiles(Styled):
    """Rectangles in the mark's ink, or coloured by `values`. Each name is written inside where it fits."""

    x: Numbers
    x_end: Numbers
    y: Numbers
    y_end: Numbers
    values: Numbers | None = None
    shading: Shading | None = None
    names: tuple[str, ...] = ()

    @property
    def is_outlined(self) -> bool:
        """Whether each tile has an edge, without which a pale one would merge with the paper."""
        return self.values is not None and np.size(self.x) <= _MOST_OUTLINED_TILES

    @property
    def is_solid(self) -> bool:
        """Whether the tiles are so dark that their names are written in the colour of the paper."""
        return self.values is None and self.opacity > 0.6


@dataclass(frozen=True, eq=False)
class Heat(Styled):
    """An image (rows, columns) whose first row lies at y and first column at x. NaN is transparent."""

    values: Numbers
    shading: Shading
    x: float
    x_end: float
    y: float
    y_end: float
    smooth: bool = False


@dataclass(frozen=True, eq=False)
class Label(Styled):
    """Text whose `anchor` lies at the point: (0, 0) is its lower left corner and (1, 1) its upper right.

    One with `nats` reads as that amount, in the unit on show, to so many `digits`.
    One that `gives_way` is left out where it would cover a point or other text.
    """

    x: float
    y: float
    text: str
    anchor: tuple[float, float] = (0.5, 0.5)
    bold: bool = False
    nats: float | None = None
    digits: int = 3
    gives_way: bool = False


@dataclass(frozen=True, eq=False)
class Handle(Styled):
    """A point that can be dragged. A view reports its moves under `name`, and writes `text` beside it."""

    x: float
    y: float
    name: str
    text: str = ""
    symbol: Symbol = "diamond"


Mark: TypeAlias = Line | Points | Bars | Area | Rule | Tiles | Heat | Label | Handle


@dataclass(frozen=True, eq=False)
class Plot:
    """Marks on two scales, drawn in order. An `isometric` plot keeps shapes true; a `wide` one has a whole row."""

    title: str
    x: Scale
    y: Scale
    marks: tuple[Mark, ...]
    _: KW_ONLY
    isometric: bool = False
    wide: bool = False
    tall: bool = False
    targets: tuple[Targets, ...] = ()
    """The places where a click leads to another result."""

    def in_unit(self, unit: InformationUnit) -> "Plot":
        """The plot to draw: information converted from nats, and its unit written in the labels."""
        factor = per_nat(unit)
        marks = [_with_own_amounts_in(_labelled_in(mark, unit), unit) for mark in with_true_colours(self.marks)]
        targets = self.targets
        for axis, scale in (("x", self.x), ("y", self.y)):
            if scale.information and factor != 1:
                marks = [_stretched(mark, axis, factor) for mark in marks]
                targets = tuple(_stretched(each, axis, factor) for each in targets)
        title = text_in(self.title, unit)
        x = _scale_in(self.x, unit)
        y = _scale_in(self.y, unit)
        return replace(self, title=title, x=x, y=y, marks=tuple(marks), targets=targets)

    def extent(self, axis: Literal["x", "y"]) -> tuple[float, float]:
        """The range to show: the scale's limits, or all the marks with a margin."""
        scale = self.x if axis == "x" else self.y
        if scale.limits:
            return scale.limits
        positions = self._positions(axis, scale)
        low = float(positions.min()) if len(positions) else 0.0
        high = float(positions.max()) if len(positions) else 1.0
        if scale.categories:
            margin = 0.0
        elif high > low:
            margin = 0.05 * (high - low)
        else:
            margin = max(0.5, 0.05 * abs(low))
        stands_on_zero = axis == "y" and low == 0 and high > 0
        if not stands_on_zero:
            low -= margin
        high += margin
        if scale.logarithmic:
            return 10 ** max(low, -307), 10 ** min(high, 307)
        return low, high

    def texts(self) -> Iterator[str]:
        """All the text that may be written on the plot, other than numbers."""
        yield self.title
        for scale in (self.x, self.y):
            yield scale.label
            yield from (text for _, text in scale.named_ticks)
        yield from legend_entries(self.marks)
        for mark in self.marks:
            if isinstance(mark, Label | Handle):
                yield mark.text
            elif isinstance(mark, Points | Tiles):
                yield from mark.names

    def _positions(self, axis: str, scale: Scale) -> Numbers:
        """The finite positions along an axis of all that it has to show."""
        coordinates = [np.empty(0)]
        if scale.categories:
            coordinates.append(np.array([-0.5, len(scale.categories) - 0.5]))
        for mark in self.marks:
            coordinates += [np.asarray(values, dtype=float).ravel() for values in _coordinates(mark, axis).values()]
            if isinstance(mark, Bars) and axis == "x":
                coordinates += [mark.x - mark.width / 2, mark.x + mark.width / 2]
        positions = np.concatenate(coordinates)
        if scale.logarithmic:
            positions = np.log10(positions[positions > 0])
        return positions[np.isfinite(positions)]


def _coordinates(mark: Mark | Targets, axis: str) -> dict[str, Any]:
    """A mark's coordinates along one axis, by the names of their fields."""
    candidates = {name: getattr(mark, name, None) for name in (axis, f"{axis}_end", f"{axis}_base")}
    return {name: values for name, values in candidates.items() if values is not None}


_Placed = TypeVar("_Placed", bound=Mark | Targets)


def _stretched(mark: _Placed, axis: str, factor: float) -> _Placed:
    changes = {name: values * factor for name, values in _coordinates(mark, axis).items()}
    return replace(mark, **changes)


def _scale_in(scale: Scale, unit: InformationUnit) -> Scale:
    scale = replace(scale, label=text_in(scale.label, unit))
    if not scale.information:
        return scale
    factor = per_nat(unit)
    limits = (scale.limits[0] * factor, scale.limits[1] * factor) if scale.limits else None
    return replace(scale, label=f"{scale.label} ({unit})", limits=limits, information=False)


def _labelled_in(mark: Mark, unit: InformationUnit) -> Mark:
    label = text_in(mark.label, unit)
    return mark if label is mark.label else replace(mark, label=label)


def _with_own_amounts_in(mark: Mark, unit: InformationUnit) -> Mark:
    """The mark with the information that it holds apart from its coordinates converted: its shading or its text."""
    factor = per_nat(unit)
    if isinstance(mark, Label) and mark.nats is not None and factor != 1:
        return replace(mark, text=f"{mark.nats * factor:.{mark.digits}g}", nats=None)
    if isinstance(mark, Tiles | Heat) and mark.values is not None and mark.shading and mark.shading.information:
        in_nats = mark.shading
        label = f"{text_in(in_nats.label, unit)} ({unit})"
        shading = Shading(in_nats.low * factor, in_nats.high * factor, label, diverging=in_nats.diverging)
        values = mark.values if factor == 1 else mark.values * factor
        if isinstance(mark, Tiles):
            mark = replace(mark, names=tuple(text_in(name, unit) for name in mark.names))
        return replace(mark, shading=shading, values=values)
    return mark


def legend_entries(marks: Iterable[Mark]) -> dict[str, Mark | Shading]:
    """What a legend explains, by its label: the first mark or shading to have each."""
    entries: dict[str, Mark | Shading] = {}
    for mark in marks:
        if isinstance(mark, Heat | Tiles) and mark.values is not None and mark.shading and mark.shading.label:
            entries.setdefault(mark.shading.label, mark.shading.applied_to(mark.values))
        elif mark.label:
            entries.setdefault(mark.label, mark)
    return entries


def line_width(mark: Line | Rule) -> float:
    """The thickness of a line or a rule, in pixels."""
    return mark.width if isinstance(mark, Line) else _RULE_WIDTH
