"""The result of Sanov's theorem for one event, and its report."""

from dataclasses import dataclass

import numpy as np

from relentgui.analyses.maximum_entropy.distribution_plots import side_by_side
from relentgui.maths.arrays import Floats, Ints
from relentgui.maths.maximum_entropy.projection import Projection
from relentgui.model.numbers import Number, Unit, format_number, format_probability, nats
from relentgui.model.report.blocks import (
    Block,
    Column,
    Formula,
    Grid,
    Note,
    Report,
    Value,
    Values,
    Verdict,
    working_section,
)
from relentgui.model.report.palette import Ink
from relentgui.model.report.plots import Line, Plot, Points, Rule, Scale
from relentgui.model.units import follow_unit

_WORKING = Formula(
    r"P(f \in D) \leq \base^{-nK(\tilde f\,\Vert\,g)}, \qquad -\frac{1}{n}\log P(f \in D) \to K(\tilde f\,\Vert\,g)",
    "D is the event, and the projection is its member nearest the model g. The exponent is right, and the"
    " factor in front, which falls like 1/√n, is left out.",
)


@dataclass(frozen=True, eq=False)
class Event:
    """That the mean of `feature`, which is called `quantity`, is at least the threshold, or else at most."""

    quantity: str
    feature: Floats
    threshold: float
    is_upper: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Decline:
    """The probability of an event at growing sample `sizes`, beside Sanov's bound. `rates` are −ln(P)/n.

    `relative_error` is that of the last probability, and 0 unless it was simulated.
    """

    sizes: Ints
    log10_probabilities: Floats
    log10_bounds: Floats
    rates: Floats
    methods: tuple[str, ...]
    relative_error: float


@dataclass(frozen=True, eq=False, kw_only=True)
class SanovResult:
    """An event in n draws from a model. `is_n_capped` where the table has more cases than can be worked out.

    With `lacks_threshold` the event and its side were read off the data, so its probability is no p.
    """

    axis: str
    labels: tuple[str, ...]
    model: Floats
    model_mean: float
    data: Floats | None
    event: Event
    is_coin: bool
    lacks_threshold: bool
    n: int
    is_n_capped: bool
    projection: Projection
    decline: Decline


def present(result: SanovResult) -> Report:
    """The report of a large deviation."""
    decline = result.decline
    projection = result.projection
    distributions = side_by_side(
        "How it most likely happens",
        result.axis,
        result.labels,
        fit=projection.distribution,
        fit_label="Projection",
        model=result.model,
        model_label="Model",
        data=result.data,
    )
    blocks: tuple[Block, ...] = (
        _verdict(result),
        _figures(result),
        *_notes(result),
        *_curves(decline, projection.k),
        distributions,
        *_grids(result),
        working_section((_WORKING,)),
    )
    method = decline.methods[-1]
    values = {
        "rate": projection.k,
        "projection": projection.distribution,
        "theta": projection.theta[0],
        "n": result.n,
        "threshold": result.event.threshold,
        f"log10_{method}": decline.log10_probabilities[-1],
        "log10_sanov": decline.log10_bounds[-1],
        "method": method,
    }
    return Report(blocks, values)


def _verdict(result: SanovResult) -> Verdict:
    if result.lacks_threshold:
        sentence = "No threshold was given, so the data are not judged: the figures only illustrate Sanov’s theorem."
        return Verdict(sentence, "Needs a threshold")
    return Verdict(_event_sentence(result), f"P = {format_probability(result.decline.log10_probabilities[-1])}")


def _event_sentence(result: SanovResult) -> str:
    event = result.event
    draws = "1 draw" if result.n == 1 else f"{result.n:,} draws"
    quantity = "share of heads" if result.is_coin else event.quantity
    relation = "at least" if event.is_upper else "at most"
    probability = format_probability(result.decline.log10_probabilities[-1])
    return (
        f"In {draws} the {quantity} is {relation} {event.threshold:.6g} with probability {probability}, "
        f"where Sanov’s theorem gives at most {format_probability(result.decline.log10_bounds[-1])}."
    )


def _figures(result: SanovResult) -> Values:
    decline = result.decline
    probability = format_probability(decline.log10_probabilities[-1])
    if decline.relative_error:
        probability = f"{probability} ± {decline.relative_error:.0%}"
    bound = Number(decline.log10_bounds[-1], Unit.LOG10_PROBABILITY)
    figures = (
        Value(f"Probability, {decline.methods[-1]}", probability),
        Value(
            follow_unit("exp(−nK)"), bound, "Sanov’s estimate. Here it is always an upper bound.", term="sanov_theorem"
        ),
        Value("Rate K", nats(result.projection.k), "K(projection‖model).", term="sanov_theorem"),
        Value(follow_unit("−ln(P)/n"), nats(decline.rates[-1]), "It falls to K as n grows.", term="observed_rate"),
        Value("θ", Number(float(result.projection.theta[0])), term="multiplier"),
        Value("n", Number(result.n, Unit.COUNT), term="sample_size"),
    )
    return Values(figures)


def _notes(result: SanovResult) -> list[Note]:
    method = result.decline.methods[-1]
    notes = []
    if result.lacks_threshold:
        notes.append(Note(f"They take the data’s own value as the threshold. {_event_sentence(result)}", is_scope=True))
    if result.projection.k == 0:
        notes.append(Note(f"The model’s own mean, {format_number(result.model_mean)}, is in the event, so K = 0."))
    if method == "simulated":
        text = "The sum has too many values to add up, so the probability is simulated from the projection."
        notes.append(Note(text))
    elif method != "exact":
        text = "The sum has too many values to add up, so the probability is Bahadur and Rao’s approximation."
        notes.append(Note(text))
    if result.is_n_capped:
        notes.append(Note("The table has more than 10⁹ cases, the most draws that are worked out.", warning=True))
    return notes


def _curves(decline: Decline, rate: float) -> list[Plot]:
    draws = Scale("n", whole=True)
    probability_marks = (
        Line(
            np.append(0, decline.sizes), np.append(0, decline.log10_bounds), ink=Ink.FIT, label=follow_unit("exp(−nK)")
        ),
        Points(decline.sizes, decline.log10_probabilities, size=5, label="Probability"),
    )
    rate_marks = (
        Rule(y=rate, ink=Ink.FIT, dash="solid", label="K"),
        Points(decline.sizes, decline.rates, size=5, label=follow_unit("−ln(P)/n")),
    )
    highest = 1.08 * float(decline.rates.max()) or 1.0
    return [
        Plot("The probability against n", draws, Scale("log₁₀ of the probability"), probability_marks),
        Plot("The rate tends to K", draws, Scale("Rate", information=True, limits=(0, highest)), rate_marks),
    ]


def _grids(result: SanovResult) -> list[Grid]:
    decline = result.decline
    by_size = (
        Column("n", decline.sizes, Unit.COUNT, term="sample_size"),
        Column("Probability", decline.log10_probabilities, Unit.LOG10_PROBABILITY),
        Column(follow_unit("exp(−nK)"), decline.log10_bounds, Unit.LOG10_PROBABILITY, term="sanov_theorem"),
        Column(follow_unit("−ln(P)/n"), decline.rates, Unit.NATS, term="observed_rate"),
        Column("Method", decline.methods),
    )
    by_category = (
        Column(result.axis, result.labels),
        Column("Feature", result.event.feature, term="feature"),
        Column("Model", result.model, term="model"),
        Column("Projection", result.projection.distribution, term="i_projection"),
    )
    return [Grid("Against n", by_size, marked=(len(decline.sizes) - 1,)), Grid("Projection", by_category)]
