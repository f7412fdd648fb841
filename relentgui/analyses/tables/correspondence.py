"""Correspondence analysis, classical and entropic, section 5.2."""

import numpy as np

from relentgui.analyses.common.cross_tables import TwoVariables, needs_two_variables, two_way, without_empty
from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.common.significance import require_counts
from relentgui.analyses.common.working import TERMS_SHOWN, tex, tex_sum
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.tables import correspondence
from relentgui.maths.tables.correspondence import Factors
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Axis, Table
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.options import Choice, IntegerOption
from relentgui.model.report.blocks import Column, Formula, Grid, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Points, Rule, Scale

MOST_WORK = 4 * 10**9
"""The most rows × columns × the lesser of the two, which is what a decomposition costs."""

_FACTORS_DRAWN = 30


class Options(TwoVariables, prefix="correspondence"):
    method = Choice(
        "Decompose",
        {"classical": "Chi-square (classical)", "entropic": "Mutual information (entropic)"},
        help="The measure of dependence that the factors share out.",
    )
    across = IntegerOption[int]("Factor across", 1, 1, 10_000, help="The factor on the level axis of the map.")
    up = IntegerOption[int | None](
        "Factor up", None, 1, 10_000, help="The factor on the upright axis.", blank="the next"
    )


def run(table: Table, options: Options, context: Context) -> Report:
    require_counts(table)
    rows, columns, counts, notes = without_empty(*two_way(table, options))
    if counts.size * min(counts.shape) > MOST_WORK:
        raise Refusal("This table is too large to decompose: the limit is about 1,500 × 1,500. Merge some categories.")
    classical = correspondence.factors(counts)
    context.progress(0.5)
    entropic, is_entropic = correspondence.factors(counts, entropic=True), options.method == "entropic"
    own, measure = (entropic, "mutual information") if is_entropic else (classical, "inertia")
    size, total = len(own.inertias), float(own.inertias.sum())
    for field, number in (("across", options.across), ("up", options.up or 1)):
        if number > size:
            raise Refusal(f"This table has {size} factor{'s' * (size > 1)}.", field)
    shown = list(dict.fromkeys([options.across - 1, (options.up or options.across % size + 1) - 1]))
    shares = own.inertias / (total or 1)
    held = format_number(float(shares[shown].sum()), Unit.SHARE)
    which = f"Factors {shown[0] + 1} and {shown[1] + 1} hold" if len(shown) > 1 else f"Factor {shown[0] + 1} holds"
    verdict = Verdict(f"{which} {held} of the {measure} between {rows.name} and {columns.name}.", f"{which} {held}")
    if not total:
        verdict = Verdict(
            f"{rows.name} and {columns.name} are exactly independent, so there is nothing to map.", "No factor"
        )
    figures = (
        Value("Total inertia, χ²/n", Number(float(classical.inertias.sum()))),
        Value("Mutual information", nats(float(entropic.inertias.sum()))),
        *(Value(f"Factor {place + 1}", Number(float(shares[place]), Unit.SHARE)) for place in shown),
    )
    masses = counts / counts.sum()
    blocks = (
        verdict,
        Values(figures),
        *notes,
        _biplot(rows, columns, own, shown, shares),
        _scree(classical, entropic, is_entropic),
        _factor_grid(own, shares, is_entropic),
        _point_grid(rows, masses.sum(axis=1), own.rows, own.inertias, shown),
        _point_grid(columns, masses.sum(axis=0), own.columns, own.inertias, shown),
        _working(masses, own, is_entropic),
    )
    values = {
        "singular_values": own.singular_values,
        "total_inertia": total,
        "entropic_singular_values": entropic.singular_values,
        "mutual_information": float(entropic.inertias.sum()),
        "row_coordinates": own.rows[:, shown],
        "column_coordinates": own.columns[:, shown],
    }
    return Report(blocks, values)


def _biplot(rows: Axis, columns: Axis, own: Factors, shown: list[int], shares: Floats) -> Plot:
    """With one factor, rows and columns each lie along a line of their own."""
    flat = len(shown) == 1
    heights = [
        np.full(len(points), side) if flat else points[:, shown[1]]
        for points, side in ((own.rows, 0.5), (own.columns, -0.5))
    ]
    marks = (
        Rule(x=0.0, ink=Ink.MUTED, dash="dotted"),
        Rule(y=0.0, ink=Ink.MUTED, dash="dotted"),
        Points(own.rows[:, shown[0]], heights[0], "circle", 9.0, rows.labels, label=rows.name),
        Points(
            own.columns[:, shown[0]], heights[1], "triangle", 10.0, columns.labels, ink=Ink.RIVAL, label=columns.name
        ),
    )
    scales = [Scale(f"Factor {place + 1}, {format_number(float(shares[place]), Unit.SHARE)}") for place in shown]
    upright = Scale(hidden=True, limits=(-1.0, 1.0)) if flat else scales[1]
    return Plot(
        "Biplot, in principal coordinates", scales[0], upright, marks, isometric=not flat, wide=True, tall=not flat
    )


def _scree(classical: Factors, entropic: Factors, is_entropic: bool) -> Plot:
    both = [
        (name, 100 * each.inertias[:_FACTORS_DRAWN] / (each.inertias.sum() or 1))
        for name, each in (("Classical", classical), ("Entropic", entropic))
    ]
    (name, shares), (other, others) = reversed(both) if is_entropic else both
    scale = Scale("Factor", categories=tuple(str(place + 1) for place in range(len(both[1][1]))))
    marks = Bars(np.arange(len(shares)), shares, ink=Ink.FIT, label=name), model_points(others, other)
    return Plot("Scree plot", scale, Scale("Share of the total, %"), marks)


def _factor_grid(own: Factors, shares: Floats, is_entropic: bool) -> Grid:
    columns = (
        Column("Factor", [str(place + 1) for place in range(len(shares))]),
        Column("Singular value", own.singular_values),
        Column("Information", own.inertias, Unit.NATS) if is_entropic else Column("Inertia", own.inertias),
        Column("Share", shares, Unit.SHARE),
        Column("Cumulative", np.cumsum(shares), Unit.SHARE),
    )
    return Grid("Factors", columns)


def _point_grid(axis: Axis, masses: Floats, points: Floats, inertias: Floats, shown: list[int]) -> Grid:
    """Quality is the share of a point's squared distance from the centre that the map shows."""
    squares = points**2
    distances = squares.sum(axis=1)
    columns = (
        Column(axis.name, axis.labels),
        Column("Mass", masses, Unit.SHARE),
        *(Column(f"Factor {place + 1}", points[:, place]) for place in shown),
        *(
            Column(f"Contribution to {place + 1}", masses * squares[:, place] / (inertias[place] or np.nan), Unit.SHARE)
            for place in shown
        ),
        Column("Quality", squares[:, shown].sum(axis=1) / np.where(distances > 1e-24, distances, np.nan), Unit.SHARE),
    )
    return Grid(axis.name, columns)


def _working(masses: Floats, own: Factors, is_entropic: bool) -> Section:
    row, column = masses[0].sum(), masses[:, 0].sum()
    entry = r"\mathrm{sign}(q - 1)\,\sqrt{q \ln q - q + 1}" if is_entropic else "(q - 1)"
    squares = tex_sum([f"({tex(value)})^2" for value in own.singular_values[:TERMS_SHOWN]], len(own.inertias))
    total = "I(X : Y)" if is_entropic else r"\chi^2 / n"
    steps = (
        Formula(
            rf"q = \dfrac{{f_{{jk}}}}{{f_j\,f_k}} = "
            rf"\dfrac{{{tex(masses[0, 0])}}}{{{tex(row)} \times {tex(column)}}} = "
            rf"{tex(masses[0, 0] / row / column)}",
            "Divide each cell by its share under independence. For the first cell:",
        ),
        Formula(
            rf"S_{{jk}} = \sqrt{{f_j\,f_k}}\ {entry} = \sum_a \sigma_a\,u_{{ja}}\,v_{{ka}}",
            "Take the singular values σ of this matrix.",
        ),
        Formula(
            rf"{total} = \sum \sigma^2 = {squares} = {tex(own.inertias.sum())}",
            "Their squares share out the dependence.",
        ),
        Formula(
            r"x_{ja} = \sigma_a\,u_{ja} / \sqrt{f_j}, \qquad y_{ka} = \sigma_a\,v_{ka} / \sqrt{f_k}",
            "The coordinates of rows and columns.",
        ),
    )
    return Section("Show the working", steps)


ANALYSIS = Analysis(
    title="Correspondence analysis",
    summary="Which categories go together? A map of the dependence between two variables.",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_two_variables,
    examples=("hair-eye",),
)
