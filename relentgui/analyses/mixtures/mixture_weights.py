"""What a mixture of tables and a mixture of texts share: their weights in words, in a table and along EM's steps."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.mixtures.mixture import Mixture
from relentgui.model.numbers import Unit, format_number
from relentgui.model.report.blocks import Column, Formula, Grid, Note
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Line, Plot, Points, Rule, Scale

MOST_COMPONENTS = 50
_INKS = tuple(ink for ink in SERIES if ink not in (Ink.DATA, Ink.TEXT))

EM_STEP = Formula(
    r"\rho_q \leftarrow \rho_q \sum_J \frac{h^q_J\,F_J}{\sum_r \rho_r\,h^r_J}",
    "One step of EM (26, 27): share each observation among the components h, then add up each one’s shares. K cannot"
    " rise. Where EM crawls, Newton’s method takes it the rest of the way.",
)


def is_unique(ranges: Floats) -> bool:
    return bool((ranges[:, 0] == ranges[:, 1]).all())


def inks(weights: Floats) -> dict[int, Ink]:
    """The colour in every plot of each of the largest components, by its place. None has the colour of the data."""
    return dict(zip(sorted(np.argsort(-weights, kind="stable")[: len(_INKS)].tolist()), _INKS, strict=False))


def in_words(names: Sequence[str], weights: Floats) -> str:
    """The largest shares, such as “60.0% English and 40.0% French”."""
    order = [place for place in np.argsort(-weights, kind="stable") if weights[place] >= 5e-4]
    parts = [f"{format_number(weights[place], Unit.SHARE)} {names[place]}" for place in order[:4]]
    if len(order) > 4:
        parts.append(f"{format_number(weights[order[4:]].sum(), Unit.SHARE)} others")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def uniqueness_notes(ranges: Floats) -> list[Note]:
    text = (
        "The weights are not unique: on what was observed, some components are mixtures of others. "
        "The table gives the range of each weight over all the mixtures that fit equally well."
    )
    return [] if is_unique(ranges) else [Note(text, True)]


def weights_grid(heading: str, names: Sequence[str], weights: Floats, ranges: Floats, errors: Floats | None) -> Grid:
    columns = [Column(heading, names), Column("Weight", weights, Unit.SHARE)]
    if not is_unique(ranges):
        columns += [Column("Least", ranges[:, 0], Unit.SHARE), Column("Greatest", ranges[:, 1], Unit.SHARE)]
    elif errors is not None:
        columns.append(Column("Standard error", errors, Unit.SHARE))
    return Grid("Weights", tuple(columns))


def trace_plots(names: Sequence[str], found: Mixture, heights: Floats, height: str, least: float) -> list[Plot]:
    """The weights, and `heights` falling to `least`, step by step. Steps too small to see are left off."""
    moving = np.flatnonzero(np.abs(found.path - found.path[-1]).max(axis=1) > 5e-4)
    steps = np.arange(min(len(found.path), max(8, 2 + int(moving.max(initial=0)))))
    paths = tuple(
        Line(steps, found.path[steps, place], ("solid", "dashed", "dotted")[rank % 3], ink=ink, label=names[place])
        for rank, (place, ink) in enumerate(inks(found.weights).items())
    )
    falling = (
        Rule(y=least, ink=Ink.FIT, label="Least"),
        Line(steps, heights[steps]),
        Points(steps, heights[steps], size=5),
    )
    across = Scale("EM step", whole=True)
    return [
        Plot("The weights, step by step", across, Scale("Weight", limits=(0, 1.03)), paths),
        Plot(f"{height} never rises", across, Scale(height, information=True), falling),
    ]
