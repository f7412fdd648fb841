"""What a mixture of tables and a mixture of texts share: their weights in words, in a table and along EM's steps."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.mixtures.inference import WeightEstimates
from relentgui.maths.mixtures.mixture import Mixture
from relentgui.model.numbers import Unit, format_number
from relentgui.model.report.blocks import Column, Formula, Grid, Note
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Dash, Line, Plot, Points, Rule, Scale

_MOST_NAMED = 4
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")
_STEP_SCALE = Scale("EM step", whole=True)
_INKS = tuple(ink for ink in SERIES if ink not in (Ink.DATA, Ink.TEXT))

EM_STEP = Formula(
    r"\rho_q \leftarrow \rho_q \sum_J \frac{h^q_J\,F_J}{\sum_r \rho_r\,h^r_J}",
    "One step of EM (26, 27): share each observation among the components h, then add up each one’s shares. K cannot"
    " rise. Where EM crawls, Newton’s method takes it the rest of the way.",
)


def inks(weights: Floats) -> dict[int, Ink]:
    """The colour in every plot of each of the largest components, by its index. None has the colour of the data."""
    largest = np.argsort(-weights, kind="stable")[: len(_INKS)]
    return dict(zip(sorted(largest.tolist()), _INKS, strict=False))


def in_words(names: Sequence[str], weights: Floats) -> str:
    """The largest shares, such as “60.0% English and 40.0% French”."""
    order = [index for index in np.argsort(-weights.round(9), kind="stable") if weights[index] >= 5e-4]
    parts = [f"{format_number(weights[index], Unit.SHARE)} {names[index]}" for index in order[:_MOST_NAMED]]
    if len(order) > _MOST_NAMED:
        parts.append(f"{format_number(weights[order[_MOST_NAMED:]].sum(), Unit.SHARE)} others")
    if len(parts) == 1:
        return parts[0]
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def uniqueness_notes(estimates: WeightEstimates) -> list[Note]:
    """A warning, if other weights fit as well."""
    if estimates.is_unique:
        return []
    text = (
        "The weights are not unique: on what was observed, some components are mixtures of others. "
        "The table gives the range of each weight over all the mixtures that fit equally well."
    )
    return [Note(text, warning=True)]


def weights_grid(heading: str, names: Sequence[str], estimates: WeightEstimates) -> Grid:
    """The table of the weights, with their ranges or their standard errors."""
    columns = [Column(heading, names), Column("Weight", estimates.weights, Unit.SHARE)]
    if not estimates.is_unique:
        columns.append(Column("Least", estimates.ranges[:, 0], Unit.SHARE))
        columns.append(Column("Greatest", estimates.ranges[:, 1], Unit.SHARE))
    elif estimates.errors is not None:
        columns.append(Column("Standard error", estimates.errors, Unit.SHARE))
    return Grid("Weights", tuple(columns))


def path_plot(names: Sequence[str], fit: Mixture) -> Plot:
    """The weights at each step of EM."""
    steps = _visible_steps(fit)
    lines = tuple(
        Line(steps, fit.path[steps, index], _DASHES[rank % len(_DASHES)], ink=ink, label=names[index])
        for rank, (index, ink) in enumerate(inks(fit.weights).items())
    )
    return Plot("The weights, step by step", _STEP_SCALE, Scale("Weight", limits=(0, 1.03)), lines)


def descent_plot(quantity: str, fit: Mixture, by_step: Floats, least: float) -> Plot:
    """A quantity that falls to `least`, at each step of EM."""
    steps = _visible_steps(fit)
    marks = (
        Rule(y=least, ink=Ink.FIT, label="Least"),
        Line(steps, by_step[steps]),
        Points(steps, by_step[steps], size=5),
    )
    return Plot(f"{quantity} never rises", _STEP_SCALE, Scale(quantity, information=True), marks)


def _visible_steps(fit: Mixture) -> Ints:
    """The steps of EM, without the last ones that are too small to see."""
    distances = np.abs(fit.path - fit.path[-1]).max(axis=1)
    last_moving = int(np.flatnonzero(distances > 5e-4).max(initial=0))
    return np.arange(min(len(fit.path), max(8, last_moving + 2)))
