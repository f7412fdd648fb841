"""The picture of a test: its statistic on the law that it would have if the model were true."""

import math

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.model.numbers import Unit, format_number
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Line, Mark, Plot, Rule, Scale, under

METHOD_NAMES = {
    "exact": "exact",
    "monte-carlo": "Monte Carlo",
    "permutation": "permutation",
    "chi-square": "chi-square",
    "bound": "large-deviation",
}


def null_plot(
    found: Discrepancy, level: float, calibration: PValue | None = None, simulated: PValue | None = None
) -> Plot:
    """The chi-square curve, the draws of `simulated` if any, and the rejection region of the p that decides."""
    own = calibration.threshold(level) if calibration else None
    threshold = chi_square.threshold(level, found.df) if own is None or math.isinf(own) else own
    draws = np.empty(0) if simulated is None or simulated.null is None else simulated.null
    draws = draws[np.isfinite(draws)]
    low = min(max(0.0, found.df - 5 * math.sqrt(2 * found.df)), 0.95 * threshold)
    high = max(chi_square.threshold(0.001, found.df), 1.15 * threshold - 0.15 * low)
    if len(draws):
        low, high = min(low, float(draws.min())), max(high, float(np.quantile(draws, 0.999)))
    on_scale = found.g2 <= 2 * high - low
    if on_scale:
        low, high = min(low, found.g2), max(high, 1.05 * found.g2 - 0.05 * low)
    x = np.linspace(low + (high - low) / 150, high, 300)
    curve = chi_square.density(x, found.df)
    bars = [_histogram(draws, low, high)] if len(draws) else []
    top = max([float(curve.max()), *(float(each.y.max()) for each in bars)])
    region = "Rejection region" + (f" ({METHOD_NAMES[calibration.method]})" if calibration and own is not None else "")
    statistic = f"2nK = {format_number(found.g2, Unit.STATISTIC)}"
    shade = Area(*under(np.array([threshold, high]), np.full(2, top)), ink=Ink.REJECT, opacity=0.16, label=region)
    marks: list[Mark] = [
        *[shade] * (own != math.inf),
        *bars,
        Line(x, curve, ink=Ink.MODEL, label=f"χ² with {found.df:,} df"),
        Rule(x=min(found.g2, high), dash="solid", label=statistic if on_scale else f"{statistic}, off the scale →"),
    ]
    return Plot("If the model were true", Scale("2nK"), Scale("Density"), tuple(marks))


def _histogram(draws: Floats, low: float, high: float) -> Bars:
    heights, edges = np.histogram(draws, 50, (low, high))
    width = float(edges[1] - edges[0])
    label = f"{len(draws):,} simulated tables"
    return Bars(edges[1:] - width / 2, heights / len(draws) / width, width, ink=Ink.MUTED, opacity=0.5, label=label)
