"""The pictures and tables of the residuals of a table with rows and columns."""

from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.model.data.datasets import Axis
from relentgui.model.numbers import Unit, format_count
from relentgui.model.report.blocks import Grid, matrix_grid
from relentgui.model.report.plots import Heat, Plot, Scale, Shading, Tiles

_MOST_TILES = 400
_MOST_GRID_COLUMNS = 1_000
_NARROWEST_LANE = 0.6
"""As a share of an even lane. It leaves room for the label of a rare column."""


@dataclass(frozen=True, eq=False)
class Residuals:
    """Observed and fitted counts, and their residuals. NaN marks an excluded cell."""

    observed: Floats
    fitted: Floats
    pearson: Floats
    deviance: Floats


def residuals_of(counts: Floats, fitted: Floats, included: Bools | bool = True) -> Residuals:
    """The residuals of a fit, in the cells that are included."""
    return Residuals(
        observed=np.where(included, counts, np.nan),
        fitted=np.where(included, fitted, np.nan),
        pearson=np.where(included, pearson_residuals(counts, fitted), np.nan),
        deviance=np.where(included, deviance_residuals(counts, fitted), np.nan),
    )


def _shading(residuals: Floats) -> Shading:
    """Full colour at 4, or further out if many residuals are, so that one outlier does not blank the rest."""
    sizes = np.abs(residuals[np.isfinite(residuals)])
    limit = 4.0
    if len(sizes):
        limit = max(limit, float(np.quantile(sizes, 0.97)))
    return Shading(-limit, limit, "Residual", diverging=True)


def residual_map(title: str, rows: Axis, columns: Axis, residuals: Floats) -> Plot:
    """A map of Pearson residuals, which are NaN where there is none. A small table has them written in its cells."""
    height, width = residuals.shape
    x_scale = Scale(columns.name, categories=columns.labels)
    y_scale = Scale(rows.name, categories=rows.labels, downward=True)
    shading = _shading(residuals)
    y, x = np.nonzero(~np.isnan(residuals))
    if residuals.size > _MOST_TILES or not len(y):
        heat = Heat(np.clip(residuals, -1e300, 1e300), shading, -0.5, width - 0.5, -0.5, height - 0.5)
        return Plot(title, x_scale, y_scale, (heat,), tall=height > 20)
    values = residuals[y, x]
    # Adding 0 turns a negative zero into a plain one.
    names = tuple(f"{round(value, 1) + 0.0:.1f}".replace("-", "−") for value in values)
    tiles = Tiles(x - 0.5, x + 0.5, y - 0.5, y + 0.5, values, shading, names)
    return Plot(title, x_scale, y_scale, (tiles,))


def mosaic(rows: Axis, columns: Axis, counts: Floats, residuals: Floats) -> Plot:
    """A mosaic: one band a row, with a tile for each column, so that areas are counts. A large table gets a heat map.

    Each column has a lane as wide as its widest tile, so that its label stands under its own tiles in every row.
    """
    if counts.size > _MOST_TILES:
        return residual_map("Departures from independence", rows, columns, residuals)
    heights = counts.sum(axis=1) / counts.sum()
    widths = counts / counts.sum(axis=1, keepdims=True)
    lanes = np.maximum(widths.max(axis=0), _NARROWEST_LANE / len(columns.labels))
    centres = _starts(lanes) + lanes / 2
    tops = _starts(heights)
    tiles = Tiles(
        x=(centres - widths / 2).ravel(),
        x_end=(centres + widths / 2).ravel(),
        y=np.repeat(tops, len(columns.labels)),
        y_end=np.repeat(tops + heights, len(columns.labels)),
        values=residuals.ravel(),
        shading=_shading(residuals),
        names=tuple(map(format_count, counts.ravel().tolist())),
    )
    x_ticks = tuple(zip(centres.tolist(), columns.labels, strict=True))
    y_ticks = tuple(zip((tops + heights / 2).tolist(), rows.labels, strict=True))
    return Plot(
        "Mosaic: areas are counts",
        Scale(columns.name, ticks=x_ticks, limits=(0.0, float(centres[-1] + lanes[-1] / 2))),
        Scale(rows.name, ticks=y_ticks, limits=(0.0, float(tiles.y_end.max())), downward=True),
        (tiles,),
    )


def _starts(lengths: Floats) -> Floats:
    """Where each length starts, when those of the last axis are laid end to end with small gaps."""
    gap = min(0.02, 0.15 / lengths.shape[-1])
    return np.cumsum(lengths + gap, axis=-1) - lengths - gap


def two_way_grid(title: str, rows: Axis, columns: Axis, cells: Floats, unit: Unit) -> Grid:
    """A number for each cell. A table of very many columns is turned on its side."""
    if len(columns.labels) > max(_MOST_GRID_COLUMNS, len(rows.labels)):
        return matrix_grid(title, columns.name, columns.labels, rows.labels, cells.T, unit)
    return matrix_grid(title, rows.name, rows.labels, columns.labels, cells, unit)


def cell_grids(rows: Axis, columns: Axis, residuals: Residuals, adjusted: Floats | None = None) -> list[Grid]:
    """Tables of observed and fitted counts, their residuals and any `adjusted` ones. NaN marks an excluded cell."""

    def grid(title: str, cells: Floats, unit: Unit) -> Grid:
        return two_way_grid(title, rows, columns, cells, unit)

    grids = [
        grid("Observed", residuals.observed, Unit.COUNT),
        grid("Fitted", residuals.fitted, Unit.COUNT),
        grid("Pearson residuals", residuals.pearson, Unit.STATISTIC),
        grid("Deviance residuals", residuals.deviance, Unit.STATISTIC),
    ]
    if adjusted is not None:
        grids.append(grid("Adjusted residuals", adjusted, Unit.STATISTIC))
    return grids
