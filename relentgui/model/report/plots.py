"""A plot as data: two scales and a closed set of marks. The screen and the exports each draw all of them.

Coordinates that are not finite are skipped, so NaN breaks a line. All text is plain text.
"""

from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Literal, TypeAlias

import numpy as np

from relentgui.maths.arrays import Numbers
from relentgui.model.numbers import InformationUnit, per_nat
from relentgui.model.report.palette import Ink


@dataclass(frozen=True)
class Scale:
    """`categories` label the positions 0, 1, 2…. An `information` scale holds nats, and follows nats or bits."""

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Styled:
    """A mark with a `label` is in the legend. Fields named x… and y… are coordinates."""

    ink: Ink = Ink.DATA
    label: str = ""
    opacity: float = 1.0


Dash: TypeAlias = Literal["solid", "dashed", "dotted"]
Symbol: TypeAlias = Literal["circle", "square", "diamond", "triangle", "cross", "ring"]


@dataclass(frozen=True, eq=False)
class Line(Styled):
    x: Numbers
    y: Numbers
    dash: Dash = "solid"
    width: float = 2.0


@dataclass(frozen=True, eq=False)
class Points(Styled):
    """`size` is a diameter in pixels, for all or for each. `names` are written beside the points."""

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
    """A filled polygon."""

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
    """How values become colours, from `low` to `high`. One with a `label` gets a colour bar."""

    low: float
    high: float
    label: str = ""
    diverging: bool = False
    information: bool = False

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

    One with `nats` reads as that amount, in the unit on show.
    """

    x: float
    y: float
    text: str
    anchor: tuple[float, float] = (0.5, 0.5)
    bold: bool = False
    nats: float | None = None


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
    """Marks are drawn in order. An `isometric` plot keeps shapes true, and a `wide` one has a row to itself."""

    title: str
    x: Scale
    y: Scale
    marks: tuple[Mark, ...]
    _: KW_ONLY
    isometric: bool = False
    wide: bool = False
    tall: bool = False

    def in_unit(self, unit: InformationUnit) -> "Plot":
        """The plot to draw: information converted from nats, and its unit written in the labels."""
        factor = per_nat(unit)
        converted = tuple("x" * self.x.information + "y" * self.y.information) if factor != 1 else ()

        def scale(old: Scale) -> Scale:
            if not old.information:
                return old
            limits = old.limits and (old.limits[0] * factor, old.limits[1] * factor)
            return replace(old, label=f"{old.label} ({unit})", limits=limits, information=False)

        def mark(old: Mark) -> Mark:
            names = [f.name for f in fields(old) if f.name.partition("_")[0] in converted] if converted else []
            changes = {name: getattr(old, name) * factor for name in names if getattr(old, name) is not None}
            if isinstance(old, Tiles | Heat) and old.values is not None and (s := old.shading) and s.information:
                changes["shading"] = Shading(s.low * factor, s.high * factor, f"{s.label} ({unit})", s.diverging)
                changes["values"] = old.values if factor == 1 else old.values * factor
            if isinstance(old, Label) and old.nats is not None and factor != 1:
                changes |= {"text": f"{old.nats * factor:.3g}", "nats": None}
            return replace(old, **changes) if changes else old

        return replace(self, x=scale(self.x), y=scale(self.y), marks=tuple(map(mark, self.marks)))

    def extent(self, axis: Literal["x", "y"]) -> tuple[float, float]:
        """The range to show: the scale's limits, or all the marks with a margin."""
        scale = self.x if axis == "x" else self.y
        if scale.limits:
            return scale.limits
        found = [np.array([-0.5, len(scale.categories) - 0.5])] if scale.categories else [np.empty(0)]
        for mark in self.marks:
            for name in (axis, f"{axis}_end", f"{axis}_base"):
                if (values := getattr(mark, name, None)) is not None:
                    found.append(np.asarray(values, dtype=float).ravel())
            if isinstance(mark, Bars) and axis == "x":
                found += [mark.x - mark.width / 2, mark.x + mark.width / 2]
        values = np.concatenate(found)
        values = np.log10(values[values > 0]) if scale.logarithmic else values
        values = values[np.isfinite(values)]
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
        margin = 0.0 if scale.categories else 0.05 * (high - low) if high > low else max(0.5, 0.05 * abs(low))
        low, high = low if low == 0 and high > 0 and axis == "y" else low - margin, high + margin
        return (10 ** max(low, -307), 10 ** min(high, 307)) if scale.logarithmic else (low, high)


def segments(starts: Numbers, ends: Numbers) -> Numbers:
    """One coordinate of separate segments, for a single `Line`: error bars, stems or the edges of a graph."""
    starts, ends = np.broadcast_arrays(starts, ends)
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=-1).ravel()


def under(x: Numbers, y: Numbers, base: float | Numbers = 0.0) -> tuple[Numbers, Numbers]:
    """The outline, for an `Area`, of the band between a curve and a base."""
    return np.concatenate([x, x[::-1]]), np.concatenate([y, np.broadcast_to(base, y.shape)[::-1]])
