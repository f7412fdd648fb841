"""The plots and the table of where each start of EM ended."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.mixtures.mixture_of_classes import ClassesResult
from relentgui.maths.arrays import Ints
from relentgui.maths.mixtures.latent_classes import LatentClasses
from relentgui.model.numbers import Unit
from relentgui.model.report.blocks import Block, Column, Grid, Note
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Dash, Line, Plot, Points, Scale, Symbol


@dataclass(frozen=True, eq=False)
class _StartGroup:
    """The indices of some starts, and how they are drawn."""

    starts: Ints
    label: str
    ink: Ink
    dash: Dash
    symbol: Symbol


def blocks(result: ClassesResult) -> list[Block]:
    """How K fell from each start, and where it ended. One class has only one end."""
    if result.classes == 1:
        return []
    endings = [_ending(fit, rank) for fit, rank in zip(result.fits, result.ranks, strict=True)]
    ends = np.array([fit.k for fit in result.fits])
    grid = Grid("Starts", (Column("Ended at", endings), Column("K", ends, Unit.NATS, term="relative_entropy")))
    reached = Note(f"Starts that reached the best fit: {result.starts_at_best} of {len(result.fits)}.")
    return [_descent_plot(result), _ends_plot(result), grid, reached]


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
