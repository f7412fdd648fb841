"""Several models of one table: the table that compares them, and the test of one within another, equation (13)."""

from collections.abc import Callable, Sequence

import numpy as np

from relentgui.analyses.common.decision_blocks import p_phrase
from relentgui.analyses.common.null_law import METHOD_NAMES
from relentgui.analyses.common.working import count, information, statistic
from relentgui.maths.arrays import Floats
from relentgui.maths.significance.calibration import Discrepancy, PValue
from relentgui.maths.tables.model_search import aic, bic, explained_share
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Unit, format_number
from relentgui.model.report.blocks import Column, Formula, Grid, Note
from relentgui.model.report.palette import SERIES, Ink
from relentgui.model.report.plots import Plot, Scale, Tiles

_PART_INKS = (Ink.FIT, Ink.MODEL, *SERIES[3:])


def comparison(
    title: str,
    table: Table,
    names: Sequence[str],
    discrepancies: Sequence[Discrepancy | None],
    baseline: tuple[str, float],
    marked: Sequence[int],
    p_values: Sequence[PValue | None],
) -> Grid:
    """The table of models: `fit_columns`, then AIC, BIC and the share explained.

    `baseline` is the name and the K of the model of which each explains a share.
    """
    columns = fit_columns(table, names, discrepancies, p_values)
    if table.has_sample_size:
        columns.append(Column("AIC", _for_each(discrepancies, aic), Unit.STATISTIC, term="aic"))
        columns.append(Column("BIC", _for_each(discrepancies, bic), Unit.STATISTIC, term="bic"))
    baseline_name, baseline_k = baseline
    shares = _for_each(discrepancies, lambda fit: explained_share(fit, baseline_k))
    meaning = f"The share of the K of {baseline_name} that this model removes."
    columns.insert(1, Column("Explains", shares, Unit.SHARE, meaning))
    return Grid(title, tuple(columns), tuple(marked))


def fit_columns(
    table: Table,
    names: Sequence[str],
    discrepancies: Sequence[Discrepancy | None],
    p_values: Sequence[PValue | None],
) -> list[Column]:
    """The name and K of each model and, if the table has an n, its test. None marks a fit that did not converge.

    Among the `p_values`, None stands for a p that was not simulated.
    """
    labels = [name if fit else f"{name} (did not converge)" for name, fit in zip(names, discrepancies, strict=True)]
    model = Column("Model", labels, term="model")
    k = Column("K", _for_each(discrepancies, lambda fit: fit.k), Unit.NATS, term="relative_entropy")
    if not table.has_sample_size:
        return [model, k]
    g2 = Column("2nK", _for_each(discrepancies, lambda fit: fit.g2), Unit.STATISTIC, term="g2")
    df = Column("df", _for_each(discrepancies, lambda fit: fit.df), Unit.COUNT, term="degrees_of_freedom")
    return [model, *_p_columns(discrepancies, p_values), g2, df, k]


def _for_each(discrepancies: Sequence[Discrepancy | None], figure: Callable[[Discrepancy], float]) -> Floats:
    return np.array([np.nan if fit is None else figure(fit) for fit in discrepancies], dtype=float)


def _p_columns(discrepancies: Sequence[Discrepancy | None], p_values: Sequence[PValue | None]) -> list[Column]:
    """The p of each model, and its method unless that is chi-square throughout."""
    log10_p = np.full(len(discrepancies), np.nan)
    methods = [""] * len(discrepancies)
    all_chi_square = True
    for row, (fit, p_value) in enumerate(zip(discrepancies, p_values, strict=True)):
        if fit is None or (fit.df == 0 and fit.g2 < np.inf):
            continue
        if p_value is None or p_value.method != "chi-square":
            all_chi_square = False
        if p_value is None:
            methods[row] = "not simulated"
        else:
            methods[row] = "upper bound" if p_value.is_bound else METHOD_NAMES[p_value.method]
            log10_p[row] = p_value.log10_p
    columns = [Column("p", log10_p, Unit.LOG10_P, term="p_value")]
    if not all_chi_square:
        columns.append(Column("Method", methods, help="How p was found. Choose a model to have its p simulated."))
    return columns


def doubts(larger: PValue | None, level: float) -> list[Note]:
    """A warning if the model that a nested test takes to hold does not."""
    if larger is None or not larger.rejects(level):
        return []
    text = (
        f"The larger model is itself rejected ({p_phrase(larger)}). This test compares the two models, and does not "
        "say that either fits."
    )
    return [Note(text, warning=True)]


def stacked(title: str, bars: Sequence[tuple[str, Sequence[tuple[str, float]]]]) -> Plot:
    """Level bars of K, each given as its name and its named parts. Parts of the same name share an ink."""
    inks = dict[str, Ink]()
    marks = []
    for row, (_, parts) in enumerate(bars):
        start = 0.0
        for name, size in parts:
            label = "" if name in inks else name
            ink = inks.setdefault(name, _PART_INKS[len(inks)])
            left, right, top, bottom = np.array([[start], [start + size], [row - 0.3], [row + 0.3]])
            marks.append(Tiles(left, right, top, bottom, ink=ink, label=label, opacity=0.8))
            start += size
    names = tuple(name for name, _ in bars)
    return Plot(title, Scale("K", information=True), Scale(categories=names, downward=True), tuple(marks))


def nested_parts(smaller: Discrepancy, larger: Discrepancy) -> list[Plot]:
    """A plot of the K of the smaller model, as what the larger one leaves and what the test is about."""
    if smaller.g2 == np.inf:
        return []
    remainder = ("Left by the larger model", larger.k)
    difference = max(0.0, smaller.k - larger.k)
    label = "The difference tested"
    if smaller.k > 1e-15:
        label = f"The difference tested, {format_number(difference / smaller.k, Unit.SHARE)}"
    bars = [("Smaller", [remainder, (label, difference)]), ("Larger", [remainder])]
    return [stacked("K of the two models, in parts", bars)]


def nested_steps(smaller: Discrepancy, larger: Discrepancy, tested: Discrepancy, *, has_n: bool) -> list[Formula]:
    """The working from the two relative entropies to the statistic."""
    caption = "Fit both models. The statistic is what the larger one gains over the smaller."
    difference = rf"{information(smaller.k)} - {information(larger.k)}"
    if not has_n:
        return [Formula(rf"K_0 - K_1 = {difference} = {information(tested.k)}", caption)]
    product = rf"2n\,(K_0 - K_1) = 2 \times {count(tested.n)} \times ({difference})"
    return [Formula(rf"{product} = {statistic(smaller.g2)} - {statistic(larger.g2)} = {statistic(tested.g2)}", caption)]
