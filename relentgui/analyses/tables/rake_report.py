"""What raking gives, and its report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.cross_tables import two_way_grid
from relentgui.analyses.common.variable_names import variable_name
from relentgui.analyses.common.working import information
from relentgui.maths.arrays import Floats
from relentgui.maths.tables.proportional_fitting import margin
from relentgui.model.data.cases import Cases
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, nats
from relentgui.model.options.terms import listing
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Offer,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import ScreenText
from relentgui.model.report.plots import Bars, Plot, Scale

_MOST_BARS = 40
_MOST_CELLS_LISTED = 200_000


@dataclass(frozen=True, eq=False)
class Weighting:
    """Cases `before` and `after` they gain the raked weight `name`, and Kish's effective size under it."""

    before: Cases
    after: Cases
    name: str
    effective_size: float


@dataclass(frozen=True, eq=False, kw_only=True)
class RakeResult:
    """The raked counts, their K from the data, and the least and the greatest factor on a cell's share."""

    table: Table
    raked_axes: tuple[int, ...]
    fitted: Floats
    k: float
    factor_range: tuple[float, float]
    is_changed: bool
    weighting: Weighting | None


def present(result: RakeResult) -> Report:
    """How far the table moved, its margins before and after, and the raked table or the weight to keep."""
    margins = _margins(result)
    blocks: list[Block] = [_verdict(result)]
    values: dict[str, object] = {"fitted": result.fitted, "k": result.k}
    if result.is_changed:
        blocks += [_figures(result), *_offers(result)]
        values["least_factor"], values["greatest_factor"] = result.factor_range
    if result.weighting is not None:
        values["effective_n"] = result.weighting.effective_size
    blocks.append(_plot(margins, is_raked=bool(result.raked_axes)))
    if result.raked_axes:
        blocks += [*_cell_grids(result), _margins_grid(margins), _working(result)]
    else:
        blocks.append(Grid("Margins", _margins_grid(margins).columns[:2]))
    return Report(tuple(blocks), values)


def _verdict(result: RakeResult) -> Verdict:
    if not result.raked_axes:
        request = "Type the known totals or shares of a variable, to rake the table to them."
        return Verdict(ScreenText(request, "No totals were given, so the table is not raked."), "No totals yet")
    names = listing([variable_name(result.table.axes[axis]) for axis in result.raked_axes])
    if not result.is_changed:
        return Verdict(f"The data already have these shares of {names}.", "Nothing to change")
    least, greatest = map(Number, result.factor_range)
    opening = f"To meet the totals of {names}, the share of each cell is multiplied by between "
    return Verdict((opening, least, " and ", greatest, "."), ("K = ", nats(result.k)))


def _figures(result: RakeResult) -> Values:
    least, greatest = result.factor_range
    figures = [
        Value("K", nats(result.k), "The relative entropy of the raked table from the data.", term="i_projection"),
        Value("Least factor", Number(least), term="raking"),
        Value("Greatest factor", Number(greatest), term="raking"),
    ]
    if result.weighting is not None:
        meaning = "Kish’s effective size under the new weight: how many equally weighted cases are as precise."
        figures.append(Value("Effective n", Number(round(result.weighting.effective_size), Unit.COUNT), meaning))
    return Values(tuple(figures))


def _offers(result: RakeResult) -> list[Block]:
    weighting = result.weighting
    if weighting is not None:
        return [
            Offer("Add the weight to the cases", weighting.after, in_place_of=weighting.before),
            Note("A case with a missing answer is not in this table. It is weighted by the answers that it has."),
        ]
    table = result.table
    raked = Table(
        name=f"{table.name}, raked", origin=table.origin, axes=table.axes, values=result.fitted, excluded=table.excluded
    )
    return [
        Offer("Add the raked table", raked),
        Note("A survey weight is offered for a file of cases, when no filter is set."),
    ]


@dataclass(frozen=True, eq=False)
class _Margins:
    """The categories of the raked variables, or of all if none is, with their shares."""

    labels: tuple[str, ...]
    before: Floats
    after: Floats


def _margins(result: RakeResult) -> _Margins:
    table = result.table
    axes = result.raked_axes or tuple(range(len(table.axes)))
    labels = table.axes[axes[0]].labels
    if len(axes) > 1:
        labels = tuple(f"{table.axes[axis].name}: {label}" for axis in axes for label in table.axes[axis].labels)

    def shares(counts: Floats) -> Floats:
        return np.concatenate([margin(counts / counts.sum(), (axis,)).ravel() for axis in axes])

    return _Margins(labels, shares(table.unscaled_counts), shares(result.fitted))


def _plot(margins: _Margins, *, is_raked: bool) -> Plot:
    labels = margins.labels[:_MOST_BARS]
    places = np.arange(len(labels))
    before = 100 * margins.before[:_MOST_BARS]
    marks: tuple[Bars, ...] = (Bars(places, before, label="Data"),)
    if is_raked:
        raked = Bars(places + 0.2, 100 * margins.after[:_MOST_BARS], width=0.4, ink=Ink.FIT, label="Raked")
        marks = (Bars(places - 0.2, before, width=0.4, label="Data"), raked)
    title = "The margins" if labels == margins.labels else f"The first {_MOST_BARS} categories of the margins"
    return Plot(title, Scale(categories=labels), Scale("Percent"), marks, wide=True)


def _margins_grid(margins: _Margins) -> Grid:
    columns = (
        Column("Category", margins.labels),
        Column("Data", margins.before, Unit.SHARE, term="observed"),
        Column("Raked", margins.after, Unit.SHARE, term="raking"),
    )
    return Grid("Margins", columns)


def _cell_grids(result: RakeResult) -> list[Grid]:
    table = result.table
    counts = table.unscaled_counts
    if counts.size > _MOST_CELLS_LISTED:
        return []
    factors = result.fitted / result.fitted.sum() / np.where(counts > 0, counts / counts.sum(), np.nan)
    if len(table.axes) == 2:
        rows, columns = table.axes
        return [
            two_way_grid("Raked table", rows, columns, result.fitted, Unit.COUNT),
            two_way_grid("Factors", rows, columns, factors, Unit.PLAIN),
        ]
    listed = (
        Column(" · ".join(axis.name for axis in table.axes), table.cell_labels),
        Column("Raked", result.fitted.ravel(), Unit.COUNT, term="raking"),
        Column("Observed", counts.ravel(), Unit.COUNT, term="observed"),
        Column("Factor", factors.ravel(), term="raking"),
    )
    return [Grid("Raked table", listed)]


def _working(result: RakeResult) -> Section:
    form = Formula(
        r"f_{jk} = a_j\,b_k\,g_{jk}",
        "Each margin of the data g is scaled to its totals in turn, until all are met. The odds ratios do not change.",
    )
    distance = Formula(
        rf"K = \sum f\,\log\dfrac{{f}}{{g}} = {information(result.k)}\ \unit",
        "No other table with these margins has so small a relative entropy from the data.",
    )
    return working_section((form, distance))
