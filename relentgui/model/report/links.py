"""How a row of a table, or a place in a plot, leads to another result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from relentgui.maths.arrays import Numbers
from relentgui.model.options.base import Stored


@dataclass(frozen=True)
class Link:
    """The way to a result of `analysis` on the same dataset. `title` says where it leads, in a tooltip.

    `values` are stored options and variables, by option name. The filter and the weights come along by themselves.
    """

    analysis: str
    title: str
    values: Mapping[str, Stored] = field(default_factory=dict)
    is_in_place: bool = field(default=False, kw_only=True)
    """It only changes how the same result is shown, as a fold does, so there is nowhere to go back to."""


LinkAt: TypeAlias = Callable[[int], Link | None]
"""Gives the link of a row or a target, by its place. It is a function so that thousands of links cost nothing."""


@dataclass(frozen=True, eq=False)
class Targets:
    """Places in a plot that have links. They draw nothing, and lie over the marks that they stand for.

    A point is at (x, y). A cell is the rectangle, and an edge the segment, from there to (x_end, y_end).
    """

    shape: Literal["point", "cell", "edge"]
    link_at: LinkAt
    x: Numbers
    y: Numbers
    x_end: Numbers | None = None
    y_end: Numbers | None = None
