"""A forest plot: odds ratios with their intervals, on a logarithmic scale."""

from collections.abc import Sequence

import numpy as np

from relentgui.maths.tables.sample import Effect
from relentgui.model.report.outlines import segments
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Rule, Scale

_MOST_ROWS = 30
_FURTHEST = 1e9


def odds_ratio_plots(
    title: str, names: Sequence[str], ratios: Sequence[Effect | None], *, measure: str = "Odds ratio"
) -> list[Plot]:
    """The plot of the ratios that are neither 0 nor infinite, if there are some and they are few enough to name."""
    named = zip(names, ratios, strict=True)
    shown = [(name, ratio) for name, ratio in named if ratio and 1 / _FURTHEST < ratio.value < _FURTHEST]
    if not 0 < len(shown) <= _MOST_ROWS:
        return []
    rows = np.arange(len(shown), dtype=float)
    values = np.array([ratio.value for _, ratio in shown])
    ends = np.array([ratio.interval or (np.nan, np.nan) for _, ratio in shown]).clip(1 / _FURTHEST, _FURTHEST)
    marks = (
        Rule(x=1.0, ink=Ink.MUTED),
        Line(segments(ends[:, 0], ends[:, 1]), segments(rows, rows)),
        Points(values, rows, symbol="square"),
    )
    down = Scale(categories=tuple(name for name, _ in shown), downward=True)
    return [Plot(title, Scale(measure, logarithmic=True), down, marks, wide=True, tall=len(shown) > 12)]
