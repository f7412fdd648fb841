"""Any number of categories: bars side by side, dragged by their tops."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.information import simplex
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Handle, Line, Mark, Plot, Points, Scale, Symbol
from relentgui.scenes.views import Draggable, Move, View


@dataclass(frozen=True, eq=False)
class _Distribution:
    """One set of bars. `handle` is its name if it can be dragged."""

    shares: Floats
    text: str
    ink: Ink
    symbol: Symbol
    handle: str | None = None


class BarChart(View):
    """Distributions as bars over their categories."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels)
        self._series: list[_Distribution] = []
        self._spans: dict[str, tuple[Floats, Floats]] = {}
        self._top = 0.0

    def locate(self, handle: str, x: float, y: float) -> Floats:
        name, _, index = handle.partition(":")
        return simplex.with_share(self.draggable[name].shares, int(index), y)

    def dot(self, shares: Floats, text: str, ink: Ink, symbol: Symbol = "circle") -> None:
        self._series.append(_Distribution(shares, text, ink, symbol))

    def handle(self, name: str, shares: Floats, text: str, ink: Ink, move: Move, symbol: Symbol = "diamond") -> None:
        self.draggable[name] = Draggable(shares, move)
        self._series.append(_Distribution(shares, text, ink, symbol, handle=name))

    def cloud(
        self, points: Floats, ink: Ink, label: str = "", size: float | Numbers = 4.0, opacity: float = 0.5
    ) -> None:
        """A swarm over each category."""
        points = points[: max(3, 1500 // self.size)]
        if len(points):
            x = np.arange(self.size) + np.linspace(-0.36, 0.36, len(points))[:, None]
            self.marks.append(Points(x.ravel(), points.ravel(), size=3.5, ink=ink, label=label, opacity=opacity))
            self._top = max(self._top, float(points.max()))

    def whiskers(self, text: str, low: Floats, high: Floats) -> None:
        """An interval on each bar of the distribution called `text`."""
        self._spans[text] = low, high
        self._top = max(self._top, float(high.max()))

    def plot(self, title: str) -> Plot:
        width = 0.8 / len(self._series)
        bars: list[Mark] = []
        tops: list[Mark] = []
        highest = self._top
        for place, series in enumerate(self._series):
            x = np.arange(self.size) - 0.4 + (place + 0.5) * width
            opacity = 0.3 if series.symbol == "ring" else 0.75
            bars.append(Bars(x, series.shares, 0.9 * width, ink=series.ink, label=series.text, opacity=opacity))
            highest = max(highest, float(series.shares.max()))
            if series.text in self._spans:
                tops.append(Line(segments(x, x), segments(*self._spans[series.text]), width=1.5, ink=Ink.TEXT))
            if series.handle:
                for index, (at, share) in enumerate(zip(x.tolist(), series.shares.tolist(), strict=True)):
                    tops.append(Handle(at, share, f"{series.handle}:{index}", symbol=series.symbol, ink=series.ink))
        top = min(1.05, 1.2 * highest)
        y_axis = Scale("Probability", limits=(-0.03 * top, top))
        return Plot(title, Scale(categories=self.labels), y_axis, (*bars, *self.marks, *tops), tall=True, wide=True)
