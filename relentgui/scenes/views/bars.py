"""Any number of categories: bars side by side, dragged by their tops."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.arrays import Floats, Numbers
from relentgui.maths.information import simplex
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Bars, Handle, Line, Mark, Plot, Points, Scale, Symbol, segments
from relentgui.scenes.views import Move, View


class BarChart(View):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(labels)
        self._series: list[tuple[str, Floats, str, Ink, Symbol]] = []
        self._spans: dict[str, tuple[Floats, Floats]] = {}
        self._top = 0.0

    def locate(self, handle: str, x: float, y: float) -> Floats:
        name, _, index = handle.partition(":")
        return simplex.with_share(self.held[name][0], int(index), y)

    def dot(self, shares: Floats, text: str, ink: Ink, symbol: Symbol = "circle") -> None:
        self._series.append(("", shares, text, ink, symbol))

    def handle(self, name: str, shares: Floats, text: str, ink: Ink, move: Move, symbol: Symbol = "diamond") -> None:
        self.held[name] = shares, move
        self._series.append((name, shares, text, ink, symbol))

    def cloud(
        self, points: Floats, ink: Ink, label: str = "", size: float | Numbers = 4.0, opacity: float = 0.5
    ) -> None:
        """A swarm over each category."""
        if len(points := points[: max(3, 1500 // self.size)]):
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
        for place, (name, shares, text, ink, symbol) in enumerate(self._series):
            x = np.arange(self.size) - 0.4 + (place + 0.5) * width
            opacity = 0.3 if symbol == "ring" else 0.75
            bars.append(Bars(x, shares, 0.9 * width, ink=ink, label=text, opacity=opacity))
            if text in self._spans:
                tops.append(Line(segments(x, x), segments(*self._spans[text]), width=1.5, ink=Ink.TEXT))
            if name:
                places = enumerate(zip(x.tolist(), shares.tolist(), strict=True))
                tops += [Handle(at, share, f"{name}:{index}", symbol=symbol, ink=ink) for index, (at, share) in places]
        top = min(1.05, 1.2 * max(self._top, *(float(series[1].max()) for series in self._series)))
        scales = Scale(categories=self.labels), Scale("Probability", limits=(-0.03 * top, top))
        return Plot(title, *scales, (*bars, *self.marks, *tops), tall=True, wide=True)
