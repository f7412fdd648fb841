"""The report of a two-way table as a mixture of latent classes."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.variable_names import both_variables
from relentgui.analyses.mixtures.mixture_of_classes import ClassesResult
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.mixtures.latent_classes import LatentClasses
from relentgui.model.data.datasets import Axis
from relentgui.model.numbers import Number, Unit, format_number, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Value,
    Values,
    Verdict,
    matrix_grid,
    working_section,
)
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Bars, Dash, Line, Plot, Points, Scale, Symbol

_MODEL = Formula(
    r"f_{jk} = \sum_q \rho_q\,a^q_j\,b^q_k",
    "Within a class the two variables are independent. EM adjusts weights and components in turn. The family is"
    " not convex, so where it ends depends on where it starts.",
)


@dataclass(frozen=True, eq=False)
class _StartGroup:
    """The indices of some starts, and how they are drawn."""

    starts: Ints
    label: str
    ink: Ink
    dash: Dash
    symbol: Symbol


def present(result: ClassesResult) -> Report:
    """The report of the best classes, and of where every start ended."""
    best = result.best
    rows, columns = result.table.axes
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        _profile_plot(rows, best.rows, best.weights),
        _profile_plot(columns, best.columns, best.weights),
        _descent_plot(result),
        _ends_plot(result),
        *_grids(result),
        working_section((_MODEL,)),
    )
    return Report(blocks, _values(result))


def _verdict(result: ClassesResult) -> Verdict:
    explained = format_number(result.explained, Unit.SHARE)
    if result.classes == 1:
        brief = f"One latent class explains {explained}"
    else:
        brief = f"{result.classes} latent classes explain {explained}"
    if len(result.fits) == 1:
        starts = "1 of 1 start reached this fit."
    else:
        starts = f"{result.starts_at_best} of {len(result.fits)} starts reached this fit."
    rows, columns = result.table.axes
    return Verdict(f"{brief} of the dependence between {both_variables(rows, columns)}. {starts}", brief)


def _figures(result: ClassesResult) -> Values:
    statistic = result.statistic
    figures = [
        Value("K", nats(statistic.k), term="relative_entropy"),
        Value("Mutual information", nats(result.mutual_information), "K with one class.", term="mutual_information"),
    ]
    if result.table.has_sample_size:
        figures.append(Value("2nK", Number(statistic.g2, Unit.STATISTIC), term="g2"))
        figures.append(Value("df", Number(statistic.df, Unit.COUNT), term="degrees_of_freedom"))
        if statistic.df > 0:
            caution = "A guide only: it is too small where counts are low or a class has a share of 0."
            figures.append(
                Value("p, chi-square", Number(statistic.log10_p_chi2, Unit.LOG10_P), caution, term="chi_square_p")
            )
    return Values(tuple(figures))


def _notes(result: ClassesResult) -> list[Note]:
    notes = []
    if result.classes > 1:
        text = (
            "The classes are not unique: two variables fix the fitted table, but seldom the classes that add up to "
            "it. Another seed may give other weights with the same K."
        )
        notes.append(Note(text))
    if result.local_minima == 1:
        notes.append(Note("Other starts stopped in 1 local minimum of higher K."))
    elif result.local_minima > 1:
        notes.append(Note(f"Other starts stopped in {result.local_minima} local minima of higher K."))
    if not result.best.converged:
        text = f"The best start was still improving after {result.most_steps:,} steps, so its K is a little high."
        notes.append(Note(text, warning=True))
    elif result.starts_at_best == 1 and result.classes > 1:
        notes.append(Note("Only one start reached this fit, so a better one may exist. Try more starts.", warning=True))
    return notes


def _profile_plot(axis: Axis, profiles: Floats, weights: Floats) -> Plot:
    """One variable's distribution in each class, as bars side by side."""
    left_edges = np.arange(len(axis.labels)) - 0.4
    width = 0.8 / len(profiles)
    marks = []
    for index, profile in enumerate(profiles):
        places = left_edges + (index + 0.5) * width
        label = f"Class {index + 1}, {weights[index]:.0%}"
        marks.append(Bars(places, profile, width, ink=SERIES[index % len(SERIES)], label=label))
    return Plot(f"{axis.name} in each class", Scale(axis.name, categories=axis.labels), Scale("Share"), tuple(marks))


def _start_groups(result: ClassesResult) -> list[_StartGroup]:
    groups = (
        _StartGroup(np.flatnonzero(result.ranks > 0), "Ends higher", Ink.RIVAL, "dashed", "square"),
        _StartGroup(np.flatnonzero(result.ranks == 0), "Reaches the best", Ink.FIT, "solid", "circle"),
    )
    return [group for group in groups if len(group.starts)]


def _descent_plot(result: ClassesResult) -> Plot:
    lines = []
    for group in _start_groups(result):
        x = []
        y = []
        for start in group.starts:
            trace = result.fits[start].trace
            steps = np.unique(np.geomspace(1, len(trace), 80).round().astype(int))
            # NaN breaks the line between one start and the next.
            x.append(np.append(steps, np.nan))
            y.append(np.append(trace[steps - 1], np.nan))
        lines.append(Line(np.concatenate(x), np.concatenate(y), group.dash, 1.3, ink=group.ink, label=group.label))
    k_scale = Scale("K", information=True, logarithmic=result.best.k > 1e-9)
    return Plot("K from each start", Scale("EM step", logarithmic=True), k_scale, tuple(lines))


def _ends_plot(result: ClassesResult) -> Plot:
    ends = np.array([fit.k for fit in result.fits])
    points = tuple(
        Points(group.starts + 1, ends[group.starts], group.symbol, ink=group.ink, label=group.label)
        for group in _start_groups(result)
    )
    top = 1.1 * result.fits[-1].k or 1.0
    k_scale = Scale("K", information=True, limits=(0, top))
    return Plot("Where each start ends", Scale("Start, best first", whole=True), k_scale, points)


def _ending(fit: LatentClasses, rank: int) -> str:
    if rank == 0:
        return "Best"
    if fit.converged:
        return f"Local minimum {rank}"
    return "Still falling"


def _grids(result: ClassesResult) -> list[Grid]:
    best = result.best
    rows, columns = result.table.axes
    names = [f"Class {index + 1}" for index in range(result.classes)]
    endings = [_ending(fit, rank) for fit, rank in zip(result.fits, result.ranks, strict=True)]
    ends = np.array([fit.k for fit in result.fits])
    return [
        Grid("Weights", (Column("Class", names), Column("Weight", best.weights, Unit.SHARE))),
        matrix_grid(f"{rows.name} in each class", rows.name, rows.labels, names, best.rows.T, Unit.SHARE),
        matrix_grid(f"{columns.name} in each class", columns.name, columns.labels, names, best.columns.T, Unit.SHARE),
        Grid("Starts", (Column("Ended at", endings), Column("K", ends, Unit.NATS, term="relative_entropy"))),
        matrix_grid("Fitted", rows.name, rows.labels, columns.labels, result.fitted, Unit.COUNT),
        matrix_grid("Residuals", rows.name, rows.labels, columns.labels, result.residuals, Unit.STATISTIC),
    ]


def _values(result: ClassesResult) -> dict[str, object]:
    statistic = result.statistic
    values: dict[str, object] = {
        "k": statistic.k,
        "mutual_information": result.mutual_information,
        "explained": result.explained,
    }
    if result.table.has_sample_size:
        values |= {"g2": statistic.g2, "df": statistic.df, "log10_p_chi2": statistic.log10_p_chi2}
    return values | {
        "weights": result.best.weights,
        "rows": result.best.rows,
        "columns": result.best.columns,
        "fitted": result.fitted,
        "k_of_starts": [fit.k for fit in result.fits],
        "local_minima": result.local_minima,
        "unique": result.classes == 1,
    }
