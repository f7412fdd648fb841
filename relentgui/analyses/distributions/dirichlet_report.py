"""The estimates under a Dirichlet prior, and their report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.common.one_way import model_points
from relentgui.analyses.common.working import count, tex
from relentgui.maths.arrays import Floats
from relentgui.maths.distributions.dirichlet import Intervals, Posterior
from relentgui.model.numbers import Number, Unit, Words, format_count, format_number
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Section,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.outlines import segments, under
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Area, Bars, Line, Mark, Plot, Rule, Scale

_EQUAL_TAILS = "It leaves equal tails of the posterior."
_WIDENED = "No prior was given, so it also holds the credible interval of this category against all the rest."


@dataclass(frozen=True, eq=False, kw_only=True)
class Densities:
    """The prior and posterior densities of one category's probability. `peak` is the height that a plot must hold."""

    beta_parameters: Floats
    places: Floats
    prior: Floats
    posterior: Floats
    interval_places: Floats
    over_interval: Floats
    peak: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimates:
    """The posterior of every category, and the densities of the chosen `category`. With n = 0, `data` is NaN.

    Where the user gave no prior, the `widened` intervals lead, since they do not lean on the default one.
    """

    variable: str
    labels: tuple[str, ...]
    counts: Floats
    n: float
    data: Floats
    guess: Floats
    strength: float
    posterior: Posterior
    coverage: float
    intervals: Intervals
    intervals_95: Intervals
    widened: Intervals | None
    category: int
    densities: Densities

    @property
    def leading_intervals(self) -> Intervals:
        """The intervals of the first figures and of the picture."""
        return self.widened or self.intervals


def present(result: Estimates) -> Report:
    """The report of how far the prior moves the estimates."""
    blocks: list[Block] = [_verdict(result), _figures(result)]
    if result.n == 0:
        blocks.append(Note("There is no observation yet, so the posterior is the prior."))
    blocks += [_estimates_plot(result), _densities_plot(result), _estimates_grid(result), _working(result)]
    values = {
        "mean": result.posterior.mean,
        "lambda": result.posterior.shrinkage,
        "strength": result.strength,
        "lower": result.intervals.lower,
        "upper": result.intervals.upper,
        "shown_lower": result.leading_intervals.lower,
        "shown_upper": result.leading_intervals.upper,
        "lower95": result.intervals_95.lower,
        "upper95": result.intervals_95.upper,
    }
    return Report(tuple(blocks), values)


def _coverage(result: Estimates) -> str:
    return f"{100 * result.coverage:g}%"


def _verdict(result: Estimates) -> Verdict:
    shrinkage = format_number(result.posterior.shrinkage, Unit.SHARE)
    sentence = (
        f"The prior counts for {format_count(result.strength)} observations against {format_count(result.n)}, so it "
        f"moves the estimates {shrinkage} of the way from the data to its guess."
    )
    return Verdict(sentence, f"Shrinks by {shrinkage}")


def _figures(result: Estimates) -> Values:
    category = result.category
    mean = Number(result.posterior.mean[category])
    shrinkage = Number(result.posterior.shrinkage)
    credible = Value(f"Its {_coverage(result)} credible interval", _span(result.intervals, category), _EQUAL_TAILS)
    figures = [
        Value(f"Posterior mean of {result.labels[category]}", mean, term="posterior"),
        Value("Shrinkage λ", shrinkage, "α/(α + n): the weight of the prior guess in the posterior mean."),
        Value("Prior strength α", Number(result.strength, Unit.COUNT), term="prior"),
        Value("n", Number(result.n, Unit.COUNT), term="sample_size"),
    ]
    if result.widened is None:
        figures.insert(1, credible)
    else:
        figures.insert(1, Value(f"Its {_coverage(result)} interval", _span(result.widened, category), _WIDENED))
        figures.append(credible)
    return Values(tuple(figures))


def _span(intervals: Intervals, category: int) -> Words:
    return (Number(intervals.lower[category]), " to ", Number(intervals.upper[category]))


def _estimates_plot(result: Estimates) -> Plot:
    places = np.arange(len(result.labels))
    intervals = result.leading_intervals
    marks = (
        Bars(places, result.data, label="Data", opacity=0.45),
        model_points(result.guess, "Prior guess"),
        Line(segments(places, places), segments(intervals.lower, intervals.upper), ink=Ink.FIT),
        model_points(result.posterior.mean, f"Posterior, {_coverage(result)}", Ink.FIT, "circle"),
    )
    return Plot("Between data and guess", Scale(result.variable, categories=result.labels), Scale("Probability"), marks)


def _densities_plot(result: Estimates) -> Plot:
    densities = result.densities
    interval = under(densities.interval_places, densities.over_interval)
    marks: list[Mark] = [
        Area(*interval, ink=Ink.FIT, opacity=0.25, label="Credible interval"),
        Line(densities.places, densities.prior, "dashed", ink=Ink.MODEL, label="Prior"),
        Line(densities.places, densities.posterior, ink=Ink.FIT, label="Posterior"),
    ]
    if result.n > 0:
        marks.append(Rule(x=float(result.data[result.category]), dash="dotted", label="Data"))
    density = Scale("Density", limits=(0, 1.08 * densities.peak or 1))
    return Plot(f"The probability of {result.labels[result.category]}", Scale("Probability"), density, tuple(marks))


def _estimates_grid(result: Estimates) -> Grid:
    columns = (
        Column(result.variable, result.labels),
        Column("Count", result.counts, Unit.COUNT),
        Column("Data f", result.data, term="data"),
        Column("Prior guess π", result.guess),
        Column("Posterior mean", result.posterior.mean),
        Column(f"Lower {_coverage(result)}", result.leading_intervals.lower),
        Column(f"Upper {_coverage(result)}", result.leading_intervals.upper),
    )
    return Grid("Estimates", columns, marked=(result.category,))


def _working(result: Estimates) -> Section:
    category = result.category
    shrinkage = result.posterior.shrinkage
    strength = count(result.strength)
    share = result.data[category] if result.n > 0 else 0
    average = rf"{tex(shrinkage)} \times {tex(result.guess[category])} + {tex(1 - shrinkage)} \times {tex(share)}"
    inside, outside = result.densities.beta_parameters
    lower = tex(result.intervals.lower[category])
    upper = tex(result.intervals.upper[category])
    steps = (
        Formula(
            rf"\lambda = \dfrac{{\alpha}}{{\alpha + n}} = "
            rf"\dfrac{{{strength}}}{{{strength} + {count(result.n)}}} = {tex(shrinkage)}",
            "The weight of the prior.",
        ),
        Formula(
            rf"\lambda\,\pi + (1 - \lambda)\,f = {average} = {tex(result.posterior.mean[category])}",
            f"The posterior mean of “{result.labels[category]}”.",
        ),
        Formula(
            rf"g \sim \mathrm{{Beta}}({count(inside)},\ {count(outside)}), \qquad "
            rf"P({lower} \leq g \leq {upper}) = {tex(result.coverage)}",
            "Its posterior law adds the counts to the prior counts. The interval leaves equal tails.",
        ),
    )
    return working_section(steps)
