"""Several models of one table: the table that compares them, and the test of one within another, equation (13)."""

from collections.abc import Sequence

import numpy as np

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.common.null_law import METHOD_NAMES
from relentgui.analyses.common.working import count, statistic, tex
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.maths.tables.model_search import aic, bic
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit, format_number
from relentgui.model.report.blocks import Column, Formula, Grid, Note
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Plot, Scale, Tiles


def comparison(
    title: str,
    table: Table,
    names: Sequence[str],
    found: Sequence[Discrepancy | None],
    baseline: tuple[str, float],
    marked: Sequence[int] = (),
    calibrations: Sequence[PValue | None] | None = None,
) -> Grid:
    """One row a model, None for one that did not converge. Each explains a share of the K of the `baseline` model.

    Without `calibrations` every p is chi-square's. With them, None stands for a p that was not simulated.
    """

    def column(heading: str, numbers: Sequence[float], unit: Unit, help: str = "") -> Column:
        cells = np.full(len(found), np.nan)
        cells[[each is not None for each in found]] = numbers
        return Column(heading, cells, unit, help)

    fits, (name, whole) = [each for each in found if each], baseline
    shares = [1 - each.k / whole if 0 < whole < np.inf and each.k <= whole * (1 + 1e-9) else np.nan for each in fits]
    columns = [
        Column("Model", [own if each else f"{own} (did not converge)" for own, each in zip(names, found, strict=True)]),
        column("K", [each.k for each in fits], Unit.NATS),
    ]
    meaning = f"The share of the K of {name} that this model removes."
    explained = column("Explains", [max(share, 0.0) for share in shares], Unit.SHARE, meaning)
    if table.measure == "proportions":
        return Grid(title, (*columns, explained), tuple(marked))
    columns += [
        column("2nK", [each.g2 for each in fits], Unit.STATISTIC),
        column("df", [each.df for each in fits], Unit.COUNT),
    ]
    if calibrations is None:
        columns.append(column("p, chi-square", [f.log10_p_chi2 if f.df else np.nan for f in fits], Unit.LOG10_P))
    else:
        columns += _calibrated_p(found, calibrations)
    columns += [
        column(own, [rule(each) for each in fits], Unit.STATISTIC) for own, rule in (("AIC", aic), ("BIC", bic))
    ]
    return Grid(title, (*columns, explained), tuple(marked))


def _calibrated_p(found: Sequence[Discrepancy | None], calibrations: Sequence[PValue | None]) -> list[Column]:
    """The p of each model, and its method unless that is chi-square throughout."""
    logs, methods = np.full(len(found), np.nan), [""] * len(found)
    for place, (each, own) in enumerate(zip(found, calibrations, strict=True)):
        if each is None or (each.df == 0 and each.g2 < np.inf):
            continue
        methods[place] = "not simulated" if own is None else "upper bound" if own.is_bound else METHOD_NAMES[own.method]
        logs[place] = own.log10_p if own else np.nan
    how = Column("Method", methods, help="How p was found. Choose a model to have its p simulated.")
    return [Column("p", logs, Unit.LOG10_P), *[how] * bool(set(methods) - {"", "chi-square"})]


def doubts(larger: PValue | None, level: float) -> list[Note]:
    """A warning if the model that a nested test takes to hold does not."""
    if larger is None or not larger.rejects(level):
        return []
    text = (
        f"The larger model is itself rejected ({p_phrase(larger)}). This test compares the two models, and does not "
        "say that either fits."
    )
    return [Note(text, True)]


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
