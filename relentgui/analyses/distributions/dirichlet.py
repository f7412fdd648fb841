"""A Dirichlet prior on the probabilities, and the shrinkage of equation (17)."""

import itertools

import numpy as np

from relentgui.analyses.common.one_way import model_points, needs_one_way
from relentgui.analyses.common.working import count, tex
from relentgui.errors import Refusal
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions import bayes
from relentgui.model.analysis import Analysis, Context, unsplit
from relentgui.model.data.datasets import Table
from relentgui.model.numbers import Number, Unit, format_count, format_number
from relentgui.model.options import AvailableData, Choice, OptionSet, RealOption, Vector, uniform
from relentgui.model.report.blocks import Block, Column, Formula, Grid, Note, Report, Section, Value, Values, Verdict
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Line, Mark, Plot, Rule, Scale, segments, under

_LEAST, _MOST = 1e-9, 1e15


def _categories(available: AvailableData) -> dict[str, str]:
    table = available.dataset
    labels = itertools.compress(table.cell_labels, table.included.ravel()) if isinstance(table, Table) else ()
    return {label: label for label in labels}


def _jeffreys(size: int | None) -> str:
    return ",".join(["0.5"] * (size or 2))


class Options(OptionSet, prefix="dirichlet"):
    alpha = Vector(
        "Prior counts α",
        uniform,
        help="The prior, as imagined counts. Their proportions are the guess, and their sum is its strength.",
        presets={"Flat (1 each)": uniform, "Jeffreys (½ each)": _jeffreys},
    )
    strength = RealOption[float | None](
        "Strength",
        None,
        1e-3,
        1e12,
        help="Rescale the prior counts to this sum: the number of observations that the guess is worth.",
        slider=(0.1, 10_000),
        logarithmic=True,
        blank="their sum",
    )
    category = Choice("Density of", _categories, help="The category whose prior and posterior densities are drawn.")


def run(table: Table, options: Options, context: Context) -> Report:
    if table.measure == "proportions":
        raise Refusal(
            "These are proportions with no sample size, so they cannot be weighed against a prior. Give counts."
        )
    assert options.alpha is not None
    counts, alpha = table.counts[table.included], options.alpha[table.included]
    labels = tuple(itertools.compress(table.cell_labels, table.included))
    if not ((alpha >= _LEAST) & (alpha <= _MOST)).all():
        raise Refusal("Each prior count must be above 0: from 10⁻⁹ to 10¹⁵.", "alpha")
    n, strength, guess = table.total, options.strength or float(alpha.sum()), alpha / alpha.sum()
    prior, posterior = strength * guess, strength * guess + counts
    weight, mean, data = strength / (strength + n), posterior / (strength + n), counts / (n or np.nan)
    lower, upper = (bayes.quantile(posterior, share) for share in (context.level / 2, 1 - context.level / 2))
    own, coverage = labels.index(options.category), f"{100 * (1 - context.level):g}%"
    pull = format_number(weight, Unit.SHARE)
    sentence = (
        f"The prior counts for {format_count(strength)} observations against {format_count(n)}, so it moves the "
        f"estimates {pull} of the way from the data to its guess."
    )
    figures = (
        Value("Prior strength α", Number(strength, Unit.COUNT)),
        Value("n", Number(n, Unit.COUNT)),
        Value("Shrinkage λ", Number(weight), "α/(α + n): the weight of the prior guess in the posterior mean."),
        Value(f"Posterior mean of {labels[own]}", Number(mean[own])),
        Value(f"Its {coverage} credible interval", (Number(lower[own]), " to ", Number(upper[own]))),
    )
    places = np.arange(len(labels))
    estimates = (
        Bars(places, data, label="Data", opacity=0.45),
        model_points(guess, "Prior guess"),
        Line(segments(places, places), segments(lower, upper), ink=Ink.FIT),
        model_points(mean, f"Posterior, {coverage}", Ink.FIT, "circle"),
    )
    columns = (
        Column(table.axes[0].name, labels),
        Column("Count", counts, Unit.COUNT),
        Column("Data f", data),
        Column("Prior guess π", guess),
        Column("Posterior mean", mean),
        Column(f"Lower {coverage}", lower),
        Column(f"Upper {coverage}", upper),
    )
    mixed = rf"{tex(weight)} \times {tex(guess[own])} + {tex(1 - weight)} \times {tex(data[own] if n else 0)}"
    steps = (
        Formula(
            rf"\lambda = \dfrac{{\alpha}}{{\alpha + n}} = "
            rf"\dfrac{{{count(strength)}}}{{{count(strength)} + {count(n)}}} = {tex(weight)}",
            "The weight of the prior.",
        ),
        Formula(
            rf"\lambda\,\pi + (1 - \lambda)\,f = {mixed} = {tex(mean[own])}",
            f"The posterior mean of “{labels[own]}” (17).",
        ),
        Formula(
            rf"g \sim \mathrm{{Beta}}({count(posterior[own])},\ {count(np.delete(posterior, own).sum())}), \qquad "
            rf"P({tex(lower[own])} \leq g \leq {tex(upper[own])}) = {tex(1 - context.level)}",
            "Its posterior law adds the counts to the prior counts. The interval leaves equal tails.",
        ),
    )
    blocks: tuple[Block, ...] = (
        Verdict(sentence, f"Shrinks by {pull}"),
        Values(figures),
        *[Note("There is no observation yet, so the posterior is the prior.")] * (not n),
        Plot("Between data and guess", Scale(table.axes[0].name, categories=labels), Scale("Probability"), estimates),
        _densities(labels[own], own, prior, posterior, (lower[own], upper[own]), float(data[own])),
        Grid("Estimates", columns, (own,)),
        Section("Show the working", steps),
    )
    fixed = {"lower95": bayes.quantile(posterior, 0.025), "upper95": bayes.quantile(posterior, 0.975)}
    return Report(
        blocks, {"mean": mean, "lambda": weight, "strength": strength, "lower": lower, "upper": upper} | fixed
    )


def _densities(
    label: str, own: int, prior: Floats, posterior: Floats, interval: tuple[float, float], seen: float
) -> Plot:
    def span(low: float, high: float) -> Floats:
        return np.clip(np.linspace(low, high, 202)[1:-1], 1e-300, 1 - 1e-15)

    pairs = [np.array([each[own], np.delete(each, own).sum()]) for each in (prior, posterior)]
    spans = [span(bayes.quantile(pair, 5e-4)[0], bayes.quantile(pair, 1 - 5e-4)[0]) for pair in pairs]
    x, inside = np.sort(np.concatenate(spans)), span(*interval)
    before, after = (bayes.density(pair, 0, x) for pair in pairs)
    marks: list[Mark] = [
        Area(*under(inside, bayes.density(pairs[1], 0, inside)), ink=Ink.FIT, opacity=0.25, label="Credible interval"),
        Line(x, before, "dashed", ink=Ink.MODEL, label="Prior"),
        Line(x, after, ink=Ink.FIT, label="Posterior"),
        *([] if np.isnan(seen) else [Rule(x=seen, dash="dotted", label="Data")]),
    ]
    # A density with a parameter below 1 is unbounded at an end, and must not set the scale.
    top = max(
        np.quantile(bayes.density(pair, 0, places), 1 if pair.min() >= 1 else 0.9)
        for pair, places in zip(pairs, spans, strict=True)
    )
    return Plot(
        f"The probability of {label}",
        Scale("Probability"),
        Scale("Density", limits=(0, 1.08 * float(top) or 1)),
        tuple(marks),
    )


ANALYSIS = Analysis(
    title="Dirichlet prior",
    summary="What are the probabilities, given the data and a prior guess?",
    options=Options,
    compute=run,
    present=unsplit,
    takes=Table,
    requirement=needs_one_way,
    examples=("three-colours",),
)
