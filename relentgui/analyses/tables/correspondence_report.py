"""The result of a correspondence analysis, and its report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common import decision_blocks
from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.common.variable_names import both_variables
from relentgui.analyses.common.working import TERMS_SHOWN, information, tex, tex_sum
from relentgui.analyses.tables.two_way import TwoWayTable, empty_category_notes
from relentgui.maths.significance.decision import Decision
from relentgui.maths.tables.correspondence import Factors, MapPoints
from relentgui.model.data.datasets import Axis
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Plot, Points, Rule, Scale
from relentgui.model.units import UnitText

_FACTORS_DRAWN = 30


@dataclass(frozen=True, eq=False)
class CorrespondenceResult:
    """Both decompositions of a table, and its categories on the one or two factors whose indices are `shown`."""

    table: TwoWayTable
    decision: Decision
    leaves_out_diagonal: bool
    classical: Factors
    entropic: Factors
    is_entropic: bool
    shown: list[int]
    rows: MapPoints
    columns: MapPoints

    @property
    def factors(self) -> Factors:
        """The decomposition that is mapped."""
        return self.entropic if self.is_entropic else self.classical


def present(result: CorrespondenceResult) -> Report:
    """The share that the map holds, the biplot, the scree plot and their tables."""
    factors = result.factors
    p_value = result.decision.p_value
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        *empty_category_notes(result.table),
        _biplot(result),
        _scree_plot(result),
        _factor_grid(result),
        _point_grid(result.table.rows, result.rows, result.shown),
        _point_grid(result.table.columns, result.columns, result.shown),
        _working(result),
    )
    values = {
        "p": None if p_value is None else p_value.p,
        "log10_p": None if p_value is None else p_value.log10_p,
        "p_method": None if p_value is None else p_value.method,
        "rejected": None if p_value is None else result.decision.rejected,
        "singular_values": factors.singular_values,
        "total_inertia": factors.total_inertia,
        "entropic_singular_values": result.entropic.singular_values,
        "mutual_information": result.entropic.total_inertia,
        "row_coordinates": result.rows.coordinates,
        "column_coordinates": result.columns.coordinates,
    }
    return Report(blocks, values)


def _verdict(result: CorrespondenceResult) -> Verdict:
    """The share that the map holds, but only of a dependence that the test has found."""
    subject = both_variables(result.table.rows, result.table.columns)
    if result.leaves_out_diagonal:
        subject = f"{subject}, off the diagonal"
    p_value = result.decision.p_value
    if not result.factors.total_inertia:
        return Verdict(f"There is no dependence at all between {subject}, so there is nothing to map.", "No factor")
    if p_value is None:
        sentence = f"With no sample size, the dependence between {subject} cannot be tested, so the map may be chance."
        return Verdict(sentence, "Not tested")
    if result.decision.is_too_close:
        return decision_blocks.too_close_verdict(p_value, result.decision.level)
    p = decision_blocks.p_phrase(p_value)
    if not result.decision.rejected:
        sentence = f"No dependence is found between {subject} ({p}), so the map shows no more than chance would."
        return Verdict(sentence, f"No dependence found, {p}", "kept")
    share = format_number(float(result.factors.shares[result.shown].sum()), Unit.SHARE)
    numbers = [index + 1 for index in result.shown]
    if len(numbers) == 1:
        brief = f"Factor {numbers[0]} holds {share}"
    else:
        brief = f"Factors {numbers[0]} and {numbers[1]} hold {share}"
    if result.is_entropic:
        return Verdict(f"{brief} of the mutual information between {subject} ({p}).", brief)
    return Verdict(f"{brief} of the dependence between {subject} ({p}).", brief)


def _figures(result: CorrespondenceResult) -> Values:
    figures = []
    if p_value := result.decision.p_value:
        figures.append(Value("p of independence", decision_blocks.p_figure(p_value), term="p_value"))
    for index in result.shown:
        share = Number(float(result.factors.shares[index]), Unit.SHARE)
        figures.append(Value(f"Factor {index + 1}", share, "Its share of the total in this table."))
    figures += [
        Value("Total inertia, χ²/n", Number(result.classical.total_inertia), term="correspondence_analysis"),
        Value("Mutual information", nats(result.entropic.total_inertia), term="mutual_information"),
    ]
    return Values(tuple(figures))


def _notes(result: CorrespondenceResult) -> list[Block]:
    notes = decision_blocks.notes(result.decision)
    if result.leaves_out_diagonal:
        text = "The diagonal is left out: its cells hold what independence of the others predicts, and so add nothing."
        notes.append(Note(text, is_scope=True))
    return notes


def _biplot(result: CorrespondenceResult) -> Plot:
    """With one factor, rows and columns each lie along a line of their own."""
    rows = result.table.rows
    columns = result.table.columns
    has_two_factors = len(result.shown) == 2
    if has_two_factors:
        row_y = result.rows.coordinates[:, 1]
        column_y = result.columns.coordinates[:, 1]
        y_scale = _factor_scale(result.factors, result.shown[1])
    else:
        row_y = np.full(len(rows.labels), 0.5)
        column_y = np.full(len(columns.labels), -0.5)
        y_scale = Scale(hidden=True, limits=(-1.0, 1.0))
    row_x = result.rows.coordinates[:, 0]
    column_x = result.columns.coordinates[:, 0]
    x_scale = _factor_scale(result.factors, result.shown[0])
    marks = (
        Rule(x=0.0, ink=Ink.MUTED, dash="dotted"),
        Rule(y=0.0, ink=Ink.MUTED, dash="dotted"),
        Points(row_x, row_y, "circle", 9.0, rows.labels, label=rows.name),
        Points(column_x, column_y, "triangle", 10.0, columns.labels, ink=Ink.RIVAL, label=columns.name),
    )
    title = "Biplot, in principal coordinates"
    return Plot(title, x_scale, y_scale, marks, isometric=has_two_factors, wide=True, tall=has_two_factors)


def _factor_scale(factors: Factors, index: int) -> Scale:
    return Scale(f"Factor {index + 1}, {format_number(float(factors.shares[index]), Unit.SHARE)}")


def _factor_numbers(count: int) -> tuple[str, ...]:
    return tuple(str(index + 1) for index in range(count))


def _scree_plot(result: CorrespondenceResult) -> Plot:
    """Bars for the decomposition that is mapped, and points for the other."""
    classical = 100 * result.classical.shares[:_FACTORS_DRAWN]
    entropic = 100 * result.entropic.shares[:_FACTORS_DRAWN]
    if result.is_entropic:
        bars = Bars(np.arange(len(entropic)), entropic, ink=Ink.FIT, label="Entropic")
        points = model_points(classical, "Classical")
    else:
        bars = Bars(np.arange(len(classical)), classical, ink=Ink.FIT, label="Classical")
        points = model_points(entropic, "Entropic")
    x_scale = Scale("Factor", categories=_factor_numbers(len(entropic)))
    return Plot("Scree plot", x_scale, Scale("Share of the total, %"), (bars, points))


def _factor_grid(result: CorrespondenceResult) -> Grid:
    factors = result.factors
    inertias = factors.inertias
    columns = (
        Column("Factor", _factor_numbers(len(inertias))),
        Column("Singular value", factors.singular_values),
        Column("Information", inertias, Unit.NATS) if result.is_entropic else Column("Inertia", inertias),
        Column("Share", factors.shares, Unit.SHARE, term="data"),
        Column("Cumulative", np.cumsum(factors.shares), Unit.SHARE),
    )
    return Grid("Factors", columns)


def _point_grid(axis: Axis, points: MapPoints, shown: list[int]) -> Grid:
    columns = [Column(axis.name, axis.labels), Column("Mass", points.masses, Unit.SHARE)]
    for index, coordinates in zip(shown, points.coordinates.T, strict=True):
        columns.append(Column(f"Factor {index + 1}", coordinates))
    for index, contributions in zip(shown, points.contributions.T, strict=True):
        columns.append(Column(f"Contribution to {index + 1}", contributions, Unit.SHARE))
    columns.append(Column("Quality", points.qualities, Unit.SHARE))
    return Grid(axis.name, tuple(columns))


def _total_tex(result: CorrespondenceResult) -> str:
    factors = result.factors
    squares = tex_sum([f"({tex(value)})^2" for value in factors.singular_values[:TERMS_SHOWN]], len(factors.inertias))
    if not result.is_entropic:
        return rf"\chi^2 / n = \sum \sigma^2 = {squares} = {tex(factors.total_inertia)}"
    total = information(factors.total_inertia)
    return UnitText(
        rf"I(X : Y) = \sum \sigma^2 = {squares} = {total}",
        rf"I(X : Y) = \sum \sigma^2 / \ln 2 = \left({squares}\right) / \ln 2 = {total}",
    )


def _working(result: CorrespondenceResult) -> Section:
    counts = result.table.counts
    cell = counts[0, 0] / counts.sum()
    row = result.rows.masses[0]
    column = result.columns.masses[0]
    entry = r"\mathrm{sign}(q - 1)\,\sqrt{q \ln q - q + 1}" if result.is_entropic else "(q - 1)"
    steps = (
        Formula(
            rf"q = \dfrac{{f_{{jk}}}}{{f_j\,f_k}} = \dfrac{{{tex(cell)}}}{{{tex(row)} \times {tex(column)}}} = "
            f"{tex(cell / row / column)}",
            "Divide each cell by its share under independence. For the first cell:",
        ),
        Formula(
            rf"S_{{jk}} = \sqrt{{f_j\,f_k}}\ {entry} = \sum_a \sigma_a\,u_{{ja}}\,v_{{ka}}",
            "Take the singular values σ of this matrix.",
        ),
        Formula(_total_tex(result), "Their squares share out the dependence."),
        Formula(
            r"x_{ja} = \sigma_a\,u_{ja} / \sqrt{f_j}, \qquad y_{ka} = \sigma_a\,v_{ka} / \sqrt{f_k}",
            "The coordinates of rows and columns.",
        ),
    )
    return working_section(steps)
