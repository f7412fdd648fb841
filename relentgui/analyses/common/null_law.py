"""The picture of a test: its statistic on the law that it would have if the model were true."""

import math

import numpy as np

from relentgui.maths.arrays import Floats
from relentgui.maths.significance import chi_square
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.model.numbers import Unit, format_number
from relentgui.model.report.outlines import under
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Line, Mark, Plot, Rule, Scale

METHOD_NAMES = {
    "exact": "exact",
    "monte-carlo": "Monte Carlo",
    "permutation": "permutation",
    "chi-square": "chi-square",
    "bound": "large-deviation",
    "rao-scott": "Rao-Scott",
}

METHOD_TERMS = {
    "exact": "exact_p",
    "monte-carlo": "simulated_p",
    "permutation": "permutation_p",
    "chi-square": "chi_square_p",
    "bound": "p_value",
    "rao-scott": "rao_scott",
}
"""The key in the glossary of the p that each method gives."""


def null_plot(
    statistic: Discrepancy, level: float, p_value: PValue | None = None, simulated: PValue | None = None
) -> Plot:
    """The chi-square curve, the draws of `simulated` if any, and the rejection region of the p that decides."""
    threshold = chi_square.threshold(level, statistic.df)
    region_label = "Rejection region"
    calibrated = p_value.threshold(level) if p_value else None
    can_reject = calibrated != math.inf
    if p_value and calibrated is not None and can_reject:
        threshold = calibrated
        region_label = f"Rejection region ({METHOD_NAMES[p_value.method]})"
    draws = _finite_draws(simulated)
    low, high = _range_of_law(statistic.df, threshold, draws)
    label = f"2nK = {format_number(statistic.g2, Unit.STATISTIC)}"
    if statistic.g2 <= 2 * high - low:
        high = max(high, 1.05 * statistic.g2 - 0.05 * low)
        low = min(low, statistic.g2)
    else:
        label = f"{label}, off the scale →"

    x = np.linspace(low + (high - low) / 150, high, 300)
    curve = chi_square.density(x, statistic.df)
    histograms = [_histogram(draws, low, high)] if len(draws) else []
    marks: list[Mark] = []
    if can_reject:
        top = max([float(curve.max()), *(float(bars.y.max()) for bars in histograms)])
        outline = under(np.array([threshold, high]), np.full(2, top))
        marks.append(Area(*outline, ink=Ink.REJECT, opacity=0.16, label=region_label))
    marks += histograms
    marks.append(Line(x, curve, ink=Ink.MODEL, label=f"χ² with {statistic.df:,} df"))
    marks.append(Rule(x=min(statistic.g2, high), dash="solid", label=label))
    return Plot("If the model were true", Scale("2nK"), Scale("Density"), tuple(marks))


def _finite_draws(simulated: PValue | None) -> Floats:
    if simulated is None or simulated.null is None:
        return np.empty(0)
    return simulated.null[np.isfinite(simulated.null)]


def _range_of_law(df: int, threshold: float, draws: Floats) -> tuple[float, float]:
    """The range of 2nK that holds the bulk of the chi-square law, the threshold and nearly all the draws."""
    low = min(max(0.0, df - 5 * math.sqrt(2 * df)), 0.95 * threshold)
    high = max(chi_square.threshold(0.001, df), 1.15 * threshold - 0.15 * low)
    if len(draws):
        low = min(low, float(draws.min()))
        high = max(high, float(np.quantile(draws, 0.999)))
    return low, high


def _histogram(draws: Floats, low: float, high: float) -> Bars:
    heights, edges = np.histogram(draws, 50, (low, high))
    width = float(edges[1] - edges[0])
    label = f"{len(draws):,} simulated tables"
    return Bars(edges[1:] - width / 2, heights / len(draws) / width, width, ink=Ink.MUTED, opacity=0.5, label=label)
