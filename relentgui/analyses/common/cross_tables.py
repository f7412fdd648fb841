"""What the analyses of two or more variables share: the choice of two, and the pictures of residuals."""

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.information.divergence import deviance_residuals, pearson_residuals
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Unit, format_count
from relentgui.model.options import AvailableData, Choice, OptionSet, axis_names
from relentgui.model.report.blocks import Block, Grid, Note, matrix_grid
from relentgui.model.report.plots import Heat, Plot, Scale, Shading, Tiles

_MOST_TILES = 400


def _many_way(available: AvailableData) -> bool:
    return len(axis_names(available)) > 2


class TwoVariables(OptionSet, prefix=""):
    first = Choice("Rows", axis_names, help="One variable. The others are summed over.", applies=_many_way)
    second = Choice("Columns", axis_names, 1, help="The other variable.", applies=_many_way)


def needs_two_variables(table: Table) -> str | None:
    if len(table.axes) < 2:
        return "a table of two variables"
    return None if table.included.all() else "a table with no excluded cells"


def two_way(table: Table, options: TwoVariables) -> tuple[Axis, Axis, Floats]:
    """The chosen variables, and their counts summed over the others."""
    names = [axis.name for axis in table.axes]
    pair = (names.index(options.first), names.index(options.second)) if len(names) > 2 else (0, 1)
    if pair[0] == pair[1]:
        raise Refusal("Choose two different variables.", "second")
    rows, columns = (table.axes[index] for index in pair)
    counts = np.moveaxis(table.counts, pair, (0, 1)).reshape(len(rows.labels), len(columns.labels), -1).sum(axis=2)
    if min(counts.any(axis=0).sum(), counts.any(axis=1).sum()) < 2:
        raise Refusal(f"{rows.name} and {columns.name} each need two or more categories with observations.")
    return rows, columns, counts


def without_empty(rows: Axis, columns: Axis, counts: Floats) -> tuple[Axis, Axis, Floats, list[Block]]:
    """The table less its empty rows and columns, and a note that names them."""
    used = counts.any(axis=1), counts.any(axis=0)
    empty = [axis.labels[i] for axis, own in zip((rows, columns), used, strict=True) for i in np.flatnonzero(~own)]
    rows, columns = (
        Axis(axis.name, tuple(axis.labels[i] for i in np.flatnonzero(own)))
        for axis, own in zip((rows, columns), used, strict=True)
    )
    text = f"Left out, because they are empty: {', '.join(empty[:20])}{' and others' * (len(empty) > 20)}."
    return rows, columns, counts[np.ix_(*used)], [Note(text)] * bool(empty)


def _shading(residuals: Floats) -> Shading:
    """Full colour at 4, or further out if many residuals are, so that one outlier does not blank the rest."""
    sizes = np.abs(residuals[np.isfinite(residuals)])
    most = max(4.0, float(np.quantile(sizes, 0.97)) if len(sizes) else 0.0)
    return Shading(-most, most, "Residual", True)


def residual_map(title: str, rows: Axis, columns: Axis, residuals: Floats) -> Plot:
    """Pearson residuals, NaN where there is none. A small table has them written in its cells."""
    height, width = residuals.shape
    scales = Scale(columns.name, categories=columns.labels), Scale(rows.name, categories=rows.labels, downward=True)
    shading = _shading(residuals)
    down, across = np.nonzero(~np.isnan(residuals))
    if residuals.size > _MOST_TILES or not len(down):
        heat = Heat(np.clip(residuals, -1e300, 1e300), shading, -0.5, width - 0.5, -0.5, height - 0.5)
        return Plot(title, *scales, (heat,), tall=height > 20)
    values = residuals[down, across]
    names = tuple(f"{round(value, 1) + 0.0:.1f}".replace("-", "−") for value in values)
    return Plot(title, *scales, (Tiles(across - 0.5, across + 0.5, down - 0.5, down + 0.5, values, shading, names),))


def mosaic(rows: Axis, columns: Axis, counts: Floats, residuals: Floats) -> Plot:
    """One band a row, cut by the columns, so that areas are counts. A large table gets a heat map in its place."""
    if counts.size > _MOST_TILES:
        return residual_map("Departures from independence", rows, columns, residuals)
    heights, widths = counts.sum(axis=1) / counts.sum(), counts / counts.sum(axis=1, keepdims=True)
    gaps = [min(0.02, 0.15 / size) for size in counts.shape]
    tops = np.cumsum(heights + gaps[0]) - heights - gaps[0]
    lefts = np.cumsum(widths + gaps[1], axis=1) - widths - gaps[1]
    y, y_end = (np.repeat(edge, counts.shape[1]) for edge in (tops, tops + heights))
    names = tuple(map(format_count, counts.ravel().tolist()))
    tiles = Tiles(lefts.ravel(), (lefts + widths).ravel(), y, y_end, residuals.ravel(), _shading(residuals), names)
    across = tuple(zip((lefts + widths / 2)[-1].tolist(), columns.labels, strict=True))
    down = tuple(zip((tops + heights / 2).tolist(), rows.labels, strict=True))
    # The lowest band carries the labels, and a thin tile has no room for its own.
    listed = f"{columns.name}: {' | '.join(columns.labels)}"
    title = listed if widths[-1].min() < 0.12 and len(listed) <= 60 else columns.name
    return Plot(
        "Mosaic: areas are counts",
        Scale(title, ticks=across, limits=(0.0, float(tiles.x_end.max()))),
        Scale(rows.name, ticks=down, limits=(0.0, float(y_end.max())), downward=True),
        (tiles,),
    )


def cell_grids(rows: Axis, columns: Axis, counts: Floats, fitted: Floats, **more: Floats) -> list[Grid]:
    """Observed and fitted counts and their residuals. NaN marks an excluded cell. `more` are further residuals."""
    tables = [
        ("Observed", counts, Unit.COUNT),
        ("Fitted", fitted, Unit.COUNT),
        ("Pearson residuals", pearson_residuals(counts, fitted), Unit.STATISTIC),
        ("Deviance residuals", deviance_residuals(counts, fitted), Unit.STATISTIC),
        *((f"{name.capitalize()} residuals", cells, Unit.STATISTIC) for name, cells in more.items()),
    ]
    if len(columns.labels) > max(1_000, len(rows.labels)):
        return [matrix_grid(title, columns.name, columns.labels, rows.labels, c.T, unit) for title, c, unit in tables]
    return [matrix_grid(title, rows.name, rows.labels, columns.labels, cells, unit) for title, cells, unit in tables]
