"""The plots and tables of a gravity model."""

import math
from dataclasses import replace

import numpy as np

from relentgui.analyses.common.cross_tables import residual_map
from relentgui.analyses.flows.gravity_result import GravityResult
from relentgui.maths.arrays import Floats
from relentgui.model.data.datasets import Axis
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Column, Grid, matrix_grid
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Scale

_MOST_POINTS = 4_000
_MOST_LARGE_POINTS = 200
_MOST_LISTED = 10_000


def decay_plot(result: GravityResult) -> list[Plot]:
    """Each flow over what it would be at the least cost, against its cost. The model is then a straight line."""
    model = result.model
    if model.costs is None or result.decay is None or not math.isfinite(result.decay.beta):
        return []
    counts = model.flows.counts
    shown = (result.fit.fitted > 0) & (counts > 0)
    costs = model.costs.values[shown]
    feature = np.log(costs) if model.is_power else costs
    fitted = np.exp(np.clip(-result.decay.beta * (feature - feature.min()), -300, 300))
    observed = counts[shown] / result.fit.fitted[shown] * fitted
    stride = 1 + len(costs) // _MOST_POINTS
    ends = [costs.argmin(), costs.argmax()]
    is_crowded = len(costs) > _MOST_LARGE_POINTS
    size = 4 if is_crowded else 8
    opacity = 0.45 if is_crowded else 1
    marks = (
        Points(costs[::stride], observed[::stride], size=size, opacity=opacity, label="Flows above 0"),
        Line(costs[ends], fitted[ends], ink=Ink.FIT, width=3, label="Fitted"),
    )
    across = Scale(model.costs.name, logarithmic=model.is_power)
    return [Plot("Decay with cost", across, Scale("Flow ÷ (push × pull)", logarithmic=True), marks)]


def places_plot(result: GravityResult) -> list[Plot]:
    """Pull against push, where both vary. Of many places, only the most lopsided are named."""
    flows = result.model.flows
    push = result.fit.push
    pull = result.fit.pull
    if not flows.is_square or min(np.ptp(push), np.ptp(pull)) < 1e-9:
        return []
    has_both = (push > 0) & (pull > 0)
    imbalance = np.abs(np.log(np.where(has_both, push, 1)) - np.log(np.where(has_both, pull, 1)))
    most_named = 12 if len(push) <= 12 else 5
    named = set(np.argsort(-imbalance)[:most_named])
    names = tuple(label if index in named else "" for index, label in enumerate(flows.origins))
    ends = np.array([push[push > 0].min(), push.max()])
    marks = (Line(ends, ends, "dotted", ink=Ink.MUTED, label="Equal"), Points(push, pull, ink=Ink.FIT, names=names))
    return [Plot("Push and pull", Scale("Push", logarithmic=True), Scale("Pull", logarithmic=True), marks)]


def residual_plot(result: GravityResult) -> Plot:
    """The map of the residuals of the cells in use."""
    flows = result.model.flows
    residuals = np.where(flows.included, np.clip(result.residuals, -1e12, 1e12), np.nan)
    plot = residual_map("Residuals", Axis("Origin", flows.origins), Axis("Destination", flows.destinations), residuals)
    is_large = len(flows.origins) > 15
    return replace(plot, wide=is_large, tall=is_large)


def grids(result: GravityResult) -> list[Grid]:
    """The list of flows, the push and pull of the places, and the matrices."""
    flows = result.model.flows

    def matrix(title: str, cells: Floats, unit: Unit) -> Grid:
        shown = np.where(flows.included, cells, np.nan)
        return matrix_grid(title, "Origin", flows.origins, flows.destinations, shown, unit)

    return [
        _flow_list(result),
        *_place_grids(result),
        matrix("Observed", flows.counts, Unit.COUNT),
        matrix("Fitted", result.fit.fitted, Unit.COUNT),
        matrix("Residuals", result.residuals, Unit.STATISTIC),
    ]


def _flow_list(result: GravityResult) -> Grid:
    flows = result.model.flows
    order = np.argsort(-np.abs(result.residuals[flows.included]), kind="stable")
    origins, destinations = np.argwhere(flows.included)[order[:_MOST_LISTED]].T
    columns = [
        Column("Origin", [flows.origins[index] for index in origins]),
        Column("Destination", [flows.destinations[index] for index in destinations]),
    ]
    if result.model.costs is not None:
        columns.append(Column("Cost", result.model.costs.values[origins, destinations]))
    columns += [
        Column("Observed", flows.counts[origins, destinations], Unit.COUNT, term="observed"),
        Column("Fitted", result.fit.fitted[origins, destinations], Unit.COUNT, term="fitted"),
        Column("Residual", result.residuals[origins, destinations], Unit.STATISTIC, term="residual"),
    ]
    title = "Flows, by residual" if len(order) <= _MOST_LISTED else f"The {_MOST_LISTED:,} largest residuals"
    return Grid(title, tuple(columns))


def _place_grids(result: GravityResult) -> list[Grid]:
    flows = result.model.flows
    leaving = (Column("Outflow", flows.counts.sum(axis=1), Unit.COUNT), Column("Push", result.fit.push))
    arriving = (Column("Inflow", flows.counts.sum(axis=0), Unit.COUNT), Column("Pull", result.fit.pull))
    if flows.is_square:
        return [Grid("Push and pull", (Column("Place", flows.origins), *leaving, *arriving))]
    return [
        Grid("Push", (Column("Origin", flows.origins), *leaving)),
        Grid("Pull", (Column("Destination", flows.destinations), *arriving)),
    ]
