"""A figure as a journal asks for it: with the user's own words, at a size in centimetres, and perhaps in grey."""

import itertools
from dataclasses import dataclass, replace
from typing import get_args

from relentgui.model.report.palette import Ink
from relentgui.model.report.paper import plot_on_paper
from relentgui.model.report.plots import Dash, Heat, Line, Mark, Plot, Points, Symbol, Tiles

POINTS_A_CENTIMETRE = 72 / 2.54
SMALLEST_SIDE = 5.0
LARGEST_SIDE = 40.0


@dataclass(frozen=True)
class FigureOptions:
    """The words of a figure, and its width and height in centimetres."""

    title: str
    x_label: str
    y_label: str
    width: float
    height: float
    is_grey: bool = False

    @property
    def size(self) -> tuple[float, float]:
        """The width and height in points."""
        return self.width * POINTS_A_CENTIMETRE, self.height * POINTS_A_CENTIMETRE

    def applied(self, plot: Plot) -> Plot:
        """The plot with these words. In grey, what only colour told apart gets a dash or a symbol of its own."""
        plot = plot_on_paper(plot)
        marks = _without_need_of_colour(plot.marks) if self.is_grey else plot.marks
        x = replace(plot.x, label=self.x_label)
        y = replace(plot.y, label=self.y_label)
        return replace(plot, title=self.title, x=x, y=y, marks=marks)


def _without_need_of_colour(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    lines = [mark for mark in marks if isinstance(mark, Line) and mark.label]
    points = [mark for mark in marks if isinstance(mark, Points) and mark.label]
    dashes: dict[Ink, Dash] = {}
    symbols: dict[Ink, Symbol] = {}
    if len({line.dash for line in lines}) == 1 < len({line.ink for line in lines}):
        dashes = dict(zip(dict.fromkeys(line.ink for line in lines), itertools.cycle(get_args(Dash))))
    if len({each.symbol for each in points}) == 1 < len({each.ink for each in points}):
        symbols = dict(zip(dict.fromkeys(each.ink for each in points), itertools.cycle(get_args(Symbol))))

    def changed(mark: Mark) -> Mark:
        if isinstance(mark, Line) and mark.label:
            return replace(mark, dash=dashes.get(mark.ink, mark.dash))
        if isinstance(mark, Points) and mark.label:
            return replace(mark, symbol=symbols.get(mark.ink, mark.symbol))
        if isinstance(mark, Tiles | Heat) and mark.shading:
            # The two ends of a diverging ramp are one grey.
            return replace(mark, shading=replace(mark.shading, diverging=False))
        return mark

    return tuple(map(changed, marks))
