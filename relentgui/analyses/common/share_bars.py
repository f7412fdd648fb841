"""Stacked bars of the shares of each row of a table, alone or in a panel for each level of a third variable."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.model.data.datasets import Axis
from relentgui.model.report.palette import SERIES
from relentgui.model.report.plots import Plot, Scale, Tiles

MOST_ROWS = 30
MARKS = {1: " ▲", -1: " ▼", 0: ""}
"""What follows a cell that is clearly above independence, below it, or neither."""

_COLOURS = frozenset({"blue", "brown", "green", "orange", "pink", "purple", "red", "yellow"})
_HALF_BAR = 0.38
_PANEL_PITCH = 1.1


def can_be_stacked(rows: Axis, columns: Axis) -> bool:
    """Whether each row can have a legible bar, and each column a colour that does not belie its name."""
    names_a_colour = any(label.casefold() in _COLOURS for label in columns.labels)
    return len(rows.labels) <= MOST_ROWS and len(columns.labels) <= len(SERIES) and not names_a_colour


def share_bars(title: str, rows: Axis, columns: Axis, counts: Floats, marks: Ints | None = None) -> Plot:
    """A bar for each row. `marks` has a key of `MARKS` for each cell."""
    ticks = tuple((share, f"{share:.0%}") for share in (0.0, 0.25, 0.5, 0.75, 1.0))
    across = Scale(columns.name, ticks=ticks, limits=(0.0, 1.04))
    tiles = _tiles(columns, counts[..., None], None if marks is None else marks[..., None])
    return Plot(title, across, _down(rows), tiles, wide=True, tall=len(rows.labels) > 12)


def share_panels(title: str, rows: Axis, columns: Axis, levels: Axis, counts: Floats) -> Plot:
    """The bars of a table (rows, columns, levels), with the levels side by side."""
    ticks = tuple((place * _PANEL_PITCH + 0.5, label) for place, label in enumerate(levels.labels))
    across = Scale(levels.name, ticks=ticks, limits=(0.0, (len(ticks) - 1) * _PANEL_PITCH + 1))
    return Plot(title, across, _down(rows), _tiles(columns, counts, None), wide=True, tall=len(rows.labels) > 12)


def _down(rows: Axis) -> Scale:
    return Scale(rows.name, categories=rows.labels, downward=True)


def _tiles(columns: Axis, counts: Floats, marks: Ints | None) -> tuple[Tiles, ...]:
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals > 0, totals, 1.0)
    ends = shares.cumsum(axis=1) + _PANEL_PITCH * np.arange(counts.shape[2])
    y = np.repeat(np.arange(len(counts)), counts.shape[2])
    if marks is None:
        marks = np.zeros(counts.shape, dtype=np.int64)
    return tuple(
        Tiles(
            x=(ends - shares)[:, column].ravel(),
            x_end=ends[:, column].ravel(),
            y=y - _HALF_BAR,
            y_end=y + _HALF_BAR,
            names=_names(shares[:, column].ravel().tolist(), marks[:, column].ravel().tolist()),
            ink=SERIES[column],
            label=label,
        )
        for column, label in enumerate(columns.labels)
    )


def _names(shares: Sequence[float], marks: Sequence[int]) -> tuple[str, ...]:
    return tuple(f"{share:.0%}{MARKS[mark]}" for share, mark in zip(shares, marks, strict=True))
