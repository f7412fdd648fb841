"""Several models of one table: the table that compares them, and the test of one within another, equation (13)."""

from collections.abc import Sequence

import numpy as np

from relentgui.analyses.null_law import METHOD_NAMES
from relentgui.analyses.working import count, statistic, tex
from relentgui.maths.calibration import Calibration, Discrepancy
from relentgui.maths.model_search import aic, bic
from relentgui.model.datasets import Table
from relentgui.model.numbers import Unit, format_number, format_p
from relentgui.model.palette import SERIES, Ink
from relentgui.model.plots import Plot, Scale, Tiles
from relentgui.model.report import Column, Formula, Grid


def comparison(
    title: str,
    table: Table,
    names: Sequence[str],
    found: Sequence[Discrepancy | None],
    baseline: tuple[str, float],
    marked: Sequence[int] = (),
    calibrations: Sequence[Calibration | None] | None = None,
) -> Grid:
    """One row a model, None for one that did not converge. `baseline` names the K of which each explains a share.

    Without `calibrations` every p is chi-square's. With them, None stands for a p that was not simulated.
    """

    def column(heading: str, numbers: Sequence[float], unit: Unit) -> Column:
        cells = np.full(len(found), np.nan)
        cells[[each is not None for each in found]] = numbers
        return Column(heading, cells, unit)

    fits, (name, whole) = [each for each in found if each], baseline
    shares = [1 - each.k / whole if 0 < whole < np.inf and each.k <= whole * (1 + 1e-9) else np.nan for each in fits]
    columns = [
        Column("Model", [own if each else f"{own} (did not converge)" for own, each in zip(names, found, strict=True)]),
        column("K", [each.k for each in fits], Unit.NATS),
    ]
    explained = column(f"Explains of {name}", [max(share, 0.0) for share in shares], Unit.SHARE)
    if table.measure == "proportions":
        return Grid(title, (*columns, explained), tuple(marked))
    columns += [
        column("2nK", [each.g2 for each in fits], Unit.STATISTIC),
        column("df", [each.df for each in fits], Unit.COUNT),
    ]
    if calibrations is None:
        columns.append(column("p, chi-square", [f.log10_p_chi2 if f.df else np.nan for f in fits], Unit.LOG10_P))
    else:
        columns.append(Column("p", [_p_text(each, own) for each, own in zip(found, calibrations, strict=True)]))
    columns += [
        column(own, [rule(each) for each in fits], Unit.STATISTIC) for own, rule in (("AIC", aic), ("BIC", bic))
    ]
    return Grid(title, (*columns, explained), tuple(marked))


def _p_text(found: Discrepancy | None, calibration: Calibration | None) -> str:
    if found is None or (found.df == 0 and found.g2 < np.inf):
        return "–"
    if calibration is None:
        return "choose it to simulate"
    method = "" if calibration.method in ("chi-square", "bound") else f" ({METHOD_NAMES[calibration.method]})"
    return f"{'≤ ' * calibration.is_bound}{format_p(calibration.log10_p)}{method}"


def stacked(title: str, bars: Sequence[tuple[str, Sequence[tuple[str, float]]]]) -> Plot:
    """Level bars of K, each given as its name and its named parts. Parts of the same name share an ink."""
    inks = dict[str, Ink]()
    marks = []
    for place, (_, parts) in enumerate(bars):
        start = 0.0
        for name, size in parts:
            label = "" if name in inks else name
            ink = inks.setdefault(name, (Ink.FIT, Ink.MODEL, *SERIES[3:])[len(inks)])
            left, right, top, bottom = np.array([[start], [start + size], [place - 0.3], [place + 0.3]])
            marks.append(Tiles(left, right, top, bottom, ink=ink, label=label, opacity=0.8))
            start += size
    names = tuple(name for name, _ in bars)
    return Plot(title, Scale("K", information=True), Scale(categories=names, downward=True), tuple(marks))


def nested_parts(smaller: Discrepancy, larger: Discrepancy) -> list[Plot]:
    """K of the smaller model, as what the larger one leaves and what the test is about."""
    if smaller.g2 == np.inf:
        return []
    left, gained = ("Left by the larger model", larger.k), max(0.0, smaller.k - larger.k)
    share = f", {format_number(gained / smaller.k, Unit.SHARE)}" if smaller.k > 1e-15 else ""
    bars = [("Smaller", [left, (f"The difference tested{share}", gained)]), ("Larger", [left])]
    return [stacked("K of the two models, in parts", bars)]


def nested_steps(smaller: Discrepancy, larger: Discrepancy, found: Discrepancy, has_n: bool) -> list[Formula]:
    """The working from the two relative entropies to the statistic."""
    caption = "Fit both models. The statistic is what the larger one gains over the smaller (13)."
    difference = rf"{tex(smaller.k)} - {tex(larger.k)}"
    if not has_n:
        return [Formula(rf"K_0 - K_1 = {difference} = {tex(found.k)}", caption)]
    product = rf"2n\,(K_0 - K_1) = 2 \times {count(found.n)} \times ({difference})"
    return [Formula(rf"{product} = {statistic(smaller.g2)} - {statistic(larger.g2)} = {statistic(found.g2)}", caption)]
