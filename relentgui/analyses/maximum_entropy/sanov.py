"""Sanov's theorem, equation (18): the exact probability of a large deviation beside exp(−nK)."""

import math

import numpy as np

from relentgui.analyses.maximum_entropy.boltzmann import needs
from relentgui.analyses.maximum_entropy.distribution_plots import blaming, figure, side_by_side
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats, Ints, subprogress
from relentgui.maths.distributions.large_deviations import upper_tail
from relentgui.maths.maximum_entropy.projection import Infeasible, project
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, format_number, format_p, nats
from relentgui.model.options import IntegerOption, OptionSet, RealOption, model_option, seed_option
from relentgui.model.options.features import (
    MOST_MAGNITUDE,
    SPELLINGS,
    Suggested,
    feature_values,
    is_list,
    numbered,
    quantity,
)
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Rule, Scale

MOST_DRAWS = 10**9


class Options(OptionSet, prefix="sanov"):
    n = IntegerOption[int | None](
        "n", None, 1, MOST_DRAWS, slider=(1, 10_000), logarithmic=True, help="The number of draws: the table’s, or 100."
    )
    feature = Suggested(
        "Feature", help=f"What is averaged: {SPELLINGS}. With no table x is 0 or 1 for a coin, else 1, 2, 3…"
    )
    at_least = RealOption[float | None](
        "At least",
        None,
        -MOST_MAGNITUDE,
        MOST_MAGNITUDE,
        help="The threshold of the mean. Left blank it is the data’s, or halfway from the model’s to the largest.",
    )
    at_most = RealOption[float | None](
        "Or at most",
        None,
        -MOST_MAGNITUDE,
        MOST_MAGNITUDE,
        blank="",
        help="For the lower tail, in place of “At least”.",
    )
    model = model_option(
        presets={
            "Fair": lambda size: ", ".join("1" * (size or 2)),
            "Fair die": lambda size: ", ".join("1" * (size or 6)),
        }
    )
    seed = seed_option()


def _event(options: Options, model: Floats, feature: Floats, data: Floats | None) -> tuple[float, int]:
    """The threshold, and 1 for the upper tail or −1 for the lower."""
    if options.at_least is not None and options.at_most is not None:
        raise Refusal("Give “At least” or “At most”, and leave the other blank.", "at_most")
    if options.at_least is not None:
        return options.at_least, 1
    if options.at_most is not None:
        return options.at_most, -1
    if data is None:
        return float(model @ feature + feature[model > 0].max()) / 2, 1
    return float(data @ feature), 1 if data @ feature >= model @ feature else -1


def run(table: Table | None, options: Options, context: Context) -> Report:
    assert options.model is not None
    model = np.where(table.included, options.model, 0.0) if table else options.model
    if not model.any():
        raise Refusal("The model allows only categories that are excluded.", "model")
    model = model / model.sum()
    labels = table.cell_labels if table else numbered(len(model), int(len(model) != 2))
    data = table.counts / table.total if table and table.total else None
    with blaming("feature"):
        feature = feature_values(options.feature, labels)
    threshold, side = _event(options, model, feature, data)
    counted = round(table.total) if table and table.total >= 1 and table.measure != "proportions" else 100
    n, name = options.n or min(counted, MOST_DRAWS), quantity(options.feature)
    try:
        found = project(model, feature, threshold, [">=" if side > 0 else "<="])
    except Infeasible as fault:
        reach = f"Under the model {name} lies from {figure(fault.low)} to {figure(fault.high)}"
        raise Refusal(
            f"{reach}, so it cannot reach {figure(threshold)}.", "at_least" if side > 0 else "at_most"
        ) from None
    sizes = _sizes(n, len(model))
    rng = np.random.default_rng(options.seed)
    tails = []
    for index, size in enumerate(sizes):
        context.progress(index / len(sizes))
        step = subprogress(context.progress, index, len(sizes))
        tails.append(upper_tail(model, side * feature, side * threshold, int(size), rng, step))
    logs, tail = np.array([each.log_p for each in tails]), tails[-1]
    exact, bounds, rates = logs / math.log(10), -sizes * found.k / math.log(10) + 0.0, -logs / sizes + 0.0
    method = tail.method
    figures = (
        Value(f"Probability, {method}", format_p(exact[-1]) + (f" ± {tail.error:.0%}" if tail.error else "")),
        Value("exp(−nK)", Number(bounds[-1], Unit.LOG10_P), "Sanov’s estimate. Here it is always an upper bound."),
        Value("Rate K", nats(found.k), "K(projection‖model)."),
        Value("−ln(P)/n", nats(rates[-1]), "It falls to K as n grows."),
        Value("θ", Number(float(found.theta[0]))),
        Value("n", Number(n, Unit.COUNT)),
    )
    notes = []
    if found.k == 0:
        notes.append(Note(f"The model’s own mean, {format_number(model @ feature)}, is in the event, so K = 0."))
    if method != "exact":
        how = "simulated from the projection" if method == "simulated" else "Bahadur and Rao’s approximation"
        notes.append(Note(f"The sum has too many values to add up, so the probability is {how}."))
    if not options.n and counted > n:
        notes.append(Note("The table has more than 10⁹ cases, the most draws that are worked out.", True))
    event = f"{name} is at {'least' if side > 0 else 'most'} {threshold:.6g}"
    if table is None and len(model) == 2 and feature.tolist() == [0, 1] and not is_list(options.feature):
        event = f"the share of heads is at {'least' if side > 0 else 'most'} {threshold:.6g}"
    sentence = (
        f"In {n:,} draw{'s' * (n > 1)} {event} with probability {format_p(exact[-1])}. "
        f"Sanov’s exp(−nK) gives {format_p(bounds[-1])}."
    )
    axis = table.axes[0].name if table else "x"
    by_size = (
        Column("n", sizes, Unit.COUNT),
        Column("Probability", exact, Unit.LOG10_P),
        Column("exp(−nK)", bounds, Unit.LOG10_P),
        Column("−ln(P)/n", rates, Unit.NATS),
        Column("Method", [each.method for each in tails]),
    )
    shares = Column("Feature", feature), Column("Model", model), Column("Projection", found.distribution)
    working = Formula(
        r"P(f \in D) \leq e^{-nK(\tilde f\,\Vert\,g)}, \qquad -\frac{1}{n}\ln P(f \in D) \to K(\tilde f\,\Vert\,g)",
        "D is the event, and the projection is its member nearest the model g (18). The exponent is right, and the"
        " factor in front, which falls like 1/√n, is left out.",
    )
    blocks: tuple[Block, ...] = (
        Verdict(sentence, f"P = {format_p(exact[-1])}"),
        Values(figures),
        *notes,
        *_curves(sizes, exact, bounds, rates, found.k),
        side_by_side(
            "How it most likely happens", axis, labels, ("Projection", found.distribution), ("Model", model), data
        ),
        Grid("Against n", by_size, (len(sizes) - 1,)),
        Grid("Projection", (Column(axis, labels), *shares)),
        Section("Show the working", (working,)),
    )
    values = {
        "rate": found.k,
        "projection": found.distribution,
        "theta": found.theta[0],
        "n": n,
        "threshold": threshold,
    }
    return Report(blocks, values | {f"log10_{method}": exact[-1], "log10_sanov": bounds[-1], "method": method})


def _sizes(n: int, categories: int) -> Ints:
    """The sample sizes of the curves, ending on n."""
    count = 100 if n <= 100 else 40 if n <= 100_000 else 12
    return np.unique(np.ceil(np.linspace(0, n, 1 + (count if categories <= 50 else 8))[1:] - 1e-6).astype(np.int64))


def _curves(sizes: Ints, exact: Floats, bounds: Floats, rates: Floats, rate: float) -> tuple[Plot, Plot]:
    draws = Scale("n", whole=True)
    falling = (
        Line(np.append(0, sizes), np.append(0, bounds), ink=Ink.FIT, label="exp(−nK)"),
        Points(sizes, exact, size=5, label="Probability"),
    )
    limit = Rule(y=rate, ink=Ink.FIT, dash="solid", label="K"), Points(sizes, rates, size=5, label="−ln(P)/n")
    height = Scale("Rate", information=True, limits=(0, 1.08 * float(rates.max()) or 1.0))
    return (
        Plot("The probability against n", draws, Scale("log₁₀ of the probability"), falling),
        Plot("The rate tends to K", draws, height, limit),
    )


ANALYSIS = Analysis(
    title="Sanov’s theorem",
    summary="How unlikely is a mean this far out? The exact probability beside exp(−nK).",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs,
    standalone=True,
    quick=False,
)
