"""The plot of distributions side by side, which the reports of maximum entropy share."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Scale, Symbol

_FEW_CATEGORIES = 20
_MOST_POINTS = 60


def side_by_side(
    title: str,
    axis: str,
    labels: Sequence[str],
    *,
    fit: Floats,
    fit_label: str,
    model: Floats,
    model_label: str,
    data: Floats | None,
) -> Plot:
    """A projection or fit as bars, with the model and the data over it. Long empty tails are cut off."""
    shown = slice(None)
    if len(labels) > _FEW_CATEGORIES:
        heights = np.max([fit, model] if data is None else [fit, model, data], axis=0)
        visible = np.flatnonzero(heights > 1e-4 * heights.max()).tolist()
        shown = slice(visible[0], visible[-1] + 1)
    marks: list[Mark] = [
        Bars(np.arange(len(fit[shown])), fit[shown], ink=Ink.FIT, label=fit_label, opacity=0.75),
        _overlay(model[shown], model_label, Ink.MODEL, "diamond"),
    ]
    if data is not None:
        marks.append(_overlay(data[shown], "Data", Ink.DATA, "circle"))
    return Plot(title, Scale(axis, categories=tuple(labels[shown])), Scale("Probability"), tuple(marks))


def _overlay(shares: Floats, label: str, ink: Ink, symbol: Symbol) -> Mark:
    positions = np.arange(len(shares))
    if len(shares) > _MOST_POINTS:
        return Line(positions, shares, ink=ink, label=label)
    size = 11 if len(shares) <= _FEW_CATEGORIES else 7
    return Points(positions, shares, symbol, size, ink=ink, label=label)
