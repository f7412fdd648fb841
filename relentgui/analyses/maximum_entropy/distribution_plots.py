"""What the reports of maximum entropy share: distributions side by side, and figures in a sentence."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Line, Mark, Plot, Points, Scale, Symbol

_MOST_POINTS = 60


def side_by_side(
    title: str,
    axis: str,
    labels: Sequence[str],
    answer: tuple[str, Floats],
    model: tuple[str, Floats] | None = None,
    data: Floats | None = None,
) -> Plot:
    """A projection or fit as bars, with the model and the data over it. Long empty tails are cut off."""
    others: list[tuple[str, Floats | None, Ink, Symbol]] = [("Data", data, Ink.DATA, "circle")]
    if model:
        others.insert(0, (*model, Ink.MODEL, "diamond"))
    heights = np.max([answer[1], *(values for _, values, _, _ in others if values is not None)], axis=0)
    seen = np.flatnonzero(heights > 1e-4 * heights.max()).tolist()
    shown = slice(seen[0], seen[-1] + 1) if len(labels) > 20 else slice(None)
    places = np.arange(len(labels[shown]))
    marks: list[Mark] = [Bars(places, answer[1][shown], ink=Ink.FIT, label=answer[0], opacity=0.75)]
    for name, values, ink, symbol in others:
        if values is not None and len(places) <= _MOST_POINTS:
            marks.append(Points(places, values[shown], symbol, 11 if len(places) <= 20 else 7, ink=ink, label=name))
        elif values is not None:
            marks.append(Line(places, values[shown], ink=ink, label=name))
    return Plot(title, Scale(axis, categories=tuple(labels[shown])), Scale("Probability"), tuple(marks))


def figure(value: float) -> str:
    """A target or a bound, with enough digits to tell it from its neighbour."""
    return f"{value + 0.0:.10g}".replace("-", "−")


@contextmanager
def blaming(field: str, prefix: str = "") -> Iterator[None]:
    """Show a refusal from inside beside this field."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{prefix}{refusal}", field) from None
