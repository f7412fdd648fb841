"""The plots and tables of a gravity model."""

import numpy as np

from relentgui.analyses.flows.gravity_costs import Flows
from relentgui.maths.arrays import Bools, Floats
from relentgui.maths.flows.gravity import Gravity
from relentgui.maths.information.divergence import pearson_residuals
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid, matrix_grid
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Heat, Line, Plot, Points, Scale, Shading

_MOST_POINTS = 4_000
_MOST_LISTED = 10_000


def factors(logs: Floats) -> Floats:
    """Push or pull, scaled to a geometric mean of 1."""
    return np.exp(np.minimum(logs - logs[np.isfinite(logs)].mean(), 700))


def decay_plot(flows: Flows, fit: Gravity, costs: Floats, power: bool, axis: str) -> list[Plot]:
    """Each flow over what it would be at the least cost, against its cost. The model is then a straight line."""
    shown = (fit.fitted > 0) & (flows.counts > 0)
    cost = costs[shown]
    reach = np.log(cost) if power else cost
    decay = np.exp(np.clip(fit.theta[0] * (reach - reach.min()), -300, 300))
    every, ends = slice(None, None, 1 + len(cost) // _MOST_POINTS), [cost.argmin(), cost.argmax()]
    seen = flows.counts[shown] / fit.fitted[shown] * decay
    many = len(cost) > 200
    marks = (
        Points(cost[every], seen[every], size=4 if many else 8, opacity=0.45 if many else 1, label="Flows above 0"),
        Line(cost[ends], decay[ends], ink=Ink.FIT, width=3, label="Fitted decay"),
    )
    height = Scale("Flow ÷ (push × pull)", logarithmic=True)
    return [Plot("Decay with cost", Scale(axis, logarithmic=power), height, marks)]


def places_plot(flows: Flows, fit: Gravity) -> list[Plot]:
    push, pull = factors(fit.push), factors(fit.pull)
    if not flows.is_square or min(np.ptp(push), np.ptp(pull)) < 1e-9:
        return []
    both = (push > 0) & (pull > 0)
    lean = np.abs(np.log(np.where(both, push, 1)) - np.log(np.where(both, pull, 1)))
    named = set(np.argsort(-lean)[: 12 if len(push) <= 12 else 5])
    names = tuple(label if place in named else "" for place, label in enumerate(flows.origins))
    ends = np.array([push[push > 0].min(), push.max()])
    marks = Line(ends, ends, "dotted", ink=Ink.MUTED, label="Equal"), Points(push, pull, ink=Ink.FIT, names=names)
    return [Plot("Push and pull", Scale("Push", logarithmic=True), Scale("Pull", logarithmic=True), marks)]


def residual_plot(flows: Flows, fit: Gravity, used: Bools) -> Plot:
    residuals = np.where(used, np.clip(pearson_residuals(flows.counts, fit.fitted), -1e12, 1e12), np.nan)
    most = max(4.0, float(np.quantile(np.abs(residuals[used]), 0.98)))
    rows, columns = used.shape
    heat = Heat(residuals, Shading(-most, most, "Residual", True), -0.5, columns - 0.5, -0.5, rows - 0.5)
    scales = (
        Scale("Destination", categories=flows.destinations),
        Scale("Origin", categories=flows.origins, downward=True),
    )
    return Plot("Residuals", *scales, (heat,), wide=rows > 15, tall=rows > 15)


def grids(flows: Flows, fit: Gravity, used: Bools, costs: Floats | None) -> list[Grid]:
    """`flows` counts only the cells that are `used`."""
    residuals = pearson_residuals(flows.counts, fit.fitted)
    rows, columns = np.nonzero(used)
    order = np.argsort(-np.abs(residuals[used]), kind="stable")[:_MOST_LISTED]
    at = rows[order], columns[order]
    listed = (
        Column("Origin", [flows.origins[row] for row in at[0]]),
        Column("Destination", [flows.destinations[column] for column in at[1]]),
        *([] if costs is None else [Column("Cost", costs[at])]),
        Column("Observed", flows.counts[at], Unit.COUNT),
        Column("Fitted", fit.fitted[at], Unit.COUNT),
        Column("Residual", residuals[at], Unit.STATISTIC),
    )
    out = Column("Outflow", flows.counts.sum(axis=1), Unit.COUNT), Column("Push", factors(fit.push))
    into = Column("Inflow", flows.counts.sum(axis=0), Unit.COUNT), Column("Pull", factors(fit.pull))
    places = [Grid("Push and pull", (Column("Place", flows.origins), *out, *into))]
    if not flows.is_square:
        places = [
            Grid("Push", (Column("Origin", flows.origins), *out)),
            Grid("Pull", (Column("Destination", flows.destinations), *into)),
        ]
    tables = (
        ("Observed", flows.counts, Unit.COUNT),
        ("Fitted", fit.fitted, Unit.COUNT),
        ("Residuals", residuals, Unit.STATISTIC),
    )
    return [
        Grid("Flows, by residual" if len(order) == len(rows) else f"The {_MOST_LISTED:,} largest residuals", listed),
        *places,
        *(
            matrix_grid(title, "Origin", flows.origins, flows.destinations, np.where(used, cells, np.nan), unit)
            for title, cells, unit in tables
        ),
    ]
